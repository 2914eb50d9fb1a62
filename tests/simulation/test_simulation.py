import re
from collections import Counter
from dataclasses import replace

import pytest

from bot.service.live_table import LiveTable
from bot.store import steps
from bot.store.ledger import MINT, wallet
from engine.table import clock, events
from tests.simulation.disk import Mishap
from tests.simulation.world import Violation, World


def test_every_promise_holds_through_every_kind_of_fault(tmp_path):
    tally = sum((World(seed, tmp_path / f"{seed}.db").run().tally for seed in (2, 3)), Counter())
    expected = {mishap.name.lower().replace("_", " ") for mishap in Mishap}
    expected |= {"cash hands", "tournament hands", "tournaments paid", "level changes"}
    expected |= {"crashes", "failed requests", "grants and takes"}
    assert expected <= tally.keys()


def test_a_seed_gives_the_same_run_twice(tmp_path):
    first, again, other = (
        World(seed, tmp_path / f"{index}.db").run(300).trace.digest()
        for index, seed in enumerate((3, 3, 4))
    )
    assert first == again != other


def violation(tmp_path, steps=2_000):
    with pytest.raises(Violation) as caught:
        World(2, tmp_path / "holdem.db").run(steps)
    assert f"python -m tests.simulation --seed 2 --steps {steps}" in str(caught.value)
    return str(caught.value)


def test_a_double_payout_is_caught_though_the_accounts_still_add_up(tmp_path, monkeypatch):
    enter = steps._Books.enter

    def pay_twice(books, event):
        enter(books, event)
        if isinstance(event, events.CashedOut):
            books.move("cash-out", MINT, wallet(event.player), event.chips)

    monkeypatch.setattr(steps._Books, "enter", pay_twice)
    assert re.search(r"cash-out moved \d+ from the mint", violation(tmp_path))


def test_a_lost_write_is_caught_though_no_chip_moves(tmp_path, monkeypatch):
    commit = steps.commit

    def lose_some(db, step):
        return step.last_hand if step.revision == 9 and not step.events else commit(db, step)

    monkeypatch.setattr(steps, "commit", lose_some)
    assert "lost an acknowledged action" in violation(tmp_path)


def test_a_player_s_cards_on_the_public_table_are_caught(tmp_path, monkeypatch):
    view = LiveTable.view
    monkeypatch.setattr(
        LiveTable, "view", lambda table, viewer=None: view(table, viewer or view(table).to_act)
    )
    assert re.search(r"Hidden cards .* went to everyone", violation(tmp_path))


def test_a_hand_that_never_ends_is_caught(tmp_path, monkeypatch):
    def forgetful_deadline(table):
        return clock.next_deadline(replace(table, due_at=None) if table.live_deal else table)

    monkeypatch.setattr("bot.service.live_table.next_deadline", forgetful_deadline)
    assert "cannot finish its hand" in violation(tmp_path, steps=200)
