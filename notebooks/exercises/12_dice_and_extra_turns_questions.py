"""Lesson 12's questions."""

from dataclasses import replace

from oandx import Tree, draw, expectiminimax, game_tree, predict
from oandx.course.checker.find_tasks import find_task

GAMBLE = "[{}, chance[0.75: {}, 0.25: {}]]"
LEAVES = 4, 1, 9


def _for_max(tree):
    return expectiminimax(tree) * (1 if tree.player == "max" else -1)


def ask_one_chance_node():
    tree = Tree.parse(GAMBLE.format(*LEAVES))
    return predict(
        "What is the chance node worth to max?",
        _for_max(tree.play(1)),
        choices={
            1: "That is the most likely leaf, but the 9 counts too.",
            3: "",
            5: "That would be right if the two were equally likely.",
            9: "Max cannot choose what the die shows.",
        },
        about=tree,
        then=[
            "0.75 × 1 + 0.25 × 9 = 3, although no leaf is 3. So max takes the 4.",
            draw(game_tree(tree), values="max"),
        ],
    )


def ask_sign_after_roll():
    return predict(
        "The chance node is worth −⅓ to its player, Red. What is the move “roll” worth "
        "to Red?",
        "−⅓",
        choices={
            "+⅓": "Negamax would say that. But the value is already for Red.",
            "−⅓": "The player has not changed, so the sign does not change.",
        },
    )


def ask_walk_or_roll():
    return predict(
        "Red needs 8 squares, and Blue needs 4. On average a roll goes 2 squares, the "
        "same as a walk. What should Red do?",
        "roll",
        choices={
            "walk": "Blue can be home in two turns. Can Red, after a walk?",
            "roll": "Losing by one square is no better than losing by six.",
            "either": "The aim is to win, and not to go far on average.",
        },
        then="By the end of the lesson, we can calculate what each choice is worth.",
    )


def ask_kalah_ending():
    any_state = find_task("extra_turns").cases()[0]  # The exercise has the rules.
    start = replace(any_state, mine=(0, 2, 1, 3), theirs=(0, 0, 1, 5), player="South")
    after = start.play(1)
    return predict(
        "South empties pit 1. Who wins?",
        {1: "South", 0: "nobody", -1: "North"}[expectiminimax(after)],
        choices={
            "South": "South moves again, and must drop a seed on North's side.",
            "nobody": "The last seed lands in the store. What must South do next?",
            "North": "South must move again, and that gives North a seed.",
        },
        about=draw(start),
        then=[
            "Follow North's win up the left branch. Its sign changes only once. Plain "
            "negamax changes it at both moves, and so calls pit 1 a win for South.",
            draw(game_tree(start), values="mover"),
        ],
    )


def ask_squared_leaves():
    squared = Tree.parse(GAMBLE.format(*(leaf**2 for leaf in LEAVES)))
    moves = ["the single leaf", "the chance node"]
    return predict(
        "Max took the 4 here. Now square each leaf, which keeps their order. What "
        "does max take?",
        moves[max([0, 1], key=lambda move: _for_max(squared.play(move)))],
        choices=moves,
        about=Tree.parse(GAMBLE.format(*LEAVES)),
        then=[
            draw(game_tree(squared), values="max"),
            "An average depends on the sizes of the values. So with chance, an "
            "evaluation function should be in proportion to the expected utility.",
        ],
    )
