"""A learner's own grid: its marks, players and moves, from how it changes."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum
from itertools import product

from oandx.course.stepper.games import Setting, attempt
from oandx.course.stepper.listing import show
from oandx.course.stepper.story import MarkedGrid
from oandx.course.stepper.visits import Visit
from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX
from oandx.games.noughts_grid import grid_of
from oandx.parsing.foreign_boards import Marks, recognise
from oandx.position import Position, other

Cells = Sequence[Hashable]
CONNECT_FOUR = (6, 7)


def changes(before: Cells, after: Cells) -> list[int]:
    pairs = enumerate(zip(before, after, strict=False))
    return [cell for cell, (old, new) in pairs if old != new]


def _sign(cell: Hashable) -> str:
    if isinstance(cell, str | None):
        return (cell or "").strip() or "."
    return show(cell.name if isinstance(cell, Enum) else cell).strip('"')


def read_grids(
    visits: list[Visit], marks: Marks | None, stated: bool
) -> Setting | None:
    """Fill in the nodes; or None, if this is no board after all."""
    raw = {visit: visit.sight.key for visit in visits if visit.sight}
    layout = next(visit.sight.thing for visit in visits if visit.sight)
    edges = [(raw[v.parent], raw[v]) for v in raw if v.parent in raw]
    if edges and not stated and all(before == after for before, after in edges):
        return None
    if (named := _lettered(raw, layout.shape, marks)) or (named := _placed(raw)):
        owners, names = named
        boards = {v: "".join(owners.get(c, ".") for c in raw[v]) for v in raw}
        two = {*"XO"} <= {*"".join(boards.values())} or layout.shape == (3, 3)
        if (two or layout.shape == CONNECT_FOUR) and _is_played_on(boards):
            return _Game(boards, owners, names, layout.shape).setting
    if not stated and not (edges and isinstance(layout.keys[0], tuple)):
        return None
    for visit, cells in raw.items():
        visit.grid = MarkedGrid(tuple(map(_sign, cells)), layout.shape)
    return Setting(has_board=True)


Naming = tuple[dict[Hashable, str], dict[str, str]]  # Each value's mark; its player.


def _lettered(
    raw: dict[Visit, Cells], shape: tuple[int, ...], marks: Marks | None
) -> Naming | None:
    """The values that are X and O, by their letters or as `marks` says."""
    owners: dict[Hashable, str] = {}
    for cells in {*map(tuple, raw.values())}:
        if {*cells} <= owners.keys():
            continue
        rows = [cells[n : n + shape[-1]] for n in range(0, len(cells), shape[-1])]
        if not (held := recognise(rows, marks)):
            return None
        owners |= zip(cells, held.cells, strict=True)
    return (owners, {"X": "X", "O": "O"}) if {*owners.values()} - {"."} else None


def _placed(raw: dict[Visit, Cells]) -> Naming | None:
    """Two other values that are put on the board by turns."""
    put = {
        visit: raw[visit][changed[0]]
        for visit in raw
        if visit.parent in raw
        and len(changed := changes(raw[visit.parent], raw[visit])) == 1
    }
    values = list(dict.fromkeys(put.values()))
    turns = [put[v] != put[v.parent] for v in put if v.parent in put]
    mixed = any(len({put[c] for c in v.children if c in put}) > 1 for v in raw)
    if len(values) == 1 and not turns:  # One move was left: the rest must tell.
        visit = next(iter(put))
        assert visit.parent
        tally = Counter(raw[visit.parent])
        del tally[raw[visit.parent][changes(raw[visit.parent], raw[visit])[0]]]
        even = len(tally) == 2 and max(tally.values()) - min(tally.values()) < 2
        if even and len(raw[visit]) in (9, 42):
            values, turns = list(dict.fromkeys([*values, *tally])), [True]
    if len(values) != 2 or mixed or not any(turns):
        return None
    values.sort(key=lambda value: _sign(value) == "O")  # An Enum may name them.
    names = [s if s[0].isalpha() else f"player {s}" for s in map(_sign, values)]
    return dict(zip(values, "XO", strict=True)), dict(zip("XO", names, strict=True))


def _is_played_on(boards: dict[Visit, str]) -> bool:
    """Does a call, as a rule, get its caller's board with one more mark?

    Not if pieces move or turn over, or if each call makes the move that it is handed.
    """
    firsts = []
    for visit, cells in boards.items():
        below = [boards[child] for child in visit.children]
        if len(below) > 1 and len(set(below)) == 1 or cells in below[:1]:
            return False
        firsts += [[cells[n] for n in changes(cells, after)] for after in below[:1]]
    return 2 * firsts.count(["."]) >= len(firsts)


def _upright(boards: Iterable[str], shape: tuple[int, ...]) -> list[int] | None:
    """The order of cells that stands a Connect Four grid up, if its discs all rest."""
    if sorted(shape) != sorted(CONNECT_FOUR):
        return None
    down, across = (7, 1) if shape == CONNECT_FOUR else (1, 6)
    for rows in (range(6), range(5, -1, -1)):
        order = [
            row * down + column * across for row, column in product(rows, range(7))
        ]
        pairs = list(zip(order, order[7:], strict=False))
        if all(b[top] == "." or b[low] != "." for b in boards for top, low in pairs):
            return order
    return None


class _Game:
    """A game of marks in a row, with X and O standing for its two players."""

    def __init__(
        self,
        boards: dict[Visit, str],
        owners: dict[Hashable, str],
        names: dict[str, str],
        shape: tuple[int, ...],
    ) -> None:
        order = _upright(boards.values(), shape)
        if order:
            boards = {v: "".join(b[n] for n in order) for v, b in boards.items()}
        self.boards, self.names, self.drops = boards, names, bool(order)
        self.shape = CONNECT_FOUR if order else shape
        self.lettered = names == {"X": "X", "O": "O"}
        self.signs = {"X": "X", "O": "O", ".": "."}
        if not self.lettered:
            self.signs |= {mark: _sign(value) for value, mark in owners.items()}
        certain = self.drops or shape == (3, 3)
        self.k = 4 if self.drops else 3 if certain else self._length_that_wins()
        self.turn: dict[Visit, str] = {}
        for visit in boards:
            self._read(visit)
            if visit.sight_after:
                after = [owners.get(cell, ".") for cell in visit.sight_after.key]
                key = "".join(after[n] for n in order or range(len(after)))
                visit.sight_after = visit.sight_after._replace(key=key)
        for visit, cells in boards.items():
            assert visit.sight
            visit.sight = visit.sight._replace(key=cells)
        players = tuple(names.values())
        self.setting = Setting(players, None, certain, True, columns=self.drops)

    def _winners(self, cells: str, k: int) -> set[str]:
        lines = grid_of(self.shape, k).line_bits
        held = {m: sum(1 << n for n, c in enumerate(cells) if c == m) for m in "XO"}
        return {m for m in held if any(held[m] & line == line for line in lines)}

    def _length_that_wins(self) -> int | None:
        """The shortest line at which the search always stops, if it is seen to."""
        inner = {cells for visit, cells in self.boards.items() if visit.children}
        deepest = max(visit.ply for visit in self.boards)
        early = {
            cells
            for visit, cells in self.boards.items()
            if visit.returned and not visit.children and visit.ply < deepest
        }
        for k in range(min(self.shape), 2, -1):
            if any(self._winners(cells, k) for cells in inner):
                return None
            if all(self._winners(cells, k) for cells in early):
                return k
        return None

    def _placing(self, visit: Visit) -> tuple[int, str] | None:
        """The one cell that changed on the way here, and its new mark."""
        if visit.parent not in self.boards:
            return None
        cells = self.boards[visit]
        changed = changes(self.boards[visit.parent], cells)
        single = len(changed) == 1 and cells[changed[0]] != "."
        return (changed[0], cells[changed[0]]) if single else None

    def _move(self, cell: int) -> int:
        return cell % 7 + 1 if self.drops else cell

    def _read(self, visit: Visit) -> None:
        cells, came = self.boards[visit], self._placing(visit)
        if came:
            visit.move, visit.mover = self._move(came[0]), self.names[came[1]]
            visit.move_name = str(visit.move)
        winners = self._winners(cells, self.k) if self.k else set()
        lead = cells.count("X") - cells.count("O")
        clues = [
            *(put[1] for put in map(self._placing, visit.children) if put),
            *([other(came[1])] if came else []),
            *({1: "O", -1: "X"}.get(lead, "")),
            *map(other, winners),
        ]
        turn = self.turn[visit] = clues[0] if clues else ""
        visit.player = self.names.get(turn, "")
        if len(winners) == 1:
            visit.winner = self.names[min(winners)]
            visit.outcome = 1 if turn in winners else -1
        elif not winners and self.k and "." not in cells:
            visit.outcome = 0
        free = sorted({self._move(n) for n, mark in enumerate(cells) if mark == "."})
        visit.moves = {move: str(move) for move in free if not winners}

        visit.grid = MarkedGrid(tuple(self.signs[mark] for mark in cells), self.shape)
        width = self.shape[-1]
        gap = " " if any(len(sign) > 1 for sign in self.signs.values()) else ""
        rows = (visit.grid.cells[n : n + width] for n in range(0, len(cells), width))
        visit.text = "/".join(map(gap.join, rows))
        visit.state = attempt(self._position, visit)
        visit.position = visit.state if self.lettered else None
        small = isinstance(visit.state, OandX) and len(cells) == 9
        visit.key = visit.state.canonical() if small else cells  # type: ignore[union-attr]

    def _position(self, visit: Visit) -> Position | None:
        """The same board as one of ours."""
        parent, cells, turn = visit.parent, self.boards[visit], self.turn[visit]
        position: Position | None = None
        if parent and parent.state and visit.mover:
            position = parent.state.play(visit.move)
        elif self.drops:
            position = ConnectFour.parse([cells[n : n + 7] for n in range(0, 42, 7)])
        elif self.k:
            position = OandX.parse(
                cells, player=turn or None, k=self.k, shape=self.shape
            )
        if not isinstance(position, OandX | ConnectFour):
            return None
        same = "".join(position.cells) == cells and turn in ("", position.player)
        return position if same else None
