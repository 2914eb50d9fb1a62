"""Replaying parsed hands, against PokerKit: `python -m benchmarks.replay [FILE...]`."""

import argparse
import time
import warnings
from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from pokerkit import HandHistory

from benchmarks.differential import SideBySide
from engine.cards import shuffled_deck
from engine.hand import Setup
from engine.phh import BadRecord, read_hands, replay
from engine.phh.notation import _parse


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def generated(count: int) -> bytes:
    """Six-handed hands with equal stacks, which both engines play alike."""
    rng = Random(1)
    hands = [SideBySide(Setup((10_000,) * 6, 50, 100, shuffled_deck(rng))) for _ in range(count)]
    return HandHistory.dumps_all(hand.record() for hand in hands if hand.play(rng)).encode()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="default: generated hands")
    parser.add_argument("--hands", type=int, default=200, help="how many to generate")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    contents = [path.read_bytes() for path in args.files] or [generated(args.hands)]
    parsed = [hand for content in contents for hand in read_hands(content)]
    hands: list[Any] = [hand for hand in parsed if not isinstance(hand, BadRecord)]
    if not hands:
        parser.error("no hand could be read")
    known = {*HandHistory.required_field_names["NT"], "ante_trimming_status"}
    histories = [HandHistory(**{name: hand[name] for name in known & set(hand)}) for hand in hands]

    def replay_all() -> None:
        # A repeat must not profit from the run before it.
        _parse.cache_clear()
        for hand in hands:
            replay(hand)

    ours = theirs = float("inf")
    # Taking turns and keeping the best keeps a busy spell from falling on one side alone.
    for _ in range(5):
        ours = min(ours, seconds(replay_all))
        theirs = min(theirs, seconds(lambda: [deque(history, maxlen=1) for history in histories]))
    print(f"engine    {len(hands) / ours:8,.0f} hands/s")
    print(f"PokerKit  {len(hands) / theirs:8,.0f} hands/s")
    print(f"{theirs / ours:.1f} times as fast on {len(hands):,} hands; the target is 5")
    return 0 if theirs >= 5 * ours else 1


if __name__ == "__main__":
    raise SystemExit(main())
