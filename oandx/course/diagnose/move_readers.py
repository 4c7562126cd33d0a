"""How a function gives its move, learnt from which reading makes its answers legal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from oandx.course.checker.reference_answers import best_moves
from oandx.course.diagnose.move_candidates import WHOLE, as_name
from oandx.course.diagnose.program_calls import Reply
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.move_numbering import Numbering, numberings
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import Form, recognise

_MOSTLY = 0.6  # By luck, a number names an empty cell about four times in ten.


class Flaw(Enum):
    BROKE = auto()
    SPOILT_BOARD = auto()
    NO_MOVE = auto()
    CELL_TAKEN = auto()
    WRONG_MARK = auto()
    POOR_MOVE = auto()


@dataclass(frozen=True)
class MoveReader:
    form: Form
    path: str | None  # Python for the move, given `answer`. None: look at the board.
    numbering: Numbering | None = None  # None where it gives a board.

    @property
    def meaning(self) -> str:
        return self.numbering.meaning if self.numbering else "the board after its move"

    def __str__(self) -> str:
        if self.path is None:
            return "It moves by changing the board."
        if self.path == WHOLE:
            return f"It returns {self.meaning}."
        return f"Of the answer that it returns, `{self.path}` is {self.meaning}."

    def convention(self, wrong: Reply | None = None) -> Convention:
        """What has been learnt, for the stepper; and what a wrong reply should be."""
        told = rules_of(self.form)
        if not self.numbering:
            return replace(told, returns="board")
        told = replace(told, numbering=self.numbering)
        if self.path != WHOLE:
            return told
        best = best_moves(wrong.position) if wrong else []
        misses = wrong and self.cell(wrong) not in best
        right = tuple(self.numbering.names[cell] for cell in best) if misses else None
        return replace(told, returns="move", right=right)

    def cell(self, reply: Reply) -> int | None:
        """The cell that it chose, whether or not that is empty."""
        if self.numbering:
            return self.numbering.cell(as_name(reply.parts.get(self.path or "")))
        new = reply.new(self._board(reply))
        return new[0] if len(new) == 1 else None

    def move(self, reply: Reply) -> int | None:
        """The cell that it chose, if it finished and that is a legal move."""
        cell = None if reply.broke else self.cell(reply)
        return cell if cell in reply.position.moves() else None

    def flaw(self, reply: Reply) -> Flaw | None:
        if reply.broke:
            return Flaw.BROKE
        cell = self.cell(reply)
        # It may make the move that it returns. Any other change is left by its search.
        new = [] if reply.cleared else reply.new(reply.left)
        if reply.left is None or new not in ([], [cell]):
            return Flaw.SPOILT_BOARD
        if cell is None:
            return Flaw.NO_MOVE
        if cell not in reply.position.moves():
            return Flaw.CELL_TAKEN
        boards = [self._board(reply), reply.left if new else None]
        if any(cells[cell] != reply.position.player for cells in boards if cells):
            return Flaw.WRONG_MARK
        return None if cell in best_moves(reply.position) else Flaw.POOR_MOVE

    def _board(self, reply: Reply) -> str | None:
        """The cells of the board that it gives, if that is how it answers."""
        if self.path is None:
            return reply.left
        part = reply.parts.get(self.path)
        if self.numbering or part is None or isinstance(part, int | float):
            return None
        held = recognise(part, dict(self.form.stated) or None)
        return held.cells if held and held.shape == (3, 3) else None


def rules_of(form: Form) -> Convention:
    """What the stepper can be told of any program with such a board."""
    return Convention(marks=dict(form.stated) or None, rules=OandX())


def possible_readers(form: Form, replies: Sequence[Reply]) -> list[MoveReader]:
    """The plainest come first."""
    ways = [*numberings((3, 3), [as_name(key) for key in form.layout.keys]), None]
    paths = dict.fromkeys(path for reply in replies for path in reply.parts)
    returned = [MoveReader(form, path, way) for path in paths for way in ways]
    return [*returned, MoveReader(form, None)]


def likeliest_readers(form: Form, replies: Sequence[Reply]) -> list[MoveReader]:
    """Those that make the most answers legal: none, one, or some that disagree."""
    replies = [reply for reply in replies if not reply.broke]
    legal = [
        (reader, sum(reader.move(reply) is not None for reply in replies))
        for reader in possible_readers(form, replies)
    ]
    most = max(count for _, count in legal)
    best: dict[tuple[int | None, ...], MoveReader] = {}
    for reader, count in legal:
        # A mark left beside a move that is returned is a fault, not a second answer.
        if count == most and not (best and reader.path is None):
            cells = tuple(map(reader.cell, replies))
            if most > _MOSTLY * (len(cells) - cells.count(None)):
                best.setdefault(cells, reader)
    return list(best.values())
