"""Asking a program that was written to play a person for one move."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from types import FrameType
from typing import Any
from zlib import crc32

from oandx.course.checker.cases import steps_for
from oandx.course.diagnose.move_candidates import parts_of
from oandx.course.diagnose.program_state import is_plain, kept_by
from oandx.course.diagnose.read_example import Setup
from oandx.course.runner.hook import Run, Tracer
from oandx.course.runner.reach import Reach
from oandx.course.runner.snapshot import Snapshot
from oandx.course.runner.trials import Runner, run_once
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.marks_in_a_row import changes
from oandx.course.stepper.story import Story
from oandx.course.stepper.watch import story_of
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import EMPTY, Form
from oandx.support.object_state import frozen

_OWN_RULES = 3  # A program with rules of its own takes this many times the steps.
_CALLS_WATCHED = 4  # A move is made and cleared away near the top, not in the search.


@dataclass(frozen=True)
class Reply:
    """What came of one call."""

    position: OandX
    attempt: int
    run: Run
    answer: Any
    left: str | None  # The cells of its board afterwards, if that is still a board.
    cleared: bool  # Did it go on to empty the board? Then `left` is from before that.
    before: Snapshot  # The rest of the program, then and after.
    after: Snapshot
    changed: frozenset[str]  # The labels of the plain variables that it changed.

    @cached_property
    def parts(self) -> dict[str, Any]:
        return parts_of(self.answer)

    @property
    def broke(self) -> bool:
        """Did it fail to finish? Once it has moved, it may leave or ask for input."""
        leaves = self.run.stopped == "input" or isinstance(self.run.error, SystemExit)
        return not self.run.finished and not (leaves and len(self.new(self.left)) == 1)

    @property
    def hung(self) -> bool:
        return self.run.overran

    def new(self, cells: str | None) -> list[int]:
        """Where these cells differ from the board that was handed over."""
        return changes(self.position.cells, cells or "")


def _seed(position: OandX, attempt: int) -> int:
    return crc32(f"{position.cells}{attempt}".encode())


def _is_one_move_on(position: OandX, cells: str | None) -> bool:
    return [position.cells[n] for n in changes(position.cells, cells or "")] == [EMPTY]


def _is_board(value: Any, form: Form) -> bool:
    """Is it written just as the example is? A list of free cells only looks like it."""
    cells = form.read(value)
    if cells is None or type(like := form.write(cells)) is not type(value):
        return False
    return list(form.layout.values(value)) == list(form.layout.values(like))


class Program:
    """A function, and all that it can reach. Call it inside `with program.runner`."""

    def __init__(
        self, function: Callable[..., Any], example: object, form: Form
    ) -> None:
        self.function, self.example = function, example
        self.runner = Runner(function, example)
        reach, self.first_state = self.runner.reach, self.runner.first_state
        self.kept = kept_by(reach, example)
        self.boards = [k for k in self.kept if _is_board(k.first_value, form)]
        self.plain = [
            k
            for k in self.kept
            if is_plain(k.first_value) and not _is_board(k.first_value, form)
        ]
        self._dice = [each for each in reach.objects if type(each) is random.Random]
        self.may_use_chance = bool(self._dice) or any(
            variable.name == "random" or variable.get() is random
            for variable in reach.variables
        )

    def tables_filled(self, state: Snapshot) -> list[str]:
        """The labels of the dictionaries that have gained entries by then."""
        state.restore()
        return [
            kept.label
            for kept in self.kept
            if isinstance(now := kept.get(), dict)
            and len(now) > len(kept.first_value or ())
        ]

    def ask(
        self,
        setup: Setup,
        position: OandX,
        state: Snapshot | None = None,
        *,
        attempt: int = 0,
        steps: float | None = None,
    ) -> Reply:
        """Call it on this board. Each `attempt` has different luck."""
        state = state or self.first_state
        seed = _seed(position, attempt)
        board, values = None, []

        def call() -> Any:
            nonlocal board, values
            board = self._hand_over(setup, position, seed)
            values = self._plain_values(board)
            return self.function(board if setup.instead is None else setup.instead)

        steps = steps or _OWN_RULES * steps_for(position)
        run = self.runner.run(call, steps=steps, start=state, seed=seed)
        now = zip(self.plain, values, self._plain_values(board), strict=False)
        changed = frozenset(kept.label for kept, old, new in now if old != new)
        answer = frozen(run.value)  # It may use the same list for its next answer.
        left = self._left(setup, position, board)
        after = Snapshot(Reach(self.function, self.example))
        # A new game may even have begun, with the program's own first move.
        marks = 9 - (left or "").count(EMPTY)
        cleared = marks <= 1 and marks < 9 - len(position.moves())
        if cleared:
            left = self._before_clearing(setup, position, state, seed, steps)
        return Reply(
            position, attempt, run, answer, left, cleared, state, after, changed
        )

    def ask_each(self, setup: Setup, boards: Iterable[OandX]) -> Iterator[Reply]:
        """One board after another, with whatever it keeps between calls."""
        state = self.first_state
        for position in boards:
            yield (reply := self.ask(setup, position, state))
            state = state if reply.broke else reply.after

    def story(
        self,
        setup: Setup,
        position: OandX,
        convention: Convention,
        state: Snapshot | None = None,
        attempt: int = 0,
        **options: Any,
    ) -> Story:
        """The call that `ask` makes, for the stepper."""
        state, seed = state or self.first_state, _seed(position, attempt)
        with (
            Runner(reach=state.reach) as runner,
            runner.trial(start=state, seed=seed),
        ):
            board = self._hand_over(setup, position, seed)
            return story_of(self.function, [board], convention=convention, **options)

    def _hand_over(self, setup: Setup, position: OandX, seed: int) -> Any:
        board = setup.form.write(position.cells)
        for follower in setup.followers:
            follower.kept.set(follower.rule(position, board), board)
        for dice in self._dice:
            dice.seed(seed)
        return board

    def _plain_values(self, board: object) -> list[str]:
        return [repr(kept.get(board)) for kept in self.plain]

    def _left(self, setup: Setup, position: OandX, board: object) -> str | None:
        """Its board now: the one handed over, unless it moved by replacing that."""
        cells = setup.form.read(board)
        if cells == "".join(position.cells):
            for kept in self.boards:
                held = setup.form.read(kept.get())
                is_new = held != setup.form.read(kept.first_value)
                if is_new and _is_one_move_on(position, held):
                    return held
        return cells

    def _before_clearing(
        self, setup: Setup, position: OandX, state: Snapshot, seed: int, steps: float
    ) -> str:
        """Make the call again, and watch for the last time that it had moved once."""
        seen, depth = ["".join(position.cells)], 0

        def on_call(frame: FrameType, event: str, arg: object) -> Tracer | None:
            nonlocal depth
            if depth == _CALLS_WATCHED:
                return None
            depth += 1
            return on_line

        def on_line(frame: FrameType, event: str, arg: object) -> None:
            nonlocal depth
            depth -= event == "return"
            if (cells := setup.form.read(board)) and _is_one_move_on(position, cells):
                seen.append(cells)

        with self.runner.trial(start=state, seed=seed):
            board = self._hand_over(setup, position, seed)
            run_once(self.function, [board], {}, observer=on_call, steps=steps)
        return seen[-1]
