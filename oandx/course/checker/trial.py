"""Running a student's code, which may fail, print without end or never return."""

import linecache
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from time import process_time
from traceback import format_exception_only, walk_tb
from types import CodeType
from typing import Any

from oandx.course.checker.answers import without_addresses
from oandx.course.checker.card import Block, Code, Words
from oandx.course.checker.hush import Printed, hushed
from oandx.course.checker.source import is_students, reached
from oandx.course.runner.deadline import Deadline, Overtime
from oandx.position import GameOver, IllegalMove

# Limits are on processor time, so that a busy machine fails no one. Code that only
# waits uses none, and is stopped after this many times as long on the clock.
_PATIENCE = 8
_LINES_KEPT = 8


class Crash(Exception):
    """The student's code gave no answer. `what` completes "Your function ..."."""

    def __init__(self, error: BaseException) -> None:
        super().__init__()
        self.error = error
        self.what, self.blocks = _explain(error)


class Trial:
    """Calls the student's code against the clock. Get one from `on_trial`."""

    def __init__(self) -> None:
        self.output = Printed()
        # The processor time and the steps of all the calls so far.
        self.spent, self.steps = 0.0, 0
        self.latest = Deadline(0)

    def call(
        self,
        function: Callable[..., Any],
        *args: Any,
        seconds: float = 1,
        steps: float = inf,
    ) -> Any:
        """What the function returns, or else a `Crash`."""
        self.output.kept = ""
        self.latest = Deadline(seconds, patience=_PATIENCE, steps=steps)
        started = process_time()
        try:
            with hushed(self.output), self.latest:
                return function(*args)
        except (Exception, SystemExit, Overtime) as error:
            raise Crash(error) from None
        finally:
            self.spent += process_time() - started
            self.steps += self.latest.steps

    def printed(self) -> list[Block]:
        """The start of what the latest call printed."""
        lines = without_addresses(self.output.kept).splitlines()
        if not lines:
            return []
        shown = lines[:_LINES_KEPT] + ["..."] * (len(lines) > _LINES_KEPT)
        return [Words("Here it printed:"), Code("\n".join(shown))]


@contextmanager
def on_trial(code: Any) -> Iterator[Trial]:
    """Begin on this function or class, with nothing cached from before an edit."""
    for each in reached(code):
        if callable(each) and hasattr(each, "__wrapped__"):
            getattr(each, "cache_clear", lambda: None)()
    yield Trial()


def _explain(error: BaseException) -> tuple[str, list[Block]]:
    places = [
        (frame.f_code, line)
        for frame, line in walk_tb(error.__traceback__)
        if is_students(frame.f_code)
    ]
    if isinstance(error, RecursionError):
        advice = (
            "Recursion needs a case that returns without a further call, and each "
            "call must be a step nearer to it. Is the call made on the position "
            "after the move, or on the same position again?"
        )
        busiest = [place for place, _ in Counter(places).most_common(1)]
        return "calls itself without end", [*_show_line(busiest), Words(advice)]
    if isinstance(error, Overtime):
        advice = (
            "It was stopped, long after it should have finished. Look for a loop "
            "that never ends: does anything inside it change its condition?"
        )
        return "did not finish", [*_show_line(_while_loops(places)), Words(advice)]
    # Unlike `str`, this cannot itself raise.
    said = format_exception_only(error)[-1].strip().partition(": ")[2]
    message = without_addresses(said)[:300]
    blocks = [*_show_line(places), Code(f"{type(error).__name__}: {message}")]
    if advice := _advice(error, message):
        blocks.append(Words(advice))
    return "stopped with an error", blocks


def _advice(error: BaseException, message: str) -> str:
    if isinstance(error, GameOver):
        return "Play must stop at the end of the game. Test for that before moving."
    if isinstance(error, IllegalMove):
        return "Only the moves that `moves()` lists can be played."
    if "NoneType" in message:
        return (
            "Something here is None. A function gives None when it ends without a "
            "`return`, and `outcome()` is None while the game goes on."
        )
    if "'ellipsis'" in message:
        return "Something here is still `...`, as it was in the starter."
    if "'method'" in message:
        return "A method needs its brackets to be called, as in `position.moves()`."
    if isinstance(error, ValueError) and "empty" in message:
        return (
            "A finished game has no moves to choose among, so deal with it first. "
            "Test with `is not None`: a draw's outcome is 0, which `if` takes as false."
        )
    if type(error) is NameError:
        return "Check the spelling, and that you have run the cell which defines it."
    return ""


def _while_loops(places: list[tuple[CodeType, int]]) -> list[tuple[CodeType, int]]:
    """The `while` lines above where the code was stopped, which is itself chance."""
    return [
        (code, line)
        for code, stopped_at in places
        for line in range(code.co_firstlineno, (stopped_at or 0) + 1)
        if linecache.getline(code.co_filename, line).lstrip().startswith("while ")
    ]


def _show_line(places: list[tuple[CodeType, int]]) -> list[Block]:
    if not places:
        return []
    code, line = places[-1]
    name = code.co_qualname.split(".<locals>.<")[0].rpartition("<locals>.")[2]
    text = linecache.getline(code.co_filename, line).strip()
    where = f"Line {line}, in `{name}`"
    return [Words(where + ":"), Code(text)] if text else [Words(where + ".")]
