"""Running the checker over a whole dictionary, or over one branch of it."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any

from oandx.games.noughts import OandX
from oandx.qubic.cube import LINES, SHAPE, marks_in_play
from oandx.qubic.dictionary import Dictionary, dictionary_or_shipped
from oandx.qubic.symmetry import standard_form
from oandx.qubic.verifier import Checker, threats
from oandx.qubic.workers import require_processes, start_workers
from oandx.support.progress_bar import progress

# A worker is sent the dictionary once for each batch of entries.
_BATCH = 16


@dataclass(frozen=True)
class Checked:
    """What a successful check looked at: the entries, and how X met each O move."""

    entries: int
    wins: int = 0
    blocks: int = 0
    lookups: int = 0
    runs: int = 0

    @property
    def positions(self) -> int:
        """How many positions with X to move were looked at."""
        return self.wins + self.blocks + self.lookups + self.runs

    def __str__(self) -> str:
        return (
            f"X wins. Entries checked: {self.entries:,}.\n"
            f"Positions: {self.positions:,}, settled by\n"
            f"  a win at once: {self.wins:,}\n  a block: {self.blocks:,}\n"
            f"  the dictionary: {self.lookups:,}\n  a run of threats: {self.runs:,}"
        )


def check(
    dictionary: Dictionary | None = None,
    *,
    board: OandX | None = None,
    processes: int = 1,
) -> Checked:
    """Check that the dictionary wins for X, or raise `NotProved` with the escape.

    With a board, check the branch of the proof under it. With none, check the empty
    board and every entry. The dictionary is by default the one that comes with oandx.
    """
    dictionary = dictionary_or_shipped(dictionary)
    require_processes(processes)
    start = _check_start(dictionary, OandX(SHAPE) if board is None else board)
    counts = start.counts
    met = start.entries_met if board is not None else list(dictionary._moves)
    done: set[tuple[int, int]] = set()
    with ExitStack() as stack:
        check_entry = partial(_check_entry, dictionary)
        check_each: Callable[..., Any] = partial(map, check_entry)
        if processes > 1:
            pool = stack.enter_context(start_workers(processes))
            check_each = partial(pool.imap, check_entry, chunksize=_BATCH)
        total = len(dictionary) if board is None else None
        bar = stack.enter_context(progress("Checking", total, "entries"))
        while waiting := list(_not_done(met, done)):
            met = []
            for more_counts, more_met in check_each(waiting):
                counts += more_counts
                met += more_met
                bar.update()
    return Checked(len(done), **counts)


def _check_start(dictionary: Dictionary, board: OandX) -> Checker:
    x, o = marks_in_play(board)
    checker = Checker(dictionary)
    if board.player == "O":
        checker.o_to_move(x, o)
    elif threats(x, o, LINES):
        checker.counts["wins"] += 1
    else:
        checker.x_to_move(x, o, threats(o, x, LINES))
    return checker


def _check_entry(
    dictionary: Dictionary, position: tuple[int, int]
) -> tuple[Counter[str], list[tuple[int, int]]]:
    x, o = position
    move = dictionary._move(x, o)
    assert move is not None
    checker = Checker(dictionary)
    checker.o_to_move(x | 1 << move, o)
    return checker.counts, checker.entries_met


def _not_done(
    positions: list[tuple[int, int]], done: set[tuple[int, int]]
) -> Iterator[tuple[int, int]]:
    """Those that are not images of one done already. They are now marked as done."""
    for position in positions:
        form = standard_form(*position)[0]
        if form not in done:
            done.add(form)
            yield position
