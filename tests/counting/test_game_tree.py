import networkx as nx
import pytest

from oandx import (
    Chess,
    OandX,
    TooBig,
    count_calls,
    game_tree,
    lookahead,
    negamax,
    perft,
)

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
