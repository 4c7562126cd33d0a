"""Depth limits and heuristics, on the 4x4x4 board."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import count
from random import Random
from typing import Any

from oandx import OandX, lookahead, other
from oandx.course.checker.tasks import (
    Block,
    Boards,
    Chooser,
    DepthSearch,
    Function,
    HeuristicDesign,
    ShortAnswer,
    Shuffled,
    all_boards,
    number,
    random_positions,
    taught,
    why,
)

CUBE = OandX((4, 4, 4))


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


def _depth_needed() -> int:
    careless = _cube([0, 1, 7, 11], [21, 30, 40]).play(55)
    return 1 + next(depth for depth in count() if _wins_within(careless, depth))


def _winning_cells(board: OandX, player: str, marks: int = 3) -> list[int]:
    """The empty cell of each line that the player has all but filled."""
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


TASKS = [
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
            "a search that goes one move too far. The engine's own move uses up a "
            "level, so it passes on `depth - 1`.": (
                lambda board, depth: _looks_best(board, depth + 1)[0]
            ),
            "choosing the move that is best for the opponent. The search gives their "
            "value, so it needs a minus sign.": lambda board, depth: min(
                board.moves(), key=_move_values(board, depth).__getitem__
            ),
        },
        hints=[
            "`my_search` becomes your `my_lookahead`, with `my_guess` in place of "
            "the argument `heuristic`.",
            "In `my_engine`, add `depth` to the first line, and hand `depth - 1` to "
            "`my_search`. Run the engine's cell again before you check.",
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
        right=_depth_needed,
        nudges={
            2: "By then X has made two threats, but the search knows nothing of "
            "threats: only of finished games.",
            3: "That is the depth that X needs. O's search starts a move earlier.",
        },
        nudge="Write out the game that O fears, from O's own move onwards. The search "
        "is sure only once it reaches the finished board, and needs no more.",
        hints=[
            "Look at the top layer. X has two marks in each of two lines. Where do "
            "those lines cross?",
            "Start with O's careless move, and play on until X has four in a row. "
            "Each move, by either player, uses one level of depth.",
        ],
        reasoning="O plays 55, X takes cell 3 and threatens two lines, O blocks one, "
        "and X completes the other: four moves in all. So it takes one more level to "
        "defend against a trick than to play it.",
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
        "move, and the division keeps it short of a real win. It is blind to blocked "
        "lines, so expect it to lose to a heuristic that sees them.",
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
