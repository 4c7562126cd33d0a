"""Single lines in plain words, and the variables beside them."""

import re

from oandx.course.stepper.events import Call, Event, Seen, Variables
from oandx.course.stepper.listing import is_score, line_number, source_of
from oandx.course.stepper.reading import Reading
from oandx.course.stepper.story import NEVER, Listing, Scope, Variable
from oandx.course.stepper.windows import window_in

_HEADER = re.compile(r"\s*(if|elif|while|for)\b.*:\s*(#.*)?$")


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class Lines:
    """One function's lines."""

    def __init__(self, reading: Reading, call: Call) -> None:
        self.code = Listing(call.code.co_name, source_of(call.code))
        self._reading = reading
        self._flow = reading.flows[call.code]
        self._window = reading.window_names.get(call.code)
        self._board = reading.places.get(call.routine, ("",))[0]

    def scope(self, call: Call, variables: Variables) -> Scope:
        rows = [
            Variable(name, seen.text, self._is_secret(call, name, seen))
            for name, seen in variables.items()
        ]
        return Scope(tuple(rows), window_in(variables, self._window))

    def _is_secret(self, call: Call, name: str, seen: Seen) -> bool:
        if seen.opaque or name == self._board:
            return False
        if name in self._flow.holding or name in (self._window or ()):
            return True
        if name in self._flow.looping:
            return False
        may_be_bound = self._reading.are_values and name in self._reading.bounds
        return may_be_bound or seen.value is None or call.arguments.get(name) != seen

    def _now(self, call: Call, ran: str, name: str, seen: Seen) -> str:
        """A variable's new value, and whose that is if it is known to be a value."""
        reading, value = self._reading, seen.value
        visit, view = reading.visit_of[call], reading.view
        whose = ""
        if view and not reading.by_name and is_score(value):
            if reading.setting.rules and ran.rstrip().endswith(".outcome()"):
                whose = visit.player if value == visit.outcome else ""
            elif name in self._flow.holding and visit.call is call:
                done = (child for child in visit.children if child.left != NEVER)
                if any(view.passed_up(child) == value for child in done):
                    whose = view.whose(visit)
        text = f"{reading.written(value)} for {whose}" if whose else seen.text
        return f"{name} is now {text}"

    def ran(self, step: Event, previous: Event | None) -> str:
        """What the line before this one did."""
        line = line_number(step.call.code, step.line)
        if previous is None or previous.kind == "call":
            return f"The call starts at line {line}."
        before = line_number(step.call.code, previous.line)
        source = self.code.lines
        ran = source[before - 1] if max(before, line) <= len(source) else ""
        old = previous.variables
        changes = [
            self._now(step.call, ran, name, seen)
            for name, seen in step.variables.items()
            if seen.text != (old[name].text if name in old else name)  # Not a `def`.
        ]
        if changes:
            return f"After line {before}, {' and '.join(changes[:2])}."
        if header := _HEADER.match(ran):
            # An `else:` on the way has no step of its own.
            passed = (
                text for text in source[before:line] if text.strip()[:1] not in "#"
            )
            inside = line > before and all(_indent(t) > _indent(ran) for t in passed)
            if header[1] != "for":
                test = f"The test on line {before} is {str(inside).lower()}"
                return f"{test}, so line {line} is next."
            if not inside:
                return (
                    f"The loop on line {before} has finished, so line {line} is next."
                )
        return f"Line {before} has run, and line {line} is next."
