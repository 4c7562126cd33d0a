"""`diagnose`: feedback on a noughts and crosses program, taken as it was written."""

from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

from oandx.course.checker.answers import quote
from oandx.course.checker.card import BLUE, GREEN, ORANGE, Card
from oandx.course.checker.feedback import Feedback, Verdict
from oandx.course.checker.trial import on_trial
from oandx.course.diagnose import doubts, examination, report
from oandx.course.diagnose.examination import Examination
from oandx.course.diagnose.pieces import pieces
from oandx.course.diagnose.program import Program
from oandx.course.diagnose.replay import Replay
from oandx.course.diagnose.setting import Question, Setting, read_example
from oandx.course.diagnose.wrappers import require_one_board
from oandx.course.stepper.stepper import Stepper
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import Marks, checked_marks
from oandx.support.progress_bar import progress


class Diagnosis(Feedback):
    """A pass, a failure on the board `position`, or a question."""

    def __init__(
        self, verdict: Verdict, *, passed: bool = False, position: OandX | None = None
    ) -> None:
        super().__init__("", verdict, passed=passed)
        self.position = position
        sign, colour = ("✓", GREEN) if passed else ("✗", ORANGE)
        if not passed and position is None:
            sign, colour = "?", BLUE
        title = ("Passed. " if passed else "") + verdict.headline
        Card.__init__(self, sign, title, verdict.blocks, colour)

    def watch(self) -> Stepper:
        """Step through the failing board or, after a pass, the example."""
        if self._verdict.replay is None:
            raise ValueError(f"There is nothing to step through yet. {self._title}")
        return super().watch()


def diagnose(
    function: Callable[..., Any],
    example: Any,
    *,
    player: str | None = None,
    marks: Marks | None = None,
) -> Diagnosis:
    """Try a function that chooses a noughts and crosses move on every board.

    `example` is a board in the function's own form, on which it is the function's
    turn. `player` says whose turn that is, where both have as many marks, and
    `marks={"X": 1, "O": -1}` says which is which, where the board holds numbers.

    The feedback shows itself. It has `.passed`, `.position` and `.watch()`.
    """
    if not callable(function):
        raise TypeError(
            "The function comes first, with no brackets after its name, as in "
            f"diagnose(best_move, board). This is {quote(function)}."
        )
    player = _checked_player(player, marks)
    try:
        setting, position = read_example(example, player, marks)
        program = Program(function, example)
        require_one_board(program, setting, position)
        return _examine(program, setting, position, player is not None)
    except Question as question:
        return Diagnosis(Verdict(question.headline, question.blocks))


def _checked_player(player: object, marks: Marks | None) -> str | None:
    by_mark = [name for name, mark in checked_marks(marks) if mark == player]
    if player is None:
        return None
    name = str(player).strip().upper()
    if name in ("X", "O") or by_mark:
        return name if name in ("X", "O") else by_mark[0]
    raise ValueError(f'player must be "X" or "O", not {quote(player)}.')


def _examine(
    program: Program, setting: Setting, example: OandX, player_stated: bool
) -> Diagnosis:
    ends_at = process_time() + examination.SECONDS_IN_ALL
    with (
        progress("Trying boards", len(setting.boards()), "boards") as bar,
        program.unattended(setting.form),
        on_trial(program.function) as trial,
    ):
        examine = partial(Examination, program, trial, ends_at=ends_at)
        stated = player_stated or isinstance(setting.form.write("." * 9), OandX)
        exam = doubts.settle(examine, setting, example, player_stated=stated)
        if len(exam.readings) > 1:
            raise doubts.ask_which_reading(exam, example)
        if exam.readings:
            run = exam.first_fault(bar.update)
        else:
            run = exam.simplest_unreadable()
            if not (_could_be_a_move(run.answer) or setting.form.read(run.answer)):
                raise doubts.ask_what_it_means(exam, example, run.answer)
        if run is None:
            replay = Replay(program, exam.setting, example)
            return Diagnosis(report.passed(exam)._replace(replay=replay), passed=True)
        verdict = report.failed(exam, run, example)
    replay = Replay(program, exam.setting, run.position, run.seed)
    blocks = [*verdict.blocks, *replay.first_fault(), replay, report.assumed(exam)]
    position = report.unplayed(run.position)
    return Diagnosis(Verdict(verdict.headline, blocks, replay), position=position)


def _could_be_a_move(answer: object) -> bool:
    """Is it None, a number or a pair, and so wrong rather than unfamiliar?"""
    found = list(pieces(answer).values())
    pair = isinstance(answer, list | tuple) and len(answer) == 2
    return all(
        isinstance(each, int | float | None) for each in (found[1:3] if pair else found)
    )
