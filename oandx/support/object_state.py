"""Looking inside other people's objects, without changing them."""

from collections.abc import Hashable, Mapping
from contextlib import suppress
from copy import deepcopy
from types import MemberDescriptorType
from typing import TypeVar

from oandx.games.shortcuts import Game

T = TypeVar("T")
_DEEPEST = 8


def frozen(thing: T) -> T:
    """A copy that code which changes the original cannot spoil. Ours never change."""
    if not isinstance(thing, Game):
        with suppress(Exception):
            return deepcopy(thing)
    return thing


def fields_of(thing: object) -> dict[str, object]:
    """An object's attributes, whether it keeps them in slots or a dictionary."""
    slots = [
        name
        for kind in type(thing).__mro__
        for name, member in vars(kind).items()
        if isinstance(member, MemberDescriptorType) and not name.startswith("__")
    ]
    found = {name: getattr(thing, name) for name in slots if hasattr(thing, name)}
    return found | dict(getattr(thing, "__dict__", {}))


def state_of(thing: object, *, private: bool = True, depth: int = 0) -> Hashable:
    """What the thing holds now, as a value that stays put and can be compared."""

    def inner(part: object) -> Hashable:
        return state_of(part, private=private, depth=depth + 1)

    if depth > _DEEPEST or callable(thing):
        return None
    if hasattr(thing, "tolist"):
        thing = thing.tolist()
    if isinstance(thing, str | bytes | int | float | None):
        return thing
    if isinstance(thing, Mapping):
        return frozenset((inner(key), inner(value)) for key, value in thing.items())
    if isinstance(thing, set | frozenset):
        return frozenset(map(inner, thing))
    if isinstance(thing, list | tuple):
        return tuple(map(inner, thing))
    if fields := fields_of(thing):
        kind = type(thing)
        # A field with a namesake in the class is what `cached_property` leaves behind.
        return frozenset(
            (name, inner(value))
            for name, value in fields.items()
            if not hasattr(getattr(kind, name, None), "attrname")
            and (private or not name.startswith("_"))
        )
    return None if type(thing).__repr__ is object.__repr__ else repr(thing)
