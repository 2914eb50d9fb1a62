from itertools import combinations
from random import Random

import pytest

from engine.cards import DECK, parse_cards, shuffled_deck
from engine.equity import win_chances


def hands(text):
    return [parse_cards(hole) for hole in text.split()]


def dealt(seed, players, board_cards):
    deck = shuffled_deck(Random(seed))
    return [deck[2 * n : 2 * n + 2] for n in range(players)], deck[40 : 40 + board_cards]


def counted_by_phevaluator(holes, board):
    evaluate = pytest.importorskip("phevaluator").evaluate_cards
    unseen = set(DECK).difference(board, *holes)
    run_outs = list(combinations(unseen, 5 - len(board)))
    shares = [0] * len(holes)
    for run_out in run_outs:
        ranks = [evaluate(*hole, *board, *run_out) for hole in holes]
        winners = [player for player, rank in enumerate(ranks) if rank == min(ranks)]
        for winner in winners:
            shares[winner] += 1 / len(winners) / len(run_outs)
    return shares


@pytest.mark.parametrize("board_cards", [3, 4, 5])
@pytest.mark.parametrize("players", [2, 3, 9, 20])
def test_chances_are_exact_from_the_flop(players, board_cards):
    for seed in range(4):
        holes, board = dealt(seed, players, board_cards)
        expected = counted_by_phevaluator(holes, board)
        assert win_chances(holes, board, Random(seed)) == pytest.approx(expected)


@pytest.mark.parametrize("cards", [DECK, DECK[:16] + DECK[44:], DECK[::2], DECK[24:]])
def test_every_category_and_kicker_decides_as_phevaluator_does(cards):
    # Thinned decks make wheels, flushes, full houses and fours of a kind meet often.
    rng = Random(2)
    for _ in range(150):
        deck = tuple(rng.sample(cards, 11))
        holes, board = [deck[:2], deck[2:4], deck[4:6]], deck[6:]
        assert win_chances(holes, board, rng) == pytest.approx(counted_by_phevaluator(holes, board))


@pytest.mark.parametrize("players", [16, 20])
def test_a_crowded_table_before_the_flop_agrees_with_a_full_count(players):
    holes, board = dealt(1, players, 0)
    chances = win_chances(holes, board, Random(1))
    assert chances == pytest.approx(counted_by_phevaluator(holes, board), abs=0.01)
    assert sum(chances) == pytest.approx(1)


# Counted with phevaluator over all 1,712,304 boards, which takes too long to repeat here.
@pytest.mark.parametrize(("holes", "exact"), [("AsKs QhQc", 0.4621), ("AhAd KsKc", 0.8126)])
def test_chances_before_the_flop_are_usually_within_a_point(holes, exact):
    errors = [abs(win_chances(hands(holes), (), Random(seed))[0] - exact) for seed in range(10)]
    assert sum(error < 0.01 for error in errors) >= 9
    assert max(errors) < 0.02


def test_a_board_that_plays_for_everyone_is_split():
    chances = win_chances(hands("2c3c 4d5d 6h7h"), parse_cards("AsKsQsJsTs"), Random(0))
    assert chances == pytest.approx([1 / 3] * 3)


def test_a_seed_repeats_the_sample():
    holes = hands("AsKs QhQc 7d6d")
    assert win_chances(holes, (), Random(5)) == win_chances(holes, (), Random(5))


@pytest.mark.parametrize(
    ("holes", "board"),
    [
        ("AsKs", ""),
        ("AsKs Qh", ""),
        ("AsKs AsQh", ""),
        ("AsKs QhQc", "Qh2c3c"),
        ("AsKs ????", ""),
        ("AsKs QhQc", "2c3c4c5c6c7c"),
    ],
)
def test_an_impossible_deal_is_refused(holes, board):
    with pytest.raises(ValueError, match="Chances need"):
        win_chances(hands(holes), parse_cards(board), Random(0))
