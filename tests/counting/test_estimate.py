from dataclasses import dataclass
from math import log10
from statistics import fmean, median

import pytest

from oandx import Chess, ConnectFour, Draughts, Go, OandX, TooBig, Tree, estimate, perft
from oandx.counting.probes import rough_sizes, size_advice

NOUGHTS_LEVELS = [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872]


@dataclass
class Endless:
    """A game with the same number of moves for ever, and only the three methods."""

    width: int

    def moves(self):
        return range(self.width)

    def play(self, move):
        return self

    def outcome(self):
        return None


def test_perft_counts_only_games_that_last_that_long():
    assert [perft(OandX(), depth) for depth in range(8)] == NOUGHTS_LEVELS[:8]
    assert perft(OandX.parse("XO./XO./..."), 10**9) == 0


def test_perft_counts_the_same_with_a_progress_bar():
    assert perft(Endless(10), 6) == 10**6
    assert perft(Endless(30_000), 1) == 30_000


@pytest.mark.parametrize(
    ("position", "depth", "advice"),
    [
        (Chess(), 10, r"roughly .* x 10\^1[34] nodes.* is 5\."),
        (Draughts(), 20, r"nodes is 9\."),
        (Go(19), 10**6, r"more than 10\^100 nodes.* is 2\."),
        (Endless(1), 10**6, "at most 400"),
    ],
)
def test_perft_refuses_what_it_could_not_finish(position, depth, advice):
    with pytest.raises(TooBig, match=advice):
        perft(position, depth)


def test_the_limit_is_on_nodes_and_can_be_moved():
    assert perft(Endless(10), 3, limit=1111) == 1000
    with pytest.raises(TooBig, match="is 2"):
        perft(Endless(10), 3, limit=1110)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: perft(OandX(), -1), ValueError, "depth"),
        (lambda: perft(OandX(), 2, limit="lots"), ValueError, "limit"),
        (lambda: perft(Chess, 2), TypeError, r"Try Chess\(\)"),
        (lambda: estimate(OandX(), 2.5), ValueError, "depth"),
        (lambda: estimate(OandX(), 2, probes=1), ValueError, "probes"),
        (lambda: estimate(OandX(), 10**9), TooBig, "moves deep"),
        (lambda: estimate(OandX(), 9, probes=10**9), TooBig, "at most 11,111,111"),
    ],
)
def test_bad_arguments_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_an_even_tree_is_estimated_exactly_however_big():
    found = estimate(Endless(10), 500, probes=2)
    assert found.low < found.value == 10**500 < found.high
    assert log10(found.value) == pytest.approx(500)
    assert str(found).startswith("about 1.00 x 10^500 at depth 500")
    assert str(found.by_depth[3]).startswith("about 1,000 at depth 3")


def test_a_narrow_tree_is_counted_exactly():
    board = OandX.parse("XO./.X./..O")
    for found in estimate(board, 7).by_depth:
        assert found.low == found.value == found.high == perft(board, found.depth)


def test_the_interval_allows_for_nodes_too_rare_to_be_met():
    found = estimate(ConnectFour(), 7)  # 7 of the 117,649 boards have a full column.
    assert found.value == 7**7
    assert found.low < 7**7 - 7


def test_a_level_that_no_probe_reached_is_not_said_to_be_empty():
    tree = Tree.parse([0] * 5000 + [[[1]]])
    found = estimate(tree, 3, probes=20)
    assert found.low <= perft(tree, 3) <= found.high
    assert "0 or more" in str(found)


def test_a_board_that_must_be_full_by_then_has_no_such_level():
    assert (
        estimate(OandX(), 10).high == estimate(ConnectFour(), 43, probes=20).high == 0
    )


def test_the_deep_levels_of_the_large_cube_are_reached():
    found = estimate(OandX((4, 4, 4)), 60)
    known = 4.5e84  # From three separate programs, with far more probes.
    assert known / 3 < found.low < known < found.high < known * 3


def test_every_depth_comes_from_the_same_probes():
    found = estimate(OandX(), 10, probes=3000, seed=1)
    assert [level.depth for level in found.by_depth] == list(range(11))
    assert found.by_depth[-1] == found == estimate(OandX(), 10, probes=3000, seed=1)
    values = [level.value for level in found.by_depth]
    assert values == pytest.approx([*NOUGHTS_LEVELS, 0], rel=0.1)


@pytest.mark.parametrize(
    ("start", "depth", "exact"), [(OandX(), 9, 127872), (Draughts(), 5, 7361)]
)
def test_the_estimate_is_right_on_average(start, depth, exact):
    found = [estimate(start, depth, probes=50, seed=seed) for seed in range(200)]
    assert fmean(each.value for each in found) == pytest.approx(exact, rel=0.03)
    assert sum(each.low <= exact <= each.high for each in found) >= 181


@pytest.mark.slow
def test_the_interval_holds_the_truth_about_19_times_in_20_in_deep_draughts():
    counts = {20: 74_545_030_871_553, 28: 16_377_718_018_836_900_735}  # OEIS A133046
    runs = [estimate(Draughts(), 28, seed=seed).by_depth for seed in range(100)]
    for depth, exact in counts.items():
        # 95 is expected, with a standard deviation of 2.2.
        assert sum(run[depth].low <= exact <= run[depth].high for run in runs) >= 89
        assert median(run[depth].high / run[depth].low for run in runs) < 5


@pytest.mark.parametrize(
    ("start", "depth", "probes", "published"),  # OEIS A048987 and A133046
    [
        (Chess(), 15, 1000, 2_015_099_950_053_364_471_960),
        (Draughts(), 20, 5000, 74_545_030_871_553),
    ],
)
def test_deep_estimates_are_near_the_published_counts(start, depth, probes, published):
    found = estimate(start, depth, probes=probes)
    assert found.value == pytest.approx(published, rel=0.15)
    assert found.low < published < found.high


def test_rough_sizes_are_close_repeatable_and_stop_with_the_game():
    sizes = rough_sizes(OandX(), None)
    assert sizes == rough_sizes(OandX(), 50)
    assert sizes == pytest.approx(NOUGHTS_LEVELS, rel=0.5)
    assert rough_sizes(Draughts(), 2) == [1, 7, 49]


def test_rough_sizes_stop_in_an_endless_game():
    assert rough_sizes(Endless(1), None) == [1] * 401
    assert rough_sizes(Endless(1000), None)[-1] == pytest.approx(1e102)
    assert "may never end" in size_advice(Endless(1), None, 100)


def test_advice_gives_the_size_and_a_depth_that_fits():
    assert size_advice(Endless(10), 6, 2000) == (
        "To depth 6, the tree has roughly 1,100,000 nodes. "
        "The greatest depth that should fit in the limit of 2,000 nodes is 3."
    )
