"""The two searches that several lessons ask for, with their cases and mistakes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from oandx.course.checker.answer_readers import Reader, number, quote
from oandx.course.checker.card import Block, Words
from oandx.course.checker.cases import Case, all_boards, small_trees
from oandx.course.checker.explanations import prove_value, why
from oandx.course.checker.function_under_test import Attempt
from oandx.course.checker.mistakes import (
    NEGAMAX,
    SMALL_BOARD_DEPTH_MISTAKES,
    VALUE_MISTAKES,
    Mistakes,
)
from oandx.course.checker.reference_answers import exact_value
from oandx.course.checker.tasks.function import Function
from oandx.course.stepper.convention import Convention, Returns
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import Heuristic, other


@dataclass(frozen=True, kw_only=True)
class ValueSearch(Function):
    """`search(position)`: the exact value, on every 3x3 board and on textbook trees."""

    cases: Callable[[], Iterable[Any]] = lambda: [*all_boards(), *small_trees()]
    reference: Callable[..., Any] = exact_value
    read: Reader = number
    proof: Callable[..., Sequence[Block]] = prove_value
    mistakes: Mistakes = field(default_factory=lambda: VALUE_MISTAKES)
    view: str | None = "mover"
    returns: Returns | None = "value"

    def convention(self, case: Case) -> Convention:
        return replace(super().convention(case), exact=True, depth=inf)

    def advise(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> list[Block]:
        advice = super().advise(attempt, case, answer, cases)
        if not advice and isinstance(answer, tuple):
            return [Words("Return the value alone, with nothing beside it.")]
        if isinstance(case[0], Tree) and isinstance(cases[0][0], OandX):
            any_game = Words(
                "It is right on every noughts and crosses board tried. But a search "
                "should work for any game: it may use only `moves`, `play` and "
                "`outcome`, and values may be any numbers, far above 1 or below -1."
            )
            return advice or [any_game]
        return advice


def centre_and_corners(board: OandX) -> float:
    """A second heuristic, to catch a search that ignores the one that it is given."""
    cells, mover = board.cells, board.player
    return sum(
        worth * ((cells[n] == mover) - (cells[n] == other(mover)))
        for n, worth in {0: 0.125, 2: 0.125, 4: 0.25, 6: 0.125, 8: 0.125}.items()
    )


def _depth_cases() -> Iterator[tuple[OandX, int, Heuristic]]:
    for depth in range(4):
        for n, board in enumerate(all_boards()[::23]):
            yield board, depth, centre_and_corners if n % 3 else OandX.line_dominance


def _prove_depth(board: OandX, depth: int, heuristic: Heuristic) -> list[Block]:
    if board.outcome() is not None:
        words = f"The game is over, so its value for {board.player} needs no guess."
    elif depth == 0:
        words = "There is no depth left, so the value is the heuristic's guess."
    else:
        values = [-NEGAMAX(board.play(m), depth - 1, heuristic) for m in board.moves()]
        listed = ", ".join(map(quote, values))
        words = f"Seen that far, the moves are worth {listed} to {board.player}."
    return [why(words)]


@dataclass(frozen=True, kw_only=True)
class DepthSearch(Function):
    """`lookahead(position, depth, heuristic)`, on 3x3 boards at depths 0 to 3."""

    cases: Callable[[], Iterable[Any]] = _depth_cases
    reference: Callable[..., Any] = NEGAMAX
    read: Reader = number
    proof: Callable[..., Sequence[Block]] = _prove_depth
    mistakes: Mistakes = field(default_factory=lambda: SMALL_BOARD_DEPTH_MISTAKES)
    view: str | None = "mover"
    returns: Returns | None = "value"

    def convention(self, case: Case) -> Convention:
        return replace(super().convention(case), exact=True, depth=case[1])
