"""`count_calls` on programs as learners write them."""

import sys
from functools import wraps

import numpy as np
import programs
import pytest

from oandx import OandX, TooBig, choose_move, count_calls, game_tree

BOARD = OandX.parse("XO./.X./..O")


def test_it_says_when_helpers_did_the_recursion():
    helper = rf"ran once.* negamax \({len(game_tree(BOARD)) - 1} calls\)"
    with pytest.warns(UserWarning, match=helper):
        assert count_calls(choose_move, BOARD) == 1


@pytest.mark.parametrize("name", ["global_dictionary", "named_tuple_state"])
def test_the_limit_covers_helpers(name):
    with pytest.raises(TooBig, match="after 5 calls of"):
        count_calls(*programs.call(name), limit=5)


def test_after_a_stop_the_board_is_as_it_was():
    def fill(grid):
        for cell in np.flatnonzero(grid == 0):
            grid[cell] = 1
            fill(grid)
            grid[cell] = 0

    variables, grid = programs.run(programs.source("global_count")), np.zeros(9)
    for call in (variables["CALL"], (fill, grid)):
        with pytest.raises(TooBig):
            count_calls(*call, limit=3)
    assert variables["board"] == [list("XOX"), list("OX "), list("  O")]
    assert not grid.any()


@pytest.mark.parametrize("keeps_name", [False, True])
def test_a_shared_decorator_does_not_count_double(keeps_name):
    def logged(function):
        def wrapper(*args):
            return function(*args)

        return wraps(function)(wrapper) if keeps_name else wrapper

    @logged
    def is_small(n):
        return n < 2

    @logged
    def fib(n):
        return n if is_small(n) else fib(n - 1) + fib(n - 2)

    assert count_calls(fib, 5) == 15


def test_a_callable_object():
    class Fibonacci:
        def __call__(self, n):
            return n if n < 2 else self(n - 1) + self(n - 2)

    assert count_calls(Fibonacci(), 5) == 15


def test_an_endless_recursion_that_catches_errors_is_stopped():
    def endless(n):
        for _ in range(2):
            try:  # noqa: SIM105
                endless(n + 1)
            except Exception:
                pass

    hooks = sys.gettrace(), sys.getprofile()
    with pytest.raises(TooBig, match="come closer") as caught:
        count_calls(endless, 0)
    assert isinstance(caught.value, RecursionError)
    assert (sys.gettrace(), sys.getprofile()) == hooks


def test_keywords_go_to_the_function():
    def down(n, *, by=1):
        return n <= 0 or down(n - by, by=by)

    assert (count_calls(down, 6, by=2), count_calls(down, n=600)) == (4, 601)
