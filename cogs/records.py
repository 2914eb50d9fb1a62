"""Who is best: the leaderboard and statistics."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import HoldemBot
from bot.guild_settings import require_range
from bot.render import standings
from bot.render.names import safe
from bot.store.totals import Board, Measure, Period
from bot.ui.ids import Control
from bot.ui.panels.records import MEASURES, PERIODS, leaderboard_panel, statistics_panel
from cogs.call import UNKNOWN_BUTTON, Call, as_member
from cogs.wiring import POKER, button, mount, slash
from engine.errors import Refusal


class Records(commands.Cog):
    @app_commands.choices(
        by=[
            app_commands.Choice(name=name, value=by.value)
            for by, name in standings.MEASURES.items()
        ],
        period=[
            app_commands.Choice(name=name, value=period.value)
            for period, name in standings.PERIODS.items()
        ],
    )
    @slash(
        "leaderboard",
        "See who is ahead in this server",
        by="What to rank by; usually profit",
        period="How far back; usually this season",
        season="The number of a past season",
    )
    async def leaderboard(
        self, call: Call, by: str = "profit", period: str = "season", season: int | None = None
    ) -> None:
        if by not in MEASURES or period not in PERIODS:
            raise Refusal("Pick `by` and `period` from their lists.")
        if season is not None:
            require_range(
                "The season", season, 1, await call.services.seasons.present(call.guild_id)
            )
            if period != Period.SEASON:
                raise Refusal("Give a `period` or a `season`, not both.")
        board = Board(Measure(by), Period(period), season or 0)
        found = await call.services.records.leaderboard(call.member, board, 1)
        await call.reply.privately(leaderboard_panel(found))

    @button(Control.LEADERBOARD)
    async def turn_page(self, call: Call, by: int, period: int, season: int, page: int) -> None:
        if by >= len(MEASURES) or period >= len(PERIODS):
            raise Refusal(UNKNOWN_BUTTON)
        board = Board(MEASURES[by], PERIODS[period], season)
        found = await call.services.records.leaderboard(call.member, board, page)
        await call.reply.in_place(leaderboard_panel(found))

    @slash("stats", "See how someone plays", member="Yourself unless you say otherwise")
    async def stats(self, call: Call, member: discord.Member | None = None) -> None:
        subject = as_member(member or call.user, call.guild_id)
        stats = await call.services.records.statistics(subject)
        if stats is None or not stats.totals.hands:
            raise Refusal(
                f"{safe(subject.name)} has played 0 hands for chips here. "
                "`/poker open` starts a game."
            )
        await call.reply.privately(statistics_panel(subject.name, stats))


async def setup(bot: HoldemBot) -> None:
    await mount(bot, Records(), POKER)
