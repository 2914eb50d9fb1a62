import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.parsing.amounts import parse_raise, presets
from engine.errors import Refusal
from engine.hand import Options

FACING_A_BLIND = Options(0, 20, 5_000_000, 20, 30, 40, 5_000_000)


def read(typed, preset="", legal=FACING_A_BLIND):
    return parse_raise(typed, preset, legal, big_blind=20)


@pytest.mark.parametrize(
    "typed",
    [
        *("1200", "1,200", "1 200", "1.2k", "1,2K", "$1200", "１２００", "１，２００", "١٢٠٠"),
        *("1\u00a0200", "1\u202f200", "1'200", "1’200", " 1200 ", "1200$", "€ 1,200", "1200 chips"),
        *("1200.00", "1,200.00", "1.200,00", "1.2 K", "60bb", "60 big blinds", "\u200e1200"),
    ],
)
def test_twelve_hundred_as_people_type_it(typed):
    assert read(typed) == 1200


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("3 BB", 60),
        ("2.5bb", 50),
        ("2,5 bb", 50),
        (".5k", 500),
        ("0.125k", 125),
        ("1.5m", 1_500_000),
        ("1.200.000", 1_200_000),
        ("1,200,000", 1_200_000),
        ("pot", 70),
        ("Half pot", 45),
        ("3/4 pot", 57),
        ("min", 40),
        ("All-In", 5_000_000),
        ("all in!", 5_000_000),
        ("ＡＬＬ ＩＮ", 5_000_000),
    ],
)
def test_units_and_words(typed, total):
    assert read(typed) == total


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "two amounts") for typed in ("1.200", "1,200k", "1.200k", "2.500bb", "40.000")),
        *((typed, "whole number") for typed in ("100.5", "100,5", "2.51bb", "1.2345k", "120,05")),
        *((typed, "too little") for typed in ("39", "0", "1bb")),
        *((typed, "too much") for typed in ("5000001", "6m", "9" * 40)),
        *(
            (typed, "can read")
            for typed in (
                *("lots", "-100", "+100", "1e3", "10²", "12 00", "1,2,3", "100 200 3", "0x40"),
                *("1_000", "k", "$", "100kk", "nan", "inf", "1,200,00", "9" * 5000, "-", "50%"),
            )
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause_and_the_legal_range(typed, cause):
    with pytest.raises(Refusal, match=f"{cause}.* from 40 to 5,000,000"):
        read(typed)


@pytest.mark.parametrize("typed", ["1,200", "12,000", "120,000"])
def test_a_comma_before_three_digits_is_never_a_decimal_point(typed):
    assert read(typed) == int(typed.replace(",", ""))


@pytest.mark.parametrize("typed", ["1200,000", "1200.000", "0,100"])
def test_three_digits_after_a_misplaced_separator_are_not_read_as_decimals(typed):
    with pytest.raises(Refusal):
        read(typed)


def test_what_is_typed_wins_over_the_preset():
    assert read("100", "pot") == 100
    assert read("  ", "pot") == 70


def test_presets_stay_within_a_short_stack_but_a_typed_pot_is_not_cut_down():
    short = Options(0, 20, 50, 20, 30, 40, 50)
    assert presets(short) == {"minimum": 40, "half": 45, "three-quarters": 50, "pot": 50}
    with pytest.raises(Refusal, match="too much"):
        read("pot", legal=short)


@settings(max_examples=400, derandomize=True, database=None, deadline=None)
@given(st.text("0123456789.,' kKbm$²٣-", max_size=12) | st.text(max_size=8))
def test_any_text_is_a_legal_total_or_a_refusal(typed):
    try:
        total = read(typed)
    except Refusal as refusal:
        assert "40 to 5,000,000" in str(refusal)
    else:
        assert type(total) is int and 40 <= total <= 5_000_000
