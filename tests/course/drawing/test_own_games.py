"""Pictures of other people's games."""

import re
from base64 import b64decode
from dataclasses import dataclass, replace
from xml.etree import ElementTree

from oandx import draw, flipbook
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
