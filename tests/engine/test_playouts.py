from random import Random

import pytest
from hypothesis import given, settings
from search_samples import NIMS, Endless, Nim, Stuck, endgames, sign, timed_value, trees

from oandx import (
    ConnectFour,
    GameOver,
    OandX,
    PositionError,
    TooBig,
    Tree,
    monte_carlo,
)
from oandx.engine import monte_carlo_adapter
from oandx.search.monte_carlo import Node, grow, playout


def test_playouts_average_to_the_exact_value_of_random_play():
    def average(board):
        if board.outcome() is not None:
            return board.outcome()
        values = [-average(board.play(move)) for move in board.moves()]
        return sum(values) / len(values)

    board, rng = OandX.parse("XO./.X./..."), Random(1)
    found = sum(playout(board, rng) for _ in range(4000)) / 4000
    assert found == pytest.approx(average(board), abs=0.04)


def test_a_game_may_choose_its_own_playout_moves():
    class Perfect(Nim):
        def playout_move(self, rng):
            return self.stones % 4 or 1

    assert {playout(Perfect(41), Random(seed)) for seed in range(20)} == {1}
    assert {monte_carlo(Perfect(42), 3, seed=seed) for seed in range(20)} == {2}


def test_the_tree_counts_every_playout_and_grows_lopsided():
    root, rng = Node(OandX()), Random(1)
    for _ in range(2000):
        grow(root, rng)
    children = root.children.values()
    assert root.visits == sum(child.visits for child in children) == 2000
    assert root.total == -sum(child.total for child in children)
    assert root.children[4].visits > 3 * root.children[1].visits


def test_its_choices_converge_on_best_play():
    def mistakes(playouts):
        return sum(
            sign(timed_value(board.play(monte_carlo(board, playouts, seed=0))))
            != -sign(timed_value(board))
            for board in endgames(OandX(), 3, 40)
        )

    assert mistakes(3) > mistakes(30) > mistakes(1000) == 0


def test_a_seed_repeats():
    def choices():
        return [monte_carlo(ConnectFour(), 10, seed=seed) for seed in range(10)]

    assert choices() == choices() and len(set(choices())) > 1


@pytest.mark.parametrize("game", NIMS)
def test_three_methods_are_enough(game):
    assert game(7).play(monte_carlo(game(7), 300, seed=1)).stones == 4


@pytest.mark.parametrize(
    "text",
    [
        "[[2, 14, 50], [3, 12, 8], [14, 5, 2]]",
        "[[1000, 9000], [1001, 1002]]",
        "[[0.001, 0.009], [0.002, 0.003]]",
        "[[Infinity, -Infinity], [-5, Infinity]]",
        "min [[1, 9], [7, 8]]",
    ],
)
def test_leaves_may_be_on_any_scale(text):
    assert monte_carlo(Tree.parse(text), 1000, seed=1) == 1


@settings(derandomize=True, deadline=None, max_examples=50)
@given(trees)
def test_any_tree_gets_a_legal_move(tree):
    assert monte_carlo(tree, 30, seed=1) in tree.moves()


def test_mistakes_are_explained(monkeypatch):
    with pytest.raises(GameOver):
        monte_carlo(Nim(0), 10, seed=1)
    for playouts in (0, -1, 2.5, "9"):
        with pytest.raises(ValueError, match="playouts must be"):
            monte_carlo(OandX(), playouts, seed=1)
    with pytest.raises(PositionError, match="no moves"):
        monte_carlo(Stuck(3), 10, seed=1)
    monkeypatch.setattr(monte_carlo_adapter, "LONGEST_GAME", 50)
    with pytest.raises(TooBig, match="always ends"):
        monte_carlo(Endless(3), 10, seed=1)
