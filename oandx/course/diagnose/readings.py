"""How a function gives its move, learnt from which reading makes its answers legal."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from oandx.course.diagnose.pieces import WHOLE, plain
from oandx.course.diagnose.program import Run
from oandx.parsing.foreign_boards import EMPTY, Form, recognise

_MOSTLY = 0.6  # By luck, a number names an empty cell about four times in ten.

_ROW_FIRST = [divmod(cell, 3) for cell in range(9)]
_FROM_ONE = [(row + 1, column + 1) for row, column in _ROW_FIRST]
_NUMBERINGS: dict[str, Sequence[Hashable]] = {
    "a cell from 0 to 8": range(9),
    "a cell from 1 to 9": range(1, 10),
    "a cell numbered as on a keypad, with 7 at the top left": (
        7,
        8,
        9,
        4,
        5,
        6,
        1,
        2,
        3,
    ),
    "a row and a column, counted from 0": _ROW_FIRST,
    "a row and a column, counted from 1": _FROM_ONE,
    "a column and then a row, counted from 0": [pair[::-1] for pair in _ROW_FIRST],
    "a column and then a row, counted from 1": [pair[::-1] for pair in _FROM_ONE],
    "a row's letter and a column's number": [f"{r}{c}" for r in "abc" for c in "123"],
    "a column's letter and a row's number": [f"{c}{r}" for r in "123" for c in "abc"],
}


@dataclass(frozen=True)
class Reading:
    form: Form
    meaning: str
    path: str | None  # Python for the move, given `answer`. None: look at the board.
    names: Sequence[Hashable] = ()  # Of the nine cells. Empty where it gives a board.

    def cell(self, run: Run) -> int | None:
        """The cell that this run chose, whether or not it is empty."""
        if not self.names:
            changed = changes(run, self.board(run))
            return changed[0] if len(changed) == 1 else None
        name = plain(run.pieces.get(self.path or ""))
        return self.names.index(name) if name in self.names else None

    def board(self, run: Run) -> str | None:
        """The cells of the board that it gives, if that is how it answers."""
        if self.path is None:
            return run.left
        piece = run.pieces.get(self.path)
        if self.names or piece is None or isinstance(piece, int | float):
            return None
        held = recognise(piece, dict(self.form.stated) or None)
        return held.cells if held and held.shape == (3, 3) else None

    def __str__(self) -> str:
        if self.path is None:
            return "It moves by changing the board that it is given."
        if self.path == WHOLE:
            return f"It returns {self.meaning}."
        return f"Of the answer that it returns, `{self.path}` is {self.meaning}."


def changes(run: Run, cells: str | None) -> list[int]:
    """Where these cells differ from the board that was handed over."""
    before = run.position.cells
    return [n for n, mark in enumerate(cells or "") if mark != before[n]]


def possible_readings(form: Form, runs: Sequence[Run]) -> list[Reading]:
    """The plainest come first."""
    numberings = dict(_NUMBERINGS)
    keys = [plain(key) for key in form.layout.keys]
    if all(keys != list(names) for names in numberings.values()):
        numberings["a key of the dictionary"] = keys
    paths = dict.fromkeys(path for run in runs for path in run.pieces)
    found = []
    for path in paths:
        found += [
            Reading(form, text, path, names) for text, names in numberings.items()
        ]
        found.append(Reading(form, "the board after its move", path))
    return [*found, Reading(form, "", None)]


def is_legal(run: Run, cell: int | None) -> bool:
    return cell is not None and run.position.cells[cell] == EMPTY


def likeliest(form: Form, runs: Sequence[Run]) -> list[Reading]:
    """The readings that make most answers legal: none, one, or some that disagree."""
    runs = [run for run in runs if not run.crash]
    scored: list[tuple[int, Reading, list[int | None]]] = []
    for reading in possible_readings(form, runs):
        cells = list(map(reading.cell, runs))
        legal = sum(map(is_legal, runs, cells))
        scored.append((legal, reading, cells))
    most = max(legal for legal, _, _ in scored)
    best: dict[tuple[int | None, ...], Reading] = {}
    for legal, reading, cells in scored:
        named = len(cells) - cells.count(None)
        # A mark left beside a move that is returned is a fault, not a second answer.
        if legal == most > _MOSTLY * named and not (best and reading.path is None):
            best.setdefault(tuple(cells), reading)
    return list(best.values())
