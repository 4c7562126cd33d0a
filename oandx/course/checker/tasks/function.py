"""A function to write or fix, tried against a reference on many cases."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from oandx.course.checker.answer_readers import (
    Misread,
    Reader,
    as_given,
    quote,
    same,
    without_addresses,
)
from oandx.course.checker.card import Block, Code, Words
from oandx.course.checker.cases import Case, as_cases, copy_of, is_quick
from oandx.course.checker.explanations import noun, position_in, worth
from oandx.course.checker.feedback import Rejected, Verdict
from oandx.course.checker.function_under_test import NO_RETURN, Attempt, attempting
from oandx.course.checker.mistakes import ERROR, Mistakes, likely_mistake
from oandx.course.checker.tasks.task import Task
from oandx.course.stepper.convention import Convention, Returns
from oandx.course.words import count, is_number
from oandx.games.tree import Tree
from oandx.position import Position

_SMALL_SAMPLE, _LARGE_SAMPLE = 120, 500  # cases
# Once this many of a sample have been stopped, the rest are not tried.
MOST_STOPPED = 3
_COUNTED_PAST_A_LIMIT = 1000


class PlayLimit(NamedTuple):
    """The `most(*case)` moves that a function may try on each of some cases."""

    cases: Callable[[], Iterable[Any]]
    most: Callable[..., int]
    advice: str
    headline: str = "Your function tries too many moves."
    second_call: bool = False  # Count a call made straight after the same call.


@dataclass(frozen=True, kw_only=True)
class Function(Task):
    """The function must agree with `reference`, and leave its arguments alone."""

    # Simplest first. A case is one argument, or a tuple of several.
    cases: Callable[[], Iterable[Any]]
    reference: Callable[..., Any]
    read: Reader = as_given
    # Where several answers are right: given one and a case's arguments, is it?
    accept: Callable[..., bool] | None = None
    # Given a case's arguments, the evidence for its right answer.
    proof: Callable[..., Sequence[Block]] = lambda *case: ()
    # Faulty functions, each under the words that complete "This looks like ...".
    mistakes: Mistakes = field(default_factory=dict)
    limits: Sequence[PlayLimit] = ()
    # Whose the values are: "mover" or a player.
    view: str | None = None
    # For the stepper. A "value" is the best that the player to move can get.
    returns: Returns | None = "other"
    # The game, if the function searches a board made of lists.
    rules: Position | None = None
    # The course's own searches that an answer is meant to call, by name.
    may_use: Sequence[str] = ()
    # The steps that a call is allowed, where the usual allowance is too few.
    steps: int = 0

    def judge(self, answer: Any) -> Verdict:
        cases = self.all_cases()
        with attempting(answer, cases, self.convention, self.steps) as attempt:
            try:
                summary = self.examine(attempt, cases)
            except Rejected as rejection:
                rejection.amend(
                    share=partial(self.share_right, answer, cases),
                    borrowed=self._borrowed(attempt),
                )
                raise
        return self.conclude(Verdict(summary, attempt.notes), self._borrowed(attempt))

    def all_cases(self) -> list[Case]:
        return as_cases(self.cases())

    def conclude(self, verdict: Verdict, borrowed: str | None) -> Verdict:
        """The verdict once every answer is right."""
        if borrowed:
            raise Rejected(
                f"Your function leaves the work to the course's own `{borrowed}`.",
                Words(
                    "Its answers are right, but this exercise is to do that work "
                    f"yourself. Write it without calling `{borrowed}`. A recursive "
                    "function calls itself, by its own name."
                ),
            ).amend(borrowed=borrowed)
        return verdict

    def convention(self, case: Case) -> Convention:
        """How the stepper should read the function's run on this case."""
        on_tree = self.view == "X" and isinstance(case[0], Tree)
        view = "max" if on_tree else self.view
        return Convention(returns=self.returns, view=view, rules=self.rules)

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        """Try every case, and say how many there were. Raises `Rejected`."""
        for case, answer in zip(cases, attempt.quick_answers(cases), strict=True):
            if answer is ... or not self.accepts(case, answer):
                answer = self._right_answer(attempt, case, cases)
            attempt.answers.append((case, answer))
        if attempt.may_remember:
            # Largest first, so that whatever it stores is there to mislead it later.
            for case in _sample(cases[::-1], _LARGE_SAMPLE):
                self._right_answer(attempt, case, cases, afresh=False)
        self._hold_to_limits(attempt)
        return f"Right on all {_counted(cases)} tried."

    def _right_answer(
        self, attempt: Attempt, case: Case, cases: list[Case], *, afresh: bool = True
    ) -> Any:
        try:
            answer = attempt.answer(case, afresh=afresh)
        except Rejected:
            if attempt.latest.stopped == "steps":
                self._hold_to_limits(attempt)  # A limit may say better what is wrong.
            elif attempt.latest.error:
                advice = self.advise(attempt, case, ERROR, cases)
                raise attempt.unfinished(case, advice) from None
            raise
        if not self.accepts(case, answer):
            raise self.report(attempt, case, answer, cases)
        return answer

    def _hold_to_limits(self, attempt: Attempt) -> None:
        for limit in self.limits:
            for case in as_cases(limit.cases()):
                most = limit.most(*case)
                counted = most + _COUNTED_PAST_A_LIMIT
                played = attempt.plays(case, counted)
                if limit.second_call:
                    played = attempt.plays(case, counted, afresh=False)
                if played > most:
                    times = count(min(played, counted), "time")
                    rows = [
                        ("It called `play`", "more than " * (played > counted) + times),
                        ("The limit is", f"{most:,}"),
                    ]
                    advice = [Words(limit.advice)]
                    raise attempt.wrong(case, limit.headline, rows, advice)

    def _borrowed(self, attempt: Attempt) -> str | None:
        return next((s for s in attempt.searches if s not in self.may_use), None)

    def right(self, case: Case) -> Any:
        return self.read(self.reference(*copy_of(case)))

    def rights(self, case: Case) -> tuple[Any, ...]:
        """The right answers that are known."""
        return (self.right(case),)

    def accepts(self, case: Case, answer: Any) -> bool:
        right = None if self.accept else self.right(case)
        try:
            if self.accept:
                return bool(self.accept(self.read(answer), *copy_of(case)))
            if isinstance(answer, str) and isinstance(right, str):
                return answer == right  # To its caller, "0" is not "O".
            return same(self.read(answer), right)
        except Exception:  # Anything at all may have been returned.
            return False

    def share_right(self, function: Any, cases: list[Case]) -> float:
        if len(cases) > _LARGE_SAMPLE:
            cases = _sample(cases, _LARGE_SAMPLE)
        with attempting(function, cases, self.convention, self.steps) as attempt:
            answers = _answers(attempt, cases)
        right = [a is not ERROR and self.accepts(case, a) for case, a in answers]
        return sum(right) / len(cases)

    def report(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> Rejected:
        """What to say of a wrong answer."""
        headline = f"Your function is wrong on this {noun(case[0])}."
        try:
            self.read(answer)
        except Misread as sort:
            headline = f"Your function should return {sort}."
        advice = self.advise(attempt, case, answer, cases)
        if answer is None:
            headline = f"Your function returned None on this {noun(case[0])}."
            if all(self.right(c) is not None for c in _sample(cases, _SMALL_SAMPLE)):
                advice = advice or [NO_RETURN]
        elif callable(answer):
            advice = [Words("That has not been called. Put brackets after its name.")]
        label = f"{'A' if self.accept else 'The'} right answer"
        right = self.right(case)
        given, wanted = (self._describe(case, each, cases) for each in (answer, right))
        if given == wanted:  # They differ in what was rounded off or left out.
            given, wanted = (f"`{without_addresses(repr(x))}`" for x in (answer, right))
        rows = [("Your function gave", given), (label, wanted)]
        blocks = [*self.proof(*case), *advice]
        if isinstance(right, list) and isinstance(answer, list) and position_in(right):
            grids = *_row_by_row(rows[0][0], answer), *_row_by_row(label, right)
            rows, blocks = [], [*grids, *blocks]
        return attempt.wrong(case, headline, rows, blocks, self.rights(case))

    def _describe(self, case: Case, answer: Any, cases: list[Case]) -> str:
        position = position_in(case[0])
        if not (self.view and position is not None and is_number(answer)):
            return f"`{quote(answer)}`"
        # Where some values are guesses or averages, a 0 need not be a draw.
        alike = [each for each in cases if type(each[0]) is type(case[0])]
        values = map(self.right, _sample(alike, _SMALL_SAMPLE))
        exact = all(value in (-1, 0, 1) for value in values)
        return worth(position, answer, self.view, exact=exact)

    def advise(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> list[Block]:
        """The cause of a wrong answer, the surest sort of evidence first."""
        return attempt.kept_between_calls(
            case, partial(self.accepts, case)
        ) or self._name_mistake(attempt, case, answer, cases)

    def _name_mistake(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> list[Block]:
        """Mistakes share their simplest case, so more are tried to tell them apart."""
        # No mistake in a search explains a right answer in the wrong form.
        if not self.mistakes or any(self.agree(answer, r) for r in self.rights(case)):
            return []
        seen = [(case, answer), *attempt.answers]
        # Cases of another game are needed only if those of this one leave it open.
        for same_game in (True, False):
            more = [c for c in cases if (type(c[0]) is type(case[0])) == same_game]
            seen += _answers(attempt, _sample(more, _SMALL_SAMPLE))
            if words := self.mistake_in(seen):
                return [Words(words, "This looks like")]
        return []

    def mistake_in(self, seen: list[tuple[Case, Any]]) -> str | None:
        return likely_mistake(self.mistakes, seen, self.agree)

    def agree(self, given: Any, theirs: Any) -> bool:
        try:
            return same(self.read(given), self.read(theirs))
        except Misread:
            return False


def _row_by_row(label: str, board: list[Any]) -> list[Block]:
    """A board of lists is hard to read on one line."""
    return [Words(f"{label}:"), Code("\n".join(map(quote, board[:20])) or "[]")]


def _sample(cases: list[Case], size: int) -> list[Case]:
    quick = list(filter(is_quick, cases)) or cases
    return quick[:: len(quick) // size + 1]


def _answers(attempt: Attempt, cases: list[Case]) -> list[tuple[Case, Any]]:
    """The answers, right or wrong, until too many calls have had to be stopped."""
    answers, stopped = [], 0
    for case in cases:
        run = attempt.run(case)
        answers.append((case, run.value if run.finished else ERROR))
        stopped += run.overran
        if stopped == MOST_STOPPED:
            break
    return answers


def _counted(cases: list[Case]) -> str:
    """Such as "5,478 boards and 130 trees"."""
    if len(cases[0]) > 1:
        return count(len(cases), "case")
    nouns = {type(case[0]): case[0] for case in cases}
    sorts = Counter[str]()
    for kind, how_many in Counter(type(case[0]) for case in cases).items():
        sorts[noun(nouns[kind])] += how_many
    return " and ".join(count(how_many, sort) for sort, how_many in sorts.items())
