"""Counting how often a function runs, from outside it."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from inspect import CO_GENERATOR
from traceback import walk_stack
from types import CodeType, FrameType, FunctionType
from typing import Any

from oandx.counting.probes import size_advice
from oandx.course.runner.hook import Stopped
from oandx.course.runner.reach import function_of, require_function, variables_of
from oandx.course.runner.split_keywords import split_keywords
from oandx.course.runner.trials import run_once
from oandx.position import TooBig, require_count
from oandx.support.progress_bar import progress

_TICK = 1000


class TooDeep(TooBig, RecursionError):
    """Python has no room for more calls in progress."""


def count_calls(function: Callable[..., Any], *args: Any, **kwargs: Any) -> int:
    """How often `function(*args, **kwargs)` runs the function, the first call included.

    Past `limit=1_000_000` calls, of it or of a helper that does the recursion, it
    stops, puts the board back as it was, and raises `TooBig`.
    """
    ours, kwargs = split_keywords(function, args, kwargs, ["limit"])
    limit = ours.get("limit", 1_000_000)
    require_count("limit", limit, 1)
    tally = _Tally(require_function(function), limit)
    with tally.bar:
        run = run_once(function, args, kwargs, observer=tally.on_call)
    name = tally.target.co_name
    if run.error:
        raise run.error
    if run.stopped == "depth":
        raise TooDeep(
            f"Stopped: {name} has as many calls in progress as Python allows. "
            "Does every call come closer to a case that returns without calling?"
        )
    if run.stopped:
        advice = advice_on_size(args[0], limit) if args else ""
        raise TooBig(f"Stopped: {name} had not finished after {run.stopped}.{advice}")
    if tally.calls == 1 and tally.helpers:
        helpers = " and ".join(
            f"{code.co_name} ({run.calls[code]:,} calls)"
            for code in tally.helpers.values()
        )
        warnings.warn(
            f"{name} ran once, and left the recursion to {helpers}.", stacklevel=2
        )
    return tally.calls


def advice_on_size(position: Any, limit: int) -> str:
    """How big the tree is, after a space; nothing unless it is a working position."""
    with suppress(Exception):
        return " " + size_advice(position, None, limit)
    return ""


class _Tally:
    def __init__(self, function: FunctionType, limit: int) -> None:
        self.target, self.limit, self.calls = function.__code__, limit, 0
        self.helpers: dict[int, CodeType] = {}  # Those that are recursive, by id.
        self.bar = progress("Counting calls", None, "calls")
        self._other_calls: dict[int, int] = {}
        # A decorator's code is shared by all that it wraps: its closure tells which.
        self._wrapped = [
            (variable.name, inner)
            for variable in variables_of(function)
            if variable.name in self.target.co_freevars
            and callable(inner := variable.get())
            and function_of(inner) is not function
        ]

    def on_call(self, frame: FrameType, event: str, arg: Any) -> None:
        code, wrapped = frame.f_code, self._wrapped
        if code is not self.target:
            self._on_other_call(frame)
        elif not wrapped or all(frame.f_locals[n] is inner for n, inner in wrapped):
            self.calls += 1
            if self.calls > self.limit:
                raise Stopped(f"{self.limit:,} calls")
            if not self.calls % _TICK:
                self.bar.update(_TICK)

    def _on_other_call(self, frame: FrameType) -> None:
        code = frame.f_code
        calls = self._other_calls[id(code)] = self._other_calls.get(id(code), 0) + 1
        if id(code) in self.helpers:
            # A helper may well run many times for each call of a recursive function.
            if calls > self.limit * self.calls:
                raise Stopped(f"{self.limit:,} calls of {code.co_name}")
            if self.calls == 1 and not calls % _TICK:
                self.bar.update(_TICK)
        elif (calls < 100 or not calls % 101) and _is_inside_itself(frame):
            self.helpers[id(code)] = code


def _is_inside_itself(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_flags & CO_GENERATOR or code.co_name.endswith("comp>"):
        return False
    return any(outer.f_code is code for outer, _ in walk_stack(frame.f_back))
