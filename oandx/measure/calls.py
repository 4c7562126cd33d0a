"""Counting how often a function runs, from outside it."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from inspect import unwrap
from types import CodeType, FrameType
from typing import Any, NoReturn

from oandx.measure.estimate import size_advice
from oandx.position import TooBig, require_count
from oandx.progress import progress

TICK = 1000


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
    inner = unwrap(function) if callable(function) else function
    if isinstance(inner, partial):
        return code_of(inner.func)
    code = getattr(inner, "__code__", None)
    if not isinstance(code, CodeType):
        raise TypeError(
            f"Expected a function written in Python, not {function!r}. "
            "Give its name with no brackets after it, as in (negamax, board)."
        )
    return code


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


def count_calls(
    function: Callable[..., Any], position: Any, *args: Any, limit: int = 1_000_000
) -> int:
    """How often `function(position, *args)` runs the function, the first call included.

    Past `limit` calls it stops, and raises `TooBig`.
    """
    require_count("limit", limit, 1)
    target = code_of(function)
    calls = 0
    others: Counter[CodeType] = Counter()
    bar = progress("Counting calls", None, "calls")

    def on_call(frame: FrameType, event: str, arg: Any) -> None:
        nonlocal calls
        code = frame.f_code
        if code is target:
            calls += 1
            if calls > limit:
                halt(target)
            if calls % TICK == 0:
                bar.update(TICK)
        elif calls == 1 and code.co_name == "play":
            # A function that leaves the recursion to another must be stopped too.
            others[code] += 1
            if others[code] > limit:
                halt(target, code)

    def stopped() -> bool:
        return max([calls, *others.values()]) > limit

    try:
        with bar, tracing(on_call):
            function(position, *args)
    except (Halt, Exception):
        if not stopped():
            raise
    if stopped():
        message = f"Stopped: {target.co_name} had not finished after {limit:,} calls."
        if hasattr(position, "moves"):
            message += " " + size_advice(position, None, limit)
        raise TooBig(message)
    return calls
