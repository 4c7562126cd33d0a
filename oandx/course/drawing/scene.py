"""A drawing as plain data, so that one description serves SVG, PNG, PDF and widgets.

Lengths are in screen pixels, with y running down the page.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from unicodedata import east_asian_width

INK = "#1d2430"
MUTED = "#5d6675"
FAINT = "#b4bac4"
WHITE = "#ffffff"
PAPER = "#fffdf8"
HIGHLIGHT = "#ffe9a3"
BLUE = "#1a5fb4"
ORANGE = "#b8480f"
GREEN = "#1b7a4b"
PURPLE = "#7a3e9d"
RED = "#c01c28"

Point = tuple[float, float]
Box = tuple[float, float, float, float]


@dataclass(frozen=True, kw_only=True)
class Paint:
    fill: str = "none"
    stroke: str = "none"
    width: float = 1
    dashed: bool = False


@dataclass(frozen=True)
class Rect(Paint):
    x: float
    y: float
    w: float
    h: float
    radius: float = 0


@dataclass(frozen=True)
class Circle(Paint):
    x: float
    y: float
    radius: float


@dataclass(frozen=True)
class Lines(Paint):
    """One or more runs of straight lines. A run that ends where it began is closed."""

    runs: tuple[tuple[Point, ...], ...]


@dataclass(frozen=True)
class Text:
    """Text centred vertically on y. `minor` text is dropped from thumbnails."""

    x: float
    y: float
    text: str
    size: float = 14
    fill: str = INK
    anchor: str = "middle"
    bold: bool = False
    minor: bool = False
    mono: bool = False


@dataclass(frozen=True)
class Placed:
    """Another scene, moved and scaled."""

    scene: "Scene"
    x: float
    y: float
    scale: float = 1


@dataclass(frozen=True)
class Image:
    """An SVG from elsewhere, at the origin, and what to print in its place."""

    w: float
    h: float
    svg: str
    stand_in: "Scene"


Shape = Rect | Circle | Lines | Text | Placed | Image


@dataclass(eq=False)
class Scene:
    """Shapes from back to front, and the named boxes that a player can click."""

    width: float
    height: float
    shapes: list[Shape] = field(default_factory=list)
    targets: dict[str, Box] = field(default_factory=dict)
    # The outline of a target where it is seen a second time, as in a cube.
    echoes: dict[str, tuple[Point, ...]] = field(default_factory=dict)

    def add(self, *shapes: Shape) -> None:
        self.shapes.extend(shapes)

    def without_labels(self) -> "Scene":
        kept = [s for s in self.shapes if not (isinstance(s, Text) and s.minor)]
        return Scene(self.width, self.height, kept, self.targets)


def line(*points: Point, stroke: str, width: float = 1, dashed: bool = False) -> Lines:
    return Lines((points,), stroke=stroke, width=width, dashed=dashed)


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = False) -> float:
    """A generous guess, since the font is the reader's choice."""
    return size * sum(map(_letter_width, text)) * (1.12 if bold else 1)


def _letter_width(letter: str) -> float:
    """About what DejaVu Sans needs, which is the widest font in common use."""
    if letter in " .,:;'!|iljI":
        return 0.33
    if letter in '()[]-"/frt':
        return 0.44
    if letter in "mwMW%@…" or east_asian_width(letter) in "WF":
        return 1
    return 0.84 if letter in "+−×=<>≤≥≈∞#&~^→↑" else 0.78 if letter.isupper() else 0.64
