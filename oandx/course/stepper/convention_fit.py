"""Testing a run's values against one convention: its endings, and its choices."""

from functools import cached_property
from itertools import pairwise
from math import isinf, nan
from statistics import mean

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    close,
    numbers_given,
    sign,
)
from oandx.course.stepper.whose_values import View


class ValueCheck:
    """The run, on the assumption that it follows this convention, which has a view."""

    def __init__(self, tree: SearchTree, convention: Convention) -> None:
        self.tree, self.convention = tree, convention
        self.view = View(str(convention.view))
        self._guesses: dict[tuple[int, int], list[float]] = {}
        for node in (node for node in tree.nodes if node.is_open_leaf):
            where = node.ply, node.call.last.line
            self._guesses.setdefault(where, []).append(abs(node.score or 0))

    def guesses_beside(self, node: SearchNode) -> list[float]:
        """The sizes of the guesses that come from the same line, at the same depth."""
        return self._guesses.get((node.ply, node.call.last.line), [])

    @cached_property
    def unchanged(self) -> bool:
        """Are values passed up as they are, and not faded, averaged or added up?"""
        chosen = self.tree.choosers
        if self.convention.exact:
            return True
        added = all(close(score, sum(node.below)) for node, score in chosen)
        may_count = self.tree.told.view is None and self.tree.told.rules is None
        if added and may_count and any(len({*node.below}) > 1 for node, _ in chosen):
            return False
        for player in self.tree.players:
            own = [
                (n, s) for n, s in chosen if n.player == player and len({*n.below}) > 1
            ]
            if own and all(close(abs(s) - abs(mean(node.below)), 0) for node, s in own):
                return False
        strays = {
            abs(score)
            for node, score in chosen
            if not node.passes_up(score) and not self._is_bound_given(node)
        }
        # One stray may be where "best so far" started.
        return len(strays) < 2 and not any(
            0 < s <= self.tree.largest_leaf for s in strays
        )

    def _is_bound_given(self, node: SearchNode) -> bool:
        given = numbers_given(node.call)
        bounds = [given[name] for name in self.tree.bounds if name in given]
        return node.score in (node.window or bounds)

    def starting_variable(self, leaf: SearchNode) -> str | None:
        """The variable for "best so far", if the leaf returns it just as it started."""
        size = abs(leaf.score or 0)
        for node in self.tree.nodes if size and size >= self.tree.largest_leaf else ():
            at_first = node.children[0].opener.caller_variables if node.children else {}
            for name, start in at_first.items():
                end = leaf.call.last.variables.get(name, start._replace(value=None))
                changes = node.call.last.variables.get(name) != start
                if changes and end.value == leaf.score and start.value in (size, -size):
                    return None if name in leaf.call.arguments else name
        return None

    @cached_property
    def endings(self) -> dict[SearchNode, tuple[float, float]]:
        """The finished games: what each returned, and what it is worth."""
        found = {}
        for node in self.tree.nodes:
            if node.outcome is None or node.score is None or node.children:
                continue
            score, right = node.score, self.view.for_mover(node, node.outcome)
            right = -right if self.convention.misere else right
            low, high = node.window or (nan, nan)
            if not (score == low > right or score == high < right):  # Not a bound.
                found[node] = score, right
        return found

    @cached_property
    def has_own_scale(self) -> bool:
        """Are endings scored in order, but not as above 0, 0 and below 0?"""
        scores: dict[int, list[float]] = {-1: [], 0: [], 1: []}
        for node, (score, right) in self.endings.items():
            if not self.guesses_beside(node):
                scores[sign(right)].append(score)
        losses, draws, wins = scores.values()
        signed = all(s < 0 for s in losses) and all(s > 0 for s in wins)
        strict = self.convention.exact or self.convention.below == "winner"
        if strict or signed and not any(draws):
            return False
        drawn = [node for node, (_, right) in self.endings.items() if not right]
        if any(self.starting_variable(node) for node in drawn[:20]):
            return False
        kinds = [each for each in scores.values() if each]
        ordered = all(max(a) < min(b) for a, b in pairwise(kinds))
        told, fixed = self.tree.told, self.view.is_fixed
        # A search that asks only "can I win?" counts a draw as a loss, or as a win.
        yes_or_no = {*draws} in ({*wins}, {*losses}) and (signed or not any(losses))
        if fixed and draws and yes_or_no and told.view is None and told.rules is None:
            return all(win > 0 for win in wins)
        if signed or not fixed or min(map(min, kinds)) < 0:
            return signed and ordered
        return ordered if kinds[1:] else told.view is None and not (any(losses) or wins)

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
        elif self._is_bound_given(node):
            return False
        # "Best so far" may start at -1000 although a loss is worth -inf.
        by_sign = isinf(expected) or not self.unchanged
        return not (by_sign and sign(score) == sign(expected))

    @cached_property
    def both_choose(self) -> bool:
        """Is each player seen to prefer a value, and always the one that it should?"""
        chose = [node for node, _ in self.tree.choosers if len(set(node.below)) > 1]
        players = {node.player for node in chose}
        return len(players) == 2 and not any(map(self.is_miscombined, chose))
