"""Measures the bot against a simulated Discord. docs/performance.md explains the figures."""

import argparse
import asyncio
import os
import platform
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import heading
from benchmarks.load.history import long_history
from benchmarks.load.runs import many_tables, mixed_play, overload
from benchmarks.one_hand import one_hand

_USUAL = ("hand", "engine", "tables", "mixed")
_LONG = ("soak", "overload", "history")


def _engine() -> bool:
    agreed = True
    for name in ("ranking", "replay"):
        heading(name.capitalize())
        agreed &= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode == 0
    return agreed


def _parts(folder: Path, args: argparse.Namespace) -> dict[str, Callable[[], bool]]:
    tables, seconds = args.tables, args.seconds
    return {
        "hand": lambda: asyncio.run(one_hand(folder)),
        "engine": _engine,
        "tables": lambda: asyncio.run(many_tables(folder, tables, seconds)),
        "mixed": lambda: asyncio.run(mixed_play(folder, tables, seconds, stretches=1)),
        "soak": lambda: asyncio.run(mixed_play(folder, tables, 3 * seconds, stretches=6)),
        "overload": lambda: asyncio.run(overload(folder, tables, seconds / 2)),
        "history": lambda: asyncio.run(long_history(folder, args.hands, tables, seconds / 2)),
    }


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        default=_USUAL,
        help=f"default: {' '.join(_USUAL)}; longer: {' '.join(_LONG)}",
    )
    parser.add_argument("--tables", type=int, default=1_000, help="default: 1000")
    parser.add_argument("--seconds", type=int, default=40, help="of a timed stretch; default: 40")
    parser.add_argument("--hands", type=int, default=200_000, help="of history; default: 200000")
    # Not the system's temporary folder, which is often in memory, where a commit costs nothing.
    parser.add_argument("--folder", type=Path, default=Path(), help="for the databases")
    args = parser.parse_args()
    if unknown := set(args.parts) - {*_USUAL, *_LONG}:
        parser.error(f"there is no part {min(unknown)}")
    if args.tables < 10 or args.seconds < 2 or args.hands < 200:
        parser.error("give at least 10 tables, 2 seconds and 200 hands")
    if not args.folder.is_dir():
        parser.error(f"there is no folder {args.folder}")
    return args


def main() -> int:
    """Fails if the bot did something wrong, and never because it was slow."""
    args = _arguments()
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}",
        flush=True,
    )
    correct = True
    for part in args.parts:
        with TemporaryDirectory(prefix="benchmark-", dir=args.folder) as folder:
            correct &= _parts(Path(folder).resolve(), args)[part]()
    return 0 if correct else 1


if __name__ == "__main__":
    raise SystemExit(main())
