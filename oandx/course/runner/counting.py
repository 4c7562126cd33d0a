"""Counting the positions that a player looks at: thought that no clock affects."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import unwrap
from math import inf
from types import FrameType
from typing import Any

from oandx.support.game_info import GameInfo


class Spent(BaseException):
    """Stops a player at its limit. Its own `except Exception` cannot catch this."""


@contextmanager
def counting_plays(rules: GameInfo, limit: float = inf) -> Iterator[list[int]]:
    """Count the calls of the game's `play`, in the list's one item."""
    plays = [0]
    with (_wrapped if rules.look else _traced)(rules, plays, limit):
        yield plays


@contextmanager
def _wrapped(rules: GameInfo, plays: list[int], limit: float) -> Iterator[None]:
    """Our own class may be altered for a while, which slows a player very little."""
    ours: Any = next(k for k in type(rules.root).__mro__ if vars(k).get("_look"))
    original = ours.play

    @wraps(original)
    def play(position: object, move: object) -> object:
        plays[0] += 1
        if plays[0] > limit:
            raise Spent
        return original(position, move)

    ours.play = play
    try:
        yield
    finally:
        ours.play = original


@contextmanager
def _traced(rules: GameInfo, plays: list[int], limit: float) -> Iterator[None]:
    """Anyone else's class is left as it is, and watched from outside."""
    code = getattr(unwrap(rules.root.play), "__code__", None)
    previous = sys.getprofile()

    def count(frame: FrameType, event: str, _: object) -> None:
        if frame.f_code is code and event == "call":
            plays[0] += 1
            if plays[0] > limit:
                raise Spent

    if previous is None:  # A profiler written in C could not be put back.
        sys.setprofile(count)
    try:
        yield
    finally:
        if previous is None:
            sys.setprofile(None)
