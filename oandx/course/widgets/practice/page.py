"""Runs and their questions, as a page that needs no kernel."""

from functools import cached_property

from oandx.course.drawing.live import Pool, live_html, packed, save_page, static
from oandx.course.drawing.picture import FilePath, Picture, checked_path
from oandx.course.drawing.scene import Placed, Scene, Shape
from oandx.course.drawing.tree_parts import Twig, edge_shape, move_tag
from oandx.course.drawing.tree_plan import heading, heading_corner, heading_scene, plan
from oandx.course.drawing.trees import tree_scene
from oandx.course.stepper.story import Story, StoryNode
from oandx.course.stepper.twigs import twig_of
from oandx.course.widgets.practice.questions import Examination
from oandx.course.words import count


class Practice:
    """It shows itself in a notebook. Until it is run, it shows its first tree."""

    def __init__(self, stories: list[Story]) -> None:
        self._stories = stories
        self._title = f"Practise {stories[0].name} by hand"

    @cached_property
    def _html(self) -> str:
        text = Pool()
        trees = [_tree_data(story, text) for story in self._stories]
        first = self._stories[0]
        twigs = _twigs(first)
        if first.kind != "numbers":  # The shape would give away where it stops.
            twigs[first.root].children = []
        poster = Picture(
            tree_scene(twigs[first.root]), f"To do by hand: {first.title}."
        )
        return live_html(
            poster._repr_html_(),
            static("widgets/static/practice.js"),
            {"title": self._title, "trees": trees, "text": text.items},
            css=("drawing/static/frame.css", "widgets/static/practice.css"),
            advice="To do the search by hand",
            framed=False,
        )

    def save(self, path: FilePath) -> None:
        """Write it as one HTML page that needs no kernel or network."""
        save_page(checked_path(path, (".html",)), self._title, self._html)

    def _repr_html_(self) -> str:
        return self._html

    def __repr__(self) -> str:
        others = count(len(self._stories) - 1, "other tree")
        return f"<Practice: {self._stories[0].title}, and {others}>"


def _twigs(story: Story) -> dict[StoryNode, Twig]:
    twigs = {node: twig_of(node) for node in story.nodes}
    for node, twig in twigs.items():
        twig.children = [twigs[child] for child in node.children]
    return twigs


def _label(node: StoryNode, story: Story) -> list[str]:
    """What is written by a node once it has returned."""
    if not node.visited or node.leaf and story.view == "fixed":
        return []
    value = node.bound + ("≈" if node.guess else "") + node.value_text
    says_whose = node.whose and (story.kind != "numbers" or story.view == "mover")
    return [value, f"for {node.whose}"] if says_whose else [value]


def _tree_data(story: Story, text: Pool) -> dict[str, object]:
    examination = Examination(story)
    questions = examination.questions()
    twigs = _twigs(story)
    index = {node: n for n, node in enumerate(twigs)}
    windows = [
        {
            node: examination.window_text(ends).split(", ")
            for node, ends in q.windows.items()
        }
        for q in questions
    ]
    for node, twig in twigs.items():
        options = [_label(node, story), *(w[node] for w in windows if node in w)]
        twig.reserve = [
            max((rows[n] for rows in options if n < len(rows)), key=len)
            for n in range(max(map(len, options)))
        ]
    shown = {twig: twig.children for twig in twigs.values()}
    made = plan(twigs[story.root], shown, True, least_width=600)
    if made.width > 960:
        made = plan(twigs[story.root], shown, False, least_width=600)

    def pack(*shapes: Shape) -> tuple[int, ...]:
        return packed(Scene(made.width, made.height, list(shapes)), text)

    def node_data(node: StoryNode) -> dict[str, object]:
        twig = twigs[node]
        spot = made.spots[twig]
        tag = Placed(move_tag(twig), *spot.move[:2])
        return {
            "edge": pack(*[edge_shape(spot.edge)] if spot.edge else [])[2:],
            "body": pack(Placed(twig.body, *spot.node[:2]), tag)[2:],
            "box": [round(n) for n in spot.node],
            "slot": [round(n) for n in spot.label] + [spot.beside],
            "label": [text(row) for row in _label(node, story)],
            "steps": [
                0 if twig.symbolic else node.entered,
                node.left,
                node.passed_over,
            ],
        }

    headings = []
    for level in made.levels:
        words = heading_scene(heading(level))
        headings.append(Placed(words, *heading_corner(made.spots[level[0]], words)))
    return {
        "backdrop": pack(*headings),
        "nodes": [node_data(node) for node in twigs],
        "last": len(story.steps),
        "questions": [
            {
                "node": index[each.node],
                "steps": [each.step, each.node.left if each.final else each.step],
                "prompt": text(each.prompt.strip()),
                "then": text(each.then),
                "choices": [
                    [text(choice.label), text(choice.row), text(choice.slip)]
                    for choice in each.choices
                ],
                "windows": {index[n]: list(map(text, w)) for n, w in window.items()},
            }
            for each, window in zip(questions, windows, strict=True)
        ],
    }
