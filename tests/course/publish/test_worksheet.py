"""Worksheets: their variants, their keys, and a lecturer's own trees."""

import json
import re
import subprocess
from base64 import b64decode
from collections import Counter, defaultdict
from itertools import pairwise
from shutil import which
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from oandx import (
    OandX,
    TooBig,
    Tree,
    alphabeta_minmax,
    count_calls,
    game_tree,
    worksheet,
)
from oandx.course.drawing import svg
from oandx.course.publish import worksheet as module
from oandx.course.publish.worksheet.questions import set_questions

LABEL = '<b>{1:NM:=5}</b> _a_ $x$ "q"'


class Labelled(OandX):
    def __str__(self):
        return LABEL


def brackets(alt):
    return alt[alt.index("[") :]


def by_hand(tree, alpha=-99, beta=99, sign=1):
    """Alpha-beta on nested lists: the value for max, and the leaves that it reads."""
    if not isinstance(tree, list):
        return tree, [tree]
    best, read = -99, []
    for child in tree:
        value, more = by_hand(child, -beta, -max(alpha, best), -sign)
        best, read = max(best, sign * value), read + more
        if best >= beta:
            break
    return sign * best, read


def test_variants_have_the_same_shapes_and_pruning_and_no_repeated_leaf():
    sheets = [set_questions(seed, 0, 0, 2, 2) for seed in range(8)]
    variants = [[Tree.parse(brackets(x.alt)) for x in sheet] for sheet in sheets]
    for trees in zip(*variants, strict=True):
        assert len(set(trees)) == 8
        assert len({len(game_tree(tree)) for tree in trees}) == 1
        for tree in trees:
            graph = game_tree(tree)
            leaves = [graph.nodes[n]["position"].leaf for n in graph if not graph[n]]
            assert len(set(leaves)) == len(leaves)
            assert count_calls(alphabeta_minmax, tree) < len(graph)


@pytest.mark.skipif(not which("pdftotext"), reason="there is no pdftotext")
def test_own_trees_are_set_and_only_the_key_has_the_seed(tmp_path):
    own = {"trees": ["[chance[70, 90], 61]"], "pruning": "[[33, 44], [22, ?]]"}
    paths = worksheet(tmp_path / "a.pdf", seed=987, boards=0, board_trees=0, **own)
    sheet, key = (subprocess.check_output(["pdftotext", p, "-"]) for p in paths)
    sheet, key = (re.findall(rb"\d+|\?", text) for text in (sheet, key))
    assert {b"70", b"44", b"?"} <= set(sheet) and not {b"987", b"80"} & set(sheet)
    assert {b"987", b"80"} <= set(key)


def test_an_interruption_leaves_the_old_sheet_and_key(tmp_path, monkeypatch):
    paths = worksheet(tmp_path / "a.pdf", boards=1, board_trees=0, trees=0)
    before = [path.read_bytes() for path in paths]

    def interrupted(path, sheets):
        if "key" in path.name:
            raise KeyboardInterrupt
        return {path: b"new"}

    monkeypatch.setattr(module, "pdf_file", interrupted)
    with pytest.raises(KeyboardInterrupt):
        worksheet(tmp_path / "a.pdf", seed=1)
    assert [path.read_bytes() for path in paths] == before


def test_markdown_is_replaced_only_until_it_is_edited(tmp_path):
    def files():
        return {x: x.read_bytes() for x in tmp_path.rglob("*") if x.is_file()}

    small = {"boards": 1, "board_trees": 0, "trees": 0}
    worksheet(tmp_path / "exam.md", seed=1, **small)
    sheet, key = worksheet(tmp_path / "exam.md", seed=2, **small)
    assert "seed 2" in key.read_text("utf-8")
    sheet.write_bytes(sheet.read_bytes() + b"**2.** My own question.")
    before = files()
    with pytest.raises(FileExistsError, match=r"exam\.md is there already"):
        worksheet(sheet, seed=3, **small)
    assert files() == before


def test_every_leaf_of_a_wide_tree_is_on_the_sheet_and_the_key():
    tree = Tree.parse(list(range(-37, -10)), branching=3)
    for question in set_questions(0, 0, 0, [tree], [tree]):
        for scene in question.picture, question.answer:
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
        (question,) = set_questions(seed, 0, 0, 1, 0)
        sheet = [text for _, text in texts(question.picture) if text.strip("_")]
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


def quiz(path, **options):
    """Each question's element, its picture's alt text, and its fields."""
    (written,) = worksheet(path / "quiz.xml", **options)
    for question in ElementTree.parse(written).findall("question[@type='cloze']"):
        html = question.findtext("questiontext/text")
        alt = BeautifulSoup(html, "html.parser").img["alt"]
        yield question, alt, re.findall(r"\{\d*:([A-Z]+):(.*?)\}", html)


def ticked(field):
    return [choice[1:] for choice in field[1].split("~") if choice.startswith("=")]


def test_a_quizs_variants_have_right_answers_which_differ(tmp_path):
    skips = Counter()
    options = {"boards": 0, "board_trees": 0, "trees": 0, "pruning": 1, "variants": 40}
    for _, alt, (root, leaves) in quiz(tmp_path, **options):
        value, read = by_hand(json.loads(brackets(alt)))
        assert root == ("NUMERICAL", f"={value}:0")
        numbered = enumerate(map(int, re.findall(r"\d+", alt)), 1)
        unread = {n: leaf for n, leaf in numbered if leaf not in read}
        assert ticked(leaves) == [f"leaf {n}: {leaf}" for n, leaf in unread.items()]
        skips[tuple(unread)] += 1
    assert skips.total() == 40 and max(skips.values()) <= 10


def test_no_result_is_a_good_guess_for_a_board():
    rows = [next(set_questions(seed, 4, 0, 0, 0)).gaps for seed in range(90)]
    for gaps in zip(*rows, strict=True):
        results = Counter(max(gap.answer, key=gap.answer.get) for gap in gaps)
        assert len(results) == 3 and max(results.values()) < 45


def test_a_quiz_holds_a_lecturers_own_questions_with_pictures(tmp_path):
    named = "A[chance[1/3: 1, 2/3: 2], [-4, 9]]"
    own = {
        "boards": ["XX./OO./...", OandX()],
        "board_trees": Labelled.parse("XOX/OOX/.X."),
        "trees": [named, "min [[1, 2], [3, 4]]"],
        "pruning": ["[[3, 4], [2, ?]]", "min [7, 6]"],
    }
    questions = list(quiz(tmp_path, title="A/B <i>&", variants=2, **own))
    assert [[*map(ticked, fields)] for _, _, fields in questions] == [
        [["X"], ["draw"]],
        [["0:0"], ["1:0"], ["0:0"]],  # O must block at 8, or X wins there
        [["1.666667:0.0051"], ["1.666667:0.0051"], ["-4:0"]],
        [["2:0"], ["2:0"], ["4:0"]],
        [["3:0"], ["leaf 4: ?"]],
        [["6:0"], ["none of them"]],
    ]
    assert LABEL in questions[1][1]
    for question, _, _ in questions:
        assert question.findtext("name/text").startswith("A/B <i>&")
        for part in question.find("questiontext"), question.find("generalfeedback"):
            file = part.find("file")
            assert f'"@@PLUGINFILE@@/{file.get("name")}"' in part.findtext("text")
            assert ElementTree.fromstring(b64decode(file.text)).tag.endswith("svg")


@pytest.mark.skipif(not which("pandoc"), reason="there is no pandoc")
def test_pandoc_reads_the_markdown_with_its_names_as_text(tmp_path):
    title = r"*a* <b> $x$ \input{y} [z](u) @c -- &amp; `d` 'e' #"
    options = {"title": title, "seed": 987, "boards": 1, "trees": 0}
    own = Labelled.parse("XOX/OOX/.X.")
    for path in worksheet(tmp_path / "week 3.md", board_trees=own, **options):
        pandoc = ["pandoc", "--fail-if-warnings", "--wrap=none", path.name]
        subprocess.run([*pandoc, "-o", "a.docx"], cwd=tmp_path, check=True)
        assert sum("media/" in x for x in ZipFile(tmp_path / "a.docx").namelist()) == 2
        html = subprocess.check_output([*pandoc, "--mathml"], cwd=tmp_path)
        page = BeautifulSoup(html, "html.parser")
        assert page.h1.text in (title, f"Key: {title} (seed 987)")
        assert ("987" in page.text) == ("key" in path.name)
        assert page.select("img")[1]["alt"] == f"The tree of {LABEL}"


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"title": "x" * 81}, ValueError, "1 to 80"),
        ({"variants": 301}, TooBig, "at most 300"),
        ({"boards": [OandX((4, 4))]}, ValueError, "3x3"),
        ({"board_trees": [OandX()]}, TooBig, "45 nodes"),
        ({"trees": "[?, ?]"}, ValueError, "no value"),
    ],
)
def test_a_bad_request_writes_nothing(options, error, words, tmp_path):
    with pytest.raises(error, match=words):
        worksheet(tmp_path / "a.xml", **options)
    assert not list(tmp_path.iterdir())
