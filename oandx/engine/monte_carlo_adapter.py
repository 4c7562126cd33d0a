"""Any game, dressed up as the kind that the Monte Carlo search expects."""

from bisect import bisect_left, bisect_right, insort
from dataclasses import dataclass, field
from functools import cached_property
from random import Random

from oandx.position import Move, Position, TooBig
from oandx.support.game_info import GameInfo, move_key

LONGEST_GAME = 100_000


@dataclass
class MctsAdapter:
    """A position with moves 0, 1, 2..., outcomes from -1 to 1, and alternating turns.

    UCT keeps moves in a dictionary and takes averages of outcomes, but a game's moves
    may be lists, and its outcomes may be in the thousands or infinite. So an outcome
    is replaced by its rank among those seen, which leaves 1, 0 and -1 as they are
    until another value turns up. Before an extra turn, the opponent has to pass.
    """

    rules: GameInfo
    real: Position
    # In order, for the player at the root.
    seen: list[float] = field(default_factory=lambda: [-1, 0, 1])
    ply: int = 0
    must_pass: bool = False

    @cached_property
    def real_moves(self) -> list[Move]:
        """The game's own moves, which ours number."""
        moves = self.rules.moves(self.real)
        if moves and self.rules.chances(self.real):
            raise ValueError(
                "monte_carlo cannot search a game with chance in it. "
                "Use best_move, solve or expectiminimax."
            )
        return moves

    def moves(self) -> range:
        return range(1 if self.must_pass else len(self.real_moves))

    def playout_move(self, rng: Random) -> int:
        if self.must_pass or not self.rules.has_playouts:
            return rng.choice(self.moves())
        move = self.real.playout_move(rng)  # type: ignore[attr-defined]
        return list(map(move_key, self.real_moves)).index(move_key(move))

    def play(self, move: int) -> "MctsAdapter":
        if self.ply >= LONGEST_GAME:
            raise TooBig(
                f"A random game was still going after {LONGEST_GAME:,} moves. "
                "Check that this game always ends."
            )
        if self.must_pass:
            return MctsAdapter(self.rules, self.real, self.seen, self.ply + 1)
        after = self.real.play(self.real_moves[move])
        again = self.rules.keeps_turn(self.real, after)
        return MctsAdapter(self.rules, after, self.seen, self.ply + 1, again)

    def outcome(self) -> float | None:
        outcome = None if self.must_pass else self.real.outcome()
        if outcome is None:
            return None
        sign = -1 if self.ply % 2 else 1
        value, seen = sign * outcome, self.seen
        if bisect_left(seen, value) == bisect_right(seen, value):
            insort(seen, value)
        return sign * (2 * bisect_left(seen, value) / (len(seen) - 1) - 1)
