"""A lecturer's own exercise."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from time import process_time
from typing import Any

from oandx.course.checker.answers import reader_like
from oandx.course.checker.kinds import Function, Prediction
from oandx.course.checker.kinds.attempt import Case, copy_of
from oandx.course.checker.task import Task
from oandx.position import is_position
from oandx.support.game_info import GameInfo
from oandx.support.object_state import frozen

_SIZE_COUNTED = 60  # positions
# An answer may take a second for each call, and this many times the reference's time.
_SLOWER = 100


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
            self._task = Prediction(
                right=lambda: answer,
                read=reader_like(answer),
                within=within,
                nudge="",
                reasoning="",
                **shared,
            )
        elif answer is None and callable(reference) and positions is not None:
            cases = _simplest_first(positions)
            answers, slowest = _worked(reference, cases)
            self._task = _Worked(
                cases=lambda: cases,
                reference=reference,
                answers=answers,
                accept=accept,
                view=view,
                may_use=[search.__name__ for search in may_use],
                seconds=1 + _SLOWER * slowest,
                reasoning="",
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
class _Worked(Function):
    """The reference is asked once, so that a fault in it is never laid on a student."""

    answers: dict[int, Any]  # By the id of the case.

    def right(self, case: Case) -> Any:
        return self.read(self.answers[id(case)])


def _worked(
    reference: Callable[..., Any], cases: list[Case]
) -> tuple[dict[int, Any], float]:
    """The right answers, and the longest that any of them took."""
    answers, slowest = {}, 0.0
    for case in cases:
        started = process_time()
        answer = reference(*copy_of(case))
        answers[id(case)] = list(answer) if hasattr(answer, "__next__") else answer
        slowest = max(slowest, process_time() - started)
    return answers, slowest


def _simplest_first(positions: Iterable[Any]) -> list[Case]:
    if isinstance(positions, str) or is_position(positions):
        raise TypeError("Give the positions as a list, even if there is only one.")
    cases = [each if type(each) is tuple else (each,) for each in positions]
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
