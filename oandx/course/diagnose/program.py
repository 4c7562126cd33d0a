"""Calling a program that was written to play a person, thousands of times over."""

import random
import sys
import time
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType, SimpleNamespace
from typing import Any

from oandx.course.checker.alarm import at_full_speed
from oandx.course.checker.card import Block
from oandx.course.checker.source import codes_in, is_students, reached
from oandx.course.checker.trial import Crash, Trial
from oandx.course.diagnose.pieces import pieces
from oandx.course.diagnose.setting import Setting
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import Form
from oandx.support.object_state import frozen

Namespace = MutableMapping[str, Any]


@dataclass(frozen=True)
class Run:
    """What came of one call."""

    position: OandX
    seed: int
    answer: Any
    left: str | None  # The cells of its argument afterwards, if that is still a board.
    printed: list[Block]
    seconds: float
    crash: Crash | None
    overran: bool

    @cached_property
    def pieces(self) -> dict[str, Any]:
        return pieces(self.answer)


class Program:
    """A function, and the parts of the learner's program that it can reach."""

    def __init__(self, function: Callable[..., Any], example: object) -> None:
        self.function = function
        self.parts = _parts(function, example)
        functions = [each for each in self.parts if _is_own_function(each)]
        self._names = {
            name
            for each in functions
            for code in codes_in(each.__code__)
            for name in code.co_names
        }
        modules = {id(each.__globals__): each.__globals__ for each in functions}
        self._modules: list[Namespace] = list(modules.values())
        self._objects: list[Namespace] = [
            vars(each)
            for each in self.parts
            if _is_own_object(each) and each is not example
        ]
        self._tables = [
            (name, table, len(table))
            for namespace in self._modules + self._objects
            for name in sorted(self._names & namespace.keys())
            if isinstance(table := namespace[name], dict)
        ]

    def tables_filled(self) -> list[tuple[str, dict[Any, Any]]]:
        """The dictionaries that have gained entries since it was first called."""
        return [(name, table) for name, table, had in self._tables if len(table) > had]

    def variables_holding(self, form: Form) -> list[tuple[Namespace, str]]:
        """The globals and fields that the code mentions and that hold such a board."""
        kind = type(form.write("." * 9))
        return [
            (namespace, name)
            for namespace in self._modules + self._objects
            for name in sorted(self._names & namespace.keys())
            if type(namespace[name]) is kind and form.read(namespace[name])
        ]

    def is_global(self, namespace: Namespace) -> bool:
        return any(namespace is module for module in self._modules)

    @contextmanager
    def unattended(self, form: Form | None = None) -> Iterator[None]:
        """No waiting and no leaving. Afterwards, its own boards are as they were."""
        undo: list[Callable[[], object]] = []
        state = random.getstate()
        for namespace, name in self.variables_holding(form) if form else ():
            undo.append(_restorer(namespace, name, form))
        for module in self._modules:
            for name, stand_in in _stand_ins(module).items():
                undo.append(_restorer(module, name, None))
                module[name] = stand_in
        try:
            yield
        finally:
            random.setstate(state)
            for step in undo:
                step()

    def hand_over(self, setting: Setting, position: OandX, seed: int) -> Any:
        """The board to call it with, once all else is ready for that call."""
        board = setting.form.write(position.cells)
        if setting.shared:
            namespace, name = setting.shared
            namespace[name] = board
        random.seed(f"{position.cells} {seed}")
        return board

    def run(
        self,
        trial: Trial,
        setting: Setting,
        position: OandX,
        seconds: float,
        seed: int = 0,
    ) -> Run:
        board = self.hand_over(setting, position, seed)
        argument = board if setting.instead is None else setting.instead
        answer, crash, overran = None, None, True

        def call() -> Any:
            nonlocal overran
            try:
                return self.function(argument)
            except (Exception, SystemExit) as error:
                overran = False
                moved = setting.form.read(board) != "".join(position.cells)
                if isinstance(error, SystemExit) and moved:
                    return None  # It made its move, and that ended its game.
                raise

        started = time.process_time()
        try:
            answer = trial.call(at_full_speed, call, seconds, seconds=seconds)
            # Copied, since it may use the same list for its next answer.
            answer, overran = frozen(answer), False
        except Crash as caught:
            crash = caught
        spent = time.process_time() - started
        left = setting.form.read(board)
        return Run(position, seed, answer, left, trial.printed(), spent, crash, overran)

    @property
    def may_use_chance(self) -> bool:
        return any(
            part is random
            or isinstance(getattr(part, "__self__", part), random.Random)
            or "random" in self._names
            for part in self.parts
        )


def _is_own_function(thing: object) -> bool:
    return isinstance(thing, FunctionType) and is_students(thing.__code__)


def _is_own_object(thing: object) -> bool:
    members = (member for kind in type(thing).__mro__ for member in vars(kind).values())
    return hasattr(thing, "__dict__") and any(map(_is_own_function, members))


def _parts(function: object, example: object) -> list[Any]:
    found: dict[int, Any] = {}
    starts = [function, example]
    while starts:
        for part in reached(starts.pop()):
            if id(part) not in found:
                found[id(part)] = part
                if _is_own_object(part):
                    starts += [*type(part).__mro__[:-1], *vars(part).values()]
                elif callable(part):  # A method or a `partial` has another inside it.
                    inner = ("__func__", "__self__", "func")
                    starts += [getattr(part, name, None) for name in inner]
    return list(found.values())


def _no_pause(seconds: float) -> None:
    return None


def _stand_ins(module: Namespace) -> dict[str, object]:
    # In a notebook, `exit()` would shut down the kernel.
    found: dict[str, object] = {
        name: sys.exit
        for name in ("exit", "quit")
        if name not in module
        or callable(module[name])
        and not _is_own_function(module[name])
    }
    for name, value in module.items():
        if value is time.sleep:
            found[name] = _no_pause
        elif value is time:
            found[name] = SimpleNamespace(**vars(time) | {"sleep": _no_pause})
    return found


def _restorer(
    namespace: Namespace, name: str, form: Form | None
) -> Callable[[], object]:
    """What puts a variable back, and with `form` the cells of the board in it too."""
    if name not in namespace:
        return lambda: namespace.pop(name, None)
    value = namespace[name]
    saved = deepcopy(value) if form else None

    def restore() -> None:
        namespace[name] = value
        if form and form.read(value) != form.read(saved):
            if isinstance(value, dict):
                value.update(saved or {})
            elif hasattr(value, "__dict__"):
                value.__dict__.update(saved.__dict__)
            elif not isinstance(value, tuple):
                value[:] = saved

    return restore
