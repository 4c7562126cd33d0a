"""Still pictures of graphs: trees, and graphs in which routes meet."""

from statistics import fmean
from typing import Any

from oandx.course.drawing.boards import is_number_tree
from oandx.course.drawing.picture import Picture
from oandx.course.drawing.scene import MUTED, Placed, Scene, line
from oandx.course.drawing.trees import parts
from oandx.course.drawing.trees.nodes import DrawnNode, game_of, read_turn
from oandx.course.drawing.trees.painter import WIDEST, TreePainter
from oandx.course.words import count, describe, shorten
from oandx.position import TooBig

MOST_LAYERS = 12


class TreePicture(Picture):
    def __init__(self, painter: TreePainter) -> None:
        root = painter.root
        start = root.facts["text"] if root.position is None else describe(root.position)
        size = count(len(painter.nodes), "node")
        alt = f"A game tree of {size} from {shorten(str(start), 200)}."
        if root.labels:
            below = ", ".join(n.labels[0] for n in root.children[:12] if n.labels)
            alt += f" The root is labelled {root.labels[0]}, and its children {below}."
        super().__init__(painter.still(), alt, detailed=True)
        self._painter = painter
        self._shape = root.symbolic, *(len(node.children) for node in painter.nodes)


def steadied(pages: list[TreePicture]) -> list[TreePicture]:
    """Pages that label one tree in different ways, redrawn so that nothing moves."""
    for alike in zip(*(page._painter.nodes for page in pages), strict=True):
        for node in alike:
            node.alike = alike
    pages = [TreePicture(page._painter) for page in pages]
    scenes = [page._scene for page in pages]
    size = max(s.width for s in scenes), max(s.height for s in scenes)
    for scene in scenes:
        scene.width, scene.height = size
    return pages


def draw_graph(graph: Any, values: Any) -> Picture:
    """See `draw`."""
    import networkx as nx  # It is slow to load, and a flipbook may hold no tree.

    if values not in ("auto", "mover", "max", "winner", None):
        raise ValueError(
            f'values must be "mover", "max", "winner" or None, not {values!r}.'
        )
    facts = list(graph.nodes.values())
    if not facts or any(f.get("position") is None and "text" not in f for f in facts):
        raise ValueError(
            'To be drawn, a graph needs nodes that each have a "position".'
        )
    if not nx.is_directed_acyclic_graph(graph):
        raise ValueError("To be drawn, a graph must be directed and have no cycles.")
    if values == "auto":
        values = "max" if is_number_tree(facts[0].get("position")) else "mover"
    if nx.is_arborescence(graph):
        return TreePicture(TreePainter(graph, values))
    return _draw_layers(graph, list(nx.topological_generations(graph)))


def _draw_layers(graph: Any, layers: list[list[Any]]) -> Picture:
    """A graph in which several routes lead to one position, a layer for each move."""
    nodes = {key: DrawnNode(facts, {}, None) for key, facts in graph.nodes.items()}
    first, widest = nodes[layers[0][0]], max(map(len, layers))
    game, sample = game_of(first, graph), parts.body(first)
    slot, rise, margin = sample.width + 12, sample.height + 62, 100
    if widest * slot > WIDEST or len(layers) > MOST_LAYERS:
        raise TooBig(
            f"This graph has {count(len(layers), 'level')}, and {widest:,} "
            f"positions on the widest. A picture holds {MOST_LAYERS} levels of "
            f"{int(WIDEST // slot)}. Start from a later position, or stop at a "
            "smaller depth."
        )
    scene = Scene(margin + widest * slot + 8, len(layers) * rise - 38)
    xs: dict[Any, float] = {}
    ys: dict[Any, float] = {}
    for depth, layer in enumerate(layers):
        # Standing each node below its parents keeps the edges from tangling.
        layer.sort(key=lambda key: fmean([xs[p] for p in graph.pred[key]] or [0]))
        spread = min(1.6 * slot, widest * slot / len(layer))
        for n, key in enumerate(layer):
            xs[key] = margin + widest * slot / 2 + (n - (len(layer) - 1) / 2) * spread
            ys[key] = 12 + depth * rise
            read_turn(nodes[key], depth, game)
        words = parts.heading([nodes[key] for key in layer])
        scene.add(Placed(words, 8, ys[layer[0]] + (sample.height - words.height) / 2))
    for a, b in graph.edges:
        ends = (xs[a], ys[a] + sample.height), (xs[b], ys[b])
        scene.add(line(*ends, stroke=MUTED, width=1.2))
    for key, node in nodes.items():
        small = parts.body(node)
        scene.add(Placed(small, xs[key] - small.width / 2, ys[key]))
    sizes = ", ".join(str(len(layer)) for layer in layers)
    alt = (
        f"A graph of {len(graph)} positions and {len(graph.edges)} moves, in "
        f"levels of {sizes}."
    )
    return Picture(scene, alt, detailed=True)
