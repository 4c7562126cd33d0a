"""One call of the learner's function again, this time for the stepper."""

from contextlib import suppress
from typing import Any

from oandx.course.checker.card import Block, Stepping, Words
from oandx.course.checker.hush import Printed, hushed
from oandx.course.diagnose.program import Program
from oandx.course.diagnose.setting import Setting
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.stepper import Stepper
from oandx.course.stepper.watch import story_of
from oandx.games.noughts import OandX

_STEPS_TO_FIND_A_FAULT = 3000


class Replay(Stepping):
    """The call is made as it was on trial, with the same globals and the same luck."""

    def __init__(
        self, program: Program, setting: Setting, position: OandX, seed: int = 0
    ) -> None:
        super().__init__(program.function, [position])
        self._program, self._setting, self._seed = program, setting, seed

    def stepper(self, **options: Any) -> Stepper:
        program, form = self._program, self._setting.form
        with program.unattended(form), hushed(Printed()):
            board = program.hand_over(self._setting, self.args[0], self._seed)
            marks = dict(form.stated) or None
            told = Convention(marks=marks)
            story = story_of(program.function, [board], convention=told, **options)
        return Stepper(story, at_fault=True)

    def first_fault(self) -> list[Block]:
        with suppress(Exception):  # The verdict stands, though it cannot be followed.
            faults = self.stepper(limit=_STEPS_TO_FIND_A_FAULT).faults
            return [Words(fault, "Inside the search.") for fault in faults[:1]]
        return []

    def text(self) -> str:
        return "To step through it here, add `.watch()` after the call of `diagnose`."
