"""Charts. Where matplotlib is missing, as it may be in a browser, they are tables."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from io import BytesIO
from types import ModuleType
from typing import TYPE_CHECKING, Any

from oandx.course.drawing.picture import (
    IMAGE_FORMATS,
    FilePath,
    checked_path,
    image_tag,
)
from oandx.course.tables import table
from oandx.course.words import amount
from oandx.position import TooBig
from oandx.support.files import write_file

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Chart:
    """A matplotlib figure with a text alternative, or else its figures."""

    def __init__(
        self,
        plot: Callable[[ModuleType], "Figure"],
        title: str,
        summary: str,
        across: str,
        columns: Mapping[Any, Mapping[Any, Any]],
    ) -> None:
        self.alt = f"{title}. {summary}."
        self._title, self._across, self._columns = title, across, columns
        self._figure: Figure | None = None
        try:
            import oandx.course.drawing.chart_figures as plots
        except ImportError as error:
            self._why_not = f"Drawing a chart needs matplotlib ({error})."
            return
        self._figure = plot(plots)

    def _image(self, kind: str, dpi: int) -> bytes:
        if self._figure is None:
            raise ModuleNotFoundError(self._why_not)
        self._figure.savefig(image := BytesIO(), format=kind, dpi=dpi)
        return image.getvalue()

    def save(self, path: FilePath) -> None:
        """Write the chart as SVG, PNG or PDF, according to the file's name."""
        path = checked_path(path, IMAGE_FORMATS)
        write_file(path, self._image(path.suffix[1:].lower(), 220))

    def _repr_html_(self) -> str:
        if self._figure:
            width = 84 * self._figure.get_figwidth()
            return image_tag(self._image("png", 150), "png", self.alt, width)
        columns = self._columns.values()
        rows = [
            [
                key,
                *(_figures(column[key]) if key in column else "" for column in columns),
            ]
            for key in dict.fromkeys(key for column in columns for key in column)
        ]
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><strong>'
            f"{escape(str(self._title))}</strong></p>"
            f"{table([self._across, *self._columns], rows)._repr_html_()}"
            f"<p><em>{escape(self._why_not)} These are its figures.</em></p></div>"
        )

    def __repr__(self) -> str:
        return f"<Chart: {self.alt}>"


def _height(point: Any) -> float:
    value = getattr(point, "value", point)
    try:
        return float(value)
    except OverflowError:
        raise TooBig(
            f"{amount(value)} is too big for a chart. Draw its logarithm."
        ) from None


def _figures(point: Any) -> object:
    if hasattr(point, "low"):
        return f"{amount(point.value)} ({amount(point.low)} to {amount(point.high)})"
    return point


def line_chart(
    lines: Mapping[str, Mapping[Any, Any] | Sequence[Any]],
    *,
    title: str,
    x: str,
    y: str,
    log: str = "",
    level: tuple[str, float] | None = None,
) -> Chart:
    """One named line for each entry: a dictionary from x to y, or a list of y from x=0.

    A y from `estimate` is drawn hollow, with its interval. `log` names the axes to put
    on a log scale: "x", "y" or "xy". `level` is a name and a height for a dashed rule.
    """
    if not lines or not all(len(points) for points in lines.values()):
        raise ValueError(
            "A chart needs at least one line, and each line needs a point."
        )
    drawn, ends = {}, []
    for name, given in lines.items():
        points = given.items() if isinstance(given, Mapping) else enumerate(given)
        kept = {at: p for at, p in points if _height(p) > 0 or "y" not in log}
        if not kept:
            raise ValueError(f"{name} has nothing above 0 to draw on a log scale.")
        drawn[name] = kept
        ends.append(f"{name} ends at {amount(_height([*kept.values()][-1]))}")
    columns = {f"{name}: {y}": points for name, points in drawn.items()}
    if level:
        columns[level[0]] = {at: level[1] for line in drawn.values() for at in line}
    return Chart(
        lambda plots: plots.line_figure(drawn, title, x, y, log, level),
        title,
        f"A line chart of {y} against {x}. {'; '.join(ends)}",
        x,
        columns,
    )


def bar_chart(
    bars: Mapping[Any, Any], *, title: str, x: str, log: bool = False
) -> Chart:
    """One labelled bar for each entry. A dictionary of dictionaries gives panels."""
    if not bars:
        raise ValueError("A chart needs at least one bar.")
    nested = all(isinstance(panel, Mapping) for panel in bars.values())
    panels = bars if nested else {"": bars}
    summary = "; ".join(
        f"{heading} {name}: {amount(value)}".strip()
        for heading, panel in panels.items()
        for name, value in panel.items()
    )
    return Chart(
        lambda plots: plots.bar_figure(panels, title, x, log),
        title,
        f"A bar chart of {x}. {summary}",
        "",
        {f"{name}: {x}" if nested else x: panel for name, panel in panels.items()},
    )
