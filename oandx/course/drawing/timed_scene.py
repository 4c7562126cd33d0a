"""A scene that changes step by step: small pictures, each with a place and a time.

`TimedScene.at` and timed_scene.js both pick out those of one step, and lay out nothing.
"""

from bisect import bisect_left
from dataclasses import dataclass, field
from math import inf
from operator import itemgetter
from typing import Any

from oandx.course.drawing.scene import Placed, Scene
from oandx.course.drawing.scripted_html import Packer

NEVER = 10**9  # The number of a step that does not come.
Span = tuple[int, int]  # The first step, and the one after the last.
ALWAYS = (0, NEVER)
EDGE, LIT_EDGE, NODE, WORDS, CURRENT, FAULT = range(6)  # From back to front.

# A layer, a picture, its x and y, its span, and its secret. While values are hidden, a
# secret of n shows only once n steps have been answered, and -n only until then.
Sprite = tuple[int, Scene, float, float, int, int, int]


@dataclass
class TimedScene:
    width: float
    height: float
    focus_x: float  # What to keep in sight when nothing is on the CURRENT layer.
    text_size: float  # Of what must stay legible when the scene is scaled.
    span: Span = ALWAYS
    sprites: list[Sprite] = field(default_factory=list)

    def _back_to_front(self) -> list[Sprite]:
        return sorted(self.sprites, key=itemgetter(0))

    def drop_questions(self) -> None:
        """Leave out what shows only while values are hidden."""
        self.sprites = [sprite for sprite in self.sprites if sprite[-1] >= 0]

    def at(self, step: int, answered: int = NEVER, tallest: float = inf) -> Scene:
        """One step, as tall as what it shows. Past `tallest`, its top is cut off."""
        placed = [
            Placed(picture, x, y)
            for _, picture, x, y, start, end, secret in self._back_to_front()
            if start <= step < end and (answered >= abs(secret)) == (secret >= 0)
        ]
        bottom = max((each.y + each.scene.height for each in placed), default=0) + 8
        cut = max(0, bottom - tallest)
        scene = Scene(self.width, bottom - cut)
        scene.add(*(Placed(p.scene, p.x, p.y - cut) for p in placed if p.y >= cut))
        return scene

    def packed(self, packer: Packer) -> dict[str, Any]:
        """For timed_scene.js. An end of 0 stands for never."""
        sprites = self._back_to_front()
        return {
            "size": [round(self.width), round(self.height)],
            "textSize": self.text_size,
            "focus": [round(self.focus_x), 0],
            "span": self.span,
            "sprites": [
                (packer.picture(scene), round(x), round(y), start, end % NEVER, key)
                for _, scene, x, y, start, end, key in sprites
            ],
            "current": [
                bisect_left(sprites, layer, key=itemgetter(0))
                for layer in (CURRENT, FAULT)
            ],
        }
