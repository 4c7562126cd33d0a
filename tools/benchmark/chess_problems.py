"""`best_move` on chess problems, at one second each."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

import chess
from results import Result, options, outside_rows, think

from oandx import Chess
from oandx.support.progress_bar import progress

# A board, and the moves that count as right.
Problem = tuple[chess.Board, list[chess.Move]]
CROWDED = 20


def solved(work: str, problems: Sequence[Problem], least: float) -> Result:
    right = 0
    with progress("Solving", len(problems), "problems") as bar:
        for board, answers in problems:
            right += think(Chess.parse(board.fen()), 1) in answers
            bar.set_postfix_str(f"{right} right", refresh=False)
            bar.update()
    target = f"{least * len(problems):.0f} of {len(problems)}"
    met = right / len(problems) >= least
    return Result(f"{work}, at 1 s each", target, f"{right} of {len(problems)}", met)


def published(name: str) -> list[Problem]:
    """The file's problems, or as many as were asked for, evenly spread."""
    rows = outside_rows(f"chess/{name}")
    size = min(options.size or len(rows), len(rows))
    records = (chess.Board.from_epd(rows[n * len(rows) // size]) for n in range(size))
    return [(board, notes["bm"]) for board, notes in records]


def mates(board: chess.Board, move: chess.Move, within: int) -> bool:
    """Does the move force mate in that many? By the library and brute force."""

    def fails(reply: chess.Move) -> bool:
        board.push(reply)
        lost = any(mates(board, move, within - 1) for move in board.legal_moves)
        board.pop()
        return lost

    board.push(move)
    won = board.is_checkmate() or (
        within > 1 and not board.is_game_over() and all(map(fails, board.legal_moves))
    )
    board.pop()
    return won


def crowded_mates(rng: Random) -> Iterator[Problem]:
    """Mates in two with 26 pieces scattered at random, so that many can be taken."""
    while True:
        pieces = map(chess.Piece.from_symbol, "KQQRRBBNNPPPPkqqrrbbnnpppp")
        board = chess.Board(None)
        board.set_piece_map(
            dict(zip(rng.sample(chess.SQUARES, 26), pieces, strict=True))
        )
        if not board.is_valid() or any(mates(board, m, 1) for m in board.legal_moves):
            continue
        if keys := [move for move in board.legal_moves if mates(board, move, 2)]:
            yield board, keys


def measure_mates() -> Iterator[Result]:
    crowded = list(islice(crowded_mates(Random(0)), options.size or CROWDED))
    yield solved("Mates in two on crowded boards", crowded, 1)
    yield solved("The mates in two of Win at Chess", published("wac_mate_in_2.epd"), 1)


def measure_chess() -> Iterator[Result]:
    yield solved("Win at Chess", published("wacnew.epd"), 210 / 300)
