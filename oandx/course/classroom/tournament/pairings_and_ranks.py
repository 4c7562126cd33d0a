"""Who plays whom, and who comes where."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import ceil, log2
from statistics import fmean
from typing import NamedTuple

from oandx.course.classroom.tournament.jobs import PlayedGame
from oandx.course.matches.results import score_interval

ALL_PLAY_ALL = 16  # entrants at most
_LEAST_GAMES = 24  # for each entrant, where all play all

Pair = tuple[str, str]


class Ranking(NamedTuple):
    """One entrant's totals. `score` is its share of the points, a draw being half."""

    name: str
    score: float
    low: float
    high: float
    wins: int
    draws: int
    losses: int
    note: str


def format_for(entrants: int) -> tuple[int, int]:
    """The number of rounds, and of openings for each pair."""
    if entrants < 2:
        return 0, 0
    if entrants > ALL_PLAY_ALL:
        return ceil(log2(entrants)) + 4, 1
    return entrants - 1 + entrants % 2, ceil(_LEAST_GAMES / 2 / (entrants - 1))


def circle_pairs(names: Sequence[str], turn: int) -> list[Pair]:
    """One round of all play all: one entrant sits still, and the rest go round."""
    still, *rest = [*names, *[""] * (len(names) % 2)]
    seats = [still, *rest[turn:], *rest[:turn]]
    pairs = ((seats[n], seats[-1 - n]) for n in range(len(seats) // 2))
    return [pair for pair in pairs if all(pair)]


def swiss_pairs(names: Sequence[str], games: Iterable[PlayedGame]) -> list[Pair]:
    """Each entrant meets the next one down the ladder that it has not yet met."""
    own = games_of_each(games)
    waiting = [ranking.name for ranking in ladder(names, own, {})]
    if len(waiting) % 2:  # The lowest of those that have played most sits this one out.
        waiting.remove(max(reversed(waiting), key=lambda name: len(own[name])))
    pairs = []
    while waiting:
        name = waiting.pop(0)
        met = {game.opponent(name) for game in own[name]}
        rival = next((each for each in waiting if each not in met), waiting[0])
        waiting.remove(rival)
        pairs.append((name, rival))
    return pairs


def games_of_each(games: Iterable[PlayedGame]) -> dict[str, list[PlayedGame]]:
    own = defaultdict(list)
    for game in games:
        own[game.first].append(game)
        own[game.second].append(game)
    return own


def ladder(
    names: Sequence[str], own: Mapping[str, list[PlayedGame]], notes: Mapping[str, str]
) -> list[Ranking]:
    """The best first. Of equal scores, the one against stronger opponents is ahead."""

    def score(name: str) -> float:
        return fmean([game.points(name) for game in own[name]] or [0])

    def ranking(name: str) -> Ranking:
        points = [game.points(name) for game in own[name]]
        # A game that repeats another is no new evidence.
        different = len({(g.first, g.second, *g.moves) for g in own[name]})
        low, high = score_interval(score(name), different) if points else (0, 0)
        forfeits = [g.forfeit for g in own[name] if g.forfeit and g.winner != name]
        note = notes.get(name) or "".join(forfeits[:1])
        wins, draws, losses = map(points.count, (1, 0.5, 0))
        return Ranking(name, score(name), low, high, wins, draws, losses, note)

    scores = {name: score(name) for name in [*own, *names]}

    def merit(name: str) -> tuple[float, float]:
        met = [scores[game.opponent(name)] for game in own[name]]
        return scores[name], fmean(met or [-1])

    return [ranking(name) for name in sorted(names, key=merit, reverse=True)]
