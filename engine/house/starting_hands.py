"""The 1,326 starting hands in a rough order of merit."""

from bisect import bisect_left
from itertools import combinations

from engine.cards import DECK, Cards, rank_of, suit_of
from engine.ranking import card_mask

_ACE = 12
_BONUS_BY_RANK_GAP = {1: 3.0, 2: 2.0, 3: 1.0}


def _merit(hole: Cards) -> float:
    """High cards count most; pairs, one suit and neighbouring ranks add to them."""
    low, high = sorted(map(rank_of, hole))
    if low == high:
        return 28 + 2.2 * high
    suited = suit_of(hole[0]) == suit_of(hole[1])
    bonus = 5 * suited + 3 * (high == _ACE) + _BONUS_BY_RANK_GAP.get(high - low, 0)
    return 1.7 * high + 1.2 * low + bonus


_BEST_FIRST = sorted(combinations(DECK, 2), key=_merit, reverse=True)
_DEMERITS = [-_merit(hole) for hole in _BEST_FIRST]

STARTING_MASKS = tuple(card_mask(hole) for hole in _BEST_FIRST)
"""Every starting hand as a `card_mask`, the best first."""


def share_better(hole: Cards) -> float:
    """The share of starting hands that rank above this one: 0 for aces."""
    return bisect_left(_DEMERITS, -_merit(hole)) / len(_DEMERITS)
