"""The search behind `best_move`: all the course's ideas at once.

It is alpha-beta with a depth limit, a table and a clock. It tries first the moves that
worked before, and goes some way past the limit while a move is forced or there are
captures. It leaves out no move, so what it proves is true.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from math import inf
from time import perf_counter
from typing import Any, TypeVar

from oandx.engine.chance import expected
from oandx.position import Heuristic, Move, Position
from oandx.support.game_info import GameInfo, checked_guess, stuck

LONGEST_LINE = 250
TABLE_LIMIT = 30_000  # About 100 MB of chess positions, which are our largest.

# In a hurry, a win scores 1 and a tick more for each move by which it comes early.
# Ticks are too small to upset the order of other outcomes, and add up exactly.
TICK = 2.0**-52
MOST_TICKS = 10_000

# The depth searched, two bounds on the score, and the best move found.
Entry = tuple[float, float, float, Move]
Key = TypeVar("Key")
Value = TypeVar("Value")


def make_room(table: dict[Key, Value], limit: int) -> None:
    """Forget the older half of a full table. That costs time, but never truth."""
    if len(table) >= limit:
        for key in list(islice(table, len(table) // 2)):
            del table[key]


def is_chess(rules: GameInfo) -> bool:
    """Only then do we use what we know about chess, or load its library."""
    return rules.is_built_in and rules.look == "chess"


class BudgetSpent(Exception):
    """The search has used all its time or all its nodes."""


class Budget:
    """The time and the nodes that are left."""

    def __init__(self, seconds: float = inf, nodes: float = inf) -> None:
        self.deadline = perf_counter() + seconds
        self.nodes = nodes

    def spend(self, nodes: int = 1) -> None:
        self.nodes -= nodes
        if self.nodes < 0 or perf_counter() > self.deadline:
            raise BudgetSpent


class Engine:
    """One spell of thinking about one game. `ply` is the distance from the root."""

    def __init__(
        self,
        rules: GameInfo,
        heuristic: Heuristic,
        budget: Budget,
        *,
        hurry: bool = False,
    ) -> None:
        self.rules = rules
        self.heuristic = heuristic
        self.budget = budget
        self.captures: Callable[[Any], Sequence[Move]] = rules.captures
        if is_chess(rules):
            from oandx.engine.chess_tactics import good_captures

            self.captures = good_captures
        self.tick = TICK if hurry else 0
        self.win_now = 1 + MOST_TICKS * self.tick
        self.ceiling = self.win_now if rules.top_value == 1 else inf
        self.furthest = 0  # The ply at which captures and checks stop being followed.
        self.table: dict[object, Entry] = {}
        # For each ply: the last move there that was too good to be allowed.
        self.killers: dict[int, Move] = {}
        # A search that leaves this count unchanged saw every line to its end.
        self.guesses = 0

    def value(self, position: Position, depth: int) -> tuple[float, bool]:
        """The value for the player to move at this depth, and whether it is proved."""
        guesses, self.furthest = self.guesses, 2 * depth + 2
        value = self.search(position, depth, -self.ceiling, self.ceiling, 0)
        return value, abs(value) >= self.ceiling or self.guesses == guesses

    def rank(self, moves: list[Move], depth: int, best: float = -inf) -> float:
        """Bring to the front each move at the root that beats the best score so far."""
        self.furthest = 2 * depth + 2
        for place, move in enumerate(list(moves)):
            score = self.score(self.rules.root, move, depth - 1, best, inf, 0)
            if score > best:
                best = score
                moves.insert(0, moves.pop(place))
        return best

    def win_at(self, ply: int) -> float:
        """The score for a win that many moves from the root."""
        return self.ceiling - ply * self.tick

    def score(
        self,
        position: Position,
        move: Move,
        depth: int,
        alpha: float,
        beta: float,
        ply: int,
    ) -> float:
        """The move's score for the player who makes it, looking `depth` further."""
        after = position.play(move)
        if self.rules.keeps_turn(position, after):
            return self.search(after, depth, alpha, beta, ply + 1)
        return -self.search(after, depth, -beta, -alpha, ply + 1)

    def search(
        self, position: Position, depth: int, alpha: float, beta: float, ply: int
    ) -> float:
        """The score for the player to move, if inside the window."""
        self.budget.spend()
        outcome = position.outcome()
        if outcome is not None:
            if abs(outcome) == 1:
                return outcome * (self.win_now - ply * self.tick)
            return outcome
        soonest_win = self.ceiling - (ply + 1) * self.tick
        if alpha >= soonest_win:
            return soonest_win
        if beta <= -soonest_win:
            return -soonest_win
        if ply >= LONGEST_LINE:
            return self.guess(position)
        return self.look(position, depth, alpha, beta, ply)

    def look(
        self, position: Position, depth: int, alpha: float, beta: float, ply: int
    ) -> float:
        """The score of a game that is not over."""
        rules = self.rules
        chances = rules.may_have_chance and rules.chances(position)
        forced = not chances and rules.is_forced(position)
        if forced and ply >= self.furthest:
            forced = len(list(rules.candidate_moves(position))) == 1  # That is cheap.
        if depth <= 0 and not forced:
            if chances or ply >= self.furthest:
                return self.guess(position)
            return self._settle(position, alpha, beta, ply)

        entry = self.table.get(position) if rules.can_remember else None
        if entry and (known := self.recall(entry, depth, alpha, beta, ply)) is not None:
            return known

        deeper = depth if forced else depth - 1
        guesses = self.guesses
        best, choice = -inf, None
        if chances:  # An average needs every value, so there is no window.
            alpha, beta, results = -inf, inf, []
            for move, chance in chances.items():
                score = self.score(position, move, deeper, alpha, beta, ply)
                results.append((chance, score))
            best = expected(results)
        else:
            for move in self._in_order(position, ply, entry):
                floor = best if best > alpha else alpha
                if rules.alternates:  # The usual case, spared a call.
                    after = position.play(move)
                    score = -self.search(after, deeper, -beta, -floor, ply + 1)
                else:
                    score = self.score(position, move, deeper, floor, beta, ply)
                if score > best:
                    best, choice = score, move
                    if best >= beta:
                        self.killers[ply] = move
                        break
        if rules.can_remember:
            seen = inf if self.guesses == guesses else depth
            self.remember(position, seen, best, choice, alpha, beta, ply)
        return best

    def recall(
        self, entry: Entry, depth: int, alpha: float, beta: float, ply: int
    ) -> float | None:
        """The score from the table, if the entry is deep enough and settles it."""
        if entry[0] >= depth:
            low, high = self._delayed(entry[1], ply), self._delayed(entry[2], ply)
            if low == high or low >= beta or high <= alpha:
                self.guesses += entry[0] != inf
                return low if low >= beta else high
        return None

    def remember(
        self,
        key: object,
        depth: float,
        best: float,
        choice: Move,
        alpha: float,
        beta: float,
        ply: int,
    ) -> None:
        """Put what a search found in the table. Outside the window, it is a bound."""
        make_room(self.table, TABLE_LIMIT)
        score = self._delayed(best, -ply)
        low, high = score if best > alpha else -inf, score if best < beta else inf
        self.table[key] = depth, low, high, choice

    def _delayed(self, score: float, moves: int) -> float:
        """What a score becomes if the game ends that many moves later."""
        if 1 < score <= self.win_now:
            return score - moves * self.tick
        if -self.win_now <= score < -1:
            return score + moves * self.tick
        return score

    def guess(self, position: Position) -> float:
        """The heuristic's value, checked."""
        self.guesses += 1
        return checked_guess(self.heuristic, position)

    def _settle(self, position: Position, alpha: float, beta: float, ply: int) -> float:
        """Past the depth limit: accept the guess, unless a capture does better."""
        best = self.guess(position)
        if best < beta:
            for move in self.captures(position):
                score = self.score(position, move, 0, max(alpha, best), beta, ply)
                best = max(best, score)
                if best >= beta:
                    break
        return best

    def _in_order(
        self, position: Position, ply: int, entry: Entry | None
    ) -> list[Move]:
        """The game's own order, after the moves that did well earlier."""
        moves = list(self.rules.candidate_moves(position))
        if not moves:
            raise stuck(position)
        favourites = [self.killers[ply]] if ply in self.killers else []
        if entry:
            favourites.append(entry[3])
        for move in favourites:
            try:
                if move in moves:
                    moves.insert(0, moves.pop(moves.index(move)))
            except ValueError:  # NumPy's arrays cannot be compared like that.
                break
        return moves
