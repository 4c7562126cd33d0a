"""What lesson 4 says about its own results."""

import re

from saved_lessons import cells, output_of

from oandx import OandX, check

LESSON = "04_how_big"


def test_the_estimates_are_close_to_the_published_counts():
    errors = re.findall(r"([+-]\d+)%", output_of(LESSON, "published = "))
    assert [abs(int(error)) <= 15 for error in errors] == [True, True]
    assert re.search(r"2\.[0-3] × 10¹⁷⁰", output_of(LESSON, "samples = "))


def test_the_interval_holds_the_published_count_even_with_few_probes():
    (cell,) = [cell for cell in cells(LESSON) if cell.source == "draughts"]
    ends = re.search(r"interval (\S+) x 10\^13 to (\S+) x 10\^13", str(cell.outputs))
    assert float(ends[1]) < 7.4545 < float(ends[2])
    low, high = re.findall(r"(\d+) (?:were )?too", output_of(LESSON, "tries = "))
    assert 1 <= int(low) + int(high) <= 3


def test_the_whole_trees_are_as_the_lesson_says():
    assert output_of(LESSON, "Shannon's figure").endswith("(120)>")
    assert output_of(LESSON, "your lifetime").endswith("(3x3)>")
    assert re.search(
        r"4x4x4 \| (5\.[5-9]|6\.[0-4]) × 10⁸⁵", output_of(LESSON, "whole = ")
    )


def test_a_thousandfold_speed_buys_two_moves():
    assert re.search(r"depth 5\..*\(7\)>", output_of(LESSON, "slow, fast = "))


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
