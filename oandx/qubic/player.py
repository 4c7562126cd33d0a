"""The player that follows a proof."""

from oandx.games.noughts import OandX
from oandx.qubic.cube import cells_in, marks_in_play, winning_cells
from oandx.qubic.dictionary import Dictionary, dictionary_or_shipped
from oandx.qubic.guesses import moves_for_x
from oandx.qubic.threats import search

# A shortest run ends the game soonest, but any run can be found much faster.
_SHORTEST_LIMIT = 3000


class FirstPlayer:
    """Plays X on 4x4x4, and always wins if it has made all of X's moves.

    Call it with a board to get a move. `remark` then says where the move came from.
    """

    plays = "X"

    def __init__(self, dictionary: Dictionary | None = None) -> None:
        self._dictionary = dictionary_or_shipped(dictionary)
        self.remark = ""

    def __call__(self, board: OandX) -> int:
        x, o = marks_in_play(board)
        if board.player != "X":
            raise ValueError(
                "This player can only play X, who moves first, but it is O's turn."
            )
        move, self.remark = self._choose(x, o)
        return move

    def _choose(self, x: int, o: int) -> tuple[int, str]:
        if wins := winning_cells(x, o):
            return next(cells_in(wins)), "A win: four in a row."
        if blocks := winning_cells(o, x):
            return next(cells_in(blocks)), "A block: O had three in a line."
        if (move := self._dictionary._move(x, o)) is not None:
            return move, "From the dictionary."
        if run := search(x, o, shortest=True, limit=_SHORTEST_LIMIT) or search(x, o):
            remark = f"From a run of threats: X wins within {len(run)} more moves."
            if len(run) == 1:
                remark = "From a run of threats: two at once, so X wins next move."
            return next(cells_in(run[0][0])), remark
        return moves_for_x(x, o)[0], "A guess: the proof does not cover this board."

    def __repr__(self) -> str:
        return f"FirstPlayer({self._dictionary!r})"
