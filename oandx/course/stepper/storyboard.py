"""A story, turned into what the stepper's script needs, and into stills."""

from functools import cached_property
from typing import Any

from oandx.course.drawing import svg
from oandx.course.drawing.live import Pool, packed
from oandx.course.drawing.picture import Picture
from oandx.course.drawing.scene import Scene
from oandx.course.drawing.tree_plan import plan
from oandx.course.drawing.trees import add_legend, folded, legend
from oandx.course.stepper.marks import CURRENT, FAULT, Sheet
from oandx.course.stepper.sheets import Painter
from oandx.course.stepper.story import NEVER, Scope, Story, StoryCall, StoryNode
from oandx.course.words import count, shorten

WIDEST_WHOLE = 1400  # A wider tree is shown a family at a time,
ROW_WIDTH = 470  # in rows of about this width,
OVERVIEW_WIDTH = 760  # and at the end, folded to this one.


class Storyboard:
    def __init__(self, story: Story) -> None:
        self.story = story
        self._painter = Painter(story)
        self._twigs = self._painter.twigs
        self._last = len(story.steps) - 1
        self._root = self._twigs[story.root]
        self._everyone = {twig: twig.children for twig in self._twigs.values()}
        self._fits = (
            len(self._twigs) <= 150
            and plan(self._root, self._everyone, False).width <= WIDEST_WHOLE
        )

    @cached_property
    def _sheets(self) -> list[Sheet]:
        """Where two cover a step they show the same, and the screen's shape decides."""
        root, painter = self._root, self._painter
        ways = [False] if root.symbolic else [True, False]
        if self._fits:
            plans = [plan(root, self._everyone, way, least_width=460) for way in ways]
            plans.sort(key=lambda made: made.width > 960)
            return [painter.whole(made) for made in plans]
        end = self._last if self.story.root.left != NEVER else NEVER
        per_row = max(
            3, int(ROW_WIDTH / (root.body.width + (58 if root.symbolic else 30)))
        )
        # A second arrangement would double what a big search adds to its notebook.
        ways = ways[::-1][: 2 if len(self._twigs) <= 150 else 1]
        plans = [plan(root, self._everyone, way, per_row=per_row) for way in ways]
        sheets = [painter.following(made, per_row, (0, end)) for made in plans]
        if end != NEVER:
            overview = plan(root, folded(root, OVERVIEW_WIDTH), False)
            sheets.append(painter.whole(overview, (end, NEVER)))
        return sheets

    @cached_property
    def _legend(self) -> list[str]:
        story, view = self.story, ""
        whose = next((node.whose for node in self._twigs if node.whose), "")
        if story.kind == "numbers" and story.view and whose:
            whose = "the player to move there" if story.view == "mover" else whose
            view = f"The number by a node is its value for {whose}."
        thick = "shows where the answer came from"
        return legend(list(self._twigs.values()), view, thick, not self._fits)

    def still(self, step: int, hide_values: bool) -> Picture:
        """The tree as the screen shows it at that step, counted from 0."""
        sheet = next(s for s in self._sheets if s.span[0] <= step < s.span[1])
        scene = sheet.scene(step, 0 if hide_values else NEVER)
        add_legend(scene, self._legend)
        story = self.story
        seen = sum(node.entered <= step for node in self._twigs)
        alt = (
            f"The {count(seen, 'node')} that {story.name} visits from "
            f"{shorten(story.root.text, 200)}."
        )
        if story.root.left <= step and self._root.labels and not hide_values:
            alt += f" It returns {self._root.labels[0]}."
        return Picture(scene, alt, detailed=True)

    def data(self) -> dict[str, Any]:
        """Everything for the browser. Text is sent once, and referred to by number."""
        text, pictures, bindings, scopes, codes, calls = (Pool() for _ in range(6))
        index = {node: n for n, node in enumerate(self._twigs)}
        drawn: dict[int, int] = {}

        def picture(scene: Scene) -> int:
            return pictures(packed(scene, text))

        def sheet_data(sheet: Sheet) -> dict[str, Any]:
            marks = []
            for mark in sorted(sheet.marks, key=lambda mark: mark.layer):
                if id(mark.picture) not in drawn:  # The sheets keep every scene alive.
                    drawn[id(mark.picture)] = picture(mark.picture)
                place = map(svg.rounded, mark.corner)
                start, end = mark.span
                until = 0 if end > self._last else end
                marks.append(
                    [drawn[id(mark.picture)], *place, start, until, mark.secret]
                )
            return {
                "size": [round(sheet.width), round(sheet.height)],
                "type": sheet.type_size,
                "root": round(sheet.root_x),
                "span": sheet.span,
                "marks": marks,
                "current": [
                    sum(m.layer < n for m in sheet.marks) for n in (CURRENT, FAULT)
                ],
            }

        def scope(held: Scope) -> int:
            rows = ((v.name, v.text, int(not v.secret)) for v in held.variables)
            return scopes(tuple(map(bindings, rows)))

        def node_data(node: StoryNode) -> list[Any]:
            twig = self._twigs[node]
            mover = node.player and f"{node.player} to move"
            return [
                index[node.parent or node],
                min(node.left, self._last),
                text("chance decides" if node.chance else mover),
                picture(twig.board) if twig.board else -1,
                text(twig.labels[0] if twig.labels else ""),
            ]

        def call_data(call: StoryCall) -> list[int]:
            facts = [codes(call.code), index[call.node]]
            if call.caller is None or call.caller_scope is None:
                return facts
            return [*facts, calls(call.caller), scope(call.caller_scope)]

        steps = [
            [
                calls(s.call),
                s.line,
                scope(s.scope),
                int(s.coarse),
                text(s.sentence),
                text(s.question),
            ]
            for s in self.story.steps
        ]
        dots = None if self._fits else self._painter.dots()
        return {
            "steps": steps,
            "calls": [call_data(call) for call in calls.items],
            "codes": codes.items,
            "nodes": [node_data(node) for node in index],
            "sheets": [sheet_data(sheet) for sheet in self._sheets],
            "dots": dots and sheet_data(dots),
            "faults": [fault.step for fault in self.story.faults],
            "legend": " ".join(self._legend),
            "pictures": pictures.items,
            "scopes": scopes.items,
            "bindings": bindings.items,
            "text": text.items,
        }
