"""Scenes as SVG."""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from oandx.course.drawing.scene import (
    WHITE,
    Circle,
    Image,
    Lines,
    Paint,
    Placed,
    Rect,
    Scene,
    Text,
)

FONT = "system-ui,'Segoe UI','Liberation Sans',Arial,sans-serif"


_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def legible(text: object) -> str:
    """The text, with a visible stand-in for each character that XML forbids."""
    return _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", str(text))


@lru_cache(maxsize=4096)
def _n(length: float) -> str:
    """To a tenth of a pixel, with no ".0" to swell a saved notebook."""
    return str(round(length * 10) / 10).removesuffix(".0")


def _paint(shape: Paint) -> str:
    paint = f'fill="{shape.fill}"'
    if shape.stroke != "none":
        paint += f' stroke="{shape.stroke}" stroke-width="{_n(shape.width)}"'
    return paint + (' stroke-dasharray="4 5"' if shape.dashed else "")


def _text(s: Text) -> str:
    style = ' font-weight="700"' if s.bold else ""
    style += ' font-family="monospace" style="white-space:pre"' if s.mono else ""
    return (
        f'<text x="{_n(s.x)}" y="{_n(s.y + 0.35 * s.size)}" font-size="{_n(s.size)}" '
        f'fill="{s.fill}" text-anchor="{s.anchor}"{style}>'
        f"{escape(legible(s.text))}</text>"
    )


@lru_cache(maxsize=4096)
def _element(s: Rect | Circle | Lines | Text) -> str:
    match s:
        case Rect():
            return (
                f'<rect x="{_n(s.x)}" y="{_n(s.y)}" width="{_n(s.w)}" '
                f'height="{_n(s.h)}" rx="{_n(s.radius)}" {_paint(s)}/>'
            )
        case Circle():
            centre = f'cx="{_n(s.x)}" cy="{_n(s.y)}"'
            return f'<circle {centre} r="{_n(s.radius)}" {_paint(s)}/>'
        case Lines():
            runs = (" ".join(f"{_n(x)},{_n(y)}" for x, y in run) for run in s.runs)
            return f'<path d="M{"M".join(runs)}" {_paint(s)}/>'
    return _text(s)


def fragments(scene: Scene) -> Iterator[str]:
    """The scene's elements, in pieces that recur from one board to the next."""
    for s in scene.shapes:
        if isinstance(s, Image):
            yield (
                f'<image width="{_n(s.w)}" height="{_n(s.h)}" href="data:image/'
                f'svg+xml;base64,{b64encode(s.svg.encode()).decode()}"/>'
            )
        elif not isinstance(s, Placed):
            yield _element(s)
        elif s.scene.shapes:
            place = f"translate({_n(s.x)} {_n(s.y)})"
            place += f" scale({s.scale:.4g})" if s.scale != 1 else ""
            yield f'<g transform="{place}">'
            yield from fragments(s.scene)
            yield "</g>"


def _each_outline_once(scene: Scene) -> Iterator[str]:
    """The fragments, with a long outline (a chess piece) reused by reference."""
    seen: dict[str, int] = {}
    for fragment in fragments(scene):
        if len(fragment) < 300 or not fragment.startswith("<path"):
            yield fragment
        elif fragment in seen:
            yield f'<use href="#p{seen[fragment]}"/>'
        else:
            seen[fragment] = len(seen)
            yield fragment.replace("<path", f'<path id="p{seen[fragment]}"', 1)


def document(scene: Scene, title: str) -> str:
    """A whole SVG file, with its own background so that it reads in any theme."""
    width, height = _n(scene.width), _n(scene.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONT}" stroke-linecap="round" '
        f'stroke-linejoin="round"><title>{escape(legible(title))}</title>'
        f'<rect width="100%" height="100%" rx="8" fill="{WHITE}"/>'
        f"{''.join(_each_outline_once(scene))}</svg>"
    )
