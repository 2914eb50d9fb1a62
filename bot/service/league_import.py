"""Importing league points: a preview first, and then all of it or none."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.league import ImportPreview, PointsChange
from bot.model import Actor, Member
from bot.parsing.points_file import read_points, require_no_faults, require_small
from bot.service import access
from bot.service.guilds import Guilds
from bot.service.league import season_meant
from bot.service.roll_call import Directory, identify
from bot.service.runtime import Runtime
from bot.store import league, players, totals
from bot.store.sql import Connection
from engine.errors import Reason, Refusal

PREVIEW_MINUTES = 15

_LAPSED = Reason(
    "That preview has been imported, replaced or left too long. "
    "Check `/league standings`, or send the file again."
)
_OVERTAKEN = Reason(
    "The standings have changed since that preview, so nothing was imported. Send the file again."
)


class LeagueImports:
    def __init__(self, runtime: Runtime, guilds: Guilds) -> None:
        self._runtime, self._guilds = runtime, guilds
        self._reading: set[int] = set()
        # Each member's latest, with the season that was running. Only in memory.
        self._previews: dict[tuple[int, int], tuple[ImportPreview, int]] = {}

    async def preview(
        self,
        staff: Actor,
        size: int,
        download: Callable[[], Awaitable[bytes]],
        directory: Directory,
        season: int | None = None,
        adds: bool = False,
    ) -> ImportPreview:
        """Stores nothing, not even the members that it finds."""
        guild_id, report = staff.guild_id, self._runtime.database.report
        access.require_staff(staff, self._guilds.settings(guild_id))
        require_small(size)
        present, meant, stored = await report(
            lambda db: (
                totals.season(db, guild_id),
                season_meant(db, guild_id, season),
                players.everyone(db, guild_id),
            )
        )
        with self._turn(guild_id):
            rows, unreadable = await asyncio.to_thread(read_points, await download())
            members, unknown = await identify(rows, stored, directory)
        require_no_faults(unreadable | unknown)
        held = await report(lambda db: league.totals_by_user(db, guild_id, meant))
        changes = []
        for row, member in members.items():
            before = held.get(member.user_id, 0)
            after = row.points + (before if adds else 0)
            # An export has one decimal, and must change nothing when it comes back.
            if member.user_id not in held or round(before, 1) != round(after, 1):
                changes.append(PointsChange(member, before, after))
        unchanged = len(members) - len(changes)
        preview = ImportPreview(secrets.randbits(48), meant, adds, tuple(changes), unchanged)
        self._previews[_key(staff.member)] = preview, present
        self._runtime.tasks.spawn(self._lapse(_key(staff.member), preview.id))
        return preview

    def pending(self, staff: Actor, preview_id: int) -> ImportPreview:
        access.require_staff(staff, self._guilds.settings(staff.guild_id))
        preview, _ = self._previews.get(_key(staff.member), (None, 0))
        if preview is None or preview.id != preview_id:
            raise Refusal(_LAPSED)
        return preview

    async def confirm(self, staff: Actor, preview_id: int) -> ImportPreview:
        preview, guild_id = self.pending(staff, preview_id), staff.guild_id
        _, present = self._previews.pop(_key(staff.member))
        now = self._runtime.now()

        def save(db: Connection) -> None:
            held = league.totals_by_user(db, guild_id, preview.season)
            if totals.season(db, guild_id) != present or any(
                held.get(change.member.user_id, 0) != change.before for change in preview.changes
            ):
                raise Refusal(_OVERTAKEN)
            points = [(member, after - before) for member, before, after in preview.changes]
            league.adjust(db, staff.member, preview.season, points, None, now)

        await self._runtime.database.write(save)
        self._guilds.log.tell(
            staff,
            "{staff} imported league points into season {season}. Totals changed: {count}.",
            season=preview.season,
            count=len(preview.changes),
        )
        return preview

    def drop(self, staff: Actor, preview_id: int) -> None:
        self.pending(staff, preview_id)
        del self._previews[_key(staff.member)]

    @contextmanager
    def _turn(self, guild_id: int) -> Iterator[None]:
        """Look-ups share the gateway with every other server."""
        if guild_id in self._reading:
            raise Refusal("I am still reading a file for this server. Try again when that is done.")
        self._reading.add(guild_id)
        try:
            yield
        finally:
            self._reading.remove(guild_id)

    async def _lapse(self, key: tuple[int, int], preview_id: int) -> None:
        await self._runtime.sleep(60 * PREVIEW_MINUTES)
        if key in self._previews and self._previews[key][0].id == preview_id:
            del self._previews[key]


def _key(member: Member) -> tuple[int, int]:
    return member.guild_id, member.user_id
