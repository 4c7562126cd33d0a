"""What lesson 2 says in words, against what its cells do."""

import re

import pytest
from edited_solutions import TASKS, edited
from saved_lessons import ROOT, answer_to, cells, code_cells, output_of

from oandx import OandX, check, evaluate, game_tree

LESSON = "02_who_wins"


def test_no_board_of_the_lesson_answers_fool_hasty():
    text = " ".join(cell.source + str(cell.outputs) for cell in code_cells(LESSON))
    text += (ROOT / "notebooks/exercises/02_who_wins_questions.py").read_text("utf-8")
    boards = set(map(OandX.parse, re.findall(r"[XO.]{3}/[XO.]{3}/[XO.]{3}", text)))
    assert len(boards) > 8
    for board in list(boards):
        if len(board.moves()) == 3:
            boards |= {data["position"] for data in game_tree(board).nodes.values()}
    assert [board for board in boards if check("fool_hasty", board).passed] == []
    assert "comes from the lesson" in str(check("fool_hasty", "XO./.X./..O"))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("best = other(player)", 'best = "draw"', 'start at "draw"'),
        ("), other(player))", "), player)", "one player making every"),
        ('best = "draw"', "pass", "never kept"),
    ],
)
def test_a_wrong_search_on_lists_is_named(old, new, words):
    assert words in str(check("best_result", edited("best_result", old, new)))


def test_the_traced_search_finds_a_draw_and_then_a_win():
    board = OandX.parse("OO./XX./OX.")
    assert [evaluate(board.play(move)) for move in board.moves()[:2]] == ["draw", "X"]


def test_the_answers_are_the_known_ones():
    assert answer_to("o_to_escape") == "no"
    assert answer_to("empty_board_result") == "draw"
    assert answer_to("cell_of_the_machine") == "0"
    said = output_of(LESSON, "def all_results")
    assert said.startswith("679 games: {'X': 0, 'O': 496, 'draw': 183}")


@pytest.mark.parametrize(
    ("lesson", "stage"),
    [(LESSON, "noughts_game"), ("05_heuristics", "connect_four_rules")],
)
def test_the_helpers_that_a_lesson_gives_are_those_of_the_checked_program(
    lesson, stage
):
    prose = "\n".join(cell.source for cell in cells(lesson))
    given = re.findall(r"(?s)```python\n(def .*?)\n```", prose)
    assert given and all(code in TASKS[stage].solution_cell() for code in given)
