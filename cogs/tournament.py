"""`/tournament`. Its lobby and hands use the same buttons as a cash table."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.language import Phrase
from bot.names import safe
from bot.render.hosting import pause_text
from bot.render.tournament import name_of
from bot.service.hosting import PAUSE_MINUTES
from bot.service.tournament_terms import LEVEL_MINUTES, USUAL_LATE_LEVELS, TournamentTerms
from bot.ui.ids import Control
from bot.ui.layouts.questions import tournament_question
from bot.ui.layouts.tournament import standings_panel
from bot.ui.panel import GOLD, Panel
from bot.ui.request import Request
from bot.wording import lines
from cogs.context import as_member, as_reader, channel_of
from cogs.registration import button, choices, slash
from cogs.stakes import warn_if_unaffordable
from engine.table import commands as to

_WHICH = Phrase("Which tournament; usually the one in this channel")
SPEEDS = {
    "slow": Phrase("Slow: {minutes}-minute levels", minutes=LEVEL_MINUTES["slow"]),
    "normal": Phrase("Normal: {minutes}-minute levels", minutes=LEVEL_MINUTES["normal"]),
    "turbo": Phrase("Turbo: {minutes}-minute levels", minutes=LEVEL_MINUTES["turbo"]),
    "hyper": Phrase("Hyper: {minutes}-minute levels", minutes=LEVEL_MINUTES["hyper"]),
}
TERMS = {
    "buy_in": Phrase("The entry fee; usually 1,000, and 0 is free"),
    "speed": Phrase("How fast the blinds rise"),
    "starting_stack": Phrase("Tournament chips for each entrant; usually 5,000"),
    "seats": Phrase("2 to 20 at each table"),
    "ante": Phrase("The big blind also pays an ante"),
    "levels": Phrase("Staff: your own blinds, like 10/20, 15/30, 25/50"),
    "payouts": Phrase("Staff: your own percentages, like 50, 30, 20"),
    "late_levels": Phrase(
        "Levels of late registration; usually {usual} with several tables or re-entries",
        usual=USUAL_LATE_LEVELS,
    ),
    "re_entries": Phrase("How often a player who is out may buy in again; usually 0"),
}
"""The options that a weekly event has too."""


class Tournaments(commands.Cog):
    @app_commands.choices(speed=choices(SPEEDS))
    @slash(
        "create",
        "Open a tournament's lobby",
        **TERMS,
        start_in="Start after this many minutes",
        name="What to call it",
        entrants="The largest field; usually one table. More than `seats` play in threads",
        league="Staff: it counts for the league",
    )
    async def create(
        self,
        request: Request,
        buy_in: int = 1_000,
        speed: str = "normal",
        starting_stack: int = 5_000,
        seats: int | None = None,
        ante: bool = False,
        start_in: int | None = None,
        levels: str | None = None,
        payouts: str | None = None,
        name: str | None = None,
        entrants: int | None = None,
        late_levels: int | None = None,
        re_entries: int = 0,
        league: bool = False,
    ) -> None:
        asked = TournamentTerms(
            buy_in,
            speed,
            starting_stack,
            seats,
            ante,
            start_in,
            levels,
            payouts,
            name=name,
            entrants=entrants,
            late_levels=late_levels,
            re_entries=re_entries,
            league=league,
        )
        table = await request.services.opening.tournament(
            request.actor, await channel_of(request), asked
        )
        await request.show_opened(table)
        await warn_if_unaffordable(request, table)

    @slash("start", "Start the tournament with those who have registered", name=_WHICH)
    async def start(self, request: Request, name: str | None = None) -> None:
        await request.services.tournaments.start(request.actor, name)
        await request.tell("The tournament is starting.")

    @slash("status", "See the standings, and find your table", name=_WHICH)
    async def status(self, request: Request, name: str | None = None) -> None:
        found = request.services.tournaments.status(request.actor, name, as_reader(request).visible)
        await request.reply.privately(standings_panel(request.say, found))

    @slash(
        "results",
        "See how a tournament ended",
        name="Which tournament; usually the latest in this channel",
    )
    async def results(self, request: Request, name: str | None = None) -> None:
        parent_id = getattr(request.interaction.channel, "parent_id", None)
        found = await request.services.tournaments.results(
            request.actor, name, as_reader(request).visible, parent_id
        )
        await request.reply.privately(standings_panel(request.say, found))

    @button(Control.STANDINGS)
    async def turn_page(self, request: Request, id_: int, page: int, _which: int) -> None:
        visible = as_reader(request).visible
        found = await request.services.tournaments.standings(request.actor, id_, visible)
        await request.reply.in_place(standings_panel(request.say, found, page))

    @slash(
        "cancel",
        "Refund a lobby, or end a running tournament and split the prizes by chips",
        name=_WHICH,
    )
    async def cancel(self, request: Request, name: str | None = None) -> None:
        if in_play := await request.services.tournaments.cancel(request.actor, name):
            await request.reply.privately(tournament_question(request.say, in_play.id))
        else:
            await request.tell("The tournament is over.")

    @button(Control.END_TOURNAMENT)
    async def cut_short(self, request: Request, id_: int) -> None:
        text = request.say("The tournament ends after this hand.")
        if (await request.services.tournaments.cut_short(request.actor, id_)).state.closed:
            text = request.say("The tournament is over.")
        await request.reply.in_place(Panel.of(text, colour=GOLD))

    @slash(
        "pause",
        Phrase("Staff: pause after this hand, for up to {minutes} minutes", minutes=PAUSE_MINUTES),
        name=_WHICH,
    )
    async def pause(self, request: Request, name: str | None = None) -> None:
        paused = await request.services.tournaments.order(request.actor, to.Pause(), name)
        await request.briefly(pause_text(request.say, paused.lobby.view(), "/tournament resume"))

    @slash("resume", "Staff: go on after a pause", name=_WHICH)
    async def resume(self, request: Request, name: str | None = None) -> None:
        await request.services.tournaments.order(request.actor, to.Resume(), name)
        await request.tell("The tournament goes on.")

    @slash(
        "disqualify",
        "Staff: take a player out of the tournament, with no prize",
        member="Who has to go",
        reason="Everyone here can read it",
        name=_WHICH,
    )
    async def disqualify(
        self,
        request: Request,
        member: discord.User,
        reason: str | None = None,
        name: str | None = None,
    ) -> None:
        who, tournaments = as_member(request, member), request.services.tournaments
        state = (await tournaments.disqualify(request.actor, who, reason, name)).state
        say = request.say_aloud
        outcome = say("Any chips leave play after their hand, and the entry stays in the pool.")
        await request.reply.announce(
            lines(
                say(
                    "{member} is disqualified from **{name}**.",
                    member=member.mention,
                    name=name_of(say, state),
                ),
                say("Reason: {reason}", reason=safe(reason, len(reason))) if reason else None,
                outcome if state.started else say("The entry is refunded."),
            ),
            ping=[member.id],
        )
