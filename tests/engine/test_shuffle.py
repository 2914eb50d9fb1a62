"""A chi-squared test of the shuffle, which must also catch shuffles known to be biased."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from engine.cards import DECK, shuffled_deck

SHUFFLES = 10_000
# Both statistics have a mean near 2,652 and a standard deviation near 73. This is five above.
LIMIT = 3020


def chi_squared(counts, cells):
    expected = counts.total() / cells
    return sum(count * count for count in counts.values()) / expected - counts.total()


def looks_fair(shuffle):
    """Whether each card is equally likely in each slot, and after each other card."""
    rng, slots, neighbours = Random(2024), Counter(), Counter()
    for _ in range(SHUFFLES):
        deck = shuffle(rng)
        slots.update(enumerate(deck))
        neighbours.update(pairwise(deck))
    return max(chi_squared(slots, 52 * 52), chi_squared(neighbours, 52 * 51)) < LIMIT


def swap_each_with_any(rng):
    deck = list(DECK)
    for slot in DECK:
        other = rng.randrange(52)
        deck[slot], deck[other] = deck[other], deck[slot]
    return deck


def only_cut(rng):
    cut = rng.randrange(52)
    return DECK[cut:] + DECK[:cut]


def test_a_shuffled_deck_holds_each_card_once():
    assert sorted(shuffled_deck(Random(1))) == list(DECK)


def test_the_shuffle_is_uniform():
    assert looks_fair(shuffled_deck)


@pytest.mark.parametrize("biased", [swap_each_with_any, only_cut])
def test_the_same_test_rejects_a_biased_shuffle(biased):
    assert not looks_fair(biased)
