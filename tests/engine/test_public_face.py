import ast
import sys
import textwrap
from pathlib import Path

import engine

ROOT = Path(__file__).parents[2]


def test_the_example_in_the_docstring_plays_a_hand_in_ten_lines(capsys):
    lines = [line for line in engine.__doc__.splitlines() if line.startswith("    ")]
    exec(textwrap.dedent("\n".join(lines)), {})
    board, stacks = capsys.readouterr().out.splitlines()
    assert len(lines) <= 10
    assert len(board.split()) == 5
    assert sum(ast.literal_eval(stacks)) == 3000


def test_every_public_name_exists_and_is_documented():
    manual = (ROOT / "docs" / "engine.md").read_text(encoding="utf-8")
    for name in engine.__all__:
        assert hasattr(engine, name)
        assert f"`{name}" in manual


def test_the_engine_imports_only_itself_and_the_standard_library():
    imported = set()
    for path in (ROOT / "engine").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    assert {name.split(".")[0] for name in imported} - sys.stdlib_module_names == {"engine"}
