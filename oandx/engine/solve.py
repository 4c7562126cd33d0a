"""The exact value of a position, as fast as we can find it.

Most of the work is alpha-beta to the end of the game, with a table keyed by symmetry.
That can lose itself in long lines while a short win waits nearby, so now and then it
pauses and gives iterative deepening a turn.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from math import inf
from typing import Any
from warnings import warn

from oandx.engine.chance import expected
from oandx.engine.search import LONGEST_LINE, Budget, BudgetSpent, Engine, make_room
from oandx.games.shortcuts import Game
from oandx.position import Move, Position, TooBig
from oandx.support.game_info import GameInfo, no_guess, stuck
from oandx.support.progress_bar import progress

PAUSE_EVERY = 1024  # positions
DEEPENING_SHARE = 1 / 8
MOST_KEYS = 500_000
MOST_POSITIONS = 100_000  # A game with no `canonical` has whole positions for keys.


def solve(position: Position) -> float:
    """The exact value for the player to move; with dice, the expected value.

    Its memory is limited but its time is not: interrupt it if the game is too big.
    """
    rules = GameInfo(position)
    rules.require_pure_play()
    if _has_only_a_new_play(rules):
        name = type(position).__name__
        warn(
            f"{name} has its own play, so solve is doing without the shortcuts that it "
            "inherits, and may be much slower. If the rules are the same, say so, as "
            f"in `class {name}(OandX, same_rules=True)`. In a game of your own, claim "
            "each shortcut with a line such as `canonical = Parent.canonical`.",
            stacklevel=2,
        )
    with progress("Solving", None, "positions", delay=3) as bar:
        return _Solver(rules, bar.update).run() or 0  # Never -0.0.


def _has_only_a_new_play(rules: GameInfo) -> bool:
    """Has that alone cost the game its best shortcuts, which may well still hold?"""
    game: Any = type(rules.root)
    return any(
        getattr(parent, name, None) not in (None, getattr(Game, name))
        and all(
            getattr(parent, m, None) is getattr(game, m) for m in ("moves", "outcome")
        )
        for name in ("candidate_moves", "canonical")
        if not rules.shortcut(name)
        for parent in game.__mro__[1:]
    )


class _Proved(Exception):
    """Deepening got there first. The argument is the value."""


class _Solver:
    def __init__(self, rules: GameInfo, report: Callable[[int], object]) -> None:
        self.root = rules.root
        self.report = report  # It is told of each batch of positions searched.
        self.rules = rules
        # Equal positions have equal futures, any history that the rules need being
        # part of the position. So an entry holds however its position was reached.
        self.table: dict[Hashable, tuple[float, float]] = {}
        key: object = rules.key(self.root)
        self.room = MOST_POSITIONS if key is self.root else MOST_KEYS
        self.nodes = 0

    def run(self) -> float:
        top = self.rules.top_value
        try:
            with suppress(RecursionError):
                return self.search(self.root, -top, top)
            self.table.clear()
            self.deepen(inf)
        except _Proved as proof:
            value: float = proof.args[0]
            return value
        raise TooBig(
            "This game can go on for too many moves to solve. Check that it always "
            "ends, or try a position nearer the end, or use best_move."
        )

    def search(self, position: Position, alpha: float, beta: float) -> float:
        outcome = position.outcome()
        if outcome is not None:
            return outcome
        self.nodes += 1
        if not self.nodes % PAUSE_EVERY:
            self.pause()
        rules = self.rules
        key = rules.key(position) if rules.can_remember else None
        low, high = self.table.get(key, (-inf, inf))
        if low == high or low >= beta:
            return low
        if high <= alpha:
            return high

        if rules.may_have_chance and (chances := rules.chances(position)):
            # An average needs every value, so there is no window.
            top = rules.top_value
            average = expected(
                [
                    (p, self.score(position, move, -top, top))
                    for move, p in chances.items()
                ]
            )
            if key is not None:
                self.table[key] = average, average
            return average

        best = None
        floor = low if low > alpha else alpha
        ceiling = high if high < beta else beta
        for move in rules.candidate_moves(position):
            if rules.alternates:  # The usual case, spared a call.
                value = -self.search(position.play(move), -ceiling, -floor)
            else:
                value = self.score(position, move, floor, ceiling)
            if best is None or value > best:
                best = value
                if best >= ceiling:
                    break
                if best > floor:
                    floor = best
        if best is None:
            raise stuck(position)
        if key is not None:
            self.table[key] = (
                best if best > alpha else low,
                best if best < beta else high,
            )
        return best

    def score(self, position: Position, move: Move, alpha: float, beta: float) -> float:
        after = position.play(move)
        if self.rules.keeps_turn(position, after):
            return self.search(after, alpha, beta)
        return -self.search(after, -beta, -alpha)

    def pause(self) -> None:
        self.report(PAUSE_EVERY)
        make_room(self.table, self.room)
        if self.nodes.bit_count() == 1:  # Each time that the work has doubled.
            self.deepen(self.nodes * DEEPENING_SHARE)

    def deepen(self, nodes: float) -> None:
        engine = Engine(self.rules, no_guess, Budget(nodes=nodes))
        with suppress(BudgetSpent):
            for depth in range(1, LONGEST_LINE):
                guesses = engine.guesses
                value, proved = engine.value(self.root, depth)
                if proved:
                    raise _Proved(value)
                self.report(engine.guesses - guesses)
