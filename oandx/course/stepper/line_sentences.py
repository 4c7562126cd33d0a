"""Single lines in plain words, and the variables beside them."""

import re

from oandx.course.stepper.call_tree import Call, Event, Seen, Variables
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.listing import line_number, line_of, source_of
from oandx.course.stepper.node_values import window_in
from oandx.course.stepper.search_tree import SearchTree
from oandx.course.stepper.sentences import written
from oandx.course.stepper.story import Listing, Scope, Variable
from oandx.course.stepper.variable_text import is_score
from oandx.course.stepper.view import view_of

_HEADER = re.compile(r"\s*(if|elif|while|for)\b.*:\s*(#.*)?$")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


class LineSentences:
    """For the lines of one function. `calls` are all its calls that are shown."""

    def __init__(self, tree: SearchTree, convention: Convention, calls: list[Call]):
        code = calls[0].code
        self.listing = Listing(code.co_name, source_of(code))
        self._tree = tree
        self._view = None if convention.below == "winner" else view_of(convention)
        self._board = tree.addresses.get(calls[0].routine, ("",))[0]
        self._bounds = {*tree.window_names.get(code, ())}
        self._bounds |= tree.bounds if convention.has_values else set()
        deeper = [c for call in calls for c in call.children if c in tree.node_of]
        self._calling_lines = {call.caller_line for call in deeper}
        loops = re.findall(r"\bfor (.+?) in\b", "\n".join(self.listing.lines))
        # The variables of the loops that try the moves.
        self._looping = _words_in(" ".join(loops)) & {
            name for call in deeper for name in call.caller_variables
        }
        self._holding: set[str] = set()  # Those seen to take a value from below.

    def scope(self, call: Call, variables: Variables) -> Scope:
        rows = [
            Variable(name, seen.text, self._is_secret(call, name, seen))
            for name, seen in variables.items()
        ]
        return Scope(tuple(rows), window_in(self._tree, call, variables))

    def _is_secret(self, call: Call, name: str, seen: Seen) -> bool:
        if seen.opaque or name == self._board or name in self._looping:
            return False
        unchanged = seen.value is not None and call.arguments.get(name) == seen
        return name in self._bounds or not unchanged

    def ran(self, call: Call, previous: Event, event: Event, step: int) -> str:
        """What the line before this one did."""
        line = line_number(call.code, event.line)
        if previous.kind == "call":
            return f"The call starts at line {line}."
        before, old = line_number(call.code, previous.line), previous.variables
        changes = [
            f"{name} is now {self._now(call, previous.line, name, seen, step)}"
            for name, seen in event.variables.items()
            if seen.text != (old[name].text if name in old else name)  # Not a `def`.
        ]
        if changes:
            return f"After line {before}, {' and '.join(changes[:2])}."
        ran = line_of(call.code, previous.line)
        if header := _HEADER.match(ran):
            # An `else:` on the way has no step of its own.
            lines = self.listing.lines[before:line]
            passed = (text for text in lines if text.strip()[:1] not in "#")
            inside = line > before and all(_indent(t) > _indent(ran) for t in passed)
            if header[1] != "for":
                test = f"The test on line {before} is {str(inside).lower()}"
                return f"{test}, so line {line} is next."
            if not inside:
                return (
                    f"The loop on line {before} has finished, so line {line} is next."
                )
        return f"Line {before} has run, and line {line} is next."

    def _now(self, call: Call, line: int, name: str, seen: Seen, step: int) -> str:
        """A variable's new value, and whose that is if it is known to be a value."""
        node, view, value = self._tree.node_of[call], self._view, seen.value
        if not view or not is_score(value) or name in self._looping:
            return seen.text
        ran, whose = line_of(call.code, line), ""
        if self._tree.game and ran.rstrip().endswith(".outcome()"):
            whose = node.player if value == node.outcome and "-" not in ran else ""
        elif call is node.call and self._takes_a_value(line, ran):
            done = (child for child in node.children if child.left < step)
            if any(view.passed_up(child) == value for child in done):
                self._holding.add(name)
                whose = view.whose(node)
        return f"{written(self._tree, value)} for {whose}" if whose else seen.text

    def _takes_a_value(self, line: int, text: str) -> bool:
        """Does the line give one variable a deeper call's answer, or a copy of one?"""
        target, _, source = text.partition(" = ")
        if not target.strip().isidentifier():
            return False
        names = _words_in(source)
        copies = bool(names & self._holding) and not names & self._looping
        return line in self._calling_lines or copies
