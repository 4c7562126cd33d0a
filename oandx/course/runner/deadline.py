"""Stopping other people's code when it runs too long, with no threads or signals.

It works by tracing, which every Python has, the one in a browser too. Traced code runs
a few times slower. One long call into C, such as `sleep(100)`, is stopped only when it
returns.
"""

import sys
from collections import Counter
from collections.abc import Callable
from dis import opmap
from math import inf
from pathlib import Path
from sysconfig import get_path
from time import monotonic, process_time
from types import CodeType, FrameType
from typing import Any, Self

Tracer = Callable[[FrameType, str, Any], Any]

_STEPS_BETWEEN_LOOKS = 32
# Enough for `finally` and `with` to tidy up. After that, every step is refused.
_STEPS_OF_GRACE = 2000
# A browser's own stack has run out after 180 calls, and that ends the kernel.
_DEEPEST_IN_A_BROWSER = 70
# Loops in these files always end or make calls, so their lines need no tracing.
_TRUSTED = (str(Path(__file__).parents[2] / "_")[:-1], get_path("stdlib"), "<frozen")
# `while True: pass`, which never starts a new line.
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


class Overtime(BaseException):
    """Raised inside code that has run too long. `except Exception` lets it by."""


class Deadline:
    """`with Deadline(seconds):` raises `Overtime` if the calls inside take longer.

    Catching that does not help them. Endless recursion gets a `RecursionError`.

    With a `patience` above 1, `seconds` is processor time, so that a busy machine
    fails no one, and the time on the clock may be that many times as long. A step is
    a call or a line: a limit on `steps` gives the same result on every machine.
    """

    def __init__(
        self, seconds: float, *, patience: float = 1, steps: float = inf
    ) -> None:
        self._seconds, self._patience, self._most_steps = seconds, patience, steps
        self._met: dict[int, _Met] = {}  # By the code's id, since code is slow to hash.
        self._refuse_from = inf
        self.steps = 0  # To the nearest few dozen.

    @property
    def calls(self) -> Counter[CodeType]:
        """How often each function was called, in the order that they were met."""
        return Counter({each.code: each.calls for each in self._met.values()})

    def __enter__(self) -> Self:
        self._previous = sys.gettrace()
        self._started, self._started_work = monotonic(), process_time()
        depth, frame = 0, sys._getframe().f_back
        while frame:
            depth, frame = depth + 1, frame.f_back
        # Python's own limit must not come first: it would switch the tracing off.
        room = (sys.getrecursionlimit() - depth) // 4
        in_browser = sys.platform == "emscripten"
        self._deepest = depth + (_DEEPEST_IN_A_BROWSER if in_browser else room)
        self._on_call = self._tracer()
        sys.settrace(self._on_call)
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        sys.settrace(self._previous)
        if not isinstance(error, Overtime | KeyboardInterrupt) and self._is_late():
            raise Overtime

    def _tracer(self) -> Tracer:
        """These two run millions of times, so they do as little as they can."""
        functions, wait, look = self._met, _STEPS_BETWEEN_LOOKS, self._look

        def on_call(frame: FrameType, event: str, arg: object) -> Any:
            nonlocal wait
            met = functions.get(id(frame.f_code))
            if met is None:
                if frame.f_code is Deadline.__exit__.__code__:
                    return None
                met = functions[id(frame.f_code)] = _Met(frame.f_code)
            met.calls += 1
            wait -= 1
            if wait <= 0:
                wait = look(frame)
            if met.trusted:
                return None
            if met.spins:
                frame.f_trace_opcodes = True
            return on_line

        def on_line(frame: FrameType, event: str, arg: object) -> None:
            nonlocal wait
            wait -= 1
            if wait <= 0 and event in ("line", "opcode"):
                wait = look(frame)

        return on_call

    def _is_late(self) -> bool:
        passed = monotonic() - self._started
        return self.steps > self._most_steps or (
            passed > self._seconds
            and (
                passed > self._seconds * self._patience
                or process_time() - self._started_work > self._seconds
            )
        )

    def _look(self, frame: FrameType) -> int:
        """The steps until the next look. If this raises, the next step looks again."""
        self.steps += _STEPS_BETWEEN_LOOKS
        if self.steps >= self._refuse_from:
            raise self._keep_tracing(frame, Overtime())
        if self._refuse_from == inf and self._is_late():
            self._refuse_from = self.steps + _STEPS_OF_GRACE
            raise self._keep_tracing(frame, Overtime())
        try:
            sys._getframe(self._deepest)
        except ValueError:
            return _STEPS_BETWEEN_LOOKS
        raise self._keep_tracing(frame, RecursionError("too many calls inside calls"))

    def _keep_tracing(self, frame: FrameType, error: BaseException) -> BaseException:
        """Python drops a tracer that raises, and a bare `except:` would then run free.

        It drops the frame's own tracer just after, so that is made to put both back.
        """
        frame.f_trace = _Restorer(frame, self._on_call, frame.f_trace)
        return error


class _Met:
    """A function that has been called."""

    def __init__(self, code: CodeType) -> None:
        self.code, self.calls = code, 0
        self.trusted = code.co_filename.startswith(_TRUSTED)
        self.spins = _JUMP_TO_ITSELF in code.co_code


class _Restorer:
    def __init__(self, frame: FrameType, on_call: Tracer, on_line: Any) -> None:
        self._frame, self._on_call, self._on_line = frame, on_call, on_line

    def __call__(self, *event: object) -> None:
        """Never called: it is here to pass for a tracer."""

    def __del__(self) -> None:
        sys.settrace(self._on_call)
        self._frame.f_trace = self._on_line
