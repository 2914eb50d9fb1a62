"""Ranking seven-card hands, against phevaluator: `python -m benchmarks.ranking`."""

import argparse
import time
from collections.abc import Iterable, Sequence
from itertools import pairwise, starmap
from random import Random

from phevaluator import evaluate_cards  # type: ignore[import-untyped, unused-ignore]

from engine.cards import DECK
from engine.ranking import strength


def same_order(pairs: Iterable[tuple[int, int]]) -> bool:
    """Whether (our strength, phevaluator's rank) pairs order and tie all hands alike."""
    # phevaluator gives the best hand the lowest number.
    return all(low[0] < high[0] and low[1] > high[1] for low, high in pairwise(sorted(set(pairs))))


def sample(count: int, seed: int) -> list[Sequence[int]]:
    """Seven-card hands. phevaluator numbers the cards as the engine does."""
    rng = Random(seed)
    return [rng.sample(DECK, 7) for _ in range(count)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    hands = sample(args.hands, args.seed)
    our_time = their_time = float("inf")
    for _ in range(3):
        start = time.process_time()
        ours = list(map(strength, hands))
        middle = time.process_time()
        theirs = list(starmap(evaluate_cards, hands))
        our_time = min(our_time, middle - start)
        their_time = min(their_time, time.process_time() - middle)
    agree = same_order(zip(ours, theirs, strict=True))
    print(f"engine       {len(hands) / our_time:10,.0f} hands/s")
    print(f"phevaluator  {len(hands) / their_time:10,.0f} hands/s")
    print(f"{their_time / our_time:.2f} of its speed; the target is 0.7")
    print(
        f"{len(hands):,} hands in {len(set(ours)):,} classes:", "same order" if agree else "DIFFER"
    )
    return 0 if agree else 1


if __name__ == "__main__":
    raise SystemExit(main())
