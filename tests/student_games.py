"""Small games as students write them, and the right answers, found without oandx."""

import random
from dataclasses import dataclass, field, replace
from enum import Enum
from fractions import Fraction

import numpy as np

from oandx import OandX


class Nim:
    """The three methods and no more. Take one to three; the last stone wins."""

    def __init__(self, stones=6):
        self.stones = stones

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.stones]

    def play(self, move):
        return type(self)(self.stones - move)

    def outcome(self):
        return None if self.stones else -1


class ListMoves(Nim):
    def moves(self):
        return [[take, 0] for take in super().moves()]

    def play(self, move):
        return super().play(move[0])


class ArrayMoves(ListMoves):
    def moves(self):
        return [np.array(move) for move in super().moves()]


class OwnPicture(Nim):
    def _repr_svg_(self):
        dots = "".join(
            f'<circle cx="{10 + 20 * n}" cy="10" r="8" fill="teal"/>'
            for n in range(self.stones)
        )
        size = 'width="130" height="20"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{dots}</svg>'


@dataclass(frozen=True)
class GoAgain:
    """Take one or two stones, and go again after two. The last stone wins."""

    stones: int = 5
    player: object = "red"
    waiting: object = "blue"
    taker: object = None

    def moves(self):
        return [take for take in (1, 2) if take <= self.stones]

    def play(self, move):
        order = (self.player, self.waiting)[:: 1 if move == 2 else -1]
        return type(self)(self.stones - move, *order, self.player)

    def outcome(self):
        if not self.stones:
            return 1 if self.taker == self.player else -1
        return None


class Colour(Enum):
    GOLD = 1
    SILVER = 2


@dataclass(frozen=True)
class Boxes:
    """Dots and boxes with two boxes. Closing one earns another turn."""

    drawn: frozenset = frozenset({0, 3})
    lead: int = 0  # for A
    player: str = "A"

    def moves(self):
        return [line for line in range(7) if line not in self.drawn]

    def play(self, move):
        drawn = self.drawn | {move}
        boxes = ({0, 1, 2, 6}, {3, 4, 5, 6})
        closed = sum(move in box and box <= drawn for box in boxes)
        lead = self.lead + (closed if self.player == "A" else -closed)
        return Boxes(drawn, lead, self.player if closed else "AB"[self.player == "A"])

    def outcome(self):
        if self.moves():
            return None
        sign = (self.lead > 0) - (self.lead < 0)
        return sign if self.player == "A" else -sign


class Kalah:
    """Two pits a side, kept in a list, with players 0 and 1."""

    def __init__(self, pits=(2, 2, 0, 2, 2, 0), player=0):
        self.pits, self.player = list(pits), player

    def moves(self):
        if not (any(self.pits[:2]) and any(self.pits[3:5])):
            return []
        return [pit for pit in (3 * self.player, 3 * self.player + 1) if self.pits[pit]]

    def play(self, move):
        pits, store = self.pits.copy(), 3 * self.player + 2
        seeds, pits[move] = pits[move], 0
        while seeds:
            move = (move + 1) % 6
            if move != (store + 3) % 6:
                pits[move] += 1
                seeds -= 1
        return Kalah(pits, self.player if move == store else 1 - self.player)

    def outcome(self):
        if self.moves():
            return None
        lead = (sum(self.pits[:3]) - sum(self.pits[3:])) * (-1) ** self.player
        return (lead > 0) - (lead < 0)


@dataclass(frozen=True)
class Geography:
    """Move a counter along unused edges. Its fields have the names of a graph's."""

    nodes: tuple = ("a", "b", "c", "d")
    edges: tuple = ("ab", "ac", "bc", "cd", "da")
    at: str = "a"

    def moves(self):
        return [edge for edge in self.edges if edge[0] == self.at]

    def play(self, move):
        rest = tuple(edge for edge in self.edges if edge != move)
        return replace(self, edges=rest, at=move[1])

    def outcome(self):
        return None if self.moves() else -1


class Opening:
    """The first player picks a heap, and then the game is one of another class."""

    def moves(self):
        return [3, 4, 5]

    def play(self, move):
        return Nim(move)

    def outcome(self):
        return None


@dataclass(frozen=True)
class Strip:
    """Mark a cell; two marks side by side win. Its moves are pairs."""

    cells: tuple = (".",) * 4
    player: str = "black"
    shape = (2, 2)

    def moves(self):
        empty = [divmod(n, 2) for n, cell in enumerate(self.cells) if cell == "."]
        return empty if self.outcome() is None else []

    def play(self, move):
        cells = list(self.cells)
        cells[2 * move[0] + move[1]] = self.player[0]
        return Strip(tuple(cells), "red" if self.player == "black" else "black")

    def outcome(self):
        pairs = ((0, 1), (2, 3), (0, 2))
        if any(self.cells[a] == self.cells[b] != "." for a, b in pairs):
            return -1
        return None if "." in self.cells else 0


class Misere(OandX):
    def outcome(self):
        outcome = super().outcome()
        return outcome and -outcome


@dataclass(frozen=True)
class Race:
    """First to three. Walk one step, or toss a bent coin for two steps or none."""

    mine: int = 0
    theirs: int = 1
    player: str = "hare"
    tossing: bool = False
    turns: int = 4

    def chances(self):
        return {2: Fraction(2, 3), 0: Fraction(1, 3)} if self.tossing else None

    def moves(self):
        if self.outcome() is not None:
            return []
        return [2, 0] if self.tossing else ["walk", "toss"]

    def play(self, move):
        if move == "toss":
            return replace(self, tossing=True)
        mine = self.mine + (1 if move == "walk" else move)
        other = "tortoise" if self.player == "hare" else "hare"
        return Race(self.theirs, mine, other, False, self.turns - 1)

    def outcome(self):
        return -1 if self.theirs >= 3 else None if self.turns else 0


@dataclass
class ChangesItself:
    heap: list = field(default_factory=lambda: [1] * 5)

    def moves(self):
        return [take for take in (1, 2) if take <= len(self.heap)]

    def play(self, move):
        del self.heap[:move]
        return ChangesItself(self.heap)

    def outcome(self):
        return None if self.heap else -1


class HiddenDice(Nim):
    def play(self, move):
        return HiddenDice(max(0, self.stones - move - random.randint(0, 1)))


@dataclass(frozen=True)
class ThreePlayers(Nim):
    stones: int = 6
    player: str = "A"

    def play(self, move):
        return ThreePlayers(self.stones - move, "BCA"["ABC".index(self.player)])


ALTERNATING = {
    "three methods": Nim(),
    "list moves": ListMoves(),
    "array moves": ArrayMoves(),
    "own picture": OwnPicture(),
    "nodes and edges": Geography(),
    "two classes": Opening(),
    "black and red": Strip(),
    "misere": Misere.parse("XO./.XO/..."),
}
EXTRA_TURNS = {
    "red and blue": GoAgain(),
    "enum players": GoAgain(6, Colour.GOLD, Colour.SILVER),
    "dots and boxes": Boxes(),
    "kalah": Kalah(),
}
SOUND = ALTERNATING | EXTRA_TURNS


def lines_of_play(position):
    """Every position in the tree, with the moves that lead to it."""
    found = [((), position)]
    for line, here in found:
        found += [((*line, move), here.play(move)) for move in here.moves()]
    return found


def true_value(position, me=None, ply=0):
    """The value for the player to move at the start, by max and min for that player."""
    mover = getattr(position, "player", ply % 2)
    me = mover if ply == 0 else me
    if position.outcome() is not None:
        return position.outcome() if mover == me else -position.outcome()
    values = [true_value(position.play(m), me, ply + 1) for m in position.moves()]
    if chances := getattr(position, "chances", dict)():
        return sum(p * v for p, v in zip(chances.values(), values, strict=True))
    return max(values) if mover == me else min(values)


def value_of_move(position, move):
    """What the move is worth to the player who makes it."""
    return true_value(position.play(move), getattr(position, "player", 0), 1)


def perfect(position):
    return max(position.moves(), key=lambda move: value_of_move(position, move))
