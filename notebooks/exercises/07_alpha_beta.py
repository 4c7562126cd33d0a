"""Pruning, and the order of moves."""

from math import inf
from typing import Any

from oandx.course.checker.answers import number, number_set, reader_like
from oandx.course.checker.cases import small_trees
from oandx.course.checker.kinds import (
    Example,
    Function,
    Prediction,
    PruningChooser,
    PruningSearch,
)
from oandx.course.checker.kinds.engine import Engine
from oandx.course.checker.kinds.pruning import leaves_seen, spy_on
from oandx.course.checker.old_mistakes import MOVE_MISTAKES, pruned
from oandx.engine.min_or_max import minmax
from oandx.games.tree import Tree
from oandx.search.negamax import negamax

_EXAM = "[[[3, 5], [6, 9]], [[1, 2], [8, 4]]]"
_NAMED = "A[B[D[4, 6], E[7, 9]], C[F[8, 11], G[10, 2]]]"
_JUMBLED = "[[9, 2, 7], [8, 12, 3], [11, 6, 10]]"
# Every leaf of one branch, and then one leaf from each of the other two.
_FEWEST = 3 + 1 + 1


def _leaves(search: Any, tree: Tree) -> list[float]:
    return list(leaves_seen(spy_on(search, tree)).values())


def _skipped() -> set[float]:
    tree = Tree.parse(_EXAM)
    return set(_leaves(negamax, tree)) - set(_leaves(pruned, tree))


def _window_at_g() -> dict[str, float]:
    """Max has the value of B in hand, and min that of F."""
    tree = Tree.parse(_NAMED)
    return {"alpha": minmax(tree.play(0)), "beta": minmax(tree.play(1).play(0))}


def _moves_needed(position: Any, depth: int = 0) -> float:
    """The moves that alpha-beta tries on a tree. A board's may come in any order."""
    if not isinstance(position, Tree):
        return inf
    return len(spy_on(pruned, position).seen) - 1


def _unordered(tree: Tree) -> str:
    """A description that is the same for every order of the branches."""
    if tree.leaf is not None:
        return str(float(tree.leaf))
    return f"[{sorted(_unordered(tree.play(move)) for move in tree.moves())}]"


def _could_prune_more(tree: Tree) -> str | None:
    if tree.player != "max" or _unordered(tree) != _unordered(Tree.parse(_JUMBLED)):
        return (
            f"It must be the same game as `{_JUMBLED}`. Reorder the three branches, "
            "and the leaves within each, but keep every leaf on its own branch."
        )
    seen = _leaves(pruned, tree)
    if len(seen) > _FEWEST:
        return (
            f"In this order alpha-beta looks at {len(seen)} leaves: `{seen}`. It can "
            "be done with fewer. What would each player most like to try first?"
        )
    return None


TASKS = [
    Prediction(
        name="window_at_g",
        right=_window_at_g,
        read=reader_like({"alpha": 0, "beta": 0}),
        nudge="α comes from the max nodes above G, and β from the min nodes above it. "
        "Each counts only the branches that are already finished. What did B return "
        "to A, and what did F return to C?",
        hints=[
            "Work out B first. Once it has returned, what is max sure of at A?",
            "C starts with A's window. Then F returns, and C is a min node: which of "
            "the two numbers does it change?",
        ],
        reasoning="B returns 6, so α is 6 at A, and C inherits it. F returns 11, so C "
        "lowers β to 11. G starts with both: only a value between 6 and 11 can "
        "matter. G's first leaf raises α to 10, which is still below β, so the 2 is "
        "looked at too.",
    ),
    Function(
        name="alphabeta_gaps",
        argument="my_max_min",
        cases=lambda: [
            *map(Tree.parse, ["[[3, 5], [2, 9]]", "[[3, 5], [3, 9]]", _EXAM]),
            *(tree for tree in small_trees() if tree.player == "max"),
        ],
        reference=minmax,
        read=number,
        view="max",
        budget=_moves_needed,
        over_budget="It looks at a leaf that cannot matter. Does max raise `alpha`, "
        "and min lower `beta`? Does the loop stop as soon as they meet, even if they "
        "are only equal?",
        hints=[
            "Max raises alpha to `best`, but never lowers it: alpha may have come "
            "from higher up the tree. Min does the opposite with beta.",
            "The window is closed when no number lies strictly between the two.",
        ],
        reasoning="Each player moves only their own end of the window, and only "
        "inwards. Once the ends meet, no value that this call could go on to find "
        "would change a choice above it.",
        solution="""
            from math import inf


            def my_max_min(position, maximising=True, alpha=-inf, beta=inf):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome if maximising else -outcome
                best = -inf if maximising else inf
                for move in position.moves():
                    value = my_max_min(position.play(move), not maximising, alpha, beta)
                    if maximising:
                        best = max(best, value)
                        alpha = max(alpha, best)
                    else:
                        best = min(best, value)
                        beta = min(beta, best)
                    if alpha >= beta:
                        break
                return best
        """,
    ),
    Engine(
        name="pruning_engine",
        budget=_moves_needed,
        over_budget="Alpha-beta would skip some of them. `my_search` needs a window "
        "and a cut-off, and `my_engine` must tell it the best value so far.",
        hints=[
            "Change `my_search` as you changed negamax. The lines about `depth` stay "
            "as they are.",
            "At the root, alpha is `best` and beta is `inf`. Negate them and swap "
            "them, as for any other call.",
        ],
        reasoning="The root is a call like any other, with `best` for alpha and no "
        "beta. Without that, every move would start again with a wide window. A move "
        "replaces the choice only if it is strictly better, since an equal answer may "
        "be only a bound.",
        solution="""
            from math import inf


            def my_guess(position):  # Keep your own in place of this one.
                return position.heuristic()


            def my_search(position, depth, alpha, beta):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                if depth <= 0:
                    return my_guess(position)
                best = -inf
                for move in position.moves():
                    value = -my_search(position.play(move), depth - 1, -beta, -alpha)
                    best = max(best, value)
                    alpha = max(alpha, best)
                    if alpha >= beta:
                        break
                return best


            def my_engine(position, depth):
                best, choice = -inf, None
                for move in position.moves():
                    value = -my_search(position.play(move), depth - 1, -inf, -best)
                    if value > best:
                        best, choice = value, move
                return choice
        """,
    ),
    Prediction(
        name="skipped_leaves",
        right=_skipped,
        read=number_set,
        nudges={
            frozenset({9}): "That is the cut-off on the left. On the right, what "
            "does min know after the first pair, and what is max already sure of?",
            frozenset({8, 4}): "That is the cut-off on the right. Min's bounds cut "
            "too: on the left, what can min already hold max to when the 6 is seen?",
            frozenset({9, 2, 8, 4}): "Look again at the 2. Max chooses there, and "
            "after the 1 could still hope for a large number.",
            frozenset(): "Some leaves can be skipped. After each leaf, ask whether "
            "the player one level up would ever let the game come here.",
        },
        nudge="Go from left to right, writing alpha and beta beside each node. A leaf "
        "that causes a cut-off has been looked at; those after it have not. Give the "
        "numbers written on the leaves.",
        hints=[
            "The levels are max, min, max. After the first pair, min can hold max to "
            "5 on the left. What does the 6 tell min about the second pair?",
            "When the left half is done, max is sure of 5. On the right, min's first "
            "option is worth 2. Would max ever go right?",
        ],
        reasoning="On the left, min can hold max to 5. The 6 shows that the second "
        "pair is worth at least 6, so min will avoid it, and the 9 is skipped. Max is "
        "now sure of 5. On the right, min can hold max to 2, so max will not go there, "
        "and the 8 and the 4 are skipped together.",
    ),
    PruningSearch(
        name="alphabeta",
        argument="my_alphabeta",
        hints=[
            "Start from negamax. Alpha is the value that the player to move is "
            "already sure of. Beta is the most that the opponent will allow.",
            "After each move, raise alpha if the move beat it. Once alpha has "
            "reached beta, the remaining moves cannot matter.",
            "The opponent sees the window from the other side, negated and swapped: "
            "`-my_alphabeta(after, -beta, -alpha)`.",
        ],
        reasoning="This is negamax with a window. Alpha rises as better moves are "
        "found. Once it reaches beta, the opponent has something at least as good "
        "elsewhere, so the other moves here cannot matter. Going down a level changes "
        "the view: my floor, negated, is the opponent's ceiling.",
        solution="""
            from math import inf


            def my_alphabeta(position, alpha=-inf, beta=inf):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                best = -inf
                for move in position.moves():
                    value = -my_alphabeta(position.play(move), -beta, -alpha)
                    best = max(best, value)
                    alpha = max(alpha, value)
                    if alpha >= beta:
                        break
                return best
        """,
    ),
    Example(
        name="best_order",
        game=Tree,
        objection=_could_prune_more,
        hints=[
            "Work out what each of the three branches is worth. Which would max "
            "like to know about first?",
            "With the best branch first, one low leaf is enough to rule out each of "
            "the others. Where should that leaf go?",
        ],
        reasoning="Put max's best branch first: all three of its leaves must be read, "
        "and they make max sure of 6. In each other branch put a leaf below 6 first, "
        "and the rest are skipped. That is five leaves of nine. No order does better, "
        "since even a bad branch takes one leaf to rule out.",
        argument='"[[11, 6, 10], [2, 9, 7], [3, 8, 12]]"',
    ),
    PruningChooser(
        name="pruned_move",
        # Naming the planted bug would spoil the hunt.
        mistakes={k: v for k, v in MOVE_MISTAKES.items() if "bound" not in k},
        hints=[
            "On the checker's board, print the value that each move is given. Compare "
            "them with the true values, from `negamax`.",
            "After a cut-off, `alphabeta` does not give the true value. It says only "
            "that the move is no better than the best so far.",
            "So a value that equals `best` may hide a much worse move. Of the moves "
            "that seem to tie, which one can be trusted?",
        ],
        reasoning="Once a move is known to be no better than the best so far, the "
        "search cuts off and returns a bound. The bound can equal `best` while the "
        "true value is lower, so what looks like a tie may not be one. Only a value "
        "above the best so far is exact: keep the first move that reached `best`.",
        solution="""
            from math import inf

            from oandx import alphabeta


            def pruned_move(position):
                best, choice = -inf, None
                for move in position.moves():
                    value = -alphabeta(position.play(move), -inf, -best)
                    if value > best:
                        best, choice = value, move
                return choice
        """,
    ),
]
