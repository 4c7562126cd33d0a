"""Every exact search agrees with plain negamax."""

import pickle
from contextlib import nullcontext
from math import inf
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from search_samples import (
    NIMS,
    Endless,
    FrozenNim,
    Misere,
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
    Go,
    OandX,
    PositionError,
    TooBig,
    Tree,
    alphabeta,
    alphabeta_minmax,
    count_calls,
    minmax,
    negamax,
    solve,
    watch,
)
from oandx.engine import solve as solve_module
from oandx.search.deepening import timed_alphabeta
from oandx.search.move_ordering import ordered_alphabeta
from oandx.search.transposition_table import (
    symmetric_alphabeta,
    table_alphabeta,
    table_negamax,
)
from oandx.support.game_info import GameInfo

SEARCHES = {
    "minmax": lambda position: minmax(position, True),
    "minmax for min": lambda position: -minmax(position, False),
    "alphabeta": alphabeta,
    "ordered": ordered_alphabeta,
    "table_negamax": lambda position: table_negamax(position, {}),
    "table_alphabeta": lambda position: table_alphabeta(position, {}),
    "symmetric": lambda position: symmetric_alphabeta(position, {}),
    "timed": lambda position: timed_alphabeta(position, 100, inf),
    "solve": solve,
}


def assert_all_agree(position):
    found = {name: search(position) for name, search in SEARCHES.items()}
    assert found == dict.fromkeys(SEARCHES, negamax(position)), position


@pytest.fixture
def restless_solver(monkeypatch):
    """Make small searches forget and deepen, as big ones do."""
    monkeypatch.setattr(solve_module, "PAUSE_EVERY", 2)
    monkeypatch.setattr(solve_module, "DEEPENING_SHARE", 4)
    monkeypatch.setattr(solve_module, "MOST_KEYS", 16)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(trees)
def test_on_random_trees(tree):
    assert_all_agree(tree)


@pytest.mark.parametrize(
    ("start", "plies"),
    [
        (OandX(), 3),
        (OandX((3, 4)), 5),
        (OandX((4, 4)), 10),
        (OandX((1, 7), k=2), 1),
        (OandX((2, 2, 3), k=3), 5),
        (ConnectFour(), 32),
    ],
    ids=repr,
)
def test_on_random_positions(start, plies):
    for position in endgames(start, plies, 20):
        assert_all_agree(position)


@pytest.mark.parametrize("search", [table_alphabeta, symmetric_alphabeta])
def test_a_table_filled_through_narrow_windows_stays_true(search):
    table = {}
    for window in [(0, 1), (-1, 0), (-inf, inf)]:
        for board in reachable(OandX()):
            value = search(board, table, *window)
            expected = sign(timed_value(board))
            assert sorted([value, *window])[1] == sorted([expected, *window])[1]


def test_what_each_idea_saves_on_the_empty_board():
    assert count_calls(ordered_alphabeta, OandX()) == 7275
    table = {}
    assert table_negamax(OandX(), table) == 0
    assert len(table) == 5478
    assert len({board.canonical() for board in table}) == 765
    with_table = count_calls(table_alphabeta, OandX(), {})
    assert count_calls(symmetric_alphabeta, OandX(), {}) < with_table < 7275


def test_solve_is_exact_on_every_small_board():
    for board in reachable(OandX()):
        assert solve(board) == sign(timed_value(board)), board


def test_solve_is_exact_while_it_forgets_and_deepens(restless_solver):
    for board in [*reachable(OandX())[::23], *endgames(ConnectFour(), 30, 20)]:
        assert solve(board) == sign(timed_value(board)), board


@pytest.mark.parametrize(
    ("shape", "k", "value"), [((3, 3, 3), 3, 1), ((3, 4), 3, 1), ((4, 4), 4, 0)]
)
def test_solve_finds_the_known_results(shape, k, value):
    assert solve(OandX(shape, k)) == value


@pytest.mark.parametrize("name", ["end-easy.txt", "middle-easy.txt"])
def test_solve_agrees_with_pons(outside_data, name):
    for row in (outside_data / "connect-four" / name).read_text().splitlines()[::20]:
        columns, score = row.split()
        assert solve(ConnectFour.parse(columns)) == sign(int(score)), row


@pytest.mark.parametrize("game", NIMS)
def test_solve_needs_only_three_methods(game):
    assert [solve(game(stones)) for stones in range(13)] == [-1, 1, 1, 1] * 3 + [-1]


@pytest.mark.parametrize(
    "start",
    [
        Draughts.parse("B:WK29:BK22:H74"),
        Draughts.parse("W:WK4:BK12:H73"),
        Chess.parse("7k/8/5K2/8/8/8/8/R7 w - - 97 80"),
    ],
    ids=str,
)
def test_solve_is_sound_when_a_count_of_moves_can_draw(start):
    for position in [start, *map(start.play, start.moves())]:
        assert solve(position) == negamax(position), position


def test_solve_is_sound_when_repetition_can_draw():
    """Black is lost, unless White brings the position about for a third time."""
    shuffle = ["Kg8", "Ra2", "Kh8", "Ra1"]
    position = Chess.parse("7k/8/6K1/8/8/8/8/R7 b - - 0 1")
    assert solve(position) == -1
    for move in (shuffle * 2)[:-1]:
        position = position.play(move)
    assert solve(position.play("Ra1")) == 0
    assert solve(position.play("Ra3")) == -1


def test_solve_agrees_with_tromp_that_black_wins_small_go_by_one():
    assert [solve(Go(2, komi)) for komi in (0.5, 1.5)] == [1, -1]


def test_solve_remembers_a_hashable_game():
    assert solve(FrozenNim(400)) == -1


def test_solve_distrusts_shortcuts_written_for_other_rules():
    for board in endgames(Misere(), 3, 30):
        assert solve(board) == negamax(board)


def test_solve_keeps_its_table_within_the_limit(restless_solver):
    solver = solve_module._Solver(GameInfo(OandX()), report=lambda batch: None)
    solver.deepen = lambda nodes: None
    assert solver.run() == 0
    assert len(solver.table) <= 16 + 9 < solver.nodes


def test_solve_shows_progress_and_can_be_interrupted(monkeypatch):
    class Impatient(OandX):
        looks = 0

        def outcome(self):
            Impatient.looks += 1
            if Impatient.looks > 5000:
                raise KeyboardInterrupt
            return super().outcome()

    shown = []
    bar = nullcontext(SimpleNamespace(update=shown.append))
    monkeypatch.setattr(solve_module, "progress", lambda *_, **__: bar)
    with pytest.raises(KeyboardInterrupt):
        solve(Impatient((5, 5)))
    assert sum(shown) >= 1024


def test_solve_explains_what_it_cannot_do():
    with pytest.raises(TooBig, match="always ends"):
        solve(Endless(1))
    with pytest.raises(PositionError, match="no moves"):
        solve(Stuck(3))
    with pytest.raises(TypeError, match="not a position"):
        solve("X../.../...")


@pytest.mark.parametrize("search", [minmax, alphabeta_minmax])
def test_the_flag_may_be_left_out_and_the_tools_still_see_the_taught_code(search):
    tree = Tree.parse("min [[3, 12], [2, 4]]")
    assert search(tree) == search(tree, False) == min(max(3, 12), max(2, 4))
    assert search(FrozenNim(4)) == negamax(FrozenNim(4))  # It names no players.
    assert count_calls(search, tree) == 7
    assert pickle.loads(pickle.dumps(search)) is search
    page = watch(search, tree)._repr_html_()
    assert "not maximising" in page
    assert "_flag" not in page
