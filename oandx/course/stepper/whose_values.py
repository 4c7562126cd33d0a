"""Whose the values are, and so how each follows from those below it."""

from dataclasses import dataclass

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.search_tree import SearchNode, close


@dataclass(frozen=True)
class View:
    name: str  # "mover", "just moved" or a player.

    @property
    def is_fixed(self) -> bool:
        return self.name not in ("mover", "just moved")

    def whose(self, node: SearchNode) -> str:
        if self.name == "just moved":
            return node.mover or node.opponent
        return self.name if self.is_fixed else node.player

    def for_mover(self, node: SearchNode, value: float) -> float:
        """Turn a value here into one for the player to move, or back again."""
        return value if self.whose(node) == node.player else -value

    def negates(self, child: SearchNode) -> bool:
        return bool(child.parent and self.whose(child.parent) != self.whose(child))

    def passed_up(self, child: SearchNode) -> float | None:
        if child.score is None:
            return None
        return -child.score if self.negates(child) else child.score

    def expected(self, node: SearchNode) -> float | None:
        """The value that follows from those of the children."""
        values = [v for c in node.children if (v := self.passed_up(c)) is not None]
        if not values or len(values) < len(node.children):
            return None
        if not node.chance:
            return max(values) if self.whose(node) == node.player else min(values)
        weights = [child.probability or 0 for child in node.children]
        if not close(sum(weights), 1):
            return None
        return sum(p * value for p, value in zip(weights, values, strict=True))


MOVER, JUST_MOVED = View("mover"), View("just moved")


def view_of(convention: Convention) -> View | None:
    return None if convention.view is None else View(str(convention.view))
