"""Imports run cogs → bot → engine, and the engine is pure."""

import ast
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
IMPURE = {"asyncio", "os", "pathlib", "socket", "sqlite3", "time", "secrets", "logging", "sys"}


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "relative imports hide the layer"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_by(folder):
    files = list((ROOT / folder).rglob("*.py"))
    assert files
    return {name for file in files for name in imports(file.read_text(encoding="utf-8"))}


def under(names, *packages):
    return {name for name in names for it in packages if f"{name}.".startswith(f"{it}.")}


def test_the_engine_imports_only_itself_and_the_standard_library_without_io():
    packages = {name.split(".")[0] for name in imported_by("engine")}
    assert packages - (sys.stdlib_module_names - IMPURE) == {"engine"}


def test_the_engine_has_no_randomness_of_its_own():
    assert under(imported_by("engine"), "random") == {"random.Random"}


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("bot", ["cogs"]),
        ("bot/store", ["discord", "bot.service", "bot.ui", "bot.render"]),
        ("bot/service", ["discord", "bot.ui", "bot.render"]),
        ("bot/render", ["discord", "bot.ui", "sqlite3"]),
        ("cogs", ["sqlite3", "aiosqlite", "simcord"]),
    ],
)
def test_a_layer_does_not_import_those_above_it(folder, forbidden):
    assert under(imported_by(folder), *forbidden) == set()


def test_the_check_sees_an_import_inside_a_function():
    found = imports("def late():\n    from cogs.call import Call")
    assert under(found, "cogs") == {"cogs.call.Call"}
