"""Where a new game goes: the caller's channel if that is free, and otherwise a new thread."""

import asyncio
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

import discord

from bot.render.admin import channel_list
from bot.render.words import listed
from bot.store.tables import Place
from bot.ui.failures import REQUEST_ERRORS, describe
from cogs.call import Call
from engine.deal import PlayerId
from engine.errors import Refusal
from engine.table.state import Kind, Table

log = logging.getLogger(__name__)

_PERMISSION_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}
_THREAD_NAMES = {
    Kind.CASH: "Poker table",
    Kind.PRACTICE: "Poker practice",
    Kind.TOURNAMENT: "Poker tournament",
}
# A server that Discord makes wait for its threads must not hold all of the budget's places.
_thread_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def require_permission_to_post(call: Call, *also: str, new_thread: bool = False) -> None:
    """Commands also arrive from channels in which the bot can do nothing but reply."""
    in_thread = new_thread or isinstance(call.interaction.channel, discord.Thread)
    needed = ["view_channel", *also, "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["create_public_threads"] if new_thread else []
    held = call.interaction.app_permissions
    missing = [f"**{_PERMISSION_NAMES[name]}**" for name in needed if not getattr(held, name)]
    if missing and not held.administrator:
        raise Refusal(
            f"I need the {listed(missing)} permission here. Ask an admin, or try another channel."
        )


async def _new_thread(call: Call, parent_id: int, kind: Kind) -> Place:
    parent = call.user.guild.get_channel(parent_id)
    if not isinstance(parent, discord.TextChannel):
        raise Refusal("I cannot start a thread here. Try a text channel, or a new post.")
    # Checked first, so that a refusal leaves no empty thread behind.
    await call.services.tables.require_room(call.guild_id, kind)
    await call.services.membership.require_unbanned(call.member)
    turn = _thread_turns.setdefault(call.guild_id, asyncio.Lock())
    try:
        async with turn, call.bot.screens.budget.place():
            thread = await parent.create_thread(
                name=_THREAD_NAMES[kind], type=discord.ChannelType.public_thread
            )
    except REQUEST_ERRORS as error:
        log.warning("A thread was not created: %s", describe(error))
        raise Refusal("Discord did not let me start a thread. Try another channel.") from None
    return Place(call.guild_id, thread.id, parent.id)


async def open_game(
    call: Call, kind: Kind, make: Callable[[PlayerId, float], Table], *, thread: bool = False
) -> None:
    call.require_eligible()
    channel, allowed = call.interaction.channel, call.settings.channels
    here = channel if isinstance(channel, discord.Thread) else None
    parent_id = here.parent_id if here else call.channel_id
    if allowed and call.channel_id not in allowed and parent_id not in allowed:
        raise Refusal(f"Poker is played in {channel_list(call.settings)}. Try there.")
    new_thread = thread or call.services.tables.in_channel(call.channel_id) is not None
    require_permission_to_post(call, "attach_files", new_thread=new_thread)
    is_private = here is not None and here.is_private()
    if new_thread and is_private:
        raise Refusal("A private thread holds one game. Use this one, or another channel.")
    if new_thread:
        place = await _new_thread(call, parent_id, kind)
    elif here is not None and here.locked:
        raise Refusal("This thread is locked. Try another channel.")
    else:
        place = Place(call.guild_id, call.channel_id, call.channel_id if is_private else parent_id)

    screen = call.bot.screens.of(await call.services.tables.open(place, call.member, make))
    if new_thread:
        screen.refresh()
        await call.reply.announce(f"{_THREAD_NAMES[kind]} is open in <#{place.channel_id}>.")
    else:
        await screen.post_through(call.reply)
