"""Noting values as they are now, since the function may change them later."""

import sys
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from numbers import Number
from types import FunctionType, MethodType, ModuleType
from typing import Any

from oandx.course.stepper.call_tree import Address, Answer, Seen, Sight, Sights
from oandx.course.stepper.variable_text import SCALARS, show
from oandx.games.shortcuts import Game
from oandx.parsing.foreign_layouts import layouts_of
from oandx.position import is_position
from oandx.support.object_state import fields_of, frozen, state_of

MOST_PARTS = 6
_NO_BOARDS = (int, float, type(None), type, FunctionType, MethodType, ModuleType)


def seen(value: Any) -> Seen:
    if type(value) in SCALARS:
        return _seen_scalar(value)
    opaque = callable(value) or is_position(value)
    return Seen(show(value), None if opaque else _plain(value, 1), opaque)


@lru_cache(maxsize=1024, typed=True)
def _seen_scalar(value: Hashable) -> Seen:
    return Seen(show(value), value)


def _plain(value: Any, levels: int = 2) -> Any:
    if hasattr(type(value), "tolist") and getattr(value, "size", 1) <= MOST_PARTS:
        value = value.tolist()
    if isinstance(value, (*SCALARS, Number)):
        return value
    if not levels:
        return None
    if isinstance(value, list | tuple) and len(value) <= MOST_PARTS:
        return tuple(_plain(part, levels - 1) for part in value)
    kind: Any = type(value)
    by_value = kind.__hash__ not in (None, object.__hash__)
    return value if by_value and not isinstance(value, tuple) else None


def answer_of(result: Any) -> Answer:
    parts: Mapping[Any, Any] = {}
    if isinstance(result, Mapping):
        parts = result
    elif isinstance(result, list | tuple):
        parts = dict(enumerate(result[: MOST_PARTS + 1]))
    elif not isinstance(result, (*_NO_BOARDS, Number)) and not is_position(result):
        parts = fields_of(result)
    if len(parts) > MOST_PARTS:
        parts = {}
    return Answer(
        show(result),
        _plain(result),
        {name: _plain(part) for name, part in parts.items()},
        next(iter(sights_of({"": result}).values()), None),
    )


def key_of(position: Any) -> Hashable:
    """What is equal for equal positions, whether or not their class says so."""
    kind: Any = type(position)
    if kind.__eq__ is not object.__eq__:
        with suppress(TypeError):
            hash(position)
            return position  # type: ignore[no-any-return]
    return kind, state_of(position)


def sights_of(variables: Mapping[str, object]) -> Sights:
    """All that may be a board, in these variables or a little way inside them."""
    found: Sights = {}
    for name, value in variables.items():
        if not isinstance(value, _NO_BOARDS):
            with suppress(Exception):  # Looking may run a student's faulty code.
                found.update(_look((name,), value))
    return found


def _look(address: Address, value: Any) -> Iterator[tuple[Address, Sight]]:
    if isinstance(value, _NO_BOARDS):
        return
    if is_position(value):
        copy = frozen(value)
        yield address, Sight("position", key_of(copy), copy)
        if isinstance(value, Game) or len(address) > 1:
            return
    elif "chess" in sys.modules and isinstance(value, sys.modules["chess"].Board):
        yield address, Sight("chess", value.fen(), value.copy(stack=1))
        return
    layouts = layouts_of(value)
    for layout in layouts:
        yield (*address, layout.field), Sight("grid", (*layout.values(value),), layout)
    if len(address) < 3 and not any(layout.field is None for layout in layouts):
        done = [layout.field for layout in layouts]
        few = isinstance(value, tuple) and len(value) <= MOST_PARTS
        parts = enumerate(value) if few else fields_of(value).items()
        for name, part in parts:
            if name not in done:
                yield from _look((*address, name), part)
