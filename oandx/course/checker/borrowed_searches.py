"""Telling when an answer leaves the work to one of the course's own searches."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from inspect import isfunction
from os import sep
from pkgutil import iter_modules
from types import CodeType

from oandx import search
from oandx.course.folders import PACKAGE

_SEARCH, _ENGINE = (f"{PACKAGE / folder}{sep}" for folder in ("search", "engine"))
_ENGINES = ("solve", "best_move", "monte_carlo")

# An exercise that builds on a search for a value may call any of these.
VALUE_SEARCHES = (
    *("evaluate", "minmax", "negamax", "lookahead", "expectiminimax", "solve"),
    *("alphabeta", "alphabeta_minmax", "ordered_alphabeta"),
    *("table_negamax", "table_alphabeta", "symmetric_alphabeta"),
)


def _likeness(code: CodeType) -> object:
    """What a lesson's copy of a function shares with it, down to the docstring."""
    return code.co_name, code.co_varnames, code.co_names, code.co_consts[:1]


@cache
def _taught() -> set[object]:
    files = [f"oandx.search.{file.name}" for file in iter_modules(search.__path__)]
    things = [thing for file in files for thing in vars(import_module(file)).values()]
    codes = [thing.__code__ for thing in things if isfunction(thing)]
    return {_likeness(code) for code in codes if code.co_filename.startswith(_SEARCH)}


def first_search(called: Iterable[CodeType], own: CodeType | None) -> str | None:
    """The first of these that is one of our searches, or a lesson's copy of one.

    The answer's `own` code may be ours word for word, and yet be the student's work.
    """
    for code in called:
        if code.co_filename.startswith(_ENGINE):
            is_search = code.co_name in _ENGINES
        else:
            is_ours = code.co_filename.startswith(_SEARCH)
            is_search = (is_ours or code is not own) and _likeness(code) in _taught()
        if is_search:
            return code.co_name
    return None
