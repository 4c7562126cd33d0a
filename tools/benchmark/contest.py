"""A match against another library's player, at equal CPU time a move."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice, product
from math import ceil
from random import Random
from statistics import mean
from typing import Any

from results import Result, Timing, options, think, timed

from oandx.position import Move
from oandx.support.game_info import GameInfo
from oandx.support.progress_bar import progress

GAMES = 100
OPENING_MOVES = 3


class Peer:
    """The other library's side of one game."""

    def choose(self, position: Any) -> Move:
        raise NotImplementedError

    def timed_choice(self, position: Any) -> Timing:
        return timed(partial(self.choose, position))

    def observe(self, move: Move) -> None:
        """Follow a move by either side."""

    def calls_a_draw(self) -> bool:
        """Is the game over by the peer's own rules?"""
        return False


class Tally(Counter[float]):
    """How many games had each value for us."""

    def score(self) -> float:
        return (self[1] + self[0] / 2) / self.total()

    def __str__(self) -> str:
        return f"{self.score():.1%} ({self[1]} won, {self[0]} drawn, {self[-1]} lost)"


def openings(start: Any, count: int, seed: int) -> list[Sequence[Move]]:
    """Random first moves, leading to different positions while there are enough."""
    rng = Random(seed)
    found: dict[Any, Sequence[Move]] = {}
    for _ in range(100 * count):
        position, moves = start, []
        for _ in range(OPENING_MOVES):
            moves.append(rng.choice(position.moves()))
            position = position.play(moves[-1])
        found.setdefault(position, moves)
    return list(islice(cycle(found.values()), count))


class Contest:
    """We may think for as long as the peer has taken over a move, on average."""

    def __init__(self, start: Any, new_peer: Callable[[], Peer]) -> None:
        self.start = start
        self.sides = GameInfo(start).players
        self.new_peer = new_peer
        self.our_times: list[float] = []
        self.peer_times = [new_peer().timed_choice(start).seconds]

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
                seconds, move = peer.timed_choice(position)
                self.peer_times.append(seconds)
            position = position.play(move)
            peer.observe(move)
        outcome = position.outcome() or 0
        return outcome if position.player == our_side else -outcome

    def match(self, games: int, seed: int) -> Tally:
        """Play each opening from both sides."""
        ends = Tally()
        pairs = product(openings(self.start, ceil(games / 2), seed), self.sides)
        with progress("Playing", games, "games") as bar:
            for opening, side in islice(pairs, games):
                ends[self.game(opening, side)] += 1
                bar.set_postfix_str(str(ends), refresh=False)
                bar.update()
        return ends

    def result(self, work: str, least: float, repeats: int = 5) -> Result:
        """The median of several matches, each with its own openings."""
        games, repeats = options.size or GAMES, options.repeats or repeats
        matches = [self.match(games, seed) for seed in range(repeats)]
        matches.sort(key=Tally.score)
        middle = matches[(repeats - 1) // 2]
        scores = ", ".join(f"{match.score():.1%}" for match in matches)
        measured = (
            f"{middle}, the median of {scores}, using "
            f"{1000 * mean(self.our_times):.0f} ms a move against "
            f"{1000 * mean(self.peer_times):.0f} ms"
        )
        target = f"{least:.0%} over {GAMES} games"
        return Result(work, target, measured, middle.score() >= least)
