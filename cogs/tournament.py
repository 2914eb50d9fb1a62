"""`/tournament`. Its lobby and hands use the same buttons as a cash table."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.client import HoldemBot
from bot.guild_settings import require_range
from bot.parsing.structures import parse_levels, parse_shares
from bot.render.tournament import lobby_text, status_text
from bot.ui.panel import GOLD, Panel, divided, fitted
from bot.ui.screen import Screen
from cogs.call import Call
from cogs.venue import open_game
from cogs.wiring import TOURNAMENT, mount, slash
from engine.chips import MAX_CHIPS
from engine.errors import Refusal
from engine.hand.state import MAX_PLAYERS, MIN_PLAYERS
from engine.table import commands as to
from engine.table.control import PAUSE_SECONDS
from engine.table.state import Ending, Kind, Table
from engine.table.step import tournament_lobby
from engine.tournament.levels import Schedule, standard_levels
from engine.tournament.state import Tournament

LEVEL_MINUTES = {"slow": 15, "normal": 10, "turbo": 5, "hyper": 3}

_NO_TOURNAMENT = "There is no tournament in this channel. `/tournament create` starts one."


def _tournament(call: Call) -> tuple[Screen, Tournament]:
    missing = _NO_TOURNAMENT
    for table in call.services.tables.in_guild(call.guild_id):
        if table.place.audience_id == call.channel_id and table.view().tournament:
            missing = f"The tournament is in <#{table.place.channel_id}>. Use the command there."
    screen = call.screen(missing=missing)
    if screen.view.tournament is None:
        raise Refusal(missing)
    return screen, screen.view.tournament


def _as_organiser(call: Call) -> Screen:
    screen, _ = _tournament(call)
    if screen.view.host != call.player(screen) and not call.is_admin:
        raise Refusal("Only the tournament's creator or an admin can do that. Ask them.")
    return screen


class Tournaments(commands.Cog):
    @app_commands.choices(
        speed=[
            app_commands.Choice(name=f"{speed.title()}: {minutes}-minute levels", value=speed)
            for speed, minutes in LEVEL_MINUTES.items()
        ]
    )
    @slash(
        "create",
        "Open a tournament's lobby",
        buy_in="The entry fee; usually 1,000, and 0 is free",
        speed="How fast the blinds rise",
        starting_stack="Tournament chips for each entrant; usually 5,000",
        seats="2 to 20. It starts when they are full",
        ante="The big blind also pays an ante",
        start_in="Start after this many minutes",
        levels="Admins: your own blinds, like 10/20, 15/30, 25/50",
        payouts="Admins: your own percentages, like 50, 30, 20",
    )
    async def create(
        self,
        call: Call,
        buy_in: int = 1_000,
        speed: str = "normal",
        starting_stack: int = 5_000,
        seats: int | None = None,
        ante: bool = False,
        start_in: int | None = None,
        levels: str | None = None,
        payouts: str | None = None,
    ) -> None:
        seats = call.settings.seats if seats is None else seats
        require_range("The starting stack", starting_stack, 100, 10**9)
        require_range("The number of seats", seats, MIN_PLAYERS, MAX_PLAYERS)
        require_range("The buy-in", buy_in, 0, MAX_CHIPS // seats)
        if start_in is not None:
            require_range("The minutes to the start", start_in, 1, 24 * 60)
        if speed not in LEVEL_MINUTES:
            raise Refusal("Pick a speed from the list.")
        if (levels is not None or payouts is not None) and not call.is_admin:
            raise Refusal("Only admins give their own `levels` or `payouts`. Leave them out.")
        blinds = standard_levels(starting_stack) if levels is None else parse_levels(levels)
        if blinds[0].big > starting_stack:
            raise Refusal(f"Level 1, {blinds[0]}, is more than a stack. Start lower.")
        terms = Tournament(
            buy_in=buy_in,
            starting_stack=starting_stack,
            schedule=Schedule(blinds, 60 * LEVEL_MINUTES[speed]),
            big_blind_ante=ante,
            shares=() if payouts is None else parse_shares(payouts, seats),
        )
        rules = replace(call.settings.rules, blinds=blinds[0], seats=seats)

        def lobby(host: int, now: float) -> Table:
            starts_at = None if start_in is None else now + 60 * start_in
            return tournament_lobby(rules, host, replace(terms, starts_at=starts_at), now)

        await open_game(call, Kind.TOURNAMENT, lobby)

    @slash("start", "Start the tournament with those who have registered")
    async def start(self, call: Call) -> None:
        await _as_organiser(call).table.apply(to.StartTournament())
        await call.reply.privately("The tournament is starting.")

    @slash("status", "See the standings")
    async def status(self, call: Call) -> None:
        screen, terms = _tournament(call)
        view = screen.view
        await call.reply.privately(
            fitted(
                screen.table.people,
                lambda names: (
                    Panel.of(status_text(view, terms, names), colour=GOLD)
                    if terms.started
                    else Panel.of(*divided(lobby_text(view, terms, names)))
                ),
            )
        )

    @slash("cancel", "Refund a lobby, or end a running tournament and split the prizes by chips")
    async def cancel(self, call: Call) -> None:
        screen = _as_organiser(call)
        await screen.table.apply(to.Close(Ending.HOST, only_before_dealing=not call.is_admin))
        when = "is over" if screen.table.closed else "ends after this hand"
        await call.reply.privately(f"The tournament {when}.")

    @slash("pause", f"Admins: pause after this hand, for up to {PAUSE_SECONDS // 60} minutes")
    async def pause(self, call: Call) -> None:
        call.require_admin()
        await _tournament(call)[0].table.apply(to.Pause())
        await call.reply.privately(
            f"No new hand for {PAUSE_SECONDS // 60} minutes, or until `/tournament resume`."
        )

    @slash("resume", "Admins: go on after a pause")
    async def resume(self, call: Call) -> None:
        call.require_admin()
        await _tournament(call)[0].table.apply(to.Resume())
        await call.reply.privately("The tournament goes on.")


async def setup(bot: HoldemBot) -> None:
    await mount(bot, Tournaments(), TOURNAMENT)
