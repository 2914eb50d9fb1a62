import pytest

from engine.cards import DECK, UNKNOWN, cards_code, cards_text, parse_cards


def test_every_card_survives_both_spellings():
    assert parse_cards(cards_code(DECK)) == parse_cards(cards_text(DECK)) == DECK


@pytest.mark.parametrize("text", ["AsTh", "AS10H", "as th", " A♠ 10♥ "])
def test_cards_are_read_however_they_are_typed(text):
    assert cards_text(parse_cards(text)) == "A♠ 10♥"


def test_suits_rank_clubs_diamonds_hearts_spades_below_the_next_rank():
    assert parse_cards("2c2d2h2s3c") == (0, 1, 2, 3, 4)


def test_an_unknown_card_is_two_question_marks():
    assert parse_cards("??") == (UNKNOWN,)
    assert cards_code([UNKNOWN]) == cards_text([UNKNOWN]) == "??"


@pytest.mark.parametrize("text", ["A", "1s", "Ax", "AsK", "A?"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(ValueError, match="is not a card"):
        parse_cards(text)
