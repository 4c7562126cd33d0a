"""A student's function under examination, and the report when a case goes wrong."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from random import Random
from time import monotonic
from types import CodeType
from typing import Any

from oandx.course.checker.alarm import at_full_speed
from oandx.course.checker.answers import quote, without_addresses
from oandx.course.checker.borrowing import first_search
from oandx.course.checker.card import Block, Boards, Code, Comparison, Stepping, Words
from oandx.course.checker.clues import clues
from oandx.course.checker.evidence import noun
from oandx.course.checker.feedback import Rejected, not_attempted
from oandx.course.checker.source import first_gap, functions_in, is_blank
from oandx.course.checker.trial import Crash, Trial, on_trial
from oandx.course.runner.deadline import Overtime
from oandx.course.stepper.watch import story_of
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import PositionError, is_position
from oandx.support.object_state import frozen

# The arguments of one call. The first is the position, where there is one.
Case = tuple[Any, ...]
# For a whole check: of processor time, and on the clock.
_SECONDS_IN_ALL, _WAIT_IN_ALL = 60, 180
# A search makes a call every few steps. This many with none is a loop going nowhere.
_IDLE_STEPS = 50_000


class Spared(Exception):
    """The function was still searching when the steps allowed for a case ran out."""


class Attempt:
    """Get one from `attempting`."""

    def __init__(self, function: Callable[..., Any], trial: Trial) -> None:
        self.function = function
        self.trial = trial
        self.notes: list[Block] = []
        self._give_up_at = monotonic() + _WAIT_IN_ALL
        # Whose the function's values should be, for the stepper. None if not stated.
        self.view: str | None = None
        # The course's own searches that it has called.
        self.searches: dict[str, None] = {}
        self._code: CodeType | None = getattr(
            inspect.unwrap(function), "__code__", None
        )

    def run(
        self,
        case: Case,
        seconds: float = 1,
        *,
        shown: Case = (),
        steps: float = inf,
        traced: bool = True,
    ) -> Any:
        """The function's answer. Giving none, or changing a list, is rejected.

        `shown` is the case to report, if the function is handed a stand-in for it.
        """
        try:
            answer, handed = self.call(case, seconds, steps, traced)
        except Crash as crash:
            used, calls = self.trial.latest.steps, self.trial.latest.calls.total()
            out_of_time = not traced and isinstance(crash.error, Overtime)
            if out_of_time or steps < used < calls * _IDLE_STEPS:
                raise Spared from None
            raise self._crashed(shown or case, crash) from None
        if answer is ...:
            if self._code is None or self._code.co_name == "<lambda>":
                raise not_attempted()
            why = Words(
                "It gets as far as the `return ...` of the starter. Put your answer in "
                "place of the dots or, if it is returned elsewhere, take that line out "
                "and see that every path has a `return` of its own."
            )
            headline = f"Your function still returns `...` on this {noun(case[0])}."
            raise self.wrong(shown or case, headline, [], [why])
        for before, after in zip(case, handed, strict=True):
            if type(before) is list and before != after:
                rows = [
                    ("Before the call", f"`{quote(before)}`"),
                    ("After the call", f"`{quote(after)}`"),
                ]
                why = Words("Whoever called it still needs that list as it was.")
                headline = "Your function changed the list that it was given."
                raise self.wrong(case, headline, rows, [why])
        if self.trial.spent > _SECONDS_IN_ALL or monotonic() > self._give_up_at:
            raise Rejected("Your function is too slow to try on every case.")
        return answer

    def call(
        self, case: Case, seconds: float, steps: float = inf, traced: bool = True
    ) -> tuple[Any, Case]:
        """The answer for a copy of the case, and that copy; or else a `Crash`."""
        handed = copy_of(case)
        work = partial(_call, self.function, handed)
        try:
            answer = self.trial.call(
                work if traced else partial(at_full_speed, work, seconds),
                seconds=seconds,
                steps=steps,
            )
        finally:
            if name := first_search(self.trial.latest.calls, self._code):
                self.searches[name] = None
        return answer, handed

    def plays(self, position: Any) -> int:
        """How many moves of this position's game the latest call tried."""
        return self.trial.latest.calls[inspect.unwrap(type(position).play).__code__]

    def wrong(
        self,
        case: Case,
        headline: str,
        rows: Sequence[tuple[str, str]],
        blocks: Sequence[Block],
        *,
        ends: bool = True,
    ) -> Rejected:
        """The report on a case: its board, the evidence, and how to see for oneself."""
        boards = _picture(case[0])
        if len(case) > 1 or boards is None:
            rows = [("The call", f"`{self._written(case)}`"), *rows]
        replay = self.replay(case) if is_position(case[0]) else None
        offer: list[Block] = [replay] if replay and ends else []
        if not replay and len(case) == 1 and boards:
            offer = [Words("To try it yourself, run:"), Code(self._written(case))]
        evidence = [Comparison(rows, boards), *blocks, *self.trial.printed()]
        return Rejected(headline, *evidence, *offer, replay=replay)

    def replay(self, case: Case) -> Stepping:
        on_tree = self.view == "X" and isinstance(case[0], Tree)
        return Stepping(
            partial(
                story_of, self.function, *case, view="max" if on_tree else self.view
            )
        )

    def clues(self, case: Case) -> list[Block]:
        """What the code itself shows of why it went wrong on this case."""
        position = case[0] if is_position(case[0]) else None
        return clues(self.function, position)

    def kept_default(self, case: Case, cured: Callable[[Any], bool]) -> list[Block]:
        """Name a default, such as `found=set()`, if emptying it cures the answer."""
        for function in functions_in(self.function):
            defaults = function.__defaults__ or ()
            names = function.__code__.co_varnames[: function.__code__.co_argcount]
            for n, kept in enumerate(defaults):
                if type(kept) not in (set, dict, list) or not kept:
                    continue
                printed = self.trial.output.kept
                function.__defaults__ = (
                    *defaults[:n],
                    type(kept)(),
                    *defaults[n + 1 :],
                )
                try:
                    with suppress(Crash):
                        if cured(self.call(case, 1)[0]):
                            return [_kept_default(names[n - len(defaults)], kept)]
                finally:
                    function.__defaults__, self.trial.output.kept = defaults, printed
        return []

    def note(self, words: str) -> None:
        """Something worth saying about an answer that passes."""
        self.notes.append(Words(words, "Note."))

    def _crashed(self, case: Case, crash: Crash) -> Rejected:
        blocks = list(crash.blocks)
        if advice := self.clues(case):
            # The line and the error stay. The general advice would now mislead.
            general = len(blocks) > 1 and isinstance(blocks[-1], Words)
            blocks[len(blocks) - general :] = advice
        ends = not isinstance(crash.error, Overtime | RecursionError)
        headline = f"Your function {crash.what} on this {noun(case[0])}."
        return self.wrong(case, headline, [], blocks, ends=ends)

    def _written(self, case: Case) -> str:
        """The call as it would be typed."""

        def write(argument: Any) -> str:
            if callable(argument):
                return str(getattr(argument, "__qualname__", "..."))
            if isinstance(argument, Random):
                return "rng"
            if is_position(argument):
                return without_addresses(repr(argument))
            return quote(argument)

        name = getattr(self.function, "__name__", "")
        name = name if name.isidentifier() else "your_function"
        return f"{name}({', '.join(map(write, case))})"


def copy_of(case: Case) -> Case:
    return tuple(each if callable(each) else frozen(each) for each in case)


def _kept_default(name: str, kept: object) -> Block:
    words = (
        f"a default that is kept between calls. Python makes the default for `{name}` "
        f"once, so that {type(kept).__name__} still holds what earlier calls put in "
        f"it. Write `{name}=None`, and make a new one inside when it is None."
    )
    return Words(words, "This is")


def _call(function: Callable[..., Any], arguments: Case) -> Any:
    answer = function(*arguments)
    # A generator's code runs only as it is read, and that must be against the clock.
    return list(answer) if isinstance(answer, Iterator) else answer


def _picture(position: Any) -> Boards | None:
    if isinstance(position, list):
        with suppress(PositionError, TypeError):
            board = OandX.parse("/".join(map("".join, position)))
            return Boards([board])
    if is_position(position):
        return Boards([position])
    return None


@contextmanager
def attempting(function: Any, sample: Case) -> Iterator[Attempt]:
    """Begin on an answer, which must be a function that can take this case."""
    if not callable(function):
        raise Rejected(
            "The answer should be a function.",
            Words(
                f"You gave `{quote(function)}`. Hand over the function's name alone, "
                "with no brackets after it, so that the checker can call it."
            ),
        )
    if is_blank(function):
        raise not_attempted()
    try:
        with suppress(ValueError):  # some built-in functions have no signature
            inspect.signature(function).bind(*sample)
    except TypeError as error:
        count = f"{len(sample)} arguments" if len(sample) > 1 else "one argument"
        advice = (
            "Its `def` line has too few parameters. Once you have changed it, run "
            "that cell again."
            if str(error).startswith("too many")
            else "Any further parameters need default values in the `def` line."
        )
        raise Rejected(
            f"Your function must work when called with {count}.",
            Words(f"Python says: {error}. {advice}"),
        ) from None
    with on_trial(function) as trial:
        try:
            yield Attempt(function, trial)
        except Rejected:
            if gap := first_gap(function):
                raise Rejected(
                    f"there is still a gap to fill, in `{gap}`.", attempted=False
                ) from None
            raise
