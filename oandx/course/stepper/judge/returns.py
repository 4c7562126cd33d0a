"""Faults in whether a call returns, and what kind of thing, whatever its value."""

from collections.abc import Iterator

from oandx.course.stepper.call_tree import Variables
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.listing import line_of
from oandx.course.stepper.search_tree import SearchNode, SearchTree
from oandx.course.stepper.sentences import ending, move_words, return_words
from oandx.course.stepper.story import Fault


def failures_to_return(tree: SearchTree, convention: Convention) -> Iterator[Fault]:
    for node in tree.nodes:
        if _lacks_an_answer(tree, convention, node):
            words = f"{return_words(tree, node)}, where an answer is needed."
            if _runs_off_the_end(node):
                words += " The call reaches the end of its code with no return."
            yield Fault("return", "no answer", words, node, node.left)
        elif convention.below == "move" and node.parent and node.choice is not None:
            words = (
                f"{return_words(tree, node)}, which is "
                f"{move_words(tree, node, node.choice)}. But the calls that search no "
                "deeper return values, so the call above takes this move for a value."
            )
            yield Fault("return", "move, not value", words, node, node.left)

    waiting = [node for node in tree.nodes if not node.returned]
    if tree.trace.stopped == "endless":
        words = "The calls go deeper than Python allows before they reach a base case."
        yield Fault("return", "no end", words, waiting[-1], waiting[-1].entered)
    for node in waiting if tree.trace.error and tree.judges_endings else ():
        if node.outcome is not None:
            words = (
                f"Here {ending(tree, convention, node)}, so this is a base case, and "
                "should return immediately. It fails before it returns."
            )
            yield Fault("ended", "game is over", words, node, node.entered)


def _runs_off_the_end(node: SearchNode) -> bool:
    line = line_of(node.call.code, node.call.last.line)
    return bool(line) and "return" not in line and "lambda" not in line


def _nones(variables: Variables) -> int:
    return sum(seen.text.count("None") for seen in variables.values())


def _lacks_an_answer(
    tree: SearchTree, convention: Convention, node: SearchNode
) -> bool:
    """Does it return None, where that cannot be what was meant?"""
    parent, told, error = node.parent, tree.told.returns, tree.trace.error
    call = node.call if parent else node.opener
    if not call.answer or not call.answer.is_none:
        return False
    if not parent and told not in (None, "board", "other"):
        return node.outcome is None or told != "move"
    if parent and isinstance(error, TypeError) and "NoneType" in str(error):
        # Its caller fails on this line, or while it holds one more None than it did.
        last, before = parent.call.last, node.opener.caller_variables
        gained = _nones(last.variables) > _nones(before)
        uses_it = gained or last.line == node.opener.caller_line
        return uses_it and not parent.returned and parent.children[-1].returned
    answered = [
        each
        for each in (node.children if parent else tree.nodes[1:])
        if each.call.code is call.code and each.call.answer
        if not each.call.answer.is_none
    ]
    # The first call may keep its answer elsewhere, and None may stand for a draw.
    scores = tree.players and convention.below in ("value", "both")
    is_needed = told or scores and not any(each.children for each in answered)
    return bool(answered and is_needed) and _runs_off_the_end(node)
