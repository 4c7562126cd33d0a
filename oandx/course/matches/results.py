"""What happened in some games between players, and the table that sums it up."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from oandx.course.tables import Table
from oandx.course.words import count
from oandx.position import Move, Position
from oandx.support.game_info import GameInfo

MOVE_LIMIT = "move limit"
_MOST_FORFEITS_SHOWN = 3


class Thinking(NamedTuple):
    """The effort that one player spent. `positions` counts its calls of `play`."""

    turns: int = 0
    seconds: float = 0
    positions: int = 0


@dataclass(frozen=True, repr=False)
class GameRecord:
    """One game. `players` and `thinking` start with the side that moves first.

    `positions` has the start and then the position after each of `moves`, of which
    the first `opening` were random. `winner` is a player's name, or None for a draw.
    """

    players: tuple[str, str]
    positions: tuple[Position, ...]
    moves: tuple[Move, ...]
    opening: int
    winner: str | None
    ending: str
    forfeit: str | None
    thinking: tuple[Thinking, Thinking]

    @property
    def result(self) -> str:
        """The result in words, such as "deep won" or "draw"."""
        return "draw" if self.winner is None else f"{self.winner} won"

    def __repr__(self) -> str:
        moves = count(len(self.moves), "move")
        why = self.forfeit or self.ending
        return f"{' v '.join(self.players)}: {self.result} after {moves} ({why})"


@dataclass(frozen=True)
class Standing:
    """One player's totals. `score` is its share of the points, with a draw as half.

    `low` to `high` is a 95% interval for the score that it would get in the long run.
    """

    name: str
    wins: int
    draws: int
    losses: int
    score: float
    low: float
    high: float
    seconds_per_move: float
    positions_per_move: float


@dataclass(frozen=True, repr=False)
class Results:
    """Every game in the order played, and each player's standing, the best first."""

    games: tuple[GameRecord, ...]
    standings: dict[str, Standing]

    def _rows(self) -> list[list[str]]:
        headings = ["Player", "Won", "Drawn", "Lost", "Score", "95% interval"]
        return [[*headings, "Positions a move", "Time a move"]] + [
            [
                standing.name,
                *map(str, (standing.wins, standing.draws, standing.losses)),
                f"{standing.score:.0%}",
                f"{standing.low:.0%} to {standing.high:.0%}",
                f"{standing.positions_per_move:,.0f}",
                _duration(standing.seconds_per_move),
            ]
            for standing in self.standings.values()
        ]

    def _notes(self) -> list[str]:
        notes = [
            f"games[{number}] was forfeited: {game.forfeit}"
            for number, game in enumerate(self.games)
            if game.forfeit
        ]
        if hidden := len(notes[_MOST_FORFEITS_SHOWN:]):
            notes[_MOST_FORFEITS_SHOWN:] = [f"And {count(hidden, 'more forfeit')}."]
        if stopped := sum(game.ending == MOVE_LIMIT for game in self.games):
            notes.append(f"{count(stopped, 'draw')} came from the limit on moves.")
        if repeats := len(self.games) - _different(self.games):
            notes.append(
                f"{count(repeats, 'game')} repeated an earlier one, which does "
                "not narrow the intervals."
            )
        return notes

    def _table(self) -> Table:
        caption = f"Results of {count(len(self.games), 'game')}"
        return Table(self._rows(), [False] + [True] * 7, caption, self._notes())

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


def results_of(games: Sequence[GameRecord], names: Sequence[str]) -> Results:
    """Add up these games for each of the players."""
    standings = [_standing(name, games) for name in names]
    standings.sort(key=lambda standing: -standing.score)
    return Results(tuple(games), {standing.name: standing for standing in standings})


def _standing(name: str, games: Sequence[GameRecord]) -> Standing:
    played = [game for game in games if name in game.players]
    wins = sum(game.winner == name for game in played)
    draws = sum(game.winner is None for game in played)
    score = (wins + draws / 2) / len(played)
    spent = [game.thinking[game.players.index(name)] for game in played]
    turns = max(1, sum(thinking.turns for thinking in spent))
    return Standing(
        name,
        wins,
        draws,
        len(played) - wins - draws,
        score,
        *score_interval(score, _different(played)),
        seconds_per_move=sum(thinking.seconds for thinking in spent) / turns,
        positions_per_move=sum(thinking.positions for thinking in spent) / turns,
    )


def _different(games: Sequence[GameRecord]) -> int:
    if GameInfo(games[0].positions[0]).may_have_chance:
        return len(games)  # Dice that happen to fall alike are still fresh evidence.
    return len({repr((game.players, game.moves)) for game in games})


def score_interval(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws vary less than wins and losses, so it errs wide."""
    z = 1.96
    centre = score + z * z / (2 * games)
    margin = z * sqrt(score * (1 - score) / games + (z / (2 * games)) ** 2)
    low, high = ((centre + side * margin) / (1 + z * z / games) for side in (-1, 1))
    return max(0.0, min(low, score)), min(1.0, max(high, score))


def _duration(seconds: float) -> str:
    places = 2 if seconds < 0.001 else 1
    return f"{seconds * 1000:.{places}f} ms" if seconds < 1 else f"{seconds:.2f} s"
