"""The two taught max-and-min searches, with their flag filled in if it is left out.

`wraps` tells the stepper, `count_calls` and `help` which function does the work.
"""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from math import inf
from typing import Any, TypeVar

from oandx.position import Position
from oandx.search.alphabeta_minmax import alphabeta_minmax as taught_alphabeta
from oandx.search.minmax import minmax as taught_minmax

Search = TypeVar("Search", bound=Callable[..., float])


def _front_of(taught: Callable[..., float]) -> Callable[[Search], Search]:
    """Like `wraps`, but the function keeps its own module and its defaults."""

    def decorate(front: Any) -> Any:
        front.__signature__ = signature(front)
        return wraps(taught, assigned=["__doc__"])(front)

    return decorate


@_front_of(taught_minmax)
def minmax(position: Position, maximising: bool | None = None) -> float:
    return taught_minmax(position, _flag(position, maximising))


@_front_of(taught_alphabeta)
def alphabeta_minmax(
    position: Position,
    maximising: bool | None = None,
    alpha: float = -inf,
    beta: float = inf,
) -> float:
    return taught_alphabeta(position, _flag(position, maximising), alpha, beta)


def _flag(position: Position, maximising: bool | None) -> bool:
    """Max is to move, unless the caller or the position says otherwise."""
    if maximising is None:
        return getattr(position, "player", "max") != "min"
    return maximising
