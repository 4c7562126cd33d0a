"""Running a tournament, from the students' files to the folder of results."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from oandx.course.classroom.confined import process
from oandx.course.classroom.confined.cells import told
from oandx.course.classroom.confined.probe import require_confinement
from oandx.course.classroom.spreadsheet import spreadsheet
from oandx.course.classroom.submissions import Student
from oandx.course.classroom.tournament.chosen_game import ChosenGame, choose_game
from oandx.course.classroom.tournament.entrants import Entrant, read_entrants
from oandx.course.classroom.tournament.jobs import (
    NOT_PLAYED,
    Admission,
    Limits,
    PlayedGame,
    admit,
    play_pair,
)
from oandx.course.classroom.tournament.journal import Journal
from oandx.course.classroom.tournament.pages import Pages
from oandx.course.classroom.tournament.pairings_and_ranks import (
    ALL_PLAY_ALL,
    Pair,
    Ranking,
    circle_pairs,
    format_for,
    games_of_each,
    ladder,
    swiss_pairs,
)
from oandx.course.drawing.picture import FilePath
from oandx.course.words import count
from oandx.position import Position, require_count, require_seconds
from oandx.support.output_folder import OutputFolder
from oandx.support.progress_bar import progress

_STRIKES = 2  # Pairings in which an entrant may hang or crash before it is withdrawn.
# A forfeit that the lecturer may cure, by installing a library for instance.
_CURABLE = re.compile(r"to load|(Import|ModuleNotFound|Permission)Error")


def tournament(
    folder: FilePath,
    game: str | Position,
    out: FilePath,
    *,
    seed: int = 0,
    seconds: float = 2,
    megabytes: int = 400,
    nodes: int = 100,
    trust: bool = False,
    executor: Executor | None = None,
) -> list[Ranking]:
    """Play a class's entrants, write the results to `out`, and give the ladder.

    `folder` may also be Moodle's or Canvas's export, zipped or not. `game` is a name,
    "FILE.py:CLASS" or a position. Entrants are confined, unless you `trust` them.
    Run again with the same `out` to resume. The default `executor` uses every core.
    """
    chosen, out = choose_game(game), Path(out)
    require_seconds(seconds)
    require_count("seed", seed)
    require_count("megabytes", megabytes, 50)
    require_count("nodes", nodes, 1)
    limits = Limits(float(seconds), int(megabytes), int(nodes), trust)
    ours = [out, *filter(None, [chosen.file])]
    entrants, unused = read_entrants(Path(folder), chosen.rules.look, ours)
    journal = Journal(out)
    with _workers(executor) as pool:
        if not trust:
            pool.submit(require_confinement, "--trust (in Python, trust=True)").result()
        for student, alias in journal.aliases(s for s in entrants if s.lms).items():
            entrants[student] = replace(entrants[student], name=alias)
        contest = _Contest(chosen, limits, partial(journal.results, pool))
        contest.admit(sorted(entrants.values(), key=lambda each: each.origin))
        contest.play(int(seed))

    own = games_of_each(contest.games)
    # Sorted again, since the order of real names could give away an alias.
    names = sorted(entrant.name for entrant in entrants.values())
    rankings = ladder(names, own, contest.notes)
    anonymous = any(student.lms for student in entrants)
    results = OutputFolder(out)
    Pages(chosen, rankings, own, contest.admissions, anonymous).write(results)
    rankings = [each._replace(note=told(each.note)) for each in rankings]
    results.write_result(
        "standings.csv", _standings(rankings, entrants, contest.admissions)
    )
    results.write_result(
        "unused.csv", spreadsheet([("file", "why"), *sorted(unused.items())])
    )
    if unused:
        print(f"{out / 'unused.csv'} lists {count(len(unused), 'file')} not used.")
    if results.moved:
        kept = count(len(results.moved), "file")
        example = [*results.moved.values()][-1]
        print(f'Kept {kept} that you may have changed, under names like "{example}".')
    if anonymous:
        print("The .html pages are for the class. Keep the rest: it names students.")
    return rankings


def _standings(
    rankings: Sequence[Ranking],
    entrants: Mapping[Student, Entrant],
    admissions: Mapping[str, Admission],
) -> str:
    who = {each.name: (s.name, s.id, each.origin) for s, each in entrants.items()}
    more = "student", "lms_id", "file", "function", "error_in_loading"
    rows: list[Sequence[Any]] = [("rank", *Ranking._fields, *more)]
    for rank, (name, *figures, note) in enumerate(rankings, 1):
        rounded = (round(figure, 4) for figure in figures)
        loaded = admissions[name].function, told(admissions[name].outlived)
        rows.append([rank, name, *rounded, note, *who[name], *loaded])
    return spreadsheet(rows)


@contextmanager
def _workers(executor: Executor | None) -> Iterator[Executor]:
    """Threads are enough, since each only waits on two entrants' processes."""
    cores = getattr(os, "sched_getaffinity", lambda _: range(os.cpu_count() or 1))(0)
    with ThreadPoolExecutor(len(cores)) as threads:
        try:
            yield executor or threads
        finally:
            for running in list(process.running):
                running.kill()


class _Contest:
    """`results` does a list of jobs, as `Journal.results` does."""

    def __init__(
        self, game: ChosenGame, limits: Limits, results: Callable[..., list[Any]]
    ) -> None:
        self._terms, self._results = (game, limits), results
        self._playing: dict[str, Entrant] = {}
        self._strikes: Counter[str] = Counter()
        self.admissions: dict[str, Admission] = {}
        self.notes: dict[str, str] = {}  # Why an entrant was left out or withdrawn.
        self.games: list[PlayedGame] = []

    def admit(self, entrants: Sequence[Entrant]) -> None:
        """A failure is tried again in every run, since its cause may have gone."""
        jobs = [(*self._terms, each) for each in entrants]
        with progress("Loading", len(entrants), "entrants") as bar:
            found = self._results(admit, jobs, lambda old: not any(old[:2]), bar.update)
        for entrant, result in zip(entrants, found, strict=True):
            admission = self.admissions[entrant.name] = Admission(*result)
            if admission.fault:
                self.notes[entrant.name] = admission.fault
            else:
                self._playing[entrant.name] = replace(
                    entrant, outlived=admission.outlived
                )

    def play(self, seed: int) -> None:
        names = list(self._playing)
        Random(seed).shuffle(names)
        rounds, openings = format_for(len(names))
        with progress("Playing", rounds * (len(names) // 2), "pairs") as bar:
            for turn in range(rounds):
                if len(names) <= ALL_PLAY_ALL:
                    pairs = circle_pairs(names, turn)
                else:
                    pairs = swiss_pairs(names, self.games)
                # Everyone in a round has the same openings.
                jobs = {
                    (a, b): (*self._terms, (one, two), f"{seed} {turn}", openings)
                    for a, b in pairs
                    if (one := self._playing.get(a)) and (two := self._playing.get(b))
                }
                found = self._results(play_pair, [*jobs.values()], _lasts, bar.update)
                played = dict(zip(jobs, found, strict=True))
                for pair in pairs:
                    self._add(pair, played.get(pair, []), 2 * openings)
                bar.update(len(pairs) - len(jobs))

    def _add(self, pair: Pair, stored: Sequence[Any], due: int) -> None:
        """Whoever has been withdrawn, or ends its process, loses the games left."""
        games, absent = [], [name for name in pair if name not in self._playing]
        for game in map(PlayedGame._make, stored):
            games.append(game)
            if game.fatal and game.winner:
                absent.append(loser := game.opponent(game.winner))
                self._strike(loser, game)
                break
        for number in range(len(games), due):
            first, second = pair[:: (-1) ** number]
            winner = second if first in absent else first
            games.append(PlayedGame(first, second, winner, NOT_PLAYED, [], None, False))
        self.games += games

    def _strike(self, name: str, game: PlayedGame) -> None:
        self._strikes[name] += 1
        if self._strikes[name] == _STRIKES:
            self.notes[name] = f"{game.forfeit} It was withdrawn the second time."
            del self._playing[name]


def _lasts(stored: Sequence[Any]) -> bool:
    forfeits = (PlayedGame(*game).forfeit for game in stored)
    return not any(map(_CURABLE.search, filter(None, forfeits)))
