"""Answers are reused only where that cannot change them."""

import pytest
from edited_solutions import edited, run_cell

from oandx import OandX, check
from oandx.course.checker.reused_answers import reusing_answers
from oandx.course.runner.play_counter import PlayCounter

BOARD = OandX.parse("X../.O./...")


@pytest.mark.parametrize("name", ["negamax", "evaluate", "alphabeta", "choose_move"])
def test_a_plain_search_gives_the_same_answers_with_less_work(name):
    function = edited(name)
    quick = reusing_answers(function)
    with PlayCounter(BOARD) as plain:
        answer = function(BOARD)
    with PlayCounter(BOARD) as reused:
        assert quick(BOARD) == answer
    assert reused.count < plain.count


def test_checking_every_board_plays_fewer_moves_than_one_search_of_the_empty_one():
    with PlayCounter(BOARD) as counter:
        assert check("negamax", edited("negamax")).passed
    assert counter.count < 549_946 / 4


@pytest.mark.parametrize(
    "source",
    [
        "n = 0\ndef f(p):\n    global n\n    n += 1",
        "table = {}\ndef f(p): return table.get(p)",
        "rows = ([], [])\ndef f(p): return rows[0]",
        "def f(p, seen=[]): return len(seen)",
        "def f(p, *, seen=[]): return len(seen)",
        "def f(p): return f.seen\nf.seen = []",
        "def f(p): f.n = 1",
        "import random\ndef f(p): return random.random()",
        "from random import random\ndef f(p): return g(p)\ndef g(p): return random()",
        "def f(p):\n    import time\n    return time.time()",
        "def f(p): return p.last_move",
        "def f(p): return p._last",
        "def f(p): return getattr(p, 'last' + '_move')",
        "def f(p): return id(p)",
        "def f(p): return undefined(p)",
        "def g():\n    n = 0\n    def f(p):\n        nonlocal n\n        n += 1\n"
        "    return f\nf = g()",
    ],
)
def test_a_function_that_may_depend_on_more_than_its_arguments_is_refused(source):
    assert reusing_answers(run_cell(source)["f"]) is None


def test_a_list_is_never_shared_between_calls_and_equal_arguments_are_told_apart():
    listed = reusing_answers(run_cell("def f(x): return [x]")["f"])
    assert listed(1) is not listed(1)
    named = reusing_answers(run_cell("def f(x): return str(x)")["f"])
    assert [named(x) for x in (1, 1.0, True)] == ["1", "1.0", "True"]


def test_an_answer_that_depends_on_which_board_is_which_object_is_not_reused():
    source = "def f(p, first): return p is first"
    assert reusing_answers(run_cell(source)["f"]) is None
