"""Programs as learners write them. Each ends with CALL: a function and arguments."""

import linecache
from itertools import count
from pathlib import Path

from oandx import watch

FOLDER = Path(__file__).parent
NAMES = sorted(p.stem for p in FOLDER.glob("[a-z]*.py") if p.stem != "learners")
_cells = count()


def source(name, *edits):
    """The program's text, with each (old, new) made at the first place that has it."""
    text = (FOLDER / f"{name}.py").read_text("utf-8")
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new, 1)
    return text


def run(text):
    """Run it as a notebook runs a cell, and give its variables."""
    file, variables = f"<cell {next(_cells)}>", {"__name__": "__main__"}
    linecache.cache[file] = len(text), None, text.splitlines(True), file
    exec(compile(text, file, "exec"), variables)
    return variables


def call(name, *edits):
    return run(source(name, *edits))["CALL"]


def story_of(function, *args, **options):
    """All that `watch` shows, as data."""
    return watch(function, *args, **options)._story
