"""Putting back whatever a function has changed."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from oandx.course.runner.reach import Reach
from oandx.support.object_state import fields_of

Undo = Callable[[], object]


class Snapshot:
    """Everything within reach as it is now. Objects are put back in place."""

    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self._undo: list[Undo] = [partial(v.set, v.get()) for v in reach.variables]
        for thing in (*reach.functions, *reach.objects):
            self._undo += _undo_contents(thing)
            self._undo += _undo_attributes(thing)

    def restore(self) -> None:
        for undo in self._undo:
            undo()


def _undo_contents(thing: Any) -> Iterator[Undo]:
    if isinstance(thing, dict):
        yield partial(_refill, thing, type(thing).update, dict(thing))
    elif isinstance(thing, set):
        yield partial(_refill, thing, set.update, list(thing))
    elif isinstance(thing, list | deque | bytearray):
        yield partial(_refill, thing, type(thing).extend, list(thing))
    elif isinstance(thing, Random):
        with suppress(NotImplementedError):  # SystemRandom has no state.
            yield partial(thing.setstate, thing.getstate())
    elif hasattr(type(thing), "setflags") and thing.flags.writeable:  # A NumPy array.
        yield partial(thing.__setitem__, ..., thing.copy())


def _undo_attributes(thing: Any) -> Iterator[Undo]:
    if isinstance(thing, type):
        for name, member in vars(thing).items():
            is_data = not callable(member) and not hasattr(member, "__get__")
            if is_data and not name.startswith("__") and type(thing) is type:
                yield partial(setattr, thing, name, member)
        return
    own = getattr(thing, "__dict__", None)
    if own is not None:
        yield partial(_refill, own, dict.update, dict(own))
    for name, value in fields_of(thing).items():
        if name not in (own or ()):  # It is in a slot.
            yield partial(_set_slot, thing, name, value)


def _refill(container: Any, fill: Callable[[Any, Any], None], contents: Any) -> None:
    container.clear()
    fill(container, contents)


def _set_slot(thing: object, name: str, value: object) -> None:
    with suppress(AttributeError):  # It is read-only.
        object.__setattr__(thing, name, value)
