"""Tables, symmetry and iterative deepening."""

from dataclasses import dataclass
from typing import Any, Self

from oandx.exercises.answers import Misread
from oandx.exercises.card import Words
from oandx.exercises.cases import all_boards
from oandx.exercises.feedback import Rejected
from oandx.exercises.kinds import Function, Prediction, ValueSearch
from oandx.exercises.kinds.attempt import Attempt, Case
from oandx.games.noughts.board import OandX
from oandx.measure.game_tree import game_tree
from oandx.search.alphabeta import alphabeta


def _routes() -> int:
    board = OandX.parse("XO./XO./..X")
    played = (facts["position"] for facts in game_tree(OandX(), 5).nodes.values())
    return sum(each == board for each in played)


def _marks(answer: Any) -> str:
    if isinstance(answer, str | list | tuple) and len(answer) == 9:
        return "".join(map(str, answer))
    raise Misread("the nine marks, as a string, a list or a tuple")


def _turned(cells: str, turns: int = 1) -> str:
    for _ in range(turns):
        rows = [cells[6:], cells[3:6], cells[:3]]
        cells = "".join(map("".join, zip(*rows, strict=True)))
    return cells


@dataclass(frozen=True, kw_only=True)
class _RememberingSearch(ValueSearch):
    """Right values, with less work than alpha-beta needs without a table."""

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        played = []

        class Counted(OandX):
            def play(self, move: int) -> Self:
                played.append(move)
                return super().play(move)

        alphabeta(Counted())
        without = len(played)
        played.clear()
        attempt.run((Counted(),), 20, shown=(OandX(),))
        if len(played) >= without:
            raise Rejected(
                "The values are right, but the table saves nothing.",
                Words(
                    f"From the empty board it tries {len(played):,} moves. Alpha-beta "
                    f"with no table tries {without:,}."
                ),
            )
        return summary


TASKS = [
    Prediction(
        name="routes",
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
        "negamax searches this board, and all that lies below it, twelve times over.",
    ),
    _RememberingSearch(
        name="remembering",
        trees=False,
        hints=[
            "Look at the line that writes to the table. Is `best` always the true "
            "value when the loop ends?",
            "If `best >= beta` the true value may be higher. If `best <= alpha` it "
            "may be lower.",
            "The shortest mend stores `best` only when it lies strictly inside the "
            "window.",
        ],
        reasoning="Outside the window, `best` is only a bound, but the table handed it "
        "back as the true value to a later call with a different window. Storing only "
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
    Prediction(
        name="deepening_cost",
        right=lambda: sum(10**depth for depth in range(1, 5)),
        nudges={
            10_000: "That is the last search alone. Add the three before it.",
            40_000: "The shallower searches are much smaller than the last.",
        },
        nudge="Work out the number for each of the four searches, and add them up.",
        hints=[
            "The search of depth 1 guesses at 10 positions.",
            "Each search guesses at ten times as many as the one before.",
        ],
        reasoning="10 + 100 + 1,000 + 10,000 is only 11% more than the last search "
        "alone. In a tree that grows quickly, nearly all the work is on the bottom "
        "level, so starting again costs little.",
    ),
]
