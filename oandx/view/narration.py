"""A trace in plain words: one sentence for each step."""

import inspect
import re
from contextlib import suppress
from textwrap import dedent
from types import CodeType
from typing import Any

from oandx.measure.trace.events import Call, Step, Trace, Variables, Visit
from oandx.measure.trace.recorder import DEEPEST
from oandx.measure.trace.viewpoint import outcome_of, value_of, viewpoint
from oandx.position import optional
from oandx.view.draw import is_list_board
from oandx.view.trees import is_number_tree
from oandx.view.words import (
    capital,
    count,
    describe,
    is_number,
    number,
    opponent_of,
    player_of,
    shorten,
)

WINDOW_NAMES = [("alpha", "beta"), ("α", "β"), ("a", "b")]
VALUE_NAMES = {"value", "best", "outcome", "score", "alpha", "beta"}


def show(value: Any) -> str:
    """A variable's value, short and free of memory addresses."""
    if is_number(value):
        return number(value, signed=False)
    if isinstance(value, str):
        return shorten(f'"{value}"', 40)
    if is_list_board(value):
        return shorten("/".join("".join(c or "." for c in row) for row in value), 40)
    if isinstance(value, list):
        return shorten("[" + ", ".join(map(show, value)) + "]", 40)
    if callable(value):
        return str(getattr(value, "__name__", "a function"))
    try:
        text = describe(value) if hasattr(value, "moves") else str(value)
    except Exception:  # A student's own __str__ may be faulty.
        text = type(value).__name__
    return shorten(re.sub(r" at 0x\w+", "", text).replace("\n", "/"), 40)


def source_of(code: CodeType) -> list[str]:
    try:
        return dedent(inspect.getsource(code)).splitlines()
    except (OSError, TypeError):
        return [f"# The source of {code.co_name} is not available."]


def window_of(variables: Variables) -> tuple[float, float] | None:
    for low, high in WINDOW_NAMES:
        if is_number(variables.get(low)) and is_number(variables.get(high)):
            return variables[low], variables[high]
    return None


class Narrator:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.view = viewpoint(trace)
        self.root = trace.visits[0]
        self.numbers = is_number_tree(self.root.position)
        self._sources: dict[CodeType, list[str]] = {}
        self._latest: dict[Call, Step] = {}

    def source(self, code: CodeType) -> list[str]:
        if code not in self._sources:
            self._sources[code] = source_of(code)
        return self._sources[code]

    def player(self, visit: Visit) -> str:
        if is_list_board(visit.position):
            given = [v for v in visit.arguments.values() if v in ("X", "O")]
            marks = [cell for row in visit.position for cell in row]
            return str(given[0]) if given else "XO"[marks.count("X") > marks.count("O")]
        return player_of(visit.position, visit.depth)

    def whose(self, visit: Visit) -> str:
        """The player whose view this visit's value is from; empty if that is unknown."""
        if self.view is None:
            return ""
        if self.view == "second":
            below = self.root.children
            return self.player(below[0]) if below else opponent_of(self.root.position)
        return self.player(visit if self.view == "mover" else self.root)

    def move(self, visit: Visit) -> str:
        if visit.parent is None:
            return ""
        before = visit.parent.position
        if visit.move is not None:
            return shorten(str(optional(before, "move_name", visit.move)), 14)
        if is_list_board(before) and is_list_board(visit.position):
            pairs = zip(
                sum(map(list, before), []),
                sum(map(list, visit.position), []),
                strict=False,
            )
            changed = [cell for cell, (old, new) in enumerate(pairs) if old != new]
            return str(changed[0]) if len(changed) == 1 else ""
        return ""

    def untried(self, visit: Visit) -> list[Any]:
        """The moves that a finished visit passed over, after trying others."""
        if not visit.returned or not visit.children:
            return []
        tried = [child.move for child in visit.children]
        if None not in tried:
            with suppress(Exception):
                return [move for move in visit.position.moves() if move not in tried]
        return []

    def bound(self, visit: Visit) -> str:
        """A value on or outside the call's window is only a limit on the true one."""
        window, value = window_of(visit.arguments), value_of(visit)
        if window is None or value is None or not self._skipped_below(visit):
            return ""
        return "≥" if value >= window[1] else "≤" if value <= window[0] else ""

    def _skipped_below(self, visit: Visit) -> bool:
        return bool(self.untried(visit)) or any(
            map(self._skipped_below, visit.children)
        )

    def result(self, visit: Visit) -> str:
        """What the visit returned, as it is written on the tree."""
        if visit.parent is None and self._returns_move(visit.result):
            return "move " + optional(visit.position, "move_name", visit.result)
        if value_of(visit) is None:
            return shorten(show(visit.result), 14)
        return number(visit.result, signed=bool(self.view) and not self.numbers)

    def is_value(self, visit: Visit) -> bool:
        chooses = visit.parent is None and self._returns_move(visit.result)
        return value_of(visit) is not None and not chooses

    def _returns_move(self, result: Any) -> bool:
        """Is the outermost function a chooser, which leaves the values to another?"""
        tried = [child.move for child in self.root.children]
        name = self.trace.steps[0].call.code.co_name
        return (
            result is not None
            and result in tried
            and bool(re.search("move|choose|choice|play", name))
        )

    def best_child(self, visit: Visit) -> Visit | None:
        """The first child whose value was passed up to this visit."""
        if not visit.returned:
            return None
        for child in visit.children:
            if visit.parent is None and self._returns_move(visit.result):
                found = child.move == visit.result
            elif (value := value_of(child)) is not None:
                sign = -1 if self.view == "mover" else 1
                found = bool(self.view) and sign * value == value_of(visit)
            else:
                found = isinstance(child.result, str) and child.result == visit.result
            if found:
                return child
        return None

    def sentences(self, step: Step) -> tuple[str, str]:
        """What just happened: in full, and with the values kept back.

        Steps must be given in order, since a line is described by what it changed.
        """
        previous = self._latest.get(step.call)
        self._latest[step.call] = step
        if step.kind == "call":
            words = self._called(step)
            window = window_of(step.variables)
            if window is None:
                return words, words
            low, high = map(show, window)
            return f"{words[:-1]}, with α = {low} and β = {high}.", words
        if step.kind == "return":
            mover = self.player(step.call.visit)
            return self._returned(
                step
            ), f"It is {mover}’s turn here. What does this call return?"
        line = step.line - step.call.code.co_firstlineno + 1
        if step.kind == "error":
            error = f"{type(step.result).__name__}: {shorten(str(step.result), 160)}"
            words = f"Line {line} of {step.call.code.co_name} raises {error}"
            return words, words
        return self._ran(step, previous, line), f"Line {line} is next."

    def _called(self, step: Step) -> str:
        name, visit = step.call.code.co_name, step.call.visit
        place = "node" if self.numbers else "position"
        if not step.call.opens_visit:
            return f"{name} is called for the same {place}."
        if visit.parent is None:
            return f"{name} is asked about this {place}, with {self.player(visit)} to move."
        mover, move = capital(self.player(visit.parent)), self.move(visit)
        if not move:
            return f"{name} is called for another {place}."
        if self.numbers and not visit.position.name:
            move = f"branch {move}"
        elif move.isdigit():
            move = f"move {move}"
        return f"{mover} tries {move}, and calls {name} on the {place} that follows."

    def _returned(self, step: Step) -> str:
        visit = step.call.visit
        if not step.call.opens_visit:
            return f"{step.call.code.co_name} returns {show(step.result)}."
        answer = self.result(visit) if is_number(visit.result) else show(visit.result)
        if self.is_value(visit) and self.view:
            answer += f" for {self.whose(visit)}"
        if visit.remembered:
            return f"This position was met before, so the cache returns {answer}."
        if visit.children:
            return self._compared(visit, answer)
        if (outcome := outcome_of(visit)) is None:
            return f"This call tries no moves, and returns {answer}."
        if self.numbers:
            leaf = show(visit.position.leaf)
            if self.whose(visit) == "max":
                return f"This is a leaf, so the call returns its number: {answer}."
            return f"This leaf is worth {leaf} for max, and the call returns {answer}."
        loser, winner = self.player(visit), opponent_of(visit.position, visit.depth)
        ending = (
            f"{loser if outcome > 0 else winner} has won"
            if outcome
            else "the game is drawn"
        )
        return f"{capital(ending)}, and this call returns {answer}."

    def _compared(self, visit: Visit, answer: str) -> str:
        tried, skipped = len(visit.children), len(self.untried(visit))
        mover = capital(self.player(visit))
        if skipped:
            rest = "the other is" if skipped == 1 else f"the other {skipped} are"
            return (
                f"The call returns {answer} after {tried} of {self.player(visit)}’s "
                f"{tried + skipped} moves: {rest} never looked at."
            )
        if self.best_child(visit) and self.view and self.is_value(visit):
            if self.view == "mover" and tried == 1:
                return f"{mover} had one move: its value is negated, and the call returns {answer}."
            values = [
                v for child in visit.children if (v := value_of(child)) is not None
            ]
            if self.view == "mover" and visit.result == -min(values):
                return f"{mover} takes the largest of the {tried} negated values, and the call returns {answer}."
            if self.view != "mover" and tried > 1:
                largest = self.whose(visit) == self.player(visit)
                if visit.result == (max(values) if largest else min(values)):
                    pick = "largest" if largest else "smallest"
                    return f"{mover} takes the {pick} of the {tried} values, and the call returns {answer}."
        return (
            f"{mover} has tried {count(tried, 'move')}, and the call returns {answer}."
        )

    def _ran(self, step: Step, previous: Step | None, line: int) -> str:
        if previous is None or previous.kind == "call":
            return f"The call starts at line {line}."
        changes = []
        for name, value in step.variables.items():
            old = previous.variables.get(name, step)
            if old is not value and show(old) != show(value):
                words = f"{name} is now {show(value)}"
                if name in VALUE_NAMES and is_number(value) and self.view:
                    visit = step.call.visit
                    whose = (
                        self.player(visit) if name == "outcome" else self.whose(visit)
                    )
                    words += f" for {whose}"
                changes.append(words)
        source = self.source(step.call.code)
        before = previous.line - step.call.code.co_firstlineno + 1
        if changes:
            return f"After line {before}, {' and '.join(changes[:2])}."
        if max(before, line) <= len(source):
            ran, upcoming = source[before - 1], source[line - 1]
            inside = len(upcoming) - len(upcoming.lstrip()) > len(ran) - len(
                ran.lstrip()
            )
            if re.match(r"\s*(if|elif|while)\b.*:\s*$", ran):
                taken = inside and line > before
                return f"The test on line {before} is {str(taken).lower()}, so line {line} is next."
            if re.match(r"\s*for\b.*:\s*$", ran) and not inside:
                return (
                    f"The loop on line {before} has finished, so line {line} is next."
                )
        return f"Line {before} changes no variable, and line {line} is next."

    def notice(self) -> str:
        """Why the trace ends early, if it does."""
        trace = self.trace
        if trace.stopped == "depth":
            return (
                f"Stopped with {DEEPEST} calls in progress. "
                "Does every call come closer to a case that returns without calling?"
            )
        if trace.stopped:
            return f"Stopped unfinished after {count(len(trace.steps), 'step')}, at the limit."
        if trace.error:
            error = f"{type(trace.error).__name__}: {shorten(str(trace.error), 200)}"
            return f"These are the steps up to an error. {error}"
        return ""
