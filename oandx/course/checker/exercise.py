"""A lecturer's own exercise."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from oandx.course.checker.answer_readers import quote, reader_like
from oandx.course.checker.card import Words
from oandx.course.checker.cases import Case, as_cases, copy_of
from oandx.course.checker.feedback import Verdict
from oandx.course.checker.function_under_test import ListChanged, answer_of
from oandx.course.checker.tasks.function import Function
from oandx.course.checker.tasks.on_paper import ShortAnswer
from oandx.course.checker.tasks.task import Task
from oandx.course.runner.hook import Hook
from oandx.position import is_position
from oandx.support.game_info import GameInfo
from oandx.support.object_state import frozen

_SIZE_COUNTED = 60  # positions
# An answer may take so many steps, and so many times those of the reference.
_LEAST_STEPS, _SLOWER = 5_000_000, 100
_ANY_NUMBER = 10**15  # Lines are counted only where there is a limit.


class Exercise:
    """An exercise of your own, for `check`, `hint` and `solution` in place of a name.

    For a function to write, give a `reference` and the `positions` to try it on: each
    is one argument, or a tuple of several. Where more than one answer is right, give
    `accept(answer, *arguments)`. `view`, "mover" or a player, says whose the values
    are, and `may_use` lists the package's searches that an answer is meant to call.

    For a question, give the `answer`: a number, right to `within` so much, or words,
    True or False, or a list, set or dictionary of those.

    `solution` is the text that `solution` shows. The reference is never shown.
    """

    def __init__(
        self,
        name: str,
        *,
        reference: Callable[..., Any] | None = None,
        positions: Iterable[Any] | None = None,
        accept: Callable[..., bool] | None = None,
        view: str | None = None,
        may_use: Iterable[Callable[..., Any]] = (),
        answer: Any = None,
        within: float = 0,
        hints: Sequence[str] = (),
        solution: str = "",
    ) -> None:
        if not isinstance(name, str):
            raise TypeError('The name comes first, as in Exercise("depth", answer=4).')
        self.name = name
        hints = [hints] if isinstance(hints, str) else list(hints)
        shared: Any = {"name": name, "hints": hints, "solution": solution}
        self._task: Task
        if answer is not None and (reference, positions, accept) == (None,) * 3:
            self._task = ShortAnswer(
                right=lambda: answer, read=reader_like(answer), within=within, **shared
            )
        elif answer is None and callable(reference) and positions is not None:
            cases = _simplest_first(positions)
            worked = [_work_out(reference, accept, case) for case in cases]
            self._task = _OwnFunction(
                cases=lambda: cases,
                reference=reference,
                answers={id(c): a for c, (a, _) in zip(cases, worked, strict=True)},
                accept=accept,
                view=view,
                returns=None,  # The stepper must find that out from the run.
                may_use=[search.__name__ for search in may_use],
                steps=_LEAST_STEPS + _SLOWER * max(steps for _, steps in worked),
                **shared,
            )
        else:
            raise TypeError(
                "An exercise needs either a function as its reference and the "
                "positions to try, or else an answer."
            )

    def __repr__(self) -> str:
        return f"<Exercise: {self.name}>"


@dataclass(frozen=True, kw_only=True)
class _OwnFunction(Function):
    """The reference is asked once, so that a fault in it is never laid on a student."""

    answers: dict[int, Any]  # By the id of the case.

    def right(self, case: Case) -> Any:
        return self.answers[id(case)]

    def conclude(self, verdict: Verdict, borrowed: str | None) -> Verdict:
        """What calling one of our searches costs is for the lecturer to decide."""
        if not borrowed:
            return verdict
        words = (
            f"The searching is done by the course's own `{borrowed}`, so the idea of "
            "this exercise has been skipped. Try it without calling that."
        )
        return verdict._replace(blocks=[Words(words, "But.")], borrowed=borrowed)


def _work_out(
    reference: Callable[..., Any], accept: Callable[..., bool] | None, case: Case
) -> tuple[Any, int]:
    """The right answer, and the steps that it took. An error is the lecturer's."""
    run = Hook(steps=_ANY_NUMBER).run(partial(answer_of, reference, case))
    if isinstance(run.error, ListChanged):
        raise ValueError(
            f"The reference changes the list {quote(run.error.args[0])}, which no "
            "answer may do. Make it work on a copy."
        )
    if not run.finished:
        raise run.error or ValueError(f"The reference did not finish on {quote(case)}.")
    if accept and not accept(run.value, *copy_of(case)):
        raise ValueError(
            f"accept refuses {quote(run.value)}, which is the reference's own answer "
            f"for the position {quote(case)}."
        )
    return run.value, run.steps


def _simplest_first(positions: Iterable[Any]) -> list[Case]:
    if isinstance(positions, str) or is_position(positions):
        raise TypeError("Give the positions as a list, even if there is only one.")
    cases = as_cases(positions)
    if not cases or () in cases:
        raise ValueError("There must be at least one position to try.")
    return sorted(cases, key=lambda case: _size(case[0]))


def _size(position: Any) -> tuple[int, int]:
    """How much game is left. Other sorts of argument stay in the order given."""
    if not is_position(position):
        return 0, 0
    rules, found = GameInfo(position), [position]
    for each in found:
        if len(found) < _SIZE_COUNTED:
            found += [frozen(each).play(move) for move in rules.moves(each)]
    return min(len(found), _SIZE_COUNTED), len(rules.moves(position))
