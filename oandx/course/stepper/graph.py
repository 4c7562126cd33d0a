"""A story's tree, for networkx."""

from typing import TYPE_CHECKING

from oandx.course.stepper.story import Story, StoryNode

if TYPE_CHECKING:
    from networkx import DiGraph


def graph_of(story: Story) -> "DiGraph[tuple[int, ...]]":
    """A node for each position visited, named by the child numbers that lead to it."""
    from networkx import DiGraph

    graph: DiGraph[tuple[int, ...]] = DiGraph()
    paths: dict[StoryNode, tuple[int, ...]] = {}
    for node in story.root.walk():
        if not node.visited:
            continue
        path: tuple[int, ...] = ()
        if node.parent:
            path = (*paths[node.parent], node.parent.children.index(node))
            graph.add_edge(paths[node.parent], path)
        paths[node] = path
        graph.add_node(
            path,
            position=node.position,
            player=node.player or None,
            move=node.move,
            value=node.value,
        )
    return graph
