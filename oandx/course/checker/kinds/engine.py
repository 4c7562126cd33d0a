"""The student's own engine, `my_engine(position, depth)`, whatever its heuristic."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from oandx.course.checker.card import Words
from oandx.course.checker.cases import unfinished_boards
from oandx.course.checker.kinds.attempt import Attempt, Case
from oandx.course.checker.kinds.function import Function
from oandx.course.checker.old_mistakes import MOVE_MISTAKES
from oandx.course.checker.reference_answers import best_moves
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import Move

_TREES = [
    "[[3, 5], [2, 9]]",
    "[[3, 4], [3, 1]]",
    "[[2, 9], [3, 5]]",
    "[[[1, 4], [6, 2]], [[5, 7], [8, 3]]]",
    "[[[3, 5], [6, 9]], [[1, 2], [8, 4]]]",
]


def _to_the_end() -> Iterator[tuple[Any, int]]:
    """Searches too deep to need a guess, so that any heuristic gives one answer."""
    for text in _TREES:
        yield Tree.parse(text), 4
    small = [board for board in unfinished_boards() if len(board.moves()) <= 4]
    for board in small[::13]:
        yield board, 4


def _deep_enough(chooser: Callable[[Any], Move]) -> Callable[[Any, int], Move]:
    return lambda position, depth: chooser(position)


@dataclass(frozen=True, kw_only=True)
class Engine(Function):
    """It must choose a best move wherever its depth reaches the end of the game."""

    cases: Callable[[], Iterable[Any]] = _to_the_end
    reference: Callable[..., Any] = lambda position, depth: best_moves(position)[0]
    accept: Callable[..., bool] | None = lambda move, p, depth: move in best_moves(p)
    mistakes: Mapping[str, Callable[..., Any]] = field(
        default_factory=lambda: {w: _deep_enough(f) for w, f in MOVE_MISTAKES.items()}
    )
    argument: str = "my_engine"

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        case = OandX.parse("X../.O./..."), 2
        attempt.run(case)
        most = 7 + 7 * 6
        if (played := attempt.plays(case[0])) > most:
            rows = [("It tried", f"{played:,} moves"), ("Depth 2 has", f"{most} moves")]
            advice = Words("Each call must pass on `depth - 1`, and stop at 0.")
            raise attempt.wrong(case, "Your engine looks too deep.", rows, [advice])
        return summary
