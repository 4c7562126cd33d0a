"""The other searches that a student builds, each with its cases and usual faults."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from math import inf
from typing import Any

from oandx.course.checker.answers import Reader, number, quote, result
from oandx.course.checker.card import Block, Words
from oandx.course.checker.cases import all_boards
from oandx.course.checker.evidence import prove_result
from oandx.course.checker.kinds.function import Function
from oandx.course.checker.kinds.value import ValueSearch, prove_value
from oandx.course.checker.old_mistakes import VALUE_MISTAKES, Mistakes
from oandx.course.checker.reference_answers import exact_result, exact_value
from oandx.games.noughts import OandX
from oandx.position import Heuristic, other


def _evaluate(board: OandX, pick: Callable[[OandX, list[str]], str]) -> str:
    results = [_evaluate(board.play(move), pick) for move in board.moves()]
    return board.winner() or pick(board, results)


def _picking(pick: Callable[[OandX, list[str]], str]) -> Callable[[OandX], str]:
    return partial(_evaluate, pick=pick)


def _best(player: str, results: list[str]) -> str:
    return max(results, key=[other(player), "draw", player].index)


_RESULT_MISTAKES: Mistakes = {
    "a `return` inside the loop: only the first move is ever tried.": _picking(
        lambda board, results: results[0]
    ),
    "keeping the result of the last move, whether or not it is the best so far.": (
        _picking(lambda board, results: results[-1])
    ),
    "settling for the first draw. A later move may win.": _picking(
        lambda b, results: next(
            (r for r in results if r != other(b.player)), results[0]
        )
    ),
    'a best so far that starts at "draw". If every move loses, the board is lost.': (
        _picking(lambda board, results: _best(board.player, [*results, "draw"]))
    ),
    "a draw that is never kept. With no win to be had, a draw beats a loss.": _picking(
        lambda b, results: b.player if b.player in results else other(b.player)
    ),
    "both players choosing what is best for X.": _picking(lambda b, r: _best("X", r)),
    "each player choosing what is best for the other. After a move, `.player` is the "
    "opponent.": _picking(lambda board, results: _best(other(board.player), results)),
}


@dataclass(frozen=True, kw_only=True)
class ResultSearch(Function):
    """`evaluate(board)`: "X", "O" or "draw", on every 3x3 board."""

    cases: Callable[[], Iterable[Any]] = all_boards
    reference: Callable[..., Any] = exact_result
    read: Reader = result
    mistakes: Mapping[str, Callable[..., Any]] = field(
        default_factory=_RESULT_MISTAKES.copy
    )
    proof: Callable[..., Sequence[Block]] = prove_result


def _seen_ahead(
    position: Any,
    depth: int,
    heuristic: Heuristic,
    *,
    sign: int = -1,
    start: float = -inf,
    depth_first: bool = False,
) -> float:
    def search(position: Any, depth: int) -> float:
        if position.outcome() is not None and not (depth_first and depth == 0):
            return float(position.outcome())
        if depth == 0:
            return heuristic(position)
        afters = map(position.play, position.moves())
        return max(start, *(sign * search(after, depth - 1) for after in afters))

    return search(position, depth)


def centre_and_corners(board: OandX) -> float:
    """A second heuristic, to show up a search that ignores the one it is handed."""
    cells, mover = board.cells, board.player
    return sum(
        worth * ((cells[n] == mover) - (cells[n] == other(mover)))
        for n, worth in {0: 0.125, 2: 0.125, 4: 0.25, 6: 0.125, 8: 0.125}.items()
    )


def _depth_cases() -> Iterator[tuple[OandX, int, Heuristic]]:
    for depth in range(4):
        for n, board in enumerate(all_boards()[::23]):
            yield board, depth, centre_and_corners if n % 3 else OandX.line_dominance


def _why_depth(board: OandX, depth: int, heuristic: Heuristic) -> list[Block]:
    if board.outcome() is not None:
        words = f"The game is over, so its value for {board.player} needs no guess."
    elif depth == 0:
        words = "There is no depth left, so the heuristic's guess stands as it is."
    else:
        values = [
            -_seen_ahead(board.play(m), depth - 1, heuristic) for m in board.moves()
        ]
        listed = ", ".join(map(quote, values))
        words = f"Seen that far, the moves are worth {listed} to {board.player}."
    return [Words(words, "Why.")]


_DEPTH_MISTAKES: Mistakes = {
    "testing the depth before testing for the end of the game. A finished game needs "
    "no guess.": partial(_seen_ahead, depth_first=True),
    "a missing minus sign. The value after a move is for the opponent.": partial(
        _seen_ahead, sign=1
    ),
    "a best so far that starts at 0.": partial(_seen_ahead, start=0),
    "a guess that is negated. The heuristic is already for the player to move.": (
        lambda p, depth, guess: _seen_ahead(p, depth, lambda at: -guess(at))
    ),
    "a depth that never runs out. Each call must pass on `depth - 1`.": (
        lambda p, depth, guess: _seen_ahead(p, 9 if depth else 0, guess)
    ),
    "looking one move too far.": lambda p, d, guess: _seen_ahead(p, d + 1, guess),
    "using the board's own heuristic, and not the one that was handed over.": (
        lambda p, depth, guess: _seen_ahead(p, depth, OandX.heuristic)
    ),
}


@dataclass(frozen=True, kw_only=True)
class DepthSearch(Function):
    """`lookahead(position, depth, heuristic)`, on 3x3 boards at depths 0 to 3."""

    cases: Callable[[], Iterable[Any]] = _depth_cases
    reference: Callable[..., Any] = _seen_ahead
    read: Reader = number
    mistakes: Mapping[str, Callable[..., Any]] = field(
        default_factory=_DEPTH_MISTAKES.copy
    )
    proof: Callable[..., Sequence[Block]] = _why_depth
    view: str | None = "mover"


@cache
def _twice_every_move() -> int:
    return 2 * sum(len(board.moves()) for board in all_boards())


def _ignoring_the_table(function: Callable[[Any], Any]) -> Callable[[Any, Any], Any]:
    return lambda position, table: function(position)


@dataclass(frozen=True, kw_only=True)
class TableSearch(ValueSearch):
    """`search(position, table)`, handed an empty dictionary: it must save work."""

    cases: Callable[[], Iterable[Any]] = lambda: [
        (board, {}) for board in [*all_boards()[:-1:7], OandX()]
    ]
    reference: Callable[..., Any] = _ignoring_the_table(exact_value)
    mistakes: Mapping[str, Callable[..., Any]] = field(
        default_factory=lambda: {
            words: _ignoring_the_table(each) for words, each in VALUE_MISTAKES.items()
        }
    )
    proof: Callable[..., Sequence[Block]] = _ignoring_the_table(prove_value)
    budget: Callable[..., float] | None = lambda board, table: _twice_every_move()
    over_budget: str = (
        "With a table, each position is searched only once. Is every value written to "
        "the table, is it looked up first, and is the same table passed down?"
    )
    trees: bool = False
