"""Looking back at hands, and exporting them."""

from discord.ext import commands

from bot.client import HoldemBot
from bot.store.hands import Reader
from bot.ui.ids import Control
from bot.ui.panel import Upload
from bot.ui.panels.records import history_panel
from cogs.call import Call
from cogs.wiring import POKER, button, mount, slash
from engine.errors import Refusal

_EXPORT_HINT = "`holdem replay` plays this file, and `holdem verify` checks the deal."
# About what it costs in CPU, which all the tables share.
_CLICKS_PER_LONG_EXPORT = 30


async def _reader(call: Call) -> Reader:
    """Membership of a private thread is not known here, so its hands show only inside it."""
    channels = call.user.guild.channels
    visible = {it.id for it in channels if it.permissions_for(call.user).view_channel}
    visible.add(call.channel_id)
    hidden = {channel.id for channel in channels} - visible
    player = await call.services.membership.find(call.member)
    player_id = player.id if player else None
    return Reader(call.guild_id, player_id, frozenset(visible), frozenset(hidden))


async def _send_file(call: Call, name: str, text: str) -> None:
    await call.reply.privately(_EXPORT_HINT, file=Upload(text.encode(), name))


class History(commands.Cog):
    @slash("history", "Step through a past hand", hand="Its number; usually your latest")
    async def history(self, call: Call, hand: int | None = None) -> None:
        page = await call.services.history.page(await _reader(call), hand, None)
        await call.reply.privately(history_panel(page))

    @button(Control.HISTORY)
    async def turn_page(self, call: Call, hand: int, step: int, _which: int) -> None:
        page = await call.services.history.page(await _reader(call), hand, step)
        await call.reply.in_place(history_panel(page))

    @button(Control.EXPORT)
    async def export(self, call: Call, hand: int) -> None:
        text = await call.services.history.export(await _reader(call), hand)
        await _send_file(call, f"hand-{hand}.phh", text)

    @button(Control.EXPORT_RECENT)
    async def export_recent(self, call: Call) -> None:
        if not call.bot.member_limit.admits(call.user.id, _CLICKS_PER_LONG_EXPORT):
            raise Refusal("That is a lot of exports at once. Wait ten seconds and try again.")
        text = await call.services.history.export_recent(await _reader(call))
        await _send_file(call, "my-hands.phhs", text)


async def setup(bot: HoldemBot) -> None:
    await mount(bot, History(), POKER)
