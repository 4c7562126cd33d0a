"""Where `count_calls` and `watch` stop, whatever the function does to go on."""

import sys
from functools import cache

import pytest

from oandx import (
    OandX,
    TooBig,
    choose_move,
    count_calls,
    negamax,
)
from oandx.course.stepper.recorder import record

BOARD = OandX.parse("XO./.X./..O")


def test_a_cached_function_runs_once_for_each_position():
    @cache
    def search(p):
        return max((-search(p.play(m)) for m in p.moves()), default=p.outcome())

    assert count_calls(search, OandX()) == 5478


def test_a_function_that_leaves_the_recursion_to_another_is_stopped_too():
    with pytest.raises(TooBig, match="greatest depth"):
        count_calls(choose_move, OandX((4, 4, 4)), limit=1000)


def test_a_debugger_gets_its_tracer_back(debugger):
    with pytest.raises(TooBig):
        count_calls(negamax, BOARD, limit=3)
    assert sys.gettrace() is debugger


def catches_everything(position, visited):
    visited.append(position)
    total = 0
    for child in [position.play(move) for move in position.moves()]:
        try:
            total += catches_everything(child, visited)
        except:  # noqa: E722
            total = None
    return total


def test_a_bare_except_does_not_get_past_the_limit_on_calls():
    visited, hooks = [], (sys.gettrace(), sys.getprofile())
    with pytest.raises(TooBig, match="after 100 calls"):
        count_calls(catches_everything, OandX(), visited, limit=100)
    assert len(visited) == 100
    assert (sys.gettrace(), sys.getprofile()) == hooks


@pytest.mark.parametrize("limit", range(100, 112))
def test_a_bare_except_does_not_get_past_the_limit_on_steps(limit):
    visited, hooks = [], (sys.gettrace(), sys.getprofile())
    trace = record(catches_everything, (OandX(), visited), {}, limit)
    assert (trace.stopped, trace.result, trace.error) == ("limit", None, None)
    assert len(visited) <= len(trace.calls) < limit
    assert (sys.gettrace(), sys.getprofile()) == hooks
