"""`best_move` on Reinfeld's Win at Chess problems."""

from collections.abc import Iterator

import chess
from results import Result, outside_rows, think

from oandx import Chess
from oandx.progress import progress


def measure_chess() -> Iterator[Result]:
    rows = outside_rows("chess/wacnew.epd")
    right = 0
    with progress("Solving", len(rows), "problems") as bar:
        for row in rows:
            board, notes = chess.Board.from_epd(row)
            right += think(Chess.parse(board.fen()), 1) in notes["bm"]
            bar.update()
    work = "Win at Chess, at 1 s a position"
    yield Result(work, "120 of 300", f"{right} of {len(rows)}", right >= 120)
