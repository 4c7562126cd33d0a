"""What the example says: how a board is written, and whose turn it is."""

from dataclasses import dataclass
from functools import cache

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.card import Block, Code, Words
from oandx.course.checker.cases import unfinished_boards
from oandx.course.diagnose.program_state import Follower
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import (
    EMPTY,
    Form,
    Held,
    Marks,
    Unclear,
    read_held,
    recognise,
)
from oandx.parsing.foreign_layouts import Layout, layouts_of
from oandx.position import PositionError, other

ANOTHER_EXAMPLE = "Can you give a board from the middle of a game?"
_CONVERTER = Code(
    "def choose(rows):\n"
    "    board = ...  # your own kind of board, made from rows\n"
    "    return your_function(board)\n\n"
    'result = diagnose(choose, [["X", "O", " "], [" ", "X", " "], [" ", " ", " "]])\n'
    "result"
)


class Unsure(Exception):
    """There can be no verdict until the learner has answered this question."""

    def __init__(self, headline: str, *blocks: Block) -> None:
        super().__init__(headline)
        self.headline, self.blocks = headline, blocks


@dataclass(frozen=True)
class Setup:
    """How the function is called."""

    form: Form
    player: str
    first: str  # Who began the game.
    followers: tuple[Follower, ...] = ()  # What else is set before each call.
    instead: object = None  # If not None, its argument: the board is only a follower.

    @property
    def boards(self) -> list[OandX]:
        """Every unfinished board with this player to move, the fullest first."""
        return _boards(self.player, self.first)


@cache
def _boards(player: str, first: str) -> list[OandX]:
    boards = unfinished_boards()
    if first == "O":
        swap = str.maketrans("XO", "OX")
        boards = [
            position_of("".join(board.cells).translate(swap), other(board.player))
            for board in boards
        ]
    return [board for board in boards if board.player == player]


def position_of(cells: str, player: str | None) -> OandX:
    return OandX.parse(f"{cells[:3]}/{cells[3:6]}/{cells[6:]}", player=player)


def read_example(
    example: object, player: str | None, marks: Marks | None
) -> tuple[Setup, OandX]:
    """The setup, and the example as one of our positions."""
    if isinstance(example, OandX):
        player = player or example.player
    held = _held(example, player, marks)
    if held.shape != (3, 3):
        size = " by ".join(map(str, held.shape))
        raise Unsure(
            f"This board is {size}. Can your program play on 3 by 3?",
            Words(
                "Only that game is small enough to try every board. On any size, "
                "`watch(function, board)` steps through a search."
            ),
        )
    try:
        position = position_of(held.cells, player)
    except PositionError as error:
        headline = f"No game reaches this example. {ANOTHER_EXAMPLE}"
        raise Unsure(headline, Words(str(error))) from None
    if position.outcome() is not None:
        raise Unsure(f"This game is over, so no one is to move. {ANOTHER_EXAMPLE}")
    level = held.cells.count("X") == held.cells.count("O")
    first = position.player if level else other(position.player)
    return Setup(held.form, position.player, first), position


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
        if held := read_held(example, marks):
            held.form.write("X" * len(held.cells))  # It asks, if it does not know how.
            return held
    except Unclear as doubt:
        parts = [
            (layout.field, layout.values(example)) for layout in layouts_of(example)
        ]
        boards = [f"`{name}`" for name, cells in parts if recognise(cells, marks)]
        if len(boards) < 2:
            raise Unsure("How should the example be read?", Words(str(doubt))) from None
        trouble = f"{' and '.join(boards)} hold different boards. Make your own object"
    else:
        trouble = (
            f"`{quote(example)}` is not nine cells in a list, rows, string, dictionary "
            "or array, nor an object that holds them. Make your own kind of board"
        )
    words = Words(f"{trouble} from a plain one:")
    raise Unsure("Where is the board in this example?", words, _CONVERTER)
