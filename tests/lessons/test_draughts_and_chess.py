"""What lesson 6 says about its own results."""

import re

from edited_solutions import TASKS
from saved_lessons import answer_to, intervals, output_of

from oandx import ConnectFour, Draughts, choose_move, lookahead, match

LESSON = "06_draughts_and_chess"


def player(heuristic):
    return lambda at: choose_move(at, lambda after: lookahead(after, 1, heuristic))


def test_the_worked_piece_count():
    ending = Draughts.parse(re.search('"(.*)"', output_of(LESSON, "ending = "))[1])
    assert ending.piece_count() == -0.25


def test_piece_count_is_ahead_of_two_measures_and_level_with_the_third():
    def against_piece_count(heuristic):
        rivals = player(heuristic), player(Draughts.piece_count)
        rules = {"games": 16, "opening": 3, "max_moves": 120}
        return match(Draughts(), *rivals, names=["it", "ours"], **rules).standings["it"]

    mobility = against_piece_count(Draughts.mobility)
    assert mobility.score < 0.5 < mobility.high
    assert against_piece_count(Draughts.centre).high < 0.5
    assert against_piece_count(Draughts.advancement).score == 0.5


def test_looking_past_captures_takes_the_knight_but_misses_the_mate():
    assert answer_to("rook_or_knight") == "the rook"
    assert answer_to("tree_of_captures") == "3"
    assert answer_to("quiet_danger") == "yes"


def test_the_match_shows_that_depth_wins():
    _, low, _ = intervals(LESSON, "deep, shallow")["depth 4"]
    assert low > 50


def test_no_search_of_an_allowed_depth_can_choose_a_move_that_is_refused():
    chooser = TASKS["connect_four_program"].parts[3].task
    for case in chooser.all_cases():
        board = ConnectFour.parse(case[0])
        for depth in range(1, 5):
            values = {
                m: lookahead(board.play(m), depth, lambda p: 0) for m in board.moves()
            }
            best = {move for move in values if values[move] == min(values.values())}
            assert best <= set(chooser.rights(case))
