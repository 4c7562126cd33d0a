"""Tables, symmetry and iterative deepening."""

import re
from collections.abc import Callable
from functools import partial
from math import inf
from random import Random
from typing import Any

from oandx import OandX, Tree
from oandx.course.checker.tasks import (
    STOPS_AT_ITS_DEPTH,
    VALUE_MISTAKES,
    Attempt,
    Block,
    Boards,
    Case,
    DepthChooser,
    Function,
    Misread,
    PlayLimit,
    ShortAnswer,
    Shuffled,
    ValueSearch,
    Words,
    adapted,
    all_boards,
    exact_value,
    prove_value,
    quote,
    reader_like,
    small_trees,
    taught,
    typed_number,
    worth,
)
from oandx.search.transposition_table import table_negamax

_REACHED = "XO./XO./..X"
_HEAP = 6
_BRANCHING, _DEPTH = 10, 4
# The smallest trees on which a lower bound, and an upper one, are taken for values.
_LEAST = ["[[5, [5, 6]], [[5, 6]]]", "[[2, [[[4, 6]]]], [[4, 6]]]"]
_BOUNDS_KEPT = [(">=", "<="), (">=",), ("<=",)]


def _routes() -> int:
    """The orders of the marks in which the players take turns and nobody wins early."""
    board = OandX.parse(_REACHED)

    def from_here(position: OandX) -> int:
        moves = [m for m in position.moves() if board.cells[m] == position.player]
        return (position == board) + sum(from_here(position.play(m)) for m in moves)

    return from_here(OandX())


def _heap_calls(start: int) -> dict[str, int]:
    """Each heap is searched once, so there is a call for the root and for each move."""
    calls = 1 + sum(min(heap, 2) for heap in range(start + 1))
    return {"calls": calls, "from the table": calls - (start + 1)}


def _percentage(answer: Any) -> float:
    """So many in a hundred: 11, "11%" or "11 per cent"."""
    if isinstance(answer, str):
        answer = re.sub(r"(?i)(%|per ?cent)\s*$", "", answer)
    return typed_number(answer)


def _marks(answer: Any) -> str:
    if isinstance(answer, str | list | tuple) and len(answer) == 9:
        return "".join(map(str, answer))
    raise Misread("the nine marks, as a string, a list or a tuple")


def _turned(cells: str, turns: int = 1) -> str:
    for _ in range(turns):
        rows = [cells[6:], cells[3:6], cells[:3]]
        cells = "".join(map("".join, zip(*rows, strict=True)))
    return cells


def _trees_with_repeats() -> list[Tree]:
    """Boards have only three values, which lets some half-fixed tables through."""
    rng = Random(0)
    trees = [Tree.parse("[[[[[5], [5, 7]]], [[[5, 7]]]], [[[[5, 7]]]]]")]
    for depth in [3] * 300 + [4] * 100:
        level: list[Any] = rng.sample(range(-9, 10), 5)
        for _ in range(depth):
            level = [rng.sample(level, 2) for _ in range(3)]
        trees.append(Tree.parse(level[0]))
    return trees


def _misused_entry(start: Any, answer: Any) -> list[Block]:
    """The first false entry that a careless search reads, on its way to this answer."""
    for keeps in _BOUNDS_KEPT:
        value, misread = _careless_search(start, keeps)
        if misread and value == answer:
            position, best, sign = misread[0]
            true = worth(position, exact_value(position))
            what = (
                f"was cut off, so it showed only “at least {quote(best)}”"
                if sign == ">="
                else f"never beat alpha, so it showed only “at most {quote(best)}”"
            )
            words = (
                f"`{position}` is met twice. The first search of it {what} for "
                f"{position.player}, but {quote(best)} went into the table. The second "
                f"time the true value was needed, and that is {true}."
            )
            return [Words(words)]
    return []


def _careless_search(start: Any, keeps: tuple[str, ...]) -> tuple[float, list[Any]]:
    """Alpha-beta that stores these sorts of bound, and each false entry read."""
    table: dict[Any, tuple[float, str]] = {}
    misread = []

    def search(position: Any, alpha: float, beta: float) -> float:
        if position.outcome() is not None:
            return float(position.outcome())
        if position in table:
            if table[position][0] != exact_value(position):
                misread.append((position, *table[position]))
            return table[position][0]
        best = -inf
        for move in position.moves():
            best = max(best, -search(position.play(move), -beta, -max(alpha, best)))
            if best >= beta:
                break
        sign = ">=" if best >= beta else "<=" if best <= alpha else "=="
        if sign in (*keeps, "=="):
            table[position] = best, sign
        return best

    return search(start, -inf, inf), misread


class _RememberingSearch(ValueSearch):
    def advise(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> list[Block]:
        advice = super().advise(attempt, case, answer, cases)
        return advice and advice + _misused_entry(case[0], answer)


def _every_move() -> int:
    """What a table with no pruning tries: each move of each position, once."""
    return sum(len(board.moves()) for board in all_boards())


def _ignoring_the_table(function: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda position, table: function(position)


_table_search = partial(
    ValueSearch,
    cases=lambda: [
        (each, {}) for each in [*all_boards()[:-1:7], OandX(), *small_trees()]
    ],
    reference=_ignoring_the_table(exact_value),
    proof=_ignoring_the_table(prove_value),
    mistakes=adapted(VALUE_MISTAKES, _ignoring_the_table),
    limits=[
        PlayLimit(
            cases=lambda: [(OandX(), {})],
            # A move may be played to look it up, to search it and to store it.
            most=lambda board, table: 3 * _every_move(),
            advice="With a table, each position is searched only once. Is every value "
            "written to the table, is it looked up first, and is the same table "
            "passed down?",
        )
    ],
)

TASKS = [
    ShortAnswer(
        name="table_by_hand",
        about=lambda: [Words(f"The heap starts with {_HEAP} counters.")],
        right=lambda: _heap_calls(_HEAP),
        read=reader_like({"calls": 0, "from the table": 0}),
        nudge="Count the first call too. A call that finds its heap in the table is "
        "still a call, but it makes no more.",
        hints=[
            "The call for 6 calls 5, and that calls 4. You have seen all that happens "
            "inside the call for 4.",
            "When 4 has returned, 5 tries its other move. Is that heap in the table? "
            "Then do the same for 6.",
        ],
        reasoning="Each of the seven heaps from 6 down to 0 is worked out once, and "
        "five more calls are answered from the table. Every extra counter adds just "
        "two calls, where without a table it would multiply them by about 1.6.",
    ),
    Shuffled(
        name="table_lines",
        solution="""
            from math import inf


            def my_table_negamax(position, table):
                if position in table:
                    return table[position]
                best = position.outcome()
                if best is None:
                    best = -inf
                    for move in position.moves():
                        best = max(best, -my_table_negamax(position.play(move), table))
                table[position] = best
                return best
        """,
        judged_by=_table_search(),
        hints=[
            "Looking in the table comes before any other work.",
            "`outcome()` is None if the game goes on, and only then is there a loop. "
            "The value can be stored once it is final.",
        ],
        reasoning="Look first. Search only if you must, and store the value before you "
        "return.",
    ),
    _table_search(
        name="table_negamax",
        argument="my_table_negamax",
        solution=taught(table_negamax, "from math import inf"),
        hints=[
            "Start from negamax. `position in table` says whether it has been met.",
            "Pass the same `table` to every call, and store `table[position]` after "
            "the loop, when the value is final.",
        ],
        reasoning="Every call shares one dictionary, so what one branch finds out is "
        "there for all the others. The value is for the player to move, and so is the "
        "same whichever route led to the position.",
    ),
    DepthChooser(
        name="table_engine",
        argument="my_engine",
        limits=[
            STOPS_AT_ITS_DEPTH,
            PlayLimit(
                cases=lambda: [(Tree.parse("[[9, 2, 7], [8, 12, 3], [11, 6, 10]]"), 2)],
                # Three branches, the three leaves of the best, and one of each other.
                most=lambda tree, depth: 3 + 3 + 1 + 1,
                second_call=True,
                headline="The moves are right, but searching twice saves too little.",
                advice="That is for the second of two such calls. Is the best move "
                "stored for every state that is searched, including the root, and "
                "tried first next time? Does the table last from one call to the next? "
                "Does the search still prune?",
            ),
        ],
        hints=[
            "Start from `list(position.moves())`. The stored move is "
            "`my_table[position]`, which is set whenever a move beats `best`.",
            "If `position in my_table`, take its move out of the list with `remove`. "
            "Then put it back at the front with `insert(0, ...)`.",
        ],
        reasoning="The table changes only the order of the moves, so an old entry can "
        "cost time but never gives a wrong value. Each search leaves advice for the "
        "next, deeper one.",
        solution="""
            from math import inf

            my_table = {}


            def my_moves(position):
                moves = list(position.moves())
                if position in my_table:
                    moves.remove(my_table[position])
                    moves.insert(0, my_table[position])
                return moves


            def my_search(position, depth, alpha, beta):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                if depth <= 0:
                    return position.heuristic()
                best = -inf
                for move in my_moves(position):
                    after = position.play(move)
                    value = -my_search(after, depth - 1, -beta, -max(alpha, best))
                    if value > best:
                        best = value
                        my_table[position] = move
                    if best >= beta:
                        break
                return best


            def my_engine(position, depth):
                my_search(position, depth, -inf, inf)
                return my_table[position]
        """,
    ),
    ShortAnswer(
        name="routes",
        about=lambda: [Boards([OandX.parse(_REACHED)])],
        right=_routes,
        nudges={
            120: "That is every order of five marks, but the players must take turns.",
            6: "That is the number of orders for X's marks. O has a choice too.",
            8: "Each of X's orders goes with each of O's, so multiply.",
        },
        nudge="In how many orders could X have placed its marks? And O?",
        hints=[
            "X moves first, third and fifth. In how many orders can three cells be "
            "filled?",
            "O's two marks can come in either order, whatever X does.",
        ],
        reasoning="X's three marks can come in 3 × 2 × 1 orders, and O's two in 2. So "
        "negamax searches this board, and all that lies below it, twelve times.",
    ),
    _RememberingSearch(
        name="remembering",
        mistakes={
            "a bound read back as a value.": [
                lambda start, keeps=keeps: _careless_search(start, keeps)[0]
                for keeps in _BOUNDS_KEPT
            ]
        },
        cases=lambda: [*map(Tree.parse, _LEAST), *all_boards(), *_trees_with_repeats()],
        limits=[
            PlayLimit(
                cases=lambda: [OandX()],
                most=lambda board: _every_move() - 1,
                headline="The values are right, but the table or the pruning is lost.",
                advice="Together they must try fewer moves than a table does alone.",
            )
        ],
        hints=[
            "Look at the line that writes to the table. Is `best` always the true "
            "value when the loop ends?",
            "If `best >= beta` the true value may be higher. If `best <= alpha` it "
            "may be lower.",
            "The shortest fix stores `best` only when it lies strictly inside the "
            "window.",
        ],
        reasoning="Outside the window, `best` is only a bound, but the table returned "
        "it as the true value to a later call with a different window. Storing only "
        "values inside the window is safe. Storing bounds as bounds saves more.",
        solution="""
            from math import inf


            def remembering(start):
                table = {}

                def search(position, alpha, beta):
                    if position.outcome() is not None:
                        return position.outcome()
                    if position in table:
                        return table[position]
                    best = -inf
                    for move in position.moves():
                        after = position.play(move)
                        best = max(best, -search(after, -beta, -max(alpha, best)))
                        if best >= beta:
                            break
                    if alpha < best < beta:
                        table[position] = best
                    return best

                return search(start, -inf, inf)
        """,
    ),
    Function(
        name="quarter_turn",
        cases=lambda: ["".join(board.cells) for board in reversed(all_boards())][:600],
        reference=_turned,
        read=_marks,
        mistakes={
            "a turn anticlockwise.": lambda cells: _turned(cells, 3),
            "a half turn.": lambda cells: _turned(cells, 2),
            "a reflection in the diagonal: rows have become columns, but they also "
            "need reversing.": lambda cells: cells[::3] + cells[1::3] + cells[2::3],
        },
        hints=[
            "Number the cells on paper, and turn the paper. Which number is now at "
            "the top left?",
            "The new top row is the old left column, from the bottom up: cells 6, 3 "
            "and 0. Write down the other two rows.",
        ],
        reasoning="A symmetry is only a list that says where each cell comes from. Do "
        "this one four times, with and without a reflection, and you have all eight.",
        solution="""
            def quarter_turn(cells):
                return "".join(cells[n] for n in [6, 3, 0, 7, 4, 1, 8, 5, 2])
        """,
    ),
    ShortAnswer(
        name="deepening_cost",
        about=lambda: [
            Words(
                f"Each state has {_BRANCHING} moves. The last search has depth "
                f"{_DEPTH}."
            )
        ],
        right=lambda: round(
            100 * sum(_BRANCHING**d for d in range(1, _DEPTH)) / _BRANCHING**_DEPTH
        ),
        read=_percentage,
        within=0.2,
        nudges={
            300: "The shallower searches are much smaller than the last.",
            10: "That is the search of depth 3 alone. There were two before it.",
            0.11: "That is the right share. Now give it as a percentage.",
            111: "That is the whole cost. How much of it is extra?",
        },
        nudge="Add up the three shallower searches, and compare them with the last.",
        hints=[
            "The search of depth 1 has 10 leaves.",
            "Each search has ten times as many leaves as the one before.",
        ],
        reasoning="10 + 100 + 1,000 is only 11% of the 10,000 in the last search. "
        "In a tree that grows quickly, nearly all the work is on the bottom "
        "level, so starting again costs little.",
    ),
]
