"""The rules of English draughts."""

from collections.abc import Hashable, Sequence
from itertools import groupby
from typing import Self

from oandx.games import draughts_heuristics as heuristics
from oandx.games.base import BoardGame
from oandx.games.draughts_moves import (
    BIT,
    BOARD,
    CROWNING_ROW,
    Move,
    Placement,
    free_pieces,
    jumps,
    set_of,
    squares_in,
    steps,
)
from oandx.games.heuristic_scaling import share, squash
from oandx.position import other

MOST_QUIET_MOVES = 80  # 40 each, with no capture and no man moved

_NO_MOVE = "no legal move"
_NO_PIECES = "no pieces left"
_OPENING = Placement(set_of(range(1, 13)), set_of(range(21, 33)), 0, "black")


class Draughts(BoardGame):
    """A position in English draughts. Black moves first, and capture is compulsory.

    A player with no legal move loses. The game is drawn when a position comes up for
    the third time, or after 40 moves each with no capture and no man moved.
    """

    # _at is (mine, theirs, kings, player): see draughts_moves.py, which explains
    # these sets of squares. _steps are the kings' steps since the last move that cannot
    # be undone, and _earlier holds the placement before each of them.
    __slots__ = (
        "_at",
        "_earlier",
        "_ending",
        "_jumpers",
        "_last",
        "_moves",
        "_quiet",
        "_steppers",
        "_steps",
    )
    _look = "draughts"

    def __init__(self) -> None:
        self._set_up(_OPENING, None, 0, (), ())

    def _set_up(
        self,
        at: tuple[int, int, int, str],
        last: Move | None,
        quiet: int,
        steps: tuple[Move, ...],
        earlier: tuple[Hashable, ...],
    ) -> None:
        self._at = at
        self._last = last
        self._quiet = quiet
        self._steps = steps
        self._earlier = earlier
        self._moves: tuple[Move, ...] | None = None
        self._steppers, self._jumpers = free_pieces(*at)
        self._ending: str | None = None
        if not (self._steppers or self._jumpers):
            self._ending = _NO_MOVE if at[0] else _NO_PIECES
        elif quiet >= MOST_QUIET_MOVES:
            self._ending = "40 moves each with no capture and no man moved"
        elif earlier and earlier.count(at) >= 2:
            self._ending = "third repetition"

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, by starting square: only captures, if there are any."""
        if self._moves is None:
            mine, theirs, kings, player = self._at
            empty = BOARD ^ mine ^ theirs
            if self._ending:
                self._moves = ()
            elif self._jumpers:
                self._moves = tuple(jumps(self._jumpers, theirs, empty, kings, player))
            else:
                self._moves = steps(self._steppers, empty, kings, player)
        return self._moves

    def play(self, move: Move | str | Sequence[int]) -> Self:
        """The position after the move, which may be written, as in "11-15"."""
        if type(move) is not Move or move not in (self._moves or self.moves()):
            move = self._find(move)
        mine, theirs, kings, player = self._at
        path, captured = move
        start, end = BIT[path[0]], BIT[path[-1]]
        was_king = kings & start
        for square in captured:
            theirs ^= BIT[square]
            kings &= ~BIT[square]
        if was_king or end & CROWNING_ROW[player]:
            kings = kings & ~start | end
        opponent = "white" if player == "black" else "black"
        at = (theirs, mine ^ start | end, kings, opponent)

        after = object.__new__(type(self))
        if was_king and not captured:
            earlier = (*self._earlier, self._at)
            after._set_up(at, move, self._quiet + 1, (*self._steps, move), earlier)
        else:
            after._set_up(at, move, 0, (), ())
        return after

    def outcome(self) -> int | None:
        """None while the game goes on, else its value for the player to move."""
        if self._ending is None:
            return None
        return -1 if self._ending in (_NO_MOVE, _NO_PIECES) else 0

    def ending(self) -> str | None:
        """Why the game is over, in a few words, or None while it goes on."""
        return self._ending

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read a position such as "W:WK2,25:B14-16": the turn, then each side.

        A whole game in PDN gives the position after its last move.
        """
        from oandx.parsing.draughts import parse_draughts

        return parse_draughts(cls, text)

    @classmethod
    def _without_history(cls, placement: Placement, quiet: int) -> Self:
        position = object.__new__(cls)
        position._set_up(placement, None, quiet, (), ())
        return position

    @property
    def player(self) -> str:
        """Whose turn it is: "black" or "white"."""
        return self._at[3]

    @property
    def last_move(self) -> Move | None:
        """The move that made this position, if it is known."""
        return self._last

    @property
    def pieces(self) -> dict[int, str]:
        """The piece on each occupied square: "b" or "w", or "B" or "W" for a king."""
        mine, theirs, kings, player = self._at
        pieces = {}
        for square in squares_in(mine | theirs):
            letter = (player if BIT[square] & mine else other(player))[0]
            pieces[square] = letter.upper() if BIT[square] & kings else letter
        return pieces

    def piece_count(self) -> float:
        """A heuristic: who has more? A king counts as one and a half men."""
        mine, theirs, kings, _ = self._at
        return share(
            heuristics.material(mine, kings), heuristics.material(theirs, kings)
        )

    def mobility(self) -> float:
        """A heuristic: who has more steps and jumps to choose from?"""
        mine, theirs, kings, player = self._at
        return share(
            heuristics.freedom(mine, theirs, kings, player),
            heuristics.freedom(theirs, mine, kings, other(player)),
        )

    def centre(self) -> float:
        """A heuristic: who has more pieces on the eight middle squares?"""
        mine, theirs, _, _ = self._at
        middle = heuristics.CENTRE
        return share((mine & middle).bit_count(), (theirs & middle).bit_count())

    def advancement(self) -> float:
        """A heuristic: whose pieces have come further up the board?"""
        mine, theirs, kings, player = self._at
        return share(
            heuristics.rows_advanced(mine, kings, player),
            heuristics.rows_advanced(theirs, kings, other(player)),
        )

    def heuristic(self) -> float:
        """Our best quick guess at the value for the player to move."""
        return squash(heuristics.lead(*self._at), half=400)

    def ordered_moves(self) -> list[Move]:
        """The legal moves: longest captures first, or crowning and central steps."""
        if self._jumpers:
            return self.captures()
        _, _, kings, player = self._at
        return sorted(
            self.moves(), key=lambda move: -heuristics.promise(move, kings, player)
        )

    def captures(self) -> list[Move]:
        """The legal moves that take something, those that take the most first."""
        if not self._jumpers:
            return []
        return sorted(self.moves(), key=lambda move: -len(move.captured))

    def is_forced(self) -> bool:
        """Whether the player to move has to capture."""
        return bool(self._jumpers)

    def _find(self, move: object) -> Move:
        from oandx.parsing.draughts_moves import find_move

        if self._ending:
            raise self._game_over(self._ending)
        return find_move(move, self.moves(), Placement(*self._at))

    def _identity(self) -> Hashable:
        return self._at, self._quiet, self._steps

    def __str__(self) -> str:
        white, black = (_listed(self.pieces, king) for king in "WB")
        text = f"{self.player[0].upper()}:W{white}:B{black}"
        if self._quiet:
            text += f":H{self._quiet}"
        history = ["after", *map(str, self._steps)] if self._steps else []
        return " ".join([text, *history])


def _listed(pieces: dict[int, str], king: str) -> str:
    """One side's men, with long runs as ranges, and then its kings."""
    items = []
    men = enumerate(square for square in pieces if pieces[square] == king.lower())
    for _, neighbours in groupby(men, key=lambda man: man[1] - man[0]):
        run = [str(square) for _, square in neighbours]
        items += [f"{run[0]}-{run[-1]}"] if len(run) > 3 else run
    return ",".join(items + [f"K{at}" for at in pieces if pieces[at] == king])
