"""Leaderboards, statistics and the admins' audit. All are read from running totals."""

from dataclasses import dataclass
from sqlite3 import Connection

from bot.service.runtime import Runtime
from bot.store import audit, players, statistics, totals
from bot.store.audit import Adjustment, Audit
from bot.store.players import Member

ADJUSTMENTS_PER_PAGE = 10
FLOWS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Books:
    audit: Audit
    page: int
    adjustments: list[Adjustment]
    has_older: bool
    flows: list[tuple[int, int, int]]
    people: dict[int, Member]


class Records:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def leaderboard(
        self, caller: Member, board: totals.Board, page: int
    ) -> totals.Leaderboard:
        now = self._runtime.now()
        return await self._runtime.database.read(
            lambda db: totals.leaderboard(db, caller.guild_id, board, page, caller.user_id, now)
        )

    async def statistics(self, member: Member) -> statistics.Statistics | None:
        def read(db: Connection) -> statistics.Statistics | None:
            player = players.find(db, member.guild_id, member.user_id)
            return None if player is None else statistics.of_player(db, member.guild_id, player.id)

        return await self._runtime.database.read(read)

    async def books(self, guild_id: int, page: int) -> Books:
        def read(db: Connection) -> Books:
            skip = (page - 1) * ADJUSTMENTS_PER_PAGE
            found = audit.adjustments(db, guild_id, skip, ADJUSTMENTS_PER_PAGE + 1)
            flows = totals.largest_flows(db, guild_id, FLOWS_SHOWN)
            named = {player for entry in found for player in (entry.admin_id, entry.player_id)}
            named.update(player for flow in flows for player in flow[:2])
            return Books(
                audit=audit.audit(db, guild_id),
                page=page,
                adjustments=found[:ADJUSTMENTS_PER_PAGE],
                has_older=len(found) > ADJUSTMENTS_PER_PAGE,
                flows=flows,
                people=players.members(db, guild_id, named),
            )

        return await self._runtime.database.report(read)
