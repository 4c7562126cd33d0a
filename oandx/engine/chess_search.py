"""A chess search that sees further by looking only briefly at unlikely moves.

It can overlook things, so it proves nothing. Good captures and checks are called sharp,
and the other moves quiet.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import inf, log
from typing import Any

from oandx.engine.chess_tactics import checks, good_captures, skip_turn
from oandx.engine.search import TICK, Budget, Engine
from oandx.games.chess import Chess
from oandx.position import Move
from oandx.support.game_info import GameInfo

MARGIN = 0.13  # A quiet move seldom shifts the heuristic by more than this.
SHALLOW = 2  # With this depth left or less, some quiet moves are not tried at all.
QUIET_MOVES = 5  # How many of them are tried there, for each step of depth.


class Scout(Engine):
    """The engine, with less caution."""

    def __init__(self, root: Any, budget: Budget) -> None:
        rules = GameInfo(root)
        super().__init__(rules, rules.heuristic, budget, hurry=True)
        self.line = {root.placement()}  # From the root to where we are.
        # For each side's quiet moves: how well they have done anywhere in the tree.
        self.history: list[dict[Move, int]] = [defaultdict(int), defaultdict(int)]

    def score(
        self,
        position: Any,
        move: Move,
        depth: int,
        alpha: float,
        beta: float,
        ply: int,
    ) -> float:
        after = position.play(move)
        if alpha == -inf:
            return -self.search(after, depth, -beta, -alpha, ply + 1)
        return self._doubt(after, depth, depth, alpha, beta, ply)

    def look(
        self, position: Any, depth: int, alpha: float, beta: float, ply: int
    ) -> float:
        if ply >= self.furthest:
            return self.guess(position)
        forced = self.rules.is_forced(position)
        if depth <= 0 and not forced:
            return self._follow_sharp_moves(position, depth, alpha, beta, ply)
        self.guesses += 1
        key = position.placement()
        if key in self.line:
            return 0  # Going round in a circle is the way to a draw.
        entry = self.table.get(key)
        if entry and (known := self.recall(entry, depth, alpha, beta, ply)) is not None:
            return known

        self.line.add(key)
        hint = entry[3] if entry else None
        best, choice = self._choose(position, hint, depth, alpha, beta, ply)
        self.line.remove(key)
        self.remember(key, depth, best, choice, alpha, beta, ply)
        return best

    def _choose(
        self,
        position: Chess,
        hint: Move,
        depth: int,
        alpha: float,
        beta: float,
        ply: int,
    ) -> tuple[float, Move]:
        """The best score, and the move that gives it."""
        forced = self.rules.is_forced(position)
        best, choice = -inf, hint
        most_quiet = inf
        if forced:
            depth += depth >= 0  # The reply is free.
        elif beta - alpha <= 2 * TICK:  # Off the best line, a yes or no will do.
            guess = self.guess(position)
            if guess >= beta > -1 and self._has_plenty(
                position, guess, depth, beta, ply
            ):
                return beta, hint
            if depth <= SHALLOW:
                hope = min(guess + depth * MARGIN, 1 - TICK)
                best, most_quiet = (
                    (hope, 0) if hope <= alpha else (best, QUIET_MOVES * depth)
                )

        moves = self._moves(position, hint, ply, quiet_too=most_quiet > 0)
        for count, (move, quiet) in enumerate(moves):
            if quiet > most_quiet and best > -1:
                break
            floor = best if best > alpha else alpha
            after, glance = position.play(move), depth - 1
            # The later that a quiet move comes, the less deep is our first look at it.
            if quiet > 2 and depth > SHALLOW and not forced:
                glance = max(1, glance - int(0.7 + log(depth) * log(quiet) / 2.5))
            if count:
                score = self._doubt(after, glance, depth - 1, floor, beta, ply)
            else:
                score = -self.search(after, depth - 1, -beta, -floor, ply + 1)
            if score > best:
                best = score
                if best > alpha:
                    choice = move
                if best >= beta:
                    if quiet and depth > 0:
                        self.killers[ply] = move
                        self.history[ply % 2][move] += depth * depth
                    break
        return best, choice

    def _doubt(
        self,
        after: Chess,
        glance: int,
        depth: int,
        alpha: float,
        beta: float,
        ply: int,
    ) -> float:
        """A move's score, asking first only whether it beats alpha: that is quick."""
        score = -self.search(after, glance, -alpha - TICK, -alpha, ply + 1)
        if score > alpha and glance < depth:
            score = -self.search(after, depth, -alpha - TICK, -alpha, ply + 1)
        if alpha < score < beta:
            score = -self.search(after, depth, -beta, -alpha, ply + 1)
        return score

    def _has_plenty(
        self, position: Chess, guess: float, depth: int, beta: float, ply: int
    ) -> bool:
        """Would the player still reach beta after giving away a move?"""
        if depth == 1:
            return guess - MARGIN >= beta
        skipped = skip_turn(position)
        if skipped is None:
            return False
        depth = max(0, depth - 3 - depth // 6)
        return -self.search(skipped, depth, -beta, TICK - beta, ply + 1) >= beta

    def _moves(
        self, position: Chess, hint: Move, ply: int, *, quiet_too: bool
    ) -> Iterator[tuple[Move, int]]:
        """Each move, with its place among the quiet ones or else 0. They are found in
        stages, since the first is often all that is needed."""
        tried = set()
        if hint is not None:
            tried.add(hint)
            yield hint, 0
        for sharp in (good_captures, checks):
            for move in sharp(position):
                if move not in tried:
                    tried.add(move)
                    yield move, 0
        if quiet_too:
            rest = [m for m in self.rules.ordered_moves(position) if m not in tried]
            rest.sort(key=self.history[ply % 2].__getitem__, reverse=True)
            if (killer := self.killers.get(ply)) in rest:
                rest.insert(0, rest.pop(rest.index(killer)))
            for place, move in enumerate(rest, 1):
                yield move, place

    def _follow_sharp_moves(
        self, position: Chess, depth: int, alpha: float, beta: float, ply: int
    ) -> float:
        """Past the depth: accept the guess, unless captures or one check do better."""
        best = self.guess(position)
        if best >= beta:
            return best
        for sharp in (good_captures, checks) if depth == 0 else (good_captures,):
            for move in sharp(position):
                after, floor = position.play(move), best if best > alpha else alpha
                best = max(best, -self.search(after, depth - 1, -beta, -floor, ply + 1))
                if best >= beta:
                    return best
        return best
