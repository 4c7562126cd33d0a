"""A story's tree as a networkx graph, in the form that the tree painter takes."""

from collections import defaultdict
from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from oandx.course.stepper.story import NEVER, Story, StoryNode, Window
from oandx.course.words import count, number
from oandx.support.game_info import GameInfo

if TYPE_CHECKING:
    from networkx import DiGraph

Route = tuple[int, ...]  # The child numbers that lead to a node from the root.


def routes_of(story: Story) -> dict[StoryNode, Route]:
    routes: dict[StoryNode, Route] = {story.root: ()}
    for node in story.nodes:
        for n, child in enumerate(node.children):
            routes[child] = (*routes[node], n)
    return routes


def graph_of(story: Story) -> "DiGraph[Route]":
    """Every node, with the steps at which things happen to it."""
    from networkx import DiGraph  # It is slow to load, and most checks draw no tree.

    graph: DiGraph[Route] = DiGraph()
    routes, nodes = routes_of(story), story.nodes
    guessed, timing = _guessed(nodes), _timing(story, crowded=len(nodes) >= 30)
    for node in nodes:
        facts = _facts(node) | timing[node] | {"guess": node in guessed}
        if node.skipped and story.kind != "numbers":
            facts["note"] = _skipped(node)
        graph.add_node(routes[node], **facts)
        if parent := node.parent:
            edge = {"move": node.move, "name": node.move_name, "negated": node.negated}
            if node.probability is not None:
                edge["probability"] = node.probability
            graph.add_edge(
                routes[parent], routes[node], best=parent.best is node, **edge
            )
    return graph


def _facts(node: StoryNode) -> dict[str, Any]:
    facts = {
        "position": node.position,
        "grid": node.grid,
        "text": node.text,
        "player": node.player or None,
        "chance": node.chance,
        "move": node.move,
        "value": node.value,
        "whose": node.whose or None,
        "bound": node.bound,
        "result": node.value_text if node.left != NEVER else "",
        "entered": node.entered,
        "left": node.left,
        "passed_over": node.passed_over,
    }
    if node.remembered:
        facts |= {"note": "met before", "keep": True}
    if node.fault:
        facts |= {"fault": node.fault.label, "faulted": node.fault.step}
    return facts


def window_rows(window: Window, *, signed: bool = False, equals: str = " = ") -> str:
    low, high = (number(end, signed=signed) for end in window)
    return f"α{equals}{low}\nβ{equals}{high}"


def _timing(story: Story, crowded: bool) -> dict[StoryNode, dict[str, Any]]:
    """When each node is the current one, and each change in its α and β."""
    timing: dict[StoryNode, dict[str, Any]]
    timing = defaultdict(lambda: {"current": [], "working": {}})
    latest: dict[StoryNode, Window] = {}
    # The last step of a finished run shows the answer, and no call in progress.
    steps = story.steps if story.root.left == NEVER else story.steps[:-1]
    at = 0
    for node, run in groupby(steps, attrgetter("call.node")):
        start = at
        for step in run:
            window = step.scope.window
            if window and window != latest.get(node) and not node.leaf:
                latest[node] = window
                rows = window_rows(window, equals="=" if crowded else " = ")
                timing[node]["working"][at] = rows
            at += 1
        timing[node]["current"].append((start, at))
    return timing


def _guessed(nodes: list[StoryNode]) -> set[StoryNode]:
    """The nodes whose values rest on a guess. A win that nothing beats does not."""
    root = nodes[0].position
    only_wins = root is not None and GameInfo(root).top_value == 1
    boldest = max((abs(n.value or 0) for n in nodes if n.guess), default=0)
    found: set[StoryNode] = set()
    for node in reversed(nodes):
        size = abs(node.value or 0)
        won = only_wins and size >= 1 and size > boldest
        sure = won and node.best and node.best not in found
        if node.guess or not sure and not found.isdisjoint(node.children):
            found.add(node)
    return {node for node in found if node.value is not None}


def _skipped(node: StoryNode) -> str:
    names = ",\xa0".join(node.skipped)
    if len(node.skipped) == 1 and len(names) < 6:
        return f"skips move\xa0{names}"
    return "skips " + count(len(node.skipped), "move").replace(" ", "\xa0")
