"""Noughts and crosses boards, typed in the ways that people type them."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oandx import OandX, PositionError


def played(moves, shape=(3, 3), k=None):
    board = OandX(shape, k)
    for move in moves:
        board = board.play(move)
    return board


BOARD = played([0, 2, 4, 7])  # X.O/.X./.O.
ROWS = [["X", "", "O"], ["", "X", ""], ["", "O", ""]]
CUBE = played([0, 13, 26], (3, 3, 3))
LAYERS = [["X..", "...", "..."], ["...", ".O.", "..."], ["...", "...", "..X"]]


@pytest.mark.parametrize(
    "typed",
    [
        "X.O/.X./.O.",
        "x.o/.x./.o./",
        "X.O.X..O.",
        "X.O .X. .O.",
        "X.O, .X., .O.",
        "X.O / .X. / .O.",
        "X.O\\.X.\\.O.",
        "X.O/\n.X./\n.O.",
        "X O/ X / O ",
        "X O\n X \n O ",
        "X . O . X . . O .",
        "X . O / . X . / . O .",
        "X-O|-X-|-O-",
        "X|.|O|.|X|.|.|O|.",
        "|X|.|O|.|X|.|.|O|.|",
        "X||O||X|||O|",
        "x,b,o,b,x,b,b,o,b",
        "X,_,O;_,X,_;_,O,_",
        "X.0/.X./.0.",
        "\r\n\tX . O\r\n\t. X .\r\n\t. O .\r\n\r\n",
        "X.O\r.X.\r.O.",
        "X.O\n\n.X.\n\n.O.",
        "X.O\n.X.\n \n.O.",
        "X.O\\n.X.\\n.O.",
        "X,,O\n,X,\n,O,",
        "X;;O\n;X;\n;O;",
        "X\t\tO\n\tX\t\n\tO\t",
        "X,.,O,\n.,X,.,\n.,O,.",
        "X| |O|\n |X| |\n |O| |",
        " X |   | O\n---+---+---\n   | X |\n---+---+---\n   | O |",
        " X |   | O\n-----------\n   | X |\n-----------\n   | O |",
        " X |   | O\n---|---|---\n   | X |\n---|---|---\n   | O |",
        "X| |O\n-+-+-\n |X| \n-+-+-\n |O| ",
        "X| |O\n- - - - -\n |X| \n- - - - -\n |O| ",
        "X.O\n---\n.X.\n---\n.O.",
        "---\nX.O\n.X.\n.O.\n---",
        "_X_|___|_O_\n___|_X_|___\n   | O |   ",
        "   |   |\n X |   | O\n___|___|___\n   |   |\n   | X |\n___|___|___\n"
        "   |   |\n   | O |\n   |   |",
        "+-+-+-+\n|X| |O|\n+-+-+-+\n| |X| |\n+-+-+-+\n| |O| |\n+-+-+-+",
        "---------\n| X _ O |\n| _ X _ |\n| _ O _ |\n---------",
        "┌─┬─┬─┐\n│X│ │O│\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│ │O│ │\n└─┴─┴─┘",
        "| X |   | O |\n|---|---|---|\n|   | X |   |\n|   | O |   |",
        "---------------\n| X ||   || O |\n---------------\n|   || X ||   |\n"
        "---------------\n|   || O ||   |\n---------------\n",
        "X|_|O\n_|X|_\n_|O| ",
        "[X][ ][O]\n[ ][X][ ]\n[ ][O][ ]",
        "  a b c\n3 X . O\n2 . X .\n1 . O .",
        "    1   2   3\nA | X |   | O |\nB |   | X |   |\nC |   | O |   |",
        "X1O/3X5/6O8",
        "X | 2 | O\n4 | X | 6\n7 | O | 9",
        "X 8 O\n4 X 6\n1 O 3",
        "✕·◯/·✕·/·◯·",
        "❌⬜⭕\ufe0f\n⬜❌⬜\n⬜⭕⬜",
        "\ufeffＸ．Ｏ／．Х．／．О．\u200b",
        "X\u00a0–\u00a0O\n—\u00a0X\u00a0—\n−\u00a0O\u00a0−",
        '"X.O/.X./.O."',
        "“X.O/.X./.O.”.",
        "`X.O/.X./.O.`",
        "```text\nX.O\n.X.\n.O.\n```",
        'board = """\nX.O\n.X.\n.O.\n"""',
        'Out[3]: OandX.parse("X.O/.X./.O.")',
        "X.O/.X./.O. (X to move)",
        "'X.O', '.X.', '.O.'",
        "> X . O\n> . X .\n> . O .",
        "|  |  |  |\n| --- | --- | --- |\n| X |  | O |\n|  | X |  |\n|  | O |  |",
        "| 1 | 2 | 3 |\n|:-:|:-:|:-:|\n| X | | O |\n| | X | |\n| | O | |",
        "| |1|2|3|\n|-|-|-|-|\n|a|X| |O|\n|b| |X| |\n|c| |O| |",
        "[[X, EMPTY, O], [EMPTY, X, EMPTY], [EMPTY, O, EMPTY]]",
        dict(enumerate("X O X  O ", start=1)),
        "[[X, _, O], [_, X, _], [_, O, _]]",
        '[["X", null, "O"], [null, "X", null], [null, "O", null]]',
        "board = [['X', ' ', 'O'],  # top\n [' ', 'X', ' '],\n [' ', 'O', ' '],\n]",
        "\n".join(map(str, ROWS)),
        str(np.array(ROWS)),
        repr(np.array(ROWS)),
        str([list(row) for row in np.array(ROWS)]),
        ROWS,
        np.array(ROWS),
        ("X", None, "O", None, "X", None, None, "O", None),
        ["X", 1, "O", 3, "X", 5, 6, "O", 8],
        [["X", 0, "O"], [0, "X", 0], [0, "O", 0]],
        ["X.O", ".X.", ".O."],
        ["X O", " X ", " O "],
        [[f" {cell:1} " for cell in row] for row in ROWS],
        BOARD,
    ],
    ids=repr,
)
def test_a_flat_board(typed):
    assert OandX.parse(typed) == BOARD


@pytest.mark.parametrize(
    "typed",
    [
        "X../.../...//.../.O./...//.../.../..X",
        "X../.../...\n.../.O./...\n.../.../..X",
        "X............O............X",
        "X..\n...\n...\n\n...\n.O.\n...\n \n...\n...\n..X\n",
        "Layer 1:\nX..\n…\n…\nLayer 2:\n…\n.O.\n…\nLayer 3:\n…\n…\n..X",
        "X.. ... ...\n... .O. ...\n... ... ..X",
        "X . .   . . .   . . .\n. . .   . O .   . . .\n. . .   . . .   . . X",
        "X . . | . . . | . . .\n. . . | . O . | . . .\n. . . | . . . | . . X",
        LAYERS,
        ["/".join(layer) for layer in LAYERS],
        [[list(row) for row in layer] for layer in LAYERS],
        str(np.array([[list(row) for row in layer] for layer in LAYERS])),
    ],
    ids=repr,
)
def test_a_cube(typed):
    assert OandX.parse(typed) == CUBE


@pytest.mark.parametrize(
    ("typed", "options", "board"),
    [
        ("X.O\n---\n.X.", {}, played([0, 2, 7])),
        ("XOX/.O.", {}, played([0, 4, 2, 1], (2, 3))),
        ("XO\n X", {"shape": (2, 2)}, played([0, 1, 3], (2, 2))),
        ("---\n---\n---", {}, OandX()),
        ("---|---|---", {}, OandX()),
        ("0 1 2\n3 4 5\n6 7 8", {}, OandX()),
        ([[0] * 3] * 3, {}, OandX()),
        (" | | \n |X| \n | | ", {}, played([4])),
        (["X  ", " O ", "   "], {}, played([0, 4])),
        ("   \n X \n   ", {}, played([4])),
        ("X\t\t\n\t\t\n\tO\t", {}, played([0, 7])),
        ("1X3/456/789", {}, played([1])),
        ("X O X\nX O O\nO X X", {}, played([0, 1, 2, 4, 3, 5, 7, 6, 8])),
        ("X---\n----\n---O", {}, played([0, 11], (3, 4))),
        (
            "X| | |O\n-+-+-+-\n |X| | \n-+-+-+-\n | |O| ",
            {},
            played([0, 3, 5, 10], (3, 4)),
        ),
        ("X 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 O", {}, played([0, 15], (4, 4))),
        ("X" + "." * 63, {"shape": (4, 4, 4)}, played([0], (4, 4, 4))),
        ("X...\n" + "....\n" * 15, {"shape": [4, 4, 4]}, played([0], (4, 4, 4))),
        ("X.O..", {"shape": (1, 5), "k": 3}, played([0, 2], (1, 5), 3)),
        ("X.../..../..../...., 3 in a row", {}, played([0], (4, 4), 3)),
        ('OandX.parse("X.....", shape=(2, 3), k=3)', {}, played([0], (2, 3), 3)),
    ],
    ids=repr,
)
def test_other_boards(typed, options, board):
    assert OandX.parse(typed, **options) == board


@pytest.mark.parametrize(
    "typed",
    [
        "XO./.../... (O to move)",
        "O to play: XO./.../...",
        "XO.\n...\n...\nO's turn.",
        "Next: o\nXO.\n...\n...",
        'OandX.parse("XO./.../...", player="O")',
    ],
)
def test_the_text_may_say_that_o_is_to_move(typed):
    board = OandX.parse(typed)
    assert board == OandX.parse(".O./.../...").play(0)
    assert board == OandX.parse("XO./.../...", player="o")
    assert str(board) == "XO./.../... (O to move)"


@pytest.mark.parametrize(("x", "o"), [(1, -1), (1, 2), (2, 1)])
def test_a_board_of_numbers(x, o):
    array = np.array([[x, 0, o], [0, x, 0], [0, o, 0]])
    values = [array, array.tolist(), list(array.flat), array / 1]
    rows = [[str(cell) for cell in row] for row in array]
    texts = ["\n".join(map(gap.join, rows)) for gap in " ,\t|"]
    for typed in [*values, *map(str, values), *map(repr, values), *texts]:
        assert OandX.parse(typed, marks={"X": x, "O": o}) == BOARD
        with pytest.raises(PositionError, match="marks="):
            OandX.parse(typed)


def looped():
    rows = []
    rows.append(rows)
    return rows


@pytest.mark.parametrize(
    ("typed", "options", "cause"),
    [
        (" \n", {}, "empty"),
        ([], {}, "empty"),
        (None, {}, "'None' is not a board"),
        ({"X", "O"}, {}, "type set"),
        ({0: "X"}, {}, "no names or keys"),
        ("X.O/.X/.O.", {}, "Row 2 is too short"),
        ("X--\n----\n--O", {}, "Row 2 is too long"),
        ("X../.../...//.../.../..", {}, "Row 3 of layer 2 is too short"),
        ("X../.../...//.../...", {}, "Layer 2 has 2 rows"),
        ("X..//...//...", {}, "single /"),
        ("X.O.X..O", {}, "8 cells is not square"),
        ("." * 64, {}, "8x8 or 4x4x4"),
        ("X..\n" + "...\n" * 8, {}, "blank line between layers"),
        ("X.O\n---\n.X.\n.O.", {}, "unclear"),
        ("X,O,\n,X,\n", {}, "unclear"),
        ("X,,O\n,X,\n", {}, "empty row missing"),
        ("X\tO\n\tX", {}, "empty row missing"),
        ("XO\n X", {}, "empty row missing"),
        ("X\tO\n\t\nO\tX", {}, "unclear|empty column"),
        ("XO\nXX\nOO", {}, "empty column"),
        ("1\n" * 1_000_000, {}, "too long"),
        ("X../.../...\n.O./.../...", {}, "2 boards, or the layers of one"),
        ("- X O .\n- . X .\n- . . .", {}, "bullet"),
        ("• X O .\n• . X .\n• . . .", {}, "bullet"),
        ("XO.\n.X.\n...\n***", {}, "all empty cells"),
        ("1 2 3\nX O X\nO X O\nO X O", {}, "heading"),
        ("1 2 0/0 1 0/0 0 0", {"marks": {"X": 1, "O": -1}}, "holds '2'"),
        ({"board": "XO.......", "player": "O"}, {}, "no names or keys"),
        ("X.O/.Z./.O.", {}, "'Z' is not a mark"),
        ("X.O/.★./.O.", {}, "black star"),
        ("my board", {}, "'my' is not a mark"),
        (["X", "free", "O"] * 3, {}, "'free' is not a mark"),
        ("O X\n X\nO", {}, "Spaces alone"),
        ("XO X  O  ", {}, "Spaces alone"),
        ("X O\nO X", {}, "Spaces alone"),
        ("2 0 1\n0 1 0\n0 0 0", {}, "which digit is X"),
        ("1../.../...", {}, "which digit is X"),
        ([[1, 0, -1], [0, 0, 0], [0, 0, 0]], {}, "which digit is X"),
        ("0XO/XOX/XOX", {}, "could be an O or an empty cell"),
        ("[['X', '', ''], ['', '', '']", {}, "not closed"),
        ([["X", "", ""], "", "", ""], {}, "both cells and lists"),
        ([[[["."] * 2] * 2] * 2] * 2, {}, "two or three dimensions"),
        ("__import__('os').getcwd()", {}, "no names or keys"),
        ("XX./X../O..", {}, "X has too many marks: X has 3 and O has 1"),
        ("OO./.../...", {}, "O has too many marks"),
        ("XO./XO./XO.", {}, "Both players have a line"),
        ("XXX/OO./O..", {}, 'O is to move, with player="O"'),
        ("OOO/XX./XX.", {}, "Play went on after a win"),
        ("XXX./OO.O/XXX./O.O.", {"k": 3}, "no single last move"),
        ("X../.../...", {"player": "X"}, "cannot be X's turn"),
        ("X../.../...", {"player": "max"}, 'must be "X" or "O"'),
        ("XO./.../... O to move", {"player": "X"}, "both X and O"),
        ("X../.../...", {"shape": (4, 4)}, "4x4, but the board has 3x3"),
        ("X../...", {"shape": (3, 2)}, "3x2, but the board has 2x3"),
        ("X../.../...", {"k": 4}, "from 1 to 3"),
        ("/".join(["." * 21] * 21), {}, "too big"),
        ("." * 2_000_001, {}, "too long"),
        ("[" * 5000, {}, "nested too deeply"),
        (looped(), {}, "nested too deeply"),
        ([[["."] * 1000] * 1000] * 1000, {}, "too big"),
    ],
    ids=lambda value: repr(value)[:40] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(typed, options, cause):
    with pytest.raises(PositionError, match=cause):
        OandX.parse(typed, **options)


@pytest.mark.parametrize(("shape", "k"), [((3, 3), 3), ((2, 4), 2), ((1, 7), 2)])
def test_exactly_the_boards_that_play_can_reach_are_accepted(shape, k):
    reached, fresh = set(), {OandX(shape, k)}
    while fresh:
        reached |= {("".join(board.cells), board.player) for board in fresh}
        fresh = {board.play(move) for board in fresh for move in board.moves()}
    swap = str.maketrans("XO", "OX")
    reached |= {(cells.translate(swap), who.translate(swap)) for cells, who in reached}

    accepted = set()
    for marks in itertools.product("XO.", repeat=shape[0] * shape[1]):
        for player in "XO":
            try:
                board = OandX.parse("".join(marks), player=player, shape=shape, k=k)
            except PositionError:
                continue
            accepted.add(("".join(board.cells), board.player))
    assert accepted == reached


def test_str_and_repr_read_back_on_random_play():
    chance = random.Random(1)
    small = [s for n in (2, 3) for s in itertools.product(range(1, 5), repeat=n)]
    for shape in [*small, (9, 3), (1, 9), (9, 1), (2, 20)]:
        for player in "XO":
            k = chance.choice([None, chance.randint(1, max(shape))])
            board = OandX.parse("." * np.prod(shape), shape=shape, k=k, player=player)
            while True:
                assert OandX.parse(str(board)) == board
                if not board.moves():
                    assert OandX.parse(repr(board)).winner() == board.winner()
                    break
                board = board.play(chance.choice(board.moves()))


PIECES = [*"XXOO..0129-_|/\\,; \t\n+[]()'\":=#a²", "//", "---", "k=2", " O to move"]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
LISTS = st.recursive(st.none() | st.integers() | SCRAPS, st.lists, max_leaves=9)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text() | SCRAPS | LISTS, st.sampled_from([None, (3, 3), (1, 2), (2, 2, 2)]))
def test_anything_gives_a_board_or_a_position_error(typed, shape):
    try:
        board = OandX.parse(typed, shape=shape)
    except PositionError:
        return
    assert OandX.parse(str(board)) == board
