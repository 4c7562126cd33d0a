"""What the stepper shows at each step: as data for its script, and as a still."""

from functools import partial
from typing import Any

from oandx.course.drawing.picture import Picture
from oandx.course.drawing.scripted_html import Packer, Pool
from oandx.course.drawing.timed_scene import TimedScene
from oandx.course.drawing.trees.nodes import DrawnNode
from oandx.course.drawing.trees.painter import TreePainter, with_legend
from oandx.course.stepper.graph import graph_of
from oandx.course.stepper.story import NEVER, Scope, Story, StoryCall
from oandx.course.words import count, shorten

MOST_WHOLE = 150  # A tree of more nodes,
WIDEST_WHOLE = 1400  # or a wider one, is shown a family at a time,
ROW_WIDTH = 470  # in rows of about this width,
OVERVIEW_WIDTH = 760  # and at the end, folded to this one.
TALLEST = 2400  # Of a runaway recursion, a still shows only the latest calls.


class Frames:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._last = len(story.steps) - 1
        self._painter = painter = TreePainter(graph_of(story))
        small = len(painter.nodes) <= MOST_WHOLE
        # Where two scenes cover a step they show the same, and the screen decides.
        self.scenes = list(painter.whole(least_width=460)) if small else []
        narrow = any(scene.width <= WIDEST_WHOLE for scene in self.scenes)
        self._fits = narrow or painter.is_exam_tree
        if not self._fits:
            # A second way would double what a big search adds to its notebook.
            self.scenes = self._in_parts(painter.ways[::-1] if small else [False])
        self._legend = partial(painter.legend, painter.nodes, folds=not self._fits)

    def _in_parts(self, ways: list[bool]) -> list[TimedScene]:
        end = NEVER if self._story.root.left == NEVER else self._last
        scenes = [self._painter.following(way, ROW_WIDTH, (0, end)) for way in ways]
        if end != NEVER:
            scenes.append(self._painter.overview(OVERVIEW_WIDTH, (end, NEVER)))
        return scenes

    def still(self, step: int, hide_values: bool) -> Picture:
        """The tree as the screen shows it at that step, counted from 0."""
        timed = next(s for s in self.scenes if s.span[0] <= step < s.span[1])
        scene = timed.at(step, 0 if hide_values else NEVER, TALLEST)
        # Hidden values, and the lines that show which was chosen, need no legend.
        scene = with_legend(scene, self._legend(-1 if hide_values else step))
        story, root = self._story, self._painter.root
        seen = sum(node.entered <= step for node in self._painter.nodes)
        alt = (
            f"The {count(seen, 'node')} that {story.name} visits from "
            f"{shorten(story.root.text, 200)}."
        )
        if root.left <= step and root.labels and not hide_values:
            alt += f" It returns {root.labels[0]}."
        return Picture(scene, alt, detailed=True)

    def data(self) -> dict[str, Any]:
        """Everything for the browser. Text is sent once, and referred to by number."""
        packer, story = Packer(), self._story
        text = packer.text
        bindings, scopes, codes, calls = Pool(), Pool(), Pool(), Pool()
        # The painter has its nodes level by level.
        nodes = [story.root]
        for node in nodes:
            nodes += node.children
        index = {node: n for n, node in enumerate(nodes)}
        parents = [index[node.parent or node] for node in nodes]

        def node_data(node: DrawnNode, parent: int) -> list[int]:
            mover = node.player and f"{node.player} to move"
            value = node.labels[0] if node.labels else node.leaf
            if value and node.symbolic and node.whose:
                value += f" for {node.whose}"
            return [
                parent,
                min(node.left, self._last),
                text["chance decides" if node.chance else mover],
                packer.picture(node.board) if node.board else -1,
                text[value],
            ]

        def call_data(call: StoryCall) -> list[int]:
            facts = [codes[call.code], index[call.node]]
            if call.caller is None or call.caller_scope is None:
                return facts
            return [*facts, calls[call.caller], scopes[call.caller_scope]]

        def scope_data(scope: Scope) -> list[int]:
            return [bindings[variable] for variable in scope.variables]

        steps = [
            (
                calls[step.call],
                step.line,
                scopes[step.scope],
                int(step.coarse),
                text[step.sentence],
                text[step.question],
            )
            for step in story.steps
        ]
        return {
            "steps": steps,
            "calls": list(map(call_data, list(calls))),
            "codes": list(codes),
            "scopes": list(map(scope_data, scopes)),
            "bindings": [
                (name, value, int(secret)) for name, value, secret in bindings
            ],
            "nodes": list(map(node_data, self._painter.nodes, parents)),
            "scenes": [scene.packed(packer) for scene in self.scenes],
            "dots": None if self._fits else self._painter.dots().packed(packer),
            "faults": [fault.step for fault in story.faults],
            "legend": self._legend(),
            "isExamTree": self._painter.is_exam_tree,
        } | packer.data()
