"""The questions of lesson 4."""

from itertools import accumulate

from oandx import (
    Chess,
    OandX,
    Tree,
    count_calls,
    draw,
    estimate,
    game_tree,
    negamax,
    perft,
    predict,
)

POSITION = OandX.parse("..X/XOO/.OX")
SPEED, YEAR = 10**6, 365 * 24 * 60 * 60


def ask_calls_of_negamax():
    return predict(
        "How many times is `negamax` called in searching this tree? Count the first "
        "call.",
        count_calls(negamax, POSITION),
        about=draw(game_tree(POSITION), values=None),
        then="There is one call for each node. So the work is the size of the tree.",
    )


def ask_nodes_at_depth_four():
    return predict(
        "The root is at depth 0, and these leaves are at depth 2. If the tree went on "
        "in the same way, how many nodes would be at depth 4?",
        perft(Tree.random(depth=4, branching=3), 4),
        choices={
            12: "That is 3 × 4. But each node has three children of its own.",
            27: "That is depth 3.",
            64: "That is 4 × 4 × 4: four moves in each state, to depth 3.",
            81: "Each level is three times the last: 1, 3, 9, 27, 81.",
        },
        about=Tree.random(depth=2, branching=3),
    )


def _levels(start, depth):
    return [level.value for level in estimate(start, depth, probes=200).by_depth]


def ask_within_a_lifetime():
    cube_fits = sum(_levels(OandX((3, 3, 3)), 27)) < 100 * YEAR * SPEED
    return predict(
        "Which is the biggest game that it could search within your lifetime?",
        "3x3x3" if cube_fits else "3x3",
        choices={
            "3x3": "Even the small cube is far too big. The table below has them all.",
            "3x3x3": "A lifetime is about 3 × 10¹⁵ nodes. Find that on the plot.",
            "draughts": "It grows slowly, but a game is long.",
            "chess": "Dividing by a million takes away only six zeros.",
        },
    )


def ask_faster_machine():
    totals = list(accumulate(_levels(Chess(), 10)))
    slow, fast = (
        sum(total <= 60 * speed for total in totals) - 1
        for speed in (SPEED, 1000 * SPEED)
    )
    return predict(
        f"In a minute, our machine searches chess to depth {slow}. How deep does one "
        "that is 1,000 times faster get?",
        fast,
        choices={
            fast: "Two more moves cost about 30 × 30 times as much.",
            slow * 3: "Each extra move costs about 30 times the last.",
            slow * 1000: "Each extra move multiplies the work by about 30.",
        },
    )


def ask_one_probe():
    path = [POSITION]
    for move in [1, 0, 6]:
        path.append(path[-1].play(move))
    counts = [len(position.moves()) for position in path[:-1]]
    return predict(
        "A probe takes this path through the tree at the top of the lesson. How many "
        "nodes does it estimate at depth 3?",
        counts[0] * counts[1] * counts[2],
        about=draw(path),
        then="It says 3 × 2 × 1, and the true count is 4. Two of the six paths end "
        "too soon, and say 0. So the average is 6 × 4/6 = 4, exactly right. That "
        "holds in any tree (see Knuth, 1975), so the average of many probes is a "
        "good estimate.",
    )
