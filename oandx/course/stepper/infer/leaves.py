"""Why a call did not search an unfinished game: a table, a win in one, or the depth."""

from math import inf

from oandx.course.stepper.infer.arguments import counters
from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    attempt,
    numbers_given,
)
from oandx.support.game_info import move_key


def mark_remembered(tree: SearchTree) -> None:
    # With a depth limit, a position that is met again lower down may be a guess.
    by_ply, searched = bool(counters(tree)), set()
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


def mark_wins_at_once(tree: SearchTree) -> bool:
    """Does it test each move for a win, and so never call on a won board?"""
    if any(node.outcome for node in tree.nodes):
        return False
    playing = [n for n in tree.nodes if n.state and n.outcome is None and n.returned]
    stops = (n for n in playing if not n.children and not n.remembered)
    # With one move left, it may test for a draw too.
    if not all(any(ends) or ends == [0] for ends in map(_outcomes_after, stops)):
        return False
    for node in playing:
        spent = not node.children and 0 in numbers_given(node.call).values()
        if node.score and not spent and node.ply < (tree.told.depth or inf):
            node.wins_at_once = any(end and end < 0 for end in _outcomes_after(node))
    return bool(playing)


def _outcomes_after(node: SearchNode) -> list[float | None]:
    state = node.state
    assert state
    return attempt(lambda: [state.play(m).outcome() for m in state.moves()]) or []


def mark_skipped(tree: SearchTree) -> None:
    for node in tree.nodes:
        tried = [move_key(child.move) for child in node.children if child.mover]
        if node.returned and 0 < len(tried) == len(node.children):
            moves = {} if node.wins_at_once else node.moves or {}
            node.skipped = [name for key, name in moves.items() if key not in tried]


def find_depth(tree: SearchTree, tests_moves: bool) -> float | None:
    """The ply at which it guesses, if an argument counts the way there."""
    counted = counters(tree)
    deepest = max(node.ply for node in tree.nodes)
    for node in filter(_is_open_leaf, tree.nodes):
        given = numbers_given(node.call)
        if any(way < 0 and given.get(name) == 0 for name, way in counted.items()):
            tree.counts_down = True
            return node.ply
        # One move from the start, an argument has had no chance to count.
        counts = counted.keys() & given or node.ply == 1 and 0 in given.values()
        if counts and node.ply == deepest and not tests_moves:
            return node.ply
    return None


def mark_guesses(tree: SearchTree, depth: float) -> None:
    for node in filter(_is_open_leaf, tree.nodes):
        node.guess = node.ply >= depth


def _is_open_leaf(node: SearchNode) -> bool:
    """Does it give a value to a game that goes on, for no reason yet found?"""
    goes_on = node.outcome is None and bool(node.player) and node.moves != {}
    if node.grid and node.position is not None:  # It may be over by the usual rules.
        goes_on &= node.position.outcome() is None
    explained = node.children or node.remembered or node.wins_at_once
    return goes_on and node.score is not None and not explained
