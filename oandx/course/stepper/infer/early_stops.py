"""Why a call left moves unsearched: a table, an early return, or the depth."""

from typing import Any

from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    attempt,
    numbers_given,
)
from oandx.support.game_info import move_key


def mark_remembered_and_skipped(tree: SearchTree) -> None:
    # With a depth limit, a position that is met again lower down may be a guess.
    by_ply, searched = bool(tree.counters), set()
    for node in tree.nodes:
        call = node.call
        key = node.key, node.ply if by_ply else 0
        if not tree.has_board and call.answer:
            given = (seen.value for seen in call.arguments.values())
            plain = [value for value in given if value is not None]
            key = (*plain, call.answer.text) if plain else None, 0
        node.met_before = key[0] is not None and key in searched
        if node.children:
            searched.add(key)
        elif node.returned:
            node.remembered = call.cached or node.met_before and node.outcome is None
        tried = [move_key(child.move) for child in node.children if child.mover]
        if node.returned and node.moves and 0 < len(tried) == len(node.children):
            node.skipped = [name for m, name in node.moves.items() if m not in tried]


def mark_guesses(tree: SearchTree) -> None:
    """Those at the depth told, or at the one depth that an argument counts to."""
    leaves = [node for node in tree.nodes if node.is_open_leaf]
    depth, deepest = tree.told.depth, max(node.ply for node in tree.nodes)
    if depth is None and {node.ply for node in leaves} == {deepest}:
        spent = 0 in numbers_given(leaves[0].call).values()
        # It may test each move for an ending, and so stop one move short of it.
        counted = tree.counters and (spent or not all(map(_may_end_at_once, leaves)))
        depth = deepest if counted or spent and deepest == 1 else None
    for node in leaves:
        # The usual rules may say that it is over, though the run does not.
        over = node.grid and node.position and node.position.outcome() is not None
        node.guess = depth is not None and node.ply >= depth and not over


def _may_end_at_once(node: SearchNode) -> bool:
    position: Any = node.position
    ends = attempt(lambda: [position.play(m).outcome() for m in position.moves()])
    return ends is None or any(outcome is not None for outcome in ends)
