"""Drawings of networkx graphs whose nodes hold positions."""

from functools import cache
from statistics import fmean
from typing import Any

import networkx as nx

from oandx.course.drawing.boards import is_number_tree
from oandx.course.drawing.picture import Picture
from oandx.course.drawing.scene import MUTED, Placed, Scene, line
from oandx.course.drawing.tree_parts import Twig, thumbnail
from oandx.course.drawing.tree_plan import heading, heading_scene
from oandx.course.drawing.trees import WIDEST, TreePicture
from oandx.course.words import (
    count,
    describe,
    number,
    shorten,
)
from oandx.position import TooBig
from oandx.support.game_info import GameInfo

VIEWS = ("mover", "max", "winner", None)


def _label(value: float, twig: Twig, view: str, rules: GameInfo) -> str:
    numbers, mover, about = twig.symbolic, twig.player, "≈ " * twig.guess
    # A guess, or an average over the dice, names no winner.
    if view == "winner" and not twig.guess and not rules.may_have_chance:
        winner = mover if value > 0 else rules.opponent(mover) or f"not {mover}"
        return f'"{winner}"' if value else '"draw"'
    maximiser = "max" if numbers else rules.mover(rules.root)
    if view == "max" and mover != maximiser:
        value, mover = -value, maximiser
    return (
        about + number(value, signed=not numbers) + ("" if numbers else f" for {mover}")
    )


def _draw_tree(graph: Any, root: Any, view: str | None) -> Picture:
    start = graph.nodes[root]["position"]
    rules = GameInfo(start)
    numbers = rules.look == "number_tree"

    def passed_up(node: Any, child: Any) -> float | None:
        """The child's value as the player who moves at its parent sees it."""
        value: float | None = graph.nodes[child].get("value")
        return -value if value and changes_sign(node, child) else value

    def changes_sign(node: Any, child: Any) -> bool:
        return not rules.keeps_turn(
            *(graph.nodes[n]["position"] for n in (node, child))
        )

    @cache
    def best_line(node: Any) -> tuple[Any, ...]:
        """The nodes of best play: the quickest win, or the slowest loss."""
        value = graph.nodes[node].get("value")
        if value is None or rules.chances(graph.nodes[node]["position"]):
            return ()
        lines = [(c, *best_line(c)) for c in graph[node] if passed_up(node, c) == value]
        return (max if value < 0 else min)(lines, key=len, default=())

    def grow(node: Any, depth: int) -> Twig:
        facts = graph.nodes[node]
        position, value = facts["position"], facts.get("value")
        twig = Twig(position, facts.get("player") or rules.mover(position, depth))
        twig.symbolic, twig.chance = numbers, bool(rules.chances(position))
        twig.best = view is not None and node in best_line(root)
        if "label" in facts:
            twig.labels = str(facts["label"]).splitlines()
        elif view and value is not None and not (twig.leaf and view == "max"):
            twig.guess = bool(facts.get("guess")) and abs(value) < rules.top_value
            twig.labels = [_label(value, twig, view, rules)]
        for child, edge in graph[node].items():
            twig.children.append(branch := grow(child, depth + 1))
            branch.weight = edge.get("width", 1)
            branch.probability = edge.get("probability")
            if "move" in edge and not numbers:
                branch.move = rules.move_name(position, edge["move"])
            arrives, below = passed_up(node, child), graph.nodes[child]
            negated = view == "mover" and changes_sign(node, child)
            if negated and arrives is not None and "label" not in below:
                branch.arrives = number(arrives, signed=not numbers)
        return twig

    top = grow(root, 0)
    level = [top]
    while level := [child for twig in level for child in twig.children]:
        if len({twig.player for twig in level}) > 1 and not numbers:
            for twig in level:
                named = any(
                    label.endswith(f" for {twig.player}") for label in twig.labels
                )
                if rules.moves(twig.position) and not (
                    twig.chance or named and view == "mover"
                ):
                    twig.notes.append(f"{twig.player} to\xa0move")
    note = ""
    if numbers and top.labels and view in ("max", "mover"):
        whose = "max" if view == "max" else "the player to move there"
        note = f"The number by a node is its value for {whose}."
    thick = "looks best, going by the guesses" if top.guess else "is best play"
    alt = (
        f"A game tree of {count(len(graph), 'node')} from "
        f"{shorten(describe(start), 200)}."
    )
    if top.labels:
        below = ", ".join(twig.labels[0] for twig in top.children[:12] if twig.labels)
        alt += f" The root is labelled {top.labels[0]}, and its children {below}."
    return TreePicture(top, alt, note, thick)


def _draw_layers(graph: Any) -> Picture:
    """A graph in which several routes lead to one position, a layer for each move."""
    layers = [list(layer) for layer in nx.topological_generations(graph)]
    widest = max(map(len, layers))
    rules = GameInfo(graph.nodes[layers[0][0]]["position"])
    sample = thumbnail(graph.nodes[layers[0][0]]["position"])
    slot, rise, margin = sample.width + 12, sample.height + 62, 100
    if widest * slot > WIDEST or len(layers) > 12:
        raise TooBig(
            f"This graph has {count(len(layers), 'level')}, and {widest:,} "
            "positions on the widest. A picture holds 12 levels of "
            f"{int(WIDEST // slot)}. Start from a later position, or stop at a "
            "smaller depth."
        )
    scene = Scene(margin + widest * slot + 8, len(layers) * rise - 38)
    xs: dict[Any, float] = {}
    ys: dict[Any, float] = {}
    for depth, layer in enumerate(layers):
        # Standing each node below its parents keeps the edges from tangling.
        layer.sort(key=lambda node: fmean([xs[p] for p in graph.pred[node]] or [0]))
        spread = min(1.6 * slot, widest * slot / len(layer))
        for n, node in enumerate(layer):
            xs[node] = margin + widest * slot / 2 + (n - (len(layer) - 1) / 2) * spread
            ys[node] = 12 + depth * rise
        positions = [graph.nodes[node]["position"] for node in layer]
        words = heading_scene(
            heading([Twig(p, rules.mover(p, depth)) for p in positions])
        )
        scene.add(Placed(words, 8, ys[layer[0]] + (sample.height - words.height) / 2))
    for a, b in graph.edges:
        scene.add(
            line(
                (xs[a], ys[a] + sample.height), (xs[b], ys[b]), stroke=MUTED, width=1.2
            )
        )
    for node, position in graph.nodes(data="position"):
        small = thumbnail(position)
        scene.add(Placed(small, xs[node] - small.width / 2, ys[node]))
    sizes = ", ".join(str(len(layer)) for layer in layers)
    alt = (
        f"A graph of {len(graph)} positions and {len(graph.edges)} moves, in "
        f"levels of {sizes}."
    )
    return Picture(scene, alt, detailed=True)


def draw_graph(graph: Any, view: str | None) -> Picture:
    if view == "auto":
        first = next(iter(graph.nodes(data="position")), (None, None))[1]
        view = "max" if is_number_tree(first) else "mover"
    if view not in VIEWS:
        raise ValueError(
            f'values must be "mover", "max", "winner" or None, not {view!r}.'
        )
    if not graph or any(found is None for _, found in graph.nodes(data="position")):
        raise ValueError(
            'To be drawn, a graph needs nodes that each have a "position".'
        )
    if not nx.is_directed_acyclic_graph(graph):
        raise ValueError("To be drawn, a graph must be directed and have no cycles.")
    if nx.is_arborescence(graph):
        return _draw_tree(graph, next(n for n, d in graph.in_degree if d == 0), view)
    return _draw_layers(graph)
