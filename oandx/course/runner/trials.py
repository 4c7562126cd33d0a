"""Running a student's function: once to watch it, or many times to test it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic, process_time
from typing import Any, Self

from oandx.course.runner.hook import IN_BROWSER, Hook, Run, Tracer
from oandx.course.runner.luck import reseed, seeded
from oandx.course.runner.quiet import Printed, quietened
from oandx.course.runner.reach import Reach, is_followed, require_function
from oandx.course.runner.snapshot import Snapshot
from oandx.course.runner.timeout import run_timed

# No computer runs more steps than this in a second.
_FASTEST = 50_000_000
_WORTH_A_TIMER = 1_000_000  # steps


def run_once(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    *,
    observer: Tracer,
    steps: float = inf,
) -> Run:
    """Make the call as its author would, with an observer of the program's own calls.

    If it does not finish, whatever it had changed is put back. An argument that is an
    empty list is taken to be a log, and keeps what it gains.
    """
    follows = partial(is_followed, start=require_function(function).__code__)
    given = [a for a in (*args, *kwargs.values()) if type(a) is not list or a]
    snapshot, finished = Snapshot(Reach(function, *given)), False
    try:
        hook = Hook(steps=steps, observer=observer, follows=follows)
        run = hook.run(lambda: function(*args, **kwargs))
        finished = run.finished
    finally:
        if not finished:
            snapshot.restore()
    return run


class Runner:
    """Tries a program many times, quietly, and each time from the same start.

    Use it in a `with`. Afterwards, all that the `things` reach is as it was.
    """

    def __init__(self, *things: object, reach: Reach | None = None) -> None:
        self.reach = reach or Reach(*things)

        self.first_state = Snapshot(self.reach)
        self._caches = [
            o for o in self.reach.objects if hasattr(type(o), "cache_clear")
        ]

    def __enter__(self) -> Self:
        self._put_back = ExitStack()
        self._put_back.enter_context(seeded(0))
        self._put_back.callback(self.first_state.restore)
        return self

    def __exit__(self, *error: object) -> None:
        self._put_back.close()

    def run(
        self,
        call: Callable[[], object],
        *,
        steps: float,
        counted: bool = False,
        restore: bool = True,
        start: Snapshot | None = None,
        seed: int = 0,
    ) -> Run:
        """Make one call, which must end within so many steps.

        `call` may be made twice, so it builds its own arguments. `counted` asks for the
        run's `steps` and `calls`. It begins in the program's first state, or at
        `start`, or without `restore` where the last call ended.
        """
        if restore and not counted and steps >= _WORTH_A_TIMER and not IN_BROWSER:
            # What ends this soon cannot have used up its steps, and needs no tracing.
            with self.trial(start=start, seed=seed) as printed:
                run = run_timed(call, steps / _FASTEST, _work_done)
            if run.stopped != "clock":
                return replace(run, printed=printed.kept)
        with self.trial(restore=restore, start=start, seed=seed) as printed:
            run = Hook(steps=steps).run(call)
        return replace(run, printed=printed.kept)

    def trial(
        self, *, restore: bool = True, start: Snapshot | None = None, seed: int = 0
    ) -> AbstractContextManager[Printed]:
        """The conditions of one call: a known state, no caches, fixed luck, quiet."""
        if restore:
            (start or self.first_state).restore()
            for cache in self._caches:
                cache.cache_clear()
        reseed(seed)
        return quietened(self.reach)


def _work_done() -> float:
    """Processor time, which a busy computer does not use up; and a little for waits."""
    return process_time() + monotonic() / 20
