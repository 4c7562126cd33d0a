"""The questions of lesson 3."""

from math import inf

from oandx import (
    OandX,
    Tree,
    choose_move,
    draw,
    evaluate,
    flipbook,
    game_tree,
    negamax,
    predict,
)
from oandx.course.drawing.levels import level_by_level

POSITION = OandX.parse("..X/XOO/.OX")


def ask_branch_for_max():
    tree = Tree.parse("[[2, 9, 5], [6, 4, 7], [15, 1, 8]]")
    return predict(
        "You are max. Which branch do you take?",
        ["left", "middle", "right"][choose_move(tree)],
        choices={
            "left": "Min would answer with 2. You can be sure of more.",
            "middle": "There you get at least 4, whatever min does.",
            "right": "Min would never give you 15 when it can give you 1.",
        },
        about=tree,
        then=[
            "A branch is only as good as the opponent's best reply to it.",
            draw(game_tree(tree), values="max"),
        ],
    )


def ask_outcome_for_whom():
    won = POSITION.play(0).play(1)
    return predict(
        "O has just won. What does `outcome()` give?",
        won.outcome(),
        choices={
            -1: "It would be X's turn, and X has lost.",
            1: "That is the utility for O, but it would be X's turn.",
        },
        about=won,
        then=[
            "Here is our tree again, from the leaves up. Press Next. An arrow shows a "
            "value as the player above sees it.",
            flipbook(
                level_by_level(game_tree(POSITION), "mover"),
                captions=[
                    "Each leaf is worth its outcome, for the player who would be next.",
                    "X has one move on each open board. −1 for O is +1 for X.",
                    "O negates the values below, and takes the largest. On the left, "
                    "−1 and +1 for X become +1 and −1 for O, so O takes +1.",
                    "X does the same. +1, 0 and +1 for O become −1, 0 and −1.",
                ],
            ),
        ],
    )


def ask_three_moves():
    return predict(
        "In a game with a score, you have three moves. They leave states worth 5, −2 "
        "and 3 to your opponent. What is your state worth to you?",
        max(-value for value in [5, -2, 3]),
        choices={
            -5: "That is the move that your opponent likes best. Negate first.",
            -2: "That is the right move, but −2 is its value for your opponent.",
            2: "For you the moves are worth −5, 2 and −3, and you take the largest.",
            5: "That is for your opponent, and it is the move that you like least.",
        },
    )


def ask_best_so_far():
    starts = {"0": 0, "−1": -1, "minus infinity": -inf, "plus infinity": inf}
    return predict(
        "What should the best so far be, before any move has been tried? It must "
        "suit any game.",
        min(starts, key=starts.get),
        choices={
            "0": "If every move loses, none beats 0, and a lost state looks drawn.",
            "−1": "That suits noughts and crosses, but a score can be lower.",
            "minus infinity": "Any first move beats it.",
            "plus infinity": "No move could ever beat that.",
        },
        then="Python writes it `-inf`. We imported `inf` at the top of the lesson.",
    )


def ask_whose_win():
    ending = OandX.parse("O.X/OXX/...")
    return predict(
        f"`negamax` returns {negamax(ending):+} for a board on which it is O's turn. "
        "Who wins?",
        evaluate(ending),
        choices={
            "X": "+1 meant a win for X in minimax. Here it is for the player to move.",
            "O": "The value is for the player to move.",
            "draw": "A draw is 0, from either side.",
        },
        then="Whenever you see a value, ask whose view it is from.",
    )


def ask_cell_to_take():
    choice = OandX.parse("X.X/.O./OX.")
    afters = {move: choice.play(move) for move in choice.moves()}
    best = choose_move(choice)
    return predict(
        "These are O's four moves from one state. Which should O take?",
        f"cell {best}",
        choices={
            f"cell {move}": "It is X's turn on these boards, so the values are for X."
            for move in afters
        },
        about=draw(
            afters.values(),
            captions=[f"cell {m}: negamax gives {negamax(afters[m])}" for m in afters],
        ),
        then="The optimal move leaves the opponent the lowest value.",
    )


def _impatient(position):
    if position.outcome() is not None:
        return position.outcome()
    return 0.9 * max(-_impatient(position.play(move)) for move in position.moves())


def ask_impatient_loser():
    lost = OandX.parse("XO./X../...")
    moves = [choose_move(lost, search) for search in [_impatient, negamax]]
    return predict(
        "Every move loses for O here. What does O do, if distant results count less?",
        "loses slowly" if moves[0] == 6 else "loses at once",
        choices={
            "loses at once": "A loss shrinks too. Which is larger, −0.9 or −0.729?",
            "loses slowly": "A distant loss is nearer to 0, so it beats a near one.",
        },
        about=lost,
        then=[
            "That gives the opponent more chances to make a mistake. Plain negamax "
            "does not even block.",
            draw(map(lost.play, moves), captions=["impatient", "negamax"]),
        ],
    )
