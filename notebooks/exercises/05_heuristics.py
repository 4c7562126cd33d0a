"""Depth-limited search on the 4x4x4 board, and the rules of Connect Four."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import count, product
from random import Random
from textwrap import dedent
from typing import Any

from oandx import ConnectFour, OandX, lookahead, other
from oandx.course.checker.tasks import (
    Block,
    Boards,
    Chooser,
    DepthSearch,
    Function,
    HeuristicDesign,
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
    number,
    on_lists,
    random_positions,
    taught,
    why,
)

Rows = list[list[str]]

CUBE = OandX((4, 4, 4))
_SLIDER_IMPORTS = """from math import inf

from ipywidgets import fixed, interact

from oandx import OandX"""
_DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]
# Two games of Connect Four that fill the board: a draw, and a win on the last move.
_FULL_GAMES = [
    "723136525471214316246665526742715757144333",
    "535475414423417646117365652637672711323225",
]


def _cube(crosses: list[int], noughts: list[int]) -> OandX:
    board = CUBE
    for turn in range(len(crosses) + len(noughts)):
        board = board.play((crosses, noughts)[turn % 2][turn // 2])
    return board


def _wins_within(board: OandX, depth: int) -> bool:
    """Whether the player to move can force a line in so many moves, counting both."""
    if depth < 1:
        return False
    return any(
        after.winning_line
        or (
            depth >= 3
            and after.moves()
            and all(_wins_within(after.play(m), depth - 2) for m in after.moves())
        )
        for after in map(board.play, board.moves())
    )


# It is O's turn, and this move loses.
TRAP, CARELESS = _cube([0, 1, 7, 11], [21, 30, 40]), 55


def _depth_needed() -> int:
    careless = TRAP.play(CARELESS)
    return 1 + next(depth for depth in count() if _wins_within(careless, depth))


def _winning_cells(board: OandX, player: str, marks: int = 3) -> list[int]:
    """The empty cell of each line that the player needs one more mark to fill."""
    cells = board.cells
    return [
        min(line, key=lambda cell: cells[cell] != ".")
        for line in board.lines
        if sorted(cells[cell] for cell in line)
        == ["."] * (4 - marks) + [player] * marks
    ]


def _threat_cases() -> list[tuple[OandX, str]]:
    boards = [
        _cube([0, 1, 2], [21, 30]),
        _cube([0, 1, 2], [21, 30, 3]),
        _cube([0, 1, 2, 7, 11, 15], [21, 30, 40, 55, 45]),
        *random_positions(CUBE, 15),
    ]
    return [(each, player) for each in boards if each.moves() for player in "XO"]


def _why_threats(board: OandX, player: str) -> list[Block]:
    cells = sorted(set(_winning_cells(board, player)))
    if not cells:
        return [why(f"No empty cell would complete a line for {player}.")]
    return [
        why(f"These are the cells where {player} would complete a line:"),
        Boards([board], [f"threats at {cells}"], [cells]),
    ]


def _lines_with_three(board: OandX, player: str) -> int:
    cells = board.cells
    return sum([cells[c] for c in line].count(player) == 3 for line in board.lines)


@cache
def _brisk(position: Any, depth: int, heuristic: Any, shrink: float = 0.9) -> Any:
    if position.moves() and depth > 0:
        afters = map(position.play, position.moves())
        return -shrink * min(_brisk(p, depth - 1, heuristic, shrink) for p in afters)
    return heuristic(position) if position.moves() else position.outcome()


def _brisk_cases() -> Iterator[tuple[OandX, int, Callable[[OandX], float]]]:
    for depth in range(4):
        for board in all_boards()[::11]:
            yield board, depth, OandX.line_dominance


def _why_brisk(board: OandX, depth: int, heuristic: Any) -> list[Block]:
    if board.outcome() is not None:
        words = f"The game is over, and its value for {board.player} is known."
    elif depth == 0:
        words = "There is no depth left, so the heuristic's guess stands as it is."
    else:
        values = [-_brisk(board.play(m), depth - 1, heuristic) for m in board.moves()]
        words = (
            f"The best move is worth {max(values) + 0:.6g} to {board.player}, and "
            "that shrinks by 0.9 on the way up."
        )
    return [why(words)]


def _lopsided_pairs() -> Iterator[tuple[OandX, OandX]]:
    """One side has two threats on the best cells; the other, no two in a line."""
    random = Random(0)
    lines_through = Counter(cell for line in CUBE.lines for cell in line)
    diagonals = [ln for ln in CUBE.lines if all(lines_through[c] == 7 for c in ln)]
    for _ in range(6):
        first, second, third = random.sample(diagonals, 3)
        strong = [*first[:3], *second[1:], third[0]]
        weak: list[int] = []
        for cell in random.sample(range(64), 64):
            in_line = any(cell in ln and set(weak) & set(ln) for ln in CUBE.lines)
            if lines_through[cell] == 4 and not in_line:
                weak.append(cell)
        yield _cube(strong[:6], weak[:6]), _cube(weak[:6], strong[:6])
        yield _cube(weak[:7], strong[:6]), _cube(strong, weak[:6])


def _swapped(board: OandX) -> OandX:
    marks = "".join(board.cells).translate(str.maketrans("XO", "OX"))
    return OandX.parse(marks, shape=board.shape, player=other(board.player))


def _engine_cases() -> list[tuple[OandX, int]]:
    boards = [board for board in [*all_boards()[::47], OandX()] if board.moves()]
    return [(board, depth) for depth in (1, 2, 3) for board in boards]


@cache
def _move_values(board: OandX, depth: int) -> dict[int, float]:
    return {
        move: -lookahead(board.play(move), depth - 1, OandX.line_dominance)
        for move in board.moves()
    }


def _looks_best(board: OandX, depth: int) -> list[int]:
    values = _move_values(board, depth)
    return [move for move in values if values[move] == max(values.values())]


def _why_move(board: OandX, depth: int) -> list[Block]:
    values = _move_values(board, depth).items()
    listed = ", ".join(f"{value + 0:.2f} at cell {move}" for move, value in values)
    words = f"At depth {depth}, by line dominance, {board.player} can get {listed}."
    return [why(words)]


@dataclass(frozen=True, kw_only=True)
class _DepthSlider(Task):
    """The answer is what ipywidgets' `interact` returns."""

    def judge(self, answer: Any) -> Verdict:
        panel = getattr(answer, "widget", answer)
        if not hasattr(panel, "kwargs_widgets"):
            raise Rejected("The answer should be what `interact(...)` returns.")
        sliders = [each for each in panel.kwargs_widgets if hasattr(each, "max")]
        if [each.description for each in sliders] != ["depth"]:
            advice = Words(
                "Give `depth` a pair, `(lowest, highest)`, and put the others in "
                "`fixed(...)`."
            )
            raise Rejected("There should be one slider, for `depth`.", advice)
        if not isinstance(sliders[0].value, int) or sliders[0].max != 3:
            advice = Words("Depth 2 misses something here, and depth 4 takes minutes.")
            raise Rejected("The slider should go up in whole steps to 3.", advice)
        values = [each.value for each in panel.kwargs_widgets]
        if not any(map(callable, values)):
            advice = Words("Give its name with no brackets, inside `fixed(...)`.")
            raise Rejected("`heuristic` should be a function.", advice)
        DepthSearch().judge(panel.f)
        return Verdict("", [Words(self.reasoning)])


@cache
def _four_boards() -> list[ConnectFour]:
    boards = random_positions(ConnectFour(), 150)
    finished = [board for board in boards if not board.moves()]
    unfinished = [board for board in boards if board.moves()]
    boards = [*unfinished[::12], *finished, *map(ConnectFour.parse, _FULL_GAMES)]
    return sorted(boards, key=lambda board: -board.cells.count("."))


def _columns(answer: Any) -> list[float]:
    if isinstance(answer, str):
        raise Misread("a list of numbers")
    return sorted(map(number, items(answer)))


def _drop_cases() -> Iterator[tuple[Rows, int, str]]:
    for board in [board for board in _four_boards() if board.moves()][::4]:
        for column in board.moves():
            yield as_lists(board), column, board.player


def _dropped(board: Rows, column: int, player: str, order: int = -1) -> Rows:
    for row in board[::order]:
        if row[column - 1] == ".":
            row[column - 1] = player
            break
    return board


def _why_four(board: Rows) -> list[Block]:
    position = from_lists(board)
    if line := position.winning_line:
        cells = ", ".join("`board[{}][{}]`".format(*divmod(cell, 7)) for cell in line)
        return [why(f"{position.winner()} has a line: {cells}.")]
    rest = "a column has room" if position.moves() else "the board is full"
    return [why(f"No player has four in a row, and {rest}.")]


def _missing(*steps: int) -> Callable[[Rows], str | None]:
    """A `winner` that skips the lines whose cell numbers go up in these steps."""

    def winner(board: Rows) -> str | None:
        cells = [cell for row in board for cell in row]
        for line in ConnectFour().lines:
            marks = {cells[n] for n in line}
            if marks in ({"X"}, {"O"}) and line[1] - line[0] not in steps:
                return marks.pop()
        return None if "." in cells else "draw"

    return winner


def _wrapping(board: Rows) -> str | None:
    """A `winner` whose lines may go off the left, where an index is negative."""
    for row, column, (down, across) in product(range(6), range(7), _DIRECTIONS):
        if row + 3 * down < 6 and column + 3 * across < 7:
            marks = {board[row + n * down][column + n * across] for n in range(4)}
            if marks in ({"X"}, {"O"}):
                return marks.pop()
    return _missing()(board)


_CONNECT_FOUR = [
    Part(
        parameters="",
        purpose='return a list of six rows, each a list of seven `"."`.',
        task=StartingBoard(
            name="new_board",
            start=ConnectFour(),
            hints=['`["."] * 7` makes one row. Use a loop to make six of them.'],
            solution='''
                def new_board():
                    """An empty board: a list of six rows, with the top row first."""
                    return [["."] * 7 for row in range(6)]
            ''',
        ),
    ),
    Part(
        parameters="board",
        purpose="return a list of the columns that are not full, numbered from 1 to 7.",
        task=Function(
            name="open_columns",
            cases=lambda: [as_lists(each) for each in _four_boards() if each.moves()],
            reference=on_lists(ConnectFour.moves),
            read=_columns,
            mistakes={
                "columns numbered from 0. Column 1 is `board[row][0]`.": (
                    lambda board: [n for n in range(7) if board[0][n] == "."]
                ),
                "testing the bottom row. The top row is `board[0]`.": (
                    lambda board: [n + 1 for n in range(7) if board[5][n] == "."]
                ),
            },
            hints=[
                "A column has room if its top cell is empty.",
                "Loop over `range(1, 8)`, and test `board[0][column - 1]`.",
            ],
            solution='''
                def open_columns(board):
                    """The columns with room, numbered from 1."""
                    return [n for n in range(1, 8) if board[0][n - 1] == "."]
            ''',
        ),
    ),
    Part(
        parameters="board, column, player",
        purpose="return a new board with the player's mark in the lowest empty cell of "
        "that column, from 1 to 7, and not change the board that it is given.",
        task=Function(
            name="play",
            cases=_drop_cases,
            reference=_dropped,
            mistakes={
                "columns numbered from 0. Column 1 is `board[row][0]`.": (
                    lambda board, column, player: _dropped(board, column + 1, player)
                ),
                "a disc that stays at the top. The bottom row is `board[5]`.": (
                    partial(_dropped, order=1)
                ),
            },
            hints=[
                "Copy each row first, as you did in noughts and crosses.",
                "Go through the rows from 5 to 0. At the first empty cell in the "
                "column, put the mark there and return the copy.",
            ],
            solution='''
                def play(board, column, player):
                    """A new board, with the player's disc dropped into that column."""
                    copy = [list(cells) for cells in board]
                    row = 5
                    while copy[row][column - 1] != ".":
                        row -= 1
                    copy[row][column - 1] = player
                    return copy
            ''',
        ),
    ),
    Part(
        parameters="board",
        purpose='return `"X"` or `"O"` if that player has four in a row, `"draw"` for '
        "a full board with no line, and otherwise `None`.",
        task=Function(
            name="winner",
            cases=lambda: map(as_lists, _four_boards()),
            reference=on_lists(ConnectFour.winner),
            proof=_why_four,
            mistakes={
                "a test that misses the rows.": _missing(1),
                "a test that misses the columns.": _missing(7),
                "a test that misses all the diagonals.": _missing(6, 8),
                "a test that misses the diagonals down to the left.": _missing(6),
                "a test that misses the diagonals down to the right.": _missing(8),
                "a line that leaves the board on one side and comes back on the other. "
                "An index of -1 is no error in Python: it is the last item.": _wrapping,
                "testing for a full board before testing for a line.": (
                    lambda board: _missing()(board) if "." in board[0] else "draw"
                ),
            },
            hints=[
                "Copy `lines` from the lesson into your file.",
                'X has won if `["X", "X", "X", "X"] in lines(board)`. Test both '
                "players, and only then ask whether any column is open.",
            ],
            solution='''
                def lines(board):
                    """The marks in each line of four cells."""
                    found = []
                    for r in range(6):
                        for c in range(7):
                            for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                                if r + 3 * down < 6 and 0 <= c + 3 * across < 7:
                                    line = []
                                    for n in range(4):
                                        line.append(board[r + n * down][c + n * across])
                                    found.append(line)
                    return found


                def winner(board):
                    """Who has won: "X", "O" or "draw", or None while play goes on."""
                    found = lines(board)
                    for player in ["X", "O"]:
                        if [player] * 4 in found:
                            return player
                    if open_columns(board) == []:
                        return "draw"
                    return None
            ''',
        ),
    ),
]

TASKS = [
    OwnProgram(
        name="connect_four_rules",
        file="connect_four.py",
        parts=_CONNECT_FOUR,
        hints=[
            "Write one function, save the file, and run the check. At the bottom of "
            "its output are hints for the function that comes next.",
            "Open `noughts.py` beside it. Each function here has a partner there.",
        ],
        reasoning="Those are all the rules of Connect Four. The next lesson adds a "
        "depth-limited search to the same file.",
    ),
    _DepthSlider(
        name="depth_slider",
        argument="slider",
        hints=[
            "Give `interact` the name of your search, and then one named argument for "
            "each of its three parameters.",
            "`position=fixed(chance)` passes the board as it is. Do the same for "
            "`heuristic`, and give `depth` the pair `(0, 3)`.",
        ],
        reasoning="Move the slider. At which depth does the value become exactly 1? "
        "Notice how much longer each depth takes.",
        solution=taught(lookahead, _SLIDER_IMPORTS)
        + dedent("""

            slider = interact(
                my_lookahead,
                position=fixed(OandX((4, 4, 4))),  # In the lesson, use `chance`.
                depth=(0, 3),
                heuristic=fixed(OandX.line_dominance),
            )
        """),
    ),
    Shuffled(
        name="lookahead_lines",
        judged_by=DepthSearch(),
        hints=[
            "Both reasons to stop come before the loop. Each `if` has its own "
            "`return`.",
            "A game can end just as the depth runs out. Should it get a guess?",
        ],
        reasoning="The end of the game is tested first, because an outcome is certain "
        "and a guess is not. The rest is negamax, with one less depth for each call.",
        solution="""
            def lookahead(position, depth, heuristic):
                if position.outcome() is not None:
                    return position.outcome()
                if depth == 0:
                    return heuristic(position)
                values = []
                for after in [position.play(move) for move in position.moves()]:
                    values.append(-lookahead(after, depth - 1, heuristic))
                return max(values)
        """,
    ),
    DepthSearch(
        name="lookahead",
        argument="my_lookahead",
        hints=[
            "Start from negamax. It needs a second base case, for when `depth` is 0.",
            "The guess is already for the player to move, so return it as it is.",
            "The recursive call needs all three arguments: the position after the "
            "move, one less depth, and the same heuristic.",
        ],
        reasoning="There are two base cases, and the finished game comes first. Every "
        "call has less depth than its caller, so the search ends even in a game that "
        "could go on for ever.",
        solution=taught(lookahead, "from math import inf"),
    ),
    Chooser(
        name="engine_with_depth",
        argument="my_engine",
        cases=_engine_cases,
        reference=_looks_best,
        view="mover",
        may_use=[],
        proof=_why_move,
        mistakes={
            "a search that goes one move too far. The engine's own move uses one "
            "level, so it passes on `depth - 1`.": (
                lambda board, depth: _looks_best(board, depth + 1)[0]
            ),
            "choosing the move that is best for the opponent. The search gives their "
            "value, so it needs a minus sign.": lambda board, depth: min(
                board.moves(), key=_move_values(board, depth).__getitem__
            ),
        },
        hints=[
            "Try each move, and search the position after it with your own "
            "`my_lookahead`, guessing by `OandX.line_dominance`.",
            "The move itself uses one level, so the search gets `depth - 1`. Its value "
            "is for the opponent.",
        ],
        reasoning="The engine plays one move itself, and searches what is left of the "
        "depth. The guess is a function of its own, so that it can be improved "
        "without touching the search.",
        solution='''
            from math import inf

            from oandx import OandX


            def my_guess(position):
                """A guess at the value for the player to move."""
                if isinstance(position, OandX):
                    return position.line_dominance()
                return 0


            def my_search(position, depth):
                """The value for the player to move, seen `depth` moves ahead."""
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                if depth <= 0:
                    return my_guess(position)
                best = -inf
                for move in position.moves():
                    value = -my_search(position.play(move), depth - 1)
                    if value > best:
                        best = value
                return best


            def my_engine(position, depth):
                """The move that looks best, `depth` moves ahead."""
                best, choice = -inf, None
                for move in position.moves():
                    value = -my_search(position.play(move), depth - 1)
                    if value > best:
                        best, choice = value, move
                return choice
        ''',
    ),
    ShortAnswer(
        name="depth_needed",
        about=lambda: [Boards([TRAP], [f"The move is {CARELESS}"], [[CARELESS]])],
        right=_depth_needed,
        nudges={
            2: "By then X has made two threats, but the search knows nothing of "
            "threats: only of finished games.",
            3: "That is the depth that X needs. O's search starts a move earlier.",
        },
        nudge="Write out the game that O loses, from O's own move onwards. The search "
        "is sure only once it reaches the finished board, and needs no more.",
        hints=[
            "Look at the top layer. X has two marks in each of two lines. Where do "
            "those lines cross?",
            "Start with O's careless move, and play on until X has four in a row. "
            "Each move, by either player, uses one level of depth.",
        ],
        reasoning="O plays 55, X takes cell 3 and threatens two lines, O blocks one, "
        "and X completes the other: four moves in all. So it takes one more level to "
        "defend against an attack than to make it.",
    ),
    Function(
        name="brisk",
        cases=_brisk_cases,
        reference=_brisk,
        read=number,
        view="mover",
        proof=_why_brisk,
        mistakes={
            "the plain `lookahead`. Keep the shrinking by 0.9 a move.": partial(
                _brisk, shrink=1
            ),
        },
        hints=[
            "Look at the board that the checker shows, and at the depth. Which "
            "`return` does your function reach?",
            "There are two reasons to stop searching. What should happen when both "
            "hold at once?",
        ],
        reasoning="With no depth left, it never asked whether the game was over. "
        "So a game that ended on the last move searched got a guess, though its "
        "true value was there to be read. Test for the end first.",
        solution="""
            def brisk(position, depth, heuristic):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                if depth == 0:
                    return heuristic(position)
                values = []
                for move in position.moves():
                    values.append(-brisk(position.play(move), depth - 1, heuristic))
                return 0.9 * max(values)
        """,
    ),
    Function(
        name="threats",
        cases=_threat_cases,
        reference=lambda board, player: len(set(_winning_cells(board, player))),
        read=number,
        proof=_why_threats,
        mistakes={
            "counting lines, not cells. Two lines that need the same cell are one "
            "threat, since one move blocks both.": (
                lambda board, player: len(_winning_cells(board, player))
            ),
            "counting a line of three even when it is blocked.": _lines_with_three,
            "counting for the player to move, and not for `player`.": (
                lambda board, player: len(set(_winning_cells(board, board.player)))
            ),
            "counting the opponent's threats.": (
                lambda board, player: len(set(_winning_cells(board, other(player))))
            ),
        },
        hints=[
            "Loop over `board.lines`. For each, `[cells[n] for n in line]` gives its "
            "four marks, where `cells` is `board.cells`.",
            'A line matters if it has three of the player\'s marks and one ".".',
            "Put the number of that empty cell into a set, so that no cell is "
            "counted twice.",
        ],
        reasoning="A line with three of the player's marks and a gap makes that gap a "
        "winning cell. A set keeps each cell once. That matters: two winning cells "
        "cannot both be blocked, but two lines through one cell can.",
        solution="""
            def threats(board, player):
                cells = board.cells
                winning = set()
                for line in board.lines:
                    marks = [cells[n] for n in line]
                    if marks.count(player) == 3 and "." in marks:
                        winning.add(line[marks.index(".")])
                return len(winning)
        """,
    ),
    HeuristicDesign(
        name="cube_heuristic",
        positions=lambda: random_positions(CUBE, 20),
        pairs=lambda: list(_lopsided_pairs()),
        advantage="holds corners and central cells and has two lines of three, while "
        "the other has no two marks in any line",
        swapped=_swapped,
        taught=[OandX.line_dominance],
        hints=[
            "Choose something to count that is good to have. Some cells lie on seven "
            "lines and the rest on four, for example.",
            "Count it for `board.player`, and again for the opponent, and take the "
            "difference.",
            "If neither count is negative, `(mine - theirs) / (mine + theirs + 1)` "
            "is always strictly between -1 and 1.",
        ],
        reasoning="This is one answer of many. It gives each mark a point for every "
        "line through its cell. The difference makes it a score for the player to "
        "move, and the division keeps it short of a real win. It ignores blocked "
        "lines, so expect it to lose to a function that sees them.",
        solution="""
            def cube_heuristic(board):
                cells = board.cells
                mine = theirs = 0
                for line in board.lines:
                    for n in line:
                        if cells[n] == board.player:
                            mine += 1
                        elif cells[n] != ".":
                            theirs += 1
                return (mine - theirs) / (mine + theirs + 1)
        """,
    ),
]
