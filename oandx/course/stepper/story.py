"""A run as it is shown: plain data that needs no further interpretation.

Whatever the run left open is None or an empty string, and is then left unsaid.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from oandx.course.drawing.timed_scene import NEVER as NEVER
from oandx.position import Move, Position

Window = tuple[float, float]  # α and β


class MarkedGrid(NamedTuple):
    """A learner's board as marks in reading order, "." for an empty cell."""

    cells: tuple[str, ...]
    shape: tuple[int, ...]  # rows, columns


@dataclass(eq=False, repr=False)
class StoryNode:
    """A position visited, or a node of a textbook tree that is never reached."""

    parent: "StoryNode | None" = None
    children: list["StoryNode"] = field(default_factory=list)

    # Draw the first of these three that there is.
    position: Position | None = None
    grid: MarkedGrid | None = None  # A board that no legal game reaches, say.
    text: str = ""  # Always there: the position, or else the call's arguments.
    leaf: str = ""  # What is written on the leaf of a textbook tree: "3" or "?".

    player: str = ""  # Who moves here.
    chance: bool = False  # Do dice decide here?
    move: Move = None  # The move that led here,
    move_name: str = ""  # its label (in a textbook tree, the name typed, if any),
    probability: float | None = None  # and its probability, below a chance node.

    value: float | None = None  # The number returned, where that is a value.
    value_text: str = ""  # What was returned: "+1", '"draw"' or "move 4".
    whose: str = ""  # The player that the value is for.
    bound: Literal["", "≥", "≤"] = ""  # To go before `value_text`.
    guess: bool = False  # Does it value an unfinished game without looking ahead?
    remembered: bool = False  # Did a table or a cache answer?
    negated: bool = False  # Does the parent negate this value?
    cut_off: bool = False  # Did the window close here, with moves left?
    skipped: list[str] = field(default_factory=list)  # The moves passed over.
    best: "StoryNode | None" = None  # The child that the answer came from.

    # Indexes into `Story.steps`.
    entered: int = NEVER
    left: int = NEVER
    passed_over: int = NEVER  # When a node that is never reached was ruled out.

    fault: "Fault | None" = None  # The first at this node.

    @property
    def visited(self) -> bool:
        return self.entered != NEVER

    def walk(self) -> Iterator["StoryNode"]:
        """This node and all below it, each before its children."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting.extend(reversed(node.children))


class ShownVariable(NamedTuple):
    name: str
    text: str
    secret: bool  # Could it give a value away, while values are hidden?


class Scope(NamedTuple):
    """What one call holds at one moment."""

    variables: tuple[ShownVariable, ...]
    window: Window | None = None


class Listing(NamedTuple):
    name: str
    lines: tuple[str, ...]


@dataclass(eq=False, repr=False)
class StoryCall:
    """One run of one function. A helper's call shares its caller's node."""

    code: Listing
    node: StoryNode
    caller: "StoryCall | None" = None
    caller_scope: Scope | None = None  # What the caller holds while it waits.


@dataclass(eq=False, slots=True)
class Step:
    kind: Literal["call", "line", "return", "error"]
    call: StoryCall  # The innermost. Follow `caller` for the others in progress.
    line: int  # An index into `call.code.lines`: the line that is next, or returns.
    scope: Scope
    coarse: bool  # Does stepping a node at a time stop here?
    sentence: str
    question: str  # The sentence, with the values kept back.

    @property
    def node(self) -> StoryNode:
        return self.call.node


@dataclass(eq=False)
class Fault:
    kind: Literal["turn", "move", "ended", "undo", "return", "value", "choice"]
    label: str  # Two or three words, for the tree.
    sentence: str
    node: StoryNode
    step: int  # Where it is best seen. That step's sentence tells of it.


@dataclass(eq=False, repr=False)
class Story:
    name: str  # The function's.
    title: str
    # A textbook tree of numbers; any other game; or calls that have no board.
    kind: Literal["numbers", "boards", "calls"]
    root: StoryNode
    steps: list[Step]
    faults: list[Fault] = field(default_factory=list)  # In the order of their steps.
    # Are values for the player to move at each node, or all for one, `StoryNode.whose`?
    view: Literal["mover", "fixed"] | None = None
    notice: str = ""  # Why the run ends early, if it does.
    hint: str = ""  # What the run left open, and the argument that would settle it.
    result: Any = None  # None after an error or a stop.

    @property
    def nodes(self) -> list[StoryNode]:
        return list(self.root.walk())
