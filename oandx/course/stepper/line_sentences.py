"""Single lines in plain words, and the variables beside them."""

import re
from functools import lru_cache

from oandx.course.stepper.call_tree import Call, Event, Seen, Variables
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.listing import line_of, source_of
from oandx.course.stepper.node_values import window_in
from oandx.course.stepper.search_tree import SearchTree
from oandx.course.stepper.sentences import written
from oandx.course.stepper.story import Listing, Scope, ShownVariable
from oandx.course.stepper.variable_text import is_score
from oandx.course.stepper.whose_values import view_of

_HEADER = re.compile(r"\s*(if|elif|while|for)\b.*:\s*(#.*)?$")
_ASKS_OUTCOME = re.compile(r"\w+\.outcome\(\)")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


@lru_cache(maxsize=512)
def _words_in(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))


class LineSentences:
    """For the lines of one function. `calls` are all its calls that are shown."""

    def __init__(self, tree: SearchTree, convention: Convention, calls: list[Call]):
        code = calls[0].code
        self.listing = Listing(code.co_name, source_of(code))
        self._tree, self._offset = tree, code.co_firstlineno - 1
        self._scopes: dict[int, Scope] = {}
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
        if id(variables) not in self._scopes:  # Steps that change nothing share them.
            rows = [
                self._row(name, seen, call.arguments.get(name) == seen)
                for name, seen in variables.items()
            ]
            window = window_in(self._tree, call, variables)
            self._scopes[id(variables)] = Scope(tuple(rows), window)
        return self._scopes[id(variables)]

    def _row(self, name: str, seen: Seen, as_given: bool) -> ShownVariable:
        is_plain = seen.opaque or name == self._board or name in self._looping
        is_given = as_given and seen.value is not None and name not in self._bounds
        return ShownVariable(name, seen.text, not (is_plain or is_given))

    def ran(self, call: Call, previous: Event, event: Event, step: int) -> str:
        """What the line before this one did."""
        before, line = previous.line - self._offset, event.line - self._offset
        if previous.kind == "call":
            return f"The call starts at line {line}."
        old = previous.variables
        if event.variables is not old:
            changes = [
                f"{name} is now {self._now(call, before, name, seen, step)}"
                for name, seen in event.variables.items()
                if seen.text != (old[name].text if name in old else name)  # Not a def.
            ]
            if changes:
                return f"After line {before}, {' and '.join(changes[:2])}."
        return _went_on(self.listing.lines, before, line)

    def _now(self, call: Call, line: int, name: str, seen: Seen, step: int) -> str:
        """A variable's new value, and whose that is if it is known to be a value."""
        node, view, value = self._tree.node_of[call], self._view, seen.value
        if not view or seen.opaque or name in self._looping or not is_score(value):
            return seen.text
        target, _, source = line_of(call.code, line + self._offset).partition(" = ")
        whose = ""
        if self._tree.game and _ASKS_OUTCOME.fullmatch(source):
            whose = node.player if value == node.outcome else ""
        elif call is node.call and target.strip() == name:
            # It must take the answer of a deeper call, or a copy of one.
            names = _words_in(source)
            copies = names & self._holding and not names & self._looping
            done = (view.passed_up(c) for c in node.children if c.left < step)
            if copies or line + self._offset in self._calling_lines:
                self._holding.add(name)
                whose = view.whose(node) if value in done else ""
        return f"{written(self._tree, value)} for {whose}" if whose else seen.text


@lru_cache(maxsize=512)
def _went_on(lines: tuple[str, ...], before: int, line: int) -> str:
    ran = "".join(lines[before - 1 : before])
    if header := _HEADER.match(ran):
        # An `else:` on the way has no step of its own.
        passed = (text for text in lines[before:line] if text.strip()[:1] not in "#")
        inside = line > before and all(_indent(t) > _indent(ran) for t in passed)
        if header[1] != "for":
            test = f"The test on line {before} is {str(inside).lower()}"
            return f"{test}, so line {line} is next."
        if not inside:
            return f"The loop on line {before} has finished, so line {line} is next."
    return f"Line {before} has run, and line {line} is next."
