"""A run read as a search: a node for each position, with what is known of it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from math import inf, isclose
from types import CodeType
from typing import Any, TypeVar

from oandx.course.stepper.call_tree import Address, Call, Event, Routine, Sight, Trace
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.story import StoryNode, Window
from oandx.course.stepper.variable_text import is_score
from oandx.position import Move, Position
from oandx.support.game_info import GameInfo, move_key

T = TypeVar("T")
Addresses = dict[Routine, Address]  # Where each function keeps the board.
Spelling = dict[Hashable, Move]  # One way to write moves: each name, and its move.


@dataclass(eq=False, repr=False, kw_only=True)
class SearchNode(StoryNode):
    """A node, with the working from which its facts are found."""

    parent: "SearchNode | None" = None
    children: list["SearchNode"] = field(default_factory=list)  # type: ignore[assignment]
    opener: Call  # The outermost call here,
    call: Call  # and the one whose answer is this node's value.
    caller: Call | None = None  # Of `opener`.
    ply: int = 0
    sight: Sight | None = None
    sight_after: Sight | None = None
    cells: str = ""  # A grid's marks, as "X", "O" and ".", the right way up.

    # What the rules say, where they are known. A line on a grid is taken to win.
    mover: str = ""  # Who made the move that led here.
    opponent: str = ""  # Of `player`.
    moves: dict[Move, str] | None = None  # The legal moves' keys, and their names.
    outcome: float | None = None  # For `player`.
    state: Position | None = None  # A position that can be solved.
    key: Any = None  # Shared with positions that a table may take for the same.
    met_before: bool = False  # Was such a position searched earlier?

    score: float | None = None  # The value, or a number that stands for "X" or "draw".
    choice: Move = None  # The key of the move that it is known to choose.
    window: Window | None = None  # On entry.

    @property
    def returned(self) -> bool:
        return self.call.answer is not None

    @property
    def winner(self) -> str:
        if not self.outcome:
            return ""
        return self.player if self.outcome > 0 else self.opponent

    @property
    def below(self) -> list[float]:
        return [child.score for child in self.children if child.score is not None]

    @property
    def is_open_leaf(self) -> bool:
        """Does it value a game that goes on, with no search and no table?"""
        goes_on = self.outcome is None and bool(self.player) and self.moves != {}
        searched = self.children or self.remembered
        return goes_on and self.score is not None and not searched

    def child(self, move: Move) -> "SearchNode | None":
        """The child that the move with this key led to, if it was tried."""
        tried = (c for c in self.children if c.mover and move_key(c.move) == move)
        return next(tried, None)

    def move_name_of(self, move: Move) -> str:
        return (self.moves or {}).get(move, str(move))

    def keeps(self, score: float) -> bool:
        """Is this an argument, or where a variable such as `best` started?"""
        at_first, call = self.children[0].opener.caller_variables, self.call
        kept = (s for n, s in call.last.variables.items() if at_first.get(n) == s)
        return any(seen.value == score for seen in (*call.arguments.values(), *kept))

    def passes_up(self, score: float) -> bool:
        """Is this one of the children's values, or that negated?"""
        return any(close(abs(score), abs(value)) for value in self.below)


@dataclass(eq=False, repr=False)
class SearchTree:
    trace: Trace
    told: Convention
    node_of: dict[Call, SearchNode]  # For each call that is shown.
    nodes: list[SearchNode]  # In the order in which they are entered.
    steps: list[tuple[Call, Event]]
    addresses: Addresses

    has_board: bool = False
    players: tuple[str, ...] = ()  # Empty where it is not known to be a game.
    game: GameInfo | None = None  # Where the function was given one of its positions.
    line: int | None = None  # On a grid, how many marks in a row end the game.
    falls: bool = False  # Is a move a column?
    spellings: list[Spelling] = field(default_factory=list)  # The plainest first.

    slot: Hashable = None  # Which part of a pair, or the like, is the value.
    window_names: dict[CodeType, tuple[str, str]] = field(default_factory=dict)
    counters: set[str] = field(default_factory=set)  # Those that count the moves.
    bounds: set[str] = field(default_factory=set)  # Arguments that may be α or β.

    @property
    def root(self) -> SearchNode:
        return self.nodes[0]

    @property
    def recurses(self) -> bool:
        """Is the first function itself the search?"""
        return self.root.opener.routine in self.trace.recursive

    @property
    def numbers(self) -> bool:
        """Is it a textbook tree?"""
        return bool(self.game and self.game.look == "number_tree")

    @property
    def judges_endings(self) -> bool:
        """Not for a `chess.Board`, since programs differ over which draws count."""
        return len(self.players) == 2 and bool(self.game or self.root.cells)

    @property
    def choosers(self) -> list[tuple[SearchNode, float]]:
        """The nodes at which a player chose among values, each with its own."""
        return [
            (node, node.score)
            for node in self.nodes
            if node.score is not None and node.below and not node.chance
        ]

    @property
    def shows_negation(self) -> bool:
        return any(-s in n.below and s not in n.below for n, s in self.choosers)

    @property
    def largest_leaf(self) -> float:
        """The size of the largest finite value that came from no deeper call."""
        leaves = (n for n in self.nodes if not n.children)
        sizes = (abs(node.score or 0) for node in leaves)
        return max((size for size in sizes if size < inf), default=0)


def close(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)


def sign(value: float) -> int:
    return 0 if close(value, 0) else 1 if value > 0 else -1


def numbers_given(call: Call) -> dict[str, float]:
    return {n: seen.value for n, seen in call.arguments.items() if is_score(seen.value)}


def attempt(question: Callable[..., T], *args: Any) -> T | None:
    """The answer, or None: the rules may be a student's, and faulty."""
    try:
        return question(*args)
    except Exception:
        return None
