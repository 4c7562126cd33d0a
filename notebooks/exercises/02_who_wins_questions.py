"""The questions of lesson 2."""

from oandx import (
    OandX,
    count_calls,
    do_ai_turn,
    draw,
    evaluate,
    flipbook,
    game_tree,
    predict,
    watch,
)
from oandx.course.drawing.levels import level_by_level

POSITION = OandX.parse("..X/XOO/.OX")


def ask_o_to_escape():
    start = OandX.parse("XO./X../...")
    blocked = start.play(6)
    return predict(
        "You are O. If X plays well, can you avoid losing?",
        "no" if evaluate(start) == "X" else "yes",
        choices={
            "yes": "You can block once, but see what follows.",
            "no": "The game is lost before you move.",
        },
        about=start,
        then=flipbook(
            [blocked, draw(blocked.play(4), marks=[5, 8])],
            captions=[
                "O must block the left column. Press Next.",
                "X takes the centre, and has two threats. O can block only one.",
            ],
        ),
    )


def ask_result_at_the_root():
    tree = game_tree(POSITION)
    pages = level_by_level(tree, "winner")
    return predict(
        "Here is the tree from the last lesson. Who wins at the root?",
        evaluate(POSITION),
        choices={
            "X": "X wins at two leaves, but O will allow neither.",
            "O": "O wins at two leaves, but X can avoid both.",
            "draw": "Each player can avoid losing.",
        },
        about=pages[0],
        then=flipbook(
            pages[1:],
            captions=[
                "With one cell left, X has no choice. Press Next.",
                "O has two moves on each board, and takes the better result for O.",
                "X chooses among losing, drawing and losing.",
            ],
        ),
    )


def ask_stop_at_a_draw():
    return predict(
        "A win makes the search return at once. Could it do that for a draw too?",
        "no",
        choices={
            "yes": "After a draw, a later move might still win.",
            "no": "After a draw, a later move might still win. Nothing beats a win.",
        },
        then=[
            "Step through this search. X finds a draw, goes on, finds a win, and then "
            "skips the last move.",
            watch(evaluate, OandX.parse(".OO/.XX/.XO")),
        ],
    )


def ask_empty_board_result():
    return predict(
        "Who wins noughts and crosses, from the empty board?",
        evaluate(OandX()),
        choices={
            "X": "Going first helps, but O has an answer to everything.",
            "O": "O can win only if X makes a mistake.",
            "draw": "Neither player can force a win.",
        },
        then=f"`evaluate` took {count_calls(evaluate, OandX()):,} calls to find that. "
        "It is a proof, because every move that could matter was tried.",
    )


def ask_cell_of_the_machine():
    nearly = OandX.parse("..O/X../OXX")
    return predict(
        "The machine is O, and plays the first winning move that it finds. Which "
        "cell does it take?",
        do_ai_turn(nearly).last_move,
        choices={
            0: "It makes two threats, so it wins with optimal play.",
            1: "That wins in the end, but the machine finds another win first.",
            4: "That wins at once, but the machine finds another win first.",
            5: "That loses: X would take the centre, with two threats.",
        },
        about=nearly,
        then="It does not take the win in cell 4. That is no bug: we never said that "
        "a quick win is better than a slow one.",
    )
