"""Why a call left moves unsearched: a table, an early return, or the depth."""

from collections.abc import Hashable
from typing import Any

from oandx.course.stepper.call_tree import Call
from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    attempt,
    numbers_given,
)
from oandx.course.stepper.variable_text import is_score
from oandx.support.game_info import move_key


def mark_remembered_and_skipped(tree: SearchTree) -> None:
    # With a depth limit, a position that is met again lower down may be a guess.
    by_ply, searched = bool(tree.counters), set()
    tables = _tables(tree)
    for node in tree.nodes:
        call = node.call
        key = node.key, node.ply if by_ply else 0
        if not tree.has_board:
            key = _question_and_answer(call, tables), 0
        node.met_before = key[0] is not None and key in searched
        if node.children:
            searched.add(key)
        elif node.returned:
            node.remembered = call.cached or node.met_before and node.outcome is None
        tried = [move_key(child.move) for child in node.children if child.mover]
        if node.returned and node.moves and 0 < len(tried) == len(node.children):
            node.skipped = [name for m, name in node.moves.items() if m not in tried]


def _tables(tree: SearchTree) -> set[str]:
    """The names of the dictionaries and sets that are shared, or that a call fills."""
    return {
        name
        for node in tree.nodes
        for name, seen in (node.call.shared | node.call.arguments).items()
        if seen.text.startswith(("{", "<"))
        and node.call.last.variables.get(name) != seen
    }


def _question_and_answer(call: Call, tables: set[str]) -> Hashable:
    """Equal for calls that are seen to be alike. None if too little is seen."""
    given = [seen for name, seen in call.arguments.items() if name not in tables]
    if not call.answer or not given or any("…" in seen.text for seen in given):
        return None
    # A number outside the function may only count the calls.
    shared = [
        seen
        for name, seen in call.shared.items()
        if name not in tables and not is_score(seen.value)
    ]
    return call.routine, *(seen.text for seen in given + shared), call.answer.text


def mark_guesses(tree: SearchTree) -> None:
    """Those at the depth told, or at the one depth that an argument counts to."""
    leaves = [node for node in tree.nodes if node.is_open_leaf]
    depth, deepest = tree.told.depth, max(node.ply for node in tree.nodes)
    if depth is None and {node.ply for node in leaves} == {deepest}:
        spent = 0 in numbers_given(leaves[0].call).values()
        # It may test each move for an ending, and so stop one move short of it.
        if tree.counters and (spent or not all(map(_may_end_at_once, leaves))):
            depth = deepest
    for node in leaves:
        # The usual rules may say that it is over, though the run does not.
        over = node.grid and node.position and node.position.outcome() is not None
        node.guess = depth is not None and node.ply >= depth and not over


def _may_end_at_once(node: SearchNode) -> bool:
    position: Any = node.position
    ends = attempt(lambda: [position.play(m).outcome() for m in position.moves()])
    return ends is None or any(outcome is not None for outcome in ends)
