"""Seeing which parts of a tree a search looks at."""

from collections.abc import Callable
from itertools import count
from typing import Any

from oandx.position import Move

Route = tuple[Move, ...]
_serial_numbers = count()


class Spy:
    """Stands in for a position, and logs what a search does below it.

    Counting calls would depend on the style of the search; this does not. No two
    spies are equal or print alike, so a cache cannot hide a lack of pruning.
    """

    def __init__(self, position: Any, route: Route = (), root: "Spy | None" = None):
        self._position, self._route, self._root = position, route, root or self
        if root is None:
            # The positions whose outcome was read, and those played from, in order.
            self.seen: dict[Route, Any] = {}
            self.opened: dict[Route, None] = {}

    def leaves_seen(self) -> dict[Route, float]:
        """The leaves of a tree that were looked at, and their values for max."""
        return {
            route: at.leaf for route, at in self.seen.items() if at.leaf is not None
        }

    def play(self, move: Move) -> "Spy":
        self._root.opened[self._route] = None
        return Spy(self._position.play(move), (*self._route, move), self._root)

    def outcome(self) -> Any:
        self._root.seen[self._route] = self._position
        return self._position.outcome()

    def __getattr__(self, name: str) -> Any:
        if name in ("leaf", "winner"):
            self.outcome()
        return getattr(self._position, name)

    def __deepcopy__(self, memo: object) -> "Spy":
        return self

    def __repr__(self) -> str:
        return f"{self._position} #{next(_serial_numbers)}"


def spy_on(search: Callable[[Any], Any], position: Any) -> Spy:
    """The log of one of our own searches."""
    spy = Spy(position)
    search(spy)
    return spy
