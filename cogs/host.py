"""`/poker host`: for whoever opened a cash or practice table, and for admins."""

import discord
from discord.ext import commands

from bot.client import HoldemBot
from bot.render.names import Names, safe
from bot.ui.screen import Screen
from cogs.call import Call, as_member
from cogs.wiring import HOST, mount, slash
from engine.errors import Refusal
from engine.table import commands as to
from engine.table.control import PAUSE_SECONDS
from engine.table.state import Ending


def _hosted(call: Call) -> Screen:
    screen = call.screen()
    host = screen.view.host
    if screen.view.tournament:
        raise Refusal("That is for cash and practice tables. See the `/tournament` commands.")
    if host != call.player(screen) and not call.is_admin:
        who = "the host" if host is None else f"the host, {Names(screen.table.people)[host]},"
        raise Refusal(f"Only {who} or an admin can do that. Ask them.")
    return screen


class Host(commands.Cog):
    @slash("pause", f"Pause after this hand, for up to {PAUSE_SECONDS // 60} minutes")
    async def pause(self, call: Call) -> None:
        await _hosted(call).table.apply(to.Pause())
        await call.reply.privately(
            f"No new hand for {PAUSE_SECONDS // 60} minutes, or until `/poker host resume`."
        )

    @slash("resume", "Go on after a pause")
    async def resume(self, call: Call) -> None:
        await _hosted(call).table.apply(to.Resume())
        await call.reply.privately("The game goes on.")

    @slash("kick", "Remove a member from this table for good", member="Who has to go")
    async def kick(self, call: Call, member: discord.Member) -> None:
        screen = _hosted(call)
        if member.id == call.user.id:
            raise Refusal("To go yourself, use `/poker leave`.")
        target = as_member(member, call.guild_id)
        await screen.table.apply(to.Kick((await call.services.membership.enrol(target)).id))
        await call.reply.privately(
            f"{safe(target.name)} is cashed out after any hand that they are in, "
            "and cannot rejoin this table."
        )

    @slash("close", "Close the table after this hand and pay everyone out")
    async def close(self, call: Call) -> None:
        table = _hosted(call).table
        await table.apply(to.Close(Ending.HOST))
        await call.reply.privately(
            "The table is closed." if table.closed else "The table closes after this hand."
        )


async def setup(bot: HoldemBot) -> None:
    await mount(bot, Host(), HOST)
