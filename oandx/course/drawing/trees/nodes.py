"""A graph's attributes, read into the nodes and the words that are to be drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Literal, cast

from oandx.course.drawing.boards import compact_board, is_number_tree
from oandx.course.drawing.boards.grid import grid_scene
from oandx.course.drawing.boards.text_card import card
from oandx.course.drawing.scene import Scene
from oandx.course.drawing.timed_scene import NEVER, Span
from oandx.course.words import is_number, number, shorten
from oandx.support.game_info import GameInfo

# Whose the values shown are. "given" changes nothing, and adds nothing to the graph.
ValueView = Literal["mover", "max", "winner", "given"] | None
Facts = Mapping[str, Any]
_TURNED = {"": "", "≥": "≤", "≤": "≥"}


@dataclass(eq=False, repr=False)
class DrawnNode:
    """A node, with the edge that leads to it."""

    facts: Facts
    edge: Facts
    parent: "DrawnNode | None"
    children: list["DrawnNode"] = field(default_factory=list)
    below: int = 0  # How many nodes are under it.
    alike: Sequence["DrawnNode"] = ()  # The same node, on the other pages of a book.

    player: str = ""
    chance: bool = False
    move: str = ""
    best: bool = False  # Did its parent's value come from here,
    main_line: bool = False  # and the root's too?
    whose: str = ""
    guess: bool = False
    labels: Sequence[str] = ()  # The value comes first.
    arrives: str = ""  # The value as the parent sees it, if its sign changes.

    def __post_init__(self) -> None:
        get = self.facts.get
        self.position: Any = get("position")
        self.symbolic = is_number_tree(self.position)  # A textbook tree has no boards.
        self.leaf = _leaf_text(self.position) if self.symbolic else ""
        self.notes: tuple[str, ...] = (self.facts["note"],) if get("note") else ()
        self.fault: str = get("fault", "")
        self.entered: int = get("entered", 0)
        # A textbook tree is there from the start, and any other grows.
        self.appears = 0 if self.symbolic else self.entered
        self.left: int = get("left", 0)
        self.passed_over: int = get("passed_over", NEVER)
        self.faulted: int = get("faulted", 0) if self.fault else NEVER
        self.current: Sequence[Span] = get("current", ())
        self.working: Mapping[int, str] = get("working", {})

    @cached_property
    def board(self) -> Scene | None:
        """Its board at full size, if it has one."""
        if self.position is not None:
            return None if self.symbolic else compact_board(self.position)
        grid = self.facts.get("grid")
        return grid_scene(grid[0], grid[1], True) if grid else None

    @cached_property
    def picture(self) -> Scene:
        return self.board or card(shorten(str(self.facts["text"]), 80), 13)

    def value_for(self, player: str) -> float | None:
        """None if it has no value, or no one knows whose that is."""
        value: Any = self.facts.get("value")
        whose = self.facts.get("whose", self.player)
        if not (is_number(value) and whose and player):
            return None
        return cast(float, value if whose == player else -value)


def _leaf_text(tree: Any) -> str:
    if GameInfo(tree).is_unknown(tree):
        return "?"
    if tree.leaf is None:
        return ""
    if abs(tree.leaf) < 1e15 and tree.leaf % 1:  # As it was typed, and not rounded.
        return f"{float(tree.leaf):.8g}".replace("-", "−")
    return number(tree.leaf, signed=False)


def game_of(root: DrawnNode, graph: Any) -> GameInfo | None:
    """The game of the root, or else of any node that has a position."""
    positions = chain(
        [root.position], (f.get("position") for f in graph.nodes.values())
    )
    return next((GameInfo(each) for each in positions if each is not None), None)


def read_tree(graph: Any, view: ValueView) -> list[DrawnNode]:
    """The nodes, level by level."""
    top = next(key for key, parents in graph.pred.items() if not parents)
    root = DrawnNode(graph.nodes[top], {}, None)
    game = game_of(root, graph)
    waiting = [(root, top, 0)]
    for node, key, ply in waiting:
        read_turn(node, ply, game)
        for child, edge in graph.adj[key].items():
            node.children.append(DrawnNode(graph.nodes[child], edge, node))
            waiting.append((node.children[-1], child, ply + 1))
    nodes = [node for node, _, _ in waiting]
    for node in reversed(nodes):
        node.below = sum(1 + child.below for child in node.children)

    for node in nodes:
        if view == "given" or view and node.value_for(node.player) is None:
            _label_as_given(node)
        elif view:
            _label_in_view(node, view, game, "max" if root.symbolic else root.player)
        if "label" in node.facts:
            node.labels, node.arrives = str(node.facts["label"]).splitlines(), ""
    if view in ("max", "given") and {node.whose for node in nodes} <= {"", "max"}:
        for node in filter(_repeats_its_leaf, nodes):
            node.labels = ()
    if view:
        _mark_best(nodes)
    if view != "given" and not root.symbolic:
        _name_mixed_players(root, view)
    return nodes


def read_turn(node: DrawnNode, ply: int, game: GameInfo | None) -> None:
    """Who moves at the node, and the move to it. The game says what the graph omits."""
    facts, edge, position = node.facts, node.edge, node.position
    if game and position is not None:
        node.player = "" if "player" in facts else game.mover(position, ply)
        node.chance = "chance" not in facts and bool(game.chances(position))
    node.player = str(facts.get("player") or node.player)
    node.chance = facts.get("chance", node.chance)
    if node.symbolic:
        node.move = position.name or ""
    elif "name" in edge:
        node.move = edge["name"]
    elif "move" in edge and node.parent:
        move, before = edge["move"], node.parent.position
        node.move = (
            str(move) if before is None or not game else game.move_name(before, move)
        )


def _label(node: DrawnNode, bound: str, value: str) -> list[str]:
    whose = f" for {node.whose}" if node.whose and not node.symbolic else ""
    return [bound + "≈ " * node.guess + shorten(value, 27) + whose]


def _arrival(node: DrawnNode, bound: str, value: float) -> str:
    return _TURNED[bound] + number(-value, signed=not node.symbolic)


def _label_as_given(node: DrawnNode) -> None:
    facts = node.facts
    value: Any = facts.get("value")
    bound = facts.get("bound", "")
    written = "" if value is None else str(value)
    if is_number(value):
        written = number(value, signed=not node.symbolic)
    if not (written := facts.get("result") or written):
        return
    node.whose = facts.get("whose", node.player) or ""
    node.guess = bool(facts.get("guess"))
    node.labels = _label(node, bound, written)
    if node.edge.get("negated") and is_number(value):
        node.arrives = _arrival(node, bound, value)


def _label_in_view(
    node: DrawnNode, view: ValueView, game: GameInfo | None, maximiser: str
) -> None:
    node.whose = maximiser if view == "max" else node.player
    value, bound = node.value_for(node.whose) or 0, node.facts.get("bound", "")
    if node.whose != node.facts.get("whose", node.player):
        bound = _TURNED[bound]
    # Nothing beats a win that is in sight, whatever else was guessed.
    certain = game and abs(value) >= game.top_value
    node.guess = bool(node.facts.get("guess")) and not certain
    node.labels = _label(node, bound, number(value, signed=not node.symbolic))
    # A guess, a bound or an average over the dice names no winner.
    if view == "winner" and game and not (node.guess or bound or game.may_have_chance):
        mover = node.player
        winner = mover if value > 0 else game.opponent(mover) or f"not {mover}"
        node.labels = [f'"{winner}"' if value else '"draw"']
    if view == "mover" and node.parent and node.parent.player not in ("", node.player):
        node.arrives = _arrival(node, bound, value)


def _repeats_its_leaf(node: DrawnNode) -> bool:
    if "label" in node.facts or node.leaf in ("", "?"):
        return False
    value = node.value_for("max") if node.whose else node.facts.get("value")
    return bool(value == node.position.leaf)


def _mark_best(nodes: list[DrawnNode]) -> None:
    """Mark the edges that the graph calls best, or else one line of best play."""
    if is_a_run(nodes[0]):
        best = [node for node in nodes if node.edge.get("best")]
    else:
        best = list(_best_play(nodes))
    for node in best:
        assert node.parent
        node.best = True
        node.main_line = node.parent is nodes[0] or node.parent.main_line


def is_a_run(root: DrawnNode) -> bool:
    """Does the graph itself say where each value came from?"""
    return any("best" in child.edge for child in root.children)


def _best_play(nodes: list[DrawnNode]) -> tuple[DrawnNode, ...]:
    """The nodes of the quickest win from the root, or of the slowest loss."""
    lines: dict[DrawnNode, tuple[DrawnNode, ...]] = {}
    for node in reversed(nodes):
        value = node.value_for(node.player)
        lines[node] = ()
        if value is not None and not node.chance:
            equal = [c for c in node.children if c.value_for(node.player) == value]
            choices = [(child, *lines[child]) for child in equal]
            lines[node] = (max if value < 0 else min)(choices, key=len, default=())
    return lines[nodes[0]]


def _name_mixed_players(root: DrawnNode, view: ValueView) -> None:
    """On a level where both players move, say at each node which one does."""
    level = [root]
    while level := [child for node in level for child in node.children]:
        for node in level if len({node.player for node in level}) > 1 else ():
            said = view == "mover" and node.whose and "label" not in node.facts
            over = node.position is None or node.position.outcome() is not None
            if node.player and not (said or over or node.chance):
                node.notes += (f"{node.player} to\xa0move",)
