"""The two ways in which the engine says no."""


class Refusal(Exception):
    """A command that the rules do not allow. Nothing changed, and the text is fit for a player."""


class BrokenInvariant(Exception):
    """A state that no legal play can reach. The text never holds a card."""


class TooFewChips(Refusal):
    """The wallet cannot pay for it."""
