"""The board and a player's hole cards, as low strips on a clear ground."""

from functools import lru_cache

from bot.render.pictures.canvas import WIDTH, Canvas, Colour
from bot.render.pictures.cards import BOARD_PLACES, CardStyle, lay_cards
from engine.cards import Cards

_BOARD_CARD = CardStyle(width=164, height=220, gap=15, ground=Colour.CLEAR)
_HOLE_CARD = CardStyle(width=140, height=188, gap=14, ground=Colour.CLEAR)
# Discord rounds a picture's corners, which must not clip a card.
_MARGIN = 10


def _strip(cards: Cards, places: int, style: CardStyle) -> bytes:
    # Discord stretches a picture to the message's width, so only a wide one stays low.
    height = style.height + 2 * _MARGIN
    canvas = Canvas(WIDTH, height)
    lay_cards(canvas, cards, places, style, _MARGIN + style.row_width(places) // 2, height // 2)
    return canvas.png()


@lru_cache(maxsize=256)
def board_png(board: Cards) -> bytes:
    """Five places, the same size on every street so that the buttons below never jump."""
    return _strip(board, BOARD_PLACES, _BOARD_CARD)


# Room for every pair of cards, at about 6 kB each.
@lru_cache(maxsize=52 * 51)
def hole_png(hole: Cards) -> bytes:
    return _strip(hole, 2, _HOLE_CARD)
