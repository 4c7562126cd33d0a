"""Counting how often a function runs, from outside it."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from inspect import CO_GENERATOR
from traceback import walk_stack
from types import CodeType, FrameType, FunctionType
from typing import Any, NoReturn

from oandx.counting.estimate import size_advice
from oandx.course.runner.old_reach import function_of, is_followed, read
from oandx.course.runner.restore import restorer
from oandx.position import TooBig, require_count
from oandx.support.progress_bar import progress

TICK = 1000
IN_BROWSER = sys.platform == "emscripten"  # There, deep recursion kills Python itself.
NOT_GIVEN: Any = object()


class TooDeep(TooBig, RecursionError):
    """Python has no room for more calls in progress."""


class Halt(BaseException):
    """Stops a watched function. Its own `except Exception` cannot catch this."""


def halt(*codes: CodeType) -> NoReturn:
    """Stop the watched function, and refuse later calls to `codes`.

    A bare `except:` can swallow `Halt`, and Python drops a hook that has raised. So the
    tracing and profiling hooks take turns, each putting the other back.
    """

    def refuse(frame: FrameType, event: str, arg: Any) -> None:
        if event == "call" and frame.f_code in codes:
            sys.settrace(refuse)
            sys.setprofile(refuse)
            raise Halt

    if sys.getprofile() is None:
        sys.setprofile(refuse)
    raise Halt


def code_of(function: Any) -> CodeType:
    """The Python code that runs when the function is called."""
    return _python_function(function).__code__


def _python_function(function: object) -> FunctionType:
    if inner := function_of(function):
        return inner
    raise TypeError(
        f"Expected a function written in Python, not {function!r}. "
        "Give its name with no brackets after it, as in (negamax, board)."
    )


@contextmanager
def tracing(tracer: Callable[[FrameType, str, Any], Any] | None) -> Iterator[None]:
    """Watch every call made inside the block, then put back any debugger's tracer."""
    previous, profiler = sys.gettrace(), sys.getprofile()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(previous)
        if profiler is None:
            sys.setprofile(None)


def advice_on_size(position: Any, limit: int) -> str:
    """How big the tree is, after a space; nothing unless it is a working position."""
    with suppress(Exception):
        return " " + size_advice(position, None, limit)
    return ""


def _has_room(calls: int = 60) -> bool:
    """Can more calls start? Python drops a tracer that runs out of room."""
    try:
        return not calls or _has_room(calls - 1)
    except RecursionError:
        return False


def _is_too_deep(start: int) -> bool:
    """`start` is how many calls were in progress before the count began."""
    try:
        sys._getframe(start + 70 if IN_BROWSER else sys.getrecursionlimit() // 8)
    except ValueError:  # There are not that many frames.
        return False
    return IN_BROWSER or not _has_room()


class _Tally:
    def __init__(self, function: FunctionType, limit: int) -> None:
        self.target, self.limit = function.__code__, limit
        self.calls = 0
        self.others: dict[int, int] = {}
        self.helpers: dict[int, CodeType] = {}  # Those that are recursive.
        self.stopped: CodeType | None = None
        self.too_deep = False
        self._start = sum(1 for _ in walk_stack(sys._getframe()))
        self.bar = progress("Counting calls", None, "calls")
        # A decorator's code is shared by all that it wraps: its closure tells which.
        cells = zip(self.target.co_freevars, function.__closure__ or (), strict=True)
        self._wrapped: list[tuple[str, object]] = [
            (name, inner)
            for name, cell in cells
            if callable(inner := read(name, cell))
            and function_of(inner) is not function
        ]

    def on_call(self, frame: FrameType, event: str, arg: Any) -> None:
        code = frame.f_code
        if code is self.target:
            wrapped = self._wrapped
            if wrapped and any(frame.f_locals[n] is not f for n, f in wrapped):
                return
            calls = self.calls = self.calls + 1
        else:
            key = id(code)  # Code is slow to hash.
            calls = self.others[key] = self.others.get(key, 0) + 1
            if key not in self.helpers:
                if (calls < 100 or not calls % 101) and is_followed(code, self.target):
                    self._look_for_recursion(frame)
                if self.calls > 1 or code.co_name != "play":
                    return
        if not calls % 4 or calls > self.limit:
            self._check(code, calls)

    def _look_for_recursion(self, frame: FrameType) -> None:
        code, back = frame.f_code, frame.f_back
        if code.co_flags & CO_GENERATOR or code.co_name.endswith("comp>"):
            return
        while back and back.f_code is not code:
            back = back.f_back
        if back:
            self.helpers[id(code)] = code

    def _check(self, code: CodeType, calls: int) -> None:
        if _is_too_deep(self._start):
            self.too_deep = True
            self._stop(code)
        # A helper may well run many times for each call of a function that recurses.
        if calls > self.limit * (1 if code is self.target else self.calls):
            self._stop(code)
        if calls % TICK == 0 and (code is self.target or self.calls == 1):
            self.bar.update(TICK)

    def _stop(self, code: CodeType) -> NoReturn:
        self.stopped = code
        halt(self.target, *self.helpers.values())


def count_calls(
    function: Callable[..., Any],
    position: Any = NOT_GIVEN,
    *args: Any,
    limit: int = 1_000_000,
) -> int:
    """How often `function(position, *args)` runs the function, the first call included.

    Past `limit` calls, of it or of a helper that does the recursion, it stops, puts the
    board back as it was, and raises `TooBig`.
    """
    require_count("limit", limit, 1)
    args = args if position is NOT_GIVEN else (position, *args)
    tally = _Tally(_python_function(function), limit)
    restore = restorer(function, args)
    try:
        with tally.bar, tracing(tally.on_call):
            function(*args)
    except BaseException as error:
        if not tally.stopped or isinstance(error, KeyboardInterrupt):
            restore()
            raise
    name = tally.target.co_name
    if tally.stopped:
        restore()
        if tally.too_deep:
            raise TooDeep(
                f"Stopped: {name} has as many calls in progress as Python allows. "
                "Does every call come closer to a case that returns without calling?"
            )
        whose = "" if tally.stopped is tally.target else f" of {tally.stopped.co_name}"
        raise TooBig(
            f"Stopped: {name} had not finished after {limit:,} calls{whose}."
            + advice_on_size(position, limit)
        )
    if tally.calls == 1 and tally.helpers:
        helpers = " and ".join(
            f"{code.co_name} ({tally.others[key]:,} calls)"
            for key, code in tally.helpers.items()
        )
        warnings.warn(
            f"{name} ran once, and left the recursion to {helpers}.", stacklevel=2
        )
    return tally.calls
