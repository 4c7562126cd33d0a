"""The pieces of work that a tournament hands out, to any machine."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from oandx.course.classroom.confined.cells import as_python
from oandx.course.classroom.confined.process import ProcessEnded, StudentProcess
from oandx.course.classroom.tournament.chosen_game import (
    MOST_MOVES,
    OPENING_MOVES,
    ChosenGame,
)
from oandx.course.classroom.tournament.entrants import Entrant
from oandx.course.classroom.tournament.entry import THE_FILE, Entry
from oandx.course.matches.one_game import Forfeit, openings, play_game
from oandx.course.matches.results import GameRecord, Thinking
from oandx.position import Move, Position

LOADING_SECONDS = 10
NOT_PLAYED = "not played"
_TAMPERED = "wrote to the channel that carries its moves."


@dataclass(frozen=True)
class Limits:
    """The journal's keys are made from its repr, so stored results depend on that."""

    seconds: float  # for a move
    megabytes: int
    nodes: int  # for a move, where the search is ours or takes a depth
    trust: bool = field(default=False, repr=False)


class Admission(NamedTuple):
    fault: str = ""  # Why the entrant cannot play.
    outlived: str = ""  # An error as it loaded, which did not stop it.
    function: str = ""  # The one that plays.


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

    def record(self, game: ChosenGame) -> GameRecord:
        positions, moves = [game.rules.root], []
        for place in self.moves:
            moves.append(game.moves(positions[-1])[place])
            positions.append(positions[-1].play(moves[-1]))
        return GameRecord(
            (self.first, self.second),
            tuple(positions),
            tuple(moves),
            OPENING_MOVES,
            self.winner,
            self.ending,
            self.forfeit,
            (Thinking(), Thinking()),
        )


class EntrantPlayer(ExitStack):
    """A player whose moves come from a process, which is ended when this is closed."""

    def __init__(self, game: ChosenGame, limits: Limits, entrant: Entrant) -> None:
        super().__init__()
        self._game, self._limits, self._entrant = game, limits, entrant
        self.seed: int | None = None  # Set it at the start of each game.
        self.admission = Admission(entrant.fault)
        self.fatal = entrant.fault  # Why it can give no more moves.

    def load(self) -> None:
        """Here and not in a game, where our own failure would count as a forfeit."""
        if self.fatal:
            return
        limits, entrant = self._limits, self._entrant
        entry = Entry(self._game, limits.nodes)
        self._process = self.enter_context(
            StudentProcess(entry, entrant.helpers, limits.megabytes, limits.trust)
        )
        cells = [(p, s if p == THE_FILE else as_python(s)) for p, s in entrant.cells]
        match self._ask(("load", cells), LOADING_SECONDS, "to load"):
            case [str(), str(), str()] as answer:
                self.admission = Admission(*answer)
                self.fatal = self.admission.fault
            case _:
                self.fatal = self.fatal or _TAMPERED

    def __call__(self, position: Position) -> Move:
        if not self.fatal:
            request = "move", self._game.pickled(position), self.seed
            moves, self.seed = self._game.moves(position), None
            match self._ask(request, self._limits.seconds, "over one move"):
                case str(reason):
                    raise Forfeit(reason)
                case int(place) if place in range(len(moves)):
                    return moves[place]
        self.fatal = self.fatal or _TAMPERED
        raise Forfeit(self.fatal)

    def _ask(self, request: tuple[Any, ...], seconds: float, doing: str) -> Any:
        try:
            return self._process.ask(*request, seconds=seconds, doing=doing)
        except ProcessEnded as ended:
            self.fatal = str(ended)
            return None


def admit(game: ChosenGame, limits: Limits, entrant: Entrant) -> Admission:
    """Can the entrant give a move for each side, after an opening?"""
    rng = Random(0)
    [opening] = openings(game.rules, 1, OPENING_MOVES, rng)
    with EntrantPlayer(game, limits, entrant) as player:
        player.load()
        player.seed, sides = 0, dict.fromkeys("12", player)
        record = play_game(
            game.rules, opening, sides, rng, max_moves=OPENING_MOVES + 2, count=False
        )
    reason = player.fatal or (record.forfeit or "").partition(" ")[2]
    return player.admission._replace(fault=reason and f"{entrant.name} {reason}")


def play_pair(
    game: ChosenGame, limits: Limits, pair: Sequence[Entrant], seed: str, count: int
) -> list[PlayedGame]:
    """Play `count` random openings from both sides, unless a process ends first."""
    rng, played = Random(seed), list[PlayedGame]()
    one, two = (EntrantPlayer(game, limits, entrant) for entrant in pair)
    with one, two:
        one.load()
        two.load()
        players = [(pair[0].name, one), (pair[1].name, two)]
        for opening in openings(game.rules, count, OPENING_MOVES, rng):
            for sides in (dict(players), dict(players[::-1])):
                one.seed, two.seed = rng.getrandbits(32), rng.getrandbits(32)
                record = play_game(
                    game.rules, opening, sides, rng, max_moves=MOST_MOVES, count=False
                )
                steps = zip(record.positions, record.moves, strict=False)
                places = [game.moves(before).index(move) for before, move in steps]
                losers = [p for name, p in sides.items() if name != record.winner]
                fatal = bool(record.forfeit and losers[0].fatal)
                result = record.winner, record.ending, places, record.forfeit, fatal
                played.append(PlayedGame._make(record.players + result))
                if fatal:
                    return played
    return played
