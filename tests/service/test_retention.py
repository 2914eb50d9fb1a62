from dataclasses import replace

from bot.store import guilds, hands
from engine.table import commands
from engine.table.state import Ending
from tests.service.room import ANA, DAY, GUILD, people

OTHER_GUILD = 2


async def play_hands(room, count, guild=GUILD):
    table = await room.deal(channel=guild, members=people(guild)[:2])
    for _ in range(count - 1):
        await room.act(table, "check_or_fold")
        await room.wait(6)
    await table.apply(commands.Close(Ending.HOST))
    await room.act(table, "check_or_fold")


async def leave_a_row_everywhere(room, guild):
    await play_hands(room, 3, guild)
    await room.services.guilds.change(guild, lambda old: replace(old, keep_hands_days=0))
    leaver = people(guild)[2]
    await room.services.bank.balance(leaver)
    await room.services.membership.erase(leaver)


def rows_of(room, guild):
    """Found from the schema, so that a table added later cannot be overlooked."""
    names = {name for (name,) in room.sql("SELECT name FROM sqlite_master WHERE type = 'table'")}
    return {
        name: room.sql(f"SELECT * FROM {name} WHERE {'guild_' * (name != 'guilds')}id = ?", guild)
        for name in names - {"secrets", "sqlite_sequence"}
    }


async def test_a_removed_guild_goes_after_30_days_and_takes_nothing_else(room, monkeypatch):
    monkeypatch.setattr(guilds, "_ROWS_PER_SWEEP", 2)
    await leave_a_row_everywhere(room, GUILD)
    await room.services.guilds.removed(GUILD)
    # Left alone by the sweep's other duties, so that only the removal can delete them.
    room.sql("UPDATE erasures SET expires_at = 1e12")
    room.sql("UPDATE totals SET number = number + 30 WHERE span = 'day'")
    room.now += 30 * DAY - 100
    await leave_a_row_everywhere(room, OTHER_GUILD)
    await room.services.guilds.sweep()
    assert all(rows_of(room, GUILD).values())
    others = rows_of(room, OTHER_GUILD)
    room.now += 100
    await room.services.guilds.sweep()
    assert not any(rows_of(room, GUILD).values())
    assert rows_of(room, OTHER_GUILD) == others
    assert room.services.guilds.settings(GUILD).keep_hands_days == 90


async def test_a_guild_that_invites_the_bot_back_keeps_its_data(room):
    await room.services.bank.balance(ANA)
    await room.services.guilds.take_attendance(set())
    room.now += 29 * DAY
    await room.services.guilds.take_attendance({GUILD})
    room.now += 2 * DAY
    await room.services.guilds.sweep()
    assert room.chips(ANA) == (10_000, 0)


async def test_a_removal_while_the_bot_was_down_counts_too(room):
    await room.services.bank.balance(ANA)
    await room.services.guilds.take_attendance({OTHER_GUILD})
    room.now += 30 * DAY
    await room.services.guilds.sweep()
    assert room.chips(ANA) is None


async def test_old_hands_go_as_each_guild_chooses_and_totals_outlive_them(room, monkeypatch):
    monkeypatch.setattr(hands, "_HANDS_PER_SWEEP", 2)
    await room.services.guilds.change(OTHER_GUILD, lambda old: replace(old, keep_hands_days=0))
    await play_hands(room, 1, OTHER_GUILD)
    await play_hands(room, 3)
    room.now += 2 * DAY
    await play_hands(room, 1)
    room.now += 89 * DAY
    await room.services.guilds.sweep()
    for table in ("hands", "hand_players"):
        kept = room.sql(f"SELECT DISTINCT guild_id, number FROM {table} ORDER BY guild_id")
        assert kept == [(GUILD, 4), (OTHER_GUILD, 1)]
    statistics = await room.services.records.statistics(ANA)
    assert (statistics.cash_hands, statistics.totals.hands) == (4, 4)


async def test_a_shorter_retention_applies_at_once(room):
    await play_hands(room, 1)
    room.now += 2 * DAY
    await room.services.guilds.change(GUILD, lambda old: replace(old, keep_hands_days=1))
    await room.settle()
    assert room.sql("SELECT * FROM hands") == []
