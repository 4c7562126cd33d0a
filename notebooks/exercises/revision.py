"""A practice exam, and more questions in the same style."""

from collections.abc import Callable
from functools import partial
from itertools import count
from math import log, prod, sqrt
from random import Random
from statistics import fmean
from typing import Any

from oandx import (
    OandX,
    Tree,
    alphabeta,
    expectiminimax,
    lookahead,
    minmax,
    negamax,
    table,
)
from oandx.course.checker.tasks import (
    Block,
    Boards,
    DepthSearch,
    FilledTree,
    Function,
    PlayLimit,
    ShortAnswer,
    Shown,
    ValueSearch,
    Words,
    after_moves,
    best_moves,
    number,
    number_set,
    one_of,
    random_leaves,
    reader_like,
    spy_on,
    tree_of,
    unfinished_boards,
    why,
)

_PAPER_TREE = "A[B[E[8, -1], F[3, 5]], C[6, G[-2, 4], 9], D[H[-7, 2], I[11, 0]]]"
_PAPER_BOARD = ".O./X../O.X"
_PAPER_STATE = "OX./..X/.O."
_BOARD = "XO./.X./..O"
_BRANCHING, _LEAVES_A_SECOND, _SECONDS = 20, 10**6, 180
_PROBES = [[5, 4, 4, 2], [5, 2, 3, 2]]
_EVEN_BRANCHING, _EVEN_DEPTH = 5, 3
_TRIED = {"a": (60, 30), "b": (30, 12), "c": (10, 1)}  # Rollouts, and their total.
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
    return next(depth for depth in count() if _BRANCHING ** (depth + 1) > leaves)


def _equal_leaves() -> Tree:
    """Every move of it is a best move."""
    leaves: Any = 1
    for _ in range(_EVEN_DEPTH):
        leaves = [leaves] * _EVEN_BRANCHING
    return tree_of(leaves)


_ROLLOUTS = sum(rollouts for rollouts, _ in _TRIED.values())


def _highest_ucb1() -> str:
    scores = {m: t / n + 1.4 * sqrt(log(_ROLLOUTS) / n) for m, (n, t) in _TRIED.items()}
    return max(scores, key=scores.__getitem__)


def _about_rollouts() -> list[Block]:
    rows = [[move, *tried] for move, tried in _TRIED.items()]
    return [
        Words(
            f"A move with n rollouts scores its average + 1.4 × √(ln({_ROLLOUTS}) ÷ "
            f"n), and ln({_ROLLOUTS}) is {log(_ROLLOUTS):.1f}."
        ),
        Shown(table(["move", "rollouts", "total for the player choosing"], rows)),
    ]


def _drawn(text: str) -> Callable[[], list[Block]]:
    return lambda: [Boards([Tree.parse(text)])]


def _winning_moves(text: str) -> set[int]:
    board = OandX.parse(text)
    return {move for move in board.moves() if negamax(board.play(move)) == -1}


def _open_lines(board: OandX) -> int:
    """The paper's E."""
    lines = [[board.cells[n] for n in line] for line in board.lines]
    return sum(("O" not in line) - ("X" not in line) for line in lines)


def _at_depth_one() -> dict[str, int]:
    board = OandX.parse(_PAPER_STATE)
    values = {move: _open_lines(board.play(move)) for move in board.moves()}
    move = max(values, key=values.__getitem__)
    return {"E": _open_lines(board), "value": values[move], "move": move}


def _minimax(
    state: Any,
    maximising: bool,
    for_max: Callable[[list[float]], float] = max,
    for_min: Callable[[list[float]], float] = min,
    alternates: bool = True,
) -> float:
    if not isinstance(state, list):
        return state
    below = maximising != alternates
    values = [_minimax(child, below, for_max, for_min, alternates) for child in state]
    return for_max(values) if maximising else for_min(values)


def _nested_lists() -> list[tuple[Any, bool]]:
    rng = Random(0)
    trees = [4, [3, 5], [-4, -2], [[3, 5], [2, 9]], [1, [7, [2, 8]]], [[900], -900]]
    shapes = [(2, 2), (3, 2), (2, 3), (3, 3), (2, 4)]
    trees += [random_leaves(rng, *shape) for shape in shapes for _ in range(6)]
    return [(tree, maximising) for tree in trees for maximising in (True, False)]


def _why_minimax(state: Any, maximising: bool) -> list[Block]:
    if not isinstance(state, list):
        return [why("A terminal state is worth its utility for max, whoever moves.")]
    values = [_minimax(child, not maximising) for child in state]
    choice = "Max takes the largest" if maximising else "Min takes the smallest"
    return [why(f"The children are worth `{values}` to max. {choice}.")]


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
        name="paper_tree",
        about=_drawn(_PAPER_TREE),
        root=lambda: Tree.parse(_PAPER_TREE),
        blanks={"B": [0], "C": [1], "D": [2], "A": []},
        value=minmax,
        nudges={
            "B": "E and F are max nodes. Work those out, and then let min choose.",
            "C": "Min chooses among two leaves and the value of G.",
            "D": "H and I are max nodes. Work those out, and then let min choose.",
            "A": "Max chooses among B, C and D, and not among the leaves.",
        },
        hints=[
            "The levels are max, min, max. Start at the bottom.",
            "A leaf keeps its value for max, whichever level it is on.",
        ],
        reasoning="E, F, G, H and I are 8, 5, 4, 2 and 11. Min makes B 5, C 4 and D 2, "
        "so A is 5.",
    ),
    ShortAnswer(
        name="paper_board",
        about=lambda: [Boards([OandX.parse(_PAPER_BOARD)])],
        right=lambda: _winning_moves(_PAPER_BOARD),
        read=number_set,
        nudge="Answer with cell numbers. Look for moves that make two threats at once. "
        "After a single threat, play the block, and see who has the next threat.",
        hints=[
            "X cannot win at once, and O has no threat to block.",
            "Which lines hold one X and no O? Find the cells that lie on two of them.",
        ],
        reasoning="Cell 4 threatens 0 and 5. Cell 5 threatens 2 and 4. O can block "
        "only one of each pair.",
    ),
    Function(
        name="paper_minimax",
        argument="minimax",
        cases=_nested_lists,
        reference=_minimax,
        read=number,
        proof=_why_minimax,
        mistakes={
            "the players not taking turns. Pass `not maximising` to each child.": (
                partial(_minimax, alternates=False)
            ),
            "max and min exchanged.": partial(_minimax, for_max=min, for_min=max),
            "both players taking the largest.": partial(_minimax, for_min=max),
            "a best value that starts at 0, which may be better than every child.": (
                partial(
                    _minimax,
                    for_max=lambda values: max(0, *values),
                    for_min=lambda values: min(0, *values),
                )
            ),
            "a `return` inside the loop, so that only the first child counts.": partial(
                _minimax,
                for_max=lambda values: values[0],
                for_min=lambda values: values[0],
            ),
        },
        hints=[
            "The base case is a terminal state. What is its value for max?",
            "Otherwise find the value of each child, with the other player to move.",
            "Max takes the largest of those values, and min the smallest.",
        ],
        reasoning="A typical marking scheme gives 2 marks each for the base case, a "
        "call for every child, changing the player, and choosing by max or min.",
        solution="""
            def minimax(state, maximising):
                if not isinstance(state, list):
                    return state
                values = [minimax(child, not maximising) for child in state]
                return max(values) if maximising else min(values)
        """,
    ),
    ShortAnswer(
        name="paper_evaluation",
        about=lambda: [Boards([OandX.parse(_PAPER_STATE)])],
        right=_at_depth_one,
        read=reader_like({"E": 0, "value": 0, "move": 0}),
        nudge="An empty line is in both counts. At depth 1, the search calculates E "
        "after each of X's moves, and takes the largest.",
        hints=[
            "Go through the eight lines twice: once for no O, and once for no X.",
            "A new X cannot change the first count. Which cell lies on the most lines "
            "that have no X yet?",
        ],
        reasoning="Three lines have no O, and four have no X, so E is −1. Cell 6 lies "
        "on three of those four, so E becomes 2 there. No other move gives more than "
        "1.",
    ),
    FilledTree(
        name="exam_values",
        about=_drawn(_RAGGED),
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
        about=_drawn(_RAGGED),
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
        about=_drawn(_RAGGED),
        right=_calls,
        read=reader_like({"in all": 0, "at once": 0}),
        nudge="Leaves get calls too. A call is on the call stack from when it starts "
        "until it returns.",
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
        about=_drawn(_UNKNOWN),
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
        about=lambda: [Boards([OandX.parse(_BOARD)])],
        right=lambda: _winning_moves(_BOARD),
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
        mistakes={},  # The student must find the planted bug, so it is not named.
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
            "There is a second bug. For whom is each number in `values`?",
        ],
        reasoning="A finished game needs no evaluation, so that test comes first. And "
        "each value must be negated before the largest is taken: `-max(values)` picks "
        "the move that is best for the opponent.",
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
        about=lambda: [
            Words(
                f"The branching factor is {_BRANCHING}. The program evaluates "
                f"{_LEAVES_A_SECOND:,} leaves a second, and has {_SECONDS} seconds."
            )
        ],
        right=lambda: {
            "now": _depth_within(_SECONDS * _LEAVES_A_SECOND),
            "faster": _depth_within(_SECONDS * _LEAVES_A_SECOND * 1000),
        },
        read=reader_like({"now": 0, "faster": 0}),
        nudge="How many leaves can it score in the time? Find the largest power of 20 "
        "that is no more than that.",
        hints=[
            "Multiply the speed by the time.",
            "Depth 4 has 160,000 leaves, and each further move multiplies that by 20.",
        ],
        reasoning="It can score 180 million leaves. Depth 6 has 64 million, and depth "
        "7 has 1,280 million. A thousand times the speed is enough for two more "
        "factors of 20, but not for three.",
    ),
    ShortAnswer(
        name="exam_probes",
        about=lambda: [
            Words(f"A probe had these numbers of moves to choose from: `{probe}`.")
            for probe in _PROBES
        ],
        right=lambda: fmean(map(prod, _PROBES)),
        nudges={220: "Each probe is an estimate of the whole. Take their mean."},
        nudge="A probe assumes that every state on a level is like the one it met.",
        hints=[
            "Multiply the numbers along each probe.",
            "Then take the mean of the two products.",
        ],
        reasoning="The probes estimate 160 and 60, and their mean is 110.",
    ),
    ShortAnswer(
        name="exam_skipped",
        about=_drawn(_PRUNED),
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
        about=_drawn(_PRUNED),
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
        about=_drawn(_CUT),
        right=lambda: max(n for n in range(30) if _skipped(_filled(_CUT, n))),
        nudges={4: "That does cut off. What happens when α and β are equal?"},
        nudge="What is α when the right-hand branch begins?",
        hints=[
            "The left-hand branch makes max sure of 5.",
            "The hidden leaf lowers β. The call stops if α ≥ β.",
        ],
        reasoning="With 5 or less, this branch can give max no more than max already "
        "has.",
    ),
    ShortAnswer(
        name="exam_best_case",
        about=lambda: [
            Words(
                f"The branching factor is {_EVEN_BRANCHING}, and the depth is "
                f"{_EVEN_DEPTH}."
            )
        ],
        right=lambda: len(spy_on(alphabeta, _equal_leaves()).leaves_seen()),
        nudges={
            125: "That is every leaf.",
            25: "Each of the other four moves needs leaves too.",
        },
        nudge="Count the leaves under the first move, and then under each other move.",
        hints=[
            "Under max's first move: all 5 leaves of min's best reply, and 1 leaf for "
            "each other reply.",
            "Each other move is rejected because of one reply, but all 5 of max's "
            "answers to that reply must be seen.",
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
        reasoning="The answer from depth 1 was returned at every later depth. Use "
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
        about=_about_rollouts,
        right=_highest_ucb1,
        read=one_of("a", "b", "c"),
        nudges={"a": "That has the best average. Now add each move's bonus."},
        nudge="Work out the average and the bonus for all three.",
        hints=[
            "The averages are 0.5, 0.4 and 0.1.",
            "The bonus for a is 1.4 × √(4.6 / 60), which is about 0.39.",
        ],
        reasoning="The sums are about 0.89, 0.95 and 1.05. Move c looks the worst, but "
        "ten rollouts are too few to be sure.",
    ),
    ShortAnswer(
        name="exam_chance",
        about=_drawn(_DICE),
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
        about=_drawn(_GAMBLE),
        right=lambda: next(
            n for n in count() if _for_max(_filled(_GAMBLE, n).play(1)) >= 5
        ),
        nudges={8: "That would do if the two results were equally likely."},
        nudge="Write the chance node's value with the leaf as x, and set it to 5.",
        hints=["The 2 contributes 0.75 × 2.", "Solve 1.5 + 0.25 x = 5."],
        reasoning="0.75 × 2 + 0.25 × 14 = 5. With anything larger, max should take the "
        "chance.",
    ),
]
