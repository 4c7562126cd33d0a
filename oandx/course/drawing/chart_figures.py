"""The matplotlib figures behind charts.py: one style, needing no colour vision."""

from collections.abc import Mapping
from itertools import cycle
from math import log10
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from oandx.course.drawing.scene import BLUE, GREEN, INK, MUTED, ORANGE, PURPLE
from oandx.course.drawing.svg import legible
from oandx.course.words import amount, power_of_ten

_STYLES = list(
    zip([BLUE, ORANGE, GREEN, PURPLE, INK, "#8a6d00"], "osD^vP", strict=True)
)
_TEXT = 13
_LARGEST = 1e250  # A float must hold it, with a margin round it on a log scale.
_AS_TYPED: Any = {"text.parse_math": False}  # A dollar sign is a dollar sign.


def _figure(title: str, height: float) -> Figure:
    figure = Figure(figsize=(9.6, height), layout="constrained", facecolor="white")
    figure.suptitle(
        legible(title),
        x=0.012,
        ha="left",
        fontsize=_TEXT + 1,
        fontweight="bold",
        color=INK,
    )
    return figure


def _tidy(axes: Axes) -> None:
    axes.set_facecolor("white")
    axes.spines[["top", "right"]].set_visible(False)
    axes.tick_params(labelsize=_TEXT - 1, colors=INK)
    axes.set_axisbelow(True)


def _ticks(as_powers: bool) -> FuncFormatter:
    if as_powers:
        return FuncFormatter(lambda value, _: power_of_ten(round(log10(value))))
    return FuncFormatter(lambda value, _: amount(value))


def _label_ends(
    figure: Figure, axes: Axes, ends: list[tuple[float, float, str, str]]
) -> None:
    """Name each line at its end, nudging the names apart."""
    figure.draw_without_rendering()  # Settles the limits and the layout.
    to_points = 72 / figure.dpi
    placed: list[tuple[float, float]] = []
    for x, y, name, colour in sorted(ends, key=lambda end: end[1]):
        across, height = axes.transData.transform((x, y)) * to_points
        raised = max(
            [height, *(h + _TEXT + 2 for a, h in placed if abs(a - across) < 70)]
        )
        placed.append((across, raised))
        axes.annotate(
            legible(name),
            (x, y),
            (9, raised - height),
            textcoords="offset points",
            va="center",
            color=colour,
            fontsize=_TEXT,
            fontweight="bold",
        )


def _draw_intervals(
    axes: Axes, intervals: list[tuple[float, float, float, str]], log: bool
) -> None:
    """An end that the scale cannot hold, such as infinity, runs off the chart."""
    for at, *ends, _ in intervals:
        held = [end for end in ends if end < _LARGEST and (end > 0 or not log)]
        axes.update_datalim([(at, float(end)) for end in held])
    axes.autoscale_view()
    bottom, top = map(float, axes.set_ylim(axes.get_ylim()))
    for at, low, high, colour in intervals:
        low, high = float(max(low, bottom)), float(min(high, top))
        axes.vlines(at, low, high, color=colour, zorder=1.9)  # Behind its marker.


@rc_context(_AS_TYPED)
def line_figure(
    lines: Mapping[str, Mapping[Any, Any]],
    title: str,
    x: str,
    y: str,
    log: str,
    level: tuple[str, float] | None,
) -> Figure:
    figure = _figure(title, 5)
    axes = figure.add_subplot()
    _tidy(axes)
    axes.grid(color="#e3e6eb")
    axes.set_xlabel(legible(x), fontsize=_TEXT, color=INK)
    axes.set_ylabel(legible(y), fontsize=_TEXT, color=INK)
    axes.set(
        xscale="log" if "x" in log else "linear",
        yscale="log" if "y" in log else "linear",
    )
    ends, intervals = [], []
    for (name, points), (colour, marker) in zip(
        lines.items(), cycle(_STYLES), strict=False
    ):
        heights = {at: float(getattr(p, "value", p)) for at, p in points.items()}
        axes.plot(list(heights), list(heights.values()), color=colour, linewidth=1.8)
        for at, height in heights.items():
            estimated = hasattr(points[at], "low")
            if estimated:
                intervals.append((at, points[at].low, points[at].high, colour))
            fill = "white" if estimated else colour
            axes.plot(at, height, marker=marker, color=colour, markerfacecolor=fill)
        last = list(heights)[-1]
        ends.append((last, heights[last], name, colour))
    if level:
        axes.hlines(level[1], *axes.dataLim.intervalx, color=MUTED, linestyle="--")
        ends.append((max(end[0] for end in ends), level[1], level[0], MUTED))
    _draw_intervals(axes, intervals, "y" in log)
    if "x" not in log:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    for axis, letter in ((axes.xaxis, "x"), (axes.yaxis, "y")):
        axis.set_minor_locator(NullLocator())
        axis.set_major_formatter(
            _ticks(letter in log and axis.get_data_interval()[1] > 1e6)
        )
    _label_ends(figure, axes, ends)
    return figure


@rc_context(_AS_TYPED)
def bar_figure(
    panels: Mapping[Any, Mapping[Any, Any]], title: str, x: str, log: bool
) -> Figure:
    names = list(dict.fromkeys(name for panel in panels.values() for name in panel))
    figure = _figure(title, 1.3 + 0.42 * len(names) + 0.3 * any(panels))
    longest = max(value for panel in panels.values() for value in panel.values())
    row = figure.subplots(1, len(panels), sharex=True, sharey=True, squeeze=False)[0]
    for axes, (heading, panel) in zip(row, panels.items(), strict=True):
        _tidy(axes)
        values = list(panel.values())
        drawn = axes.barh(
            [names.index(name) for name in panel], values, 0.62, color=BLUE, log=log
        )
        axes.bar_label(
            drawn, [amount(v) for v in values], padding=4, fontsize=_TEXT - 1, color=INK
        )
        axes.set_title(legible(heading), loc="left", fontsize=_TEXT, color=INK)
        room = 0.17 * len(panels)
        if log:
            axes.set_xlim(1, max(10, longest) ** (1 + room))
            axes.xaxis.set_major_locator(LogLocator(numticks=12 // len(panels)))
            axes.xaxis.set_minor_locator(NullLocator())
        else:
            axes.margins(x=room)
            axes.axvline(0, color=MUTED, linewidth=0.8)
        axes.xaxis.set_major_formatter(_ticks(log))
    row[0].set_yticks(range(len(names)), map(legible, names))
    row[0].invert_yaxis()
    figure.supxlabel(legible(x), fontsize=_TEXT, color=INK)
    return figure
