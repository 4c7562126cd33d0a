import random
from dataclasses import dataclass
from math import log10, sqrt
from statistics import fmean, stdev

import pytest

from oandx import Chess, Draughts, Go, OandX, TooBig, estimate, perft
from oandx.counting.estimate import rough_level_sizes, size_advice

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
    assert found.low == found.value == found.high == 10**500
    assert log10(found.value) == pytest.approx(500)
    assert str(found).startswith("about 1.00 x 10^500 at depth 500")
    assert str(found.by_depth[3]).startswith("about 1,000 at depth 3")


def test_the_interval_is_the_textbook_one():
    rng, products = random.Random(3), []
    for _ in range(50):
        position, product = Draughts(), 1
        for level in range(5):
            product *= len(position.moves())
            if level < 4:
                position = position.play(rng.choice(position.moves()))
        products.append(product)
    found = estimate(Draughts(), 5, probes=50, seed=3)
    mean, margin = fmean(products), 1.96 * stdev(products) / sqrt(50)
    expected = (mean - margin, mean, mean + margin)
    assert (found.low, found.value, found.high) == pytest.approx(expected)


def test_every_depth_comes_from_the_same_probes():
    found = estimate(OandX(), 10, probes=3000, seed=1)
    assert [level.depth for level in found.by_depth] == list(range(11))
    assert found.by_depth[-1] == found == estimate(OandX(), 10, probes=3000, seed=1)
    values = [level.value for level in found.by_depth]
    assert values == pytest.approx([*NOUGHTS_LEVELS, 0], rel=0.1)


@pytest.mark.parametrize(
    ("start", "depth", "exact"), [(OandX(), 9, 127872), (Draughts(), 5, 7361)]
)
def test_the_interval_holds_the_truth_about_19_times_in_20(start, depth, exact):
    found = [estimate(start, depth, probes=100, seed=seed) for seed in range(200)]
    # 95% of 200 is 190, with a standard deviation of 3.
    assert 181 <= sum(each.low <= exact <= each.high for each in found) <= 199
    assert fmean(each.value for each in found) == pytest.approx(exact, rel=0.03)


def test_heavy_tails_make_the_interval_too_narrow_and_too_low():
    exact = 74_545_030_871_553  # OEIS A133046
    found = [estimate(Draughts(), 20, probes=50, seed=seed) for seed in range(100)]
    assert sum(each.high < exact for each in found) > 10
    assert sum(each.low > exact for each in found) < 3


@pytest.mark.parametrize(
    ("start", "depth", "probes", "published"),  # OEIS A048987 and A133046
    [
        (Chess(), 15, 4000, 2_015_099_950_053_364_471_960),
        (Draughts(), 20, 10_000, 74_545_030_871_553),
    ],
)
def test_deep_estimates_are_near_the_published_counts(start, depth, probes, published):
    found = estimate(start, depth, probes=probes)
    assert found.value == pytest.approx(published, rel=0.15)


def test_rough_sizes_are_close_repeatable_and_stop_with_the_game():
    sizes = rough_level_sizes(OandX())
    assert sizes == rough_level_sizes(OandX(), 50)
    assert sizes == pytest.approx(NOUGHTS_LEVELS, rel=0.5)
    assert rough_level_sizes(Draughts(), 2) == [1, 7, 49]


def test_rough_sizes_stop_in_an_endless_game():
    assert rough_level_sizes(Endless(1)) == [1] * 401
    assert rough_level_sizes(Endless(1000))[-1] == pytest.approx(1e102)
    assert "may never end" in size_advice(Endless(1), None, 100)


def test_advice_gives_the_size_and_a_depth_that_fits():
    assert size_advice(Endless(10), 6, 2000) == (
        "To depth 6, the tree has roughly 1,100,000 nodes. "
        "The greatest depth that should fit in the limit of 2,000 nodes is 3."
    )
