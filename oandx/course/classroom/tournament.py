"""A class's tournament, in which no entrant can spoil the others' results.

It guards against mistakes, and is no security sandbox: entrants run as the user.
"""

import json
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

from oandx.course.classroom import pages, process
from oandx.course.classroom.entrants import Entrant, read_entrants, start_of
from oandx.course.classroom.jobs import PlayedGame, admit, play_pair
from oandx.course.classroom.pairings_and_ranks import (
    ALL_PLAY_ALL,
    Ranking,
    circle_pairs,
    format_for,
    games_of_each,
    ladder,
    swiss_pairs,
)
from oandx.course.drawing.picture import FilePath
from oandx.position import require_count, require_seconds
from oandx.support.files import write_file, write_files
from oandx.support.progress_bar import progress

JOURNAL = "games.jsonl"
_STRIKES = 2  # Pairings in which an entrant may hang or crash before it is withdrawn.


def tournament(
    folder: FilePath,
    game: str,
    out: FilePath,
    *,
    seed: int = 0,
    seconds: float = 2,
    megabytes: int = 400,
    nodes: int = 100,
    executor: Executor | None = None,
) -> list[Ranking]:
    """Play the folder's .py and .ipynb files, write the results, and give the ladder.

    Each file defines `choose(position)`, or `heuristic(position)` for a search of
    `nodes` positions. It has `seconds` for a move. Run again with the same `out` to
    resume. The default `executor` uses every core.
    """
    start, out = start_of(game), Path(out)
    require_seconds(seconds)
    require_count("seed", seed)
    require_count("megabytes", megabytes, 50)
    require_count("nodes", nodes, 1)
    entrants = read_entrants(Path(folder))
    limits = process.Limits(float(seconds), int(megabytes), int(nodes))
    journal = _Journal(out)
    with _workers(executor) as pool:
        games, notes = _play(entrants, game, limits, seed, journal, pool)

    own = games_of_each(games)
    rankings = ladder([each.name for each in entrants], own, notes)
    links = {each.name: f"entrant-{n}.html" for n, each in enumerate(entrants, 1)}
    small = sum(bool(own[name]) for name in links) <= ALL_PLAY_ALL
    with progress("Writing pages", len(rankings), "pages") as bar:
        for ranking in rankings:
            page = pages.entrant_page(
                ranking, own[ranking.name], start, 6 if small else 2
            )
            write_file(out / links[ranking.name], page)
            bar.update()
    method = (
        "Everyone played everyone."
        if small
        else "In each of the Swiss rounds, entrants met others with a like score, so "
        "scores are closer than if everyone had played everyone."
    )
    method += f" There were {len(games):,} games, each opening from both sides."
    index = pages.index_page(f"Tournament: {game}", method, rankings, links)
    standings = pages.standings_csv(rankings)
    write_files({out / "index.html": index, out / "standings.csv": standings})
    for stale in set(out.glob("entrant-*.html")) - {out / n for n in links.values()}:
        stale.unlink()
    return rankings


class _Journal:
    """Finished work, a line each, under a digest of everything that went into it."""

    def __init__(self, out: Path) -> None:
        self._path = out / JOURNAL
        taken = [*out.glob("index.html"), *out.glob("standings.csv")]
        if (taken := [*taken, *out.glob("entrant-*.html")]) and not self._path.exists():
            raise ValueError(
                f"{taken[0]} is not from a tournament, and would be replaced. "
                "Choose another folder for the results."
            )
        out.mkdir(parents=True, exist_ok=True)
        self._path.touch()
        self._done: dict[str, Any] = {}
        for line in self._path.read_bytes().splitlines():
            with suppress(ValueError):  # An interruption can leave half a line.
                self._done.update(json.loads(line))

    def results(
        self,
        pool: Executor,
        work: Callable[..., object],
        jobs: Sequence[tuple[object, ...]],
        tick: Callable[[], object],
    ) -> list[Any]:
        """The result of each job, from the journal or else by doing it."""
        # Stored results resume only while `Entrant` and `Limits` keep their reprs.
        keys = [sha256(ascii(job).encode()).hexdigest()[:24] for job in jobs]
        futures = {}
        try:
            for key, job in zip(keys, jobs, strict=True):
                if key in self._done:
                    tick()
                else:
                    futures[pool.submit(work, *job)] = key
            for future in as_completed(futures):
                self._done[futures[future]] = result = future.result()
                with self._path.open("a", encoding="ascii") as file:
                    file.write("\n" + json.dumps({futures[future]: result}))
                tick()
        finally:
            for future in futures:
                future.cancel()
        return [self._done[key] for key in keys]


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


def _play(
    entrants: list[Entrant],
    game: str,
    limits: process.Limits,
    seed: int,
    journal: _Journal,
    pool: Executor,
) -> tuple[list[PlayedGame], dict[str, str]]:
    """Every game, and why any entrant was left out or withdrawn."""
    by_name = {each.name: each for each in entrants}
    with progress("Loading", len(entrants), "entrants") as bar:
        trials = [(game, limits, each) for each in entrants]
        faults = journal.results(pool, admit, trials, bar.update)
    notes = {name: fault for name, fault in zip(by_name, faults, strict=True) if fault}
    names = [name for name in by_name if name not in notes]
    Random(int(seed)).shuffle(names)
    rounds, count = format_for(len(names))
    games: list[PlayedGame] = []
    strikes: Counter[str] = Counter()
    with progress("Playing", rounds * (len(names) // 2), "pairs") as bar:
        for turn in range(rounds):
            small = len(names) <= ALL_PLAY_ALL
            pairs = circle_pairs(names, turn) if small else swiss_pairs(names, games)
            # Everyone in a round has the same openings.
            jobs = [
                (game, limits, (by_name[a], by_name[b]), f"{seed} {turn}", count)
                for a, b in pairs
            ]
            for result in journal.results(pool, play_pair, jobs, bar.update):
                games += (played := [PlayedGame(*each) for each in result])
                failed = {
                    g.opponent(g.winner): g for g in played if g.fatal and g.winner
                }
                strikes.update(list(failed))
                for name, last in failed.items():
                    if strikes[name] == _STRIKES:
                        why = last.forfeit
                        notes[name] = f"{why} It was withdrawn the second time."
                        by_name[name] = Entrant(name, (), "had been withdrawn.")
    return games, notes
