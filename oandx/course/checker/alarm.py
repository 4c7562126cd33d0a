"""A time limit that costs nothing, on the systems that have a processor timer.

A `Trial` keeps time by tracing, which would make a plain min-max too slow to try on
every board.
"""

import signal
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

from oandx.course.runner.deadline import Overtime

T = TypeVar("T")
_AGAIN = 0.1  # seconds


def at_full_speed(call: Callable[[], T], seconds: float) -> T:
    """`call()` with no tracer, or `Overtime`. With no timer, the tracer stays on."""
    tracer: Any = sys.gettrace()
    running, rung = True, False

    def ring(number: int, frame: FrameType | None) -> None:
        nonlocal rung
        if not running:
            return
        if not rung:
            rung = True
            raise Overtime
        # A bare `except:` could catch this for ever, but not the tracer's.
        while tracer and frame and frame.f_code is not at_full_speed.__code__:
            frame.f_trace = tracer(frame, "call", None)
            frame = frame.f_back
        sys.settrace(tracer)
        raise Overtime

    if sys.platform in ("win32", "emscripten"):
        return call()
    try:
        previous = signal.signal(signal.SIGVTALRM, ring)
    except ValueError:  # Only the main thread may.
        return call()
    try:
        sys.settrace(None)
        signal.setitimer(signal.ITIMER_VIRTUAL, seconds, _AGAIN)
        return call()
    finally:
        running = False
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
        sys.settrace(tracer)
