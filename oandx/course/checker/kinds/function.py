"""A function to write or mend, tried against a reference on many cases."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import factorial, inf
from typing import Any

from oandx.course.checker.answers import Misread, Reader, as_given, quote, same
from oandx.course.checker.card import Block, Words
from oandx.course.checker.evidence import noun, worth
from oandx.course.checker.feedback import Rejected, Verdict
from oandx.course.checker.kinds.attempt import (
    Attempt,
    Case,
    Spared,
    attempting,
    copy_of,
)
from oandx.course.checker.task import Task
from oandx.course.checker.trial import Crash
from oandx.course.runner.deadline import Overtime
from oandx.course.words import is_number
from oandx.games.noughts import OandX
from oandx.position import is_position

# Among very many cases, the bigger boards are tried only so far: each size of board
# has _STEPS to spend, and after that its boards get _FEW_STEPS each.
_MANY = 500
_ALWAYS_TRIED = factorial(5)
_STEPS = 400_000
_FEW_STEPS = 500
_STEPS_A_MOVE = 30
# On a slow machine, once this long has gone, that goes for all but the tiny boards.
_SECONDS, _TINY = 6, factorial(3)
# Boards that were passed over are then tried untraced, until this long has gone.
_SECONDS_IN_ALL = 12
# A fault is named, and a score found, from boards no bigger than this.
_SMALL = factorial(5)
_SAMPLE = 120


def effort(case: Case) -> int:
    """Roughly the size of a full search of a 3x3 board; 1 for anything else."""
    board = case[0]
    small = isinstance(board, OandX) and board.shape == (3, 3)
    return factorial(len(board.moves())) if small else 1


@dataclass(frozen=True, kw_only=True)
class Function(Task):
    """The function must agree with `reference`, and leave its arguments alone."""

    # Simplest first. A case is one argument, or a tuple of several.
    cases: Callable[[], Iterable[Any]]
    reference: Callable[..., Any]
    read: Reader = as_given
    # Faulty functions, each under the words that complete "This looks like ...".
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    # Given a case's arguments, the evidence for its right answer.
    proof: Callable[..., Sequence[Block]] = lambda *case: ()
    # Where several answers are right: given one and a case's arguments, is it?
    accept: Callable[..., bool] | None = None
    # Given a case's arguments, the most times that it may call `play`; and what to
    # say to a function that goes past that.
    budget: Callable[..., float] | None = None
    over_budget: str = ""
    # Whose the values are, "mover" or a player, for the words and for the stepper.
    view: str | None = None
    # The course's own searches that an answer is meant to call, by name.
    may_use: Sequence[str] = ()
    # The processor time that any one call may take.
    seconds: float = 1

    def judge(self, answer: Any) -> Verdict:
        cases = [each if type(each) is tuple else (each,) for each in self.cases()]
        with attempting(answer, self.sample(cases[0])) as attempt:
            try:
                summary = self.examine(attempt, cases)
            except Rejected as rejection:
                rejection.verdict = rejection.verdict._replace(
                    share=partial(self._share_right, attempt, cases),
                    borrowed=self._borrowed(attempt),
                )
                raise
        if borrowed := self._borrowed(attempt):
            words = (
                f"The searching is done by the course's own `{borrowed}`, so the idea "
                "of this exercise has been skipped. Try it without calling that."
            )
            attempt.notes.insert(0, Words(words, "But."))
        return Verdict(summary, attempt.notes, borrowed=borrowed)

    def sample(self, case: Case) -> Case:
        """The arguments that the function is called with."""
        return case

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        """Try every case, and say how many there were."""
        attempt.view = self.view
        spent, passed_over = Counter[int](), []
        for case in cases:
            size, steps, seconds = effort(case), inf, self.seconds
            late = attempt.trial.spent > _SECONDS and size > _TINY
            if (late or size > _ALWAYS_TRIED) and len(cases) > _MANY:
                steps = max(0 if late else _STEPS - spent[size], _FEW_STEPS)
                seconds += 10
                # There must be room to go over a budget, or that would never show.
                steps += _STEPS_A_MOVE * self.budget(*case) if self.budget else 0
            try:
                answer = attempt.run(case, seconds, steps=steps)
            except Spared:
                passed_over.append(case)
                continue
            finally:
                # Too much searching is the fault, whatever else came of it.
                spent[size] += attempt.trial.latest.steps
                self._hold_to_budget(attempt, case)
            if not self.accepts(case, answer):
                raise self.report(attempt, case, answer, cases)
            self.observe(attempt, case, answer)
        if spared := self._examine_untraced(attempt, passed_over, cases):
            words = f"The {spared:,} boards with the longest searches were left out."
            attempt.notes.append(Words(words, quiet=True))
        nouns = {noun(case[0]) if len(case) == 1 else "case" for case in cases}
        things = f"{nouns.pop()}s" if len(nouns) == 1 else "cases"
        return f"Right on all {len(cases) - spared:,} {things} tried."

    def _examine_untraced(
        self, attempt: Attempt, waiting: list[Case], cases: list[Case]
    ) -> int:
        """Try the long searches at full speed. Gives how many there was no time for."""
        for done, case in enumerate(waiting):
            if (seconds := _SECONDS_IN_ALL - attempt.trial.spent) <= 0:
                return len(waiting) - done
            try:
                answer = attempt.run(case, seconds, traced=False)
            except Spared:
                return len(waiting) - done
            if not self.accepts(case, answer):
                raise self.report(attempt, case, answer, cases)
        return 0

    def accepts(self, case: Case, answer: Any) -> bool:
        try:
            if self.accept:
                return bool(self.accept(self.read(answer), *copy_of(case)))
            return same(self.read(answer), self.right(case))
        except (ValueError, TypeError, RecursionError):
            return False

    def right(self, case: Case) -> Any:
        return self.read(self.reference(*copy_of(case)))

    def _hold_to_budget(self, attempt: Attempt, case: Case) -> None:
        if self.budget and attempt.plays(case[0]) > (most := self.budget(*case)):
            rows = [("It may call `play`", f"{most:,} times")]
            headline = f"Your function tries too many moves on this {noun(case[0])}."
            advice = [Words(self.over_budget)] if self.over_budget else []
            raise attempt.wrong(case, headline, rows, advice, ends=False) from None

    def _borrowed(self, attempt: Attempt) -> str | None:
        return next((s for s in attempt.searches if s not in self.may_use), None)

    def _share_right(self, attempt: Attempt, cases: list[Case]) -> float:
        if len(cases) > _MANY:
            cases = [case for case in cases if effort(case) <= _SMALL] or cases
        sample, right = cases[:: len(cases) // _MANY + 1], 0
        # Once it has run out of time a few times, the rest count as wrong.
        lives = 3
        for case in sample:
            try:
                answer, handed = attempt.call(case, self.seconds)
            except Crash as crash:
                lives -= isinstance(crash.error, Overtime)
                if not lives:
                    break
            else:
                pairs = zip(case, handed, strict=True)
                kept = all(a == b for a, b in pairs if type(a) is list)
                right += kept and self.accepts(case, answer)
        return right / len(sample)

    def observe(self, attempt: Attempt, case: Case, answer: Any) -> None:
        """A chance to make a note about a right answer."""

    def describe(self, case: Case, answer: Any) -> str:
        """An answer that has been read, in words."""
        if self.view and is_position(case[0]) and is_number(answer):
            return worth(case[0], answer, self.view)
        return f"`{quote(answer)}`"

    def report(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> Rejected:
        headline = f"Your function is wrong on this {noun(case[0])}."
        try:
            given = self.describe(case, self.read(answer))
        except (Misread, RecursionError) as wanted:
            given = f"`{quote(answer)}`"
            if isinstance(wanted, Misread):
                headline = f"Your function should return {wanted}."
        right = self.describe(case, self.right(case))
        article = "A" if self.accept else "The"
        rows = [("Your function gave", given), (f"{article} right answer", right)]
        advice = self.advise(attempt, case, answer, cases)
        if answer is None:
            headline = f"Your function returned None on this {noun(case[0])}."
            advice = advice or [NO_RETURN]
        return attempt.wrong(case, headline, rows, [*self.proof(*case), *advice])

    def advise(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> list[Block]:
        """The likely cause of a wrong answer, the surest sort of evidence first."""
        return (
            attempt.kept_default(case, partial(self.accepts, case))
            or attempt.clues(case)
            or self.diagnose(attempt, case, answer, cases)
        )

    def diagnose(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> list[Block]:
        """Name the known mistake, if any, that gives the same answers.

        Different faults share their simplest board, so many boards are compared.
        """
        suspects = dict(self.mistakes)
        small = [each for each in cases if effort(each) <= _SMALL]
        printed, limit = attempt.trial.output.kept, attempt.trial.spent + self.seconds
        for each in small[:: len(small) // _SAMPLE + 1]:
            if not suspects or attempt.trial.spent > limit:
                break
            try:
                given, _ = attempt.call(each, self.seconds)
            except Crash:
                continue
            suspects = {
                words: faulty
                for words, faulty in suspects.items()
                if self._behaves_like(faulty, each, given)
            }
        attempt.trial.output.kept = printed
        fitting = dict.fromkeys(
            words.strip()
            for words, faulty in suspects.items()
            if self._behaves_like(faulty, case, answer)
        )
        # Some faults give the very same answers, and only the code can tell which.
        leads = ["This looks like", "Or it may be", "Or else"]
        return [Words(words, lead) for words, lead in zip(fitting, leads, strict=False)]

    def _behaves_like(self, faulty: Callable[..., Any], case: Case, given: Any) -> bool:
        with suppress(
            ValueError, TypeError, LookupError, AttributeError, RecursionError
        ):
            theirs = faulty(*copy_of(case))
            if theirs is None or given is None:
                return theirs is given
            return same(self.read(given), self.read(theirs))
        return False


NO_RETURN = Words(
    "A function gives None when it ends without reaching a `return`. Follow this "
    "case through your code: does every path return its answer? Printing it is not "
    "enough."
)
