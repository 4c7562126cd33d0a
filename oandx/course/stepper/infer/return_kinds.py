"""What the calls below the first return: values, a winner's name, or something else."""

from collections import Counter
from collections.abc import Hashable
from math import inf

from oandx.course.stepper.call_tree import Answer
from oandx.course.stepper.search_tree import SearchNode, SearchTree, numbers_given
from oandx.course.stepper.variable_text import is_score


def number_in(answer: Answer | None, slot: Hashable) -> float | None:
    if answer is None:
        return None
    value = answer.whole if is_score(answer.whole) else answer.parts.get(slot)
    return value if is_score(value) else None


def value_slot(nodes: list[SearchNode]) -> Hashable:
    """Which part of a pair, list, dictionary or object is passed up as the value."""
    later = nodes[1:] or nodes
    answers = [node.call.answer for node in later if node.call.answer]
    inner = (node.call.answer for node in later if node.children)
    if len({len(answer.parts) for answer in inner if answer}) > 1:
        return None  # Lists that grow are no pairs of a value and a move.
    slots = Counter(s for a in answers for s, part in a.parts.items() if is_score(part))

    def merit(slot: Hashable) -> tuple[int, ...]:
        values = {node: number_in(node.call.answer, slot) for node in nodes}
        found = [(node, value) for node, value in values.items() if value is not None]
        passed = sum(any(values[c] in (v, -v) for c in n.children) for n, v in found)
        fits = sum(
            bool(v) == bool(n.outcome) for n, v in found if n.outcome is not None
        )
        return slots[slot], passed + fits

    ranked = sorted(slots, key=merit, reverse=True)
    if len(ranked) > 1 and merit(ranked[0]) == merit(ranked[1]):
        return None
    return ranked[0] if ranked else None


def read_winners(tree: SearchTree) -> bool:
    """Do the answers name a winner or a draw? If so, score them for player one."""
    root = tree.root
    said = {
        node: answer.whole
        for node in tree.nodes
        if (answer := node.call.answer) and not answer.is_none
        if node.parent or answer.sight is None
    }
    owners: dict[Hashable, str] = {
        new: node.mover
        for node in tree.nodes
        if node.mover and node.grid and node.sight and node.parent and node.parent.sight
        for old, new in zip(node.parent.sight.key, node.sight.key, strict=False)
        if old != new and is_score(new)
    }
    wins = [(said[node], node.winner) for node in said if node.winner]
    # A winner's 1 or -1 is as good as a value, but a winner's 2 is a name.
    by_mark = all(win in list(owners.items()) for win in wins)
    if by_mark and any(mark not in (-1, 0, 1) for mark, _ in wins):
        said = {node: owners.get(mark, str(mark)) for node, mark in said.items()}
    if tree.nodes[1:] and all(
        n.call.code is not root.call.code for n in tree.nodes[1:]
    ):
        said.pop(root, None)  # It may return a move.
    if len(tree.players) != 2 or not all(isinstance(s, str) for s in said.values()):
        return False
    worth = {name.lower(): 1 - 2 * n for n, name in enumerate(tree.players)}
    words = {str(word).lower() for word in said.values()}
    all_drawn = not any(node.outcome for node in tree.nodes)
    if len(words - worth.keys()) > 1 or not (words & worth.keys() or all_drawn):
        return False
    for node, word in said.items():
        node.score = worth.get(str(word).lower(), 0)
    return bool(said)


def are_values(tree: SearchTree) -> bool:
    """Are the scores chosen among? Counts and lengths grow on the way up instead."""
    largest = tree.largest_leaf
    grow = any(
        score - sum(node.below) in (0, 1) or not node.keeps(score)
        for node, score in tree.choosers
        if largest < abs(score) < inf and not node.passes_up(score)
    )
    return not grow and (_could_be_values if tree.players else _are_chosen_among)(tree)


def _could_be_values(tree: SearchTree) -> bool:
    scores = {node.score for node in tree.nodes if node.score is not None}
    # So long as no two are added, a count of one player's wins looks like a value.
    could_count = (
        {1} <= scores <= {0, 1}
        and all(score == sum(node.below) for node, score in tree.choosers)
        and not any(node.skipped for node in tree.nodes)
    )
    ends = [node for node in tree.nodes if node.returned and not node.children]
    # So does a count that finds nothing, in games that are all played to the end.
    if scores == {0} and not tree.told.returns and any(node.winner for node in ends):
        could_count = not any(node.is_open_leaf for node in ends)
    are_lengths = any(scores) and any(
        all(node.score == numbers_given(node.call).get(name) for node in ends)
        for name in tree.counters
    )
    return bool(scores) and (
        tree.told.rules is not None or not (could_count or are_lengths)
    )


def _are_chosen_among(tree: SearchTree) -> bool:
    """With no game to go by, only the passing up of a largest or smallest tells."""
    chosen = tree.choosers
    return all(
        score in (max(node.below), min(node.below), -min(node.below))
        or len(tree.bounds) > 1
        and score in numbers_given(node.call).values()
        for node, score in chosen
    ) and any(len({*node.below}) > 1 and s != sum(node.below) for node, s in chosen)
