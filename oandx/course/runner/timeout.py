"""A limit on the clock, which does not slow the code that it times."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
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
        run = _WATCHDOG.run(call, lambda: clock() > due)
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


@dataclass(eq=False)
class _Timed:
    """A call on the clock. Only one `_Late` is raised in it, unless that is lost."""

    thread: int
    is_late: Callable[[], bool]
    running: bool = False
    told: bool = False


class _Watchdog:
    """One thread for all the calls being timed. It ends when there are none."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._calls: list[_Timed] = []
        self._thread: Thread | None = None

    def run(self, call: Callable[[], object], is_late: Callable[[], bool]) -> Run:
        timed = _Timed(get_ident(), is_late)

        def guarded() -> object:
            try:
                timed.running = True
                return call()
            finally:
                with self._lock:  # After this, nothing can be raised in other code.
                    timed.running = False

        self._add(timed)
        try:
            return Hook().run(guarded, traced=False)
        finally:
            self._remove(timed)

    def _add(self, timed: _Timed) -> None:
        with self._lock:
            if not (self._thread and self._thread.is_alive()):
                self._thread = Thread(target=self._watch, daemon=True)
                self._thread.start()
            if not self._calls:
                self._report, sys.unraisablehook = sys.unraisablehook, self._on_lost
            self._calls.append(timed)

    def _remove(self, timed: _Timed) -> None:
        with self._lock:
            self._calls.remove(timed)
            if not self._calls:
                sys.unraisablehook = self._report

    def _on_lost(self, lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an error raised in a `__del__`, or as it collects garbage."""
        if lost.exc_type is not _Late:
            self._report(lost)
            return
        for timed in self._calls[:]:  # No lock: this thread may be holding it.
            if timed.thread == get_ident():
                timed.told = False

    def _watch(self) -> None:
        from ctypes import c_ulong, py_object, pythonapi

        while not Event().wait(_BETWEEN_LOOKS):
            with self._lock:
                if not self._calls:
                    self._thread = None
                    return
                for timed in self._calls:
                    if timed.running and not timed.told and timed.is_late():
                        timed.told, thread = True, c_ulong(timed.thread)
                        pythonapi.PyThreadState_SetAsyncExc(thread, py_object(_Late))


_WATCHDOG = _Watchdog()
