"""The languages that there are: English, and one for each `.po` file in `catalogues`."""

from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.language.speaking import ENGLISH, Language

FOLDER = Path(__file__).parent / "catalogues"


@cache
def codes() -> tuple[str, ...]:
    """As Discord writes them, with a hyphen."""
    return ENGLISH.code, *sorted(file.stem.replace("_", "-") for file in FOLDER.glob("*.po"))


def file_of(code: str) -> Path:
    return FOLDER / f"{code.replace('-', '_')}.po"


def read(code: str) -> Catalog:
    with file_of(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


def is_translated(message: Message) -> bool:
    return all(message.string if isinstance(message.string, tuple | list) else [message.string])


def compiled(code: str, catalogue: Catalog) -> Language:
    """In memory, so that there is no build step. A missing or fuzzy entry stays English."""
    binary = BytesIO()
    write_mo(binary, catalogue)
    binary.seek(0)
    return Language(code, Locale.parse(code, sep="-"), GNUTranslations(binary))


def language_name(code: str | None) -> str | None:
    """In that language, for someone who reads no other. None unless it is one of `codes`."""
    if code not in codes():
        return None
    name = Locale.parse(code, sep="-").get_display_name() or code
    return name[:1].upper() + name[1:]


@cache
def named(code: str) -> Language:
    return ENGLISH if code == ENGLISH.code else compiled(code, read(code))


@cache
def nearest(locale: str | None) -> Language | None:
    """`es-419` finds `es`. None if there is no such language, as after its file was removed."""
    if locale in codes():
        return named(locale)
    family = (locale or "").partition("-")[0]
    return next((named(code) for code in codes() if code.partition("-")[0] == family), None)
