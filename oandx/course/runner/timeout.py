"""A limit on the clock, which does not slow the code that it times."""

from collections.abc import Callable
from functools import partial
from threading import TIMEOUT_MAX, Lock, Timer, get_ident
from time import monotonic

from oandx.course.runner.hook import IN_BROWSER, Hook, Run, Stopped

_TRACING_SLOWS_BY = 20  # At worst.


class _Late(Stopped):
    def __init__(self) -> None:
        super().__init__("clock")


def run_timed(call: Callable[[], object], seconds: float) -> Run:
    """Run the call at full speed, and stop it if it takes longer than this.

    One long call into C is stopped only when it returns.
    """
    began = monotonic()
    if not IN_BROWSER:
        run = Hook().run(partial(_with_timer, call, seconds), traced=False)
    else:
        # With no threads, only the hook can stop it. If that made it late, and it does
        # end, it is timed again without the hook.
        run = Hook(seconds=_TRACING_SLOWS_BY * seconds).run(call)
        if run.finished and monotonic() - began > seconds:
            began, run = monotonic(), Hook().run(call, traced=False)
    return Run(stopped="clock") if monotonic() - began > seconds else run


def _with_timer(call: Callable[[], object], seconds: float) -> object:
    from ctypes import c_ulong, py_object, pythonapi

    lock, threads = Lock(), [get_ident()]

    def ring() -> None:
        with lock:
            for thread in threads:
                pythonapi.PyThreadState_SetAsyncExc(c_ulong(thread), py_object(_Late))

    timer = Timer(min(seconds, TIMEOUT_MAX), ring)
    try:
        timer.start()
        return call()
    finally:
        with lock:  # After this, it cannot ring in someone else's code.
            threads.clear()
        timer.cancel()
