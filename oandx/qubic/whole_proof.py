"""Running the prover on one board, or on the whole game."""

from collections.abc import Callable, Container
from math import inf
from multiprocessing.pool import AsyncResult
from pathlib import Path

from oandx.games.noughts import OandX
from oandx.position import TooBig, require_count
from oandx.qubic.cube import (
    EVERY_CELL,
    NotProved,
    board_of,
    cells_in,
    marks_in_play,
    winning_cells,
)
from oandx.qubic.dictionary import Dictionary, Moves, load, write_position
from oandx.qubic.guesses import moves_for_x, proof_size
from oandx.qubic.proof_numbers import RUN_LIMIT, OToMove, Prover, XToMove
from oandx.qubic.symmetry import standard_form
from oandx.qubic.threats import search
from oandx.qubic.workers import start_workers
from oandx.support.progress_bar import progress

# Two openings are proved at a time, each building on all but the one just before it.
# That does not depend on which finishes first, so every run writes the same file.
_AT_ONCE = 2


def prove(board: OandX, *, limit: int = 200_000) -> Dictionary:
    """A dictionary with which X wins from this board, whoever is to move.

    It is empty if blocks and runs of threats are enough. Raises `NotProved` if X
    cannot force a win, and `TooBig` if `limit` steps of search do not settle it.
    """
    x, o = marks_in_play(board)
    require_count("limit", limit, 1)
    prover = Prover()
    root: XToMove | OToMove | None = None
    if board.player == "O":
        if not winning_cells(o, x):
            root = OToMove(x, o)
    elif winning_cells(x, o):
        return Dictionary({})
    elif winning_cells(o, x):
        root = prover.after_block(x, o)
    elif search(x, o, limit=RUN_LIMIT):
        return Dictionary({})
    else:
        root = prover.x_to_move(x, o)

    with progress("Proving", None, "steps") as bar:
        for _ in range(limit):
            if root is None or root.number in (0, inf):
                break
            root.work(prover)
            bar.update()
    if root is None or root.number == inf:
        raise NotProved("With optimal play by O, X does not win this", board)
    if root.number:
        raise TooBig(
            f"This board was neither proved nor disproved in {limit:,} steps. "
            "Try a board with more marks on it, or a larger limit."
        )
    return Dictionary(dict(root.entries()))


def openings() -> tuple[int, list[tuple[int, int]]]:
    """X's first move, and the different positions after O's reply, hardest first."""
    first = moves_for_x(0, 0)[0]
    x = 1 << first
    replies = {standard_form(x, 1 << cell)[0] for cell in cells_in(EVERY_CELL ^ x)}
    return first, sorted(replies, key=lambda reply: (-proof_size(*reply), reply))


def part_file(folder: Path, position: tuple[int, int]) -> Path:
    """Where `prove_each` keeps the proof of this position."""
    return folder / f"{write_position(*position)}.dictionary"


def prove_each(
    positions: list[tuple[int, int]], folder: Path, report: Callable[[str], object]
) -> Moves:
    """Prove these positions on two cores. Each is saved in the folder once proved.

    A position that is in the folder already is not proved again.
    """
    folder.mkdir(parents=True, exist_ok=True)
    files = [part_file(folder, position) for position in positions]
    moves: Moves = {}
    jobs: dict[int, AsyncResult[None]] = {}
    with (
        start_workers(_AT_ONCE) as pool,
        progress("Proving", len(positions), "openings") as bar,
    ):
        for finished in range(-_AT_ONCE, len(positions)):
            if finished >= 0:
                if job := jobs.get(finished):
                    while not job.ready():
                        job.wait(1)
                        bar.refresh()
                    job.get()
                moves = load(files[finished])._moves | moves
                bar.update()
                bar.clear()
                how = "proved" if job else "proved earlier"
                report(f"{files[finished].stem}: {how}; {len(moves):,} entries so far")
            start = finished + _AT_ONCE
            if start < len(positions) and not files[start].exists():
                task = positions[start], set(moves), files[start]
                jobs[start] = pool.apply_async(_prove_and_save, task)
    return moves


def _prove_and_save(
    position: tuple[int, int], known: Container[tuple[int, int]], file: Path
) -> None:
    prover = Prover(known)
    root = prover.x_to_move(*position)
    while root.number:
        if root.number == inf:
            raise NotProved(
                "With optimal play by O, X does not win", board_of(*position)
            )
        root.work(prover)
    Dictionary(dict(root.entries())).save(file)
