"""Recording a function's calls, lines and returns, as an observer of the runner."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from inspect import CO_GENERATOR, CO_OPTIMIZED
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from oandx.course.runner.hook import IN_BROWSER, Stopped, Tracer
from oandx.course.runner.reach import UNSET, Reach, codes_in, require_function
from oandx.course.runner.trials import Runner, run_once
from oandx.course.stepper.cache_hits import CacheSpies, is_cached
from oandx.course.stepper.call_tree import (
    Busiest,
    Call,
    Event,
    Routine,
    Trace,
    Variables,
)
from oandx.course.stepper.variable_snapshots import answer_of, seen, sights_of
from oandx.course.stepper.variable_text import SCALARS
from oandx.games.shortcuts import Game
from oandx.position import RULE_METHODS

STEP_LIMIT = 30_000
DEEPEST = 40 if IN_BROWSER else 150
# Lines that are not shown are limited apart: so many for each step that is allowed,
LINES_AT_A_STRETCH, LINES_IN_ALL = 30, 1000
_LONGEST_HELPER = 500  # A helper's lines are shown only if they are no more than this,
_FAMILIAR = 20  # and not after so many of its calls have led nowhere.
_UNCHANGING = (*SCALARS, Game)


@dataclass
class _Running:
    """A call in progress."""

    frame: FrameType
    call: Call  # As it began.
    given: dict[str, Any]
    first_step: int
    is_helper: bool  # Has it shown no sign of being part of the search?
    line: int
    history: list[Event | Call]
    muted: bool = False
    unwinding: bool = False
    values: dict[str, Any] = field(default_factory=dict)
    seen: Variables = field(default_factory=dict)

    def variables(self) -> Variables:
        """The very same dictionary as last time, if nothing has changed."""
        values, old, found = _locals(self.frame), self.values, self.seen
        changed = {
            name: seen(value)
            for name, value in values.items()
            if old.get(name, UNSET) is not value or not isinstance(value, _UNCHANGING)
        }
        if changed or len(values) != len(found):
            self.values = values
            self.seen = {name: changed.get(name) or found[name] for name in values}
        return self.seen


def _locals(frame: FrameType) -> dict[str, Any]:
    # A function's own order, which f_locals keeps only in some Python versions.
    code, found = frame.f_code, frame.f_locals
    names = code.co_varnames + code.co_cellvars
    return {name: found[name] for name in names if name in found and name != ".0"}


def _is_method(code: CodeType) -> bool:
    return code.co_qualname.split("<locals>.")[-1] != code.co_name


def _is_folded(code: CodeType) -> bool:
    """Is it a comprehension, a lambda, a class's body or one of a game's rules?"""
    is_rule = code.co_name in RULE_METHODS and _is_method(code)
    return is_rule or code.co_name[0] == "<" or not code.co_flags & CO_OPTIMIZED


def _named_from(start: CodeType, program: Sequence[CodeType]) -> set[CodeType]:
    """The functions that this one names, those that they name, and so on."""
    found: set[CodeType] = set()
    waiting = [start]
    while waiting:
        inner = codes_in(waiting.pop())
        names = {n for c in inner for n in (*c.co_names, *c.co_freevars)}
        new = {code for code in (start, *program) if code.co_name in names} - found
        found |= new
        waiting += new
    return found


class _Recorder:
    def __init__(self, target: CodeType, reach: Reach, limit: int) -> None:
        self.spies = CacheSpies(self._on_cache_hit)
        self.root: Call | None = None
        self.busiest: Busiest | None = None
        self._target, self._limit = target, limit
        self._outer = reach.variables
        self._program = [c for f in reach.functions for c in codes_in(f.__code__)]
        self._stack: list[_Running] = []
        self._steps = self._unshown = 0
        self._lines_run: dict[FrameType, int] = {}
        self._seen_inside_itself: set[Routine] = set()
        self._names_itself: set[Routine] = set()
        self._idle: Counter[Routine] = Counter()
        self._last_error: BaseException | None = None
        self._looking = False
        self._has_search = any(
            code in _named_from(code, self._program)
            for code in _named_from(target, self._program)
        )

    def recursive(self) -> frozenset[Routine]:
        named = self._names_itself
        if self._seen_inside_itself:  # A method may name another class's, not itself.
            named = {routine for routine in named if not _is_method(routine[0])}
        return frozenset(self._seen_inside_itself | named)

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Tracer | None:
        code = frame.f_code
        if self._looking or not self._stack and code is not self._target:
            return None
        self.spies.spy_on_names(frame.f_globals, code.co_names)
        for name in code.co_freevars:
            if is_cached(cached := frame.f_locals.get(name)):
                self.spies.spy_on(cached)
        inner = [frame.f_locals.get(name) for name in code.co_freevars]
        routine = code, *(f.__code__ for f in inner if isinstance(f, FunctionType))
        folded = code is not self._target and _is_folded(code)
        if folded or code.co_flags & CO_GENERATOR or self._idle[routine] >= _FAMILIAR:
            return self._count_line
        if len(self._stack) >= DEEPEST:
            self._stop("depth")
        self._begin(routine, frame)
        return self._on_event

    def _begin(self, routine: Routine, frame: FrameType) -> None:
        code, given = frame.f_code, _locals(frame)
        if routine not in self._idle:
            self._idle[routine] = 0
            if code in _named_from(code, self._program):
                self._names_itself.add(routine)
        routines = [running.call.routine for running in self._stack]
        if routine in routines:
            self._seen_inside_itself.update(routines[routines.index(routine) :])
        is_helper = bool(self._stack) and not self._searches(routine)
        call = self._opening(routine, given, frame)
        if not is_helper:
            self._make_room()
        line = code.co_firstlineno
        history: list[Event | Call] = [Event("call", line, call.arguments)]
        running = _Running(frame, call, given, self._steps, is_helper, line, history)
        running.values, running.seen = given, call.arguments
        self._steps += 1
        self._stack.append(running)

    def _searches(self, routine: Routine) -> bool:
        return routine in self._seen_inside_itself or routine in self._names_itself

    def _shared(self, frame: FrameType | None) -> dict[str, Any]:
        found = {variable.name: variable.get() for variable in self._outer}
        if frame:
            found |= {n: frame.f_locals.get(n) for n in frame.f_code.co_freevars}
        return {
            name: value
            for name, value in found.items()
            if not (value is UNSET or callable(value) or isinstance(value, ModuleType))
        }

    def _opening(
        self, routine: Routine, given: dict[str, Any], frame: FrameType | None
    ) -> Call:
        shared = {n: v for n, v in self._shared(frame).items() if n not in given}
        line, held = 0, {}
        if self._stack:
            caller = self._stack[-1]
            line, held = caller.line, caller.variables()
            back = frame and frame.f_back
            while back and back is not caller.frame:
                if back.f_code.co_name[0] == "<":  # A comprehension, or a lambda.
                    held = held | {name: seen(v) for name, v in _locals(back).items()}
                back = back.f_back
        return Call(
            routine,
            {name: seen(value) for name, value in given.items()},
            {name: seen(value) for name, value in shared.items()},
            sights_of(given | shared),
            line,
            held,
        )

    def _count_line(self, frame: FrameType, event: str, arg: Any) -> None:
        if event == "return":
            self._lines_run.pop(frame, None)
            return
        self._lines_run[frame] = self._lines_run.get(frame, 0) + 1
        self._unshown += 1
        if self._unshown > LINES_AT_A_STRETCH * max(self._limit, 1000):
            self._stop("helper")

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> None:
        self._count_line(frame, event, arg)
        top = self._stack[-1]
        if event == "line":
            top.unwinding = False
            self._reach_line(top)
        elif event == "exception" and arg[0] not in (StopIteration, GeneratorExit):
            top.unwinding = True
            if arg[1] is not self._last_error:
                self._last_error, top.muted = arg[1], False
                self._add(top, Event("error", top.line, top.variables(), arg[1]))
        elif event == "return":
            self._end(top, arg)

    def _reach_line(self, top: _Running) -> None:
        if (line := top.frame.f_lineno) and line != top.line:
            top.line = line
            if not top.muted:
                self._add(top, Event("line", line, top.variables()))

    def _add(self, top: _Running, event: Event) -> None:
        if not top.is_helper:
            self._make_room()
        elif self._steps >= min(self._limit, top.first_step + _LONGEST_HELPER):
            # However busy a helper is, it does not use up the steps of the search.
            del top.history[1:]
            self._steps, top.muted = top.first_step + 1, True
            if event.kind == "line":
                return
        top.history.append(event)
        self._steps += 1

    def _make_room(self) -> None:
        self._unshown = 0
        if self._steps >= self._limit:
            self._stop("limit")

    def _stop(self, reason: str) -> None:
        if self._lines_run:
            frame = max(self._lines_run, key=self._lines_run.__getitem__)
            self.busiest = Busiest(frame.f_code, frame.f_lineno, self._lines_run[frame])
        raise Stopped(reason)

    def _end(self, top: _Running, result: Any) -> None:
        if top.unwinding:
            return self._close()
        # With no recursion at all, the first call's helpers may be what values a move.
        recursion = self._has_search or self._seen_inside_itself or self._names_itself
        if top.is_helper and (recursion or len(self._stack) > 2):
            self._stack.pop()  # It searched nothing, and is stepped over.
            self._steps = top.first_step
            self._idle[top.call.routine] += 1
            return None
        self._reach_line(top)  # From Python 3.14, a return may have no line event.
        self._add(top, Event("return", top.line, top.variables()))
        after = sights_of(self._shared(top.frame) | top.given)
        return self._close(answer=answer_of(result), after=after)

    def _close(self, **ending: Any) -> None:
        top = self._stack.pop()
        self._keep(replace(top.call, history=tuple(top.history), **ending))

    def _keep(self, call: Call) -> None:
        if self._stack:
            caller = self._stack[-1]
            caller.history.append(call)
            if call.answer or call.children:  # Not for an error that may be caught.
                caller.is_helper = caller.muted = False
        else:
            self.root = call

    def close_all(self) -> None:
        """Keep the calls that were in progress at a stop."""
        while self._stack:
            self._close()

    def _on_cache_hit(self, function: Any, args: tuple[Any, ...], result: Any) -> None:
        code = require_function(function).__code__
        routine = next((each for each in self.recursive() if each[0] is code), None)
        if not self._stack or not routine:
            return
        self._make_room()
        self._looking = True  # Writing a value down may call the student's __str__.
        names = code.co_varnames[: code.co_argcount]
        call = self._opening(routine, dict(zip(names, args, strict=False)), None)
        start = Event("call", code.co_firstlineno, call.arguments)
        history, answer = (start, start._replace(kind="return")), answer_of(result)
        self._keep(
            replace(
                call, history=history, answer=answer, after=call.before, cached=True
            )
        )
        self._steps += len(history)
        self._looking = False


def record(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    limit: int,
) -> Trace:
    """Run the function for at most `limit` steps.

    If it does not finish, whatever it had changed is put back.
    """
    things = function, *args, *kwargs.values()
    recorder = _Recorder(require_function(function).__code__, Reach(*things), limit)
    allowed = max(limit, 1000)
    with recorder.spies as spies:
        run = run_once(
            spies.spy_on(function) if is_cached(function) else function,
            args,
            kwargs,
            observer=recorder.on_call,
            steps=LINES_IN_ALL * allowed,
        )
    recorder.close_all()
    if not recorder.root:  # An error here means that the arguments do not fit.
        raise run.error or TypeError(
            "That function never ran. If it uses yield, use return instead. If a "
            "decorator remembers its answers, run the cell that defines it again."
        )
    stopped = run.stopped
    if stopped == "depth":  # A right function may go deeper than can be shown.
        with Runner(*things) as runner:
            again = runner.run(lambda: function(*args, **kwargs), steps=3 * STEP_LIMIT)
        stopped = "endless" if again.stopped == "depth" else stopped
    recursive = recorder.recursive()
    return Trace(
        recorder.root, recursive, run.value, run.error, stopped, recorder.busiest
    )
