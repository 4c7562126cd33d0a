"""Working out whatever a convention leaves untold, from the run and never its source.

Each field has a few candidates, and each is tested against the run. Where several are
left, only what they agree on is said.
"""

from dataclasses import replace

from oandx.course.stepper.call_tree import Trace
from oandx.course.stepper.convention import Convention, Returns
from oandx.course.stepper.infer import (
    early_stops,
    return_kinds,
    returned_moves,
    window_and_depth,
)
from oandx.course.stepper.infer.board_variable import find_board
from oandx.course.stepper.infer.fitting_views import conventions_that_fit, told_view
from oandx.course.stepper.search_tree import SearchTree
from oandx.course.stepper.whose_values import View


def infer(
    trace: Trace, told: Convention
) -> tuple[SearchTree, Convention, list[Convention]]:
    """The tree, what is known of it, and the conventions that fit, likeliest first."""
    tree = find_board(trace, told)
    root = tree.root
    known = replace(told, view=told_view(tree), below=_read_calls_below(tree))
    if not tree.line or told.rules is not None:
        known = replace(known, misere=bool(told.misere))
    fits = []
    if known.has_values:
        if told.window is not False:
            window_and_depth.find_window(tree)
        early_stops.mark_guesses(tree)
        fits = conventions_that_fit(tree, known)

    returns = returned_moves.read_first_call(
        tree, [View(str(each.view)) for each in fits]
    )
    views, ways = {each.view for each in fits}, {each.misere for each in fits}
    if known.view is not None and returns == "value" and views - {known.view}:
        returns = "other"  # Its value is not from the view that its helpers take.
    if known.below != "winner":
        is_value = returns in ("value", "both")
        if is_value or root.opener is root.call:
            own = return_kinds.number_in(root.opener.answer, tree.slot)
            root.score = own if is_value else None
    agreed = replace(
        known,
        returns=returns,
        view=views.pop() if len(views) == 1 else None,
        misere=ways.pop() if len(ways) == 1 else known.misere,
    )
    return tree, agreed, fits


def _read_calls_below(tree: SearchTree) -> Returns:
    """Give the nodes their scores, and say what those are."""
    told, below = tree.told, tree.told.below
    if not below and tree.recurses and told.returns not in ("move", "board"):
        below = told.returns
    window_and_depth.find_counters_and_bounds(tree)
    early_stops.mark_remembered_and_skipped(tree)
    if below in (None, "winner") and return_kinds.read_winners(tree):
        return "winner"

    tree.slot = return_kinds.value_slot(tree.nodes)
    for node in tree.nodes:
        node.score = return_kinds.number_in(node.call.answer, tree.slot)
    if returned_moves.may_be_a_move(tree):
        tree.root.score = None  # It must not count as evidence.
    if below != "other" and returned_moves.read_moves_for_values(tree):
        for node in (node for node in tree.nodes if node.children):
            node.score = None
        return "move"
    if below == "other" or not (below or told.view or return_kinds.are_values(tree)):
        return "other"
    if tree.slot is not None:
        returned_moves.read_moves_beside_values(tree)
    return below or ("value" if tree.slot is None else "both")
