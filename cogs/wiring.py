"""How a cog's methods become slash commands and button handlers."""

import functools
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import HoldemBot
from bot.ui.ids import Control
from cogs.call import Call, serve

P = ParamSpec("P")
CogT = TypeVar("CogT", bound=commands.Cog)
HandlerT = TypeVar("HandlerT", bound=Callable[..., Awaitable[None]])
Method: TypeAlias = Callable[Concatenate[CogT, Call, P], Coroutine[Any, Any, None]]

POKER, HOST, TOURNAMENT, ADMIN = "poker", "host", "tournament", "poker-admin"
HANDLES = "handles_control"

_DESCRIPTIONS = {
    POKER: "Play no-limit Texas Hold'em",
    HOST: "Run the table that you opened",
    TOURNAMENT: "Play to one winner",
    ADMIN: "Manage poker in this server",
}


def slash(
    name: str, description: str, **options: str
) -> Callable[[Method[CogT, P]], app_commands.Command[CogT, P, None]]:
    """A slash command whose method takes a `Call`. `options` describe its options."""

    def decorate(method: Method[CogT, P]) -> app_commands.Command[CogT, P, None]:
        @functools.wraps(method)
        async def callback(
            cog: CogT, interaction: discord.Interaction[Any], /, *args: P.args, **kwargs: P.kwargs
        ) -> None:
            async def work(call: Call) -> None:
                # Servers can override a command's default permissions, so check here as well.
                if interaction.command and interaction.command.qualified_name.startswith(ADMIN):
                    call.require_admin()
                await method(cog, call, *args, **kwargs)

            await serve(interaction, work)

        command = app_commands.command(name=name, description=description)(callback)
        return app_commands.describe(**options)(command)

    return decorate


def button(control: Control) -> Callable[[HandlerT], HandlerT]:
    """A method that takes a `Call` and then the numbers in the control's id."""

    def decorate(method: HandlerT) -> HandlerT:
        setattr(method, HANDLES, control)
        return method

    return decorate


def _group(bot: HoldemBot, name: str) -> app_commands.Group:
    parent = _group(bot, POKER) if name == HOST else bot.tree
    group = parent.get_command(name)
    if not isinstance(group, app_commands.Group):
        group = app_commands.Group(
            name=name,
            description=_DESCRIPTIONS[name],
            guild_only=True,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            default_permissions=discord.Permissions(manage_guild=True) if name == ADMIN else None,
        )
        parent.add_command(group)
    return group


async def mount(bot: HoldemBot, cog: commands.Cog, group_name: str) -> None:
    """Add a cog with its commands under a group. discord.py has no group that spans cogs."""
    await bot.add_cog(cog)
    for command in cog.get_app_commands():
        bot.tree.remove_command(command.name)
        _group(bot, group_name).add_command(command)
