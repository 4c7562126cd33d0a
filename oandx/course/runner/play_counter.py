"""Counting the positions that a player looks at, without tracing it."""

from collections.abc import Callable
from functools import cache, wraps
from math import inf
from time import monotonic
from timeit import repeat
from typing import Any, Self

from oandx.course.runner.hook import Stopped
from oandx.position import Position


class PlayCounter:
    """Inside a `with`, counts the calls of this game's `play`, and stops at `limit`."""

    def __init__(self, position: Position, limit: float = inf) -> None:
        self.count, self._limit = 0, limit
        self._owner: Any = next(
            (kind for kind in type(position).__mro__ if "play" in vars(kind)), None
        )

    def __enter__(self) -> Self:
        if self._owner:
            self._play: Callable[..., Any] = vars(self._owner)["play"]
            play = self._play

            @wraps(play)
            def counted(*args: Any, **kwargs: Any) -> Any:
                self.count += 1
                if self.count > self._limit:
                    raise Stopped("plays")
                return play(*args, **kwargs)

            self._owner.play = counted
        return self

    def clock(self) -> float:
        """The time, less what the counting has taken, which is not the player's."""
        return monotonic() - self.count * _cost_of_counting()

    def __exit__(self, *error: object) -> None:
        if self._owner:
            self._owner.play = self._play


@cache
def _cost_of_counting(calls: int = 2000) -> float:
    """In seconds, for one call on this computer."""

    class Idle:
        def play(self, move: int) -> None: ...

    idle: Any = Idle()
    bare = min(repeat(lambda: idle.play(0), number=calls))
    with PlayCounter(idle):
        counted = min(repeat(lambda: idle.play(0), number=calls))
    return max(0, counted - bare) / calls
