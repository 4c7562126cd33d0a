"""Charts, with matplotlib and without."""

import subprocess
import sys
from math import inf
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from matplotlib import rc_context

from oandx import TooBig, bar_chart, line_chart


def test_charts_put_their_figures_in_their_text_alternative():
    lines = line_chart({"a": [1, 30, 900]}, title="T", x="depth", y="nodes", log="y")
    assert "a ends at 900" in lines._repr_html_()
    assert "b: 18,297" in bar_chart({"b": 18297}, title="T", x="calls")._repr_html_()


def test_the_names_of_lines_that_end_together_do_not_overlap():
    lines = {"average": {1: 360_000, 10: 110_000, 100: 124_000}}
    chart = line_chart(lines, level=("true", 128_000), title="T", x="x", y="y", log="x")
    chart._figure.draw_without_rendering()
    first, second = (name.get_window_extent() for name in chart._figure.axes[0].texts)
    assert not first.overlaps(second)


@pytest.mark.parametrize(
    ("typed", "shown"), [("$x^2$", "$x^2$"), ("$x^$", "$x^$"), ("a\0b", "a\ufffdb")]
)
def test_a_charts_words_are_shown_as_typed(typed, shown, tmp_path):
    def words_of(chart):
        with rc_context({"svg.fonttype": "none"}):  # as text, and not as outlines
            chart.save(path := tmp_path / "chart.svg")
        return {text.text for text in ElementTree.parse(path).findall(".//{*}text")}

    title, x, y, name = (f"{typed} {n}" for n in range(4))
    expected = {f"{shown} {n}" for n in range(4)}
    assert expected < words_of(line_chart({name: [1, 2]}, title=title, x=x, y=y))
    assert expected < words_of(bar_chart({y: {name: 1}}, title=title, x=x))


def test_without_matplotlib_chess_is_drawn_and_a_chart_is_a_table():
    program = """
import sys
sys.modules["matplotlib"] = None
from oandx import Chess, draw, flipbook, line_chart, play_against, watch
draw(Chess())._repr_html_()
print(line_chart({"a": [1, 3000]}, title="T", x="depth", y="nodes")._repr_html_())
"""
    html = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert ">3,000</td>" in html
    assert "needs matplotlib" in html


@pytest.mark.parametrize("log", ["", "y"])
@pytest.mark.parametrize("high", [inf, 10**400, 10**30, 900])
def test_an_interval_is_drawn_whatever_its_ends(high, log):
    points = {1: 10, 2: SimpleNamespace(value=100, low=0, high=high)}
    chart = line_chart({"a": points}, title="T", x="x", y="y", log=log)
    assert "<img" in chart._repr_html_()
    (axes,) = chart._figure.axes
    (((_, low), (_, top)),) = axes.collections[0].get_segments()
    assert low == max(0, axes.get_ylim()[0])
    assert top == (float(high) if high < 10**99 else axes.get_ylim()[1])


def test_a_point_that_no_float_can_hold_is_refused():
    with pytest.raises(TooBig, match="10³⁶⁰ is too big for a chart"):
        line_chart({"a": [1, 10**360]}, title="T", x="x", y="y", log="y")
