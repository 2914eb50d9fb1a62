"""Wallets: buying in, daily chips, and what admins give and take."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import TypeVar

from bot.guild_settings import require_range
from bot.service.live_table import LiveTable
from bot.service.runtime import Runtime
from bot.service.tables import Tables
from bot.store import guilds, players
from bot.store.ledger import MINT, Ledger, wallet
from bot.store.players import Member, Player
from engine.chips import MAX_CHIPS
from engine.errors import Refusal
from engine.table import commands
from engine.table.events import Event
from engine.table.state import Kind

T = TypeVar("T")

DAILY_WAIT_SECONDS = 24 * 3600


class DailyNotDue(Exception):
    def __init__(self, due_at: float) -> None:
        super().__init__(due_at)
        self.due_at = due_at


@dataclass(frozen=True, slots=True)
class Balance:
    wallet: int
    at_tables: int
    daily_due_at: float | None
    """None when the daily chips can be claimed."""


def _daily_due_at(player: Player, now: float) -> float | None:
    due_at = 0 if player.daily_at is None else player.daily_at + DAILY_WAIT_SECONDS
    return due_at if due_at > now else None


class Bank:
    def __init__(self, runtime: Runtime, tables: Tables) -> None:
        self._runtime, self._tables = runtime, tables

    async def balance(self, member: Member) -> Balance:
        def look(ledger: Ledger, player: Player) -> Balance:
            chips = players.open_wallet(ledger, player)
            return Balance(chips, ledger.at_tables(player.id), _daily_due_at(player, ledger.now))

        return await self._for_member(member, look)

    async def claim_daily(self, member: Member) -> tuple[int, int]:
        """Returns the chips paid and the new balance."""

        def claim(ledger: Ledger, player: Player) -> tuple[int, int]:
            daily = guilds.settings(ledger.db, member.guild_id).daily_chips
            player.require_unbanned()
            if not daily:
                raise Refusal("This server has no daily chips. Ask an admin for a grant.")
            if due_at := _daily_due_at(player, ledger.now):
                raise DailyNotDue(due_at)
            held = players.open_wallet(ledger, player)
            if held >= MAX_CHIPS:
                raise Refusal(f"Your wallet is full at {held:,}. Take some of it to a table.")
            chips = min(daily, MAX_CHIPS - held)
            cause = f"daily:{player.id}:{int(ledger.now)}"
            ledger.transfer(cause, "daily", MINT, wallet(player.id), chips)
            players.note_daily(ledger.db, player.id, ledger.now)
            return chips, held + chips

        return await self._for_member(member, claim)

    async def grant(self, admin: Member, member: Member, chips: int, request_id: int) -> int:
        """Returns the new balance. A repeated `request_id` does nothing."""
        require_range("The amount", chips, 1)
        return await self._adjust(admin, member, chips, request_id)

    async def take(self, admin: Member, member: Member, chips: int, request_id: int) -> int:
        require_range("The amount", chips, 1)
        return await self._adjust(admin, member, -chips, request_id)

    async def join(self, table: LiveTable, member: Member, buy_in: int | None) -> Sequence[Event]:
        async with self._tables.door(member):
            player, chips = await self._admit(table, member)
            return await table.apply(commands.Join(player, chips, buy_in))

    async def top_up(self, table: LiveTable, member: Member, chips: int | None) -> Sequence[Event]:
        async with self._tables.door(member):
            player, held = await self._admit(table, member)
            return await table.apply(commands.TopUp(player, held, chips))

    async def _admit(self, table: LiveTable, member: Member) -> tuple[int, int]:
        """The member's player id and wallet. The ledger checks the wallet again at the commit."""
        is_practice = table.view().kind is Kind.PRACTICE

        def admit(ledger: Ledger, player: Player) -> tuple[int, int]:
            player.require_unbanned()
            return player.id, 0 if is_practice else players.open_wallet(ledger, player)

        player, chips = await self._for_member(member, admit)
        table.meet(player, member)
        return player, chips

    async def _adjust(self, admin: Member, member: Member, chips: int, request_id: int) -> int:
        def adjust(ledger: Ledger, player: Player) -> int:
            held, purse = players.open_wallet(ledger, player), wallet(player.id)
            if held + chips < 0:
                raise Refusal(
                    f"That wallet holds {held:,}, so take at most that. "
                    "Chips at a table cannot be taken."
                )
            if chips > 0 and held + chips > MAX_CHIPS:
                raise Refusal(f"That wallet has room for {max(0, MAX_CHIPS - held):,} more.")
            admin_id = players.enrol(ledger.db, admin, ledger.now).id
            movement = ("grant", MINT, purse) if chips > 0 else ("take", purse, MINT)
            ledger.transfer(f"admin:{request_id}", *movement, abs(chips), admin_id)
            return ledger.balance(purse)

        return await self._for_member(member, adjust)

    async def _for_member(self, member: Member, work: Callable[[Ledger, Player], T]) -> T:
        now = self._runtime.now()

        def transaction(db: Connection) -> T:
            return work(Ledger(db, member.guild_id, now), players.enrol(db, member, now))

        return await self._runtime.database.write(transaction)
