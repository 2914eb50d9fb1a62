"""Printing results as aligned rows."""

from collections.abc import Sequence
from math import ceil, nan


def heading(title: str, *columns: str) -> None:
    print()
    show(f"== {title}", *columns)


def show(label: str, *values: object) -> None:
    print(f"{label:<50}" + "".join(f"{_text(value):>13}" for value in values), flush=True)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "NO"
    if isinstance(value, float):
        return f"{value:,.2f}" if value < 10 else f"{value:,.0f}"
    return f"{value:,}" if isinstance(value, int) else str(value)


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[ceil(len(values) * percent / 100) - 1] if values else nan
