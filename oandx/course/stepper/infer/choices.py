"""Which answers are moves, and which moves they are.

A number such as 0 can be a value, or a cell in one of several numberings. A reading is
kept only while the run fits it, and where two are left, neither is taken.
"""

from collections.abc import Hashable, Iterable

from oandx.course.stepper.call_tree import Answer, Variables
from oandx.course.stepper.convention import Returns
from oandx.course.stepper.infer.answers import number_in
from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    Spelling,
    attempt,
    close,
)
from oandx.course.stepper.variable_text import is_score
from oandx.course.stepper.view import View
from oandx.position import Move
from oandx.support.game_info import move_key


def _values(variables: Variables) -> list[Hashable]:
    return [s.value for s in variables.values() if not isinstance(s.value, bool)]


def _named(spelling: Spelling, names: Iterable[Hashable], node: SearchNode) -> Move:
    """The move here that the first of these names stands for, if any does."""
    for name in names:
        name = name.lower() if node.grid and isinstance(name, str) else name
        move = None if isinstance(name, bool) else attempt(spelling.get, name)
        if move is not None and (move in (node.moves or ()) or node.child(move)):
            return move
    return None


def _beside_value(answer: Answer, slot: Hashable) -> list[Hashable]:
    rest = [part for name, part in answer.parts.items() if name != slot]
    return [tuple(rest), *rest]


def _in_use(tree: SearchTree, nodes: list[SearchNode]) -> list[Spelling]:
    """The spellings in which these calls hold each move as they try it."""
    tried = [child for node in nodes for child in node.children if child.mover]

    def is_held(spelling: Spelling, child: SearchNode, in_parts: bool) -> bool:
        held, key = _values(child.opener.caller_variables), move_key(child.move)
        return any(
            name in held or in_parts and isinstance(name, tuple) and {*name} <= {*held}
            for name, move in spelling.items()
            if move == key
        )

    for in_parts in (False, True):
        ways = [
            spelling
            for spelling in tree.spellings
            if all(attempt(is_held, spelling, child, in_parts) for child in tried[:20])
        ]
        if ways:
            return ways
    return []


def _only(moves: Iterable[Move]) -> Move:
    found = set(moves) - {None}
    return found.pop() if len(found) == 1 else None


def read_moves_beside_values(tree: SearchTree) -> None:
    """What comes beside the value is a move only if it is one in every call."""
    names = {
        node: _beside_value(answer, tree.slot)
        for node in tree.nodes
        if node.children and (answer := node.call.answer) and node.score is not None
    }
    names = {
        n: each for n, each in names.items() if any(e is not None for e in each[1:])
    }
    ways = [
        spelling
        for spelling in tree.spellings
        if all(_named(spelling, names[node], node) is not None for node in names)
    ]
    ways = [each for each in _in_use(tree, list(names)) if each in ways] or ways
    for node in names:
        move = _only(_named(spelling, names[node], node) for spelling in ways)
        child = node.child(move)
        tied = (
            child
            and child.score is not None
            and node.score in (child.score, -child.score)
        )
        if len(names) > 2 or tree.told.returns == "both" or tied:
            node.choice = move


def read_moves_for_values(tree: SearchTree) -> bool:
    """Do finished games return values, and the calls above them moves?"""
    later = [(node, answer) for node in tree.nodes[1:] if (answer := node.call.answer)]
    inner = {node: answer.whole for node, answer in later if node.children}
    ends = {node: answer.whole for node, answer in later if not node.children}
    scores = {abs(score) for score in ends.values() if is_score(score)}
    if not ends or not all(
        is_score(score) and (node.outcome is None or bool(score) == bool(node.outcome))
        for node, score in ends.items()
    ):
        return False
    if all(is_score(name) and abs(name) in {0, 1, *scores} for name in inner.values()):
        return False
    for spelling in _in_use(tree, list(inner)):
        moves = {node: _named(spelling, [name], node) for node, name in inner.items()}
        if None not in moves.values() and len(set(inner.values())) >= min(
            2, len(inner)
        ):
            for node, move in moves.items():
                node.choice, node.score = move, None
            return True
    return False


def returns_like_the_rest(tree: SearchTree) -> bool:
    """Does the first call return what the calls below do, and by the same way?"""
    first, inner = tree.root.opener, tree.root.call
    if not first.answer or not inner.answer:
        return False
    if first is not inner:  # As in `return negamax(position)`.
        same = first.answer[:2] == inner.answer[:2]
        return same and first.children[-1].caller_line == first.last.line
    return _ends_like_the_rest(tree)


def _ends_like_the_rest(tree: SearchTree) -> bool:
    call = tree.root.call
    others = [
        node.call
        for node in tree.nodes[1:]
        if node.children and node.returned and node.call.code is call.code
    ]
    if not call.answer or call.last.line not in [each.last.line for each in others]:
        return False
    # In `return move if depth == 0 else best`, the line is the same, the variable not.
    holders = [
        {n for n, seen in each.last.variables.items() if seen.text == each.answer.text}
        for each in (call, *others)
        if each.answer
    ]
    usual = set.intersection(*holders[1:])
    return not usual or bool(usual & holders[0])


def root_score(tree: SearchTree) -> float | None:
    """The value of the first node's own search, if that cannot be a move."""
    root = tree.root
    answer = root.call.answer
    if not answer or root.score is None:
        return None
    told = tree.told.returns if root.call is root.opener else None
    if told or _ends_like_the_rest(tree):
        return None if told in ("move", "board") else root.score
    named = (_named(spelling, [answer.whole], root) for spelling in tree.spellings)
    return root.score if all(move is None for move in named) else None


def read_first_call(tree: SearchTree, views: list[View]) -> Returns | None:
    """What the first call returns, if that can be told. It notes any move chosen."""
    root, told = tree.root, tree.told.returns
    if not (answer := root.opener.answer):
        return told
    if told in (None, "board") and (move := _move_made(tree, answer)) is not None:
        root.choice = move
        return "board"
    if told in ("move", "both") and root.choice is None:
        root.choice = _told_move(tree, answer, views)
    if told:
        return told
    own = number_in(answer, tree.slot)
    value: Returns = "value" if is_score(answer.whole) else "both"
    if own is not None and returns_like_the_rest(tree):
        return value
    best = _best_moves(root, views)
    moves, likeliest = _readings(tree, [answer.whole], best)
    recurses = root.opener.routine in tree.trace.recursive
    if own is not None:
        expected = [view.expected(root) for view in views] or [*root.below]
        fits = any(each is not None and close(abs(own), abs(each)) for each in expected)
        if recurses and (not moves or tree.told.view is not None):
            return value
        if fits or not root.children:
            same = own in expected or root.outcome is not None
            return value if same and not moves else None
        # A poor move, a wrong value and a count of the moves can all look the same.
        doubt = (
            recurses or any(own == root.below.count(v) for v in root.below) or not views
        )
        if is_score(answer.whole) and likeliest not in best and doubt:
            return None
    root.choice = likeliest
    return None if likeliest is None else "move"


def _move_made(tree: SearchTree, answer: Answer) -> Move:
    """The move to the board that it returns, or that it leaves behind."""
    root = tree.root
    after = answer.sight or (root.sight_after if answer.is_none else None)
    if not after or not root.sight or after.key == root.sight.key:
        return None
    same = (
        c for c in root.children if c.mover and c.sight and c.sight.key == after.key
    )
    return next((move_key(child.move) for child in same), None)


def _told_move(tree: SearchTree, answer: Answer, views: list[View]) -> Move:
    root, game = tree.root, tree.game
    if game and root.position is not None and tree.told.returns == "move":
        return move_key(attempt(game.legal, root.position, tree.trace.result))
    best = _best_moves(root, views)
    moves, likeliest = _readings(tree, [answer.whole], best)
    if moves or tree.told.returns == "move" and is_score(answer.whole):
        return likeliest
    parts = (part for name, part in answer.parts.items() if name != tree.slot)
    return _only(_readings(tree, [part], best)[1] for part in parts)


def _best_moves(root: SearchNode, views: list[View]) -> set[Move]:
    """The moves with the best value, on any view that may be the right one."""
    return {
        move_key(child.move)
        for view in views
        for child in root.children
        if child.score is not None and view.passed_up(child) == view.expected(root)
    }


def _readings(
    tree: SearchTree, names: list[Hashable], best: set[Move]
) -> tuple[set[Move], Move]:
    """The moves that the first call may mean, and the one that it does, if any."""
    root = tree.root
    ways = _in_use(tree, [root]) if len(tree.spellings) > 1 else []
    plain = {_named(each, names, root) for each in ways or tree.spellings} - {None}
    # It may count from 0, and add 1 to what it returns.
    less_one = [_less_one(name) for name in names]
    moves = plain | {_named(each, less_one, root) for each in ways} - {None}
    if not moves:
        moves = {_named(each, names, root) for each in tree.spellings} - {None}
    held = _values(root.opener.last.variables)
    if not any(name in held for name in less_one) or names[0] in held:
        return moves, _only(plain & best or moves & best or plain or moves)
    return moves, _only(moves & best or moves)


def _less_one(name: Hashable) -> Hashable:
    if isinstance(name, tuple):
        return tuple(map(_less_one, name))
    return name - 1 if type(name) is int else None
