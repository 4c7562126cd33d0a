"""The Tromp-Taylor rules of Go."""

from collections.abc import Hashable, Sequence
from math import isqrt
from numbers import Real
from random import Random
from reprlib import repr as brief
from typing import Self

from oandx.games.base import BoardGame
from oandx.games.bits import holding, marked_cells, rows_of
from oandx.games.go_points import PASS, Move, points_of
from oandx.games.heuristic_scaling import squash
from oandx.position import IllegalMove, PositionError


class Go(BoardGame):
    """A Go position. Black moves first, and white has `komi` extra points.

    A move is a point's number, from 0 in reading order, or "pass". A group that
    touches no empty point is removed: the opponent's first, then the mover's own. No
    stone may bring back an earlier board. Two passes in a row end the game.
    """

    # _mine and _theirs are sets of points: see go_points.py. _boards holds every
    # board so far as (black, white), and _used every point that has ever had a stone.
    __slots__ = (
        "_black_to_move",
        "_boards",
        "_komi",
        "_mine",
        "_passes",
        "_played",
        "_points",
        "_theirs",
        "_used",
    )
    _look = "go"

    def __init__(self, size: int = 9, komi: float = 0) -> None:
        self._points = points_of(size)
        number = isinstance(komi, Real) and not isinstance(komi, bool)
        if not (number and -1000 <= komi <= 1000):
            raise PositionError(
                f"The komi must be a number from -1000 to 1000, not {brief(komi)}."
            )
        self._komi = int(komi) if komi == int(komi) else float(komi)
        self._black_to_move = True
        self._mine = self._theirs = self._used = self._passes = 0
        self._boards: tuple[tuple[int, int], ...] = ((0, 0),)
        self._played: tuple[Move, ...] = ()

    def moves(self) -> tuple[Move, ...]:
        """The points where a stone may go, then "pass"; none once the game is over."""
        if self._passes == 2:
            return ()
        points = self._points
        empty = points.all ^ self._mine ^ self._theirs
        # A stone that survives on a point never used before must make a new board.
        surely_new = empty & points.beside(empty) & ~self._used
        legal = [
            point
            for point in range(points.count)
            if surely_new >> point & 1 or (empty >> point & 1 and self._placed(point))
        ]
        return (*legal, PASS)

    def _placed(self, point: int) -> tuple[int, int] | None:
        """(mine, theirs) after a stone on this empty point, or None if that repeats."""
        mine, theirs = self._points.place(point, self._mine, self._theirs)
        if (mine & ~self._used) >> point & 1:
            return mine, theirs
        board = (mine, theirs) if self._black_to_move else (theirs, mine)
        return None if board in self._boards else (mine, theirs)

    def play(self, move: Move) -> Self:
        """The position after the move, which may be written, as in "C3"."""
        points = self._points
        if move is not PASS and (type(move) is not int or not 0 <= move < points.count):
            move = self._find(move)
        if self._passes == 2:
            raise self._game_over("two passes")

        after = object.__new__(type(self))
        after._points, after._komi = points, self._komi
        after._black_to_move = not self._black_to_move
        after._played = (*self._played, move)
        if isinstance(move, str):
            after._mine, after._theirs = self._theirs, self._mine
            after._boards, after._used = self._boards, self._used
            after._passes = self._passes + 1
            return after
        taken = (self._mine | self._theirs) >> move & 1
        stones = None if taken else self._placed(move)
        if stones is None:
            raise IllegalMove(self._broken_rule(move))
        after._theirs, after._mine = stones
        after._boards = (*self._boards, stones if self._black_to_move else stones[::-1])
        after._used = self._used | 1 << move
        after._passes = 0
        return after

    def score(self) -> tuple[float, float]:
        """Black's points and white's, with komi: stones, and space only they border."""
        black, white = self._boards[-1]
        empty = self._points.all ^ black ^ white
        near_black = self._points.reached(black, empty)
        near_white = self._points.reached(white, empty)
        return (
            (black | near_black & ~near_white).bit_count(),
            (white | near_white & ~near_black).bit_count() + self._komi,
        )

    def outcome(self) -> int | None:
        """None while the game goes on, else its value for the player to move."""
        if self._passes < 2:
            return None
        black, white = self.score()
        for_black = (black > white) - (black < white)
        return for_black if self._black_to_move else -for_black

    def ending(self) -> str | None:
        """Why the game is over, in a few words, or None while it goes on."""
        return "two passes" if self._passes == 2 else None

    @classmethod
    def parse(
        cls,
        text: str | Sequence[Sequence[str]],
        *,
        player: str | None = None,
        komi: float | None = None,
    ) -> Self:
        """Read a board such as ".b./.w./...". Black is to move unless it says white."""
        from oandx.parsing.go import parse_go

        return parse_go(cls, text, player, komi)

    @classmethod
    def _holding(cls, cells: str, black_to_move: bool, komi: float) -> Self:
        position = cls(isqrt(len(cells)), komi)
        stones = holding("b", cells), holding("w", cells)
        position._black_to_move = black_to_move
        position._mine, position._theirs = stones if black_to_move else stones[::-1]
        position._used = stones[0] | stones[1]
        position._boards = (stones,)
        return position

    def _find(self, move: object) -> Move:
        from oandx.parsing.go import find_move

        return find_move(move, self._points)

    @staticmethod
    def is_legal(cells: Sequence[str]) -> bool:
        """Whether every group touches an empty point, on a square board given as
        "b", "w" or "." for each point in reading order."""
        size = isqrt(len(cells))
        if size * size != len(cells):
            raise PositionError(f"{len(cells)} points do not make a square board.")
        for cell in cells:
            if cell not in ("b", "w", "."):
                raise PositionError(f'A point is "b", "w" or ".", not {brief(cell)}.')
        return points_of(size).all_breathe(holding("b", cells), holding("w", cells))

    def _broken_rule(self, point: int) -> str:
        name, stones = self._points.names[point], (self._mine, self._theirs)
        if self.cells[point] != ".":
            return f"There is already a stone on {name}."
        if self._points.place(point, *stones) == stones:
            return (
                f"A stone on {name} would be removed at once and leave the board as "
                "it is, and no stone may repeat a board."
            )
        return f"A stone on {name} would bring back an earlier board (the ko rule)."

    def playout_move(self, rng: Random) -> Move:
        """A random legal stone that is not suicide and fills none of the mover's own
        eyes, or "pass" if there is no such stone."""
        if self._passes == 2:
            raise self._game_over("two passes")
        points, mine, theirs = self._points, self._mine, self._theirs
        untried = points.all ^ mine ^ theirs
        roomy = points.beside(untried) & ~self._used
        while untried:
            point = int(rng.random() * points.count)
            if not untried >> point & 1:
                continue
            if roomy >> point & 1:
                return point
            if not points.is_eye(point, mine, theirs):
                stones = self._placed(point)
                if stones and stones[0] >> point & 1:
                    return point
            untried ^= 1 << point
        return PASS

    @property
    def player(self) -> str:
        """Whose turn it is: "black" or "white"."""
        return "black" if self._black_to_move else "white"

    @property
    def size(self) -> int:
        """The number of points along a side."""
        return self._points.size

    @property
    def komi(self) -> float:
        """The points that white is given for moving second."""
        return self._komi

    @property
    def cells(self) -> tuple[str, ...]:
        """What is on each point, "b", "w" or ".", in reading order."""
        black, white = self._boards[-1]
        return marked_cells(black, white, "bw", self._points.count)

    @property
    def last_move(self) -> Move | None:
        """The move that made this position, if it is known."""
        return self._played[-1] if self._played else None

    def move_name(self, move: Move) -> str:
        """The move as a player would write it: "C3" or "pass"."""
        move = self._find(move)
        return move if isinstance(move, str) else self._points.names[move]

    def stone_count(self) -> float:
        """A heuristic, and a poor one: who has more stones on the board, with komi?"""
        komi = -self._komi if self._black_to_move else self._komi
        lead = self._mine.bit_count() - self._theirs.bit_count() + komi
        return squash(lead, half=self.size)

    heuristic = stone_count

    def _identity(self) -> Hashable:
        stones = self._mine, self._theirs, frozenset(self._boards)
        return stones, self._black_to_move, self._passes, self.size, self._komi

    def __str__(self) -> str:
        words = ["/".join(rows_of(self.cells, self.size))]
        if not self._black_to_move:
            words.append("white")
        if self._komi:
            words.append(f"komi={self._komi}")
        if self._played:
            if any(self._boards[0]):
                first = marked_cells(*self._boards[0], "bw", self._points.count)
                words.append("from=" + "/".join(rows_of(first, self.size)))
            words.append("after=" + ",".join(map(self.move_name, self._played)))
        return " ".join(words)
