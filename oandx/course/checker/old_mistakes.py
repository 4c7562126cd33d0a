"""Searches with known faults. An answer that behaves like one is told so."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

from oandx.course.checker.reference_answers import (
    best_moves,
    exact_value,
    for_first_player,
    value_for_first_player,
)
from oandx.position import Move

# Each key completes the sentence "This looks like ...".
Mistakes = dict[str, Callable[..., Any]]


def _negamax(
    position: Any,
    *,
    ending: Callable[[Any], Any] = lambda position: position.outcome(),
    sign: int = -1,
    start: tuple[float, ...] = (),
    pick: Callable[[list[float]], float] = lambda values: max(values, default=-inf),
) -> float:
    """Negamax, with each of its parts open to being got wrong."""

    def search(position: Any) -> float:
        outcome: float | None = ending(position)
        if outcome is not None:
            return outcome
        values = [sign * search(position.play(move)) for move in position.moves()]
        return pick([*start, *values])

    return search(position)


def _scored(score: Callable[[Any, float], float]) -> Callable[[Any], float]:
    """Negamax that scores finished games in some other way."""
    return partial(
        _negamax,
        ending=lambda p: None if p.outcome() is None else score(p, p.outcome()),
    )


def _both_maximise(position: Any, sign: int = 1) -> float:
    if position.outcome() is not None:
        return float(sign * position.outcome())
    return max(_both_maximise(position.play(m), -sign) for m in position.moves())


def _one_move_ahead(position: Any) -> float:
    if position.outcome() is not None:
        return float(position.outcome())
    return max(-(position.play(move).outcome() or 0) for move in position.moves())


VALUE_MISTAKES: Mistakes = {
    "a missing minus sign. The value of the position after a move is for the "
    "opponent, and what is good for them is bad for the player choosing.": partial(
        _negamax, sign=1
    ),
    "a best so far that starts at 0. When every move loses, none of them beats 0, "
    "so a loss comes out as a draw.": partial(_negamax, start=(0,)),
    "a `return` inside the loop: only the first move is ever tried. Check how far "
    "that line is indented.": partial(_negamax, pick=lambda values: values[0]),
    "keeping the value of the last move, whether or not it is the best so far.": (
        partial(_negamax, pick=lambda values: values[-1])
    ),
    "the wrong player maximising: each player picks the move that is worst for "
    "them. Negate each value first, and then take the largest.": partial(
        _negamax, pick=min
    ),
    "both players maximising the same value, so that the opponent helps instead of "
    "resisting.": _both_maximise,
    "a finished game scored for the wrong side. `outcome()` is already for the "
    "player to move, who on a won board is the loser.": _scored(lambda p, v: -v),
    "a finished game always scored for X. Every value here must be for the player "
    "to move, as `outcome()` is.": _scored(for_first_player),
    "a value for X, whoever is to move. The search is sound, but the answer must be "
    "for the player whose turn it is.": value_for_first_player,
    "a value for the player who has just moved. It must be for the player who is "
    "about to.": lambda position: -exact_value(position),
    "testing for a full board before testing for a line. The last move can fill the "
    "board and win.": _scored(lambda p, value: value if "." in p.cells else 0),
    "a draw being taken for an unfinished game. `if outcome:` is false for 0 as well "
    "as for None; ask `if outcome is not None:`.": partial(
        _negamax, ending=lambda position: position.outcome() or None
    ),
    "a search that never asks whether the game is over.": partial(
        _negamax, ending=lambda position: None
    ),
    "play going on after a win. A game can end before the board is full.": partial(
        _negamax, ending=lambda p: None if "." in p.cells else p.outcome()
    ),
    "looking only one move ahead. To value the position after a move, the function "
    "must call itself.": _one_move_ahead,
    "values that shrink by 0.9 a move. That cures dawdling, but this exercise wants "
    "the plain value.": partial(_negamax, pick=lambda values: 0.9 * max(values)),
}

Window = Callable[[float, float], tuple[float, float]]


def pruned(
    position: Any,
    *,
    alpha: float = -inf,
    beta: float = inf,
    window: Window = lambda alpha, beta: (-beta, -alpha),
    cut: Callable[[float, float], bool] = lambda alpha, beta: alpha >= beta,
) -> float:
    """Alpha-beta: right as it stands, wrong with another `window` or `cut`."""
    if position.outcome() is not None:
        return float(position.outcome())
    best = -inf
    for move in position.moves():
        low, high = window(max(alpha, best), beta)
        after = position.play(move)
        best = max(best, -pruned(after, alpha=low, beta=high, window=window, cut=cut))
        if cut(max(alpha, best), beta):
            break
    return best


WINDOW_MISTAKES: Mistakes = {
    "a window that is negated but not swapped. The least that you will accept sets "
    "the most that your opponent can get.": partial(
        pruned, window=lambda alpha, beta: (-alpha, -beta)
    ),
    "a window that is swapped but not negated. Alpha and beta are values, so they "
    "change sign when the view changes.": partial(
        pruned, window=lambda alpha, beta: (beta, alpha)
    ),
    "a cut-off test that is the wrong way round. Stop when alpha has reached beta.": (
        partial(pruned, cut=lambda alpha, beta: alpha <= beta)
    ),
}

PRUNING_MISTAKES: Mistakes = {
    "a search that never cuts off. Does alpha rise as better moves are found, is it "
    "passed down, negated and swapped with beta, and does the loop stop once it "
    "reaches beta?": partial(pruned, cut=lambda alpha, beta: False),
    "`>` where `>=` would do. A move that can at best tie with one already found "
    "needs no more looking at.": partial(pruned, cut=lambda alpha, beta: alpha > beta),
    "passing down only one end of the window. A bound from far up the tree can "
    "still cut off a branch deep below.": partial(
        pruned, window=lambda alpha, beta: (-inf, -alpha)
    ),
}


def _values(position: Any) -> dict[Move, float]:
    """What each move is worth to the player who makes it."""
    return {move: -exact_value(position.play(move)) for move in position.moves()}


def _first_above(position: Any, floor: float) -> Move:
    return best_moves(position)[0] if exact_value(position) > floor else None


def _bound_for_a_tie(position: Any) -> Move:
    best, choice = -inf, None
    for move in position.moves():
        value = -pruned(position.play(move), beta=-best)
        if value >= best:
            best, choice = value, move
    return choice


_WRONG_SIDE = (
    "choosing the move that is best for the opponent. The value of the position "
    "after a move is theirs, so you want it low."
)
MOVE_MISTAKES: Mistakes = {
    "returning the best score in place of the move that earns it. Keep both as you "
    "go.": exact_value,
    "returning the opponent's score in place of the move that leads to it.": (
        lambda position: -exact_value(position)
    ),
    "returning a place in the list of moves, and not the move at that place.": (
        lambda position: position.moves().index(best_moves(position)[0])
    ),
    "having no move when every move loses. A best so far that starts at -1 is never "
    "beaten then, but a lost player must still move.": partial(_first_above, floor=-1),
    "choosing a move only when it wins. With no win to be had, a draw or even a "
    "loss must do.": partial(_first_above, floor=0),
    _WRONG_SIDE: lambda p: min(p.moves(), key=_values(p).__getitem__),
    # The same fault, breaking ties the other way. The space makes it another key.
    _WRONG_SIDE + " ": lambda p: min(p.moves()[::-1], key=_values(p).__getitem__),
    "choosing what is best for X, even on O's turn.": lambda p: max(
        p.moves(), key=lambda move: for_first_player(p, _values(p)[move])
    ),
    "always taking the first move. Is there a `return` inside the loop?": (
        lambda position: position.moves()[0]
    ),
    "always taking the last move. Is the best value so far kept up to date, and is "
    "it the best move that you return?": lambda position: position.moves()[-1],
    "a pruned bound taken for a tie. After a cut-off the value means only `no better "
    "than this`, and the move may be far worse.": _bound_for_a_tie,
}
