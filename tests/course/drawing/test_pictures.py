"""Stills, charts, tables and worksheets."""

import re
import shutil
import subprocess
from collections import defaultdict
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest
from PIL import Image

from oandx import (
    Chess,
    ConnectFour,
    Draughts,
    Go,
    OandX,
    TooBig,
    Tree,
    bar_chart,
    draw,
    flipbook,
    game_tree,
    line_chart,
    table,
    worksheet,
)
from oandx.course.drawing.trees.tidy import tidy
from oandx.course.publish.worksheet import _questions
from oandx.course.words import amount, number

BOARD = OandX.parse("..X/XOO/.OX")
MAGIC = {"svg": b"<svg", "png": b"\x89PNG", "pdf": b"%PDF"}


def words_in(picture, tmp_path):
    picture.save(path := tmp_path / "picture.svg")
    texts = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    return [text.text for text in texts]


def test_a_board_shows_its_cell_numbers_and_whose_turn_it_is(tmp_path):
    assert words_in(draw(BOARD), tmp_path) == ["0", "1", "6", "X to move"]
    assert words_in(draw(BOARD.play(0).play(1)), tmp_path) == ["6", "O has won"]
    assert "layer 3" in words_in(draw(OandX((4, 4, 4))), tmp_path)


@pytest.mark.parametrize(
    "start", [OandX((2, 3, 4)), ConnectFour(), Draughts(), Chess(), Go(1), Go(19)]
)
def test_every_game_saves_in_every_format(start, tmp_path):
    position = start.play(start.moves()[0])
    assert f"{position.player.capitalize()} to move" in position._repr_html_()
    for ending, magic in MAGIC.items():
        draw(position).save(path := tmp_path / f"board.{ending}")
        assert path.read_bytes().startswith(magic)


@pytest.mark.parametrize(
    ("view", "labels"),
    [
        ("mover", ["0", "for X", "+1", "for O", "0", "for O", "+1", "for O"]),
        ("max", ["0", "for X", "−1", "for X", "0", "for X", "−1", "for X"]),
        ("winner", ['"draw"', '"O"', '"draw"', '"O"']),
    ],
)
def test_a_tree_says_whose_view_each_value_is_from(view, labels, tmp_path):
    top = game_tree(BOARD).subgraph([(), (0,), (1,), (6,)])
    words = words_in(draw(top, values=view), tmp_path)
    headings = ["X", "O", "to move"]
    words = [word for word in words if word not in headings]
    values = [word for word in words if not re.match("move|↑|The|.* up", word)]
    assert values == labels


@pytest.mark.parametrize(
    ("board", "rules"),
    [
        (OandX.parse("XOX/.O."), "2x3 board, 2 in a row"),
        (OandX((4, 4), 3), "4x4 board, 3 in a row"),
        (OandX((3, 3), 2), "3x3 board, 2 in a row"),
    ],
)
def test_an_unusual_board_states_its_size_and_what_wins(board, rules, tmp_path):
    assert rules in words_in(draw(board), tmp_path)
    assert rules in board._repr_html_()


def test_a_big_tree_is_folded_and_accounts_for_every_node(tmp_path):
    tree = game_tree(OandX.parse("XO./X../..."))
    words = words_in(draw(tree), tmp_path)
    drawn = sum(word.endswith(("for X", "for O")) for word in words)
    folded = sum(int(word.split()[0]) for word in words if word.endswith(" below"))
    assert drawn < 30
    assert drawn + folded == len(tree)


def test_nodes_never_overlap_and_parents_sit_over_their_children():
    rng = Random(0)
    for _ in range(50):
        children, depth = defaultdict(list), {0: 0}
        for node in range(1, 40):
            children[parent := rng.randrange(node)].append(node)
            depth[node] = depth[parent] + 1
        x = tidy(0, children.__getitem__)
        for a, b in pairwise(sorted(x, key=lambda n: (depth[n], x[n]))):
            assert depth[a] != depth[b] or x[b] - x[a] > 0.999
        for parent, below in children.items():
            if below:
                assert x[parent] == pytest.approx((x[below[0]] + x[below[-1]]) / 2)


def test_text_stays_text(tmp_path):
    nasty = '<script>"&'
    assert nasty in words_in(draw([BOARD], captions=[nasty]), tmp_path)
    for thing in [draw([BOARD], captions=[nasty]), table([nasty], [[nasty]])]:
        assert "<script>" not in thing._repr_html_()
    assert flipbook([BOARD], captions=[nasty])._repr_html_().count("<script>") == 1


def test_numbers_in_words():
    assert [number(v) for v in (1, -0.0, -0.25, 0.9999)] == [
        "+1",
        "0",
        "−0.25",
        "+0.999",
    ]
    assert [amount(v) for v in (549946, 10**360, 2.015e21)] == [
        "549,946",
        "10³⁶⁰",
        "2.0 × 10²¹",
    ]


def test_charts_put_their_figures_in_their_text_alternative():
    lines = line_chart({"a": [1, 30, 900]}, title="T", x="depth", y="nodes", log="y")
    assert "a ends at 900" in lines._repr_html_()
    assert "b: 18,297" in bar_chart({"b": 18297}, title="T", x="calls")._repr_html_()


def test_the_names_of_lines_that_end_together_do_not_overlap():
    lines = {"average": {1: 360_000, 10: 110_000, 100: 124_000}}
    chart = line_chart(lines, level=("true", 128_000), title="T", x="x", y="y", log="x")
    chart._figure.draw_without_rendering()
    first, second = (name.get_window_extent() for name in chart._figure.axes[0].texts)
    assert not first.overlaps(second)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: draw([BOARD] * 121), TooBig, "slice"),
        (lambda: draw([BOARD], captions=["a", "b"]), ValueError, "one for each"),
        (lambda: draw(BOARD, marks=[9]), ValueError, "no cell 9"),
        (lambda: draw(game_tree(BOARD), values="X"), ValueError, "values must be"),
        (lambda: draw(BOARD).save("no/such/x.svg"), FileNotFoundError, "no folder"),
        (lambda: table(["a"], [[1, 2]]), ValueError, "Row 1"),
        (lambda: worksheet("x.pdf", trees=99), TooBig, "at most 30"),
    ],
)
def test_slips_are_explained(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_tree_shows_its_leaves_and_names(tmp_path):
    words = words_in(draw(Tree.parse("A[B[3, -inf], c=2]")), tmp_path)
    assert {"A", "B", "c", "3", "−∞", "2"} <= set(words)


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
        (question,) = _questions(seed, 0, 0, 1, 0)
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


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs poppler's pdftoppm")
def test_a_worksheet_prints_in_black_and_white_and_states_its_conventions(tmp_path):
    for pdf in worksheet(tmp_path / "sheet.pdf", trees=0, pruning=1):
        text = subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")
        assert "for the player to move" in " ".join(text.split())
        subprocess.run(["pdftoppm", "-png", "-r", "40", pdf, pdf], check=True)
    pages = list(tmp_path.glob("*.png"))
    assert len(pages) >= 2
    for page in pages:
        assert all(r == g == b for _, (r, g, b) in Image.open(page).getcolors(10**6))
