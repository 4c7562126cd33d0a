"""The pieces of work that a tournament hands out, to any machine."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from oandx.course.classroom.entrants import Entrant, start_of
from oandx.course.classroom.process import EntrantProcess, Limits
from oandx.course.matches.one_game import Forfeit, openings, play_game
from oandx.position import Position
from oandx.support.game_info import GameInfo

OPENING_MOVES = 2
MOST_MOVES = 300


class PlayedGame(NamedTuple):
    """One game, as plain data. A move is its place in the list of legal moves."""

    first: str
    second: str
    winner: str | None
    ending: str
    moves: list[int]
    forfeit: str | None
    fatal: bool  # Did the forfeit end the loser's process?

    def points(self, name: str) -> float:
        return 0.5 if self.winner is None else float(self.winner == name)

    def opponent(self, name: str) -> str:
        return self.second if name == self.first else self.first

    def positions(self, start: Position) -> list[Position]:
        line = [start]
        for place in self.moves:
            line.append(line[-1].play(line[-1].moves()[place]))
        return line


def admit(game: str, limits: Limits, entrant: Entrant) -> str:
    """Why the entrant cannot give one move for each side; empty if it can."""
    start = start_of(game)
    with EntrantProcess(entrant, limits) as player:
        player.seed = 0
        try:
            player(start.play(player(start)))
        except Forfeit as forfeit:
            return f"{entrant.name} {forfeit}"
    return ""


def play_pair(
    game: str, limits: Limits, pair: Sequence[Entrant], seed: str, count: int
) -> list[PlayedGame]:
    """Play `count` random openings, each from both sides."""
    rules, rng = GameInfo(start_of(game)), Random(seed)
    played = []
    with EntrantProcess(pair[0], limits) as one, EntrantProcess(pair[1], limits) as two:
        players = [(pair[0].name, one), (pair[1].name, two)]
        for opening in openings(rules, count, OPENING_MOVES, rng):
            for sides in (players, players[::-1]):
                one.seed, two.seed = rng.getrandbits(32), rng.getrandbits(32)
                record = play_game(
                    rules, opening, dict(sides), rng, max_moves=MOST_MOVES, count=False
                )
                steps = zip(record.positions, record.moves, strict=False)
                played.append(
                    PlayedGame(
                        *record.players,
                        record.winner,
                        record.ending,
                        [list(before.moves()).index(move) for before, move in steps],
                        record.forfeit,
                        any(p.fatal for name, p in sides if name != record.winner)
                        and bool(record.forfeit),
                    )
                )
    return played
