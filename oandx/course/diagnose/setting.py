"""What the example says: how a board is written, and on which boards to try."""

from collections.abc import MutableMapping
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from oandx.course.checker.answers import quote
from oandx.course.checker.card import Block, Code, Words
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import EMPTY, Form, Held, Marks, Unclear, read_held
from oandx.parsing.foreign_layouts import Layout
from oandx.position import PositionError, other

QUICK = 5  # With no more empty cells than this, even a slow search is soon done.
_SAMPLE_EXAMPLE = '[["X", "O", " "], [" ", "X", " "], [" ", " ", " "]]'


class Question(Exception):
    """There can be no verdict until the learner has said more."""

    def __init__(self, headline: str, *blocks: Block) -> None:
        super().__init__(headline)
        self.headline, self.blocks = headline, blocks


@dataclass(frozen=True)
class Setting:
    form: Form
    player: str
    first: str  # Who began the game.
    # A variable that the program reads as well as its argument: where, and its name.
    shared: tuple[MutableMapping[str, Any], str] | None = None
    instead: object = None  # If not None, its argument, with the board only `shared`.

    def boards(self) -> tuple[OandX, ...]:
        return _boards(self.player, self.first)

    def sample(self, size: int) -> list[OandX]:
        """Some quick boards with a choice of move, the same on every run."""
        quick = [each for each in self.boards() if 1 < len(each.moves()) <= QUICK]
        return Random(0).sample(quick, size)


@cache
def _boards(player: str, first: str) -> tuple[OandX, ...]:
    """Every unfinished board with this player to move, the fullest first."""
    level = {OandX.parse(".../.../...", player=first)}
    found: list[OandX] = []
    while level:
        boards = sorted(level, key=lambda board: board.cells)
        if len(boards[0].moves()) > QUICK:
            Random(0).shuffle(boards)  # Time may run out part of the way through.
        found[:0] = [board for board in boards if board.player == player]
        after = {board.play(move) for board in boards for move in board.moves()}
        level = {board for board in after if board.outcome() is None}
    return tuple(found)


def position_of(cells: str, player: str | None) -> OandX:
    return OandX.parse(f"{cells[:3]}/{cells[3:6]}/{cells[6:]}", player=player)


def read_example(
    example: object, player: str | None, marks: Marks | None
) -> tuple[Setting, OandX]:
    """The setting, and the example as one of our positions."""
    if isinstance(example, OandX):
        player = player or example.player
    held = _held(example, player, marks)
    if held.shape != (3, 3):
        size = " by ".join(map(str, held.shape))
        raise Question(
            f"This board is {size}. Can your program play on 3 by 3?",
            Words(
                "Only that game is small enough to try every board. On any size, "
                "`watch(function, board)` steps through a search."
            ),
        )
    another = "Can you give a board from the middle of a game?"
    try:
        position = position_of(held.cells, player)
    except PositionError as error:
        raise Question(
            f"No game reaches this example. {another}", Words(str(error))
        ) from None
    if position.outcome() is not None:
        raise Question(f"This game is over, so no one is to move. {another}")
    level = held.cells.count("X") == held.cells.count("O")
    first = position.player if level else other(position.player)
    return Setting(held.form, position.player, first), position


def _held(example: object, player: str | None, marks: Marks | None) -> Held:
    if isinstance(example, OandX):
        ours = Layout(
            "an `OandX`",
            example.shape,
            range(9),
            lambda board: board.cells,
            lambda cells: position_of("".join(cells), player),
        )
        form = Form(ours, (), {"X": "X", "O": "O"}, EMPTY * 9)
        return Held("".join(example.cells), example.shape, form)
    try:
        held = read_held(example, marks)
        if held:
            held.form.write("X" * len(held.cells))  # It asks, if it does not know how.
            return held
    except Unclear as doubt:
        raise Question("How should the example be read?", Words(str(doubt))) from None
    raise Question(
        "Where is the board in this example?",
        Words(
            f"`{quote(example)}` is not nine cells in a list, rows, string, dictionary "
            "or array, nor an object that holds them. If your program keeps its board "
            "in some other way, convert from a plain one:"
        ),
        Code(
            "def choose(rows):\n"
            "    board = ...  # your own kind of board, made from rows\n"
            "    return your_function(board)\n\n"
            f"diagnose(choose, {_SAMPLE_EXAMPLE})"
        ),
    )
