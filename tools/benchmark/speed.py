"""How fast the exact searches are, and how well `best_move` keeps time."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter
from typing import Any

from results import Result, Timing, outside_rows, race, timed

from oandx import (
    Chess,
    ConnectFour,
    Draughts,
    Go,
    OandX,
    alphabeta,
    best_move,
    negamax,
    perft,
    solve,
)


def compared(work: str, ours: Timing, peer: Timing, least: float) -> Result:
    """We must give the peer's answer, at `least` times its speed or more."""
    ratio = peer.seconds / ours.seconds
    measured = f"{ratio:.2f}x ({ours.seconds:.3g} s against {peer.seconds:.3g} s)"
    agree = ours.answer == peer.answer
    if not agree:
        measured += f", but the answers differ: {ours.answer} and {peer.answer}"
    return Result(work, f"{least:.2g}x its speed", measured, agree and ratio >= least)


def measure_negamax() -> Iterator[Result]:
    import pyspiel

    def walk(state: Any) -> int:
        """The peer only visits the nodes. It works out no values."""
        nodes = 1
        for action in state.legal_actions():
            nodes += walk(state.child(action))
        return nodes

    start = pyspiel.load_game("tic_tac_toe").new_initial_state()
    ours, peer = race(lambda: negamax(OandX()), lambda: walk(start), rounds=9)
    assert (ours.answer, peer.answer) == (0, 549_946)
    work = "negamax on the empty 3x3 board, against walking OpenSpiel's C++ game"
    yield compared(work, ours, peer._replace(answer=0), 1)


def measure_alphabeta() -> Iterator[Result]:
    import pyspiel
    from easyAI import Negamax
    from easyAI.games import TicTacToe
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    def easy_ai() -> float:
        search = Negamax(9)
        search(TicTacToe([None, None]))
        return search.alpha

    game = pyspiel.load_game("tic_tac_toe")
    ours, spiel, easy = race(
        lambda: alphabeta(OandX()),
        lambda: alpha_beta_search(game)[0],
        easy_ai,
        rounds=21,
    )
    work = "alphabeta on the empty 3x3 board, against"
    yield compared(f"{work} OpenSpiel's alpha_beta_search", ours, spiel, 2)
    yield compared(f"{work} easyAI's Negamax(9)", ours, easy, 10)


def measure_perft() -> Iterator[Result]:
    import chess
    import pyspiel

    # Like ours, both peers count the last moves without playing them where they can.
    def checkers_perft(state: Any, depth: int) -> int:
        """OpenSpiel makes each jump of a chain an action, with the same player next."""
        player, actions = state.current_player(), state.legal_actions()
        if depth == 1 and actions:
            name = state.action_to_string(actions[0])
            if abs(int(name[1]) - int(name[3])) == 1:
                return len(actions)
        total = 0
        for action in actions:
            after = state.child(action)
            left = depth if after.current_player() == player else depth - 1
            total += checkers_perft(after, left) if left else 1
        return total

    def chess_perft(board: chess.Board, depth: int) -> int:
        if depth == 1:
            return board.legal_moves.count()
        total = 0
        for move in board.legal_moves:
            board.push(move)
            total += chess_perft(board, depth - 1)
            board.pop()
        return total

    start = pyspiel.load_game("checkers").new_initial_state()
    ours, peer = race(
        lambda: perft(Draughts(), 7), lambda: checkers_perft(start, 7), rounds=5
    )
    yield compared("Draughts to depth 7, against OpenSpiel's checkers", ours, peer, 1)
    ours, peer = race(
        lambda: perft(Chess(), 4), lambda: chess_perft(chess.Board(), 4), rounds=5
    )
    yield compared("Chess to depth 4, against the bare library", ours, peer, 1 / 1.5)
    for depth, published in [(8, 845_931), (9, 3_963_680)]:
        seconds, count = timed(partial(perft, Draughts(), depth))
        yield Result(
            f"Draughts to depth {depth}",
            f"{published:,} (OEIS A133046)",
            f"{count:,} in {seconds:.1f} s",
            count == published,
        )


def measure_solve() -> Iterator[Result]:
    for shape, value, allowed in [((3, 3, 3), 1, 0.2), ((4, 4), 0, 3)]:
        [(seconds, found)] = race(partial(solve, OandX(shape)), rounds=3)
        yield Result(
            f"solve on the empty {'x'.join(map(str, shape))} board",
            f"value {value} within {allowed} s",
            f"value {found} in {seconds:.2g} s",
            found == value and seconds <= allowed,
        )

    def is_right(row: str) -> bool:
        columns, score = row.split()
        return solve(ConnectFour.parse(columns)) == max(-1, min(1, int(score)))

    rows = outside_rows("connect-four/end-easy.txt")
    rows += outside_rows("connect-four/middle-easy.txt")
    seconds, right = timed(lambda: sum(map(is_right, rows)))
    yield Result(
        "solve on Pons's Connect Four positions",
        "2,000 right within 30 s",
        f"{right:,} of {len(rows):,} right in {seconds:.1f} s",
        right == len(rows) == 2000 and seconds <= 30,
    )


def measure_clock() -> Iterator[Result]:
    """This one is by the wall clock, since that is what a player waits for."""
    starts = [OandX((4, 4, 4)), ConnectFour(), Draughts(), Chess(), Go(9), Go(19)]
    for seconds in (0.05, 1):
        waits = []
        for position in starts:
            start = perf_counter()
            best_move(position, seconds=seconds)
            waits.append(perf_counter() - start)
        allowed = 1.1 * seconds + 0.02
        yield Result(
            f"best_move given {seconds} s, in {len(starts)} games",
            f"every answer within {allowed:.3f} s",
            f"the slowest took {max(waits):.3f} s",
            max(waits) <= allowed,
        )
