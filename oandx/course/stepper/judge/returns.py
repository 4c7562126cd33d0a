"""Faults in whether, when and what a call returns, whatever the value should be."""

from collections.abc import Iterator

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.listing import line_of, line_words
from oandx.course.stepper.search_tree import SearchNode, SearchTree
from oandx.course.stepper.sentences import ending, move_words, return_words
from oandx.course.stepper.story import Fault
from oandx.course.words import capital, count


def failures_to_return(tree: SearchTree, convention: Convention) -> Iterator[Fault]:
    for node in tree.nodes:
        if not node.returned:
            yield from _fails_at_the_end(tree, convention, node)
        elif _lacks_a_return(tree, convention, node):
            words = f"{return_words(tree, node)}, where an answer is needed."
            if _runs_off_the_end(node):
                words += " The call reaches the end of its code with no return."
            yield Fault("return", "no answer", words, node, node.left)
        elif convention.below == "move" and node.parent and node.children:
            words = (
                f"{return_words(tree, node)}, which is "
                f"{move_words(tree, node, node.choice)}. But the calls that search no "
                "deeper return values, so the call above takes this move for a value."
            )
            yield Fault("return", "move, not value", words, node, node.left)
        yield from _wrong_depth(tree, node)
    if tree.trace.stopped == "endless":
        yield _endless(tree)
    yield from _no_move(tree)


def _runs_off_the_end(node: SearchNode) -> bool:
    line = line_of(node.call.code, node.call.last.line)
    return bool(line) and "return" not in line and "lambda" not in line


def _lacks_a_return(tree: SearchTree, convention: Convention, node: SearchNode) -> bool:
    """Does it return None, where that cannot be what was meant?"""
    parent, told, error = node.parent, tree.told, tree.trace.error
    call = node.call if parent else node.opener
    if not call.answer or not call.answer.is_none:
        return False
    fails_on_none = isinstance(error, TypeError) and "NoneType" in str(error)
    if (
        fails_on_none
        and parent
        and not parent.returned
        and parent.children[-1].returned
    ):
        return True
    alike = [
        each
        for each in (node.children if parent else tree.nodes[1:])
        if each.call.code is call.code and each.call.answer
        if not each.call.answer.is_none
    ]
    if told.returns in ("value", "winner", "both", "move") and not parent:
        return node.outcome is None or told.returns != "move"
    if not alike or not _runs_off_the_end(node):
        return False
    # The first call may keep its answer elsewhere, and None may stand for a draw.
    scores = bool(tree.players) and convention.below in ("value", "both")
    return bool(told.returns) or scores and not any(each.children for each in alike)


def _fails_at_the_end(
    tree: SearchTree, convention: Convention, node: SearchNode
) -> Iterator[Fault]:
    if node.outcome is None or not tree.trace.error or not tree.judges_endings:
        return
    for step in range(node.entered, len(tree.steps)):
        call, event = tree.steps[step]
        if event.error is tree.trace.error and tree.node_of[call] is node:
            words = (
                f"Here {ending(tree, convention, node)}, so this call should return at "
                "once, with no search. It fails before it returns."
            )
            yield Fault("ended", "game is over", words, node, step)
            return


def _wrong_depth(tree: SearchTree, node: SearchNode) -> Iterator[Fault]:
    depth = tree.told.depth
    if depth is None or not node.mover or node.outcome is not None:
        return
    where = f"{count(node.ply, 'move')} ahead"
    if node.ply >= depth and node.children and node.children[0].mover:
        words = f"This call is {where}, with no depth left, but it searches deeper."
        yield Fault("depth", "too deep", words, node, node.children[0].entered)
    explained = node.children or node.remembered or node.wins_at_once
    if node.ply < depth and node.score is not None and not explained:
        words = (
            f"This call is only {where}, and the game is not over, but "
            f"{line_words(node.call.code, node.call.last.line)} returns with no search."
        )
        yield Fault("depth", "stops too soon", words, node, node.left)


def _endless(tree: SearchTree) -> Fault:
    words = "The calls go deeper than Python allows before they reach a base case."
    path, met = [node for node in tree.nodes if not node.returned], set()
    for node in path:
        if (given := (node.call.code, *node.call.arguments.items(), node.text)) in met:
            words += " This one looks just like a call that is still waiting for it."
            break
        met.add(given)
    return Fault("depth", "no end", words, node, node.entered)


def _no_move(tree: SearchTree) -> Iterator[Fault]:
    root, answer = tree.root, tree.root.opener.answer
    readable = tree.game or tree.told.numbering
    must_move = tree.told.returns == "move" and readable and root.moves
    if must_move and answer and root.choice is None:
        line = line_words(root.opener.code, root.opener.last.line)
        words = f"{capital(line)} returns {answer.text}, which is not a legal move."
        yield Fault("choice", "not a move", words, root, root.left)
