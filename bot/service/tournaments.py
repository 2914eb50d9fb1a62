"""Finding a tournament, reading its standings, and what its creator and staff do to it."""

from collections.abc import Collection

from bot.language import Phrase, listed
from bot.model import Actor, Member, Place, Standings
from bot.names import quoted, safe, tournament_name
from bot.service import access
from bot.service.guilds import Guilds
from bot.service.live_tournament import LiveTournament
from bot.service.membership import Membership
from bot.service.runtime import Runtime
from bot.service.tables import Tables
from bot.service.tournament_table import TournamentTable
from bot.service.tournament_terms import is_called
from bot.store import codec, players, tournaments
from bot.store.sql import Connection
from engine import reasons
from engine.errors import Reason, Refusal
from engine.table import commands as to
from engine.table.state import Ending
from engine.table.view import Presence

LONGEST_REASON = 200

_NAMES_LISTED = 10
_ORDERS = {
    to.Pause: Reason("{staff} paused **{name}**."),
    to.Resume: Reason("{staff} resumed **{name}**."),
}


def _may_see(actor: Actor, place: Place, visible: Collection[int]) -> bool:
    return actor.channel_id == place.channel_id or place.audience_id in visible


class Tournaments:
    def __init__(
        self, runtime: Runtime, guilds: Guilds, tables: Tables, membership: Membership
    ) -> None:
        self._runtime, self._guilds = runtime, guilds
        self._tables, self._membership = tables, membership

    def find(
        self, actor: Actor, name: str | None = None, visible: Collection[int] | None = None
    ) -> LiveTournament:
        """The only one in this channel or thread, or by name any in a `visible` channel."""
        running, here = self._tables.tournaments(actor.guild_id), actor.channel_id
        table = self._tables.in_channel(here)
        own = table.tournament if isinstance(table, TournamentTable) else None
        near = [it for it in running if it is own or it.lobby.place.channel_id == here]
        if name is not None:
            for found in (*near, *running):
                may_see = visible is None or _may_see(actor, found.lobby.place, visible)
                if self._is_called(actor, name, found.state.terms.name, found.id) and (
                    may_see or found in near
                ):
                    return found
            raise Refusal(
                "No tournament called {name} is open. Check its lobby for the name.",
                name=quoted(name),
            )
        if len(near) > 1:
            names = listed(
                Phrase("“{text}”", text=tournament_name(it.state.terms.name, it.id))
                for it in near[:_NAMES_LISTED]
            )
            raise Refusal("This channel has {names}. Say which with `name`.", names=names)
        if near:
            return near[0]
        for other in reversed(running):
            if other.lobby.place.audience_id == here:
                thread = f"<#{other.lobby.place.channel_id}>"
                raise Refusal(
                    "The tournament is in {thread}. Use the command there.", thread=thread
                )
        raise Refusal("There is no tournament in this channel. `/tournament create` starts one.")

    def status(self, actor: Actor, name: str | None, visible: Collection[int]) -> Standings:
        """If neither a name nor the channel says which, it is the one that the actor is in."""
        try:
            return self._standings(actor, self.find(actor, name, visible))
        except Refusal:
            own = self._tables.entered_by(actor.member)
            if name is not None or len(own) != 1:
                raise
            return self._standings(actor, own[0])

    async def results(
        self, actor: Actor, name: str | None, visible: Collection[int], parent_id: int | None
    ) -> Standings:
        """Of the latest that had that name, or else that was played here."""

        def fits(id_: int, place: Place, called: str) -> bool:
            if name is not None:
                return self._is_called(actor, name, called, id_)
            return not {actor.channel_id, parent_id}.isdisjoint(
                {place.channel_id, place.audience_id}
            )

        def read(db: Connection) -> Standings | None:
            seen = self._paid(db, actor, visible)
            fitting = [it for it in seen if fits(*it)]
            # A thread's own tournament comes before those of its parent.
            fitting.sort(key=lambda it: name is None and it[1].channel_id not in (here, parent_id))
            return self._results(db, actor, fitting[0][0], seen) if fitting else None

        here = actor.channel_id
        if found := await self._runtime.database.report(read):
            return found
        if name is not None:
            raise Refusal(
                "No tournament called {name} has finished. `/tournament status` shows one in play.",
                name=quoted(name),
            )
        raise Refusal("No tournament has finished here. `/tournament status` shows one in play.")

    async def standings(self, actor: Actor, id_: int, visible: Collection[int]) -> Standings:
        """For a button, whether the tournament still runs or has ended since."""
        for running in self._tables.tournaments(actor.guild_id):
            if running.id == id_ and _may_see(actor, running.lobby.place, visible):
                return self._standings(actor, running)

        def read(db: Connection) -> Standings | None:
            seen = self._paid(db, actor, visible)
            return self._results(db, actor, id_, seen) if id_ in [it[0] for it in seen] else None

        if found := await self._runtime.database.report(read):
            return found
        raise Refusal("That tournament left no results. `/tournament results` shows the latest.")

    async def start(self, actor: Actor, name: str | None = None) -> None:
        found = self._organised(actor, name)
        await found.apply(to.StartTournament())
        self._log(actor, found, Reason("{staff} started **{name}**."))

    async def cancel(self, actor: Actor, name: str | None = None) -> LiveTournament | None:
        """Refund it. If cards have been dealt, staff get it back instead, to `cut_short`."""
        found = self._organised(actor, name)
        if self._is_staff(actor) and found.state.dealt:
            return found
        await self._close(actor, found, only_before_dealing=True)
        self._log(actor, found, Reason("{staff} called off **{name}**."))
        return None

    async def cut_short(self, staff: Actor, id_: int | None = None) -> LiveTournament:
        self._require_staff(staff)
        running = {it.id: it for it in self._tables.tournaments(staff.guild_id)}
        if (found := self.find(staff) if id_ is None else running.get(id_)) is None:
            raise Refusal(reasons.TABLE_CLOSED)
        await self._close(staff, found, only_before_dealing=False)
        self._log(staff, found, Reason("{staff} ended **{name}** early."))
        return found

    async def order(
        self, staff: Actor, command: to.Pause | to.Resume, name: str | None = None
    ) -> LiveTournament:
        self._require_staff(staff)
        found = self.find(staff, name)
        await found.apply(command)
        self._log(staff, found, _ORDERS[type(command)])
        return found

    async def disqualify(
        self, staff: Actor, member: Member, reason: str | None = None, name: str | None = None
    ) -> LiveTournament:
        self._require_staff(staff)
        found = self.find(staff, name)
        if reason and len(reason) > LONGEST_REASON:
            raise Refusal(
                "A reason has at most {most} characters. Shorten it.", most=LONGEST_REASON
            )
        await found.apply(to.Disqualify(found.lobby.player_of(member.user_id)))
        deed = Reason("{staff} disqualified {member} from **{name}**.")
        if reason:
            deed = Reason("{staff} disqualified {member} from **{name}**: {reason}")
        self._log(staff, found, deed, member=member, reason=safe(reason or "", LONGEST_REASON))
        return found

    def _standings(self, actor: Actor, found: LiveTournament) -> Standings:
        lobby = found.lobby
        reader, view = lobby.player_of(actor.member.user_id), lobby.view()
        seats = [seat for it in found.field.in_use for seat in found.tables[it].view().seats]
        away = {seat.player for seat in seats if seat.presence is not Presence.PLAYING}
        here = (it.id for it in found.tables.values() if it.place.channel_id == actor.channel_id)
        desk = next(here, None) if lobby.only_lobby else None
        return Standings(
            found.id, found.state, found.people, reader, view, lobby.threads, away, desk=desk
        )

    def _paid(
        self, db: Connection, actor: Actor, visible: Collection[int]
    ) -> list[tuple[int, Place, str]]:
        return [
            it for it in tournaments.paid(db, actor.guild_id) if _may_see(actor, it[1], visible)
        ]

    def _results(
        self, db: Connection, actor: Actor, id_: int, seen: list[tuple[int, Place, str]]
    ) -> Standings:
        try:
            _, state = tournaments.read(db, id_)
        except codec.Unreadable:
            raise Refusal("Those results are damaged. Ask whoever runs the bot.") from None
        named = filter(None, (*state.entrants, state.ended_by))
        people = players.members(db, actor.guild_id, named)
        reader = next((it for it in people if people[it].user_id == actor.member.user_id), 0)
        ids = [it[0] for it in seen]
        earlier = next(iter(ids[ids.index(id_) + 1 :]), None)
        return Standings(id_, state, people, reader, earlier=earlier)

    async def _close(self, actor: Actor, found: LiveTournament, only_before_dealing: bool) -> None:
        async with self._tables.door(actor.member):
            player = await self._membership.enrol(actor.member)
            found.lobby.meet(player.id, actor.member, player.preferences)
            await found.apply(to.Close(Ending.HOST, only_before_dealing, by=player.id))

    def _log(self, actor: Actor, found: LiveTournament, deed: Reason, **values: object) -> None:
        if self._is_staff(actor):
            name = tournament_name(found.state.terms.name, found.id)
            self._guilds.log.tell(actor, deed, name=name, **values)

    def _is_called(self, actor: Actor, typed: str, name: str, id_: int) -> bool:
        return is_called(typed, name, id_, actor.language, self._guilds.language(actor.guild_id))

    def _is_staff(self, actor: Actor) -> bool:
        return access.is_staff(actor, self._guilds.settings(actor.guild_id))

    def _require_staff(self, actor: Actor) -> None:
        access.require_staff(actor, self._guilds.settings(actor.guild_id))

    def _organised(self, actor: Actor, name: str | None) -> LiveTournament:
        found = self.find(actor, name)
        is_creator = found.state.host == found.lobby.player_of(actor.member.user_id)
        if not (is_creator or self._is_staff(actor)):
            raise Refusal("Only the tournament's creator or staff can do that. Ask them.")
        return found
