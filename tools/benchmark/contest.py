"""A match against another library's player, at equal CPU time a move."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import mean
from typing import Any

from results import Result, think, timed

from oandx.position import Move
from oandx.progress import progress

GAMES = 100
OPENING_MOVES = 3


class Peer:
    """The other library's side of one game."""

    def choose(self, position: Any) -> Move:
        raise NotImplementedError

    def observe(self, move: Move) -> None:
        """Follow a move by either side."""

    def calls_a_draw(self) -> bool:
        """Is the game over by the peer's own rules?"""
        return False


def openings(start: Any) -> list[Sequence[Move]]:
    """Random first moves, each leading to a different position."""
    rng = Random(0)
    found: dict[Any, Sequence[Move]] = {}
    while len(found) < GAMES // 2:
        position, moves = start, []
        for _ in range(OPENING_MOVES):
            moves.append(rng.choice(position.moves()))
            position = position.play(moves[-1])
        found.setdefault(position, moves)
    return list(found.values())


class Contest:
    """We may think for as long as the peer has taken over a move, on average."""

    def __init__(self, start: Any, new_peer: Callable[[], Peer]) -> None:
        self.start = start
        self.new_peer = new_peer
        self.our_times: list[float] = []
        self.peer_times = [timed(partial(new_peer().choose, start)).seconds]

    def game(self, opening: Sequence[Move], our_side: str) -> float:
        """Play one game, and return its value for us."""
        position, peer = self.start, self.new_peer()
        scripted = list(opening)
        while position.outcome() is None and not peer.calls_a_draw():
            if scripted:
                move = scripted.pop(0)
            elif position.player == our_side:
                allowed = sum(self.peer_times) / len(self.peer_times)
                seconds, move = timed(partial(think, position, allowed))
                self.our_times.append(seconds)
            else:
                seconds, move = timed(partial(peer.choose, position))
                self.peer_times.append(seconds)
            position = position.play(move)
            peer.observe(move)
        outcome = position.outcome() or 0
        return outcome if position.player == our_side else -outcome

    def result(self, work: str, sides: Sequence[str], least: float) -> Result:
        """Play every opening from both sides. A draw scores a half."""
        ends: Counter[float] = Counter()
        with progress("Playing", GAMES, "games") as bar:
            for opening in openings(self.start):
                for side in sides:
                    ends[self.game(opening, side)] += 1
                    bar.update()
        score = (ends[1] + ends[0] / 2) / GAMES
        measured = (
            f"{score:.1%} ({ends[1]} won, {ends[0]} drawn, {ends[-1]} lost), using "
            f"{1000 * mean(self.our_times):.0f} ms a move against "
            f"{1000 * mean(self.peer_times):.0f} ms"
        )
        return Result(work, f"{least:.0%} over {GAMES} games", measured, score >= least)
