"""Positions, moves and game trees."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from oandx import OandX
from oandx.course.checker.tasks import (
    Block,
    Boards,
    Function,
    ShortAnswer,
    Shuffled,
    all_boards,
    as_lists,
    mark,
    number,
    show_line,
    unfinished_boards,
    why,
)

Rows = list[list[str]]


def _count(board: Rows, player: str) -> int:
    return sum(row.count(player) for row in board)


def _turn(board: Rows) -> str:
    return "X" if _count(board, ".") % 2 else "O"


def _why_turn(board: Rows) -> list[Block]:
    counts = f"X has made {_count(board, 'X')} and O has made {_count(board, 'O')}"
    return [why(f"X always starts. Count the moves so far: {counts}.")]


def _marked_cells() -> Iterator[tuple[Rows, int, int]]:
    for board in all_boards()[:-500:-1]:
        for cell, found in enumerate(board.cells):
            if found != ".":
                yield as_lists(board), cell // 3, cell % 3


def _rubbed_out(board: Rows, row: int, column: int) -> Rows:
    return [
        ["." if (r, c) == (row, column) else board[r][c] for c in range(3)]
        for r in range(3)
    ]


def _endings(board: OandX) -> list[OandX]:
    if board.outcome() is not None:
        return [board]
    return [end for move in board.moves() for end in _endings(board.play(move))]


def _late_boards() -> list[OandX]:
    return [board for board in all_boards() if len(board.moves()) <= 4]


def _games_ending(board: OandX, *winners: str) -> int:
    return sum(end.winner() in winners for end in _endings(board))


def _why_endings(board: OandX) -> list[Block]:
    lead = why("These are the ends of all the games from here:")
    return [lead, Boards(_endings(board))]


def _show_endings() -> list[Block]:
    return [Boards(_endings(OandX.parse("XO./OX./X.O")))]


@cache
def _shortest(board: OandX) -> tuple[int, ...]:
    games = [(move, *_shortest(board.play(move))) for move in board.moves()]
    return min(games, key=len, default=())


def _why_shortest(board: OandX) -> list[Block]:
    if board.outcome() is not None:
        return [why("The game is already over, so it takes no more moves.")]
    return [
        why("No game from here is shorter than this one:"),
        show_line(board, _shortest(board)),
    ]


def _faulty_length(
    combine: Callable[[list[int]], int], board: Any, end: int = 0
) -> int:
    lengths = [_faulty_length(combine, board.play(m), end) for m in board.moves()]
    return combine(lengths) if lengths else end


TASKS = [
    Function(
        name="whose_turn",
        cases=lambda: [as_lists(board) for board in unfinished_boards()[::-1]],
        reference=_turn,
        read=mark,
        proof=_why_turn,
        mistakes={
            'an answer that is always "X". Can its test ever go the other way? If you '
            'use `board.count("X")`, that looks among the three rows, and not inside '
            "them, so it is always 0.": lambda b: "X",
            "naming the player who has just moved.": (
                lambda board: "O" if _turn(board) == "X" else "X"
            ),
            "counting the first row only. Is the `return` inside the loop?": (
                lambda b: "O" if b[0].count("X") > b[0].count("O") else "X"
            ),
        },
        hints=[
            "The board does not record whose turn it is, but it does record every "
            "move that has been made.",
            "X starts. So whose turn is it when there are as many Os as Xs?",
            'Loop over the rows, adding up `row.count("X")` and `row.count("O")`. '
            "Compare the totals after the loop.",
        ],
        reasoning="X starts and turns alternate, so the counts are level exactly when "
        "it is X's turn. Working this out from the board means that the two can never "
        "disagree.",
        solution="""
            def whose_turn(board):
                crosses = noughts = 0
                for row in board:
                    crosses += row.count("X")
                    noughts += row.count("O")
                return "X" if crosses == noughts else "O"
        """,
    ),
    Function(
        name="rub_out",
        cases=_marked_cells,
        reference=_rubbed_out,
        mistakes={"a row and a column mixed up.": lambda b, r, c: _rubbed_out(b, c, r)},
        hints=[
            "The function does make a copy. What exactly is copied?",
            "A board is a list of three rows, and each row is a list too. Try "
            "`copy = list(board)` and then `copy[0] is board[0]`.",
            "`list(board)` is a new outer list that holds the same three rows. Each "
            "row needs a copy of its own.",
        ],
        reasoning="`list(board)` copies only the outer list. The two boards share "
        "their rows, so a change to a cell shows in both. Copy each row. A search "
        "tries many moves from one board, and each must find that board unchanged.",
        solution="""
            def rub_out(board, row, column):
                copy = [list(cells) for cells in board]
                copy[row][column] = "."
                return copy
        """,
    ),
    ShortAnswer(
        name="count_leaves",
        right=lambda: len(_endings(OandX.parse("XO./OX./X.O"))),
        nudges={
            6: "That would be right if every game filled the board: 3 x 2 x 1. Does "
            "any game end sooner?",
            3: "X has three moves, but a leaf is a finished game. Follow each move "
            "on until the game ends.",
            12: "That counts every board in the tree. Count only the finished ones.",
            11: "That counts every board below the root. Count only finished ones.",
        },
        nudge="Draw the tree, taking X's three moves one at a time. Stop a branch as "
        "soon as someone has a line or the board is full. A board that turns up on "
        "two branches counts twice.",
        proof=_show_endings,
        hints=[
            "A leaf is a finished game. Start with X's three moves: does any of them "
            "finish the game?",
            "After a move that does not, O has two replies. How many ways can the "
            "game go on after each?",
        ],
        reasoning="Cell 2 wins at once, which is one leaf. Each of X's other two "
        "moves leaves O two replies, and then X has one cell left. That makes "
        "1 + 2 + 2 leaves. A tree is smaller than 3 x 2 x 1 when games end early.",
    ),
    Shuffled(
        name="count_games",
        judged_by=Function(
            cases=_late_boards,
            reference=lambda board: len(_endings(board)),
            read=number,
            proof=_why_endings,
        ),
        hints=[
            "Start with the base case. Which two lines deal with a finished game?",
            "A name must be given a value before it is used. Follow `total` and "
            "`after` from where each is set to where it is needed.",
            "Set `total` before the loop, and return it after the loop.",
        ],
        reasoning="The base case comes first, so that the recursion can stop. Then "
        "each move is played, and the games that follow it are added to the total.",
        solution="""
            def count_games(position):
                if position.winner() is not None:
                    return 1
                total = 0
                for move in position.moves():
                    after = position.play(move)
                    total += count_games(after)
                return total
        """,
    ),
    Function(
        name="shortest_game",
        cases=all_boards,
        reference=lambda board: len(_shortest(board)),
        read=number,
        proof=_why_shortest,
        mistakes={
            "a move that is never counted, or a shortest so far that starts at 0, "
            "which nothing can beat.": lambda board: 0,
            "counting boards, not moves. A finished game needs no more moves.": partial(
                _faulty_length, lambda lengths: 1 + min(lengths), end=1
            ),
            "the longest game, and not the shortest.": partial(
                _faulty_length, lambda lengths: 1 + max(lengths)
            ),
            "trying only the first move. Is the `return` inside the loop?": partial(
                _faulty_length, lambda lengths: 1 + lengths[0]
            ),
            "adding up over the moves. Only one of them is played.": partial(
                _faulty_length, lambda lengths: len(lengths) + sum(lengths)
            ),
        },
        hints=[
            "Begin with the easy case. How many moves are left in a finished game?",
            "Suppose that the function already works on every board one move on. "
            "How would you use those answers?",
            "Collect `shortest_game(position.play(move))` for each move. Take the "
            "smallest, and remember to count the move itself.",
        ],
        reasoning="A finished game needs no moves. Any other needs one move, and then "
        "the shortest game from wherever that leads. Counting games has the same "
        "shape: only the answer at a leaf and the way of combining answers differ.",
        solution="""
            def shortest_game(position):
                if position.outcome() is not None:
                    return 0
                lengths = []
                for move in position.moves():
                    lengths.append(shortest_game(position.play(move)))
                return 1 + min(lengths)
        """,
    ),
    Function(
        name="games_won",
        cases=_late_boards,
        reference=lambda board: _games_ending(board, "X"),
        # `return position.winner() == "X"` counts a finished game rightly.
        read=lambda games: number(int(games) if isinstance(games, bool) else games),
        proof=_why_endings,
        mistakes={
            "counting every game, whoever wins.": lambda board: len(_endings(board)),
            "counting the games that O wins.": lambda b: _games_ending(b, "O"),
            "counting the draws too.": lambda b: _games_ending(b, "X", "draw"),
        },
        hints=[
            "Which part of `count_games` decides what a finished game counts for?",
            "A finished game now counts 1 or 0, by who won it. The loop is the same, "
            "but it must call `games_won`.",
        ],
        reasoning="Only the base case changes. X wins more than half of all the "
        "games, but that proves nothing about good play: the count includes every "
        "game in which O overlooks a threat.",
        solution="""
            def games_won(position):
                if position.winner() is not None:
                    return 1 if position.winner() == "X" else 0
                total = 0
                for move in position.moves():
                    total += games_won(position.play(move))
                return total
        """,
    ),
]
