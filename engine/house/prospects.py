"""How a hand is likely to fare against what the opponents' betting suggests they hold."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from engine.cards import DECK, Cards
from engine.hand import HandView, Move
from engine.house.starting_hands import STARTING_MASKS
from engine.ranking import card_mask, mask_strength

_TRIALS = 200
# How often an opponent holds any two cards, whatever their betting says: a bluff or a draw.
_SURPRISES = 0.25
# The share of a player's range that is left after each kind of action.
_AFTER_A_CALL, _AFTER_A_BET, _AFTER_A_RAISE = 0.85, 0.68, 0.35
_NARROWEST_RANGE = 0.06
_CARD_MASKS = [card_mask((card,)) for card in DECK]


@dataclass(frozen=True, slots=True)
class Prospects:
    share: float
    """The share of the pot to expect at a showdown."""
    opponents: int
    beatable: bool
    """False when no trial was lost, as when the board is the best hand for everyone."""

    @property
    def against_each(self) -> float:
        """The chance against one opponent, which means the same however many there are."""
        return float(self.share ** (1 / self.opponents))


def _widths(view: HandView) -> list[float]:
    """By position, the top share of hands that a player's actions point to."""
    widths, preflop = [1.0] * len(view.players), True
    # Only roughly the pot: the view does not say what it was at each action.
    pot, to_match = view.small_blind + view.big_blind, view.big_blind
    for action in view.actions:
        if action.position is None:
            if preflop:
                # A good starting hand misses the flop more often than not.
                widths = [width**0.3 for width in widths]
            preflop, to_match = False, 0
        elif action.move is Move.CALL:
            widths[action.position] *= _AFTER_A_CALL
            pot += action.amount
        elif action.move in (Move.BET, Move.RAISE):
            # The larger a bet is for the pot, the more it says. Before the flop that has a limit:
            # with play money, people go all in on very little.
            size = (action.amount - to_match) / max(1, pot + to_match)
            usual = _AFTER_A_BET if action.move is Move.BET else _AFTER_A_RAISE
            widths[action.position] *= usual ** min(1 if preflop else 1.6, 0.3 + size)
            pot, to_match = pot + action.amount, action.amount
    return widths


def _ranges(view: HandView) -> list[float]:
    """For each opponent to reckon with, the top share of hands that they probably hold."""
    widths = _widths(view)
    live = [
        position
        for position, player in enumerate(view.players)
        if position != view.viewer and not player.folded
    ]
    # Before the flop, most of those who have yet to act will fold.
    entered = [position for position in live if view.board or view.players[position].last]
    return [max(_NARROWEST_RANGE, widths[position]) for position in entered or live[:1]]


# Every house player at a table asks about the same board, often more than once.
@lru_cache(maxsize=256)
def _best_first(board: int) -> tuple[int, ...]:
    holdings = [holding for holding in STARTING_MASKS if not holding & board]
    if board:
        holdings.sort(key=lambda holding: mask_strength(holding | board), reverse=True)
    return tuple(holdings)


def prospects(view: HandView, hole: Cards, rng: Random) -> Prospects:
    """Deal the opponents' likely hands and the rest of the board a few hundred times."""
    board, own = card_mask(view.board), card_mask(hole)
    seen = board | own
    holdings = [holding for holding in _best_first(board) if not holding & own]
    # Few bluffs are left in a range that heavy betting has made narrow.
    ranges = [(width, min(_SURPRISES, 0.6 * width)) for width in _ranges(view)]
    random = rng.random
    won, beatable = 0.0, False
    for _ in range(_TRIALS):
        used, rivals = seen, []
        for width, surprises in ranges:
            while True:
                reach = 1 if random() < surprises else width
                if not (holding := holdings[int(random() * reach * len(holdings))]) & used:
                    break
            used |= holding
            rivals.append(holding)
        full_board = board
        while full_board.bit_count() < 5:
            full_board |= _CARD_MASKS[int(random() * len(DECK))] & ~used
        strength, ties = mask_strength(own | full_board), 0
        for holding in rivals:
            rival = mask_strength(holding | full_board)
            if rival > strength:
                beatable = True
                break
            ties += rival == strength
        else:
            won += 1 / (1 + ties)
    return Prospects(won / _TRIALS, len(ranges), beatable)
