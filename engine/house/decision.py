"""Choosing an action from hand strength, position and pot odds."""

from random import Random

from engine.cards import Cards
from engine.hand import Action, HandView, Move, Options
from engine.house.prospects import Prospects, prospects
from engine.house.sizing import raise_near
from engine.house.starting_hands import share_better
from engine.house.styles import HABITS, Habits, Style

_SHORT_STACK_BLINDS = 10
_BIG_POT_BLINDS = 50
_VERY_STRONG, _NEARLY_SURE = 0.82, 0.9
# Before the flop even the best hands lead by less than made hands do after it.
_PREFLOP_DISCOUNT = 0.14
# Below this chance a bluff has little to fall back on when it is called.
_DRAWING = 0.33


def decide(view: HandView, style: Style, rng: Random) -> Action:
    """A legal action. `view` must be that of the player to act."""
    legal = view.options
    hole = view.players[legal.position].hole if legal else None
    if legal is None or hole is None or view.viewer != legal.position:
        raise ValueError("A house player needs the view of the player to act.")
    habits = HABITS[style]
    if not view.board and legal.bet_to_match <= view.big_blind:
        return _enter_unraised_pot(view, legal, hole, habits, rng)
    outlook = prospects(view, hole, rng)
    if _wants_to_raise(view, legal, outlook, habits, rng):
        share = rng.choice(habits.bet_sizes) if view.board else 3 / 4
        return raise_near(view, legal, legal.bet_to_match + share * (legal.pot + legal.to_call))
    if not outlook.beatable or outlook.share >= _share_needed(view, legal, habits):
        return legal.check_or_call
    return legal.check_or_fold


def _enter_unraised_pot(
    view: HandView, legal: Options, hole: Cards, habits: Habits, rng: Random
) -> Action:
    others = [p for n, p in enumerate(view.players) if n != legal.position and not p.folded]
    yet_to_act = sum(player.last is None for player in others)
    limpers = len(others) - yet_to_act
    # The fewer who can still wake up with a hand, the more hands are worth playing.
    playable = habits.plays * 6 / (2 + max(1, yet_to_act) + limpers / 2)
    standing = share_better(hole) * rng.uniform(0.85, 1.15)
    if legal.stack <= _SHORT_STACK_BLINDS * view.big_blind:
        if standing < playable * max(0.5, habits.opens):
            return legal.all_in or legal.check_or_call
    elif standing < playable * habits.opens / (1 + limpers / 2):
        blinds = rng.choice((2.5, 3, 3)) + limpers
        return raise_near(view, legal, blinds * max(1, view.big_blind))
    if 2 * legal.to_call <= view.big_blind:
        playable *= 1.4
    return legal.check_or_call if standing < playable else legal.check_or_fold


def _acts_last(view: HandView, legal: Options) -> bool:
    return all(player.folded or player.all_in for player in view.players[legal.position + 1 :])


def _made_last_raise(view: HandView) -> bool:
    raisers = [action.position for action in view.actions if action.move in (Move.BET, Move.RAISE)]
    return raisers[-1:] == [view.viewer]


def _wants_to_raise(
    view: HandView, legal: Options, outlook: Prospects, habits: Habits, rng: Random
) -> bool:
    chance, cards_to_come = outlook.against_each, len(view.board) < 5
    # Per opponent, even a poor hand looks fair in a crowd, so it takes more to bet into one.
    chance -= 0.08 * (1 - chance) * min(outlook.opponents - 1, 6)
    if not view.board:
        chance += _PREFLOP_DISCOUNT
    needed = habits.bets_from
    if legal.to_call:
        # The higher the stakes, the better the hand it takes to raise them again. Without this,
        # two fair hands raise each other all in.
        stakes = min(1, (legal.pot + legal.to_call) / max(1, _BIG_POT_BLINDS * view.big_blind))
        needed = habits.raises_from + (_NEARLY_SURE - habits.raises_from) * stakes
    if chance >= needed:
        return not (cards_to_come and chance >= _VERY_STRONG and rng.random() < habits.traps)
    someone_all_in = any(player.all_in for player in view.players)
    if someone_all_in or legal.pot + 2 * legal.to_call > legal.stack * 0.6:
        # A bluff needs opponents who can fold, and chips left to give up with.
        return False
    bluffs = habits.bluffs / outlook.opponents * (1.3 if _acts_last(view, legal) else 0.8)
    if legal.to_call:
        bluffs *= 0.5 if cards_to_come and chance >= _DRAWING else 0.1
    elif cards_to_come and (chance >= _DRAWING or _made_last_raise(view)):
        bluffs *= 1.8
    return rng.random() < bluffs


def _share_needed(view: HandView, legal: Options, habits: Habits) -> float:
    """The pot odds, plus a margin for the style and for the betting still to come."""
    paid = [player.starting_stack - player.stack for player in view.players]
    # A short stack cannot win the part of a bet that it does not match.
    stake = paid[legal.position] + legal.to_call
    winnable = sum(min(chips, stake) for chips in paid) + legal.to_call
    # Some of those who have acted and still owe a call will add to the pot.
    winnable += sum(
        min(player.to_call, legal.to_call) // 2
        for position, player in enumerate(view.players)
        if position != legal.position and not player.folded and (view.board or player.last)
    )
    odds = legal.to_call / max(1, winnable)
    margin = habits.caution
    if len(view.board) < 5 and legal.to_call < legal.stack:
        margin += 0.01 if _acts_last(view, legal) else 0.04
    if not view.board:
        margin += 0.008 * sum(not player.folded and not player.last for player in view.players)
    # The margin shrinks with the price, so that no style folds a fair hand to a token bet.
    return odds + margin * min(1, 4 * odds)
