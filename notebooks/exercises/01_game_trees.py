"""The rules of noughts and crosses, and game trees."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from oandx import OandX
from oandx.course.checker.tasks import (
    Block,
    Boards,
    Function,
    Misread,
    OwnProgram,
    Part,
    Rejected,
    ShortAnswer,
    Shuffled,
    StartingBoard,
    Task,
    Verdict,
    Words,
    all_boards,
    as_lists,
    from_lists,
    items,
    mark,
    not_attempted,
    number,
    on_lists,
    quote,
    show_line,
    unfinished_boards,
    why,
)

Rows = list[list[str]]

LEAVES_TO_COUNT = OandX.parse("XO./OX./X.O")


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


def _empty(board: Rows) -> list[tuple[int, int]]:
    return [(r, c) for r in range(3) for c in range(3) if board[r][c] == "."]


def _pairs(answer: Any) -> list[tuple[Any, ...]]:
    is_list = isinstance(answer, list | tuple)
    if is_list and all(isinstance(cell, tuple) for cell in answer):
        return sorted(answer, key=repr)
    raise Misread("a list of (row, column) tuples, each in round brackets")


def _move_cases() -> Iterator[tuple[Rows, int, int, str]]:
    for board in unfinished_boards()[::-150]:
        for move in board.moves():
            yield as_lists(board), move // 3, move % 3, board.player


def _marked(board: Rows, row: int, column: int, mark: str) -> Rows:
    return [
        [mark if (r, c) == (row, column) else board[r][c] for c in range(3)]
        for r in range(3)
    ]


def _winner_cases() -> list[Rows]:
    finished = [board for board in all_boards() if not board.moves()]
    boards = [OandX(), *finished, *unfinished_boards()[::9]]
    return sorted(map(as_lists, boards), key=lambda board: -_count(board, "."))


def _why_winner(board: Rows) -> list[Block]:
    found = from_lists(board).winner()
    if found is None:
        return [why("No player has a line, and a cell is empty, so play goes on.")]
    if found == "draw":
        return [why("No player has a line, and the board is full.")]
    return [why(f"{found} has filled a line.")]


def _missing(*steps: int, marks: str = "XO") -> Callable[[Rows], str | None]:
    """A `winner` that skips the lines whose cell numbers go up in these steps."""

    def winner(board: Rows) -> str | None:
        cells = [cell for row in board for cell in row]
        for a, b, c in OandX().lines:
            is_line = cells[a] == cells[b] == cells[c] in marks
            if is_line and b - a not in steps:
                return cells[a]
        return None if "." in cells else "draw"

    return winner


_RULES = [
    Part(
        parameters="",
        purpose='return a list of three rows, each a list of three `"."`.',
        task=StartingBoard(
            name="new_board",
            start=OandX(),
            hints=["Write it as the lesson's `board` is written, with no marks."],
            solution='''
                def new_board():
                    """An empty board: a list of three rows."""
                    return [[".", ".", "."], [".", ".", "."], [".", ".", "."]]
            ''',
        ),
    ),
    Part(
        parameters="board",
        purpose="return a list with a `(row, column)` pair for each empty cell.",
        task=Function(
            name="empty_cells",
            cases=lambda: [as_lists(board) for board in unfinished_boards()[::23]],
            reference=_empty,
            read=_pairs,
            mistakes={
                "a row and a column in the wrong order.": (
                    lambda board: [(c, r) for r, c in _empty(board)]
                ),
                "returning after the first row. Is the `return` inside a loop?": (
                    lambda board: [cell for cell in _empty(board) if cell[0] == 0]
                ),
                "returning after the first empty cell.": lambda b: _empty(b)[:1],
            },
            hints=[
                "Start with an empty list. Use one loop for `row`, and inside it "
                "another for `column`, each over `range(3)`.",
                'If `board[row][column]` is `"."`, append `(row, column)`. That '
                "needs two pairs of brackets: `cells.append((row, column))`.",
            ],
            solution='''
                def empty_cells(board):
                    """The (row, column) of each empty cell."""
                    cells = []
                    for row in range(3):
                        for column in range(3):
                            if board[row][column] == ".":
                                cells.append((row, column))
                    return cells
            ''',
        ),
    ),
    Part(
        parameters="board, row, column, player",
        purpose="return a new board with the player's mark in that cell, and not "
        "change the board that it is given.",
        task=Function(
            name="play",
            cases=_move_cases,
            reference=_marked,
            mistakes={
                "a row and a column in the wrong order.": (
                    lambda board, r, c, player: _marked(board, c, r, player)
                ),
                'a mark that is always "X".': lambda b, r, c, _: _marked(b, r, c, "X"),
            },
            hints=[
                "Make a copy, change one cell of the copy, and return the copy.",
                "`list(board)` is a new list that holds the same three rows. Each row "
                "needs its own copy: `list(row)`.",
            ],
            solution='''
                def play(board, row, column, player):
                    """A new board, with the player's mark in that cell."""
                    copy = [list(cells) for cells in board]
                    copy[row][column] = player
                    return copy
            ''',
        ),
    ),
    Part(
        parameters="board",
        purpose='return `"X"` or `"O"` if that player has a line, `"draw"` for a full '
        "board with no line, and otherwise `None`.",
        task=Function(
            name="winner",
            cases=_winner_cases,
            reference=on_lists(OandX.winner),
            proof=_why_winner,
            mistakes={
                "a test that misses the columns.": _missing(3),
                "a test that misses both diagonals.": _missing(2, 4),
                "a test that misses the diagonal from the top left.": _missing(4),
                "a test that misses the diagonal from the top right.": _missing(2),
                "a test that looks only at the rows.": _missing(2, 3, 4),
                "a test that looks only for X.": _missing(marks="X"),
                "three empty cells being taken for a line.": [
                    _missing(marks="XO."),
                    lambda board: _missing()(board) or _missing(marks=".")(board),
                ],
                "testing for a full board before testing for a line. The last move "
                "can fill the board and win.": (
                    lambda board: _missing()(board) if _empty(board) else "draw"
                ),
                "a function that never finds a draw.": lambda board: (
                    None if _missing()(board) == "draw" else _missing()(board)
                ),
            },
            hints=[
                "First write a helper, `lines(board)`, which returns a list of the "
                "eight lines. Each line is a list of three marks.",
                "The rows are already lists. Column `n` is `[board[0][n], board[1][n], "
                "board[2][n]]`. Write out the two diagonals.",
                'X has won if `["X", "X", "X"] in lines(board)`. Test both players, '
                "and only then ask whether any cell is empty.",
            ],
            solution='''
                def lines(board):
                    """The marks in each of the eight lines."""
                    found = list(board)
                    for n in range(3):
                        found.append([board[0][n], board[1][n], board[2][n]])
                    found.append([board[0][0], board[1][1], board[2][2]])
                    found.append([board[0][2], board[1][1], board[2][0]])
                    return found


                def winner(board):
                    """Who has won: "X", "O" or "draw", or None while play goes on."""
                    for player in ["X", "O"]:
                        if [player, player, player] in lines(board):
                            return player
                    if empty_cells(board) == []:
                        return "draw"
                    return None
            ''',
        ),
    ),
]


def _edges_below(position: OandX, name: str) -> Iterator[tuple[str, str]]:
    for move in position.moves():
        yield name, f"{name}{move}"
        yield from _edges_below(position.play(move), f"{name}{move}")


@dataclass(frozen=True, kw_only=True)
class _TreeGraph(Task):
    """The answer is a graph, the position at its root, and a list of its leaves."""

    def judge(self, answer: Any) -> Verdict:
        match answer:
            case [OandX() as position, graph, leaves] if hasattr(graph, "out_degree"):
                pass
            case _:
                form = Words("It should be `[position, graph, leaves]`.")
                raise Rejected("That is not the answer's form.", form)
        if len(position.moves()) > 6:
            raise Rejected("Choose a position with at most six empty cells.")
        edges = list(_edges_below(position, "/"))
        if leaves is ... and set(graph.edges) == {e for e in edges if e[0] == "/"}:
            raise not_attempted()
        self._judge_edges(set(graph.edges), edges)
        right = {"/", *(child for _, child in edges)} - {name for name, _ in edges}
        if leaves is ...:
            raise Rejected("The graph is right. Now list its leaves.", share=0.5)
        try:
            given = sorted(map(str, items(leaves)))
        except Misread:
            raise Rejected("`leaves` should be a list of nodes.", share=0.5) from None
        if given != sorted(right):
            advice = Words(f"You gave `{quote(given)}`. A leaf has no children.")
            raise Rejected("The graph is right, but not the leaves.", advice, share=0.5)
        return Verdict("", [Words(self.reasoning)])

    def _judge_edges(self, given: set[Any], right: list[tuple[str, str]]) -> None:
        if missing := [edge for edge in right if edge not in given]:
            raise Rejected(
                'The edge from "{}" to "{}" is missing.'.format(*missing[0]),
                Words("After you change `add_moves`, run its cell again."),
            )
        if extra := given - set(right):
            raise Rejected(
                'There should be no edge from "{}" to "{}".'.format(
                    *min(extra, key=repr)
                ),
                Words("Is the recursive call made on the position after the move?"),
            )


TASKS = [
    OwnProgram(
        name="noughts_rules",
        file="noughts.py",
        parts=_RULES,
        hints=[
            "Write one function, save the file, and run the check. At the bottom of "
            "its output are hints for the function that comes next.",
            "To try a function yourself, put a line such as `print(new_board())` at "
            "the end of the file. Then run `%run noughts.py` in a new cell.",
        ],
        reasoning="Those are all the rules of the game. The next lesson adds a search "
        "to the same file.",
    ),
    _TreeGraph(
        name="tree_graph",
        argument="[position, graph, leaves]",
        hints=[
            "What lies below the child is a game tree too. Which function adds one?",
            "Call `add_moves` with the same graph, the position after the move, and "
            "the child's name.",
            "Loop with `for node in graph`, and keep each node whose "
            "`graph.out_degree(node)` is 0.",
        ],
        reasoning="The recursion needs no `if`: a terminal state has no moves, so its "
        "loop adds nothing. Those are the nodes with no edge going out.",
        solution="""
            import networkx as nx

            from oandx import OandX


            def add_moves(graph, position, name):
                for move in position.moves():
                    child = name + str(move)
                    graph.add_edge(name, child)
                    add_moves(graph, position.play(move), child)


            position = OandX.parse("..X/XOO/.OX")
            graph = nx.DiGraph()
            add_moves(graph, position, "/")
            leaves = [node for node in graph if graph.out_degree(node) == 0]
        """,
    ),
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
        reasoning="X starts and turns alternate, so the counts are equal exactly when "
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
        reference=lambda board, row, column: _marked(board, row, column, "."),
        mistakes={
            "a row and a column in the wrong order.": lambda b, r, c: _marked(
                b, c, r, "."
            )
        },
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
        about=lambda: [Boards([LEAVES_TO_COUNT])],
        right=lambda: len(_endings(LEAVES_TO_COUNT)),
        nudges={
            6: "That would be right if every game filled the board: 3 x 2 x 1. Does "
            "any game end sooner?",
            3: "X has three moves, but a leaf is a finished game. Follow each move "
            "on until the game ends.",
            12: "That counts every board in the tree. Count only the finished ones.",
            11: "That counts every board below the root. Count only finished ones.",
        },
        nudge="Draw the tree, taking X's three moves one at a time. Stop a branch as "
        "soon as someone has a line or the board is full. A board that appears on "
        "two branches counts twice.",
        proof=lambda: [Boards(_endings(LEAVES_TO_COUNT))],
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
        reasoning="A terminal state is the base case, and counts 1. In any other, "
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
        "game in which O misses a threat.",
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
