"""What lesson 2 says in words, against what its cells do."""

import re

import pytest
from saved_lessons import code_cells, output_of, taught_in

from oandx import OandX, check, evaluate, game_tree

LESSON = "02_who_wins"


def run(*parts):
    names = {}
    exec("from oandx import other", names)
    for part in parts:
        (cell,) = [cell for cell in code_cells(LESSON) if part in cell.source]
        exec(cell.source, names)
    return names


@pytest.mark.parametrize("function", ["empty_cells", "play", "lines", "winner"])
def test_the_list_board_is_the_same_in_both_lessons(function):
    assert taught_in("01_game_trees")[function] == taught_in(LESSON)[function]


def test_our_search_on_lists_passes_the_exercise():
    names = run("def empty_cells", "def best_result")
    assert check("best_result", names["best_result"]).passed


@pytest.mark.parametrize(
    ("gaps", "words"),
    [
        (['"draw"', "other(player)", "player", '"draw"'], 'start at "draw"'),
        (["other(player)", "player", "player", '"draw"'], "one player making every"),
        (["other(player)", "other(player)", "player", "best"], "never kept"),
    ],
)
def test_a_gap_filled_wrongly_is_named(gaps, words):
    names = run("def empty_cells")
    (cell,) = [c for c in code_cells(LESSON) if "def my_best_result" in c.source]
    exec(cell.source.replace("...", "{}").format(*gaps), names)
    assert words in str(check("best_result", names["my_best_result"]))


def test_no_board_of_the_lesson_answers_fool_hasty():
    text = " ".join(cell.source + str(cell.outputs) for cell in code_cells(LESSON))
    boards = set(map(OandX.parse, re.findall(r"[XO.]{3}/[XO.]{3}/[XO.]{3}", text)))
    assert len(boards) > 10
    for board in list(boards):
        if len(board.moves()) == 3:
            boards |= {data["position"] for data in game_tree(board).nodes.values()}
    assert [board for board in boards if check("fool_hasty", board).passed] == []
    assert "comes from the lesson" in str(check("fool_hasty", "XO./.X./..O"))


def test_every_edge_draws_and_every_corner_loses():
    board = OandX.parse("X../.O./..X")
    for move in board.moves():
        assert evaluate(board.play(move)) == ("draw" if move % 2 else "X")


def test_there_are_fewer_calls_than_games():
    calls = output_of(LESSON, "count_calls(evaluate").split()[0]
    assert int(calls.replace(",", "")) < 255_168  # OEIS A061526
