"""The rules of a game on a grid: those told, or those that the run bears out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from math import prod

from oandx.course.stepper.marks_in_a_row import GridGame, changes
from oandx.course.stepper.search_tree import SearchNode, SearchTree
from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX
from oandx.games.noughts_grid import grid_of

Boards = dict[SearchNode, str]
_LONGEST_LINE = 6
# The line that wins in the usual games, by their shape and whether discs fall.
_USUAL: dict[object, int] = {((3, 3), False): 3, ((6, 7), True): 4}


@dataclass(frozen=True)
class GridRules:
    game: GridGame  # Its `k` is only the likeliest, unless `line` is known.
    order: Sequence[int]  # The function's cells, in our reading order.
    line: int | None = None
    knows_moves: bool = True

    @property
    def is_usual(self) -> bool:
        return (self.game.shape, self.game.falls) in _USUAL

    def stand_up(self, cells: str) -> str:
        return "".join(cells[n] for n in self.order)


@lru_cache(maxsize=4096)
def table_key(cells: str) -> str:
    """The same for boards that a table may take to be the same: on 3 by 3, turned."""
    if len(cells) != 9:
        return cells
    turned = grid_of((3, 3)).symmetries
    return min("".join(cells[n] for n in order) for order in turned)


def find_rules(tree: SearchTree, boards: Boards, shape: tuple[int, ...]) -> GridRules:
    told = tree.told.rules
    free = GridRules(GridGame("", shape, 3), range(prod(shape)))
    falling = [way for way in _ways_up(shape) if _all_rest(way, boards)]
    if told is not None:
        return _told(told, free, falling)
    tried_all = [way for way in falling if _shows_moves(way, boards, free)]
    rules = next(iter(tried_all or [way for way in falling if way.is_usual]), free)
    upright = {node: rules.stand_up(cells) for node, cells in boards.items()}
    games = (replace(rules.game, k=k) for k in range(min(*shape, _LONGEST_LINE), 2, -1))
    ends = (game.k for game in games if _lines_end_it(game, upright))
    line = next(ends, None)
    k = line or min(*shape, 4)
    rules = replace(rules, game=replace(rules.game, k=k), line=line)
    if rules.game.falls or _shows_moves(free, boards):
        return rules
    return replace(rules, knows_moves=bool(line) and len(shape) == 2 and not falling)


def _told(told: object, free: GridRules, falling: list[GridRules]) -> GridRules:
    assert isinstance(told, OandX | ConnectFour)
    ways, k = [free], 4
    if isinstance(told, OandX):
        k = told.k
    else:
        ways = [*falling, *_ways_up(free.game.shape)]
    for way in ways:
        if way.game.shape == told.shape:
            return replace(way, game=replace(way.game, k=k), line=k)
    sizes = (" by ".join(map(str, shape)) for shape in (told.shape, free.game.shape))
    raise ValueError(
        "Those rules are for a board of {}, but this is {}.".format(*sizes)
    )


def _ways_up(shape: tuple[int, ...]) -> Iterator[GridRules]:
    """Discs may fall towards the last row or the first, or along the rows."""
    if len(shape) != 2:
        return
    rows, columns = shape
    for upright, down, across in (shape, columns, 1), ((columns, rows), 1, columns):
        for levels in range(upright[0]), range(upright[0] - 1, -1, -1):
            cells = product(levels, range(upright[1]))
            order = [row * down + column * across for row, column in cells]
            yield GridRules(GridGame("", upright, 3, falls=True), order)


def _all_rest(rules: GridRules, boards: Boards) -> bool:
    """Does every disc rest on another, or on the floor?"""
    pairs = list(zip(rules.order, rules.order[rules.game.shape[1] :], strict=False))
    return all(
        cells[top] == "." or cells[low] != "."
        for cells in boards.values()
        for top, low in pairs
    )


def _shows_moves(
    rules: GridRules, boards: Boards, rival: GridRules | None = None
) -> bool:
    """Does some call try just the moves of these rules, and not those of the rival?"""

    def legal(way: GridRules, cells: str) -> set[int]:
        free = replace(way.game, cells=way.stand_up(cells)).free
        return {way.order[cell] for cell in free.values()}

    for node, cells in boards.items():
        tried = {n for child in node.children for n in changes(cells, boards[child])}
        telling = len(tried) > 1 or cells.count(".") == 1 and not node.parent
        apart = not rival or tried != legal(rival, cells)
        if telling and tried == legal(rules, cells) and apart:
            return True
    return False


def _lines_end_it(game: GridGame, boards: Boards) -> bool:
    """Does the search stop where a player has `game.k` in a row, and nowhere else?"""
    deepest = max(node.ply for node in boards)
    at = {node: replace(game, cells=cells) for node, cells in boards.items()}
    leaves = [node for node in boards if node.returned and not node.children]
    inner = [node for node in boards if node.children]
    searched = {table_key(boards[node]) for node in inner}
    stops = [
        node
        for node in leaves
        if "." in boards[node] and table_key(boards[node]) not in searched
    ]
    unexplained = [node for node in stops if not at[node].line_owners]
    early = [node for node in stops if node.ply < deepest]  # Not at a depth limit.
    if set(early) & set(unexplained):
        return False
    is_usual = _USUAL.get((game.shape, game.falls)) == game.k
    if passed := [at[node].line_owners for node in inner if at[node].line_owners]:
        # To stop at some of a player's lines and not at others is a mistake.
        return is_usual and any(at[node].line_owners == passed[0] for node in early)
    if early or stops and not unexplained:
        return True
    # It stops at full boards or at its depth limit, so its answers must show it.
    said = {node: node.call.answer for node in leaves if node.call.answer}
    lined = [said[node] for node in said if at[node].line_owners]
    others = {said[node].text for node in said if not at[node].line_owners}
    scored = any(any(answer.parts.values() or [answer.whole]) for answer in lined)
    apart = scored and others.isdisjoint(answer.text for answer in lined)
    return apart and (is_usual or not stops)
