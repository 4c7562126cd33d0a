"""What the recorder gives: the calls that ran, with no reading of what they mean."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any, Literal, NamedTuple


class Seen(NamedTuple):
    """A variable at one moment."""

    text: str
    value: Any = None  # Kept only if it is a number, a string or a small tuple.
    opaque: bool = False  # Is it a function or a position?


class Sight(NamedTuple):
    """Something that may be the board, as it was at one moment."""

    kind: Literal["position", "chess", "grid"]
    key: Any  # Equal for equal boards. For a grid, its cells.
    thing: Any  # A copy; for a grid, its `Layout`.


class Answer(NamedTuple):
    """What a call returned."""

    text: str
    whole: Hashable  # A number, a string or a small tuple of them; else None.
    parts: dict[Hashable, Hashable]  # Likewise, by index, key or attribute.
    sight: Sight | None

    @property
    def is_none(self) -> bool:
        return self.text == "None"


Variables = dict[str, Seen]
Address = tuple[Hashable, ...]  # A variable's name, and the way to a part of it.
Sights = dict[Address, Sight]
# Code, and the functions in its closure: one decorator's code can wrap several.
Routine = tuple[CodeType, ...]


class Event(NamedTuple):
    kind: Literal["call", "line", "return", "error"]
    line: int
    variables: Variables
    error: BaseException | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Call:
    """One run of one function."""

    routine: Routine
    arguments: Variables
    shared: Variables  # The globals and closure variables that it can reach.
    before: Sights
    caller_line: int
    caller_variables: Variables
    history: tuple["Event | Call", ...] = ()  # All that happened in it, in order.
    answer: Answer | None = None  # None unless it returned.
    after: Sights = field(default_factory=dict)
    cached: bool = False  # Did a cache answer, so that no code ran?

    @property
    def code(self) -> CodeType:
        return self.routine[0]

    @cached_property
    def children(self) -> list["Call"]:
        return [each for each in self.history if isinstance(each, Call)]

    @property
    def last(self) -> Event:
        return next(e for e in reversed(self.history) if isinstance(e, Event))

    def walk(self) -> Iterator["Call"]:
        """This call and all that it led to, in the order in which they began."""
        waiting = [self]
        while waiting:
            yield (call := waiting.pop())
            waiting.extend(reversed(call.children))


class Busiest(NamedTuple):
    """Of the calls in progress at a stop, the one that had run the most lines."""

    code: CodeType
    line: int
    lines_run: int


@dataclass(frozen=True)
class Trace:
    root: Call
    recursive: frozenset[Routine]  # Those that call themselves, or are written to.
    result: Any
    error: BaseException | None
    # "limit", "depth", "helper" or one of the runner's reasons; "endless" if it also
    # goes too deep for Python when nobody is watching.
    stopped: str | None
    busiest: Busiest | None

    @cached_property
    def calls(self) -> list[Call]:
        return list(self.root.walk())

    @cached_property
    def caller_of(self) -> dict[Call, Call]:
        return {child: call for call in self.calls for child in call.children}
