"""A CSV file of members and their points, as a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from io import StringIO
from itertools import islice

from bot.decoding import decode
from bot.language import Later, Phrase
from bot.league import MAX_POINTS
from bot.names import quoted
from bot.parsing.words import tidy
from engine.errors import Reason, Refusal

MAX_BYTES = 1_000_000
MAX_ROWS = 5_000

_ROWS_ABOVE_THE_HEADER = 20
_COLUMNS_READ = 500
# More are taller than a phone.
_FAULTS_SHOWN = 7
# Longer than any name, id or number. Names are cached, so the rest must not travel on.
_LONGEST_CELL = 100
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PERSON = "(?:member|player|user|discord|display|screen)"
# With everything but their letters taken out.
_HEADINGS = {
    "id": re.compile(f"{_PERSON}*id"),
    "name": re.compile(
        f"{_PERSON}*(?:{_PERSON}s?|names?|nick|nickname)"
        "|nombre|nome|nom|jugador|jogador|joueur|spieler|miembro|membro|membre|mitglied"
    ),
    "points": re.compile(
        "(?:total|league|season)?(?:points?|pts|score)(?:total)?|total|puntos|pontos|punkte"
    ),
}
_SUM = re.compile("(?:grand )?(?:totals?|sum|summe|gesamt):?")
_ZERO = re.compile(r"0?|0[.,]0+")
_FILLED_DOWN = re.compile(r"\d{0,4}\.?|0[.,]0+")
_ID = re.compile(r"<@!?(\d{1,20})>|(\d{15,20})(?:[.,]0+)?")
_GROUPED_ID = re.compile(r"\d{1,3}(?:[,.' ]\d{3}){4,6}")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e\+?[12]\d")
_POINTS = re.compile(r"([-+]?) ?([\d.,' ]{1,30}?) ?(?:points?|pts?\.?)?")
_DIGITS = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.(\d*))?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d*))?"),
}
_MINUS_SIGNS = str.maketrans("−–", "--")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet counts, from 1 and with the empty ones."""
    user_id: int | None
    name: str
    points: float


@dataclass(frozen=True, slots=True)
class _Header:
    number: int
    cells: list[str]
    columns: dict[str, int]

    def cell(self, cells: Sequence[str], heading: str) -> str:
        column = self.columns.get(heading, len(cells))
        return " ".join(cells[column].split())[:_LONGEST_CELL] if column < len(cells) else ""


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(
            Reason(
                "That file has {count} byte, and the limit is {most} (1 MB).",
                "That file has {count} bytes, and the limit is {most} (1 MB).",
            ),
            count=size,
            most=MAX_BYTES,
        )


def require_no_faults(faults: dict[int, Refusal]) -> None:
    """They are keyed by row."""
    if not faults:
        return
    first, more = sorted(faults)[:_FAULTS_SHOWN], len(faults) - _FAULTS_SHOWN
    rows = [Phrase("- Row {row}: {fault}", row=str(row), fault=faults[row]) for row in first]
    if more > 0:
        rows.append(Phrase("-# Rows not listed: {count}.", count=more))
    raise Refusal(
        "Nothing was imported. Mend these rows and send the file again:\n{rows}",
        rows=Later(lambda say: "\n".join(map(say, rows))),
    )


def read_points(content: bytes) -> tuple[list[Row], dict[int, Refusal]]:
    """The rows that can be read, and what is wrong with each of the others."""
    header, records = _records(_text(content))
    if not records:
        raise Refusal("That file has no rows under its header.")
    marks = _decimal_marks(header.cell(cells, "points") for cells in records.values())
    if _ends_with_its_sum(header, list(records.values()), marks):
        records.popitem()
    rows, faults = [], {}
    for number, cells in records.items():
        try:
            if any(cell.strip() for cell in cells[len(header.cells) :]):
                raise Refusal("It has more cells than the header. Put a comma in quotes.")
            user_id, name = _member(header.cell(cells, "id"), header.cell(cells, "name"))
            rows.append(Row(number, user_id, name, _points(header.cell(cells, "points"), marks)))
        except Refusal as fault:
            faults[number] = fault
    return rows, faults


def _ends_with_its_sum(header: _Header, records: Sequence[list[str]], marks: set[str]) -> bool:
    """Labelled or not. The figure has to agree too, since a member can be called Total."""
    labels = filter(None, (header.cell(records[-1], heading) for heading in ("id", "name")))
    if len(records) < 2 or not all(_SUM.fullmatch(tidy(label)) for label in labels):
        return False
    figures = []
    for cells in records[:-1]:
        with suppress(Refusal):
            figures.append(_points(header.cell(cells, "points"), marks))
    stated = _readings(header.cell(records[-1], "points")).values()
    # Each figure may have been rounded to one decimal.
    return any(abs(sum(figures) - it) <= 0.05 * len(records) for it in stated)


def _is_unused(header: _Header, cells: Sequence[str]) -> bool:
    """Empty, or with only the row numbers and zeros of formulas that were filled down."""
    if header.cell(cells, "name") or not _ZERO.fullmatch(header.cell(cells, "points")):
        return False
    return all(_FILLED_DOWN.fullmatch(cell.strip()) for cell in cells)


def _text(content: bytes) -> str:
    require_small(len(content))
    if content.startswith(_WORKBOOKS):
        raise Refusal("That is a workbook. Save its sheet as CSV, and send that.")
    if (text := decode(content)) is None:
        raise Refusal("That file is not text. Save the sheet as CSV, and send that.")
    return text.replace("\ufeff", "").replace("\0", "")


def _header(number: int, cells: list[str]) -> _Header | None:
    titles = [cell[:_LONGEST_CELL] for cell in cells[:_COLUMNS_READ]]
    words = ["".join(filter(str.isalpha, tidy(title))) for title in titles]
    found = {
        heading: [column for column, word in enumerate(words) if pattern.fullmatch(word)]
        for heading, pattern in _HEADINGS.items()
    }
    if not found["points"] or not (found["id"] or found["name"]):
        return None
    for columns in found.values():
        if len(columns) > 1:
            raise Refusal(
                "Row {row} has both {one} and {other}. Rename the column that I should not read.",
                row=number,
                one=quoted(titles[columns[0]]),
                other=quoted(titles[columns[1]]),
            )
    return _Header(number, cells, {heading: at[0] for heading, at in found.items() if at})


def _records(text: str) -> tuple[_Header, dict[int, list[str]]]:
    """The separator is the one under which a header appears."""
    for separator in ",;\t|":
        stream = StringIO(text, newline="")
        top = csv.reader(stream, delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):
            for number, cells in enumerate(islice(top, _ROWS_ABOVE_THE_HEADER + 1), start=1):
                if header := _header(number, cells):
                    return header, _rows_under(header, stream, separator)
    raise Refusal(
        "I found no header in that file. It needs a row that names its columns, like "
        "`Member,Points` or `ID,Points`, above a row for each member."
    )


def _rows_under(header: _Header, stream: StringIO, separator: str) -> dict[int, list[str]]:
    # Strictly, or a quote that is never closed would swallow the rows below it unnoticed.
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)
    records, number = {}, header.number
    try:
        for number, cells in enumerate(reader, start=header.number + 1):
            if cells != header.cells and not _is_unused(header, cells):
                records[number] = cells
            if len(records) > MAX_ROWS:
                raise Refusal(
                    Reason(
                        "That file has more than {count} row, the limit.",
                        "That file has more than {count} rows, the limit.",
                    ),
                    count=MAX_ROWS,
                )
    except csv.Error:
        raise Refusal(
            "Row {row} has a stray quotation mark, or far too long a cell. Nothing was imported.",
            row=str(number + 1),
        ) from None
    return records


def _member(id_cell: str, name: str) -> tuple[int | None, str]:
    """An id wins over a name, and may also stand in the name's column."""
    # Less the wrappings by which people keep a spreadsheet from reading it as a number.
    text = tidy(id_cell or name).strip("'=\"")
    if _GROUPED_ID.fullmatch(text):
        text = "".join(filter(str.isdecimal, text))
    if found := _ID.fullmatch(text):
        return int(found[1] or found[2]), name
    if _SCIENTIFIC.fullmatch(text):
        raise rounded(id_cell or name)
    # A column headed ID often only numbers the rows.
    if id_cell and not (name and text.isdecimal() and len(text) <= len(str(MAX_ROWS))):
        raise Refusal("{typed} is not a Discord id.", typed=quoted(id_cell))
    if not name:
        raise Refusal("It names no member.")
    return None, name


def rounded(typed: str) -> Refusal:
    return Refusal(
        "A spreadsheet has rounded the id {typed}. Format the column as text and paste it again.",
        typed=quoted(typed),
    )


def _readings(cell: str) -> dict[str, float]:
    """What it is worth under each decimal mark that fits it."""
    text = tidy(cell).translate(_MINUS_SIGNS).lstrip("'")
    signed = _POINTS.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", text))
    readings = {}
    for mark, pattern in _DIGITS.items():
        if signed and (found := pattern.fullmatch(signed[2])) and (found[1] or found[2]):
            whole = "".join(filter(str.isdecimal, found[1]))
            readings[mark] = float(f"{signed[1]}{whole}.{found[2] or 0}")
    return readings


def _decimal_marks(cells: Iterable[str]) -> set[str]:
    """Those that the column's unmistakable numbers use. They tell what 1,250 means."""
    return {mark for readings in map(_readings, cells) if len(readings) == 1 for mark in readings}


def _points(cell: str, marks: set[str]) -> float:
    if not cell:
        raise Refusal("It has no points. Type 0, or delete the row.")
    readings = _readings(cell)
    if not readings:
        raise Refusal("{typed} is not a number of points, like `34.1`.", typed=quoted(cell))
    values = {value for mark, value in readings.items() if marks == {mark}} or {*readings.values()}
    if len(values) > 1:
        small, large = sorted(values, key=abs)
        raise Refusal(
            "{typed} could be `{small}` or `{large}`. Type the one that you mean.",
            typed=quoted(cell),
            small=Later(lambda say: say.number(small, ".4f")),
            large=Later(lambda say: say.number(large, ".0f")),
        )
    (points,) = values
    if abs(points) > MAX_POINTS:
        raise Refusal("{typed} is past the limit of {most}.", typed=quoted(cell), most=MAX_POINTS)
    return points
