"""Testing a run's values against one convention: its endings, and its choices."""

from functools import cached_property
from math import isinf
from statistics import mean

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    close,
    numbers_given,
    sign,
)
from oandx.course.stepper.variable_text import is_score
from oandx.course.stepper.view import View


def is_bound_given(tree: SearchTree, node: SearchNode) -> bool:
    """Could its value be a bound that the call was handed?"""
    given = numbers_given(node.call)
    bounds = [given[name] for name in tree.bounds if name in given]
    return node.score in (node.window or bounds)


def passes_values_unchanged(tree: SearchTree) -> bool:
    """Are values passed up as they are, and not faded or averaged on the way?"""
    chosen = tree.choosers
    strays = {
        abs(score)
        for node, score in chosen
        if not node.passes_up(score) and not is_bound_given(tree, node)
    }
    if strays and all(close(abs(s), abs(mean(node.below))) for node, s in chosen):
        return False
    # One stray may be where "best so far" started.
    return len(strays) < 2 and all(s == 0 or s > tree.largest_leaf for s in strays)


def starting_variable(tree: SearchTree, leaf: SearchNode) -> str | None:
    """The variable for "best so far", if this leaf returns it just as it started."""
    call, size = leaf.call, abs(leaf.score or 0)
    for node in tree.nodes if size and size >= tree.largest_leaf else ():
        if node.children and node.returned and node.call.code is call.code:
            at_first = node.children[0].opener.caller_variables
            for name in call.last.variables.keys() & at_first.keys() - {
                *call.arguments
            }:
                start, end = at_first[name].value, call.last.variables[name].value
                changed = node.call.last.variables.get(name) != at_first[name]
                if (
                    changed
                    and is_score(start)
                    and abs(start) == size
                    and end == leaf.score
                ):
                    return name
    return None


class ValueCheck:
    """The run, on the assumption that it follows this convention, which has a view."""

    def __init__(self, tree: SearchTree, convention: Convention) -> None:
        self.tree, self.convention = tree, convention
        self.view = View(str(convention.view))
        self.unchanged = bool(convention.exact) or passes_values_unchanged(tree)
        self._guess_lines = {(n.ply, n.call.last.line) for n in tree.nodes if n.guess}

    def outcome(self, node: SearchNode) -> float | None:
        """What the game is worth to the player to move, if it is as good as over."""
        outcome = 1 if node.wins_at_once else node.outcome
        return -outcome if outcome and self.convention.misere else outcome

    def is_guessed_at(self, node: SearchNode) -> bool:
        """Does it return from the line, and at the depth, that guesses do?"""
        return (node.ply, node.call.last.line) in self._guess_lines

    @cached_property
    def endings(self) -> dict[SearchNode, tuple[float, float]]:
        """The finished games: what each returned, and what it is worth."""
        found = {}
        for node in self.tree.nodes:
            outcome, score = self.outcome(node), node.score
            if outcome is None or score is None or node.children:
                continue
            right, (low, high) = (
                self.view.for_mover(node, outcome),
                node.window or (0, 0),
            )
            is_bound = score == low and low > right or score == high and high < right
            if not (node.window and is_bound):
                found[node] = score, right
        return found

    @cached_property
    def has_own_scale(self) -> bool:
        """Are endings scored in order, but not as above 0, 0 and below 0?"""
        scores: dict[int, list[float]] = {-1: [], 0: [], 1: []}
        for node, (score, right) in self.endings.items():
            if not self.is_guessed_at(node):
                scores[sign(right)].append(score)
        losses, draws, wins = scores.values()
        signed = all(s < 0 for s in losses) and all(s > 0 for s in wins)
        strict = self.convention.exact or self.convention.below == "winner"
        if strict or signed and not any(draws):
            return False
        drawn = [node for node, (_, right) in self.endings.items() if not right]
        if any(starting_variable(self.tree, node) for node in drawn[:20]):
            return False
        kinds = [each for each in scores.values() if each]
        ordered = all(max(a) < min(b) for a, b in zip(kinds, kinds[1:], strict=False))
        if signed or not self.view.is_fixed or min(map(min, kinds)) < 0:
            return signed and ordered
        told = self.tree.told
        if len(kinds) == 1:
            return told.view is None and not any(losses) and not wins
        # A search that asks only "can I win?" gives a draw and a loss the same value.
        yes_or_no = not any(losses) and {*wins} <= {1} and {*draws} in ({0}, {1})
        return ordered or yes_or_no and told.view is None and told.rules is None

    def is_misscored(self, node: SearchNode) -> bool:
        if node not in self.endings or self.has_own_scale:
            return False
        score, right = self.endings[node]
        if self.convention.exact and self.convention.below != "winner":
            return not close(score, right)
        return sign(score) != sign(right)

    def is_miscombined(self, node: SearchNode) -> bool:
        """Is its value not the one that follows from its children's?"""
        score, expected = node.score, self.view.expected(node)
        if score is None or expected is None or close(score, expected):
            return False
        if node.window and node.window[0] <= node.window[1]:
            low, high = node.window
            # A table may have narrowed the window.
            if node.met_before or max(score, expected) <= low:
                return False
            if min(score, expected) >= high:
                return False
        elif is_bound_given(self.tree, node):
            return False
        # "Best so far" may start at -1000 although a loss is worth -inf.
        by_sign = isinf(expected) or not self.unchanged
        return not node.wins_at_once and not (by_sign and sign(score) == sign(expected))

    @cached_property
    def both_choose(self) -> bool:
        """Is each player seen to prefer a value, and always the one that it should?"""
        chose = [node for node, _ in self.tree.choosers if len(set(node.below)) > 1]
        players = {node.player for node in chose}
        return len(players) == 2 and not any(map(self.is_miscombined, chose))
