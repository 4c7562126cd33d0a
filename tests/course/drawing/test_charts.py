"""Charts, with matplotlib and without."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from matplotlib import rc_context

from oandx import bar_chart, line_chart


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
