"""A table that has made or lost a chip is stopped rather than played on."""

from dataclasses import replace

import pytest

from engine.errors import BrokenInvariant
from engine.table import commands as to
from tests.engine.table.game import cash, tournament


def tick_with_seats_changed(game, *changes):
    seats = zip(game.table.seats, changes, strict=True)
    game.table = replace(game.table, seats=tuple(replace(seat, **new) for seat, new in seats))
    game.do(to.Tick())


@pytest.mark.parametrize(
    ("opened", "changes", "complaint"),
    [
        (cash, ({"stack": 2_001}, {}), "buy-ins"),
        (cash, ({"stack": -1}, {"stack": 4_001}), "negative"),
        (cash, ({"number": 2}, {}), "share"),
        (tournament, ({"stack": 999}, {}), "issued"),
    ],
)
def test_a_step_never_returns_unsound_seats(opened, changes, complaint):
    with pytest.raises(BrokenInvariant, match=complaint):
        tick_with_seats_changed(opened(2), *changes)


def test_a_seats_stack_may_not_move_during_a_hand():
    game = cash(2)
    game.deal()
    with pytest.raises(BrokenInvariant, match="hand's stacks"):
        tick_with_seats_changed(game, {"stack": 1_999}, {"stack": 2_001})
