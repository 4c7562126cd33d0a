import random
import re

import pytest

from oandx import Draughts, GameOver, IllegalMove, perft


def played(position, moves):
    for move in moves.split():
        position = position.play(move)
    return position


def written(moves):
    return [str(move) for move in moves]


def test_perft_from_the_start_matches_the_published_counts():
    published = [1, 7, 49, 302, 1469, 7361, 36768, 179740]  # OEIS A133046
    assert [perft(Draughts(), depth) for depth in range(8)] == published


@pytest.mark.parametrize(
    ("fen", "counts"),
    [
        (
            "B:W18,24,27,28,K10,K15:B12,16,20,K22,K25,K29",
            [5, 38, 178, 1378, 5836, 40745],
        ),
        ("B:W6,7,14,15,K32:BK2,K29", [2, 4, 12, 36, 192, 576]),
        ("B:W26,27,K5:B22,1", [1, 3, 7, 24, 93, 275]),
    ],
)
def test_perft_with_kings_circles_and_crowning(fen, counts):
    assert [perft(Draughts.parse(fen), depth) for depth in range(1, 7)] == counts


def slow_successors(pieces, player):
    """Each move's path and the pieces after it, from rows and columns alone."""
    square_at = {
        ((s - 1) // 4, 2 * ((s - 1) % 4) + 1 - (s - 1) // 4 % 2): s
        for s in range(1, 33)
    }
    place = {square: where for where, square in square_at.items()}

    def onward(path, board, piece, length):
        row, column = place[path[-1]]
        for down in {"b": [1], "w": [-1]}.get(piece, [-1, 1]):
            for right in (-1, 1):
                near = square_at.get((row + down, column + right))
                to = square_at.get((row + length * down, column + length * right))
                if not to or to in board:
                    continue
                if length == 1:
                    yield (*path, to), board
                elif board.get(near, piece).lower() != piece.lower():
                    rest = {s: p for s, p in board.items() if s != near}
                    longer = list(onward((*path, to), rest, piece, 2))
                    yield from longer or [((*path, to), rest)]

    for length in (2, 1):
        found = {}
        for start, piece in pieces.items():
            if piece.lower() == player[0]:
                rest = {s: p for s, p in pieces.items() if s != start}
                for path, board in onward((start,), rest, piece, length):
                    crowned = place[path[-1]][0] == {"b": 7, "w": 0}.get(piece)
                    found[path] = board | {
                        path[-1]: piece.upper() if crowned else piece
                    }
        if found:
            return found
    return {}


@pytest.mark.parametrize("seed", range(20))
def test_random_games_agree_with_a_plain_version_of_the_rules(seed):
    rng, position = random.Random(seed), Draughts()
    while position.outcome() is None:
        found = {move.path: position.play(move).pieces for move in position.moves()}
        assert found == slow_successors(position.pieces, position.player)
        position = position.play(rng.choice(position.moves()))
    stuck = not slow_successors(position.pieces, position.player)
    assert stuck == (position.outcome() == -1)


def test_the_recorded_games_replay(outside_data):
    text = (outside_data / "draughts" / "OCA_2.0.pdn").read_text(encoding="latin-1")
    games = text.split("[Event ")[1:]
    plies = 0
    for game in games:
        moves = re.sub(r"(?s)\{.*?\}", "", game[game.rindex("]") :])
        position = Draughts()
        for move in re.findall(r"(?<!\S)[1-9]\d?(?:[-x][1-9]\d?)+(?![\d/])", moves):
            position = position.play(move)
            plies += 1
    assert (len(games), plies) == (43, 2280)


def test_a_move_shows_its_path_and_what_it_takes():
    position = Draughts.parse("W:W26:B22,14,6,12")
    (move,) = position.moves()
    assert (move.path, move.captured) == ((26, 17, 10, 1), (22, 14, 6))
    assert str(move) == position.move_name(move) == "26x17x10x1"
    assert position.play(move).pieces == {1: "W", 12: "b"}


@pytest.mark.parametrize(
    "typed",
    ["26x17x10x1", "26x1", "26-1", " 26 X 17 X 10 X 1 ", "26×1", (26, 17, 10, 1)],
)
def test_a_move_may_be_written_in_several_ways(typed):
    assert Draughts.parse("W:W26:B22,14,6,12").play(typed).last_move.path[1] == 17


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("B:W21-32:B1-12", "22-18", "is white, but black is to move"),
        ("B:W21-32:B1-12", "14-18", "no piece on square 14"),
        ("B:W21-32:B1-12", "1-5", "5 is not empty"),
        ("B:W21-32:B1-12", "9-17", "diagonally"),
        ("B:W21-32:B1-12", "9x18", "no white piece on 14"),
        ("B:W21-32:B1-12", "9-14-18", "never a mixture"),
        ("B:W21-32:B1-12", "9-33", "no square 33"),
        ("B:W21-32:B1-12", 11 - 15, "in quotes"),
        ("B:W21-32:B1-12", None, "not a draughts move"),
        ("B:W32:B15", "15-11", "forwards only"),
        ("B:W18,32:B1,15", "1-5", "compulsory, so black must play 15x22"),
        ("W:W26:B22,14,6", "26x17", "to its end: 26x17x10x1"),
        ("B:W26,27:B22", "22x31x24", "crowned on square 31"),
        ("B:W6,32:BK2", "2x9x2", "jumped twice"),
        ("B:W6,7,14,15:BK2", "2x2", "2x9x18x11x2 or 2x11x18x9x2"),
    ],
)
def test_an_illegal_move_is_told_its_rule(fen, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        Draughts.parse(fen).play(move)


@pytest.mark.parametrize(
    ("fen", "ending"), [("B:W8,11:B4", "no legal move"), ("B:W8:B", "no pieces left")]
)
def test_a_player_who_cannot_move_has_lost(fen, ending):
    position = Draughts.parse(fen)
    assert (position.outcome(), position.winner()) == (-1, "white")
    assert (position.ending(), position.moves()) == (ending, ())


def test_the_third_repetition_is_a_draw():
    start = Draughts.parse("B:WK32:BK1")
    twice = played(start, "1-5 32-28 5-1 28-32")
    assert (twice.pieces, twice.player) == (start.pieces, start.player)
    assert twice != start
    nearly = played(Draughts.parse(str(twice)), "1-6 32-27 6-1")
    assert nearly.outcome() is None
    end = nearly.play("27-32")
    assert (end.outcome(), end.winner(), end.ending()) == (
        0,
        "draw",
        "third repetition",
    )
    with pytest.raises(GameOver, match="third repetition"):
        end.play("1-5")


def test_eighty_quiet_moves_are_a_draw_unless_a_man_moves():
    position = Draughts.parse("B:WK32:BK1,12:H78")
    assert position.play("1-5").outcome() is None
    assert played(position, "1-5 32-28").winner() == "draw"
    assert played(position, "12-16 32-28").outcome() is None


def test_the_heuristics_on_a_position_worked_out_on_paper():
    position = Draughts.parse("B:W29:B1,K15")
    assert position.piece_count() == (2.5 - 1) / (2.5 + 1 + 1)
    assert position.mobility() == (6 - 1) / (6 + 1 + 1)
    assert position.centre() == 1 / 2
    assert position.advancement() == 7 / 8
    assert position.heuristic() > 0 > Draughts.parse("W:W29:B1,K15").heuristic()


def test_the_best_looking_moves_come_first():
    captures = Draughts.parse("B:W6,16,24:B1,12").captures()
    assert written(captures) == ["12x19x28", "1x10"]
    assert written(Draughts.parse("B:W20:B1,28").ordered_moves())[0] == "28-32"
