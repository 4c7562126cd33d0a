"""A recorded run as questions: what a call returns, its window, and whether it stops.

The right answers are what the function did. A mistake is explained by a rule only where
the run is seen to follow that rule.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, isclose
from statistics import fmean

from oandx.course.stepper.story import Story, StoryNode, Window
from oandx.course.words import capital, number, whose_turn

NO_RULE = "That is not what the function does here. Read its code again."


@dataclass
class OfferedAnswer:
    label: str
    mistake: str = ""  # Why it is wrong; empty for the right answer.
    row: str = ""  # Whose value it is, where that is part of the question.


@dataclass
class PracticeQuestion:
    node: StoryNode
    prompt: str
    choices: list[OfferedAnswer]
    step: int  # The screen shows the run up to here, and no further.
    then: str  # What to say once it is answered.
    windows: dict[StoryNode, Window]  # Those of the calls in progress.
    final: bool  # Is it the node's last, which asks what it returns?


def questions_on(story: Story) -> list[PracticeQuestion]:
    """The questions on one run, in the order that the search meets them."""
    return list(_Questioner(story).about(story.root))


class _Questioner:
    """Walks a run, keeping the windows of the calls in progress."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.visited = [node for node in story.nodes if node.visited]
        self.players = list(dict.fromkeys(n.player for n in self.visited if n.player))
        self.stops_early = any(node.skipped for node in self.visited)
        self._windows: dict[StoryNode, Window] = {}

    def text(self, value: float) -> str:
        return number(value, signed=self.story.kind != "numbers")

    def window_text(self, window: Window) -> str:
        return f"α = {self.text(window[0])}, β = {self.text(window[1])}"

    def is_given(self, node: StoryNode) -> bool:
        """Is there nothing to work out: a guess, a table's entry or a plain leaf?"""
        plain_leaf = node.leaf and self.story.view == "fixed"
        return not _tried(node) and bool(node.guess or node.remembered or plain_leaf)

    def _window(self, node: StoryNode, step: int) -> Window | None:
        """The node's window at its last step up to this one."""
        steps = reversed(self.story.steps[node.entered : step + 1])
        return next((each.scope.window for each in steps if each.node is node), None)

    def _ask(
        self,
        node: StoryNode,
        step: int,
        prompt: str,
        choices: list[OfferedAnswer],
        then: str,
        *,
        final: bool = False,
    ) -> Iterator[PracticeQuestion]:
        if len(choices) > 1 or final and not node.parent:
            yield PracticeQuestion(
                node, prompt, choices, step, then, {**self._windows}, final
            )

    def about(self, node: StoryNode) -> Iterator[PracticeQuestion]:
        tried, window = _tried(node), self._window(node, node.entered)
        if window and tried:
            yield from self._passed_down(node, window)
            self._windows[node] = window
        for n, child in enumerate(tried):
            yield from self.about(child)
            goes_on = n + 1 < len(tried)
            if not (goes_on or node.skipped) or node.chance:
                continue
            until = tried[n + 1].entered - 1 if goes_on else node.left
            if window and (after := self._window(node, until)):
                yield from self._narrowed(node, child, window, after)
                window = self._windows[node] = after
            if window or self.stops_early:
                yield from self._stopping(node, child, window, goes_on)
        if not self.is_given(node):
            yield from self._returned(node)
        self._windows.pop(node, None)

    # The window

    def _passed_down(
        self, node: StoryNode, window: Window
    ) -> Iterator[PracticeQuestion]:
        above = self._windows.get(node.parent) if node.parent else None
        if not above or above == (-inf, inf) or window != (-above[1], -above[0]):
            return
        if not node.negated:
            return
        (low, high), mover = above, node.player
        mistakes = {
            (low, high): "That is the window above, unchanged. Its ends are values "
            f"for the other player, and this call needs them for {mover}.",
            (-low, -high): "You negated both ends, but negating reverses their "
            "order. So swap them too.",
            (high, low): "You swapped the ends. They are values, so they also change "
            "sign when the view changes.",
            window: "",
        }
        yield from self._ask(
            node,
            node.entered,
            f"The call above has {self.window_text(above)}. What window does this "
            "call get?",
            [
                OfferedAnswer(self.window_text(each), mistakes[each])
                for each in sorted(mistakes)
            ],
            f"Negated and swapped, it is {self.window_text(window)}.",
        )

    def _narrowed(
        self, node: StoryNode, child: StoryNode, before: Window, after: Window
    ) -> Iterator[PracticeQuestion]:
        if child.value is None:
            return
        value, (low, high) = _seen(child), before
        mover, text = node.player, self.text(value)
        rises = _maximises(node)
        expected = (max(low, value), high) if rises else (low, min(high, value))
        own, others = "αβ" if rises else "βα"
        limit, way = self.text(before[not rises]), "higher" if rises else "lower"
        moved = (value, high) if rises else (low, value)
        mistakes = {
            (low, value) if rises else (value, high): f"{capital(mover)} chooses here, "
            f"so only {own} can change. {others} is what the opponent is sure of."
        }
        if child.negated:
            mistakes[child.value, high] = (
                f"{self.text(child.value)} is for {child.whose}. Negate it before you "
                f"compare it with α, which is for {mover}."
            )
        mistakes[moved] = (
            f"{capital(mover)} is already sure of {limit}, and {text} is no {way}."
        )
        mistakes[before] = (
            f"This move is worth {text}, which is {way} than {own} = {limit}. So "
            f"{mover} is now sure of something better."
        )
        if after != expected:
            mistakes = dict.fromkeys(mistakes, NO_RULE)
        mistakes[after] = ""
        changed = "stays" if after == before else "becomes"
        yield from self._ask(
            node,
            child.left,
            f"{self._brought_back(child)} What are α and β here now?",
            [
                OfferedAnswer(self.window_text(each), mistakes[each])
                for each in sorted(mistakes)
            ],
            f"The window {changed} {self.window_text(after)}.",
        )

    def _stopping(
        self, node: StoryNode, child: StoryNode, window: Window | None, goes_on: bool
    ) -> Iterator[PracticeQuestion]:
        mover, why = node.player, NO_RULE
        if window and (window[0] < window[1]) == goes_on:
            low, high = map(self.text, window)
            why = (
                f"α = {low} is still below β = {high}, so another move could matter."
                if goes_on
                else f"α = {low} has reached β = {high}. The opponent has something at "
                "least as good higher in the tree, so the other moves cannot matter."
            )
        elif not window and child.value is None:
            won = child.value_text.strip("\"'") == mover
            if won != goes_on:
                why = (
                    f"That move does not win for {mover}, and another one might."
                    if goes_on
                    else f"That move wins for {mover}. No move can be better."
                )
        stop = "Cut off" if window else "Stop here"
        yield from self._ask(
            node,
            child.left,
            f"{'' if window else self._brought_back(child)} Does {mover} try another "
            "move here?",
            [
                OfferedAnswer("Try the next move", "" if goes_on else why),
                OfferedAnswer(stop, why if goes_on else ""),
            ],
            f"{capital(mover)} {'continues' if goes_on else 'skips the other moves'}.",
        )

    def _brought_back(self, child: StoryNode) -> str:
        source = "The guess below is" if child.guess else "The call below returned"
        return f"{source} {_answer(child)}."

    # What a call returns

    def _returned(self, node: StoryNode) -> Iterator[PracticeQuestion]:
        tried = _tried(node)
        if node.value is None:
            results = {each.value_text for each in self.visited}
            if results & {f'"{player}"' for player in self.players}:
                results |= {f'"{each}"' for each in (*self.players, "draw")}
            choices = [
                OfferedAnswer(each, self._result_mistake(node, each))
                for each in sorted(results)
            ]
        else:
            asks_whose = self.story.view == "mover" or self.story.kind != "numbers"
            rows = self.players if asks_whose and node.whose else [node.whose]
            choices = [
                OfferedAnswer(
                    self.text(value), self._value_mistake(node, value, whose), whose
                )
                for whose in sorted(rows, key=self.players.index if rows[1:] else None)
                for value in self._likely_values(node)
            ]
        lead = "Every roll has been tried." if node.chance else ""
        if node.leaf:
            lead = (
                f"This leaf is worth {node.leaf} for max, and {node.player} is to move."
            )
        elif node.player and not node.chance:
            over = node.position is not None and node.position.outcome() is not None
            lead = whose_turn(node.player, over=over)
        whom = ", and for whom" if len({each.row for each in choices}) > 1 else ""
        yield from self._ask(
            node,
            tried[-1].left if tried else node.entered,
            f"{lead} What does this call return{whom}?",
            choices,
            f"That call returned {_answer(node)}.",
            final=True,
        )

    def _likely_values(self, node: StoryNode) -> list[float]:
        """The right value, among those that a mistake would lead to."""
        assert node.value is not None
        below = [child.value for child in _tried(node) if child.value is not None]
        values = {node.value, *below}
        if passed := self._end_passed(node):
            values.add(passed[1])
        if self.story.view == "mover" or self.story.kind != "numbers":
            values |= {-value for value in values}
        if values <= {-1, 0, 1} and self.story.kind != "numbers":
            values = {-1, 0, 1}
        if node.chance and below:
            values.add(fmean(map(_seen, _tried(node))))
        if len(values) == 1:
            values |= {end for end in self._windows.get(node, ()) if abs(end) != inf}
        by_text = {self.text(value): value for value in (*values, node.value)}
        return sorted(by_text.values())

    def _end_passed(self, node: StoryNode) -> tuple[str, float] | None:
        """The end of its window that the best of a node's moves lies beyond."""
        window, tried = self._window(node, node.entered), _tried(node)
        if not window or not tried or node.chance:
            return None
        best = (max if _maximises(node) else min)(map(_seen, tried))
        if best > window[1]:
            return "β", window[1]
        return ("α", window[0]) if best < window[0] else None

    def _value_mistake(self, node: StoryNode, value: float, whose: str) -> str:
        assert node.value is not None
        if whose != node.whose:
            same = "That is true, but this" if value == -node.value else "This"
            view = (
                f"the player to move, who here is {node.whose}"
                if self.story.view == "mover"
                else f"{node.whose}, whoever is to move"
            )
            return f"{same} function gives every value for {view}."
        if value == node.value:
            return ""
        tried, mover = _tried(node), node.player
        if not tried:
            return _ending_mistake(node)
        seen = [_seen(child) for child in tried if child.value is not None]
        listed = ", ".join(map(self.text, seen))
        if node.chance:
            average = sum(_seen(c) * (c.probability or 0) for c in tried)
            return (
                f"No one chooses here. Multiply each value below, for {node.whose}, by "
                "its probability, and add them up."
                if isclose(average, node.value, abs_tol=1e-9)
                else NO_RULE
            )
        name, end = self._end_passed(node) or ("", None)
        if node.value == end:
            return (
                f"For {node.whose} the moves tried are worth {listed}. The best is "
                f"outside the window, and this version then returns {name}."
            )
        if not seen or node.value != (max if _maximises(node) else min)(seen):
            return NO_RULE
        if value == end:
            return (
                f"Many books return {name} here, and both ways give the same value at "
                "the root. This version returns the best value that it found, even "
                f"outside the window. For {node.whose} the moves tried are worth "
                f"{listed}."
            )
        if any(child.negated and child.value == value for child in tried):
            return (
                f"{self.text(value)} below is a value for {tried[0].whose}. Negate "
                f"each value below to get its value for {mover}, and then choose."
            )
        if value not in seen:
            return f"No move gives that. For {node.whose} they are worth {listed}."
        aim = "largest" if _maximises(node) else "smallest"
        return (
            f"{capital(mover)} has a better move. For {node.whose} the moves are worth "
            f"{listed}, and {mover} takes the {aim}."
        )

    def _result_mistake(self, node: StoryNode, result: str) -> str:
        if result == node.value_text:
            return ""
        if not (tried := _tried(node)):
            return _ending_mistake(node)
        below = [child.value_text for child in tried]
        liked = [f'"{node.player}"', '"draw"', *below]
        if node.value_text != min(below, key=liked.index):
            return NO_RULE
        if result not in below:
            return f"No move here leads to {result}. They lead to {', '.join(below)}."
        return (
            f"{capital(node.player)} has a better move: a win is best, and "
            "then a draw. Look again at the results below."
        )


def _tried(node: StoryNode) -> list[StoryNode]:
    return sorted((c for c in node.children if c.visited), key=lambda c: c.entered)


def _seen(child: StoryNode) -> float:
    """The child's value as its parent sees it."""
    value = child.value or 0
    return 0 - value if child.negated else value


def _maximises(node: StoryNode) -> bool:
    return node.whose == node.player


def _answer(node: StoryNode) -> str:
    return node.value_text + (f" for {node.whose}" if node.whose else "")


def _ending_mistake(node: StoryNode) -> str:
    if node.leaf:
        if node.whose == "max":
            return f"The leaf is worth {node.leaf} for max, so nothing is negated."
        return f"{node.leaf} is for max. What max gains, min loses."
    if node.position is None or (outcome := node.position.outcome()) is None:
        return NO_RULE
    if not outcome:
        return "This is a terminal state, and no one has won."
    result = "won" if outcome > 0 else "lost"
    ending = f"This is a terminal state, and {node.player} has {result}"
    return ending + (f". What is that worth to {node.whose}?" if node.whose else ".")
