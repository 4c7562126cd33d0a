"""The catalogue of mistakes: faulty searches, each under the words that describe it.

An answer that behaves like one of them on every case seen is told so. The words
complete "This looks like ...". Different code can give the same answers, so they
describe what the search does, and ask about the code.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import inf
from operator import eq, ge, gt, le, methodcaller
from typing import Any, NamedTuple, Self

from oandx.course.checker.cases import Case, copy_of
from oandx.course.checker.reference_answers import (
    best_moves,
    exact_value,
    for_first_player,
    result_of,
    value_for_first_player,
)
from oandx.games.noughts import OandX
from oandx.position import Heuristic, Move, other

Faulty = Callable[..., Any]
# A mistake that can be written in several ways has a list of functions.
Mistakes = Mapping[str, Faulty | Sequence[Faulty]]
Pick = Callable[[list[float]], float]
# In place of an answer: the function stopped with an error.
ERROR = object()
_CONVINCING = 5  # poor moves that a mistake would force, and that were played
# Which of its tied moves a chooser takes: (if they win or lose, if they draw).
_TIE_BREAKS = [(0, 0), (-1, -1), (0, -1)]


class Tied(tuple[Move, ...]):
    """The moves that a faulty chooser rates best. It may play any of them."""

    are_draws = False


def likely_mistake(
    mistakes: Mistakes,
    seen: Sequence[tuple[Case, Any]],
    agree: Callable[[Any, Any], bool] = eq,
) -> str | None:
    """The words of the mistake that explains every (case, answer), if only one does.

    Put a wrong answer first, since it rules out most mistakes at once.
    """
    found = [
        words
        for words, ways in mistakes.items()
        if any(_explains(faulty, seen, agree) for faulty in ways_of(ways))
    ]
    return found[0] if len(found) == 1 else None


def adapted(mistakes: Mistakes, adapt: Callable[[Faulty], Faulty]) -> Mistakes:
    """The same mistakes, for a function that is called in another way."""
    return {words: list(map(adapt, ways_of(m))) for words, m in mistakes.items()}


def ways_of(mistake: Faulty | Sequence[Faulty]) -> Sequence[Faulty]:
    return [mistake] if callable(mistake) else mistake


def _explains(
    faulty: Faulty, seen: Sequence[tuple[Case, Any]], agree: Callable[[Any, Any], bool]
) -> bool:
    ties = []
    for case, answer in seen:
        try:
            theirs = faulty(*copy_of(case))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            theirs = ERROR
        if any(each is None or each is ERROR for each in (answer, theirs)):
            if answer is not theirs:
                return False
        elif isinstance(theirs, Tied):
            if not any(agree(answer, move) for move in theirs):
                return False
            ties.append((case[0], answer, theirs))
        elif not agree(answer, theirs):
            return False
    # A search that rates most moves alike would fit any chooser. So it must break
    # ties as this one does, or else leave no right move on several boards.
    return (
        any(answer is None for _, answer in seen)  # No tie could explain that.
        or any(
            all(
                answer == tied[if_drawn if tied.are_draws else if_decided]
                for _, answer, tied in ties
            )
            for if_decided, if_drawn in _TIE_BREAKS
        )
        or sum(not {*tied} & {*best_moves(at)} for at, _, tied in ties) >= _CONVINCING
    )


# Searches for a value


def _no_guess(position: Any) -> float:
    return 0


@dataclass(frozen=True, eq=False)
class Negamax:
    """Right as it stands, and wrong with any field changed."""

    ending: Callable[[Any], float | None] = methodcaller("outcome")
    factor: float = -1  # A value is multiplied by this on its way up.
    start: float = -inf
    mine: Pick = max  # How the player to move at the top picks among the values.
    theirs: Pick = max
    depth_first: bool = False

    def __call__(
        self, position: Any, depth: float = inf, guess: Heuristic = _no_guess
    ) -> float:
        return _value(self, position, depth, guess, True)


@lru_cache(maxsize=50_000)
def _value(
    search: Negamax, position: Any, depth: float, guess: Heuristic, mine: bool
) -> float:
    outcome = search.ending(position)
    if depth == 0 and (outcome is None or search.depth_first):
        return guess(position)
    if outcome is not None:
        return outcome
    values = [
        search.factor * _value(search, position.play(move), depth - 1, guess, not mine)
        for move in position.moves()
    ]
    pick = search.mine if mine else search.theirs
    return max(search.start, pick(values)) if values else search.start


NEGAMAX = Negamax()


def _picking(pick: Pick) -> Negamax:
    return Negamax(mine=pick, theirs=pick)


def _scoring(score: Callable[[Any, float], float]) -> Negamax:
    return Negamax(lambda at: None if at.outcome() is None else score(at, at.outcome()))


def _until(enough: float) -> Negamax:
    """It stops at the first move that is worth so much."""
    return _picking(lambda found: next((v for v in found if v >= enough), max(found)))


def _losing_the_position(position: Any) -> float:
    if position.outcome() is not None:
        return float(position.outcome())
    values = []
    for move in position.moves():
        position = position.play(move)
        values.append(-_losing_the_position(position))
    return max(values)


_FIRST = _picking(lambda values: values[0])
_LAST = _picking(lambda values: values[-1])
_MINUS_SIGN = (
    "a missing minus sign. The value of the position after a move is for the "
    "opponent, and what is good for them is bad for the player choosing."
)
_FIRST_ONLY = (
    "a search in which only the first move counts. Is a `return` or a `break` inside "
    "the loop always reached? Check how far it is indented, and that any test before "
    "it is not the wrong way round."
)
_LAST_ONLY = "keeping what the last move gives, whether or not it is the best so far."
_FULL_BOARD = (
    "testing for a full board before testing for a line. The last move can fill the "
    "board and win."
)

VALUE_MISTAKES: Mistakes = {
    _MINUS_SIGN: Negamax(factor=1),
    "a best so far that starts at 0. When every move loses, none of them beats 0, "
    "so a loss comes out as a draw.": Negamax(start=0),
    "a best so far that starts at a number which is not low enough. Start it at "
    "`-inf`, after `from math import inf`.": [
        Negamax(start=-size) for size in (1, 2, 9, 10, 99, 100, 999, 1000)
    ],
    "a search that stops once it has found a move worth 1. That is safe on a board, "
    "but in other games a later move may be worth more.": [
        _until(1),
        _picking(lambda values: 1 if 1 in values else max(values)),
    ],
    _FIRST_ONLY: _FIRST,
    _LAST_ONLY: _LAST,
    "the wrong player maximising: each player picks the move that is worst for "
    "them. Negate each value first, and then take the largest.": _picking(min),
    "both players maximising the same value, so that the opponent helps instead of "
    "resisting.": Negamax(theirs=min),
    "a finished game scored for the wrong side. `outcome()` is already for the "
    "player to move, who on a won board is the loser.": _scoring(lambda at, v: -v),
    "a finished game always scored for X. Every value here must be for the player "
    "to move, as `outcome()` is.": _scoring(for_first_player),
    "a value for X, whoever is to move. The search is sound, but the answer must be "
    "for the player whose turn it is.": value_for_first_player,
    "a value for the player who has just moved. It must be for the player who is "
    "about to move.": lambda position: -exact_value(position),
    _FULL_BOARD: _scoring(lambda at, value: value if "." in at.cells else 0),
    "a draw being taken for an unfinished game. `if outcome:` is false for 0 as well "
    "as for None; ask `if outcome is not None:`.": Negamax(
        lambda at: at.outcome() or None
    ),
    "a search that never uses the outcome of a finished game.": Negamax(
        lambda at: None
    ),
    "play going on after a win. A game can end before the board is full.": Negamax(
        lambda at: None if "." in at.cells else at.outcome()
    ),
    "looking only one move ahead. Does the value of each move come from a search of "
    "the position after it?": partial(NEGAMAX, depth=1),
    "a position that is lost inside the loop. After `position = position.play(move)`, "
    "the next move is played on top of this one, and not in place of it. Give the new "
    "position a name of its own, such as `after`.": _losing_the_position,
    "values that shrink by 0.9 a move. That makes a search take the quickest win, "
    "but this exercise wants the plain value.": Negamax(factor=-0.9),
}

DEPTH_MISTAKES: Mistakes = {
    "testing the depth before testing for the end of the game. A finished game needs "
    "no guess.": Negamax(depth_first=True),
    _MINUS_SIGN: Negamax(factor=1),
    "a best so far that starts at 0.": Negamax(start=0),
    _FIRST_ONLY: _FIRST,
    "a guess that is negated. The heuristic is already for the player to move.": (
        lambda at, depth, guess: NEGAMAX(at, depth, lambda end: -guess(end))
    ),
    "looking one move too far.": lambda at, depth, guess: NEGAMAX(at, depth + 1, guess),
}
# These suit only a 3x3 board: in a bigger game, the first would never finish.
SMALL_BOARD_DEPTH_MISTAKES: Mistakes = {
    **DEPTH_MISTAKES,
    "a depth that never reaches 0. Each call must pass on `depth - 1`.": (
        lambda at, depth, guess: NEGAMAX(at, inf if depth else 0, guess)
    ),
    "using the board's own evaluation function, and not the one that it was given.": (
        lambda at, depth, guess: NEGAMAX(at, depth, OandX.heuristic)
    ),
}


# Searches for "X", "O" or "draw"


def _result(search: Faulty) -> Faulty:
    return lambda board: result_of(board, search(board))


_ALL_FOR = {True: Negamax(theirs=min), False: Negamax(mine=min)}

RESULT_MISTAKES: Mistakes = {
    _FIRST_ONLY: _result(_FIRST),
    _LAST_ONLY: _result(_LAST),
    "stopping at the first draw. A later move may win.": _result(_until(0)),
    "a search in which an unfinished board is never lost. If every move loses, the "
    'result is the other player. Does the best so far start at "draw"? Does the '
    "result of each move come from a search?": _result(Negamax(start=0)),
    "a draw that is never kept. With no win to be had, a draw beats a loss.": _result(
        _picking(lambda values: 1 if 1 in values else -1)
    ),
    "both players choosing what is best for X.": _result(
        lambda board: _ALL_FOR[board.player == "X"](board)
    ),
    "each player choosing what is best for the other. After a move, `.player` is the "
    "opponent.": _result(_picking(min)),
}


# Alpha-beta


@dataclass(frozen=True)
class AlphaBeta:
    """Right as it stands, and wrong with another `window` or `cut`."""

    window: Callable[[float, float], tuple[float, float]] = lambda a, b: (-b, -a)
    cut: Callable[[float, float], bool] = ge
    # Two other ways to write it, which are as right. They give different wrong answers.
    returns_alpha: bool = False
    returns_beta: bool = False

    def __call__(self, position: Any, alpha: float = -inf, beta: float = inf) -> float:
        if position.outcome() is not None:
            return float(position.outcome())
        best = alpha if self.returns_alpha else -inf
        for move in position.moves():
            best = max(best, -self(position.play(move), *self.window(alpha, beta)))
            alpha = max(alpha, best)
            if self.cut(alpha, beta):
                return beta if self.returns_beta else best
        return best


ALPHA_BETA = AlphaBeta()


def _in_each_style(**fault: Any) -> list[Faulty]:
    styles = [(False, False), (True, False), (True, True)]
    return [AlphaBeta(**fault, returns_alpha=a, returns_beta=b) for a, b in styles]


WINDOW_MISTAKES: Mistakes = {
    "a window that is not both negated and swapped. Neither `(-alpha, -beta)` nor "
    "`(beta, alpha)` will do. The least that you will accept, negated, is the most "
    "that your opponent can get, so pass on `(-beta, -alpha)`.": [
        *_in_each_style(window=lambda alpha, beta: (-alpha, -beta)),
        *_in_each_style(window=lambda alpha, beta: (beta, alpha)),
    ],
    "a window that is passed down as it is. For the opponent it must be negated and "
    "swapped.": _in_each_style(window=lambda alpha, beta: (alpha, beta)),
    _FIRST_ONLY: [_FIRST, *_in_each_style(cut=le)],
}

# These give right values, and are told apart by the leaves that they look at.
PRUNING_MISTAKES: Mistakes = {
    "a search that never cuts off. Does alpha rise as better moves are found, is it "
    "passed down, negated and swapped with beta, and does the loop stop once it "
    "reaches beta?": AlphaBeta(cut=lambda alpha, beta: False),
    "`>` where `>=` would do. A move that can at best tie with one already found "
    "needs no more looking at.": AlphaBeta(cut=gt),
    "passing down only one end of the window. A bound from far up the tree can "
    "still cut off a branch deep below.": AlphaBeta(lambda alpha, beta: (-inf, -alpha)),
}


# Choosers of a move. Those that take a depth are for an engine's cases.


def _best_by(position: Any, rate: Callable[[Move], float], top: Pick = max) -> Tied:
    values = {move: rate(move) for move in position.moves()}
    best = top(list(values.values()))
    tied = Tied(move for move in values if values[move] == best)
    tied.are_draws = best == 0
    return tied


def _choosers(
    search: Negamax = NEGAMAX,
    *,
    top: Pick = max,
    ahead: float = inf,
    seen_as: Callable[[Any], Any] = lambda position: position,
) -> list[Faulty]:
    """A chooser built on this search, and one that also prefers a quick win."""

    def choose(search: Negamax, position: Any, depth: float = inf) -> Tied:
        start = seen_as(position)

        def rate(move: Move) -> float:
            after = start.play(move)
            return search.factor * _value(search, after, ahead - 1, _no_guess, False)

        return _best_by(position, rate, top)

    hurried = replace(search, factor=0.9 * search.factor)
    return [partial(choose, search), partial(choose, hurried)]


def _first_above(floor: float, position: Any, depth: float = inf) -> Move:
    return Tied(best_moves(position)) if exact_value(position) > floor else None


def _pruning_chooser(
    window: Callable[[float], tuple[float, float]],
    better: Callable[[float, float], bool] = gt,
) -> Faulty:
    def choose(position: Any, depth: float = inf) -> Move:
        best, choice = -inf, None
        for move in position.moves():
            value = -ALPHA_BETA(position.play(move), *window(best))
            if better(value, best):
                best, choice = value, move
        return choice

    return choose


def _best_for_x(position: Any, depth: float = inf) -> Tied:
    return _best_by(position, lambda m: value_for_first_player(position.play(m)))


BEST_FOR_X = "choosing what is best for X, even on O's turn."
BOUND_FOR_A_TIE = (
    "a pruned bound taken for a tie. After a cut-off the value means only `no better "
    "than this`, and the move may be far worse."
)
_ANY_CHOOSER: Mistakes = {
    "choosing the move that is best for the opponent. For whom is the value of the "
    "position after a move, and so do you want it high or low?": _choosers(top=min),
    "always taking the first move. Is there a `return` inside the loop? Can its test "
    "ever succeed? A number never equals a string.": lambda position, *_: (
        position.moves()[0]
    ),
    "always taking the last move. Is the best value so far kept up to date, and is "
    "it the best move that you return?": lambda position, *_: position.moves()[-1],
    "having no move when every move loses. A lost player must still move, so the "
    "first move must always beat the best so far.": partial(_first_above, -1),
    "choosing a move only when it wins. With no win to be had, a draw or even a "
    "loss must do.": partial(_first_above, 0),
    BOUND_FOR_A_TIE: _pruning_chooser(lambda best: (-inf, -best), ge),
    "a missing minus sign inside the search. The value of the position after a move "
    "is for the opponent.": [
        *_choosers(Negamax(factor=1)),
        *_choosers(Negamax(factor=1), top=min),
    ],
    "max and min changing places below the first move. After your move it is the "
    "opponent who chooses, and they want the opposite.": _choosers(_picking(min)),
    "both players wanting the same thing, so that the opponent helps instead of "
    "resisting. One must take the largest value, and the other the smallest.": (
        _choosers(Negamax(theirs=min))
    ),
    "both players trying to lose. Either wins are scored for the wrong side, or max "
    "and min have changed places.": _choosers(_picking(min), top=min),
    "a search in which only the first reply counts. Is there a `return` inside its "
    "loop? If it prunes, does it start with alpha below beta?": _choosers(_FIRST),
    "looking only at its own move, and never at the reply.": _choosers(ahead=1),
    "looking only as far as the reply. It wins and blocks, but does not see a double "
    "threat coming.": _choosers(ahead=2),
}

# For a chooser that is handed one of our positions, with either player to move.
MOVE_MISTAKES: Mistakes = {
    **_ANY_CHOOSER,
    "returning the best score in place of the move that earns it. Keep both as you "
    "go.": lambda position, *_: exact_value(position),
    "returning the opponent's score in place of the move that leads to it.": (
        lambda position, *_: -exact_value(position)
    ),
    "returning a place in the list of moves, and not the move at that place.": (
        lambda position, *_: position.moves().index(best_moves(position)[0])
    ),
    BEST_FOR_X: _best_for_x,
    "a wrong window in the first call of the search. At the root, alpha is the best "
    "value so far and beta is `inf`. Negate them and swap them.": [
        _pruning_chooser(lambda best: (best, inf)),
        _pruning_chooser(lambda best: (-inf, best)),
        _pruning_chooser(lambda best: (-best, inf)),
    ],
}


# A program with a 3x3 board of its own can get the rules wrong too.

Line = tuple[int, ...]
_LINE_NAMES: dict[Line, str] = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from the top left",
    (2, 4, 6): "the diagonal from the top right",
}


class _LooseBoard(NamedTuple):
    """A board on which either player may be to move, and some lines may not count."""

    cells: str
    player: str
    missed: tuple[Line, ...] = ()

    def moves(self) -> list[int]:
        return [n for n, mark in enumerate(self.cells) if mark == "."]

    def play(self, move: int) -> Self:
        cells = self.cells[:move] + self.player + self.cells[move + 1 :]
        return self._replace(cells=cells, player=other(self.player))

    def outcome(self) -> int | None:
        cells = self.cells
        for a, b, c in _LINE_NAMES:
            if cells[a] == cells[b] == cells[c] != "." and (a, b, c) not in self.missed:
                return 1 if cells[a] == self.player else -1
        return None if "." in cells else 0


def _loose(board: OandX) -> _LooseBoard:
    return _LooseBoard("".join(board.cells), board.player)


def _missing(*lines: Line) -> list[Faulty]:
    return _choosers(seen_as=lambda board: _loose(board)._replace(missed=lines))


def _moving_twice(search: Negamax, board: OandX) -> Tied:
    def rate(move: Move) -> float:
        return search(_loose(board).play(move)._replace(player=board.player))

    return _best_by(board, rate)


WRONG_PLAYER = (
    "a search made for the wrong player. It takes the cell that the opponent would "
    "like best. Whose mark does the first trial move put down?"
)
# For a chooser with a 3x3 board of its own. It may play for one side only.
PROGRAM_MISTAKES: Mistakes = {
    **_ANY_CHOOSER,
    WRONG_PLAYER: _choosers(
        seen_as=lambda board: _loose(board)._replace(player=other(board.player))
    ),
    "one player moving twice in a row. After each trial move at the top, the search "
    "must continue with the opponent's turn.": [
        partial(_moving_twice, NEGAMAX),
        partial(_moving_twice, Negamax(factor=-0.9)),
    ],
    _FULL_BOARD: _choosers(_scoring(lambda at, value: value * ("." in at.cells))),
    "a test for a win that misses both diagonals.": _missing((0, 4, 8), (2, 4, 6)),
    "a test for a win that misses the columns.": _missing(
        (0, 3, 6), (1, 4, 7), (2, 5, 8)
    ),
    **{
        f"a test for a win that misses {name}.": _missing(line)
        for line, name in _LINE_NAMES.items()
    },
}
