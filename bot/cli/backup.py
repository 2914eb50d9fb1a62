"""`holdem backup DEST`: a consistent copy of the database, even while the bot runs."""

import argparse
from pathlib import Path

from bot.cli.priority import give_way_to_the_bot
from bot.cli.problem import CommandProblem
from bot.settings import load_database_path
from bot.store.files import backup


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("dest", metavar="DEST", help="a new file, or a folder for a dated copy")


def run(args: argparse.Namespace) -> int:
    give_way_to_the_bot()
    dest = Path(args.dest)
    # Path drops a final slash, which would turn a missing folder into the name of a file.
    if args.dest.endswith(("/", "\\")) and not dest.is_dir():
        raise CommandProblem(f"There is no folder {args.dest}. Create it first.")
    copy = backup(load_database_path(), dest)
    print(f"Saved a verified copy as {copy} ({copy.stat().st_size:,} bytes).")
    return 0
