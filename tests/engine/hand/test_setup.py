import copy
import pickle
from dataclasses import FrozenInstanceError, replace
from fractions import Fraction

import pytest

from engine.cards import DECK
from engine.errors import Refusal
from engine.hand import Action, Move, Setup, options, play, start_hand
from engine.hand.state import Player
from tests.engine.hand.stories import check_down, deal, tell


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"stacks": (100,)}, "2 to 20 players"),
        ({"stacks": (100,) * 21}, "2 to 20 players"),
        ({"stacks": (100, 0)}, "needs chips"),
        ({"stacks": (100, -1)}, "never negative"),
        ({"stacks": (100, 1.5)}, "whole numbers"),
        ({"small_blind": 30}, "no less than the small blind"),
        ({"small_blind": 0, "big_blind": 0}, "at least 1"),
        ({"antes": (1,)}, "one amount for each"),
        ({"big_blind_at": 2}, "one of the players"),
        ({"deck": DECK[:8]}, "five for the board"),
        ({"deck": (*DECK[:9], 52)}, "five for the board"),
        ({"deck": (1, *DECK[1:])}, "same card twice"),
    ],
)
def test_an_impossible_setup_is_refused(change, reason):
    with pytest.raises(Refusal, match=reason):
        start_hand(replace(Setup((100, 100), 10, 20, DECK), **change))


def test_a_raise_is_in_whole_chips():
    with pytest.raises(Refusal, match="whole"):
        play(deal(500, 500), Action(Move.RAISE, 1, 40.0))


def test_a_showdown_between_unknown_cards_is_refused():
    with pytest.raises(Refusal, match="unknown"):
        check_down(deal(500, 500, holes="???? ????"))


def test_a_card_that_was_not_shown_does_not_play():
    assert check_down(deal(500, 500, holes="Jh?? AhKd")).result.stacks == (520, 480)
    assert check_down(deal(500, 500, holes="???? 3h5d")).result.stacks == (480, 520)


def test_shortcuts_name_the_right_actions():
    legal = options(tell(deal(50, 500, 500), "2r60"))
    assert legal.all_in == legal.check_or_call == Action(Move.CALL, 0)
    assert legal.check_or_fold == Action(Move.FOLD, 0)
    legal = options(deal(500, 500, 500))
    assert legal.all_in == Action(Move.RAISE, 2, 500)
    assert legal.pot_raise_to(Fraction(1)) == 70


def test_quickly_built_states_are_still_frozen_dataclasses():
    hand = deal(500, 500)
    assert pickle.loads(pickle.dumps(hand)) == copy.deepcopy(hand) == replace(hand) == hand
    assert type(hand.players[0]) is Player
    assert hash(Player(5)) == hash(Player(stack=5, bet=0))
    with pytest.raises(FrozenInstanceError):
        hand.to_act = 0
