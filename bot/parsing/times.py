"""Times of day, as people type them."""

import re
from datetime import time

from bot.language import ENGLISH, Language
from bot.names import quoted
from bot.parsing.glossaries import TIMES
from bot.parsing.words import tidy
from engine.errors import Refusal

_TIME = re.compile(
    r"(?:at )?(?P<hour>\d{1,2}?)(?: ?[:.,h ]? ?(?P<minute>\d\d)(?::00)?)?"
    r" ?(?:(?P<half>[ap])\.? ?(?:m\.?)?|(?P<unit>h|hrs?|uhr))?"
)
_NOON = ("noon", "midday", "12 noon")
_MIDNIGHT = ("midnight", "12 midnight", "24", "24h", "24:00", "24.00", "2400")
# What other languages put in `à midi`, `20h30min` or `8 Uhr abends`.
_SURPLUS = re.compile(r"^at |(?<=\d\d) ?min$|(?<=\d) ?h(?= [ap]m$)")
# `9 de la noche` is pm, but `1 de la noche` is not, and stays unread.
_EVENING = re.compile(r"^(\D*(?:0?[5-9]|1[01789]|2[0-3])(?:\D*\d\d)?\D*)night$")
# `12 de la mañana` is noon, and `12 de la madrugada` midnight.
_AROUND_TWELVE = re.compile(r"12(?:\D*\d\d)? ?[ap]m")


def _in_english(say: Language, typed: str) -> str:
    text = tidy(typed)
    if text in _NOON or text in _MIDNIGHT or _TIME.fullmatch(text):
        return text
    if (english := TIMES.in_english(say, typed)) is None:
        return text
    english = _SURPLUS.sub("", _EVENING.sub(r"\1pm", english))
    return text if _AROUND_TWELVE.fullmatch(english) and english[-2:] != text[-2:] else english


def parse_time(say: Language, typed: str) -> time:
    """With minutes and without am or pm, it is on the 24-hour clock."""
    text = _in_english(say, typed)
    if text in _NOON:
        return time(12)
    if text in _MIDNIGHT:
        raise Refusal(
            "Midnight could be either end of that day. Type `23:59`, or `00:00` for its start."
        )
    if found := _TIME.fullmatch(text):
        hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
        if text.removeprefix("at ") == str(hour) and 1 <= hour <= 12:
            am, pm = f"{hour}am", f"{hour}pm"
            if say is not ENGLISH:
                am, pm = f"{hour % 12:02}:00", f"{hour % 12 + 12}:00"
            raise Refusal("Is that `{am}` or `{pm}`? Type one of those.", am=am, pm=pm)
        if half and 1 <= hour <= 12 and minute < 60:
            return time(hour % 12 + (12 if half == "p" else 0), minute)
        # 20:00 pm says the same thing twice.
        if hour < 24 and minute < 60 and half in (None, "p" if hour else "a"):
            return time(hour, minute)
    raise Refusal(
        "{typed} is not a time of day. Type one like `20:00` or `8pm`.", typed=quoted(typed)
    )


def may_mean_pm(say: Language, typed: str) -> bool:
    """Of `8:30`, which is read as the morning. `08:30` and `8:30am` leave no doubt."""
    found = _TIME.fullmatch(_in_english(say, typed))
    if found is None or found["half"] or found["unit"]:
        return False
    return not found["hour"].startswith("0") and int(found["hour"]) < 12
