"""The questions of lesson 1."""

from math import factorial

from oandx import OandX, draw, game_tree, predict, watch

POSITION = OandX.parse("..X/XOO/.OX")


def count_games(position):
    """How many ways the game can go."""
    if position.winner() is not None:
        return 1
    total = 0
    for move in position.moves():
        after = position.play(move)
        total += count_games(after)
    return total


def ask_copied_board():
    blank = [[".", ".", "."], [".", ".", "."], [".", ".", "."]]
    trial = list(blank)
    trial[1][1] = "X"
    return predict(
        "What is in the centre of `blank` now?",
        f'`"{blank[1][1]}"`',
        choices={
            '`"."`': "We meant to change only `trial`, but both have changed.",
            '`"X"`': "The trial changed the real board.",
        },
        then=[
            "`list(blank)` made a new outer list, which holds the same three rows. To "
            "copy a board, copy each row.",
            draw([blank, trial], captions=["blank", "trial"]),
        ],
    )


def ask_leaves_in_the_picture():
    tree = game_tree(POSITION)
    leaves = [node for node in tree if tree.out_degree(node) == 0]
    return predict(
        "How many leaves has the tree above?",
        len(leaves),
        then=[
            "Four are on the bottom level. Two are a level higher, because play stops "
            "at a win.",
            draw([tree.nodes[node]["position"] for node in leaves]),
        ],
    )


def ask_next_move_searched():
    return predict(
        "`count_games` has just played X's first move, cell 0. Which move does it "
        "play next?",
        "O's first reply to cell 0",
        choices={
            "X's second move, cell 1": "The loop waits until the call for cell 0 has "
            "returned.",
            "O's first reply to cell 0": "The call for cell 0 must finish first.",
        },
        then=[
            "This is the stepper, which shows a function at work. Press Next.",
            watch(count_games, POSITION),
        ],
    )


def ask_games_in_all():
    games, fillings = count_games(OandX()), factorial(9)
    return predict(
        "On the empty board, X has 9 moves, O has 8 replies, and so on. "
        f"9 × 8 × … × 1 is {fillings:,}. How many games are there?",
        "fewer" if games < fillings else "that many",
        choices={
            "fewer": "Many games end before the board is full.",
            "that many": "That counts ways to fill the board. Play stops at a win.",
            "more": "No node has more children than it has empty cells.",
        },
        then=f"`count_games` has just played them all, and found {games:,}.",
    )
