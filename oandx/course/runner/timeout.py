"""A limit on the clock, which does not slow the code that it times."""

from collections.abc import Callable
from functools import partial
from threading import Event, Lock, Thread, get_ident
from time import monotonic

from oandx.course.runner.hook import IN_BROWSER, Hook, Run, Stopped

_TRACING_SLOWS_BY = 20  # At worst.
_BETWEEN_LOOKS = 0.01  # seconds


def run_timed(
    call: Callable[[], object], seconds: float, clock: Callable[[], float] = monotonic
) -> Run:
    """Run the call at full speed, and stop it if it takes longer than this.

    One long call into C is stopped only when it returns.
    """
    due = clock() + seconds
    if not IN_BROWSER:
        timed = partial(_WATCHDOG.guard, call, lambda: clock() > due)
        run = Hook().run(timed, traced=False)
    else:
        # With no threads, only the hook can stop it. If that made it late, and it does
        # end, it is timed again without the hook.
        run = Hook(seconds=_TRACING_SLOWS_BY * seconds).run(call)
        if run.finished and clock() > due:
            due, run = clock() + seconds, Hook().run(call, traced=False)
    return Run(stopped="clock") if clock() > due else run


class _Late(Stopped):
    def __init__(self) -> None:
        super().__init__("clock")


class _Watchdog:
    """One thread for all the calls being timed. It ends when there are none."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._calls: dict[Callable[[], bool], int] = {}  # Is it late? And its thread.
        self._thread: Thread | None = None

    def guard(self, call: Callable[[], object], is_late: Callable[[], bool]) -> object:
        try:
            with self._lock:
                self._calls[is_late] = get_ident()
                if not (self._thread and self._thread.is_alive()):
                    self._thread = Thread(target=self._watch, daemon=True)
                    self._thread.start()
            return call()
        finally:
            with self._lock:  # After this, nothing can be raised in other code.
                self._calls.pop(is_late, None)

    def _watch(self) -> None:
        from ctypes import c_ulong, py_object, pythonapi

        while not Event().wait(_BETWEEN_LOOKS):
            with self._lock:
                if not self._calls:
                    self._thread = None
                    return
                for is_late in [each for each in self._calls if each()]:
                    thread = c_ulong(self._calls.pop(is_late))
                    pythonapi.PyThreadState_SetAsyncExc(thread, py_object(_Late))


_WATCHDOG = _Watchdog()
