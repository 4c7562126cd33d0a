"""Mixed practice, in the style of an exam."""

from itertools import count
from math import log, prod, sqrt
from statistics import fmean
from typing import Any

from oandx import OandX, Tree, alphabeta, expectiminimax, lookahead, minmax, negamax
from oandx.course.checker.tasks import (
    DepthSearch,
    FilledTree,
    Function,
    PlayLimit,
    ShortAnswer,
    ValueSearch,
    after_moves,
    best_moves,
    number_set,
    one_of,
    reader_like,
    spy_on,
    tree_of,
    unfinished_boards,
)

_RAGGED = "A[B[E[4, 9], F[6, 2]], C[G[1, 3], 8], D[7, H[5, 10]]]"
_UNKNOWN = "[[6, 9], [?, 8], [4, 12]]"
_PRUNED = "A[B[E[5, 2], F[13, 9]], C[G[3, 4], H[17, 14]], D[I[8, 6], J[11, 1]]]"
_CUT = "[[7, 5], [9, ?, 2]]"
_DICE = "A[chance[0.5: [4, 7], 0.5: [10, 12]], chance[0.9: [6, 8], 0.1: [30, 26]]]"
_GAMBLE = "[5, chance[0.75: 2, 0.25: ?]]"


def _filled(text: str, leaf: int) -> Tree:
    return Tree.parse(text.replace("?", str(leaf)))


def _node(text: str, *moves: int) -> Any:
    return after_moves(Tree.parse(text), moves)


def _for_max(tree: Tree) -> float:
    return expectiminimax(tree) * (1 if tree.player == "max" else -1)


def _skipped(tree: Tree) -> set[float]:
    every, seen = (spy_on(each, tree).leaves_seen() for each in (negamax, alphabeta))
    return {leaf for path, leaf in every.items() if path not in seen}


def _unknown_leaf() -> dict[str, float]:
    trees = {leaf: _filled(_UNKNOWN, leaf) for leaf in range(30)}
    return {
        "smallest leaf": min(n for n in trees if list(best_moves(trees[n])) == [1]),
        "largest root": max(map(minmax, trees.values())),
    }


def _calls() -> dict[str, int]:
    paths = spy_on(negamax, Tree.parse(_RAGGED)).seen
    return {"in all": len(paths), "at once": 1 + max(map(len, paths))}


def _depth_within(leaves: int) -> int:
    return next(depth for depth in count() if 20 ** (depth + 1) > leaves)


def _most_promising() -> str:
    tried = {"a": (60, 30), "b": (30, 12), "c": (10, 1)}
    promise = {m: t / n + 1.4 * sqrt(log(100) / n) for m, (n, t) in tried.items()}
    return max(promise, key=promise.__getitem__)


def _deepening(board: OandX, deepest: int) -> list[float]:
    return [0 + lookahead(board, d, OandX.heuristic) for d in range(1, deepest + 1)]


def _deepening_cases() -> list[tuple[OandX, int]]:
    return [(board, 3) for board in [*unfinished_boards()[::150], OandX()]]


def _moves_with_a_table(board: OandX, deepest: int) -> int:
    """The moves tried when each position is searched once at each depth."""
    level, moves = {board}, 0
    for searches in range(deepest, 0, -1):
        moves += searches * sum(len(each.moves()) for each in level)
        level = {each.play(move) for each in level for move in each.moves()}
    return moves


TASKS = [
    FilledTree(
        name="exam_values",
        root=lambda: Tree.parse(_RAGGED),
        blanks={"B": [0], "C": [1], "D": [2], "A": []},
        value=minmax,
        nudges={
            "B": "E and F are max nodes. Work those out, and then let min choose.",
            "C": "Min chooses between the value of G and a leaf.",
            "D": "Min chooses between a leaf and the value of H.",
            "A": "Max chooses among B, C and D, and not among the leaves.",
        },
        hints=[
            "The levels are max, min, max. Start at the bottom.",
            "E is 9 and F is 6. A leaf keeps its value, whichever level it is on.",
        ],
        reasoning="E, F, G and H are 9, 6, 3 and 10. Min makes B 6, C 3 and D 7, so "
        "max goes to D, and A is 7.",
    ),
    ShortAnswer(
        name="exam_negamax",
        right=lambda: {
            name: negamax(_node(_RAGGED, *moves))
            for name, moves in {"A": [], "B": [0], "E": [0, 0]}.items()
        },
        read=reader_like({"A": 0, "B": 0, "E": 0}),
        nudge="Negamax gives the value for the player to move. Who is that at each?",
        hints=[
            "Start from the values for max.",
            "Where min is to move, the value for min is minus the value for max.",
        ],
        reasoning="Max moves at A and E, so those are as before. Min moves at B, where "
        "6 for max is −6 for min.",
    ),
    ShortAnswer(
        name="exam_calls",
        right=_calls,
        read=reader_like({"in all": 0, "at once": 0}),
        nudge="Leaves get calls too. A call is in progress from when it starts until "
        "it returns.",
        hints=[
            "There is one call for each node.",
            "While a leaf is being looked at, only the calls on its path are waiting.",
        ],
        reasoning="There are 8 named nodes and 10 leaves. The search is depth-first, "
        "so only one path is in progress, such as A, B, E and a leaf. Time grows with "
        "the size of the tree, but memory only with its depth.",
    ),
    ShortAnswer(
        name="exam_unknown_leaf",
        right=_unknown_leaf,
        read=reader_like({"smallest leaf": 0, "largest root": 0}),
        nudge="The middle branch is worth the smaller of its two leaves. What must it "
        "beat? A tie is not enough.",
        hints=[
            "Work out the other two branches first.",
            "Try 100 on the hidden leaf. What does min do?",
        ],
        reasoning="The other branches are worth 6 and 4, so the leaf must be at least "
        "7. However large it is, min can take the 8.",
    ),
    ShortAnswer(
        name="exam_board",
        right=lambda: set(best_moves(OandX.parse("XO./.X./..O"))),
        read=number_set,
        nudge="Look for moves that make two threats at once. After a single threat, "
        "see where O's block leaves you.",
        hints=[
            "X cannot win at once, and O has no threat to block.",
            "Which lines hold one X and no O? Find the cells that lie on two of them.",
        ],
        reasoning="Cell 3 threatens 5 and 6. Cell 6 threatens 2 and 3. O can block "
        "only one of each pair.",
    ),
    ValueSearch(
        name="exam_value",
        mistakes={},  # Naming the planted bug would spoil the hunt.
        hints=[
            "What does `outcome()` give on the checker's board?",
            "Which values does `if` treat as false?",
        ],
        reasoning="A draw is 0, which `if` treats as false, so a drawn board went on "
        "to a loop with no moves and returned `-inf`. Ask `is not None`.",
        solution="""
            from math import inf


            def exam_value(position):
                if position.outcome() is not None:
                    return position.outcome()
                best = -inf
                for move in position.moves():
                    best = max(best, -exam_value(position.play(move)))
                return best
        """,
    ),
    DepthSearch(
        name="exam_lookahead",
        mistakes={},
        hints=[
            "Is the game over on the checker's board? Which line returns?",
            "There is a second fault. For whom is each number in `values`?",
        ],
        reasoning="A finished game needs no guess, so that test comes first. And each "
        "value must be negated before the largest is taken: `-max(values)` picks the "
        "move that is best for the opponent.",
        solution="""
            def exam_lookahead(position, depth, heuristic):
                if position.outcome() is not None:
                    return position.outcome()
                if depth == 0:
                    return heuristic(position)
                values = []
                for move in position.moves():
                    after = position.play(move)
                    values.append(-exam_lookahead(after, depth - 1, heuristic))
                return max(values)
        """,
    ),
    ShortAnswer(
        name="exam_depth",
        right=lambda: {
            "now": _depth_within(180 * 10**6),
            "faster": _depth_within(180 * 10**9),
        },
        read=reader_like({"now": 0, "faster": 0}),
        nudge="How many leaves can it score in the time? Find the largest power of 20 "
        "that is no more than that.",
        hints=[
            "Three minutes is 180 seconds.",
            "Depth 4 has 160,000 leaves, and each further move multiplies that by 20.",
        ],
        reasoning="It can score 180 million leaves. Depth 6 has 64 million, and depth "
        "7 has 1,280 million. A thousand times the speed pays for two more factors of "
        "20, but not for three.",
    ),
    ShortAnswer(
        name="exam_probes",
        right=lambda: fmean(map(prod, [[5, 4, 4, 2], [5, 2, 3, 2]])),
        nudges={220: "Each probe is an estimate of the whole. Take their mean."},
        nudge="A probe supposes that every position on a level is like the one it met.",
        hints=[
            "Multiply the numbers along each probe.",
            "Then take the mean of the two products.",
        ],
        reasoning="The probes estimate 160 and 60, and their mean is 110.",
    ),
    ShortAnswer(
        name="exam_skipped",
        right=lambda: _skipped(Tree.parse(_PRUNED)),
        read=number_set,
        nudge="Write α and β by each node as you go. The leaf that causes a cut-off "
        "has been looked at.",
        hints=[
            "E returns 5, so F starts with β = 5. What does its first leaf do?",
            "C starts with α = 5. What is its β when G has returned?",
        ],
        reasoning="The 13 cuts off F. G returns 4, below max's 5, so C skips all of H. "
        "I returns 8, so the 11 cuts off J.",
    ),
    ShortAnswer(
        name="exam_window",
        right=lambda: {
            "alpha": max(minmax(_node(_PRUNED, branch)) for branch in (0, 1)),
            "beta": minmax(_node(_PRUNED, 2, 0)),
        },
        read=reader_like({"alpha": 0, "beta": 0}),
        nudge="α comes from A's finished branches, and β from D's.",
        hints=[
            "What is max sure of when B and C have returned?",
            "D is a min node. What did I return to it?",
        ],
        reasoning="B made max sure of 5, and C did not improve on it. I returned 8, "
        "which lowered β at D.",
    ),
    ShortAnswer(
        name="exam_cut",
        right=lambda: max(n for n in range(30) if _skipped(_filled(_CUT, n))),
        nudges={4: "That does cut off. What happens when α and β are equal?"},
        nudge="What is α when the right-hand branch begins?",
        hints=[
            "The left-hand branch makes max sure of 5.",
            "The hidden leaf lowers β. The call stops if α ≥ β.",
        ],
        reasoning="With 5 or less, min can hold max to no more than max already has.",
    ),
    ShortAnswer(
        name="exam_best_case",
        right=lambda: len(
            spy_on(alphabeta, tree_of([[[1] * 5] * 5] * 5)).leaves_seen()
        ),
        nudges={125: "That is every leaf.", 25: "The other four moves need refuting."},
        nudge="Count the leaves under the first move, and then under each other move.",
        hints=[
            "Under max's first move: all 5 leaves of min's best reply, and 1 leaf for "
            "each other reply.",
            "Each other move is refuted by one reply, but all 5 of max's answers to "
            "that reply must be seen.",
        ],
        reasoning="The first move takes 5 + 4 leaves, and each of the other four takes "
        "5. That is 29 of the 125, as 5² + 5 − 1 says.",
    ),
    Function(
        name="exam_deepening",
        cases=_deepening_cases,
        reference=_deepening,
        limits=[
            PlayLimit(
                cases=_deepening_cases,
                most=_moves_with_a_table,
                advice="Keep the table: a position that is met twice in one search "
                "should be searched only once.",
            )
        ],
        hints=[
            "What is in the table when the search of depth 2 begins?",
            "A value depends on the depth as well as the position. A tuple can be a "
            "key.",
        ],
        reasoning="The answer from depth 1 was handed back at every later depth. Use "
        "`(position, depth)` as the key, or empty the table between searches.",
        solution="""
            def exam_deepening(start, deepest):
                table = {}

                def search(position, depth):
                    if position.outcome() is not None:
                        return position.outcome()
                    if depth == 0:
                        return position.heuristic()
                    if (position, depth) not in table:
                        afters = [position.play(move) for move in position.moves()]
                        values = [-search(after, depth - 1) for after in afters]
                        table[position, depth] = max(values)
                    return table[position, depth]

                return [search(start, depth) for depth in range(1, deepest + 1)]
        """,
    ),
    ShortAnswer(
        name="exam_uct",
        right=_most_promising,
        read=one_of("a", "b", "c"),
        nudges={"a": "That has the best average. Now add each move's bonus."},
        nudge="Work out the average and the bonus for all three.",
        hints=[
            "The averages are 0.5, 0.4 and 0.1.",
            "The bonus for a is 1.4 × √(4.6 / 60), which is about 0.39.",
        ],
        reasoning="The sums are about 0.89, 0.95 and 1.05. Move c looks the worst, but "
        "ten playouts are too few to be sure.",
    ),
    ShortAnswer(
        name="exam_chance",
        right=lambda: {
            side: _for_max(_node(_DICE, branch))
            for branch, side in enumerate(["left", "right"])
        },
        read=reader_like({"left": 0, "right": 0}),
        within=0.001,
        nudge="Min chooses after the dice. Then weight each of min's choices by its "
        "probability.",
        hints=[
            "The four min nodes are worth 4, 10, 6 and 26.",
            "The left is 0.5 × 4 + 0.5 × 10.",
        ],
        reasoning="The left is worth 7, and the right 0.9 × 6 + 0.1 × 26 = 8. Max goes "
        "right, though nine times in ten that gives only 6.",
    ),
    ShortAnswer(
        name="exam_gamble",
        right=lambda: next(
            n for n in count() if _for_max(_filled(_GAMBLE, n).play(1)) >= 5
        ),
        nudges={8: "That would do if the two results were equally likely."},
        nudge="Write the chance node's value with the leaf as x, and set it to 5.",
        hints=["The 2 contributes 0.75 × 2.", "Solve 1.5 + 0.25 x = 5."],
        reasoning="0.75 × 2 + 0.25 × 14 = 5. With anything larger, max should gamble.",
    ),
]
