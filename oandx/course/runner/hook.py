"""The one tracing hook: it counts the steps of a call, and can stop it for good.

A step is a call or a line of the student's code, or a call of a game's `play`.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from dis import opmap
from functools import partial
from itertools import takewhile
from math import inf
from time import monotonic
from traceback import format_exception_only, walk_stack, walk_tb
from types import CodeType, FrameType
from typing import Any

from oandx.course.runner.reach import is_students

IN_BROWSER = sys.platform == "emscripten"

Tracer = Callable[[FrameType, str, Any], Any]
Place = tuple[CodeType, int]  # The number is a line.

_STEPS_BETWEEN_LOOKS = 32
# Code that takes this long over so few steps is waiting, or is stuck in a library.
_STALL_SECONDS, _STALL_STEPS = 30, 1000
# Enough for `finally` and `with` to tidy up. After that, every step is refused.
_STEPS_OF_GRACE = 2000
# A browser's own stack runs out after about 180 calls, and that ends the kernel.
_DEEPEST_IN_A_BROWSER = 70
# `while True: pass`, for which Python 3.11 reports no lines.
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])

_running: ContextVar["Hook | None"] = ContextVar("running", default=None)


class Stopped(BaseException):
    """Ends the call in progress. Catching it does not help: see `_Refusal`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        if hook := _running.get():
            hook._halt(reason)


@dataclass(frozen=True)
class Run:
    """What came of a call: a value, an error, or the reason that it was stopped.

    The runner's own reasons are "steps", "depth", "clock", "input" and "plays".
    """

    value: Any = None
    error: BaseException | None = None
    stopped: str | None = None
    places: tuple[Place, ...] = ()  # The student's calls in progress then.
    printed: str = ""
    # These two are known only if the call was traced.
    steps: int = 0
    calls: Counter[CodeType] = field(default_factory=Counter)

    @property
    def finished(self) -> bool:
        return self.error is None and self.stopped is None

    @property
    def overran(self) -> bool:
        """Did it use up its allowance?"""
        return self.stopped in ("steps", "clock")

    @property
    def message(self) -> str:
        """What its error says. Unlike `str`, this cannot itself raise."""
        if self.error is None:
            return ""
        return format_exception_only(self.error)[-1].strip().partition(": ")[2]


class _Function:
    """What the hook knows of some code that has been called."""

    def __init__(self, code: CodeType, observed: bool) -> None:
        self.code, self.observed, self.calls = code, observed, 0
        self.students = is_students(code)
        self.is_step = self.students or code.co_name == "play"
        self.spins = _JUMP_TO_ITSELF in code.co_code


class Hook:
    """For one call, which may take so many `steps` and `seconds`.

    `observer` is told of each call of the code that it `follows`, as a function given
    to `sys.settrace` would be. It may raise `Stopped`.
    """

    def __init__(
        self,
        *,
        steps: float = inf,
        seconds: float = inf,
        observer: Tracer | None = None,
        follows: Callable[[CodeType], bool] = lambda code: True,
    ) -> None:
        self._most_steps, self._seconds = steps, seconds
        self._observer, self._follows = observer, follows
        self._is_limited = steps < inf or seconds < inf
        self._functions: dict[int, _Function] = {}  # By id, since code is slow to hash.
        self._steps = self._next_look = 0
        self._stopped: str | None = None
        self._places: tuple[Place, ...] = ()
        self._grace = _STEPS_OF_GRACE
        self._stalled, self._stalled_from = 0.0, 0  # For how long, and from which step.

    def run(self, call: Callable[[], object], *, traced: bool = True) -> Run:
        """Untraced, a call goes at full speed until something raises `Stopped`."""
        self._frame = sys._getframe()
        self._depth = sum(1 for _ in walk_stack(self._frame))
        self._began = self._looked = monotonic()
        value = error = None
        debugger, token = sys.gettrace(), _running.set(self)
        try:
            sys.settrace(self._on_call if traced else None)
            value = call()
        except (Exception, SystemExit, Stopped) as caught:
            error = caught
        finally:
            sys.settrace(debugger)
            _running.reset(token)
        return self._result(value, error)

    def _result(self, value: object, error: BaseException | None) -> Run:
        stopped, places = self._stopped, self._places
        if error and not stopped:
            places = _students(walk_tb(error.__traceback__))
            stopped = "depth" if isinstance(error, RecursionError) else None
        if self._steps > self._most_steps:
            stopped = stopped or "steps"
        if stopped:  # Whatever came after a swallowed stop is not the real answer.
            value = error = None
        calls = Counter({each.code: each.calls for each in self._functions.values()})
        return Run(value, error, stopped, places, "", self._steps, calls)

    # These two run millions of times, so they do as little as they can.

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Tracer | None:
        function = self._functions.get(id(frame.f_code)) or self._meet(frame.f_code)
        function.calls += 1
        self._steps += function.is_step
        if self._steps >= self._next_look or not function.calls % _STEPS_BETWEEN_LOOKS:
            self._look()
        if function.observed and (observer := self._observer(frame, event, arg)):  # type: ignore[misc]
            tracer: Tracer = partial(self._on_observed_line, observer)
        elif function.students and self._is_limited:
            tracer = self._on_line
        else:
            return None
        if function.spins:
            frame.f_trace_opcodes = True
        return tracer

    def _on_line(self, frame: FrameType, event: str, arg: object) -> None:
        self._steps += 1
        if self._steps >= self._next_look and event in ("line", "opcode"):
            self._look()

    def _on_observed_line(
        self, observer: Tracer, frame: FrameType, event: str, arg: object
    ) -> None:
        self._on_line(frame, event, arg)
        observer(frame, event, arg)

    def _meet(self, code: CodeType) -> _Function:
        observed = self._observer is not None and self._follows(code)
        function = self._functions[id(code)] = _Function(code, observed)
        return function

    def _look(self) -> None:
        self._next_look = self._steps + _STEPS_BETWEEN_LOOKS
        if self._steps > self._most_steps:
            raise Stopped("steps")
        if self._is_too_deep():
            raise Stopped("depth")
        if self._is_limited and self._is_late():
            raise Stopped("clock")

    def _is_late(self) -> bool:
        before, self._looked = self._looked, monotonic()
        # One long pause may be the computer's own, so it takes several to stall.
        self._stalled += min(self._looked - before, _STALL_SECONDS / 3)
        if self._steps - self._stalled_from >= _STALL_STEPS:
            self._stalled, self._stalled_from = 0, self._steps
        spent = self._looked - self._began
        return self._stalled > _STALL_SECONDS or spent > self._seconds

    def _is_too_deep(self) -> bool:
        """Python's own limit must not come first, for that switches the hook off."""
        try:
            sys._getframe(self._depth + _DEEPEST_IN_A_BROWSER)
        except ValueError:  # There are not that many calls in progress.
            return False
        return IN_BROWSER or not _has_room(5 * _STEPS_BETWEEN_LOOKS)

    def _halt(self, reason: str) -> None:
        """From now on, every step of the calls in progress meets a `_Refusal`."""
        frames = (frame for frame, _ in walk_stack(sys._getframe()))
        frames_inside = list(takewhile(lambda frame: frame is not self._frame, frames))
        if self._stopped:  # It is carrying on, and not tidying up.
            self._grace = 0
        else:
            self._stopped = reason
            self._places = _students((f, f.f_lineno) for f in reversed(frames_inside))
        for frame in frames_inside:
            # A new one each time: the error's traceback keeps the last one alive.
            frame.f_trace = _Refusal(self, frame)
        sys.settrace(self._refuse_call)

    def _refuse_call(self, frame: FrameType, event: str, arg: object) -> Tracer:
        if any(frame.f_code is code for code, _ in self._places):
            raise Stopped("again")  # Tidying up may call a helper, but not recurse.
        return _Refusal(self, frame)


class _Refusal:
    """The tracer of a frame that has been stopped.

    Python drops a tracer that raises, and a bare `except:` would then run free. It
    drops the frame's own tracer last, so that is made to put both back as it goes.
    """

    def __init__(self, hook: Hook, frame: FrameType) -> None:
        self._hook, self._frame = hook, frame
        self._refuses = is_students(frame.f_code)
        frame.f_trace_opcodes = (
            self._refuses and _JUMP_TO_ITSELF in frame.f_code.co_code
        )

    def __call__(self, frame: FrameType, event: str, arg: object) -> None:
        if self._refuses and event in ("line", "opcode"):
            self._hook._grace -= 1
            if self._hook._grace < 0:
                raise Stopped("again")

    def __del__(self) -> None:
        if _running.get() is self._hook and self._frame.f_trace is None:
            self._frame.f_trace = _Refusal(self._hook, self._frame)
            sys.settrace(self._hook._refuse_call)


def _students(frames: Iterable[tuple[FrameType, int]]) -> tuple[Place, ...]:
    return tuple((f.f_code, line) for f, line in frames if is_students(f.f_code))


def _has_room(calls: int) -> bool:
    try:
        return not calls or _has_room(calls - 1)
    except RecursionError:
        return False
