"""What a tournament has finished, so that the same command can carry on from there."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import suppress
from hashlib import sha256
from itertools import count, product
from pathlib import Path
from random import SystemRandom
from typing import Any

from oandx.course.classroom.submissions import Student
from oandx.support.output_folder import RECORD

JOURNAL = "games.jsonl"
_A_LINE = re.compile(rb'\s*\{"[0-9a-f]{24}": ')
_RESULTS = re.compile(r"index\.html|(standings|unused)\.csv|entrant-\d+\.html")
_COLOURS = "Amber Blue Bronze Copper Golden Green Grey Lilac Orange Pink Purple Silver"
_ANIMALS = """
    Badger Beaver Camel Dolphin Eagle Falcon Gecko Giraffe Hedgehog Heron Koala Lemur
    Llama Lynx Otter Owl Panda Parrot Penguin Puffin Salmon Tiger Turtle Walrus Whale
"""


class Journal:
    """A line for each piece of work, under a digest of everything that went into it."""

    def __init__(self, out: Path) -> None:
        self._path = out / JOURNAL
        lines = self._path.read_bytes() if self._path.exists() else b""
        if lines and not _A_LINE.match(lines):
            taken = [self._path]
        elif lines or (out / RECORD).exists():
            taken = []
        else:
            taken = [path for path in out.glob("*") if _RESULTS.fullmatch(path.name)]
        if taken:
            raise ValueError(
                f"{taken[0]} is not from a tournament, and is in the way. "
                "Choose another folder for the results."
            )
        self._done: dict[str, Any] = {}
        for line in lines.splitlines():
            with suppress(ValueError):  # An interruption can leave half a line.
                self._done.update(json.loads(line))

    def results(
        self,
        pool: Executor,
        work: Callable[..., object],
        jobs: Sequence[tuple[object, ...]],
        lasts: Callable[[Any], bool],
        tick: Callable[[], object],
    ) -> list[Any]:
        """The result of each job. One from the journal is used only if it `lasts`."""
        keys, futures = list(map(_key, jobs)), {}
        try:
            for key, job in zip(keys, jobs, strict=True):
                if key in self._done and lasts(self._done[key]):
                    tick()
                else:
                    futures[pool.submit(work, *job)] = key
            for future in as_completed(futures):
                self._note(futures[future], future.result())
                tick()
        finally:
            for future in futures:
                future.cancel()
        return [self._done[key] for key in keys]

    def aliases(self, students: Iterable[Student]) -> dict[Student, str]:
        """Drawn at random, so that no classmate can work one out, and then kept."""
        keys = {student: _key(student) for student in students}
        taken = {value for value in self._done.values() if isinstance(value, str)}
        free = (alias for alias in _shuffled_aliases() if alias not in taken)
        for key in keys.values():
            if key not in self._done:
                self._note(key, next(free))
        return {student: self._done[key] for student, key in keys.items()}

    def _note(self, key: str, result: object) -> None:
        self._done[key] = result
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps({key: result}))


def _key(job: object) -> str:
    return sha256(ascii(job).encode()).hexdigest()[:24]


def _shuffled_aliases() -> Iterator[str]:
    names = list(map(" ".join, product(_COLOURS.split(), _ANIMALS.split())))
    for lap in count(1):
        SystemRandom().shuffle(names)
        yield from (f"{name} {lap}".removesuffix(" 1") for name in names)
