"""The package's shape, and the examples in its documentation."""

import ast
import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import oandx

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "oandx"
# From the bottom up. A part may import those in the layers below its own.
LAYERS = [
    "position",
    "search",
    "support",
    "games",
    "parsing counting engine",
    "qubic",
    "course.folders course.words",
    "course.tables",
    "course.runner",
    "course.matches",
    "course.drawing",
    "course.stepper",
    "course.widgets",
    "course.checker",
    "course.diagnose",
    "course.classroom",
    "course.publish",
    "cli",
    "__main__",
]
HEIGHT = {part: n for n, layer in enumerate(LAYERS) for part in layer.split()}
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            assert node.level == 0, path
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def part_of(module):
    """The part that a module such as oandx.course.stepper.watch is in, if any."""
    return next((p for p in HEIGHT if f"{module}.".startswith(f"oandx.{p}.")), None)


def test_imports_run_one_way():
    wrong = []
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        own = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for module in imports_of(path):
            part = part_of(module)
            if (
                part not in (None, part_of(own))
                and HEIGHT[part] >= HEIGHT[part_of(own)]
            ):
                wrong.append((own, module))
            if module.split(".")[0] == "chess" and "chess" not in own:
                wrong.append((own, module))
            if part == "notation" and part_of(own) in ("engine", "measure"):
                wrong.append((own, module))
    # The one exception: a position reaches its picture, lazily, to display itself.
    assert wrong == [("oandx.position", "oandx.course.drawing.boards")]


def test_searching_loads_no_heavy_library():
    program = (
        "import sys; from oandx import OandX, Draughts, best_move, negamax, perft;"
        "best_move(OandX(), nodes=50); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = {
        "matplotlib",
        "networkx",
        "ipywidgets",
        "anywidget",
        "chess",
        "oandx.qubic",
    }
    assert not heavy & set(loaded)


@pytest.mark.parametrize("name", oandx.__all__)
def test_every_public_name_loads_and_is_documented(name):
    assert getattr(oandx, name).__doc__
    assert f"`{name}" in (ROOT / "docs" / "reference.md").read_text("utf-8")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if ">>>" in p.read_text("utf-8")], ids=lambda p: p.name
)
def test_the_examples_in_the_documentation(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0
