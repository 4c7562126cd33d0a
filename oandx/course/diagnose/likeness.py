"""Choosers with known faults. A function that plays like one is told so."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import EMPTY
from oandx.position import other

_LINES = OandX().lines
_LINE_NAMES = {
    (0, 1, 2): "the top row",
    (3, 4, 5): "the middle row",
    (6, 7, 8): "the bottom row",
    (0, 3, 6): "the left column",
    (1, 4, 7): "the middle column",
    (2, 5, 8): "the right column",
    (0, 4, 8): "the diagonal from the top left",
    (2, 4, 6): "the diagonal from the top right",
}
_CONVINCING = 5  # poor moves that a fault would force, and that were played

Pick = Callable[[list[int]], int]


@dataclass(frozen=True)
class Search:
    """Min-max for `me`: right as it stands, and wrong with any field changed."""

    root: Pick = max
    mine: Pick = max
    theirs: Pick = min
    for_opponent: bool = False
    moves_twice: bool = False
    lines: tuple[tuple[int, ...], ...] = _LINES
    full_is_draw: bool = False
    depth: int = 9

    def chooser(self, me: str, hurries: bool) -> Callable[[str], list[int]]:
        """What gives, for a board, all the moves that this search rates best."""
        me = other(me) if self.for_opponent else me

        def after(cells: str, mark: str) -> Iterator[tuple[int, str]]:
            for n, cell in enumerate(cells):
                if cell == EMPTY:
                    yield n, cells[:n] + mark + cells[n + 1 :]

        @cache
        def value(cells: str, mover: str, depth: int) -> int:
            left = cells.count(EMPTY)
            for a, b, c in self.lines if left or not self.full_is_draw else ():
                if cells[a] == cells[b] == cells[c] != EMPTY:
                    return (1 if cells[a] == me else -1) * (1 + hurries * left)
            if not left or not depth:
                return 0
            depth = min(depth, left) - 1
            values = [value(b, other(mover), depth) for _, b in after(cells, mover)]
            return (self.mine if mover == me else self.theirs)(values)

        def best(cells: str) -> list[int]:
            second = me if self.moves_twice else other(me)
            values = {n: value(b, second, self.depth - 1) for n, b in after(cells, me)}
            top = self.root(list(values.values()))
            return [n for n in values if values[n] == top]

        return best


def _first(values: list[int]) -> int:
    return values[0]


def _without(*missing: tuple[int, ...]) -> Search:
    return Search(lines=tuple(line for line in _LINES if line not in missing))


# Each completes the sentence "This looks like ...".
WRONG_PLAYER = (
    "a search made for the wrong player. It takes the cell that the opponent would "
    "like best. Whose mark does the first trial move put down?"
)
_MISTAKES = {
    WRONG_PLAYER: Search(for_opponent=True),
    "one player moving twice running. After each trial move at the top, the search "
    "must go on with the opponent's turn.": Search(moves_twice=True),
    "max and min changing places below the first move. After your trial move it is the "
    "opponent who chooses, and they want the opposite.": Search(mine=min, theirs=max),
    "both players wanting the same thing, so that the opponent helps instead of "
    "resisting. One must take the largest value, and the other the smallest.": Search(
        theirs=max
    ),
    "choosing the worst move instead of the best. Is the comparison at the top the "
    "right way round, for the player whose scores these are?": Search(root=min),
    "both players trying to lose. Either wins are scored for the wrong side, or max "
    "and min have changed places.": Search(root=min, mine=min, theirs=max),
    "a `return` inside the search's loop, so that only the first reply is ever tried. "
    "Check how far that line is indented.": Search(mine=_first, theirs=_first),
    "testing for a full board before testing for a line. The last move can fill the "
    "board and win.": Search(full_is_draw=True),
    "a test for a win that misses both diagonals.": _without((0, 4, 8), (2, 4, 6)),
    "a test for a win that misses the columns.": _without(
        (0, 3, 6), (1, 4, 7), (2, 5, 8)
    ),
    **{
        f"a test for a win that misses {name}.": _without(line)
        for line, name in _LINE_NAMES.items()
    },
    "looking only at its own move, and never at the reply.": Search(depth=1),
    "looking only as far as the reply. It wins and blocks, but does not see a double "
    "threat coming.": Search(depth=2),
}


def likeness(chosen: Mapping[OandX, int], poor: set[OandX]) -> str | None:
    """The one known fault that accounts for all these moves, if there is one."""
    for end, word in ((0, "first"), (-1, "last")):
        if all(cell == board.moves()[end] for board, cell in chosen.items()):
            return (
                f"always taking the {word} empty cell. Do the scores differ from one "
                "move to the next, and is the best so far kept up to date?"
            )
    found = [text for text, search in _MISTAKES.items() if _fits(search, chosen, poor)]
    return found[0] if len(found) == 1 else None


def _fits(search: Search, chosen: Mapping[OandX, int], poor: set[OandX]) -> bool:
    for hurries in (False, True):
        best, ties = search.chooser(next(iter(chosen)).player, hurries), {}
        for board, cell in chosen.items():
            ties[board] = best("".join(board.cells))
            if cell not in ties[board]:
                break
        else:
            if sum(len(ties[board]) == 1 for board in poor) >= _CONVINCING or any(
                all(ties[board][end] == cell for board, cell in chosen.items())
                for end in (0, -1)
            ):
                return True
    return False
