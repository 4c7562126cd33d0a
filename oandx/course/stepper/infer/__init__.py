"""Working out whatever a convention leaves untold, from the run and never its source.

Each field has a few candidates, and each is tested against the run. Where several are
left, only what they agree on is said.
"""

from dataclasses import dataclass, replace
from math import inf

from oandx.course.stepper.call_tree import Trace
from oandx.course.stepper.convention import Convention, Returns
from oandx.course.stepper.infer import answers, arguments, choices, leaves
from oandx.course.stepper.infer.board import find_board
from oandx.course.stepper.infer.view import conventions_that_fit, told_view
from oandx.course.stepper.search_tree import SearchTree
from oandx.course.stepper.view import View


@dataclass(frozen=True)
class Inference:
    tree: SearchTree
    agreed: Convention  # None wherever the run leaves it open.
    candidates: list[Convention]  # Each with a view, and the likeliest first.


def infer(trace: Trace, told: Convention) -> Inference:
    tree = find_board(trace, told)
    for node in tree.nodes if len(tree.players) == 2 else ():
        if node.player:
            node.opponent = tree.players[node.player == tree.players[0]]
    known = replace(told, view=told_view(tree))
    if not tree.line or told.rules is not None:
        known = replace(known, misere=bool(told.misere))

    known = _read_calls_below(tree, known)
    candidates = _candidates(tree, known) if known.has_values else []
    returns = _read_first_call(tree, known, candidates)
    views = {each.view for each in candidates}
    ways = {each.misere for each in candidates} or {known.misere}
    agreed = replace(
        known,
        returns=returns,
        view=views.pop() if len(views) == 1 else None,
        misere=ways.pop() if len(ways) == 1 else None,
    )
    return Inference(tree, agreed, [replace(c, returns=returns) for c in candidates])


def _read_calls_below(tree: SearchTree, known: Convention) -> Convention:
    """Give the nodes their scores, and find what those are."""
    told, root = tree.told, tree.root
    below = told.below
    recurses = root.opener.routine in tree.trace.recursive
    if not below and recurses and told.returns not in ("move", "board"):
        below = told.returns

    tree.slot = answers.value_slot(tree.nodes)
    winners = answers.winner_scores(tree) if below in (None, "winner") else {}
    for node in tree.nodes:
        node.score = winners.get(node)
        if not winners:
            node.score = answers.number_in(node.call.answer, tree.slot)
    if winners:
        below = "winner"
    elif below != "other" and choices.read_moves_for_values(tree):
        below = "move"
    if not winners:
        root.score = choices.root_score(tree)

    if told.window is not False:
        tree.bounds = arguments.possible_bounds(tree)
    leaves.mark_remembered(tree)
    tests_moves = leaves.mark_wins_at_once(tree)
    leaves.mark_skipped(tree)
    if not below:
        kind: Returns = "value" if tree.slot is None else "both"
        below = answers.kind_of_numbers(tree) if told.view is None else kind
    known = replace(known, below=below)
    if not known.has_values:
        return known

    if tree.slot is not None and below != "move":
        choices.read_moves_beside_values(tree)
    if told.window is not False:
        arguments.find_window(tree)
    found = leaves.find_depth(tree, tests_moves)
    depth = found if told.depth is None else told.depth
    leaves.mark_guesses(tree, inf if depth is None else depth)
    return replace(known, depth=depth)


def _candidates(tree: SearchTree, known: Convention) -> list[Convention]:
    """A function that must return a value may have helpers with their own view."""
    root = tree.root
    recurses = root.opener.routine in tree.trace.recursive
    if known.returns != "value" or known.view is None or recurses or not root.children:
        return conventions_that_fit(tree, known)
    score, root.score = root.score, None
    found = conventions_that_fit(tree, replace(known, view=None, exact=None))
    root.score, root.told_whose = score, View(str(known.view)).whose(root)
    return [each for each in found if each.view == known.view] or found or [known]


def _read_first_call(
    tree: SearchTree, known: Convention, candidates: list[Convention]
) -> Returns | None:
    root = tree.root
    names_winner = known.below == "winner" and root.score is not None
    own_answer = root.opener is root.call or choices.returns_like_the_rest(tree)
    if names_winner and own_answer and not known.returns:
        return "winner"
    returns = choices.read_first_call(tree, [View(str(c.view)) for c in candidates])
    if returns in ("value", "both"):
        own = answers.number_in(root.opener.answer, tree.slot)
        if own != answers.number_in(root.call.answer, tree.slot):
            root.call = root.opener  # It is not just handed on, so this call is judged.
        root.score = own
    return returns
