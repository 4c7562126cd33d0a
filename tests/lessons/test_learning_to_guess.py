"""What lesson 13 says in words, against what its cells do."""

import re
from functools import cache

from saved_lessons import answer_to, defined_in, intervals, output_of

from oandx import ConnectFour, OandX, check, lookahead, negamax, other

LESSON = "13_learning_to_guess"


def test_the_worked_passes_have_the_values_that_their_captions_give():
    updated = defined_in(LESSON, "updated", lookahead=lookahead)
    start, known = OandX.parse("XOX/O../..."), {}
    middle = start.play(4)
    for board in [*map(middle.play, middle.moves()), middle, start]:
        known[board] = updated(board, known, 0.5)
    targets = [2 * known[board] for board in (middle.play(6), middle, start)]
    assert targets == [1, -0.5, 0.25]
    assert answer_to("first_pass") == "0.5"


def test_the_table_finds_the_only_reply_to_a_corner():
    shown = re.findall(r"learned (\S+), true (\d)", output_of(LESSON, "boards = ["))
    assert [round(float(estimate)) for estimate, _ in shown] == [1, 0, 1]
    corner = OandX().play(0)
    assert [m for m in corner.moves() if negamax(corner.play(m)) == 0] == [4]


def test_the_features_are_those_counted_on_paper():
    features = defined_in(LESSON, "features", cache=cache, other=other)
    # O is to move. X's two discs share three lines, and O's disc blocks one of them.
    assert features(ConnectFour.parse("314"))[:3] == [-2 / 5, 0, -1 / 2]
    assert features(ConnectFour.parse("414147"))[3] == 1


def test_every_run_gives_most_weight_to_a_winning_move():
    headings, *rows = output_of(LESSON, "runs = [").splitlines()
    assert len(rows) == 3
    for row in rows:
        weights = dict(zip(headings.split(" | "), row.split(" | "), strict=True))
        del weights["seed"]
        assert max(weights, key=lambda name: float(weights[name])) == "can win now"


def test_the_final_match_is_won_with_the_whole_interval():
    _, low, _ = intervals(LESSON, "written by hand")["learned"]
    assert low > 50


def test_an_estimate_for_a_finished_game_is_named():
    def updated(board, estimates, rate):
        target = max(-estimates.get(board.play(move), 0) for move in board.moves())
        return estimates.get(board, 0) * (1 - rate) + rate * target

    assert "Use its outcome" in str(check("nudged", updated))
