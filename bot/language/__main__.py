"""`python -m bot.language [CODE...]` brings every catalogue up to date, and starts new ones."""

import argparse

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.language import loading
from bot.language.extraction import template


def _locale(code: str) -> str:
    try:
        return str(Locale.parse(code.replace("-", "_"))).replace("_", "-")
    except (ValueError, UnknownLocaleError):
        raise argparse.ArgumentTypeError(f"{code} is not a language, like it or zh-CN") from None


def _update(code: str, sentences: Catalog) -> None:
    file = loading.file_of(code)
    if file.exists():
        catalogue = loading.read(code)
    else:
        catalogue = Catalog(file.stem, project=sentences.project, header_comment="", fuzzy=False)
    catalogue.update(sentences, update_creation_date=False)
    with file.open("wb") as written:
        write_po(written, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    to_do = sum(it.fuzzy or not loading.is_translated(it) for it in catalogue if it.id)
    print(f"{file.name}: {to_do} of {len(catalogue)} to translate or check")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bot.language", description=__doc__)
    parser.add_argument("new", nargs="*", type=_locale, metavar="CODE", help="a language to add")
    codes, sentences = {*loading.codes(), *parser.parse_args().new} - {"en"}, template()
    for code in sorted(codes):
        _update(code, sentences)


main()
