"""`/poker-admin`: the audit, and ending a season."""

from discord import ButtonStyle
from discord.ext import commands

from bot.client import HoldemBot
from bot.render.words import lines
from bot.ui.ids import Control
from bot.ui.panel import GOLD, Button, Panel
from bot.ui.panels.records import books_panel
from cogs.call import Call
from cogs.venue import require_permission_to_post
from cogs.wiring import ADMIN, button, mount, slash

_LAST_PAGE = 10**6


class AdminBooks(commands.Cog):
    @slash("audit", "See whether the books balance, who gave what, and the largest flows")
    async def audit(self, call: Call) -> None:
        await call.reply.privately(books_panel(await call.services.records.books(call.guild_id, 1)))

    @button(Control.AUDIT)
    async def turn_page(self, call: Call, page: int) -> None:
        call.require_admin()
        books = await call.services.records.books(call.guild_id, min(max(page, 1), _LAST_PAGE))
        await call.reply.in_place(books_panel(books))

    @slash(
        "season",
        "End the season, announce the podium and start the next",
        fresh_wallets="Also put every wallet back to the starting amount",
    )
    async def season(self, call: Call, fresh_wallets: bool = False) -> None:
        require_permission_to_post(call)
        season = await call.services.seasons.present(call.guild_id)
        wallets = "Everyone keeps their chips, and games go on."
        if fresh_wallets:
            wallets = (
                f"**Every wallet goes back to {call.settings.starting_wallet:,}.** Cash tables "
                "close after their hand, lobbies are refunded, and tournaments finish first."
            )
        confirm = Control.END_SEASON.id(season, int(fresh_wallets))
        await call.reply.privately(
            Panel.of(
                lines(f"### End season {season}?", "The podium is announced here.", wallets),
                (
                    Button("Cancel", Control.CANCEL.id()),
                    Button("Yes, end the season", confirm, ButtonStyle.danger),
                ),
                colour=GOLD,
            )
        )

    @button(Control.END_SEASON)
    async def end_season(self, call: Call, season: int, fresh_wallets: int) -> None:
        call.require_admin()
        ended = await call.services.seasons.end(
            call.guild_id, call.channel_id, season, bool(fresh_wallets)
        )
        when = "is over" if ended else "ends as soon as the last game does"
        await call.reply.in_place(Panel.of(f"Season {season} {when}.", colour=GOLD))


async def setup(bot: HoldemBot) -> None:
    await mount(bot, AdminBooks(), ADMIN)
