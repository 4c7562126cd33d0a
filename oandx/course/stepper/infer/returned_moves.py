"""Which answers are moves, and which moves they are.

A number such as 0 can be a value, a count, or a cell in one of several numberings.
Where two readings fit the run, neither is taken.
"""

from collections.abc import Hashable, Iterable

from oandx.course.stepper.call_tree import Answer, Call
from oandx.course.stepper.convention import Returns
from oandx.course.stepper.infer.return_kinds import number_in
from oandx.course.stepper.search_tree import SearchNode, SearchTree, Spelling, attempt
from oandx.course.stepper.variable_text import is_score
from oandx.course.stepper.whose_values import View
from oandx.position import Move
from oandx.support.game_info import move_key


def _named(spelling: Spelling, name: Hashable, node: SearchNode) -> Move:
    """The move here that this name stands for, if it does."""
    move = None if isinstance(name, bool) else attempt(spelling.get, name)
    return move if move in (node.moves or ()) or node.child(move) else None


def _only(moves: Iterable[Move]) -> Move:
    found = set(moves) - {None}
    return found.pop() if len(found) == 1 else None


def _note_choices(names: dict[SearchNode, Hashable], ways: list[Spelling]) -> bool:
    """Does one spelling read every node's name as a move? If so, they are noted."""
    ways = [w for w in ways if all(_named(w, names[n], n) is not None for n in names)]
    for node, name in names.items():
        node.choice = _only(_named(spelling, name, node) for spelling in ways)
    return bool(names and ways)


def read_moves_beside_values(tree: SearchTree) -> None:
    beside = {
        node: tuple(part for name, part in answer.parts.items() if name != tree.slot)
        for node in tree.nodes
        if node.children and (answer := node.call.answer)
    }
    beside = {node: rest for node, rest in beside.items() if {*rest} - {None}}
    # A few numbers, such as counts of nodes, could name moves by chance.
    if len(beside) > 2 and not _note_choices({**beside}, tree.spellings):
        _note_choices({node: rest[0] for node, rest in beside.items()}, tree.spellings)


def read_moves_for_values(tree: SearchTree) -> bool:
    """Do finished games return values, and the calls above them moves?"""
    later = {node: a.whole for node in tree.nodes[1:] if (a := node.call.answer)}
    inner = {node: name for node, name in later.items() if node.children}
    ends_are_values = all(
        is_score(value) and (node.outcome is None or bool(value) == bool(node.outcome))
        for node, value in later.items()
        if not node.children
    )
    could_be_numbers = all(
        is_score(name) and (name in (0, 1, sum(node.below)) or node.passes_up(name))
        for node, name in inner.items()
    )
    if not ends_are_values or could_be_numbers:
        return False
    return _note_choices(inner, tree.spellings[:1])


def may_be_a_move(tree: SearchTree) -> bool:
    """Could the answer of the first node's search be a move, and not a value?"""
    root, call = tree.root, tree.root.call
    if tree.told.returns and call is root.opener:
        return tree.told.returns in ("move", "board")
    name = call.answer and call.answer.whole
    if all(_named(spelling, name, root) is None for spelling in tree.spellings):
        return False
    # Not if it returns as the calls below do: by the same line, and the same variable.
    others = [n.call for n in tree.nodes[1:] if n.children and n.call.code is call.code]
    if call.last.line not in [each.last.line for each in others]:
        return True
    usual = set.intersection(*map(_holders, others))
    return bool(usual) and not usual & _holders(call)


def _holders(call: Call) -> set[str]:
    text = call.answer and call.answer.text
    return {name for name, seen in call.last.variables.items() if seen.text == text}


def read_first_call(tree: SearchTree, views: list[View]) -> Returns | None:
    """What the first call returns, if that can be told. It notes any move chosen."""
    root, told = tree.root, tree.told.returns
    first, inner = root.opener, root.call
    if not (answer := first.answer):
        return told
    if told in (None, "board") and (move := _move_made(root, answer)) is not None:
        root.choice = move
        return "board"
    if told == "move" and tree.game:
        legal = attempt(tree.game.legal, root.position, tree.trace.result)
        root.choice = move_key(legal)
    elif told == "move" and root.choice is None:
        root.choice = _move_meant(tree, answer.whole, views)
    if told:
        return told

    # It is the search itself, or hands on its answer as `return negamax(board)` does.
    same = inner.answer and answer[:2] == inner.answer[:2]
    at_once = first is not inner and first.children[-1].caller_line == first.last.line
    is_search = inner.routine in tree.trace.recursive and (first is inner or at_once)
    own = number_in(answer, tree.slot)
    is_sure = root.score is not None or own is not None and tree.told.view is not None
    if is_search and same and is_sure:
        return "both" if answer.parts else "value"
    # A search that has only met the ends of games has not shown what it passes up.
    untested = tree.recurses and not any(child.children for child in root.children)
    if own is not None and (untested or not views or root.passes_up(own)):
        return None
    if _may_count(root, answer.whole):
        return None
    root.choice = _move_meant(tree, answer.whole, views)
    return None if root.choice is None else "move"


def _may_count(root: SearchNode, number: Hashable) -> bool:
    """Could it be how many of the moves have some value, counted up from 0?"""
    return number in (0, *map(root.below.count, root.below)) and all(
        seen.value in range(tried + 1)
        for tried, child in enumerate(root.children)
        for name in _holders(root.opener)
        if (seen := child.opener.caller_variables.get(name))
    )


def _move_made(root: SearchNode, answer: Answer) -> Move:
    """The move to the board that it returns, or that it leaves behind."""
    after = answer.sight or (root.sight_after if answer.is_none else None)
    tried = (child for child in root.children if child.mover)
    same = (c for c in tried if after and c.sight and c.sight.key == after.key)
    return next((move_key(child.move) for child in same), None)


def _move_meant(tree: SearchTree, name: Hashable, views: list[View]) -> Move:
    """The first call's move: in the plainest spelling, unless another fits as well."""
    root = tree.root
    plain, *others = [_named(each, name, root) for each in tree.spellings] or [None]
    best = {
        move_key(child.move)
        for view in views
        for child in root.children
        if child.score is not None and view.passed_up(child) == view.expected(root)
    }
    rivals = best.intersection(others) - {plain}
    if plain is None:
        return _only(rivals)
    # A number is the board's own, unless it can have been made by adding 1.
    held = [seen.value for seen in root.opener.last.variables.values()]
    is_own = plain in best and type(name) is int and name - 1 not in held
    return plain if is_own or not rivals else None
