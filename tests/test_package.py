"""The package's shape, and the examples in its documentation."""

import ast
import doctest
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import oandx

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "oandx"
# From the bottom up. A part may import those in the layers below its own.
LAYERS = [
    "position",
    "search games",
    "support",
    "parsing counting engine",
    "qubic",
    "course.folders course.words",
    "course.tables course.lesson_files",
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
MODULES = {
    path: ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for path in sorted(PACKAGE.rglob("*.py"))
    if path != PACKAGE / "__init__.py"
}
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


def points_upwards(own, module):
    part = part_of(module)
    return part not in (None, part_of(own)) and HEIGHT[part] >= HEIGHT[part_of(own)]


def test_imports_run_one_way():
    upwards = {
        (part_of(own), part_of(module))
        for path, own in MODULES.items()
        for module in imports_of(path)
        if points_upwards(own, module)
    }
    # A position shows itself, a game reads text, and chess has the engine's heuristic.
    assert upwards == {
        ("games", "course.drawing"),
        ("games", "parsing"),
        ("games", "engine"),
    }


def test_a_game_loads_nothing_above_it_until_asked():
    games = "OandX, Tree, ConnectFour, Draughts, Chess, Go"
    loaded = loaded_by(f"from oandx import {games}, negamax")
    assert {part_of(name) for name in loaded} == {None, "position", "games", "search"}


def test_only_chess_code_imports_the_chess_library():
    users = [own for path, own in MODULES.items() if "chess" in imports_of(path)]
    assert users and all("chess" in own for own in users)


def test_only_the_course_looks_at_source_frames_or_bytecode():
    prying = r"getsource|_getframe|currentframe|walk_stack|__code__|import (ast|dis)\b"
    for path, own in MODULES.items():
        assert own.startswith("oandx.course") or not re.search(prying, text_of(path)), (
            own
        )


def test_one_file_installs_a_tracer():
    hooks = r"sys\.(settrace|setprofile)\(|sys\.monitoring|setitimer\("
    found = [own for path, own in MODULES.items() if re.search(hooks, text_of(path))]
    assert found == ["oandx.course.runner.hook"]


def test_one_word_names_one_class():
    names = Counter(
        name
        for path in MODULES
        for name in re.findall(r"^class ([A-Z]\w*)", text_of(path), re.M)
    )
    assert [name for name in names if names[name] > 1] == []


def text_of(path):
    return path.read_text("utf-8")


def loaded_by(program):
    command = [sys.executable, "-c", f"import sys; {program}; print(*sys.modules)"]
    return subprocess.check_output(command, text=True).split()


def test_searching_loads_no_heavy_library():
    loaded = loaded_by("import oandx; oandx.best_move(oandx.OandX(), nodes=50)")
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
