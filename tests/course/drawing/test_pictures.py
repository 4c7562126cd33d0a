"""Still pictures of boards and trees, and tables."""

import re
from collections import defaultdict
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import pytest

from oandx import (
    Chess,
    ConnectFour,
    Draughts,
    Go,
    OandX,
    TooBig,
    Tree,
    draw,
    flipbook,
    game_tree,
    table,
    worksheet,
)
from oandx.course.drawing.trees.x_positions import tidy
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


def test_six_rows_of_seven_are_drawn_as_connect_four():
    rows = [list(row) for row in ["......."] * 5 + ["XXXXOOO"]]
    assert draw(rows).alt.startswith("ConnectFour")
    assert draw(rows).alt.endswith("X has won.")
    assert draw([list("XO."), list("..."), list("...")]).alt.startswith("OandX")


def test_a_tree_shows_its_leaves_and_names(tmp_path):
    words = words_in(draw(Tree.parse("A[B[3, -inf], c=2]")), tmp_path)
    assert {"A", "B", "c", "3", "−∞", "2"} <= set(words)


def test_a_failed_save_leaves_the_old_picture(tmp_path, monkeypatch):
    def fail(figure, file, **_):
        file.write(b"half")
        raise KeyboardInterrupt

    (path := tmp_path / "board.png").write_bytes(b"old")
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", fail)
    with pytest.raises(KeyboardInterrupt):
        draw(OandX()).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
