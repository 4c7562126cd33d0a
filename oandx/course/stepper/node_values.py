"""Writing on each node what it returned, and what that amounts to."""

import re
from itertools import pairwise

from oandx.course.stepper.call_tree import Call, Event, Variables
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.infer.return_kinds import number_in
from oandx.course.stepper.listing import line_of
from oandx.course.stepper.search_tree import SearchNode, SearchTree, close
from oandx.course.stepper.sentences import written
from oandx.course.stepper.story import Window
from oandx.course.stepper.variable_text import is_score
from oandx.course.stepper.whose_values import View, view_of
from oandx.course.words import shorten


def window_in(tree: SearchTree, call: Call, variables: Variables) -> Window | None:
    names = tree.window_names.get(call.code)
    if names and all(name in variables for name in names):
        low, high = (variables[name].value for name in names)
        if is_score(low) and is_score(high):
            return low, high
    return None


def settle(tree: SearchTree, convention: Convention) -> None:
    # With its minus sign left out, a search negates nothing, though its view says to.
    view = view_of(convention)
    lacks_minus = not tree.shows_negation and any(
        view and score and score in node.below and view.expected(node) in (-score, 0)
        for node, score in tree.choosers
    )
    for node in reversed(tree.nodes):
        _settle(tree, convention, node)
        node.negated &= not lacks_minus


def _settle(tree: SearchTree, convention: Convention, node: SearchNode) -> None:
    """Fill in what the node returned. Its children are already settled."""
    wins = tree.line and convention.misere is False
    if node.grid and node.position and node.position.outcome() and not wins:
        node.position = None  # Its picture would say who has won.
    answer = (node.call if node.parent else node.opener).answer
    if answer is None:
        return
    view, score = view_of(convention), node.score
    node.value_text = shorten(answer.text, 14 if tree.has_board else 30)
    if not node.parent and convention.returns not in ("value", "both", "winner"):
        score = None
    if node.choice is not None:
        node.best = node.child(node.choice)
        if score is None and not answer.sight:
            node.value_text = f"move {node.move_name_of(node.choice)}"
    elif not convention.has_values:
        node.value = number_in(answer, None)
    if score is None or not convention.has_values:
        return
    if node.choice is None and not node.chance:
        node.best = _source(node, view, score)
    if convention.below == "winner":
        return
    node.value, node.value_text = score, written(tree, score, signed=bool(view))
    if view:
        node.whose, node.negated = view.whose(node), view.negates(node)
    if node.window and node.window[0] <= node.window[1]:
        _settle_window(tree, node, view, score, node.window)


def _settle_window(
    tree: SearchTree, node: SearchNode, view: View | None, score: float, window: Window
) -> None:
    last = window_in(tree, node.call, node.call.last.variables)
    closed = bool(last and last[0] >= last[1] and node.children)
    outside = not window[0] < score < window[1]
    node.cut_off = bool(node.skipped) and (closed or outside)
    clamped = bool(node.children) and not node.passes_up(score)
    if view and (expected := view.expected(node)) is not None:
        clamped = not close(score, expected)
    unsure = node.skipped or closed and node.moves is None or node.remembered
    if outside and (unsure or clamped and not node.chance or _doubt_below(node)):
        node.bound = "≥" if score >= window[1] else "≤"


def _doubt_below(node: SearchNode) -> bool:
    return any(c.skipped or c.bound or _doubt_below(c) for c in node.children)


def _source(node: SearchNode, view: View | None, score: float) -> SearchNode | None:
    """The child whose value was passed up."""
    if view:
        equal = [child for child in node.children if view.passed_up(child) == score]
    else:
        equal = [child for child in node.children if child.score == score]
        negated = [child for child in node.children if child.score == -score]
        if score and equal and negated:
            return None
        equal = equal or negated
    return _last_taken(node.call, equal, score) if equal else None


def _last_taken(call: Call, equal: list[SearchNode], score: float) -> SearchNode:
    """Of equal values, the last for which a line such as `best = value` ran."""
    child_of = {child.opener: child for child in equal}
    taken, latest, taking_line = equal[0], None, None
    for item, then in pairwise(call.history if equal[1:] else ()):
        if isinstance(item, Call):
            latest = child_of.get(item)
        elif latest and item.line == taking_line:
            taken = latest
        elif latest and not taking_line and isinstance(then, Event):
            new = (s for n, s in then.variables.items() if item.variables.get(n) != s)
            # These run whether or not they take a value, and `max` keeps the first.
            always = re.search(r"\b(max|min|if|for)\b", line_of(call.code, item.line))
            if not always and any(seen.value == score for seen in new):
                taking_line = item.line
    return taken
