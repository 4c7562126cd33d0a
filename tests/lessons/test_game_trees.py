"""What lesson 1 says in words, against what its cells do."""

from collections import Counter

import networkx as nx
from saved_lessons import answer_to

from oandx import OandX, check, game_tree

POSITION = OandX.parse("..X/XOO/.OX")


def test_the_small_tree_has_the_leaves_that_the_lesson_describes():
    tree = game_tree(POSITION)
    leaves = [node for node in tree if tree.out_degree(node) == 0]
    winners = Counter(tree.nodes[leaf]["position"].winner() for leaf in leaves)
    assert winners == {"X": 2, "O": 2, "draw": 2}
    assert Counter(map(len, leaves)) == {3: 4, 2: 2}
    assert answer_to("leaves_in_the_picture") == "6"


def test_a_graph_is_judged_by_its_edges_and_then_by_its_leaves():
    def name(node):
        return "/" + "".join(map(str, node))

    def said(leaves):
        return str(check("tree_graph", [POSITION, graph, leaves]))

    graph = nx.relabel_nodes(game_tree(POSITION), name)
    leaves = ["/01", "/061", "/106", "/160", "/601", "/61"]
    assert "passed" in said(leaves)
    assert "Now list its leaves" in said(...)
    assert "not the leaves" in said(leaves[1:])
    graph.add_edge("/01", "/016")
    assert 'no edge from "/01"' in said(leaves)
    graph.remove_node("/106")
    assert 'to "/106" is missing' in said(leaves)
