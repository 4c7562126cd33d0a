"""What a program keeps beside its board: a turn, a count, a flag, the free cells.

The rest of the program would keep these up to date, but only one function is run. So
each thing that a variable could stand for is a `Follower`, to be tested on the run.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from functools import partial
from typing import Any, NamedTuple

from oandx.course.checker.answer_readers import quote
from oandx.course.runner.reach import UNSET, Reach, Variable, is_students_class
from oandx.course.stepper.move_numbering import numberings
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import EMPTY, Form
from oandx.position import other
from oandx.support.object_state import fields_of

# From the position, and the same board in the program's own form.
Rule = Callable[[OandX, Any], object]


class Kept(NamedTuple):
    """A global, or a field of an object. `label` is what the learner would type."""

    label: str
    name: str
    home: Any  # As for a `Variable`; or None, for a field of the board handed over.
    first_value: Any

    def get(self, board: object = None) -> Any:
        if self.home is None:
            return getattr(board, self.name, None)
        return Variable(self.name, self.home).get()

    def set(self, value: object, board: object) -> None:
        if self.home is None:
            object.__setattr__(board, self.name, value)
        else:
            Variable(self.name, self.home).set(value)


class Follower(NamedTuple):
    """A variable that is set before each call, by a rule."""

    kept: Kept
    meaning: str
    rule: Rule


def kept_by(reach: Reach, example: object) -> list[Kept]:
    """The globals that the program names, and the fields of its objects."""
    named = [(v.name, v) for v in reach.variables if v.get() is not UNSET]
    owners = {id(variable.get()): name for name, variable in named}
    used = {variable.name for variable in reach.variables}
    for thing in (*reach.objects, *reach.functions):
        owner = owners.get(id(thing)) or getattr(thing, "__name__", "your_object")
        if isinstance(thing, dict) and len(thing) < 9:
            keys = [key for key in thing if isinstance(key, str)]
            named += [(f"{owner}[{quote(k)}]", Variable(k, thing)) for k in keys]
        elif thing is not example or id(thing) in owners:
            fields = getattr(thing, "__dict__", {})
            home = thing if isinstance(thing, type) else fields
            named += [(f"{owner}.{n}", Variable(n, home)) for n in fields if n in used]
    found = [
        Kept(label, *variable, _copied(variable.get())) for label, variable in named
    ]
    if is_students_class(type(example)) and not isinstance(example, tuple):
        fields = fields_of(example)
        found += [
            Kept(f"position.{n}", n, None, fields[n]) for n in fields if n in used
        ]
    return found


def _copied(value: object) -> object:
    return copy(value) if isinstance(value, list | set | dict) else value


def is_plain(value: object) -> bool:
    """Is it a truth value, a whole number, a mark, or a few cells' names?"""
    if isinstance(value, list | set):
        return len(value) <= 9 and all(isinstance(each, Hashable) for each in value)
    return isinstance(value, int | str)


def the_board(kept: Kept) -> Follower:
    return Follower(kept, "each board", lambda position, board: board)


def constant(kept: Kept, value: object) -> Follower:
    return Follower(kept, f"`{quote(value)}`", lambda position, board: copy(value))


def followers_of(kept: Kept, form: Form) -> Iterator[Follower]:
    """All that a variable with such a value could stand for."""
    value, marks = kept.first_value, list(form.marks.values())
    if isinstance(value, bool):
        yield from (constant(kept, truth) for truth in (False, True))
        yield Follower(kept, "true for its first move only", lambda p, _: not _own(p))
        yield Follower(kept, "false for its first move only", lambda p, _: _own(p) > 0)
    elif isinstance(value, list | set):
        yield from _lists_of_cells(kept, form)
    else:
        turns = marks if value in marks else [0, 1, 2] if value in (0, 1, 2) else []
        yield from (constant(kept, turn) for turn in turns)
        if isinstance(value, int):
            yield from (Follower(kept, *count) for count in _COUNTS.items())


def _own(position: OandX) -> int:
    return position.cells.count(position.player)


_COUNTS: dict[str, Rule] = {
    "the number of marks on the board": lambda p, _: 9 - len(p.moves()),
    "the number of this move, counted from 1": lambda p, _: 10 - len(p.moves()),
    "the number of empty cells": lambda p, _: len(p.moves()),
    "the number of its own marks": lambda p, _: _own(p),
    "one more than the number of its own marks": lambda p, _: _own(p) + 1,
}
_CELLS: dict[str, Callable[[OandX], str]] = {
    "the empty cells": lambda position: EMPTY,
    "the cells that are taken": lambda position: "XO",
    "its own cells": lambda position: position.player,
    "its opponent's cells": lambda position: other(position.player),
}


def _lists_of_cells(kept: Kept, form: Form) -> Iterator[Follower]:
    def cells(
        names: Sequence[Hashable], marks: Callable[[OandX], str], at: OandX, _: object
    ) -> object:
        found = (names[n] for n, mark in enumerate(at.cells) if mark in marks(at))
        return type(kept.first_value)(found)

    for numbering in numberings((3, 3), form.layout.keys):
        if set(kept.first_value) <= set(numbering.names):
            for meaning, marks in _CELLS.items():
                yield Follower(kept, meaning, partial(cells, numbering.names, marks))
