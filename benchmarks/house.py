"""How well and how fast house players play: `python -m benchmarks.house`.

Every deck is played twice with the seats swapped, which cancels much of the luck of the cards.
Exits with 1 unless the default style beats each simple opponent with 95% confidence.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import TypeAlias

from engine.cards import Cards, shuffled_deck
from engine.hand import Action, Hand, HandView, Move, Options, Setup, play, start_hand, view_hand
from engine.house import DEFAULT_STYLE, HOUSE_IDS, Style, decide, house_player

SMALL_BLIND, BIG_BLIND, STACK = 10, 20, 2000

Strategy: TypeAlias = Callable[[HandView, Options, Random], Action]


def always_call(view: HandView, legal: Options, rng: Random) -> Action:
    return legal.check_or_call


def always_raise(view: HandView, legal: Options, rng: Random) -> Action:
    if legal.min_raise_to is None:
        return legal.check_or_call
    return Action(Move.RAISE, legal.position, legal.min_raise_to)


def always_all_in(view: HandView, legal: Options, rng: Random) -> Action:
    return legal.all_in or legal.check_or_call


def at_random(view: HandView, legal: Options, rng: Random) -> Action:
    """Any kind of action, but never a fold when checking is free, and any legal size."""
    choices = [legal.check_or_call]
    if legal.to_call:
        choices.append(legal.check_or_fold)
    if legal.min_raise_to is not None and legal.max_raise_to is not None:
        amount = rng.randint(legal.min_raise_to, legal.max_raise_to)
        choices.append(Action(Move.RAISE, legal.position, amount))
    return rng.choice(choices)


OPPONENTS: dict[str, Strategy] = {
    "always call": always_call,
    "always raise": always_raise,
    "always all-in": always_all_in,
    "random": at_random,
}


@dataclass
class TimedHouse:
    style: Style
    seconds: list[float] = field(default_factory=list)

    def __call__(self, view: HandView, legal: Options, rng: Random) -> Action:
        started = process_time()
        action = decide(view, self.style, rng)
        self.seconds.append(process_time() - started)
        return action


def play_hand(players: Sequence[Strategy], deck: Cards, rng: Random) -> Hand:
    hand = play(start_hand(Setup((STACK,) * len(players), SMALL_BLIND, BIG_BLIND, deck)))
    while hand.to_act is not None:
        view = view_hand(hand, hand.to_act)
        assert view.options is not None
        hand = play(hand, players[hand.to_act](view, view.options, rng))
    return hand


def blinds_won(hand: Hand, position: int) -> float:
    assert hand.result is not None
    return (hand.result.stacks[position] - STACK) / BIG_BLIND


def duel(house: Strategy, opponent: Strategy, deals: int, rng: Random) -> tuple[float, float]:
    """The house's big blinds per 100 hands, and half the width of its 95% interval."""
    per_100 = []
    for _ in range(deals):
        deck = shuffled_deck(rng)
        first = blinds_won(play_hand((house, opponent), deck, rng), 0)
        second = blinds_won(play_hand((opponent, house), deck, rng), 1)
        # The two hands of a deal are not independent, so together they are one sample.
        per_100.append(50 * (first + second))
    return fmean(per_100), 1.96 * stdev(per_100) / sqrt(deals)


def _milliseconds(seconds: list[float]) -> str:
    slow = sorted(seconds)[len(seconds) * 99 // 100]
    return f"mean {1000 * fmean(seconds):.2f} ms, 99% within {1000 * slow:.2f} ms"


def report_duels(deals: int, seed: int) -> bool:
    print(f"{DEFAULT_STYLE} heads-up, {deals:,} mirrored deals each, big blinds per 100 hands")
    house, beats_all = TimedHouse(DEFAULT_STYLE), True
    for name, opponent in OPPONENTS.items():
        mean, error = duel(house, opponent, deals, Random(f"{seed} {name}"))
        beats_all &= mean > error
        print(f"  {name:14}{mean:+7.0f}   95%: {mean - error:+.0f} to {mean + error:+.0f}")
    print(f"  a decision: {_milliseconds(house.seconds)}")
    return beats_all


def report_styles(hands: int, seed: int) -> None:
    print(f"Six house players, {hands:,} hands")
    rng, seconds = Random(seed), list[float]()
    seats = [TimedHouse(house_player(player).style, seconds) for player in HOUSE_IDS[:6]]
    counts = {style: Counter[str]() for style in Style}
    for _ in range(hands):
        rng.shuffle(seats)
        actions = play_hand(seats, shuffled_deck(rng), rng).actions
        flop = next((n for n, step in enumerate(actions) if step.move is Move.DEAL), len(actions))
        for position, seat in enumerate(seats):
            before = {step.move for step in actions[:flop] if step.position == position}
            after = Counter(step.move for step in actions[flop:] if step.position == position)
            counts[seat.style].update(
                hands=1,
                entered=int(Move.CALL in before or Move.RAISE in before),
                raised=int(Move.RAISE in before),
                decisions=after.total() - after[Move.SHOW],
                bets=after[Move.BET] + after[Move.RAISE],
                faced=after[Move.FOLD] + after[Move.CALL] + after[Move.RAISE],
                folds=after[Move.FOLD],
            )
    print("  style       enters   raises   bets later   folds to a bet")
    for style, count in counts.items():
        print(
            f"  {style:10}{count['entered'] / count['hands']:8.0%}"
            f"{count['raised'] / count['hands']:9.0%}"
            f"{count['bets'] / max(1, count['decisions']):13.0%}"
            f"{count['folds'] / max(1, count['faced']):17.0%}"
        )
    print(f"  a decision: {_milliseconds(seconds)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=900, help="mirrored deals per opponent")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.deals < 2:
        parser.error("an interval needs at least 2 deals")
    beats_all = report_duels(arguments.deals, arguments.seed)
    report_styles(arguments.deals // 2, arguments.seed)
    return 0 if beats_all else 1


if __name__ == "__main__":
    raise SystemExit(main())
