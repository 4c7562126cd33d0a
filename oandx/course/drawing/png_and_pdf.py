"""Scenes as matplotlib figures, for PNG and PDF."""

from matplotlib import patches
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from oandx.course.drawing.scene import Circle, Image, Lines, Placed, Rect, Scene, Text
from oandx.course.drawing.svg import legible

_ALIGN = {"start": "left", "middle": "center", "end": "right"}
_FONT_FIT = 0.92  # matplotlib's font is wider than a browser's.


def figure_of(scene: Scene, *, black_and_white: bool = False) -> Figure:
    """A figure on which each of the scene's pixels is one printer's point."""
    figure = Figure(figsize=(scene.width / 72, scene.height / 72))
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(0, scene.width), ylim=(scene.height, 0))
    axes.set_axis_off()
    _add(axes, scene, Affine2D(), black_and_white)
    return figure


def _colour(colour: str, black_and_white: bool) -> str:
    if colour == "none" or not black_and_white:
        return colour
    return "white" if sum(to_rgb(colour)) > 2.4 else "black"


def _patch(shape: Rect | Circle | Lines) -> patches.Patch:
    if isinstance(shape, Circle):
        return patches.Circle((shape.x, shape.y), shape.radius)
    if isinstance(shape, Lines):
        runs = (Path(run, closed=run[0] == run[-1]) for run in shape.runs)
        return patches.PathPatch(Path.make_compound_path(*runs))
    corners = f"round,pad=0,rounding_size={shape.radius}"
    return patches.FancyBboxPatch((shape.x, shape.y), shape.w, shape.h, corners)


def _add(axes: Axes, scene: Scene, place: Affine2D, black_and_white: bool) -> None:
    scale = place.get_matrix()[0, 0]
    for shape in scene.shapes:
        if isinstance(shape, Image):
            plain = shape.stand_in
            fit = min(shape.w / plain.width, shape.h / plain.height)
            shape = Placed(plain, (shape.w - fit * plain.width) / 2, 0, fit)
        if isinstance(shape, Placed):
            inner = Affine2D().scale(shape.scale).translate(shape.x, shape.y)
            combined = Affine2D(place.get_matrix() @ inner.get_matrix())
            _add(axes, shape.scene, combined, black_and_white)
        elif isinstance(shape, Text):
            axes.text(
                shape.x,
                shape.y + 0.35 * shape.size,
                legible(shape.text),
                transform=place + axes.transData,
                fontsize=shape.size * scale * _FONT_FIT,
                color=_colour(shape.fill, black_and_white),
                horizontalalignment=_ALIGN[shape.anchor],
                fontweight="bold" if shape.bold else "normal",
                family="monospace" if shape.mono else "sans-serif",
                parse_math=False,
                zorder=1,
            )
        else:
            patch = _patch(shape)
            patch.set(
                transform=place + axes.transData,
                facecolor=_colour(shape.fill, black_and_white),
                edgecolor=_colour(shape.stroke, black_and_white),
                linewidth=shape.width * scale,
                linestyle=(0, (3, 4)) if shape.dashed else "solid",
                capstyle="round",
                joinstyle="round",
                zorder=1,
            )
            axes.add_artist(patch)
