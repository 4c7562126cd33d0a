"""Counting and estimating the size of a tree."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from itertools import count, product
from typing import Any

from oandx import Chess, ConnectFour, Draughts, OandX, Tree, perft
from oandx.course.checker.tasks import (
    Block,
    Function,
    Rejected,
    Sampled,
    ShortAnswer,
    Shown,
    Task,
    Verdict,
    Words,
    all_boards,
    not_attempted,
    number,
    why,
)

UNEVEN = Tree.parse("[[1], [1, 1], [1, 1, 1, 1, 1, 1]]")


def _largest_probe(tree: Tree) -> int:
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


def _why_nodes(board: OandX, depth: int) -> list[Block]:
    if depth == 0:
        return [why("At depth 0 there is one node: this one.")]
    below = [perft(board.play(move), depth - 1) for move in board.moves()]
    if not below:
        return [why("The game is over, so there are no nodes below this one.")]
    return [why(f"With a depth of {depth - 1}, its children count {below}.")]


def _leaves_to(position: Any, depth: int) -> int:
    moves = position.moves() if depth else []
    return sum(_leaves_to(position.play(move), depth - 1) for move in moves) or 1


def _game_of(line: Any) -> Any:
    """The start of the game whose counts this line of a plot shows, if there is one."""
    points = dict(zip(line.get_xdata(), line.get_ydata(), strict=True))
    cubes = OandX((3, 3, 3)), OandX((4, 4, 4))
    for start in [OandX(), *cubes, ConnectFour(), Draughts(), Chess()]:
        if all(points.get(depth) == perft(start, depth) for depth in (1, 2, 3)):
            return start
    return None


@dataclass(frozen=True, kw_only=True)
class _GrowthPlot(Task):
    """The answer is a matplotlib `Axes`."""

    def judge(self, answer: Any) -> Verdict:
        if not hasattr(answer, "get_lines"):
            raise Rejected("The answer should be the plot's `axes`.")
        games = [_game_of(line) for line in answer.get_lines()]
        is_log = answer.get_yscale() == "log"
        if games == [OandX()] and not is_log:
            raise not_attempted()
        if None in games:
            raise Rejected(
                f"Line {games.index(None) + 1} does not show the size of a game.",
                Words("A line needs the nodes at depths 1, 2 and 3 from the start."),
            )
        labels = set(answer.get_legend_handles_labels()[1])
        wanted = {
            "Plot three different games.": len(set(games)) >= 3,
            "Give the y axis a log scale.": is_log,
            "Label the y axis.": answer.get_ylabel(),
            "Label the x axis.": answer.get_xlabel(),
            "Give each line its own `label`.": len(labels) == len(games),
            "Add a legend.": answer.get_legend(),
        }
        if left := [words for words, done in wanted.items() if not done]:
            raise Rejected(" ".join(left), share=1 - len(left) / len(wanted))
        return Verdict("", [Words(self.reasoning)])


TASKS = [
    Function(
        name="count_nodes",
        argument="my_count_nodes",
        cases=lambda: [
            (board, depth) for depth in range(4) for board in all_boards()[::37]
        ],
        reference=perft,
        read=number,
        proof=_why_nodes,
        mistakes={
            "counting a terminal state above that depth. It is not at the depth that "
            "was asked for, so it counts 0.": _leaves_to,
            "counting the nodes on every level, and not only the last.": (
                lambda b, depth: sum(perft(b, level) for level in range(depth + 1))
            ),
            "going one level too deep. At depth 0 the answer is 1.": (
                lambda board, depth: perft(board, depth + 1)
            ),
            "a count that is always 0. What does the base case return?": lambda *_: 0,
        },
        hints=[
            "It has the shape of lesson 1's `count_games`, with another base case. How "
            "many nodes are at depth 0?",
            "The nodes at depth 3 below this position are at depth 2 below its "
            "children. Add up the counts for the children, with `depth - 1`.",
        ],
        reasoning="At depth 0 there is one node. Otherwise each child has its own "
        "share, one level nearer. A terminal state has no moves, so it adds 0.",
        solution="""
            def my_count_nodes(position, depth):
                if depth == 0:
                    return 1
                total = 0
                for move in position.moves():
                    total += my_count_nodes(position.play(move), depth - 1)
                return total
        """,
    ),
    _GrowthPlot(
        name="growth_plot",
        argument="axes",
        hints=[
            "Add two more names to the list that the `for` loop goes through.",
            'Add `axes.set_yscale("log")`, and `axes.set_ylabel("nodes")`.',
        ],
        reasoning="On a log scale, each equal step up multiplies by the same number. "
        "So exponential growth is a straight line, and a larger branching factor makes "
        "it steeper.",
        solution="""
            import matplotlib.pyplot as plt

            from oandx import Chess, Draughts, OandX, perft

            starts = {"3x3": OandX(), "draughts": Draughts(), "chess": Chess()}
            depths = [0, 1, 2, 3]
            figure, axes = plt.subplots()
            for name in starts:
                counts = [perft(starts[name], depth) for depth in depths]
                axes.plot(depths, counts, marker="o", label=name)
            axes.set_xlabel("depth")
            axes.set_ylabel("nodes at that depth")
            axes.set_yscale("log")
            axes.legend()
        """,
    ),
    Sampled(
        name="probe",
        argument="my_probe",
        cases=lambda: [
            *product([OandX()], [1, 2, 0]),
            (UNEVEN, 2),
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
        about=lambda: [Shown(UNEVEN)],
        right=lambda: _largest_probe(UNEVEN),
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
        "would not fit. Multiplying the limit by b gives only one more level, which is "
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
