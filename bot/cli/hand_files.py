"""What `replay` and `verify` share: reading hand files and printing about them."""

from pathlib import Path

from engine.phh import MAX_FILE_BYTES, BadRecord, Fields, printable, read_hands


def hands_in(file: str) -> list[Fields | BadRecord]:
    """Every hand in the file, or the reason why it cannot be read."""
    try:
        with Path(file).open("rb") as stream:
            # One byte over the limit is enough to refuse it, however large it is.
            return read_hands(stream.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        return [BadRecord(f"The file cannot be read: {error.strerror}.")]


def heading(file: str, number: int, count: int) -> str:
    name = printable(file, 500)
    return name if count == 1 else f"{name}, hand {number:,} of {count:,}"


def reason(error: BadRecord) -> str:
    return str(error) if error.action is None else f"Action {error.action}: {error}"
