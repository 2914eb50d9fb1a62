import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.chips import MAX_CHIPS
from engine.tournament.prizes import Finish, final_standings, payouts, places


@pytest.mark.parametrize(
    ("fields", "prizes"),
    [
        (range(2, 4), (100,)),
        (range(4, 7), (65, 35)),
        (range(7, 11), (50, 30, 20)),
        (range(11, 16), (45, 27, 17, 11)),
        (range(16, 21), (40, 25, 16, 11, 8)),
    ],
)
def test_the_standard_payouts_follow_the_size_of_the_field(fields, prizes):
    assert {payouts(100, entrants) for entrants in fields} == {prizes}


def test_chips_left_by_rounding_go_to_first_place():
    assert payouts(7, 7) == (4, 2, 1)


def test_own_shares_replace_the_standard_ones():
    assert payouts(1_000, 3, (50_00, 37_50, 12_50)) == (500, 375, 125)


def test_shares_for_places_that_the_field_lacks_go_to_the_others_in_proportion():
    assert payouts(800, 2, (50, 30, 20)) == (500, 300)


def test_an_empty_lobby_has_nothing_to_pay():
    assert payouts(0, 0) == (0,)


def test_tied_players_hold_the_best_of_their_places():
    assert places({7: 10, 8: 30, 9: 30}, players_ahead=2) == (
        Finish(8, 3),
        Finish(9, 3),
        Finish(7, 5),
    )


@st.composite
def fields(draw):
    """Those who went out, some of them together, and the stacks of those left."""
    left, out = list(range(draw(st.integers(2, 20)))), ()
    survivors = draw(st.just(1) | st.integers(1, len(left)))
    while len(left) > survivors:
        together = draw(st.integers(1, min(4, len(left) - survivors)))
        busted = {left.pop(): draw(st.integers(1, 3)) for _ in range(together)}
        out += places(busted, len(left))
    return out, {player: draw(st.integers(1, 3) | st.integers(1, 10**9)) for player in left}


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(
    field=fields(),
    buy_in=st.integers(0, 20) | st.integers(0, MAX_CHIPS),
    shares=st.lists(st.integers(1, 100_00), max_size=20),
)
def test_prizes_add_up_to_the_pool_whatever_the_ties_shares_or_ending(field, buy_in, shares):
    out, stacks = field
    entrants = len(out) + len(stacks)
    prizes = payouts(buy_in * entrants, entrants, tuple(sorted(shares, reverse=True)))
    first, *others = standings = final_standings(out, stacks, prizes)

    assert sorted(finish.player for finish in standings) == list(range(entrants))
    assert sum(finish.prize for finish in standings) == buy_in * entrants
    assert first.prize >= max(finish.prize for finish in standings[: len(stacks)])
    for finish in others:
        assert finish.place == 1 + sum(other.place < finish.place for other in standings)
        if finish.player in stacks:
            due = sum(prizes[: len(stacks)]) * stacks[finish.player] // sum(stacks.values())
        else:
            filled = [at for at, other in enumerate(standings) if other.place == finish.place]
            due = sum(prizes[at] for at in filled if at < len(prizes)) // len(filled)
        assert finish.prize == due
