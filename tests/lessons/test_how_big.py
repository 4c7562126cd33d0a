"""What lesson 4 says about its own results."""

import re

import pytest
from edited_solutions import edited
from saved_lessons import answer_to, output_of

from oandx import OandX, check, predict

LESSON = "04_how_big"


def test_a_probe_that_forgets_early_endings_fails():
    def forgetful(position, depth, rng):
        nodes = 1
        for _ in range(depth):
            if moves := position.moves():
                nodes *= len(moves)
                position = position.play(rng.choice(moves))
        return nodes

    assert not check("probe", forgetful).passed


def test_the_number_of_positions():
    level, total = {OandX()}, 0
    while level:
        total += len(level)
        level = {board.play(move) for board in level for move in board.moves()}
    assert total == 5478


def test_each_interval_holds_the_published_count():
    for row in output_of(LESSON, "74_545").splitlines()[1:]:
        sizes = [each.split(" × ") for each in row.split(" | ")[1:]]
        published, estimated, low, high = (float(size[0]) for size in sizes)
        assert len({size[1] for size in sizes}) == 1
        assert low < published < high and abs(estimated / published - 1) <= 0.15


def test_the_table_has_every_game_and_says_where_each_figure_is_from():
    rows = output_of(LESSON, "nodes_a_year").splitlines()[1:]
    assert rows[0].startswith("3x3 | 9 (full board) | 549,946 | counted")
    assert re.match(r"4x4x4 .*\| (5\.[5-9]|6\.[0-4]) × 10⁸⁵ \| estimated", rows[2])
    assert [row.count("estimated") for row in rows] == [0, 1, 1, 1, 1, 1]
    assert answer_to("within_a_lifetime") == "3x3"


def test_a_thousandfold_speed_gives_two_more_moves():
    # Chess has 4,865,609 nodes at depth 5, and 119,060,324 at depth 6.
    assert "depth 5." in repr(predict("faster_machine"))
    assert answer_to("faster_machine") == "7"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('axes.set_yscale("log")', "", "a log scale"),
        ('axes.set_ylabel("nodes at that depth")', "", "Label the y axis"),
        (', "chess": Chess()', "", "three different games"),
        ("plot(depths, counts", "plot(counts, depths", "Line 1 does not show"),
    ],
)
def test_a_plot_is_told_what_it_lacks(old, new, words):
    assert words in str(check("growth_plot", edited("growth_plot", old, new)))
