"""Trying the function: a sample to learn its ways, and then every board."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from time import process_time

from oandx.course.checker.reference_answers import best_moves
from oandx.course.checker.trial import Trial
from oandx.course.diagnose.program import Program, Run
from oandx.course.diagnose.readings import (
    Reading,
    changes,
    is_legal,
    likeliest,
    possible_readings,
)
from oandx.course.diagnose.setting import QUICK, Setting
from oandx.games.noughts import OandX

SECONDS_IN_ALL = 25.0  # Of processor time, as are the rest.
SECONDS_A_CALL = 2.0
_SECONDS_A_SAMPLE, _SECONDS_A_LEAST_SAMPLE = 1.0, 8.0
_SAMPLE, _LEAST_SAMPLE = 60, 12
_GLANCE = 0.1  # Long enough to look an opening up, though not to search it.
_TRIES_OF_CHANCE = 5


class Fault(Enum):
    CRASH = auto()
    SPOILT = auto()
    NO_MOVE = auto()
    TAKEN = auto()
    WRONG_MARK = auto()
    POOR = auto()


def fault_in(run: Run, reading: Reading) -> Fault | None:
    if run.crash:
        return Fault.CRASH
    cell = reading.cell(run)
    # It may make the move that it returns. Any other change is left by its search.
    changed = changes(run, run.left)
    if run.left is None or changed not in ([], [cell]):
        return Fault.SPOILT
    if cell is None:
        return Fault.NO_MOVE
    if not is_legal(run, cell):
        return Fault.TAKEN
    boards = [reading.board(run), run.left if changed else None]
    if any(cells[cell] != run.position.player for cells in boards if cells):
        return Fault.WRONG_MARK
    return None if cell in best_moves(run.position) else Fault.POOR


@dataclass
class Examination:
    """Begins by running a sample of boards, to see how the answers can be read."""

    program: Program
    trial: Trial
    setting: Setting
    ends_at: float
    runs: dict[OandX, Run] = field(default_factory=dict)
    readings: list[Reading] = field(default_factory=list)
    repeated: bool = False

    def __post_init__(self) -> None:
        self.try_some(self.setting.sample(_SAMPLE))
        self.readings = likeliest(self.setting.form, list(self.runs.values()))

    def try_some(self, boards: Iterable[OandX]) -> None:
        started = process_time()
        for position in boards:
            few = len(self.runs) < _LEAST_SAMPLE
            allowed = _SECONDS_A_LEAST_SAMPLE if few else _SECONDS_A_SAMPLE
            if process_time() - started > allowed:
                return
            if position not in self.runs:
                run = self.runs[position] = self._run(position, SECONDS_A_CALL)
                if run.overran:
                    return

    @property
    def share_wrong(self) -> float:
        if not self.readings:
            return 1
        wrong = [run for run in self.runs.values() if fault_in(run, self.readings[0])]
        return len(wrong) / len(self.runs)

    def simplest_unreadable(self) -> Run:
        """With no reading to go by: a run that is no legal move in any of them."""
        runs = sorted(self.runs.values(), key=lambda run: len(run.position.moves()))
        readings = possible_readings(self.setting.form, runs)
        return next(
            (
                run
                for run in runs
                if not any(is_legal(run, r.cell(run)) for r in readings)
            ),
            runs[0],
        )

    def first_fault(self, advance: Callable[[], object]) -> Run | None:
        """Go through the boards, the fullest first, until one fails or time is up."""
        (reading,), boards = self.readings, self.setting.boards()
        if hung := [run for run in self.runs.values() if run.overran]:
            return hung[0]
        slowest = dict.fromkeys(range(-1, 10), 0.0)
        for position in boards:
            empty = len(position.moves())
            # Two more empty cells can make this many times as many games.
            growth = 0 if empty <= QUICK else 5 * empty * (empty - 1)
            fair = SECONDS_A_CALL + growth * slowest[empty - 2]
            seconds = min(fair, self.ends_at - process_time())
            if seconds < _GLANCE and position not in self.runs and empty < 8:
                continue
            for run in self._tries(position, max(seconds, _GLANCE), reading):
                if run.overran and seconds < fair:
                    break
                self.runs[position] = run
                slowest[empty] = max(slowest[empty], run.seconds)
                if fault_in(run, reading):
                    return run
            advance()
        return None

    def _tries(
        self, position: OandX, seconds: float, reading: Reading
    ) -> Iterable[Run]:
        """One run; or, where chance may come into it and they are quick, several."""
        run = self.runs.get(position) or self._run(position, seconds)
        yield run
        quick = run.seconds < _GLANCE / 50 and process_time() < self.ends_at
        if quick and self.program.may_use_chance:
            for seed in range(1, _TRIES_OF_CHANCE):
                again = self._run(position, seconds, seed)
                self.repeated |= reading.cell(again) != reading.cell(run)
                yield again

    def _run(self, position: OandX, seconds: float, seed: int = 0) -> Run:
        return self.program.run(self.trial, self.setting, position, seconds, seed)

    def misleading_table(self, run: Run) -> str:
        """The name of a table without whose entries this run would be right."""
        for name, table in self.program.tables_filled():
            entries = dict(table)
            table.clear()
            try:
                again = self._run(run.position, SECONDS_A_CALL, run.seed)
            finally:
                table.clear()
                table.update(entries)
            if not fault_in(again, self.readings[0]):
                return name
        return ""

    def comes_out_otherwise(self, run: Run) -> bool:
        """Does the same board, tried again, get another answer?"""
        if run.crash or run.seconds > _GLANCE or not self.readings:
            return False
        again: Sequence[Run] = [
            self._run(run.position, SECONDS_A_CALL, seed) for seed in range(4)
        ]
        cell = self.readings[0].cell
        return any(cell(each) != cell(run) for each in again)
