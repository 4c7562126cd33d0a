"""Reading answers, typed any ordinary way, and quoting them back.

A reader takes what the student gave and returns it in one standard form, or raises
`Misread`. Nothing here runs the student's text as code.
"""

import re
import reprlib
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from math import inf
from numbers import Real
from typing import Any

from oandx.course.words import is_number

Reader = Callable[[Any], Any]
LONGEST = 1000


class Misread(ValueError):
    """The answer is the wrong sort of thing. The message names the right sort."""


def as_given(answer: Any) -> Any:
    return answer


def number(answer: Any) -> float:
    """A number, as a function should return it."""
    if isinstance(answer, bool) or not isinstance(answer, Real) or answer != answer:
        raise Misread("a number")
    value: Any = answer
    return int(value) if value % 1 == 0 or inf > abs(value) > 2**53 else float(value)


def typed_number(answer: Any) -> float:
    """A number, which may be in quotes: 5, 5.0, "5" or "18,297"."""
    if isinstance(answer, str):
        text = re.sub(r",(?=\d{3}\b)", "", answer.replace("\N{MINUS SIGN}", "-"))
        try:
            answer = float(text)
        except ValueError:
            raise Misread("a number") from None
    return number(answer)


def one_of(*words: str, **synonyms: str) -> Reader:
    """A reader of these words, in any case. `tie="draw"` adds another spelling."""
    known = {word.lower(): word for word in words} | synonyms
    quoted = [f'"{word}"' for word in words]

    def read(answer: Any) -> str:
        if isinstance(answer, str):
            tidy = answer.lower().strip(" \t\n.!'\"")
            tidy = tidy.removeprefix("a ").removesuffix(" wins")
            if tidy in known:
                return known[tidy]
        raise Misread(f"{', '.join(quoted[:-1])} or {quoted[-1]}")

    return read


mark = one_of("X", "O", crosses="X", noughts="O", **{"0": "O"})
result = one_of(
    "X", "O", "draw", crosses="X", noughts="O", tie="draw", drawn="draw", **{"0": "O"}
)


def items(answer: Any) -> list[Any]:
    """The items of a list, tuple, set or the like, or of text such as "1, 5 and 9"."""
    if isinstance(answer, str):
        return [word for word in re.split(r"[\s,;()\[\]{}]+|\band\b", answer) if word]
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    if not isinstance(answer, list | tuple | set | frozenset | range | Iterator):
        raise Misread("a list")
    return list(islice(answer, LONGEST))


def number_set(answer: Any) -> frozenset[float]:
    """A list of numbers whose order does not matter."""
    try:
        return frozenset(map(typed_number, items(answer)))
    except Misread:
        raise Misread("a list of numbers") from None


def _text(answer: Any) -> str:
    if not isinstance(answer, str):
        raise Misread("some words, in quotes")
    return " ".join(answer.lower().strip(" \t\n.!'\"").split())


def _yes_or_no(answer: Any) -> bool:
    if isinstance(answer, bool):
        return answer
    return bool(one_of("True", "False", yes="True", no="False")(answer) == "True")


def reader_like(expected: Any) -> Reader:
    """The reader of answers that are the same sort of thing as this one."""

    def entry(answer: Any, model: Any) -> Any:
        return answer if answer is ... else reader_like(model)(answer)

    def in_order(answer: Any) -> list[Any]:
        if len(given := items(answer)) != len(expected):
            raise Misread(f"a list of {len(expected)} things")
        return list(map(entry, given, expected))

    def in_any_order(answer: Any) -> frozenset[Any]:
        read = reader_like(next(iter(expected), 0))
        given = map(read, items(answer))
        return frozenset(tuple(g) if isinstance(g, list) else g for g in given)

    def by_label(answer: Any) -> dict[Any, Any]:
        if not isinstance(answer, Mapping) or not answer.keys() <= expected.keys():
            raise Misread(f"a dictionary with the keys `{quote(list(expected))}`")
        return {key: entry(answer.get(key, ...), expected[key]) for key in expected}

    readers: list[tuple[Any, Reader]] = [
        (bool, _yes_or_no),
        (Real, typed_number),
        (str, _text),
        (list | tuple, in_order),
        (set | frozenset, in_any_order),
        (Mapping, by_label),
    ]
    return next((r for kind, r in readers if isinstance(expected, kind)), as_given)


def _plain(answer: Any) -> Any:
    """An array or a tuple as a list, and a NumPy number as a Python one."""
    if hasattr(answer, "tolist") and not callable(answer):
        return answer.tolist()
    return list(answer) if isinstance(answer, tuple) else answer


def same(given: Any, right: Any, within: float = 0) -> bool:
    """Whether two answers that have been read agree, rounding errors aside."""
    given, right = _plain(given), _plain(right)
    if isinstance(given, dict) and isinstance(right, dict):
        return given.keys() == right.keys() and all(
            same(given[key], right[key], within) for key in right
        )
    if isinstance(given, list) and isinstance(right, list):
        return len(given) == len(right) and all(
            same(*pair, within=within) for pair in zip(given, right, strict=True)
        )
    if not all(is_number(n) and abs(n) < 1e300 for n in (given, right)):
        return (given == right) is True
    inexact = any(isinstance(each, float) for each in (given, right))
    return bool(abs(given - right) <= within + inexact * (1e-12 + abs(right) * 1e-9))


class _Short(reprlib.Repr):
    def repr_float(self, value: float, level: int) -> str:
        return f"{round(value, 12) + 0.0:.6g}"  # Adding 0.0 turns -0.0 into 0.0.


_SHORT = _Short()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxset = 20
_SHORT.maxstring = _SHORT.maxother = 120


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


def quote(answer: Any) -> str:
    """The answer as Python would show it: short, and the same on every run."""
    if isinstance(answer, frozenset):
        answer = sorted(answer, key=lambda item: (len(quote(item)), quote(item)))
    if isinstance(answer, float):
        return _SHORT.repr_float(answer, 0)
    try:
        text = without_addresses(_SHORT.repr(answer))[:400]
    except ValueError:  # Python refuses to write out a huge whole number
        return "a huge number"
    return text if '"' in text else text.replace("'", '"')
