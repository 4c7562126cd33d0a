"""Whatever is copied along with a position, no reader gives some other position."""

from itertools import product
from random import Random

import pytest

from oandx import ConnectFour, Draughts, Go, OandX, PositionError, Tree

BEFORE = ["1.", "2.", "3)", "(1)", "[2]", "a)", "(b)", "-", "*", "#1", "Q 1:", "3"]
AFTER = ["4", "(3)", "[1]", "= 3", "1-0", "1/2", "-1", "?", "!", "***", "12-16"]
EITHER = [
    "depth=4",
    "alpha=-inf, beta=inf",
    "see above",
    "Question",
    "Answer:",
    "(5 marks)",
    "score: 2",
    "(0, 5)",
]


def played(start, rng):
    for _ in range(rng.randint(4, 6)):
        start = start.play(rng.choice(start.moves())) if start.moves() else start
    return start


def samples(game, rng):
    if game is Tree:
        tree = Tree.random(depth=rng.randint(2, 3), seed=rng.randrange(100))
        return tree, [str(tree), str(tree).replace(",", "")]
    position = played(Go(3) if game is Go else game(), rng)
    text = str(position)
    if game is ConnectFour:
        grid = str(game.parse(position.cells))
        return position, [text, ",".join(text), grid, grid.replace("/", "\n")]
    if game is OandX:
        rows = text.split("/")
        spaced = "\n".join(map(" ".join, rows))
        return position, [text, "\n".join(rows), spaced, str([*map(list, rows)])]
    return position, [text]


@pytest.mark.parametrize("game", [OandX, Tree, ConnectFour, Draughts, Go])
def test_stray_text_gives_the_position_or_a_refusal(game):
    rng = Random(0)
    for _ in range(3):
        position, texts = samples(game, rng)
        for text in texts:
            assert game.parse(text) == position
            gaps = [" ", "\n", "\n\n", "; "] + [", "] * (game is not ConnectFour)
            typed = [a + gap + text for a, gap in product(BEFORE + EITHER, gaps)]
            typed += [text + gap + b for b, gap in product(AFTER + EITHER, gaps)]
            for each in typed:
                try:
                    found = game.parse(each)
                except PositionError:
                    continue
                assert found == position or is_part_of_it(game, text, each), each


def is_part_of_it(game, text, typed):
    """Some additions are the notation itself: one more piece."""
    extra = typed.replace(text, "")
    return game is Draughts and extra in (", 4", ", 12-16")


@pytest.mark.parametrize(
    "text",
    [
        "minimising [[3, 12], [2, 4]]",
        "Minimizing player:\n[[3, 12], [2, 4]]",
        "min-player: [[3, 12], [2, 4]]",
        "min_value([[3, 12], [2, 4]])",
        "# min moves first\n[[3, 12], [2, 4]]",
        "[[3, 12], [2, 4]]  # root is MIN",
        "[[3, 12], [2, 4]]  # min node",
        "[[3, 12],\n [2, 4]]  # min player",
        "Minimising player\n  B: 3, 12\n  C: 2, 4",
    ],
)
def test_a_hint_that_min_starts_is_never_read_as_max(text):
    with pytest.raises(PositionError):
        Tree.parse(text)


def test_words_about_min_are_kept_where_they_leave_no_doubt():
    for text in [
        "mint[[3, 12], [2, 4]]",
        "minimax([[3, 12], [2, 4]])",
        "# max, then min\n[[3, 12], [2, 4]]",
        "[[3, 12],  # a min node\n [2, 4]]  # a min node",
    ]:
        assert Tree.parse(text).player == "max"
    assert Tree.parse("min_value([[3, 12], [2, 4]])", player="min").player == "min"
