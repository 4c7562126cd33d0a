"""Worksheets: their variants, their keys, and a lecturer's own trees."""

import re
import subprocess
from collections import defaultdict
from itertools import pairwise
from random import Random
from shutil import which

import pytest
from PIL import Image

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


def test_a_seed_fixes_the_worksheet(tmp_path):
    files = [
        worksheet(tmp_path / f"{n}.pdf", seed=seed, boards=1, board_trees=0, trees=1)
        for n, seed in enumerate([1, 1, 2])
    ]
    first, again, different = ([f.read_bytes() for f in pair] for pair in files)
    assert first == again
    assert first[0] not in (first[1], different[0])
    assert re.search(rb"MediaBox \[ 0 0 595\.2\d* 841\.8", first[0])


def test_the_key_has_the_answers_and_the_sheet_does_not():
    def texts(scene, y=0):
        for shape in scene.shapes:
            if hasattr(shape, "scene"):
                yield from texts(shape.scene, y + shape.y)
            elif getattr(shape, "bold", False) and not shape.text[:1].isalpha():
                yield round(y + shape.y), shape.text

    for seed in range(10):
        (question,) = module._questions(seed, 0, 0, 1, 0)
        sheet = [text for _, text in texts(question.blank) if text.strip("_")]
        rows = defaultdict(list)
        for y, text in texts(question.answer):
            rows[y].append(int(text.replace("−", "-")))
        levels = [rows[y] for y in sorted(rows)]
        assert [int(text.replace("−", "-")) for text in sheet] == levels[-1]
        for depth, (upper, lower) in enumerate(pairwise(levels)):
            size, pick = len(lower) // len(upper), (max, min)[depth % 2]
            assert upper == [
                pick(lower[n : n + size]) for n in range(0, len(lower), size)
            ]


@pytest.mark.skipif(not which("pdftoppm"), reason="needs poppler's pdftoppm")
def test_a_worksheet_prints_in_black_and_white_and_states_its_conventions(tmp_path):
    for pdf in worksheet(tmp_path / "sheet.pdf", trees=0, pruning=1):
        text = subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")
        assert "for the player to move" in " ".join(text.split())
        subprocess.run(["pdftoppm", "-png", "-r", "40", pdf, pdf], check=True)
    pages = list(tmp_path.glob("*.png"))
    assert len(pages) >= 2
    for page in pages:
        assert all(r == g == b for _, (r, g, b) in Image.open(page).getcolors(10**6))
