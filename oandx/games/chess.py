"""Chess as a position that never changes, on top of the `chess` library's board."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Self

import chess

from oandx.games import chess_bits as bits
from oandx.games import chess_heuristics as heuristics
from oandx.games.base import BoardGame
from oandx.games.heuristic_scaling import share, squash

MOST_QUIET_MOVES = 100  # 50 each, with no capture and no pawn moved


class Chess(BoardGame):
    """A chess position. White moves first.

    Stalemate and too few pieces to give mate are draws. So are a third repetition
    and the fifty-move rule, at once: no one has to claim them.
    """

    # _recent are the moves since the last one that cannot be undone, and _earlier
    # holds the placement before each of them. The rest is worked out when first
    # needed, since a search asks very little of most positions.
    __slots__ = (
        "_board",
        "_can_move",
        "_check",
        "_earlier",
        "_last",
        "_moves",
        "_offered",
        "_placement",
        "_recent",
    )
    _look = "chess"

    def __init__(self) -> None:
        self._set_up(chess.Board(), (), ())

    def _set_up(
        self,
        board: chess.Board,
        recent: tuple[chess.Move, ...],
        earlier: tuple[Hashable, ...],
    ) -> None:
        self._board = board
        self._recent = recent
        self._earlier = earlier
        self._last: chess.Move | None = None
        self._placement: tuple[int | None, ...] | None = None
        self._moves: tuple[chess.Move, ...] | None = None
        self._can_move: bool | None = None
        self._check: bool | None = None
        # The moves last handed out, which `play` need not check again.
        self._offered: tuple[chess.Move, ...] = ()

    @classmethod
    def _without_history(cls, board: chess.Board) -> Self:
        position = object.__new__(cls)
        position._set_up(board, (), ())
        return position

    @classmethod
    def parse(cls, text: str | chess.Board) -> Self:
        """Read a position in FEN, such as "7k/8/6K1/8/8/8/8/R7 w - - 0 1", or EPD, or
        the end of a game in PGN, such as "1. e4 e5", or a `chess.Board`."""
        from oandx.parsing.chess import parse_chess

        return parse_chess(cls, text)

    def fen(self) -> str:
        """Standard FEN, for other programs. Unlike `str`, it leaves out the history."""
        return self._board.fen()

    def moves(self) -> tuple[chess.Move, ...]:
        """The legal moves; none once the game is over."""
        if self._moves is None:
            drawn = self._draw_by_rule()
            self._moves = () if drawn else tuple(self._board.generate_legal_moves())
        self._offered = self._moves
        return self._moves

    def play(self, move: chess.Move | str) -> Self:
        """The position after the move, which may be written: "g1f3" or "Nf3"."""
        # Comparing moves is slow, so look for this very object.
        if isinstance(move, str) or id(move) not in map(id, self._offered):
            move = self._find(move)
        before = self._board
        board = bits.board_after(before, move)

        after = object.__new__(type(self))
        if (
            board.halfmove_clock == 0
            or board.castling_rights != before.castling_rights
            or before.has_legal_en_passant()
        ):
            after._set_up(board, (), ())  # no earlier position can come up again
        else:
            earlier = (*self._earlier, self.placement())
            after._set_up(board, (*self._recent, move), earlier)
        after._last = move
        return after

    def outcome(self) -> int | None:
        """None while the game goes on, else its value for the player to move."""
        ending = self.ending()
        if ending is None:
            return None
        return -1 if ending == "checkmate" else 0

    def ending(self) -> str | None:
        """Why the game is over, in a few words, or None while it goes on."""
        if self._can_move is None:
            self._can_move = (
                not self._is_in_check() and bits.has_a_free_pawn(self._board)
            ) or any(self._offered or self._board.generate_legal_moves())
        if not self._can_move:
            return "checkmate" if self.in_check else "stalemate"
        return self._draw_by_rule()

    def _is_in_check(self) -> bool:
        if self._check is None:
            board = self._board
            king = (board.kings & board.occupied_co[board.turn]).bit_length() - 1
            self._check = bool(board.attackers_mask(not board.turn, king))
        return self._check

    def _draw_by_rule(self) -> str | None:
        board = self._board
        if board.halfmove_clock >= MOST_QUIET_MOVES:
            return "fifty-move rule"
        if len(self._earlier) >= 8 and self._earlier.count(self.placement()) >= 2:
            return "third repetition"
        if not (board.pawns or board.rooks) and board.is_insufficient_material():
            return "too few pieces to give mate"
        return None

    @property
    def player(self) -> str:
        """Whose turn it is: "white" or "black"."""
        return chess.COLOR_NAMES[self._board.turn]

    @property
    def last_move(self) -> chess.Move | None:
        """The move that made this position, if it is known."""
        return self._last

    @property
    def in_check(self) -> bool:
        """Whether the king of the player to move is attacked."""
        return self._is_in_check()

    @property
    def pieces(self) -> dict[str, str]:
        """The piece on each occupied square, as {"e1": "K"}. White's are capitals."""
        found = sorted(self._board.piece_map().items())
        return {chess.square_name(square): piece.symbol() for square, piece in found}

    def move_name(self, move: chess.Move | str) -> str:
        """A legal move as a player would write it, such as "Nf3"."""
        # The library plays the move to see if it gives check, so lend it a copy.
        return self._board.copy(stack=False).san(self._find(move))

    def placement(self) -> Hashable:
        """A key for what the repetition rule compares: pieces, turn and rights."""
        if self._placement is None:
            board = self._board
            self._placement = (
                board.pawns,
                board.knights,
                board.bishops,
                board.rooks,
                board.queens,
                board.kings,
                board.occupied_co[chess.WHITE],
                board.turn,
                board.castling_rights,
                board.ep_square if board.has_legal_en_passant() else None,
            )
        return self._placement

    def piece_count(self) -> float:
        """A heuristic: who has more? Queen 9, rook 5, bishop and knight 3, pawn 1."""
        return self._compare(heuristics.material)

    def mobility(self) -> float:
        """A heuristic: who has more moves to choose from?"""
        return self._compare(heuristics.freedom)

    def centre(self) -> float:
        """A heuristic: who occupies and attacks more of the four middle squares?"""
        return self._compare(heuristics.hold_on_centre)

    def advancement(self) -> float:
        """A heuristic: whose pawns have come further up the board?"""
        return self._compare(heuristics.ranks_advanced)

    def heuristic(self) -> float:
        """Our best quick guess at the value for the player to move."""
        from oandx.engine.chess_evaluation import lead

        return squash(lead(self._board), half=600)

    def _compare(self, measure: Callable[[chess.Board, chess.Color], int]) -> float:
        board = self._board
        return share(measure(board, board.turn), measure(board, not board.turn))

    def ordered_moves(self) -> tuple[chess.Move, ...]:
        """The legal moves: captures and promotions first, then moves to the middle."""
        return self._best_first(self.moves())

    def captures(self) -> tuple[chess.Move, ...]:
        """The legal moves that take something, the biggest prize first."""
        return self._best_first(self._board.generate_legal_captures())

    is_forced = _is_in_check  # The player has a check to answer.

    def _best_first(self, moves: Iterable[chess.Move]) -> tuple[chess.Move, ...]:
        promise = partial(heuristics.promise, self._board)
        return self._offer(sorted(moves, key=promise, reverse=True))

    def _offer(self, moves: list[chess.Move]) -> tuple[chess.Move, ...]:
        self._offered = tuple(moves) if moves and not self._draw_by_rule() else ()
        return self._offered

    def _find(self, move: object) -> chess.Move:
        if ending := self.ending():
            raise self._game_over(ending)
        if isinstance(move, chess.Move):
            start = chess.BB_SQUARES[move.from_square]
            if move in self._board.generate_legal_moves(start):
                return move
        from oandx.parsing.chess_moves import find_move

        return find_move(move, self._board)

    def _identity(self) -> Hashable:
        return self.placement(), self._board.halfmove_clock, self._earlier

    def __str__(self) -> str:
        history = ["after", *map(str, self._recent)] if self._recent else []
        return " ".join([self.fen(), *history])
