"""Pruning, and the order of moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from oandx import OandX, Tree, alphabeta, minmax, negamax
from oandx.course.checker.tasks import (
    BOUND_FOR_A_TIE,
    MOVE_MISTAKES,
    PRUNING_MISTAKES,
    STOPS_AT_ITS_DEPTH,
    VALUE_MISTAKES,
    WINDOW_MISTAKES,
    Attempt,
    Block,
    Boards,
    Case,
    Chooser,
    DepthChooser,
    Example,
    Function,
    PlayLimit,
    Rejected,
    ShortAnswer,
    Spy,
    ValueSearch,
    Words,
    adapted,
    likely_mistake,
    number,
    number_set,
    quote,
    random_leaves,
    reader_like,
    small_trees,
    spy_on,
    taught,
    tree_of,
    value_for_first_player,
    why,
)
from oandx.search.alphabeta_minmax import alphabeta_minmax

_EXAM = "[[[3, 5], [6, 9]], [[1, 2], [8, 4]]]"
_NAMED = "A[B[D[4, 6], E[7, 9]], C[F[8, 11], G[10, 2]]]"
_JUMBLED = "[[9, 2, 7], [8, 12, 3], [11, 6, 10]]"
_DEEPEST = 6  # No tree that tests pruning has a deeper leaf.
# Small trees that show a missed cut-off: next to a bound, at a tie, or far below it.
_BY_HAND: list[Any] = [
    [[3, 5], [2, 9]],
    [[3, 5], [3, 9]],
    [5, 1, [3, 9]],
    [[2, [5, 1]], 0],
    [[2, [2, 1]], 0],
    [[2, 8, [5, 1]], 0],
    [5, [[2, [4, 9]], 7]],
    [[5, [[8, [6, 1]], 2]], 3],
    [[[1, 4], [6, 2]], [[5, 7], [8, 3]]],
]


def _leaves(search: Any, tree: Tree) -> list[float]:
    return list(spy_on(search, tree).leaves_seen().values())


def _skipped() -> set[float]:
    tree = Tree.parse(_EXAM)
    return set(_leaves(negamax, tree)) - set(_leaves(alphabeta, tree))


def _window_at_g() -> dict[str, float]:
    """Max can already get the value of B, and min that of F."""
    tree = Tree.parse(_NAMED)
    return {"alpha": minmax(tree.play(0)), "beta": minmax(tree.play(1).play(0))}


def _moves_needed(tree: Tree) -> int:
    return len(spy_on(alphabeta, tree).seen) - 1


def _gap_trees() -> list[Tree]:
    """No tree is too large to follow by hand."""
    more = [tree for tree in small_trees() if tree.player == "max"]
    small = [tree for tree in more if len(_leaves(negamax, tree)) <= 16]
    return [*map(tree_of, _BY_HAND), *small]


def _level(branching: int, depth: int) -> Any:
    """A tree with equal leaves, which every order of moves prunes alike."""
    return [_level(branching, depth - 1)] * branching if depth else 1


def _pruning_trees() -> Iterator[tuple[Tree, bool]]:
    """Trees, simplest first, each with whether its leaves are all equal."""
    random = Random(7)
    shapes = [(3, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4)]
    drawn = [random_leaves(random, *shape) for shape in shapes for _ in range(8)]
    for leaves in _BY_HAND + drawn:
        yield tree_of(leaves), False
    for shape in [(2, 3), (2, 5), (3, 5)]:
        yield tree_of(_level(*shape)), True


def _spy_on_answer(attempt: Attempt, position: Any, *more: Any) -> Spy:
    spy = Spy(position)
    spy.outcome()  # The root counts as seen, even by a chooser that never asks.
    attempt.answer((spy, *more), shown=(position, *more))
    return spy


def _left_to_right(spy: Spy) -> bool:
    routes = list(spy.seen)
    no_gaps = all((*r[:-1], r[-1] - 1) in spy.seen for r in routes if r and r[-1])
    return no_gaps and routes == sorted(routes)


def _too_little_pruning(
    attempt: Attempt, case: Case, spy: Spy, advice: list[Block]
) -> Rejected:
    ours, theirs = spy_on(alphabeta, case[0]).leaves_seen(), spy.leaves_seen()
    rows = [
        (label, f"{len(leaves)} leaves: `{quote(list(leaves.values()))}`")
        for label, leaves in [("Yours looked at", theirs), ("Alpha-beta needs", ours)]
    ]
    proof: list[Block] = []
    if needless := next((route for route in theirs if route not in ours), None):
        words = (
            f"Follow branch {', then '.join(map(str, needless))} (the leftmost is 0) "
            f"to the leaf {quote(theirs[needless])}. By the time it is reached, one "
            "player has an option elsewhere that is at least as good as this branch "
            "can be. No number on that leaf could change the value of the root."
        )
        proof.append(why(words))
    headline = "Its answers are right, but your function prunes too little."
    return attempt.wrong(case, headline, rows, proof + advice)


def _require_pruning(
    attempt: Attempt, *more: Any, advice: Sequence[Block] = ()
) -> None:
    """`more` are the function's arguments after the tree."""
    seen = [
        ((tree,), list(_spy_on_answer(attempt, tree, *more).leaves_seen()))
        for tree, _ in _pruning_trees()
    ]
    mistakes = adapted(
        PRUNING_MISTAKES,
        lambda faulty: lambda tree: list(spy_on(faulty, tree).leaves_seen()),
    )
    if words := likely_mistake(mistakes, seen):
        advice = [Words(words, "This looks like")]
    for tree, level in _pruning_trees():
        theirs, ours = _spy_on_answer(attempt, tree, *more), spy_on(alphabeta, tree)
        # A search may look at the leaves to order its moves. So it is judged only where
        # it has not, or by the positions that it opens where the order cannot matter.
        if (_left_to_right(theirs) and len(theirs.seen) > len(ours.seen)) or (
            level and len(theirs.opened) > len(ours.opened)
        ):
            raise _too_little_pruning(attempt, (tree, *more), theirs, [*advice])


class _PruningEngine(DepthChooser):
    """It must prune as alpha-beta does, at the root too, in any order of moves."""

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        ask = Words(
            "Does `my_search` stop as soon as alpha reaches beta? Does `my_engine` "
            "pass on the best value so far, with the window negated and swapped?"
        )
        _require_pruning(attempt, _DEEPEST, advice=[ask])
        return summary


class _PruningSearch(ValueSearch):
    """Right values, in either view, and no more searching than alpha-beta does."""

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        task, wins = self, [OandX.parse("XXX/OO./..."), OandX.parse("OOO/XX./X..")]
        for_x = replace(self, reference=value_for_first_player, view="X", mistakes={})
        if all(for_x.accepts((won,), attempt.answer((won,))) for won in wins):
            task, attempt.convention = for_x, for_x.convention
            attempt.note(
                "Its values are for X, or max, whoever is to move. That is the max/min "
                "form. The rest of the course takes the view of the player to move."
            )
        summary = ValueSearch.examine(task, attempt, cases)
        _require_pruning(attempt)
        theirs, ours = _spy_on_answer(attempt, OandX()), spy_on(alphabeta, OandX())
        words = (
            f"From the empty board it looks at {len(theirs.seen):,} positions. "
            f"Alpha-beta with the moves in reading order looks at {len(ours.seen):,}."
        )
        attempt.notes.insert(0, Words(words))
        return summary

    def advise(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> list[Block]:
        advice = super().advise(attempt, case, answer, cases)
        if not advice and attempt.may_remember:
            words = (
                "Does it keep values in a table? After a cut-off a value is only a "
                "bound, and must not be stored as if it were exact."
            )
            return [Words(words)]
        return advice


class _PruningChooser(Chooser):
    """It must prune below the root, and is told if it could do more."""

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        board = OandX.parse("X../.O./...")
        theirs = len(_spy_on_answer(attempt, board).opened)
        afters = map(board.play, board.moves())
        apart = 1 + sum(len(spy_on(alphabeta, after).opened) for after in afters)
        # Twice as many leaves room for any order of moves, but not for no pruning.
        if theirs > 2 * apart:
            shared = len(spy_on(alphabeta, board).opened)
            rows = [
                ("Your function searched below", f"{theirs:,} positions"),
                ("With pruning", f"{shared:,} positions"),
            ]
            headline = "The moves are right, but the pruning has been lost."
            raise attempt.wrong((board,), headline, rows, [])
        if theirs == apart:
            attempt.note(
                "It searches each move with a fresh window. That is safe, but the "
                "best value so far could still narrow the window and save work."
            )
        return summary


def _unordered(tree: Tree) -> str:
    """A description that is the same for every order of the branches."""
    if tree.leaf is not None:
        return str(float(tree.leaf))
    return f"[{sorted(_unordered(tree.play(move)) for move in tree.moves())}]"


def _best_order() -> list[list[float]]:
    """Max's best branch first, and min's best leaf first in each."""
    tree = Tree.parse(_JUMBLED)
    branches = [sorted(_leaves(negamax, tree.play(move))) for move in tree.moves()]
    return sorted(branches, reverse=True)


def _could_prune_more(tree: Tree) -> str | None:
    if tree.player != "max" or _unordered(tree) != _unordered(Tree.parse(_JUMBLED)):
        return (
            f"It must be the same game as `{_JUMBLED}`. Reorder the three branches, "
            "and the leaves within each, but keep every leaf on its own branch."
        )
    seen = _leaves(alphabeta, tree)
    if len(seen) > len(_leaves(alphabeta, Tree.parse(_best_order()))):
        return (
            f"In this order alpha-beta looks at {len(seen)} leaves: `{seen}`. It can "
            "be done with fewer. What would each player most like to try first?"
        )
    return None


TASKS = [
    ShortAnswer(
        name="window_at_g",
        about=lambda: [Boards([Tree.parse(_NAMED)])],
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
        cases=_gap_trees,
        reference=minmax,
        read=number,
        view="max",
        returns="value",
        limits=[
            PlayLimit(
                cases=_gap_trees,
                most=_moves_needed,
                advice="It looks at a leaf that cannot matter. Does max only ever "
                "raise `alpha`, and min only lower `beta`? Does the loop stop as soon "
                "as they meet, even if they are only equal?",
            )
        ],
        hints=[
            "Max raises alpha to `best`, but never lowers it: alpha may have come "
            "from higher up the tree. Min does the opposite with beta.",
            "The window is closed when no number lies strictly between the two.",
        ],
        reasoning="Each player moves only their own end of the window, and only "
        "inwards. Once the ends meet, no value that this call could go on to find "
        "would change a choice above it.",
        solution=taught(alphabeta_minmax, "from math import inf")
        .replace("my_alphabeta_minmax", "my_max_min")
        .replace("maximising,", "maximising=True,", 1),
    ),
    _PruningEngine(
        name="pruning_engine",
        argument="my_engine",
        limits=[STOPS_AT_ITS_DEPTH],
        hints=[
            "`my_search` is your alpha-beta with one more base case: at depth 0, "
            "return the evaluation. Each call passes on `depth - 1`.",
            "At the root, alpha is `best` and beta is `inf`. Negate them and swap "
            "them, as for any other call.",
        ],
        reasoning="The root is a call like any other, with `best` for alpha and no "
        "beta. Without that, every move would start again with a wide window. A move "
        "replaces the choice only if it is strictly better, since an equal answer may "
        "be only a bound.",
        solution="""
            from math import inf


            def my_search(position, depth, alpha, beta):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                if depth <= 0:
                    return position.heuristic()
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
    ShortAnswer(
        name="skipped_leaves",
        about=lambda: [Boards([Tree.parse(_EXAM)])],
        right=_skipped,
        read=number_set,
        nudges={
            frozenset({9}): "That is the cut-off on the left. On the right, what "
            "does min know after the first pair, and what is max already sure of?",
            frozenset({8, 4}): "That is the cut-off on the right. A max node can cut "
            "off too. On the left, what is β when the 6 is seen?",
            frozenset({9, 2, 8, 4}): "Look again at the 2. Max chooses there, and "
            "after the 1 could still hope for a large number.",
            frozenset(): "Some leaves can be skipped. After each leaf, ask whether "
            "the player one level up would ever let the game come here.",
        },
        nudge="Go from left to right, writing alpha and beta beside each node. A leaf "
        "that causes a cut-off has been looked at; those after it have not. Give the "
        "numbers written on the leaves.",
        hints=[
            "The levels are max, min, max. After the first pair, min can already get "
            "5 on the left. What does the 6 tell min about the second pair?",
            "When the left half is done, max is sure of 5. On the right, min's first "
            "option is worth 2. Would max ever go right?",
        ],
        reasoning="On the left, min can already get 5. The 6 shows that the second "
        "pair is worth at least 6, so min will avoid it, and the 9 is skipped. Max is "
        "now sure of 5. On the right, min can already get 2, so max will not go there, "
        "and the 8 and the 4 are skipped together.",
    ),
    _PruningSearch(
        name="alphabeta",
        mistakes={**VALUE_MISTAKES, **WINDOW_MISTAKES},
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
        "the view: my alpha, negated, is the opponent's beta.",
        solution=taught(alphabeta, "from math import inf"),
    ),
    Example(
        name="best_order",
        about=lambda: [Boards([Tree.parse(_JUMBLED)], ["the tree to reorder"])],
        game=Tree,
        objection=_could_prune_more,
        hints=[
            "Work out what each of the three branches is worth. Which would max "
            "like to know about first?",
            "With the best branch first, one low leaf is enough to reject each of "
            "the others. Where should that leaf go?",
        ],
        reasoning="Put max's best branch first: all three of its leaves must be read, "
        "and they make max sure of 6. In each other branch put a leaf below 6 first, "
        "and the rest are skipped. That is five leaves of nine. No order does better, "
        "since even a bad branch takes one leaf to reject.",
        argument=quote(_best_order()),
    ),
    _PruningChooser(
        name="pruned_move",
        # The student must find the planted bug, so it is not named.
        mistakes={k: v for k, v in MOVE_MISTAKES.items() if k != BOUND_FOR_A_TIE},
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
