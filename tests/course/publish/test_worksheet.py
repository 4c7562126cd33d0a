"""Variants of a worksheet, and a lecturer's own trees."""

import subprocess
from random import Random
from shutil import which

import pytest

from oandx import Tree, alphabeta_minmax, count_calls, game_tree, worksheet
from oandx.course.drawing import svg
from oandx.course.publish import worksheet as module


def test_variants_have_the_same_shapes_and_pruning_and_no_repeated_leaf():
    variants = [module._trees("pruning", 3, Random(seed)) for seed in range(8)]
    for trees in zip(*variants, strict=True):
        assert len(set(trees)) == 8
        assert len({len(game_tree(tree)) for tree in trees}) == 1
        for tree in trees:
            graph = game_tree(tree)
            leaves = [graph.nodes[n]["position"].leaf for n in graph if not graph[n]]
            assert len(set(leaves)) == len(leaves)
            assert count_calls(alphabeta_minmax, tree) < len(graph)


@pytest.mark.skipif(not which("pdftotext"), reason="there is no pdftotext")
def test_own_trees_are_set_and_the_seed_can_be_left_off(tmp_path):
    own = {"trees": ["[chance[70, 90], 61]"], "pruning": "[[33, 44], [22, ?]]"}
    paths = worksheet(
        tmp_path / "a.pdf", seed=987, show_seed=False, boards=0, board_trees=0, **own
    )
    sheet, key = (subprocess.check_output(["pdftotext", p, "-"]).split() for p in paths)
    assert {b"70", b"44", b"?"} <= set(sheet) and not {b"987", b"80"} & set(sheet)
    assert {b"987", b"80"} <= set(key)


def test_an_interruption_leaves_the_old_sheet_and_key(tmp_path, monkeypatch):
    paths = worksheet(tmp_path / "a.pdf", boards=1, board_trees=0, trees=0)
    before = [path.read_bytes() for path in paths]

    def interrupted(title, items):
        if title.startswith("Key"):
            raise KeyboardInterrupt
        return b"new"

    monkeypatch.setattr(module, "_pdf", interrupted)
    with pytest.raises(KeyboardInterrupt):
        worksheet(tmp_path / "a.pdf", seed=1)
    assert [path.read_bytes() for path in paths] == before


def test_every_leaf_of_a_wide_tree_is_on_the_sheet_and_the_key():
    tree = Tree.parse(list(range(-37, -10)), branching=3)
    for question in module._questions(0, 0, 0, [tree], [tree]):
        for scene in question.blank, question.answer:
            printed = svg.document(scene, "")
            assert all(f">−{leaf}<" in printed for leaf in range(11, 38))
