"""A variable that holds the opponent's last move, which only the game's loop sets."""

import linecache
from collections.abc import Hashable, Iterator, Sequence, Set
from contextlib import suppress
from functools import partial
from itertools import permutations
from symtable import symtable

from oandx.course.diagnose.program_calls import Program
from oandx.course.diagnose.program_state import Follower, Kept
from oandx.course.runner.reach import UNSET
from oandx.course.stepper.move_numbering import numberings
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import Form
from oandx.position import other

_MOST_VARIABLES = 4
# What such a variable holds before anyone has moved.
_NO_MOVE_YET: list[object] = [None, -1, 0, "", (), (-1, -1), (None, None), (0, 0)]


def last_move_followers(
    program: Program, changed: Set[str], form: Form
) -> Iterator[tuple[Follower, ...]]:
    """Each way that a variable, or two, could hold it. Those `changed` are its own."""
    waiting = [
        kept
        for kept in (*_not_yet_set(program), *program.kept)
        if _waits(kept.first_value) and kept.label not in changed
    ][:_MOST_VARIABLES]
    for kept in waiting:
        for numbering in numberings((3, 3), form.layout.keys):
            meaning = f"its opponent's last move, as {numbering.meaning}"
            yield (_follower(kept, meaning, numbering.names),)
    for row, column in permutations(waiting, 2):
        for first in (0, 1):
            of_it = f"of its opponent's last move, counted from {first}"
            yield (
                _follower(row, f"the row {of_it}", [first + n // 3 for n in range(9)]),
                _follower(
                    column, f"the column {of_it}", [first + n % 3 for n in range(9)]
                ),
            )


def _not_yet_set(program: Program) -> Iterator[Kept]:
    """Globals with no value, which its source does assign. Any other is misspelt."""
    reach, assigned = program.runner.reach, set[str]()
    for file in {function.__code__.co_filename for function in reach.functions}:
        with suppress(SyntaxError):
            table = symtable("".join(linecache.getlines(file)), file, "exec")
            assigned |= {
                each.get_name()
                for each in table.get_symbols()
                if each.is_assigned() or each.is_declared_global()
            }
    for variable in reach.variables:
        if variable.name in assigned and variable.get() is UNSET:
            yield Kept(variable.name, *variable, UNSET)


def _waits(value: object) -> bool:
    is_simple = value is None or type(value) in (int, str, tuple)
    return value is UNSET or (is_simple and repr(value) in map(repr, _NO_MOVE_YET))


def _follower(kept: Kept, meaning: str, names: Sequence[Hashable]) -> Follower:
    return Follower(kept, meaning, partial(_last_move, names, kept.first_value))


def _last_move(
    names: Sequence[Hashable], before_any: object, position: OandX, _board: object
) -> object:
    """On a board that no game led to, any of the opponent's marks could be the last."""
    cell = position.last_move
    if cell is None:
        cell = "".join(position.cells).find(other(position.player))
    return names[cell] if cell >= 0 else before_any
