"""The styles of play, and the habits that tell them apart."""

from dataclasses import dataclass
from enum import StrEnum


class Style(StrEnum):
    """Each value is fit to show to players."""

    STEADY = "steady"
    CAREFUL = "careful"
    WILD = "wild"
    STUBBORN = "stubborn"
    TRICKY = "tricky"


DEFAULT_STYLE = Style.STEADY


@dataclass(frozen=True, slots=True)
class Habits:
    plays: float
    """The share of starting hands worth an unraised pot, from a middle position."""
    opens: float
    """The share of those that raise instead of calling the big blind."""
    bets_from: float
    """The chance against each opponent from which a hand is worth a bet."""
    raises_from: float
    caution: float
    """How much more than the pot odds a call must offer. Below zero, calls are too loose."""
    bluffs: float
    """How often a weak hand bets into one opponent."""
    traps: float
    """How often a very strong hand only checks or calls before the river."""
    bet_sizes: tuple[float, ...]
    """Shares of the pot. Bluffs use the same ones, so that a size gives nothing away."""


HABITS = {
    Style.STEADY: Habits(
        plays=0.32,
        opens=0.75,
        bets_from=0.62,
        raises_from=0.76,
        caution=0.02,
        bluffs=0.18,
        traps=0.10,
        bet_sizes=(1 / 2, 2 / 3, 3 / 4),
    ),
    Style.CAREFUL: Habits(
        plays=0.21,
        opens=0.45,
        bets_from=0.70,
        raises_from=0.85,
        caution=0.07,
        bluffs=0.03,
        traps=0.10,
        bet_sizes=(1 / 3, 1 / 2),
    ),
    Style.WILD: Habits(
        plays=0.55,
        opens=0.90,
        bets_from=0.52,
        raises_from=0.63,
        caution=-0.02,
        bluffs=0.42,
        traps=0.0,
        bet_sizes=(3 / 4, 1, 5 / 4),
    ),
    Style.STUBBORN: Habits(
        plays=0.62,
        opens=0.12,
        bets_from=0.74,
        raises_from=0.88,
        caution=-0.09,
        bluffs=0.04,
        traps=0.15,
        bet_sizes=(1 / 3, 1 / 2, 2 / 3),
    ),
    Style.TRICKY: Habits(
        plays=0.42,
        opens=0.50,
        bets_from=0.64,
        raises_from=0.72,
        caution=0.0,
        bluffs=0.32,
        traps=0.50,
        bet_sizes=(1 / 3, 2 / 3, 5 / 4),
    ),
}
