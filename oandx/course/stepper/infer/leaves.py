"""Why a call left moves unsearched: a table, an early return, or the depth."""

from math import inf

from oandx.course.stepper.search_tree import SearchTree, numbers_given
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
    depth, counted = tree.told.depth, tree.counters
    if depth is None and len({node.ply for node in leaves}) == 1:
        leaf = leaves[0]
        spent = 0 in numbers_given(leaf.call).values()
        # With one cell left, it may see the end of the game without a call for it.
        if (
            spent
            and (counted or leaf.ply < 2)
            or counted
            and leaf.cells.count(".") != 1
        ):
            depth = leaf.ply
    for node in leaves:
        # The usual rules may say that it is over, though the run does not.
        over = node.grid and node.position and node.position.outcome() is not None
        node.guess = node.ply >= (inf if depth is None else depth) and not over
