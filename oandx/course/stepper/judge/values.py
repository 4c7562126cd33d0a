"""The first call that returns a wrong value from right ones, or else a poor move."""

from collections.abc import Iterator
from functools import cached_property
from math import inf, nan

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.judge.solver import Solver
from oandx.course.stepper.listing import line_words
from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    close,
    numbers_given,
    sign,
)
from oandx.course.stepper.sentences import ending, move_words, return_words, written
from oandx.course.stepper.story import Fault
from oandx.course.stepper.value_checks import ValueCheck, starting_variable
from oandx.course.words import capital
from oandx.position import Move
from oandx.support.game_info import move_key


def wrong_answers(tree: SearchTree, convention: Convention) -> Iterator[Fault]:
    """At most one. Without a view, only the move that is chosen can be judged."""
    if not tree.judges_endings:
        return
    judge, told = _Judge(tree, convention), tree.told.view is not None
    if convention.view is not None and (judge.unchanged or told):
        for node in sorted(tree.nodes, key=lambda node: node.left):
            if node.score is not None and (reason := judge.reason(node, node.score)):
                words = f"{return_words(tree, node, judge.given(node))}, but {reason}."
                yield Fault("value", "wrong value", words, node, node.left)
                return
    if (better := judge.better_move) is not None:
        yield _poor_choice(tree, better)


def _poor_choice(tree: SearchTree, better: Move) -> Fault:
    root = tree.root
    call, child = root.opener, root.child(root.choice)
    inner = tree.trace.caller_of[child.opener] if child else call
    if inner.answer == call.answer:  # The first call only hands it on.
        call = inner
    chosen = move_words(tree, root, root.choice)
    words = (
        f"{capital(line_words(call.code, call.last.line))} chooses {chosen}, but "
        f"{move_words(tree, root, better)} is better for {root.player}."
    )
    if child and child.bound:
        words += f" Pruning left {chosen} with only a bound."
    return Fault("choice", "wrong move", words, root, root.left)


class _Judge(ValueCheck):
    def __init__(self, tree: SearchTree, convention: Convention) -> None:
        super().__init__(tree, convention)
        self._solver = Solver(bool(convention.misere))
        # Did every line of play reach the end of the game, or was it meant to?
        self._complete = tree.told.depth == inf or all(
            node.children or node.outcome is not None or node.remembered
            for node in tree.nodes
            if node.returned
        )
        # Do the sizes of values matter, and not only who wins?
        self._graded = any(
            n.chance or n.outcome not in (None, -1, 0, 1) for n in tree.nodes
        )
        self._literal = all(close(*ending) for ending in self.endings.values())
        self._boldest_guess = max(
            (abs(node.score or 0) for node in tree.nodes if node.guess), default=0
        )

    def given(self, node: SearchNode) -> str:
        """What the node returned. Where it should be 0, the view need not be known."""
        if self.convention.below == "winner" or node.score is None:
            return ""
        if node.whose or self.outcome(node) or self.view.expected(node):
            return self._value_words(node, node.score)
        return written(self.tree, node.score, signed=False)

    def _value_words(self, node: SearchNode, value: float) -> str:
        whose = f" for {self.view.whose(node)}" if value or node.whose else ""
        return written(self.tree, value) + whose

    def reason(self, node: SearchNode, score: float) -> str:
        """Why its value is wrong, if it is."""
        if node in self.endings:
            return self._against_ending(node, score, self.endings[node][1])
        return self._against_children(node, score) or self._against_truth(node, score)

    def _against_ending(self, node: SearchNode, score: float, right: float) -> str:
        guessed = self.is_guessed_at(node)
        if guessed and not self.convention.exact:
            # A guess at a draw does little harm, and one function may score all leaves.
            weak = abs(score) <= self._boldest_guess and not self._graded
            wrong = bool(right) and (weak or self.is_misscored(node))
        else:
            wrong = self.is_misscored(node)
        if not wrong:
            return ""
        if self.tree.numbers:
            return f"this leaf is worth {self._value_words(node, right)}"
        reason = ending(self.tree, self.convention, node)
        if self.convention.exact and sign(score) == sign(right):
            reason += f", which is worth {self._value_words(node, right)}"
        if guessed:
            reason += (
                ". That line gives the guesses, and a finished game needs no guess"
            )
        elif name := starting_variable(self.tree, node):
            reason += (
                f". That is only where {name} starts: no base case deals with this"
            )
        return reason

    def _against_children(self, node: SearchNode, score: float) -> str:
        tried_all = len(node.children) == len(node.moves or ()) and not node.skipped
        if not tried_all or not self.is_miscombined(node):
            return ""
        expected = self.view.expected(node) or 0
        sizes_matter = self.convention.exact or self._graded and self._literal
        only_who_wins = self._complete and not self.has_own_scale and not self._graded
        if only_who_wins and not sizes_matter and sign(score) == sign(expected):
            return ""
        if self.convention.below == "winner":
            return self._best_play(node, expected)
        value = self._value_words(node, expected)
        if node.chance:
            return f"the values below it, weighted by their chances, come to {value}"
        reason = f"the best of {node.player}’s moves is worth {value}"
        kept = [c for c in node.children if self.view.negates(c) and c.score == score]
        if kept and score and not self.tree.shows_negation:
            reason += (
                f". The {written(self.tree, score)} that came back was for "
                f"{self.view.whose(kept[0])}, and had to be negated"
            )
        return reason

    def _best_play(self, node: SearchNode, value: float) -> str:
        if self._graded:
            return f"with best play it is worth {self._value_words(node, value)}"
        winner = node.player if self.view.for_mover(node, value) > 0 else node.opponent
        return f"with best play {f'{winner} wins' if sign(value) else 'it is a draw'}"

    def _against_truth(self, node: SearchNode, score: float) -> str:
        """For a node that does not follow from its children alone."""
        if node.children and not node.skipped and not node.window:
            return ""
        told = self.tree.told.view is not None
        if (
            not (told or self._ends_wrongly)
            or (truth := self._truth(node, score)) is None
        ):
            return ""
        reason = self._best_play(node, truth)
        if node.window and node.window[0] > node.window[1]:
            reason += ". It was called with α above β"
        elif node.skipped:
            reason += f". It never tried {', '.join(node.skipped)}"
        return reason

    def _truth(self, node: SearchNode, score: float) -> float | None:
        """The true value, if that is to be had and shows this one to be wrong."""
        window = node.window
        may_prune = node.parent and self.tree.bounds & numbers_given(node.call).keys()
        comparable = not self.has_own_scale and (self._literal or not self._graded)
        if not self._complete or not comparable or may_prune and not window:
            return None
        if (value := self._solver.value(node.state)) is None:
            return None
        truth = self.view.for_mover(node, value)
        error = sign(score - truth) if self._graded else sign(sign(score) - sign(truth))
        low, high = window if window and window[0] <= window[1] else (nan, nan)
        if score <= low and error > 0 or score >= high and error < 0:
            return None  # It is only a bound, and a true one.
        return truth if error else None

    @cached_property
    def _ends_wrongly(self) -> bool:
        """Is the run's own answer wrong? If not, what it passed over did not matter."""
        root = self.tree.root
        if not any(node.skipped or node.remembered for node in self.tree.nodes):
            return False
        if root.score is not None and self._truth(root, root.score) is not None:
            return True
        return self.better_move is not None

    @cached_property
    def better_move(self) -> Move:
        """A move that is better than the one that the first call chooses."""
        root, told = self.tree.root, self.tree.told
        if root.choice is None or root.chance:
            return None
        searched = (
            self._complete and self.unchanged and self.convention.view is not None
        )
        worth = None
        if searched or told.returns and (told.rules is not None or told.depth == inf):
            worth = self._solver.move_values(root.state)
        if worth is None and told.returns and self.convention.view is not None:
            worth = {
                move_key(child.move): self.view.for_mover(root, value)
                for child in root.children
                if child.mover and (value := self.view.passed_up(child)) is not None
            }
        if not worth or root.choice not in worth:
            return None
        best = max(worth, key=worth.__getitem__)
        return None if close(worth[best], worth[root.choice]) else best
