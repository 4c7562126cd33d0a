"""The stepper's tree as small pictures, each with a place and a range of steps.

The browser and `Stepper.save` both pick out those of one step, and lay out nothing.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from oandx.course.drawing.scene import Placed, Point, Scene
from oandx.course.stepper.story import NEVER

Span = tuple[int, int]  # The first step, and the one after the last.
ALWAYS = (0, NEVER)
TALLEST = 2400
EDGE, LIT_EDGE, NODE, WORDS, CURRENT, FAULT = range(6)  # From back to front.


class Mark(NamedTuple):
    layer: int
    picture: Scene
    corner: Point
    span: Span
    # While values are hidden, n shows only once the first n steps have been answered,
    # and -n only until then.
    secret: int = 0


@dataclass
class Sheet:
    """One arrangement of the tree, for a range of steps."""

    width: float
    height: float
    root_x: float
    type_size: float  # Of its values.
    span: Span = ALWAYS
    marks: list[Mark] = field(default_factory=list)

    def add(self, mark: Mark, within: list[Span]) -> None:
        for start, end in within if mark.picture.shapes else ():
            span = max(start, mark.span[0]), min(end, mark.span[1])
            if span[0] < span[1]:
                self.marks.append(mark._replace(span=span))

    def scene(self, step: int, answered: int = NEVER) -> Scene:
        scene = Scene(self.width, 0)
        for _, picture, (x, y), (start, end), secret in sorted(
            self.marks, key=lambda m: m.layer
        ):
            if start <= step < end and (answered >= abs(secret)) == (secret >= 0):
                scene.add(Placed(picture, x, y))
                scene.height = max(scene.height, y + picture.height + 8)
        if scene.height <= TALLEST:
            return scene
        # A runaway recursion: the calls in progress that matter are the latest.
        cut = scene.height - TALLEST
        kept = [s for s in scene.shapes if isinstance(s, Placed) and s.y >= cut]
        return Scene(
            self.width, TALLEST, [Placed(s.scene, s.x, s.y - cut) for s in kept]
        )
