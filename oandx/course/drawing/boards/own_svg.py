"""A game's own SVG. It is shown as an image, in which no script or style can act."""

import re
from xml.etree import ElementTree

from oandx.course.drawing.scene import Image, Scene

LONGEST_SIDE = 560


def own_scene(svg: str, stand_in: Scene) -> Scene:
    """`stand_in` is printed in its place, since matplotlib cannot draw an SVG."""
    try:
        root = ElementTree.fromstring(svg.strip())
    except ElementTree.ParseError as error:
        raise ValueError(f"_repr_svg_ did not return valid SVG: {error}.") from None
    if root.tag == "svg":  # A page forgives a missing namespace, and an image does not.
        root.set("xmlns", "http://www.w3.org/2000/svg")
    box = re.findall(r"[^\s,]+", root.get("viewBox", "0 0 300 150"))
    width, height = (
        float(given[1] if given else default)
        for name, default in zip(("width", "height"), box[-2:], strict=True)
        for given in [re.fullmatch(r"([\d.]+)(px|pt)?", root.get(name, ""))]
    )
    root.attrib.setdefault("viewBox", f"0 0 {width} {height}")
    scale = min(1, LONGEST_SIDE / max(width, height, 1))
    if max(width, height) < 24:  # Drawn in units of a cell, and not in pixels.
        scale = 50
    width, height = max(1, width * scale), max(1, height * scale)
    source = ElementTree.tostring(root, encoding="unicode")
    return Scene(width, height, [Image(width, height, source, stand_in)])
