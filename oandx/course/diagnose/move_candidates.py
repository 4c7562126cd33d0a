"""Taking an answer apart, to find what in it might be a move."""

import re
from collections.abc import Hashable, Mapping
from itertools import combinations, islice
from typing import Any

from oandx.support.object_state import fields_of

WHOLE = "answer"
_MOST_PARTS = 4
_DEEPEST = 3


def parts_of(answer: Any, path: str = WHOLE, depth: int = 0) -> dict[str, Any]:
    """Whatever in an answer might be the move, under the Python that picks it out."""
    found = {path: answer}
    if isinstance(answer, int | float | str | None) or depth == _DEEPEST:
        return found
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if isinstance(answer, list | tuple):
        parts = {f"{path}[{n}]": part for n, part in enumerate(answer[:_MOST_PARTS])}
    elif isinstance(answer, Mapping):
        items = islice(answer.items(), _MOST_PARTS)
        parts = {
            f"{path}[{key!r}]": part for key, part in items if isinstance(key, str)
        }
    else:
        items = islice(fields_of(answer).items(), _MOST_PARTS)
        parts = {f"{path}.{name}": part for name, part in items}
    for inner, part in parts.items():
        found |= parts_of(part, inner, depth + 1)
    numbers = [inner for inner, part in parts.items() if type(as_name(part)) is int]
    for a, b in combinations(numbers, 2):
        found[f"{a}, {b}"] = parts[a], parts[b]
    return found


def as_name(part: Any) -> Hashable:
    """A number, a pair of numbers or a name; otherwise None."""
    if hasattr(part, "tolist"):
        part = part.tolist()
    if isinstance(part, str):
        if re.fullmatch(r"\W*[0-9](\W*[0-9])?\s*[)\]]?", part) and part[0] != "-":
            digits = tuple(map(int, re.findall("[0-9]", part)))
            return digits if len(digits) == 2 else digits[0]
        return part.lower()
    if isinstance(part, list | tuple) and len(part) == 2:
        flat = not any(isinstance(each, list | tuple) for each in part)
        return tuple(map(as_name, part)) if flat else None
    if isinstance(part, float) and part.is_integer():
        return int(part)
    return part if type(part) is int else None
