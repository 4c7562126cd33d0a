"""A story's nodes as they are drawn."""

from oandx.course.drawing.boards.grid import grid_scene
from oandx.course.drawing.tree_parts import Twig
from oandx.course.stepper.story import NEVER, Story, StoryNode
from oandx.course.words import count, number, shorten
from oandx.support.game_info import GameInfo

_TURNED = {"": "", "≥": "≤", "≤": "≥"}


def twig_of(node: StoryNode) -> Twig:
    """The node alone, with nothing that the search finds out about it."""
    picture: object = node.position
    if picture is None:
        picture = grid_scene(*node.grid, True) if node.grid else shorten(node.text, 200)
    return Twig(
        picture,
        node.player,
        node.move_name,
        chance=node.chance,
        probability=node.probability,
    )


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


def finished_twigs(story: Story) -> dict[StoryNode, Twig]:
    """Every node with all that the run has shown by its end, parents first."""
    nodes = story.nodes
    twigs = {node: twig_of(node) for node in nodes}
    guessed = _guessed(nodes)
    numbers = story.kind == "numbers"
    for node, twig in twigs.items():
        twig.children = [twigs[child] for child in node.children]
        twig.fault = node.fault.label if node.fault else ""
        twig.unseen = node.passed_over != NEVER
        twig.keep = node.remembered or bool(node.fault)
        if node.left == NEVER or not node.value_text:
            continue
        if node.best and (twig.best or node is story.root):
            twigs[node.best].best = True
        twig.guess = node in guessed
        label = node.bound + "≈ " * twig.guess + shorten(node.value_text, 27)
        if node.whose and not numbers:
            label += f" for {node.whose}"
        repeats = twig.leaf not in ("", "?") and node.value == twig.position.leaf
        if not repeats or story.view == "mover":
            twig.labels = [label]
        if node.negated and node.value is not None:
            twig.arrives = _TURNED[node.bound] + number(-node.value, signed=not numbers)
        if node.remembered:
            twig.notes = ["met before"]
        elif node.skipped and not numbers:
            twig.notes = [_skipped(node)]
    return twigs
