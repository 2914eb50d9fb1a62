"""The saved state of each table, and where its messages are."""

from dataclasses import dataclass
from sqlite3 import Connection

from bot.store import codec
from engine.errors import Refusal
from engine.table.state import Kind, Table

MAX_TABLES_PER_GUILD = 100


class OutOfStep(Exception):
    """The saved table is not the one in memory: a commit reported as failed went through."""


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int
    channel_id: int
    audience_id: int
    """The channel whose permissions say who can see the table: a public thread's parent."""


@dataclass(frozen=True, slots=True)
class Messages:
    table_id: int | None = None
    page: int | None = None
    """Which hand the table message is for."""
    ping_id: int | None = None


@dataclass(frozen=True, slots=True, repr=False)
class SavedTable:
    id: int
    place: Place
    revision: int
    last_hand: int | None
    messages: Messages
    state: str


def require_room(db: Connection, guild_id: int, kind: Kind) -> None:
    query = "SELECT count(*) FROM tables WHERE guild_id = ? AND NOT closed"
    if db.execute(query, (guild_id,)).fetchone()[0] >= MAX_TABLES_PER_GUILD:
        raise Refusal(
            f"This server has {MAX_TABLES_PER_GUILD} tables, which is the limit. "
            "Join one, or close one with `/poker host close`."
        )
    query = "SELECT 1 FROM guilds WHERE id = ? AND season_ends_in_channel IS NOT NULL"
    if kind is not Kind.PRACTICE and db.execute(query, (guild_id,)).fetchone():
        raise Refusal(
            "The season ends as soon as the last game does. Until then, try `/poker practice`."
        )


def create(db: Connection, place: Place, table: Table) -> int:
    require_room(db, place.guild_id, table.kind)
    row = db.execute(
        "INSERT INTO tables (guild_id, channel_id, audience_id, kind, state)"
        " VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING id",
        (place.guild_id, place.channel_id, place.audience_id, table.kind, codec.encode(table)),
    ).fetchone()
    if row is None:
        raise Refusal("A game has just opened here. `/poker table` shows it.")
    return int(row[0])


def save(db: Connection, table_id: int, revision: int, state: str, closed: bool) -> None:
    """Store the state that follows `revision`."""
    # Naming `closed` would rewrite its index on every click.
    closing = ", closed = 1" if closed else ""
    if not db.execute(
        f"UPDATE tables SET state = ?, revision = revision + 1{closing}"
        " WHERE id = ? AND revision = ?",
        (state, table_id, revision),
    ).rowcount:
        raise OutOfStep


def save_messages(db: Connection, table_id: int, messages: Messages) -> None:
    db.execute(
        "UPDATE tables SET message_id = ?, message_page = ?, ping_id = ? WHERE id = ?",
        (messages.table_id, messages.page, messages.ping_id, table_id),
    )


def note_last_hand(db: Connection, table_id: int, number: int) -> None:
    db.execute("UPDATE tables SET last_hand = ? WHERE id = ?", (number, table_id))


def load(db: Connection, where: str = "1", *values: int) -> list[SavedTable]:
    rows = db.execute(
        "SELECT id, guild_id, channel_id, audience_id, revision, last_hand, message_id,"
        f" message_page, ping_id, CAST(state AS BLOB) FROM tables WHERE {where}",
        values,
    )
    return [
        SavedTable(
            id=row[0],
            place=Place(*row[1:4]),
            revision=row[4],
            last_hand=row[5],
            messages=Messages(*row[6:9]),
            # Damaged text must spoil only its own table, not the whole query.
            state=row[9].decode(errors="replace"),
        )
        for row in rows
    ]


def holds_wallet_chips(db: Connection, guild_id: int) -> bool:
    query = "SELECT 1 FROM tables WHERE guild_id = ? AND NOT closed AND kind != 'practice'"
    return db.execute(query, (guild_id,)).fetchone() is not None


def delete_closed(db: Connection, table_id: int) -> None:
    db.execute("DELETE FROM tables WHERE id = ? AND closed", (table_id,))


def delete_unplayed(db: Connection, table_id: int) -> None:
    db.execute("DELETE FROM tables WHERE id = ? AND revision = 0", (table_id,))
