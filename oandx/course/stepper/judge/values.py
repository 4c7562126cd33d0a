"""The first call that returns a wrong value from right ones, or else a poor move."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from math import inf, nan

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.convention_fit import ValueCheck
from oandx.course.stepper.listing import line_words
from oandx.course.stepper.marks_in_a_row import GridGame
from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    attempt,
    close,
    numbers_given,
    sign,
)
from oandx.course.stepper.sentences import ending, move_words, return_words, written
from oandx.course.stepper.story import Fault
from oandx.course.stepper.variable_snapshots import key_of
from oandx.course.words import capital
from oandx.position import Move, Position, TooBig
from oandx.support.game_info import GameInfo, move_key
from oandx.support.object_state import frozen

_MOST_SOLVED = 6000  # positions


def wrong_answers(tree: SearchTree, convention: Convention) -> Iterator[Fault]:
    if not tree.judges_endings:
        return
    judge, root = _Judge(tree, convention), tree.root
    if convention.view is not None and (judge.unchanged or tree.told.view):
        for node in sorted(tree.nodes, key=lambda node: node.left):
            if node.score is not None and (words := judge.complaint(node, node.score)):
                yield Fault("value", "wrong value", words, node, node.left)
                return
    if (better := judge.better_move) is not None:
        call, child = root.opener, root.child(root.choice)
        while len(call.children) == 1 and call.children[0].answer == call.answer:
            call = call.children[0]  # It only hands the answer on.
        chosen = move_words(tree, root, root.choice)
        words = (
            f"{capital(line_words(call.code, call.last.line))} chooses {chosen}, but "
            f"{move_words(tree, root, better)} is better for {root.player}."
        )
        if child and child.bound:
            words += f" Pruning left {chosen} with only a bound."
        yield Fault("choice", "wrong move", words, root, root.left)


def _searches_to_the_end(tree: SearchTree) -> bool:
    """Does every line of play reach the end of the game, and not as a random game?"""
    done = [node for node in tree.nodes if node.returned]
    one_by_one = all(len(node.children) < 2 for node in tree.nodes[1:]) and any(
        node.skipped and node.child(next(iter(node.moves or ()))) is None
        for node in done
    )
    return not one_by_one and all(
        node.children or node.outcome is not None or node.remembered for node in done
    )


class _Judge(ValueCheck):
    def __init__(self, tree: SearchTree, convention: Convention) -> None:
        super().__init__(tree, convention)
        self._complete = tree.told.depth == inf or _searches_to_the_end(tree)
        # Do the sizes of values matter, and not only who wins?
        self._graded = any(
            node.chance or node.outcome not in (None, -1, 0, 1) for node in tree.nodes
        )
        self._literal = all(close(*pair) for pair in self.endings.values())
        self._solved: dict[Hashable, float] = {}
        self._room = _MOST_SOLVED

    def complaint(self, node: SearchNode, score: float) -> str:
        """What is wrong with its value, if anything."""
        if node in self.endings:
            reason = self._against_ending(node, score, self.endings[node][1])
        else:
            reason = self._against_children(node, score)
            reason = reason or self._against_truth(node, score)
        if not reason:
            return ""
        given = written(self.tree, score, signed=False)
        if self.convention.below == "winner":
            given = ""
        elif node.whose or node.outcome or self.view.expected(node):
            given = self._value(node, score)  # Where it should be 0, no view is needed.
        return f"{return_words(self.tree, node, given)}, but {reason}."

    def _value(self, node: SearchNode, value: float) -> str:
        whose = f" for {self.view.whose(node)}" if value or node.whose else ""
        return written(self.tree, value) + whose

    def _against_ending(self, node: SearchNode, score: float, right: float) -> str:
        wrong, guessed = self.is_misscored(node), self.guesses_beside(node)
        if guessed and not self.convention.exact:
            # A guess at a draw does little harm, but a win must stand out.
            weak = abs(score) <= max(guessed) and not self._graded
            wrong = bool(right) and (weak or wrong)
        if not wrong:
            return ""
        if self.tree.numbers:
            return f"this leaf is worth {self._value(node, right)}"
        reason = ending(self.tree, self.convention, node)
        if self.convention.exact and sign(score) == sign(right):
            reason += f", which is worth {self._value(node, right)}"
        if guessed:
            reason += ". That line guesses, and a finished game needs no guess"
        elif name := self.starting_variable(node):
            reason += f". That is only where {name} starts: no base case covers this"
        return reason

    def _against_children(self, node: SearchNode, score: float) -> str:
        tried_all = len(node.children) == len(node.moves or ()) and not node.skipped
        if not tried_all or not self.is_miscombined(node):
            return ""
        expected = self.view.expected(node) or 0
        sizes_matter = self.convention.exact or self._graded or self.has_own_scale
        if self._complete and not sizes_matter and sign(score) == sign(expected):
            return ""
        if self.convention.below == "winner":
            return self._best_play(node, expected)
        value = self._value(node, expected)
        if node.chance:
            return f"the values below it, weighted by their chances, add up to {value}"
        reason = f"the best of {node.player}’s moves is worth {value}"
        kept = [c for c in node.children if self.view.negates(c) and c.score == score]
        if kept and score and not self.tree.shows_negation:
            came_back = self._value(kept[0], score)
            reason += f". The {came_back} that came back had to be negated"
        return reason

    def _against_truth(self, node: SearchNode, score: float) -> str:
        """For a node that does not follow from its children alone."""
        searched = node.children and not node.skipped and not node.window
        if searched or not self._skips_matter or not self._is_untrue(node, score):
            return ""
        truth = self.view.for_mover(node, max(self._move_values(node).values()))
        reason = self._best_play(node, truth)
        if node.window and node.window[0] > node.window[1]:
            reason += ". It was called with α above β"
        elif node.skipped:
            reason += f". It never tried {', '.join(node.skipped)}"
        return reason

    def _best_play(self, node: SearchNode, value: float) -> str:
        if self._graded:
            return f"with optimal play it is worth {self._value(node, value)}"
        winner = node.player if self.view.for_mover(node, value) > 0 else node.opponent
        return (
            f"with optimal play {f'{winner} wins' if sign(value) else 'it is a draw'}"
        )

    def _is_untrue(self, node: SearchNode, score: float) -> bool:
        window = node.window
        may_prune = node.parent and self.tree.bounds & numbers_given(node.call).keys()
        comparable = not self.has_own_scale and (self._literal or not self._graded)
        if not self._complete or not comparable or may_prune and not window:
            return False
        if node.chance or not (values := self._move_values(node)):
            return False
        truth = self.view.for_mover(node, max(values.values()))
        error = sign(score - truth) if self._graded else sign(score) - sign(truth)
        low, high = window if window and window[0] <= window[1] else (nan, nan)
        is_a_true_bound = score <= low and error > 0 or score >= high and error < 0
        return bool(error) and not is_a_true_bound

    @cached_property
    def _skips_matter(self) -> bool:
        """Not if the view was not told, and the run's own answer is right."""
        root = self.tree.root
        if self.tree.told.view is not None:
            return True
        if not any(node.skipped or node.remembered for node in self.tree.nodes):
            return False
        wrong = root.score is not None and self._is_untrue(root, root.score)
        return wrong or self.better_move is not None

    @cached_property
    def better_move(self) -> Move:
        """A move that is truly better than the one that the first call chooses."""
        root, told = self.tree.root, self.tree.told
        searched = self._complete and self.unchanged and self.convention.view
        must_be_best = told.returns and (told.rules is not None or told.depth == inf)
        if root.choice is None or root.chance or not (searched or must_be_best):
            return None
        if root.choice not in (worth := self._move_values(root)):
            return None
        best = max(worth, key=worth.__getitem__)
        return None if close(worth[best], worth[root.choice]) else best

    def _move_values(self, node: SearchNode) -> dict[Move, float]:
        """Exact, and for the player to move. Empty if the game is too big to solve."""
        if (state := node.state) is None:
            return {}
        if isinstance(state, GridGame):
            state = replace(state, misere=bool(self.convention.misere))
        return attempt(lambda: self._solve(GameInfo(state), state)) or {}

    def _solve(self, game: GameInfo, position: Position) -> dict[Move, float]:
        self._room -= 1
        if self._room < 0:
            raise TooBig
        values = {}
        for move in game.moves(position):
            # A student's `play` may change the position that it is called on.
            own = position if isinstance(position, GridGame) else frozen(position)
            after = own.play(move)
            if (value := after.outcome()) is None:
                if (key := key_of(after)) not in self._solved:
                    below, chances = self._solve(game, after), game.chances(after) or {}
                    mean = sum(p * below[move_key(m)] for m, p in chances.items())
                    self._solved[key] = mean if chances else max(below.values())
                value = self._solved[key]
            sense = 1 if game.keeps_turn(position, after) else -1
            values[move_key(move)] = sense * value
        return values
