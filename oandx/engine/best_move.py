"""Our strongest player: it deepens the engine's search until the budget is spent."""

from collections.abc import Hashable
from contextlib import suppress
from math import inf

from oandx.engine.search import (
    LONGEST_LINE,
    TICK,
    Budget,
    BudgetSpent,
    Engine,
    is_chess,
)
from oandx.position import Heuristic, Move, Position, require_count, require_seconds
from oandx.support.game_info import GameInfo, move_key

SURE_DEPTH = 3  # No win as near as this is left to the scout to notice.

# For each move's `move_key`: its value for the mover, and whether that is exact.
MoveValues = dict[Hashable, tuple[float, bool]]


def best_move(
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    heuristic: Heuristic | None = None,
) -> Move:
    """The best move that we can find: the quickest win, or the slowest loss.

    It thinks for `seconds` or looks at `nodes` positions, whichever ends first, and
    for one second if given neither. It stops early once it is sure. With `nodes`
    alone it always gives the same move. The default heuristic is the game's own.
    """
    engine = _engine_for(position, seconds, nodes, heuristic, hurry=True)
    moves = list(engine.rules.candidate_moves(position))  # The best so far is first.
    if len(moves) == 1:
        return moves[0]
    with suppress(BudgetSpent):
        _put_a_win_first(engine, moves)
        if heuristic is None and is_chess(engine.rules):
            _scout(engine, moves)
        else:
            _deepen(engine, moves)
    return moves[0]


def _put_a_win_first(engine: Engine, moves: list[Move]) -> None:
    """Look one move ahead, before any line can use up the budget."""
    root, best = engine.rules.root, 0.0
    for place, move in enumerate(list(moves)):
        if place >= engine.budget.nodes:
            break
        engine.budget.spend(0)  # These positions are counted when they are searched.
        after = root.play(move)
        if outcome := after.outcome():
            value = outcome if engine.rules.keeps_turn(root, after) else -outcome
            if value > best:
                best = value
                moves.insert(0, moves.pop(place))


def _deepen(engine: Engine, moves: list[Move]) -> None:
    for depth in range(1, LONGEST_LINE):
        guesses = engine.guesses
        best = engine.rank(moves, depth)
        # A win or loss found beyond the depth may yet be bettered by a move or two.
        if abs(best) >= engine.win_at(depth + 1) or engine.guesses == guesses:
            return


def _scout(engine: Engine, moves: list[Move]) -> None:
    """Let the scout choose, but have the engine make sure of the quickest win."""
    from oandx.engine.chess_search import Scout

    def wins_within(plies: int) -> bool:
        too_slow = engine.win_at(plies + 1)
        return engine.rank(moves, plies, too_slow) > too_slow

    scout = Scout(engine.rules.root, engine.budget)
    for depth in range(1, LONGEST_LINE):
        if depth == SURE_DEPTH and wins_within(depth):
            return
        guesses = scout.guesses
        best = scout.rank(moves, depth)
        in_sight = engine.win_at(depth + 1)
        if best >= in_sight and wins_within(round((engine.ceiling - best) / TICK)):
            return
        if best <= -in_sight or scout.guesses == guesses:
            return


def move_values(
    position: Position, *, seconds: float | None = None, nodes: int | None = None
) -> MoveValues:
    """Each move's value for the player who makes it, and whether that is exact."""
    engine = _engine_for(position, seconds, nodes, None, hurry=False)
    moves = {move_key(move): move for move in position.moves()}
    values: MoveValues = dict.fromkeys(moves, (0, False))
    with suppress(BudgetSpent):
        for depth in range(LONGEST_LINE):
            open_moves = [move for move, (_, exact) in values.items() if not exact]
            if not open_moves:
                break
            guesses = {}
            for move in open_moves:
                after = position.play(moves[move])
                value, exact = engine.value(after, depth)
                again = engine.rules.keeps_turn(position, after)
                guesses[move] = (value if again else 0 - value, exact)
                if exact or depth == 0:
                    values[move] = guesses[move]
            values.update(guesses)  # Guesses compare fairly only at equal depths.
    return values


def _engine_for(
    position: Position,
    seconds: float | None,
    nodes: int | None,
    heuristic: Heuristic | None,
    *,
    hurry: bool,
) -> Engine:
    """Check the arguments and fill in their defaults."""
    rules = GameInfo(position)
    rules.require_unfinished()
    rules.require_pure_play()
    if nodes is not None:
        require_count("nodes", nodes, 1)
    if seconds is None:
        seconds = 1 if nodes is None else inf
    else:
        require_seconds(seconds)
    if heuristic is None:
        heuristic = rules.heuristic
    elif not callable(heuristic):
        raise TypeError(
            f"heuristic must be a function of a position, not {heuristic!r}. "
            "Give the function's name, with no brackets after it."
        )
    return Engine(rules, heuristic, Budget(seconds, nodes or inf), hurry=hurry)
