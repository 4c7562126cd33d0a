"""The practice exam's short questions."""

from itertools import count

from oandx import Tree, draw, game_tree, negamax, predict

TREE = "P[Q[S[-3, 2], 5], R[4, T[-6, U[1, -8]]]]"


def ask_paper_negamax():
    tree = Tree.parse(TREE)
    return predict(
        "State the value that negamax returns at Q.",
        negamax(tree.play(0)),
        about=tree,
        then=[
            "Min is to move at Q, so negamax returns the value for min.",
            draw(game_tree(tree), values="mover"),
        ],
    )


def ask_paper_call_stack():
    return predict(
        "Negamax searches from P. State the greatest number of its calls that are on "
        "the call stack at one time.",
        1 + max(map(len, game_tree(Tree.parse(TREE)))),
        then="The stack holds one path from the root. The longest is P, R, T, U and a "
        "leaf, which has a call too.",
    )


def ask_paper_growth():
    branching, depth, faster = 12, 6, 2000
    more = next(n for n in count() if branching ** (n + 1) > faster)
    return predict(
        f"The branching factor is {branching}. A program completes a search of depth "
        f"{depth} in exactly the time allowed. What depth can it complete on a "
        f"computer that is {faster:,} times faster?",
        depth + more,
        then=f"Each extra move multiplies the work by {branching}. Depth "
        f"{depth + more} needs {branching**more:,} times the work, and the next depth "
        f"needs {branching ** (more + 1):,} times.",
    )
