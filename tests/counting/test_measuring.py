"""`game_tree` and `count_calls`."""

import sys
from functools import cache

import networkx as nx
import pytest

from oandx import (
    Chess,
    OandX,
    TooBig,
    choose_move,
    count_calls,
    game_tree,
    lookahead,
    negamax,
    perft,
)
from oandx.course.stepper.recorder import record

BOARD = OandX.parse("XO./.X./..O")


def test_the_tree_is_an_ordinary_graph_of_positions_and_values():
    tree = game_tree(BOARD)
    assert nx.is_arborescence(tree)
    assert len(tree) == sum(perft(BOARD, depth) for depth in range(6))
    for path, facts in tree.nodes.items():
        assert facts["value"] == negamax(facts["position"])
        if path:
            assert tree.nodes[path[:-1]]["position"].play(path[-1]) == facts["position"]


def test_values_past_the_depth_are_unknown_or_guessed():
    assert game_tree(BOARD, 2).nodes[()]["value"] is None
    guessed = game_tree(BOARD, 2, heuristic=OandX.line_dominance)
    assert guessed.nodes[()]["value"] == lookahead(BOARD, 2, OandX.line_dominance)


@pytest.mark.parametrize("position", [OandX(), OandX((4, 4, 4)), Chess()])
def test_a_huge_tree_is_refused_with_its_size_and_a_depth(position):
    with pytest.raises(TooBig, match=r"10\^|roughly.*greatest depth"):
        game_tree(position)


def test_the_limit_is_exact():
    size = len(game_tree(BOARD))
    assert len(game_tree(BOARD, limit=size)) == count_calls(negamax, BOARD, limit=size)
    with pytest.raises(TooBig):
        game_tree(BOARD, limit=size - 1)
    with pytest.raises(TooBig, match="Stopped"):
        count_calls(negamax, BOARD, limit=size - 1)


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


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: count_calls(negamax(BOARD), BOARD), "no brackets"),
        (lambda: game_tree(OandX), "Try OandX()"),
        (lambda: game_tree("XO./.../..."), "parse"),
        (lambda: game_tree(BOARD, -1), "depth"),
    ],
)
def test_slips_are_explained(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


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
    trace = record(catches_everything, OandX(), visited, limit=limit)
    assert (trace.stopped, trace.result, trace.error) == ("steps", None, None)
    assert len(trace.steps) == limit
    assert len(visited) <= len(trace.calls)
    assert (sys.gettrace(), sys.getprofile()) == hooks
