"""Pictures of other people's games, and of a machine with no matplotlib."""

import re
import subprocess
import sys
from base64 import b64decode
from dataclasses import dataclass, replace
from xml.etree import ElementTree

import networkx as nx
import pytest
from matplotlib import rc_context

from oandx import OandX, bar_chart, draw, flipbook, line_chart
from oandx.course.words import status
from oandx.support.game_info import GameInfo


@dataclass(frozen=True)
class TakeAway:
    """Taking two earns another turn, and whoever takes the last counter wins."""

    left: int
    player: str = "black"
    nodes: int = 0
    edges: int = 0

    def moves(self):
        return [n for n in (1, 2) if n <= self.left]

    def play(self, move):
        again = move == 2 and self.left > 2
        other = {"black": "red", "red": "black"}[self.player]
        return TakeAway(self.left - move, self.player if again else other)

    def outcome(self):
        return None if self.left else -1


def source(picture):
    return b64decode(re.search('base64,([^"]*)', picture._repr_html_())[1]).decode()


def words(picture):
    found = ElementTree.fromstring(source(picture)).findall(".//{*}text")
    return [text.text for text in found]


def test_players_are_called_by_their_own_names():
    start = TakeAway(1)
    assert status(start.play(1), GameInfo(start)) == "Black has won"
    assert status(start.play(1)) == "Red has lost"
    assert {"Black to move", "Black has won"} < {*words(draw([start, start.play(1)]))}


def test_a_flipbook_says_who_moved_when_a_player_moves_twice():
    pages = flipbook([TakeAway(4), TakeAway(2), TakeAway(1, "red")])
    assert pages._captions[1:] == ["Black plays 2.", "Black plays 1."]


def test_cells_and_a_shape_are_drawn_as_a_grid():
    class Grid(TakeAway):
        cells, shape = [["a", None, "b"], [".", 7, "c"]], (2, 3)

    assert words(draw(Grid(3))) == ["a", "b", "7", "c", "Black to move"]


def test_a_games_own_picture_is_an_image_and_never_inline(tmp_path):
    class Painted(TakeAway):
        def _repr_svg_(self):
            return '<svg viewBox="0 0 90 40"><text y="20">mine</text></svg>'

    assert "mine" not in source(draw(Painted(3))) + flipbook([Painted(3)])._repr_html_()
    (image,) = ElementTree.fromstring(source(draw(Painted(3)))).findall(".//{*}image")
    inside = ElementTree.fromstring(b64decode(image.get("href").split(",")[1]))
    assert (image.get("width"), image.get("height")) == ("90", "40")
    assert inside.tag == "{http://www.w3.org/2000/svg}svg"
    draw(Painted(3)).save(tmp_path / "own.png")


def test_control_characters_leave_a_valid_picture():
    assert "A\ufffdb to move" in words(draw(replace(TakeAway(2), player="a\x1bb")))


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


def test_a_failed_save_leaves_the_old_picture(tmp_path, monkeypatch):
    def fail(figure, file, **_):
        file.write(b"half")
        raise KeyboardInterrupt

    (path := tmp_path / "board.png").write_bytes(b"old")
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", fail)
    with pytest.raises(KeyboardInterrupt):
        draw(OandX()).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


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


def test_a_graph_in_which_routes_meet_is_drawn_in_layers():
    graph = nx.DiGraph()
    for first, second in (0, 1), (1, 0):
        line = [OandX().play(first), OandX().play(first).play(4)]
        nx.add_path(graph, [OandX(), *line, line[-1].play(second)])
    nx.set_node_attributes(graph, {node: node for node in graph}, "position")
    assert "in levels of 1, 2, 2, 1" in draw(graph).alt
    assert words(draw(graph))[::2] == ["X", "O", "X", "O"]
