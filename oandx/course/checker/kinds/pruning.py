"""Searches that must skip what cannot matter, as well as being right."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from typing import Any

from oandx.course.checker.answers import quote
from oandx.course.checker.card import Block, Words
from oandx.course.checker.cases import random_leaves, tree_of
from oandx.course.checker.feedback import Rejected
from oandx.course.checker.kinds.attempt import Attempt, Case
from oandx.course.checker.kinds.chooser import MoveChooser
from oandx.course.checker.kinds.value import ValueSearch
from oandx.course.checker.old_mistakes import (
    PRUNING_MISTAKES,
    VALUE_MISTAKES,
    WINDOW_MISTAKES,
    pruned,
)
from oandx.course.checker.reference_answers import value_for_first_player
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import Move

Path = tuple[Move, ...]
_serial_numbers = count()


class Spy:
    """Stands in for a position, and logs what a search does below it.

    Counting calls would depend on the style of the search; this does not. No two
    spies are equal or print alike, so a cache cannot hide a lack of pruning.
    """

    def __init__(self, position: Any, path: Path = (), root: "Spy | None" = None):
        self._position, self._path, self._root = position, path, root or self
        if root is None:
            # The positions whose outcome was read, and those played from, in order.
            self.seen: dict[Path, Any] = {}
            self.opened: dict[Path, None] = {}

    def play(self, move: Move) -> "Spy":
        self._root.opened[self._path] = None
        return Spy(self._position.play(move), (*self._path, move), self._root)

    def outcome(self) -> Any:
        self._root.seen[self._path] = self._position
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
    spy = Spy(position)
    search(spy)
    return spy


def leaves_seen(spy: Spy) -> dict[Path, float]:
    """The leaves of a tree that were looked at, and their values for max."""
    return {path: at.leaf for path, at in spy.seen.items() if at.leaf is not None}


def _spy_on_student(attempt: Attempt, position: Any, seconds: float = 1) -> Spy:
    spy = Spy(position)
    attempt.run((spy,), seconds, shown=(position,))
    return spy


def _left_to_right(spy: Spy) -> bool:
    paths = list(spy.opened)
    no_gaps = all((*p[:-1], p[-1] - 1) in spy.opened for p in paths if p and p[-1])
    return no_gaps and paths == sorted(paths)


def _level(branching: int, depth: int) -> Any:
    """A tree with equal leaves, which every order of moves prunes alike."""
    return [_level(branching, depth - 1)] * branching if depth else 1


def _trees(scale: float) -> Iterator[tuple[Tree, bool]]:
    """Even trees, simplest first, each with whether its leaves are all equal."""
    by_hand = [[[3, 5], [2, 9]], [[3, 5], [3, 9]], [[[1, 4], [6, 2]], [[5, 7], [8, 3]]]]
    random = Random(7)
    shapes = [(3, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4)]
    drawn = [random_leaves(random, *shape) for shape in shapes for _ in range(8)]
    for leaves in by_hand + drawn:
        yield tree_of(leaves, scale=scale), False
    for shape in [(2, 3), (2, 5), (3, 5)]:
        yield tree_of(_level(*shape), scale=scale), True


@dataclass(frozen=True, kw_only=True)
class PruningSearch(ValueSearch):
    """Right values, and no more positions opened than alpha-beta would open."""

    mistakes: Mapping[str, Callable[..., Any]] = field(
        default_factory=lambda: VALUE_MISTAKES | WINDOW_MISTAKES
    )

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        wins = [OandX.parse("XXX/OO./..."), OandX.parse("OOO/XX./X..")]
        for_x = replace(
            self,
            reference=value_for_first_player,
            view="X",
        )
        if not all(for_x.accepts((won,), attempt.run((won,))) for won in wins):
            return super().examine(attempt, cases)
        attempt.note(
            "Its values are for X, or max, whoever is to move. That is the max/min "
            "form. The rest of the course takes the view of the player to move."
        )
        return ValueSearch.examine(replace(for_x, mistakes={}), attempt, cases)

    def examine_further(self, attempt: Attempt, scale: float) -> None:
        attempt.view = None  # Its values are right, however its helpers see them.
        runs = [
            (tree, level, _spy_on_student(attempt, tree), spy_on(pruned, tree))
            for tree, level in _trees(scale)
        ]
        # A search may peek at the leaves to order its moves, so it is judged by the
        # positions that it opens, and only where its order cannot be to blame.
        wasteful = [
            tree
            for tree, level, theirs, ours in runs
            if len(theirs.opened) > len(ours.opened)
            and (level or _left_to_right(theirs))
        ]
        if wasteful:
            plain = [
                tree
                for tree, _, theirs, ours in runs
                if leaves_seen(theirs).keys() > leaves_seen(ours).keys()
            ]
            seen = {tree: leaves_seen(theirs).keys() for tree, _, theirs, _ in runs}
            advice: list[Block] = [
                Words(words, "This looks like")
                for words, faulty in PRUNING_MISTAKES.items()
                if all(leaves_seen(spy_on(faulty, t)).keys() == seen[t] for t in seen)
            ]
            raise _too_little_pruning(attempt, (plain or wasteful)[0], advice)
        theirs = _spy_on_student(attempt, OandX(), seconds=20)
        attempt.notes.insert(
            0,
            Words(
                f"From the empty board it looks at {len(theirs.seen):,} positions. "
                "Alpha-beta with the moves in reading order looks at "
                f"{len(spy_on(pruned, OandX()).seen):,}."
            ),
        )


def _too_little_pruning(attempt: Attempt, tree: Tree, advice: list[Block]) -> Rejected:
    ours = leaves_seen(spy_on(pruned, tree))
    theirs = leaves_seen(_spy_on_student(attempt, tree))
    rows = [
        (label, f"{len(leaves)} leaves: `{quote(list(leaves.values()))}`")
        for label, leaves in [("Yours looked at", theirs), ("Alpha-beta needs", ours)]
    ]
    needless = next((path for path in theirs if path not in ours), None)
    why: list[Block] = []
    if needless:
        route = ", then ".join(map(str, needless))
        words = (
            f"Follow branch {route} (the leftmost is 0) to the leaf "
            f"{quote(theirs[needless])}. By the time it is reached, one player has an "
            "option elsewhere that is at least as good as this branch can be. No "
            "number on that leaf could change the value of the root."
        )
        why.append(Words(words, "Why."))
    headline = "The values are right, but your function prunes too little."
    return attempt.wrong((tree,), headline, rows, why + advice)


@dataclass(frozen=True, kw_only=True)
class PruningChooser(MoveChooser):
    """A chooser that must prune below the root, and is told if it could do more."""

    remark_on_dawdling: bool = False

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        board = OandX.parse("X../.O./...")
        theirs = len(_spy_on_student(attempt, board).opened)
        shared = len(spy_on(pruned, board).opened)
        apart = 1 + sum(
            len(spy_on(pruned, board.play(m)).opened) for m in board.moves()
        )
        # Twice as many leaves room for any order of moves, but not for no pruning.
        if theirs > 2 * apart:
            rows = [
                ("Your function searched below", f"{theirs:,} positions"),
                ("With pruning", f"{shared:,} positions"),
            ]
            headline = "The moves are right, but the pruning has been lost."
            raise attempt.wrong((board,), headline, rows, [])
        if theirs == apart:
            attempt.note(
                "It searches each move with a fresh window. That is safe, but the "
                "best value so far could still narrow the window and save work."
            )
        return summary
