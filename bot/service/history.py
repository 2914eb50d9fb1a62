"""Stored hands, as one reader may see them."""

from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.service.runtime import Runtime
from bot.store import hands, players
from bot.store.hands import Reader, StoredHand
from bot.store.players import Member, plain_name
from engine.deal import PlayerId
from engine.errors import Refusal
from engine.hand import apply, start_hand
from engine.phh import Export, export_hand, export_hands
from engine.table.state import Kind
from engine.table.view import DealView, view_deal

RECENT_HANDS = 100

_NO_HANDS = "You have no stored hands here yet. Play one, or name one with `hand`."


@dataclass(frozen=True, slots=True)
class Page:
    """A stored hand after `step` of its `steps` actions."""

    number: int
    kind: Kind
    played_at: int
    deal: DealView
    people: dict[PlayerId, Member]
    step: int
    steps: int
    older: int | None
    newer: int | None


def _find(db: Connection, reader: Reader, number: int | None) -> StoredHand:
    if number is None:
        found, refusal = hands.numbers(db, reader, own=True), _NO_HANDS
    else:
        found = hands.numbers(db, reader, number, number)
        refusal = (
            f"There is no hand {number:,} that you can see. "
            "`/poker history` on its own shows your latest."
        )
    if not found:
        raise Refusal(refusal)
    return hands.get(db, reader.guild_id, found[0])


def _export(db: Connection, reader: Reader, stored: StoredHand) -> Export:
    people = players.members(db, reader.guild_id, stored.deal.players)
    return Export(
        deal=stored.deal,
        viewer=stored.deal.position_of(reader.player_id),
        names=tuple(plain_name(people, player) for player in stored.deal.players),
        number=stored.number,
        kind=stored.kind.value,
        played_at=stored.played_at,
    )


class History:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def page(self, reader: Reader, number: int | None, step: int | None) -> Page:
        """The reader's latest hand if none is named, at its end if no step is."""

        def read(db: Connection) -> Page:
            stored = _find(db, reader, number)
            actions = stored.deal.hand.actions
            hand = start_hand(stored.deal.hand.setup)
            for action in actions[:step]:
                hand = apply(hand, action)
            older, newer = hands.neighbours(db, reader, stored.number)
            return Page(
                number=stored.number,
                kind=stored.kind,
                played_at=stored.played_at,
                deal=view_deal(replace(stored.deal, hand=hand), reader.player_id),
                people=players.members(db, reader.guild_id, stored.deal.players),
                step=len(hand.actions),
                steps=len(actions),
                older=older,
                newer=newer,
            )

        return await self._runtime.database.read(read)

    async def export(self, reader: Reader, number: int) -> str:
        return await self._runtime.database.read(
            lambda db: export_hand(_export(db, reader, _find(db, reader, number)))
        )

    async def export_recent(self, reader: Reader) -> str:
        def read(db: Connection) -> str:
            numbers = hands.numbers(db, reader, own=True, limit=RECENT_HANDS)
            if not numbers:
                raise Refusal(_NO_HANDS)
            stored = (hands.get(db, reader.guild_id, number) for number in reversed(numbers))
            return export_hands([_export(db, reader, hand) for hand in stored])

        return await self._runtime.database.report(read)
