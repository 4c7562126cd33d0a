"""Threats, symmetry and the shape of a proof."""

from collections.abc import Callable
from functools import reduce

from oandx.exercises.answers import number
from oandx.exercises.card import Block, Boards, Words
from oandx.exercises.kinds import Function, Prediction
from oandx.games.noughts.board import OandX

CUBE = OandX((4, 4, 4))


def _fork() -> int:
    board = reduce(OandX.play, [13, 0, 45, 27, 17, 54, 25, 35], CUBE)

    def threats_made(move: int) -> int:
        cells = board.play(move).cells
        return sum(sorted(cells[n] for n in line) == [*".XXX"] for line in board.lines)

    return max(board.moves(), key=threats_made)


def _relabelled(labels: list[int], axes: int = 3) -> Callable[[int], int]:
    def image(cell: int) -> int:
        digits = [cell // 4**axis % 4 for axis in range(3)]
        digits[:axes] = [labels[digit] for digit in digits[:axes]]
        return sum(digit * 4**axis for axis, digit in enumerate(digits))

    return image


_inside_out = _relabelled([1, 0, 3, 2])


def _why_inside_out(cell: int) -> list[Block]:
    image = _inside_out(cell)
    before, after = ((n // 16, n // 4 % 4, n % 4) for n in (cell, image))
    words = f"Cell {cell} has (layer, row, column) {before}, which becomes {after}."
    return [
        Words(words, "Why."),
        Boards([CUBE], [f"{cell} goes to {image}"], [[cell, image]]),
    ]


TASKS = [
    Prediction(
        name="fork_cell",
        right=_fork,
        nudge="You need a cell where two lines cross, each with two of X's marks "
        "and none of O's.",
        hints=[
            "Look for pairs of X's marks that share a line. One pair goes straight "
            "down through the layers.",
            "Cells 13 and 45 share a line, and so do 17 and 25.",
        ],
        reasoning="Cell 29 lies on the line straight down through 13 and 45, and on "
        "the column through 17 and 25. X then threatens both 61 and 21, and O can "
        "block only one.",
    ),
    Function(
        name="inside_out",
        cases=lambda: range(64),
        reference=_inside_out,
        read=number,
        proof=_why_inside_out,
        mistakes={
            "a change to the column alone. The layer and the row change too.": (
                _relabelled([1, 0, 3, 2], 1)
            ),
            "a change to the row and column alone. The layer changes too.": (
                _relabelled([1, 0, 3, 2], 2)
            ),
            "a plain reflection, which swaps 0 with 3.": _relabelled([3, 2, 1, 0]),
        },
        hints=[
            "A cell's number is `16 * layer + 4 * row + column`. Take it apart with "
            "`//` and `%`.",
            "The list `[1, 0, 3, 2]` gives the new label for each old one.",
        ],
        reasoning="Along any line, each coordinate stays the same, runs 0, 1, 2, 3, or "
        "runs 3, 2, 1, 0. After the swap the same four cells, taken in another order, "
        "still do. So lines go to lines, and corners change places with middle cells.",
        solution="""
            def inside_out(cell):
                swap = [1, 0, 3, 2]
                layer, row, column = cell // 16, cell // 4 % 4, cell % 4
                return 16 * swap[layer] + 4 * swap[row] + swap[column]
        """,
    ),
    Prediction(
        name="proof_leaves",
        right=lambda: (1 * 10) ** 2 * 1,
        nudges={
            10**5: "That is the whole tree. A proof needs only one of X's moves.",
            10**3: "X makes three of the moves, but it is O's that branch.",
            1: "That would be one game. O may choose any reply, so all must be met.",
        },
        nudge=(
            "Go down the five levels. On which does the proof branch, and how widely?"
        ),
        hints=[
            "The moves go X, O, X, O, X.",
            "The proof keeps one branch on X's turns, and all ten on O's.",
        ],
        reasoning="1 × 10 × 1 × 10 × 1 leaves, out of 100,000. A proof is about the "
        "square root of the tree, which is the saving that alpha-beta makes at its "
        "best. The hard part is to find the right move for X.",
    ),
]
