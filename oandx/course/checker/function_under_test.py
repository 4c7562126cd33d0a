"""A student's function under test, and the report when a case goes wrong."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any

from oandx.course.checker.answer_readers import quote, without_addresses
from oandx.course.checker.borrowed_searches import first_search
from oandx.course.checker.card import Block, Boards, Code, Comparison, Stepping, Words
from oandx.course.checker.cases import Case, copy_of, is_quick, steps_for
from oandx.course.checker.explanations import noun, position_in
from oandx.course.checker.failed_runs import explain, printed_by
from oandx.course.checker.feedback import Rejected, not_attempted
from oandx.course.checker.reused_answers import reusing_answers
from oandx.course.checker.unfilled_starters import first_gap, is_blank
from oandx.course.runner.hook import Run
from oandx.course.runner.play_counter import PlayCounter
from oandx.course.runner.reach import Reach, function_of
from oandx.course.runner.snapshot import Snapshot
from oandx.course.runner.trials import Runner
from oandx.course.stepper.convention import Convention
from oandx.position import is_position
from oandx.support.object_state import frozen, state_of
from oandx.support.progress_bar import progress

if TYPE_CHECKING:
    from oandx.course.stepper.story import Story

# A function that remembers nothing can be tried on many cases in one run. If it needs
# more steps than this for them, reusing its answers gains nothing.
_BATCH, _STEPS_FOR_A_BATCH = 100, 300_000
NO_RETURN = Words(
    "A function gives None when it ends without reaching a `return`, or returns a "
    "variable that holds None. Follow this case through your code: does every path "
    "return its answer? Printing it is not enough."
)


class ListChanged(Exception):
    """Its arguments are a list as it was given, and as the function left it."""


class Attempt:
    """Get one from `attempting`. `steps` is the least that any call is allowed."""

    def __init__(
        self,
        function: Callable[..., Any],
        runner: Runner,
        convention: Callable[[Case], Convention],
        steps: int,
        bar: Any,
    ) -> None:
        self.function = function
        self.convention = convention
        self.notes: list[Block] = []
        self.searches: dict[str, None] = {}  # The course's own, which it has called.
        self.answers: list[tuple[Case, Any]] = []  # Those accepted so far.
        self._runner, self._steps, self._bar = runner, steps, bar
        self._own_code = getattr(function_of(function), "__code__", None)
        self._quick_copy = reusing_answers(function)
        self.may_remember = self._quick_copy is None
        # The latest answer's run, and the conditions that would give it again.
        self.latest = Run()
        self._seed, self._afresh = 0, True

    def answer(self, case: Case, *, afresh: bool = True, shown: Case = ()) -> Any:
        """The function's answer. Giving none, or changing a list, is rejected.

        Unless it is asked `afresh`, it keeps whatever it stored in earlier calls.
        `shown` is the case to report, if the function is handed a stand-in for it.
        """
        shown = shown or case
        self._seed, self._afresh = self._seed + 1, afresh
        self.latest = self._run(self.function, case, shown, restore=afresh)
        self._bar.update()
        if not self.latest.finished:
            raise self.unfinished(shown)
        if self.latest.value is ...:
            raise self._still_dots(shown)
        return self.latest.value

    def quick_answers(self, cases: Sequence[Case]) -> Iterator[Any]:
        """The same answers, got by reusing earlier ones; `...` where that fails."""
        for start in range(0, len(cases), _BATCH):
            batch, answers = cases[start : start + _BATCH], list[Any]()
            if self._quick_copy:
                work = partial(
                    answers.extend, map(partial(answer_of, self._quick_copy), batch)
                )
                run = self._runner.run(work, steps=_STEPS_FOR_A_BATCH, counted=True)
                self._note_searches(run)
                self._bar.update(len(answers))
                if run.stopped:
                    self._quick_copy = None
            yield from answers + [...] * (len(batch) - len(answers))

    def run(self, case: Case, *, restore: bool = True) -> Run:
        """One more call, with nothing reported."""
        return self._run(self.function, case, case, restore=restore)

    def plays(self, case: Case, limit: int, *, afresh: bool = True) -> int:
        """How many moves it tries. It is stopped at the first past the limit."""
        counter = PlayCounter(case[0], limit)

        def counted(*arguments: Any) -> Any:
            counter.count = 0
            with counter:
                return self.function(*arguments)

        self._afresh = afresh
        self.latest = self._run(counted, case, case, restore=afresh)
        if not self.latest.finished and counter.count <= limit:
            raise self.unfinished(case)
        return counter.count

    def _run(
        self, function: Callable[..., Any], case: Case, shown: Case, restore: bool
    ) -> Run:
        run = self._runner.run(
            partial(answer_of, function, case),
            steps=max(self._steps, steps_for(shown[0])),
            counted=is_quick(shown),
            restore=restore,
            seed=self._seed,
        )
        self._note_searches(run)
        return run

    def _note_searches(self, run: Run) -> None:
        if name := first_search(run.calls, self._own_code):
            self.searches[name] = None

    def note(self, words: str) -> None:
        """Something worth saying about an answer that passes."""
        self.notes.append(Words(words, "Note."))

    def wrong(
        self,
        case: Case,
        headline: str,
        rows: Sequence[tuple[str, str]],
        blocks: Sequence[Block],
        right: tuple[Any, ...] | None = None,
    ) -> Rejected:
        """The report on a case: its board, the evidence, and how to see for oneself.

        If the fault is a wrong answer, the stepper is told the `right` ones.
        """
        position = position_in(case[0])
        boards = None if position is None else Boards([position])
        if len(case) > 1 or boards is None:
            rows = [("The call", f"`{self._written(case)}`"), *rows]
        # The stepper makes one call afresh, and would not show a fault of later calls.
        can_step = is_position(case[0]) or self.convention(case).rules is not None
        can_step &= self._afresh and not inspect.isgeneratorfunction(self.function)
        replay = self.replay(case, right) if can_step else None
        offer: list[Block] = [replay] if replay and not self.latest.stopped else []
        if len(case) == 1 and boards and not is_position(case[0]):
            offer = [Words("To try it yourself, run:"), Code(self._written(case))]
        evidence = [Comparison(rows, boards), *blocks, *printed_by(self.latest)]
        return Rejected(headline, *evidence, *offer, replay=replay)

    def replay(self, case: Case, right: tuple[Any, ...] | None = None) -> Stepping:
        """The stepper for this case, with the luck of the latest answer."""
        convention = replace(self.convention(case), right=right)
        told = convention.returns, convention.view
        if told == ("value", "mover") and not self._keeps_one_view(case):
            convention = replace(convention, view=None)
        return Stepping(partial(self._story, case, convention, self._seed))

    def _keeps_one_view(self, case: Case) -> bool:
        """The exercise says whose the first value is. Must those below be alike?

        Not if a helper does the search, or a flag says whether to take max or min.
        """
        if all(v.get() is not self.function for v in self._runner.reach.variables):
            return False
        further = [*inspect.signature(self.function).parameters.values()][len(case) :]
        return all(each.default in (-inf, inf) for each in further)

    def _story(
        self, case: Case, convention: Convention, seed: int, **options: Any
    ) -> "Story":
        from oandx.course.stepper.watch import story_of

        with Runner(self.function) as runner, runner.trial(seed=seed):
            arguments = copy_of(case)
            story = story_of(self.function, arguments, convention=convention, **options)
        return replace(story, hint="")  # That asks for an argument of `watch`.

    def kept_between_calls(
        self, case: Case, is_right: Callable[[Any], bool]
    ) -> list[Block]:
        """Say so, if the latest wrong answer came from what earlier calls stored."""
        for store, advice in _stores(self._runner.reach):
            as_it_was = Snapshot(Reach(store))
            store.clear()
            run = self.run(case, restore=False)
            refilled = bool(store)
            as_it_was.restore()
            if refilled and run.finished and is_right(run.value):
                return [Words(advice, "The cause.")]
        if self._afresh:
            return []
        words = (
            "It is right here when this is its first call, so it is misled by "
            "something that it keeps from one call to the next."
        )
        return [Words(words, "The cause.")]

    def unfinished(self, case: Case, advice: Sequence[Block] = ()) -> Rejected:
        """The report on the latest run, which gave no answer."""
        if isinstance(self.latest.error, ListChanged):
            before, after = (f"`{quote(each)}`" for each in self.latest.error.args)
            rows = [("Before the call", before), ("After the call", after)]
            why = Words("Whoever called it still needs that list as it was.")
            headline = "Your function changed the list that it was given."
            return self.wrong(case, headline, rows, [why])
        failure = explain(self.latest, on_position=is_position(case[0]))
        blocks = [*failure.facts, *advice] if advice else failure.blocks
        headline = f"Your function {failure.what} on this {noun(case[0])}."
        return self.wrong(case, headline, [], blocks)

    def _still_dots(self, case: Case) -> Rejected:
        if self._own_code is None or self._own_code.co_name == "<lambda>":
            return not_attempted()
        why = Words(
            "It gets as far as the `return ...` of the starter. Put your answer in "
            "place of the dots or, if it is returned elsewhere, take that line out "
            "and see that every path has a `return` of its own."
        )
        headline = f"Your function still returns `...` on this {noun(case[0])}."
        return self.wrong(case, headline, [], [why])

    def _written(self, case: Case) -> str:
        """The call as it would be typed."""
        name = getattr(self.function, "__name__", "")
        name = name if name.isidentifier() else "your_function"
        return f"{name}({', '.join(map(_as_typed, case))})"


def _as_typed(argument: Any) -> str:
    if callable(argument):
        return str(getattr(argument, "__qualname__", "..."))
    if isinstance(argument, Random):
        return "rng"
    if is_position(argument):
        return without_addresses(repr(argument))
    return quote(argument)


def answer_of(function: Callable[..., Any], case: Case) -> Any:
    """Call it on a copy of the case. Raises `ListChanged`."""
    arguments = copy_of(case)
    answer = function(*arguments)
    if isinstance(answer, Iterator):  # A generator's code runs only as it is read.
        answer = list(answer)
    for before, after in zip(case, arguments, strict=True):
        if type(before) is list and state_of(before) != state_of(after):
            raise ListChanged(before, after)
    # The function may keep this very list, and change it in a later call.
    return frozen(answer) if isinstance(answer, list | set | dict) else answer


def _stores(reach: Reach) -> Iterator[tuple[Any, str]]:
    """Each filled list, set or dictionary that outlives a call, with advice on it."""
    for function in reach.functions:
        for name, parameter in inspect.signature(function).parameters.items():
            if type(parameter.default) in (list, set, dict) and parameter.default:
                advice = (
                    f"Python makes the default for `{name}` once, so it still holds "
                    f"what earlier calls put in it. Write `{name}=None`, and make a "
                    "new one inside when it is None."
                )
                yield parameter.default, advice
    for variable in reach.variables:
        if isinstance(store := variable.get(), list | set | dict) and store:
            advice = (
                f"With `{variable.name}` emptied first, it is right here, so it is "
                "misled by what earlier calls stored there. Store there only what is "
                "true for every call, and empty it before you check again."
            )
            yield store, advice


def _require_function(function: Any, sample: Case) -> None:
    if not callable(function):
        raise Rejected(
            "The answer should be a function.",
            Words(
                f"You gave `{quote(function)}`. Give the function's name alone, with "
                "no brackets after it, so that the checker can call it."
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
            "that cell again, or save that file."
            if str(error).startswith("too many")
            else "Any further parameters need default values in the `def` line."
        )
        raise Rejected(
            f"Your function must work when called with {count}.",
            Words(f"Python says: {error}. {advice}"),
        ) from None


@contextmanager
def attempting(
    function: Any,
    cases: Sequence[Case],
    convention: Callable[[Case], Convention] = lambda case: Convention(returns="other"),
    steps: int = 0,
) -> Iterator[Attempt]:
    """Begin on an answer, which must be a function that can take these cases.

    `convention` tells the stepper how to read the function's run on a case.
    """
    _require_function(function, cases[0])
    with progress("Checking", len(cases), "cases") as bar, Runner(function) as runner:
        try:
            yield Attempt(function, runner, convention, steps, bar)
        except Rejected:
            if gap := first_gap(runner.reach.functions):
                raise Rejected(
                    f"there is still a gap to fill, in `{gap}`.", attempted=False
                ) from None
            raise
