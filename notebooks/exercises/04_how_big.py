"""Counting and estimating the size of a tree."""

from collections import defaultdict
from fractions import Fraction
from itertools import count, product
from typing import Any

from oandx import OandX, Tree, perft
from oandx.course.checker.tasks import (
    Block,
    Function,
    Sampled,
    ShortAnswer,
    all_boards,
    number,
    why,
)


def _largest_probe() -> int:
    tree = Tree.parse("[[1], [1, 1], [1, 1, 1, 1, 1, 1]]")
    return len(tree.moves()) * max(len(tree.play(m).moves()) for m in tree.moves())


def _nodes_to(branching: int, depth: int) -> int:
    return sum(branching**level for level in range(depth + 1))


def _deepest(branching: int, nodes: int) -> int:
    return next(depth for depth in count() if _nodes_to(branching, depth + 1) > nodes)


def _why_deepest(branching: int, nodes: int) -> list[Block]:
    depth = _deepest(branching, nodes)
    fits, too_many = _nodes_to(branching, depth), _nodes_to(branching, depth + 1)
    words = (
        f"Counting the root, depth {depth} needs {fits:,} of the {nodes:,} nodes "
        f"allowed, and depth {depth + 1} needs {too_many:,}."
    )
    return [why(words)]


def _positions_at(position: Any, depth: int) -> set[Any]:
    level = {position}
    for _ in range(depth):
        level = {each.play(move) for each in level for move in each.moves()}
    return level


def _why_positions(board: OandX, depth: int) -> list[Block]:
    words = (
        f"At depth {depth} the tree has {perft(board, depth):,} nodes, and they hold "
        f"{len(_positions_at(board, depth)):,} different positions."
    )
    return [why(words)]


def _probe_chances(position: Any, depth: int) -> dict[int, Fraction]:
    """Each estimate that a probe can make, with its probability."""
    moves = position.moves()
    if depth == 0 or not moves:
        return {int(depth == 0): Fraction(1)}
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for move in moves:
        for below, chance in _probe_chances(position.play(move), depth - 1).items():
            chances[len(moves) * below] += chance / len(moves)
    return dict(chances)


def _why_probe(position: Any, depth: int) -> list[Block]:
    words = (
        f"With `depth` = {depth}, start from 1 and multiply by the number of moves "
        "before each step. If a step is due and there are no moves, the answer is 0."
    )
    return [why(words)]


TASKS = [
    Sampled(
        name="probe",
        argument="my_probe",
        cases=lambda: [
            *product([OandX()], [1, 2, 0]),
            (Tree.parse("[[1], [1, 1], [1, 1, 1, 1, 1, 1]]"), 2),
            *product([OandX.parse("..X/XOO/.OX")], [2, 3]),
        ],
        reference=_probe_chances,
        proof=_why_probe,
        hints=[
            "Keep a product that starts at 1, and go round a loop `depth` times.",
            "Each time round, get the moves, multiply by how many there are, and "
            "step down with `position = position.play(rng.choice(moves))`.",
            "`rng.choice` fails on an empty list, so test for that first.",
        ],
        reasoning="A search tries every move and a probe only one, so its work is the "
        "depth, and not the size of the tree. Walks that end early must count as 0: "
        "leaving them out would make the average too high.",
        solution="""
            def my_probe(position, depth, rng):
                nodes = 1
                for _ in range(depth):
                    moves = position.moves()
                    if not moves:
                        return 0
                    nodes *= len(moves)
                    position = position.play(rng.choice(moves))
                return nodes
        """,
    ),
    ShortAnswer(
        name="cube_level",
        right=lambda: perft(OandX((3, 3, 3)), 4),
        nudges={
            27**4: "That would need 27 moves every time. A cell can be used only once.",
            27 + 26 + 25 + 24: "Each of X's 27 moves has its own 26 replies, so the "
            "numbers multiply.",
            27 * 26 * 25: "That is depth 3. The root is at depth 0.",
        },
        nudge="How many children has the root? How many has each of those?",
        hints=[
            "Depth 1 has 27 nodes. How many children does each of them have?",
            "Each move fills a cell, so each level has one choice fewer. Multiply "
            "four numbers.",
        ],
        reasoning="No game ends this early, so every node on a level has the same "
        "number of moves: 27 × 26 × 25 × 24. From the fifth move on, some games are "
        "over and plain multiplying would count too many.",
    ),
    ShortAnswer(
        name="largest_probe",
        right=_largest_probe,
        nudges={
            9: "That is the true number of leaves, but a probe sees only one path.",
            6: "That is the number of moves at one step. A probe multiplies together "
            "the numbers from both steps.",
        },
        nudge="Follow each branch in turn. How many choices does the probe meet at "
        "each of its two steps?",
        hints=[
            "Every probe meets three moves at the root.",
            "It multiplies that by the number of moves at the node that it reaches.",
        ],
        reasoning="The three branches give estimates of 3 × 1, 3 × 2 and 3 × 6. None "
        "is right, but they are equally likely, and their average is 9: the number of "
        "leaves.",
    ),
    Function(
        name="deepest",
        cases=lambda: [
            (branching, nodes)
            for nodes, branching in product(
                [*range(1, 45), 110, 111, 1110, 1111, 10**6, 10**9], [2, 3, 10, 30]
            )
        ],
        reference=_deepest,
        read=number,
        proof=_why_deepest,
        mistakes={
            "the first depth that does not fit. Step back by one.": (
                lambda branching, nodes: _deepest(branching, nodes) + 1
            ),
            "counting only the bottom level. The levels above it are visited too.": (
                lambda b, nodes: next(d for d in count() if b ** (d + 1) > nodes)
            ),
            "leaving out the root.": lambda b, nodes: _deepest(b, nodes + 1),
            "stopping when the total equals the limit. It may be reached exactly.": (
                lambda branching, nodes: _deepest(branching, nodes - 1)
            ),
        },
        hints=[
            "Depth 0 needs 1 node. Each further level has `branching` times as many "
            "as the last.",
            "Keep the size of the latest level and the total so far. Go one deeper "
            "while the next level would still fit.",
        ],
        reasoning="The levels hold 1, b, b², … nodes, and we add them until the next "
        "would not fit. Multiplying the limit by b buys only one more level, which is "
        "why faster machines help so little.",
        solution="""
            def deepest(branching, nodes):
                depth, level, total = 0, 1, 1
                while total + level * branching <= nodes:
                    level *= branching
                    total += level
                    depth += 1
                return depth
        """,
    ),
    Function(
        name="count_positions",
        cases=lambda: [
            *product(all_boards()[::37], range(4)),
            *product([OandX()], range(5)),
        ],
        reference=lambda board, depth: len(_positions_at(board, depth)),
        read=number,
        proof=_why_positions,
        mistakes={
            "counting nodes. A position that two orders of moves reach should count "
            "once, so collect the positions in a set.": perft,
            "counting the positions on every level, and not only the last.": (
                lambda board, depth: sum(
                    len(_positions_at(board, level)) for level in range(depth + 1)
                )
            ),
        },
        hints=[
            "Adding up the children's counts will not do, since two children can "
            "lead to the same position.",
            "Positions can go in a set. Start with `{position}`, and build each "
            "level's set from the one before.",
        ],
        reasoning="A set keeps one copy of each position, however many orders of "
        "moves reach it. At depth 4 the empty board has 3,024 nodes but only 756 "
        "positions, so negamax does most of its work more than once.",
        solution="""
            def count_positions(position, depth):
                level = {position}
                for _ in range(depth):
                    below = set()
                    for each in level:
                        for move in each.moves():
                            below.add(each.play(move))
                    level = below
                return len(level)
        """,
    ),
]
