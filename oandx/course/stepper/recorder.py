"""Recording a function's calls, lines and returns with `sys.settrace`."""

import dis
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import CO_GENERATOR, CO_OPTIMIZED
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any, Literal, NamedTuple

from oandx.course.runner.calls import IN_BROWSER, Halt, code_of, halt, tracing
from oandx.course.runner.old_reach import Home, Reach, is_followed, read
from oandx.course.runner.restore import restorer
from oandx.course.stepper.caches import CacheSpies, is_cached
from oandx.course.stepper.events import Call, Event, Routine, Seen, Trace, Variables
from oandx.course.stepper.listing import SCALARS, is_method
from oandx.course.stepper.sightings import answer_of, seen, sights_of
from oandx.position import RULE_METHODS, Game

DEEPEST = 40 if IN_BROWSER else 150
HELPER_ALLOWANCE = 100  # Lines in helpers are not shown, but must not run for ever.
FAMILIAR = 20  # After so many calls that led nowhere, a helper is no longer recorded.

Role = Literal["shown", "folded", "library"]


class _Kind(NamedTuple):
    code: CodeType
    role: Role
    spins: bool


@dataclass
class _Running:
    """A call in progress."""

    frame: FrameType
    call: Call
    given: dict[str, Any]
    first_step: int
    line: int
    unwinding: bool = False
    latest: dict[str, tuple[Any, Seen]] = field(default_factory=dict)


def _spins(code: CodeType) -> bool:
    """Does it hold a one-line endless loop? Python 3.11 reports no lines for that."""
    jumps = (i for i in dis.get_instructions(code) if i.opname == "JUMP_BACKWARD")
    return any(jump.argval == jump.offset for jump in jumps)


def _role(code: CodeType, target: CodeType) -> Role:
    if code.co_flags & CO_GENERATOR:
        return "folded"
    if code is target:
        return "shown"
    if not is_followed(code, target) or not code.co_flags & CO_OPTIMIZED:
        return "library"
    is_rule = code.co_name in RULE_METHODS and is_method(code)
    return "folded" if is_rule or code.co_name.startswith("<") else "shown"


def _locals(frame: FrameType) -> dict[str, Any]:
    # A function's own order, which f_locals keeps only in some Python versions.
    code, found = frame.f_code, frame.f_locals
    names = (*code.co_varnames, *code.co_cellvars)
    return {
        name: found[name] for name in names if name in found and name.isidentifier()
    }


def _routine(frame: FrameType) -> Routine:
    inner = (frame.f_locals.get(name) for name in frame.f_code.co_freevars)
    return frame.f_code, *(f.__code__ for f in inner if isinstance(f, FunctionType))


class _Recorder:
    def __init__(self, target: CodeType, limit: int) -> None:
        self.trace = Trace()
        self.spies = CacheSpies(self._on_cache_hit)
        self._target = target
        self._limit = limit
        self._work = 0
        self._stack: list[_Running] = []
        self._kinds: dict[int, _Kind] = {}
        self._idle: Counter[Routine] = Counter()
        self._homes: dict[str, Home] = {}
        self._last_error: BaseException | None = None

    def _kind(self, code: CodeType) -> _Kind:
        if id(code) not in self._kinds:  # Code is slow to hash.
            role = _role(code, self._target)
            self._kinds[id(code)] = _Kind(
                code, role, role != "library" and _spins(code)
            )
        return self._kinds[id(code)]

    def _variables(self, running: _Running) -> Variables:
        found = {}
        for name, value in _locals(running.frame).items():
            old = running.latest.get(name)
            if not (old and old[0] is value and isinstance(value, (*SCALARS, Game))):
                old = running.latest[name] = value, seen(value)
            found[name] = old[1]
        return found

    def _shared(self, frame: FrameType | None) -> dict[str, Any]:
        found = {name: read(name, home) for name, home in self._homes.items()}
        if frame:
            found |= {n: frame.f_locals.get(n) for n in frame.f_code.co_freevars}
        return {
            name: value
            for name, value in found.items()
            if not callable(value) and not isinstance(value, ModuleType)
        }

    def _halt(self, why: Literal["steps", "depth", "work"]) -> None:
        self.trace.stopped = why
        halt(self._target, *(running.call.code for running in self._stack))

    def _add(self, step: Event) -> None:
        if len(self.trace.steps) >= self._limit:
            self._halt("steps")
        self.trace.steps.append(step)

    def _meet(self, routine: Routine, frame: FrameType) -> None:
        """Look over a function the first time that it runs."""
        self._idle[routine] = 0
        reach = Reach(frame.f_code, frame.f_globals, frame.f_locals.values())
        self._homes |= dict(reach.variables)
        if frame.f_code in reach.codes:
            self.trace.may_recurse.add(routine)

    def _open(
        self, routine: Routine, given: dict[str, Any], frame: FrameType | None
    ) -> Call:
        shared = {n: v for n, v in self._shared(frame).items() if n not in given}
        call = Call(
            routine,
            {name: seen(value) for name, value in given.items()},
            {name: seen(value) for name, value in shared.items()},
            sights_of(given | shared),
        )
        if self._stack:
            top = self._stack[-1]
            call.caller, call.caller_line = top.call, top.line
            call.caller_variables = self._variables(top)
            back = frame and frame.f_back
            while back and back is not top.frame:
                if back.f_code.co_name[0] == "<":  # A comprehension, or a lambda.
                    call.caller_variables |= {
                        name: seen(value) for name, value in _locals(back).items()
                    }
                back = back.f_back
        routines = [running.call.routine for running in self._stack]
        if routine in routines:
            self.trace.recursive.update(routines[routines.index(routine) :])
        self._add(Event("call", call, call.code.co_firstlineno, call.arguments))
        if call.caller:
            call.caller.children.append(call)
        return call

    def on_call(self, frame: FrameType, event: str, arg: Any) -> Any:
        code = frame.f_code
        _, role, spins = self._kind(code)
        if role == "library" or not self._stack and code is not self._target:
            return None
        if self.trace.stopped:
            self._halt(self.trace.stopped)
        frame.f_trace_opcodes = spins
        self.spies.spy_on_names(frame.f_globals, code.co_names)
        for name in code.co_freevars:
            if is_cached(cached := frame.f_locals.get(name)):
                self.spies.spy_on(cached)
        if role == "folded" or self._idle[routine := _routine(frame)] >= FAMILIAR:
            return self._count_work
        if len(self._stack) >= DEEPEST:
            self._halt("depth")
        if routine not in self._idle:
            self._meet(routine, frame)
        first_step, given = len(self.trace.steps), _locals(frame)
        call = self._open(routine, given, frame)
        self._stack.append(
            _Running(frame, call, given, first_step, code.co_firstlineno)
        )
        return self._on_event

    def _count_work(self, frame: FrameType, event: str, arg: Any) -> Any:
        self._work += 1
        if self._work > HELPER_ALLOWANCE * max(self._limit, 1000):
            self._halt("work")
        return self._count_work

    def _on_event(self, frame: FrameType, event: str, arg: Any) -> Any:
        if self.trace.stopped:
            return None
        self._count_work(frame, event, arg)
        top = self._stack[-1]
        if event == "line":
            top.unwinding = False
            self._reach_line(top)
        elif event == "exception" and arg[0] not in (StopIteration, GeneratorExit):
            top.unwinding = True
            if arg[1] is not self._last_error:
                self._last_error = arg[1]
                self._add(
                    Event("error", top.call, top.line, self._variables(top), arg[1])
                )
        elif event == "return":
            self._stack.pop()
            if not top.unwinding:
                self._finish(top, arg)
        return self._on_event

    def _reach_line(self, top: _Running) -> None:
        if (line := top.frame.f_lineno) and line != top.line:
            top.line = line
            self._add(Event("line", top.call, line, self._variables(top)))

    def _finish(self, top: _Running, result: Any) -> None:
        call, trace = top.call, self.trace
        if call.caller and not self._matters(call):
            # A helper that searched nothing is stepped over, like a built-in.
            del trace.steps[top.first_step :]
            call.caller.children.pop()
            self._idle[call.routine] += bool(trace.recursive)
            return
        self._reach_line(top)  # From Python 3.14, a return may have no line event.
        variables = self._variables(top)
        self._add(Event("return", call, top.line, variables))
        call.answer, call.last_line = answer_of(result), top.line
        call.last_variables = variables
        call.after = sights_of(self._shared(top.frame) | top.given)

    def _matters(self, call: Call) -> bool:
        trace = self.trace
        recurses = call.routine in trace.recursive or call.routine in trace.may_recurse
        # With no recursion at all, the first call's helpers may be what values a move.
        flat = len(self._stack) == 1 and not trace.recursive and not trace.may_recurse
        return recurses or flat or bool(call.children)

    def _on_cache_hit(self, function: Any, args: tuple[Any, ...], result: Any) -> None:
        with tracing(None):
            code = code_of(function)
            known = self.trace.recursive | self.trace.may_recurse
            routine = next((each for each in known if each[0] is code), None)
            if self.trace.stopped or not self._stack or not routine:
                return
            names = code.co_varnames[: code.co_argcount]
            call = self._open(routine, dict(zip(names, args, strict=False)), None)
            self._add(Event("return", call, code.co_firstlineno, call.arguments))
            call.cached, call.answer, call.after = True, answer_of(result), call.before
            call.last_line = code.co_firstlineno


def record(function: Callable[..., Any], *args: Any, limit: int) -> Trace:
    """Run `function(*args)`, for at most `limit` steps.

    If it does not finish, whatever it had changed is put back.
    """
    recorder = _Recorder(code_of(function), limit)
    trace, restore, finished = recorder.trace, restorer(function, args), False
    try:
        with recorder.spies as spies:
            run = spies.spy_on(function) if is_cached(function) else function
            with tracing(recorder.on_call):
                trace.result = run(*args)
        finished = not trace.stopped
    except Halt:
        pass
    except (Exception, SystemExit) as error:
        if not trace.steps:  # It never started: the arguments do not fit.
            raise
        trace.error = error
    finally:
        if not finished:
            restore()
    if trace.stopped:  # Whatever came after a swallowed Halt is not the real answer.
        trace.result = trace.error = None
    if not trace.steps:
        raise TypeError(
            "That function never ran. If it uses yield, use return instead. If a "
            "decorator remembers its answers, run the cell that defines it again."
        )
    return trace
