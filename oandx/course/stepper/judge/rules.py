"""Faults in how the game is played: turns, taken cells, endings and trial moves."""

from collections.abc import Iterator
from itertools import pairwise

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.infer.position_facts import moves_between
from oandx.course.stepper.listing import line_words
from oandx.course.stepper.marks_in_a_row import changes
from oandx.course.stepper.search_tree import SearchNode, SearchTree
from oandx.course.stepper.sentences import called_from, in_a_row, move_to
from oandx.course.stepper.story import Fault
from oandx.course.words import capital
from oandx.position import other


def broken_rules(tree: SearchTree, convention: Convention) -> list[Fault]:
    """The first on each line of play, up to a trial move that is not taken back."""
    # Filling in a maze or a puzzle also adds one mark a call, but takes no turns.
    by_turns = any(
        n.mover and n.parent and n.parent.mover not in ("", n.mover) for n in tree.nodes
    )
    if not (tree.players and (by_turns or convention.has_values or tree.told.returns)):
        return []
    faults = []
    spoilt: set[SearchNode | None] = set()
    for node in tree.nodes:
        if node.parent in spoilt:
            spoilt.add(node)
        elif fault := _broken_rule(tree, convention, node):
            spoilt.add(node)
            faults.append(fault)
    if undone := min(_not_taken_back(tree), key=lambda f: f.step, default=None):
        faults = [fault for fault in faults if fault.step < undone.step] + [undone]
    return sorted(faults, key=lambda fault: fault.step)


def _broken_rule(
    tree: SearchTree, convention: Convention, node: SearchNode
) -> Fault | None:
    # A position keeps to its own rules, and another game may have captures, say.
    if not node.cells or not (tree.line or tree.falls):
        return None
    if node.parent and node.mover:
        (cell,) = changes(node.parent.cells, node.cells)
        if node.parent.cells[cell] != ".":
            words = (
                f"{capital(node.mover)} plays {move_to(tree, node)}, in a cell that is "
                f"already taken, before the call on {called_from(node)}."
            )
            return Fault("move", "cell taken", words, node, node.entered)
    moved = [child for child in node.children if child.mover]
    # A function that counts ways to fill the board may well go past a line.
    if moved and node.winner and (convention.has_values or tree.told.returns):
        told = tree.told.rules is not None
        has = "already won" if told else in_a_row(tree)
        words = (
            f"{capital(node.winner)} has {has} on {node.text}, but play continues: "
            f"{called_from(moved[0])} tries another move."
        )
        words += "" if told else " At other lines, the search stops."
        return Fault("ended", "game is over", words, node, moved[0].entered)
    return next(_second_moves(tree, node, moved), None)


def _second_moves(
    tree: SearchTree, node: SearchNode, moved: list[SearchNode]
) -> Iterator[Fault]:
    # A chooser may try the opponent's marks too, to see what it must block.
    blocks = not tree.trace.recursive or len({child.mover for child in moved}) > 1
    # One move alone does not show that each player keeps to one mark.
    own_marks = len(moved) > 1 or tree.told.rules is not None
    for child in moved:
        mover, mark = capital(child.mover), "XO"[tree.players.index(child.mover)]
        leads = node.cells.count(mark) > node.cells.count(other(mark))
        if child.mover == node.mover:
            words = f"{mover} moves twice in a row: {move_to(tree, node)}, and then"
        elif not node.parent and not blocks and own_marks and leads:
            words = f"{mover} already has more marks on {node.text}, but plays"
        else:
            continue
        words += f" {move_to(tree, child)}, for the call on {called_from(child)}."
        yield Fault("turn", "moves twice", words, child, child.entered)


def _not_taken_back(tree: SearchTree) -> Iterator[Fault]:
    for node in tree.nodes:
        for earlier, child in pairwise(node.children):
            if _builds_on(tree, earlier, child):
                words = (
                    f"A trial move was not taken back: {move_to(tree, earlier)} is "
                    f"still on the board when {called_from(child)} tries "
                    "the next."
                )
                yield Fault("undo", "not taken back", words, node, child.entered)
        parent = node.parent
        # A call may do as it likes with a copy, and the first may play its choice.
        if parent and node.children and _is_left_changed(node):
            later = parent.children[parent.children.index(node) + 1 :]
            if not later[0].mover if later else _is_left_changed(parent):
                line = line_words(node.opener.code, node.opener.last.line)
                words = (
                    f"A trial move was not taken back: the call was given {node.text}, "
                    f"and {line} returns with the board changed."
                )
                yield Fault("undo", "not taken back", words, node, node.left)


def _is_left_changed(node: SearchNode) -> bool:
    before, after = node.sight, node.sight_after
    if not before or not after:
        return False
    # A position may fill a cache of its own, so it is judged by its children alone.
    return before.kind != "position" and before.key != after.key


def _builds_on(tree: SearchTree, earlier: SearchNode, node: SearchNode) -> bool:
    """Is this board, which no one move explains, a move on from its sibling's?"""
    if node.mover or not earlier.mover or not earlier.sight or not node.sight:
        return False
    if tree.game:
        return bool(moves_between(tree.game, earlier.position, node.position))
    if node.sight.kind == "chess":
        return bool(node.sight.thing.ply() > earlier.sight.thing.ply())
    assert node.parent
    (cell,) = changes(node.parent.cells, earlier.cells)
    return node.cells[cell] == earlier.cells[cell] and node.cells != earlier.cells
