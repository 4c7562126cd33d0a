from itertools import count, islice
from math import inf, nan
from random import Random

import chess
import pytest
from hypothesis import given, settings
from search_samples import (
    NIMS,
    FrozenNim,
    Misere,
    Nim,
    Stuck,
    endgames,
    reachable,
    sign,
    timed_value,
    trees,
)

from oandx import (
    Chess,
    ConnectFour,
    Draughts,
    GameOver,
    OandX,
    PositionError,
    best_move,
    negamax,
)
from oandx.engine import search as engine
from oandx.engine.best_move import move_values
from oandx.search import deepening
from oandx.search.deepening import deepen

PLENTY = 10**9  # A test that passes this would never end unless the search stops early.


@pytest.fixture
def clock(monkeypatch):
    """A clock that moves on a millisecond each time that it is read."""
    ticks = count()
    for module in (engine, deepening):
        monkeypatch.setattr(module, "perf_counter", lambda: next(ticks) / 1000)
    return lambda: next(ticks) / 1000


def assert_quickest_win_or_slowest_loss(position):
    values = {move: timed_value(position.play(move)) for move in position.moves()}
    assert values[best_move(position, nodes=PLENTY)] == min(values.values()), position


def test_quickest_win_and_slowest_loss_on_every_small_board():
    for board in reachable(OandX()):
        if board.outcome() is None:
            assert_quickest_win_or_slowest_loss(board)


@pytest.mark.parametrize(
    ("start", "plies"),
    [(OandX((3, 4)), 3), (ConnectFour(), 28), (Misere(), 2), (FrozenNim(40), 8)],
    ids=repr,
)
def test_quickest_win_and_slowest_loss_in_other_games(start, plies):
    for position in endgames(start, plies, 25):
        assert_quickest_win_or_slowest_loss(position)


def test_forgetting_changes_no_answer(monkeypatch):
    monkeypatch.setattr(engine, "TABLE_LIMIT", 8)
    for position in endgames(OandX(), 2, 20):
        assert_quickest_win_or_slowest_loss(position)


def test_it_sees_the_reply_to_a_capture_beyond_its_depth():
    guarded_pawn = Chess.parse("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1")
    for nodes in (30, 60, 500):
        assert str(best_move(guarded_pawn, nodes=nodes)) != "d1d5"


def test_it_finds_the_mates_in_two(outside_data):
    for row in (outside_data / "chess" / "wac_mate_in_2.epd").read_text().splitlines():
        position = Chess.parse(row)
        for _ in range(3):
            position = position.play(best_move(position, nodes=PLENTY))
        assert position.ending() == "checkmate", row


def crowded_boards(seed):
    """Chess boards with pieces scattered at random, so that many can be taken."""
    rng, board = Random(seed), chess.Board(None)
    pieces = list(map(chess.Piece.from_symbol, "KQQRRBBNNPPkqqrrbbnnpp"))
    while True:
        board.set_piece_map(
            dict(zip(rng.sample(chess.SQUARES, 22), pieces, strict=True))
        )
        if board.is_valid():
            yield Chess.parse(board)


def random_play(start):
    rng = Random(0)
    while True:
        position = start
        while position.outcome() is None:
            yield position
            position = position.play(rng.choice(list(position.moves())))


@pytest.mark.parametrize(
    "positions",
    [
        crowded_boards(1),
        *map(random_play, [OandX((4, 4)), ConnectFour()]),
        *map(
            random_play,
            [Draughts.parse("B:WK18,K19:BK10,K11,K27"), *(n(9) for n in NIMS)],
        ),
    ],
)
def test_a_win_in_one_needs_only_as_many_nodes_as_moves(positions):
    def can_win(position):
        return any(position.play(move).outcome() == -1 for move in position.moves())

    for position in islice(filter(can_win, positions), 25):
        nodes = len(list(position.moves()))
        for heuristic in (None, lambda _: -0.99):
            move = best_move(position, nodes=nodes, heuristic=heuristic)
            assert position.play(move).outcome() == -1, position


def test_one_line_of_captures_cannot_use_up_the_budget():
    fen = "2r1NQ1B/1PnRp2Q/2Nn1p1R/Kpk3p1/3p1p1r/2pbb3/PP6/1q1B3b b - - 2 3"
    position = Chess.parse(fen)
    assert position.play(best_move(position, nodes=50)).ending() == "checkmate"
    # Every value is found, and so differs from the 0 that it starts as.
    assert all(value for value, _ in move_values(position, nodes=3000).values())


def test_crowded_mates_in_two():
    def forces_mate(position, move):
        after = position.play(move)
        return (
            after.outcome() == -1
            or after.outcome() is None
            and all(
                any(reply.play(last).outcome() == -1 for last in reply.moves())
                for reply in map(after.play, after.moves())
            )
        )

    def has_one(position):
        keys = [move for move in position.moves() if forces_mate(position, move)]
        return keys and all(position.play(key).outcome() is None for key in keys)

    for position in islice(filter(has_one, crowded_boards(2)), 6):
        assert forces_mate(position, best_move(position, nodes=15_000)), position


def test_it_wins_a_rook_ending_without_going_round_in_circles():
    position = Chess.parse("8/8/8/8/8/2k5/8/K6R w - - 0 1")
    while position.outcome() is None:
        nodes = 1500 if position.player == "white" else 100
        position = position.play(best_move(position, nodes=nodes))
    assert position.winner() == "white"


def test_quickest_win_and_slowest_loss_by_pons_scores(outside_data):
    """A score is 22 less the winner's discs at the end, with best play by both."""
    rows = (outside_data / "connect-four" / "end-easy.txt").read_text().splitlines()
    for columns, score in map(str.split, rows[::10]):
        board = ConnectFour.parse(columns)
        while board.outcome() is None:
            board = board.play(best_move(board, nodes=PLENTY))
        found = 22 - board.cells.count(board.winner()) if board.outcome() else 0
        assert found == abs(int(score)), columns


@settings(derandomize=True, deadline=None, max_examples=150)
@given(trees)
def test_on_random_trees(tree):
    values = {move: -negamax(tree.play(move)) for move in tree.moves()}
    assert values[best_move(tree, nodes=PLENTY)] == pytest.approx(negamax(tree), 1e-11)
    exact = {move: (value, True) for move, value in values.items()}
    assert move_values(tree, nodes=PLENTY) == exact


@pytest.mark.parametrize("game", NIMS)
def test_three_methods_are_enough(game):
    for stones in (5, 6, 7, 13):
        assert game(stones).play(best_move(game(stones), nodes=PLENTY)).stones % 4 == 0


@pytest.mark.parametrize("nodes", [1, 20, 300, PLENTY])
def test_a_value_marked_exact_is_exact(nodes):
    for position in [*endgames(OandX(), 2, 10), *endgames(ConnectFour(), 28, 25)]:
        values = move_values(position, nodes=nodes)
        assert list(values) == list(position.moves())
        for move, (value, exact) in values.items():
            if exact:
                assert value == -sign(timed_value(position.play(move)))
            else:
                assert -1 < value < 1 and nodes != PLENTY


def test_a_node_budget_is_kept_and_repeats():
    class Counted(Nim):
        plays = 0

        def play(self, move):
            Counted.plays += 1
            return super().play(move)

    best_move(Counted(100), nodes=500)
    # The first moves are also played to try out `play`, and to look for a win in one.
    assert Counted.plays == 3 + 3 + 501  # The last is made, but not looked at.
    assert best_move(ConnectFour(), nodes=1) in ConnectFour().moves()
    for board in endgames(ConnectFour(), 6, 5):
        assert best_move(board, nodes=500) == best_move(board, nodes=500)


@pytest.mark.parametrize(
    ("budget", "seconds"),
    [({}, 1), ({"seconds": 0.3}, 0.3), ({"seconds": 5, "nodes": 100}, 0.107)],
)
def test_it_thinks_until_the_first_budget_runs_out(clock, budget, seconds):
    best_move(ConnectFour(), **budget)
    assert clock() == pytest.approx(seconds, abs=0.005)


def test_it_follows_the_heuristic_given():
    def likes_the_edge(board):
        return (board.cells[35] == "X") * (0.5 if board.player == "X" else -0.5)

    assert best_move(ConnectFour(), nodes=7) == 4
    assert best_move(ConnectFour(), nodes=7, heuristic=likes_the_edge) == 1


@pytest.mark.parametrize("chooser", [best_move, move_values])
@pytest.mark.parametrize(
    "budget",
    [{"seconds": bad} for bad in (0, -1, nan, inf, "1", True)]
    + [{"nodes": bad} for bad in (0, -1, 2.5, "9", True)],
    ids=str,
)
def test_bad_budgets(chooser, budget):
    with pytest.raises(ValueError, match=f"{next(iter(budget))} must be"):
        chooser(OandX(), **budget)


def test_other_mistakes():
    with pytest.raises(GameOver):
        best_move(OandX.parse("XXX/OO./..."))
    with pytest.raises(PositionError, match="no moves"):
        best_move(Stuck(3))
    with pytest.raises(TypeError, match="no brackets"):
        best_move(OandX(), heuristic=0.5)
    for guess in (3, None, nan):
        with pytest.raises(ValueError, match="strictly between"):
            best_move(OandX(), heuristic=lambda board, guess=guess: guess)


def test_deepen_gets_further_with_more_time(clock):
    depths = [deepen(ConnectFour(), seconds)[1] for seconds in (0, 0.01, 0.1, 2)]
    assert depths[:2] == [0, 1] and depths == sorted(set(depths))


def test_deepen_stops_at_a_forced_win(clock):
    assert deepen(ConnectFour.parse("4455"), PLENTY) == (3, 3)
    with pytest.raises(GameOver):
        deepen(ConnectFour.parse("4455667"), 1)


def test_what_we_know_about_chess_is_not_used_under_other_rules():
    class MateLoses(Chess):
        def outcome(self):
            outcome = super().outcome()
            return outcome and -outcome

    fen = "7k/8/6K1/8/8/8/8/R7 w - - 0 1"
    assert str(best_move(Chess.parse(fen), nodes=500)) == "a1a8"
    assert str(best_move(MateLoses.parse(fen), nodes=500)) != "a1a8"
