"""What draughts, chess and Go all promise, and how their positions may be typed."""

import copy
import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oandx import Chess, Draughts, Go, IllegalMove, PositionError

STARTS = [
    Draughts(),
    Draughts.parse("W:WK1,K2,28:BK31,K32,5"),
    Chess(),
    Go(4),
    Go.parse(".b./.w./... white komi=-0.5"),
]
CHECKERS = "B:W18,K7:B9,10,11"
SICILIAN = "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
CORNER = ".b./bw./..."
CLEAN = [(Draughts, CHECKERS), (Chess, SICILIAN), (Go, CORNER)]
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def random_game(position, seed, most=120):
    rng, positions = random.Random(seed), [position]
    while positions[-1].outcome() is None and len(positions) < most:
        positions.append(positions[-1].play(rng.choice(positions[-1].moves())))
    return positions


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("start", STARTS, ids=str)
def test_every_position_of_a_random_game_keeps_the_promises(start, seed):
    game = type(start)
    for position in random_game(start, seed):
        text = str(position)
        again = game.parse(text)
        assert again == position and hash(again) == hash(position)
        assert str(again) == text and "\n" not in text
        assert game.parse(repr(position)) == position
        moves = position.moves()
        assert again.moves() == moves and len(set(moves)) == len(moves)
        assert sorted(map(str, position.ordered_moves())) == sorted(map(str, moves))
        assert set(position.captures()) <= set(moves)
        answers = (position.outcome(), position.winner(), position.ending())
        assert [answer is None for answer in answers] == [bool(moves)] * 3
        for name in ("piece_count", "mobility", "centre", "advancement", "heuristic"):
            assert -1 < getattr(position, name, position.heuristic)() < 1
        for move in moves[:2]:
            after = position.play(position.move_name(move))
            assert after == position.play(move) and after.last_move == move
            assert after.player != position.player
        assert str(position) == text


@pytest.mark.parametrize("start", STARTS, ids=str)
def test_positions_survive_copying(start):
    position = random_game(start, 0, most=5)[-1]
    assert copy.deepcopy(position) == pickle.loads(pickle.dumps(position)) == position


@pytest.mark.parametrize(
    ("start", "one", "another"),
    [
        (Draughts(), "9-13 24-20 10-14", "10-14 24-20 9-13"),
        (Chess(), "e4 e6 d4", "d4 e6 e4"),
    ],
)
def test_two_routes_to_a_position_give_equal_positions(start, one, another):
    ends = set()
    for route in (one, another):
        position = start
        for move in route.split():
            position = position.play(move)
        ends.add(position)
    assert len(ends) == 1


@pytest.mark.parametrize(
    "wrapping",
    ["\t{} \r\n", '"{}"', "'{}',", "“{}”", "`{}`", "```\n{}\n```", "\ufeff{}\u200b"],
)
@pytest.mark.parametrize(("game", "text"), CLEAN)
def test_what_is_copied_with_a_position_is_ignored(game, text, wrapping):
    assert game.parse(wrapping.format(text)) == game.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "B:W18,K7:B9-11.",
        "b : w 18, k7 : b 9, 10, 11",
        "B:W18, K7:B9 ,10, 11",
        "B:B11,10,9:WK7,18",
        "B:W18,K7:B9–11",
        "B：W18，K7：B９-11",
        f'[FEN "{CHECKERS}"]',
        f"FEN: {CHECKERS}",
        f"{CHECKERS}:H0:F31",
    ],
)
def test_ways_to_type_a_draughts_position(text):
    position = Draughts.parse(text)
    assert position.pieces == {7: "W", 9: "b", 10: "b", 11: "b", 18: "w"}
    assert position == Draughts.parse(CHECKERS) and position.player == "black"


@pytest.mark.parametrize(
    "text",
    [
        f"{SICILIAN}.",
        f"position fen {SICILIAN}",
        "position startpos moves e2e4 c7c5",
        f'[FEN "{SICILIAN}"]',
        f"Board('{SICILIAN}')",
        "https://lichess.org/analysis/standard/" + SICILIAN.replace(" ", "_") + "#2",
        "https://example.org/board?fen="
        + SICILIAN.replace("/", "%2F").replace(" ", "+")
        + "&flip=1",
        SICILIAN.removesuffix(" 0 2"),
        SICILIAN.replace(" 0 2", ' bm Nf3; id "two moves after the start";'),
        SICILIAN.replace(" - ", " c6 "),
        SICILIAN.replace(" - ", " – ").replace(" ", "\u00a0"),
        SICILIAN.replace(" w ", "\nW "),
    ],
)
def test_ways_to_type_a_chess_position(text):
    assert Chess.parse(text) == Chess().play("e4").play("c5")


@pytest.mark.parametrize(
    "text",
    [
        ".B./BW./…",
        ".X. XO. ...",
        ". X .\r\nX O .\r\n. . .\r\n",
        "|+|●|+|\n|●|○|+|\n|+|+|+|",
        f"{CORNER} Black to move, komi: 0",
        [".b.", "bw.", "..."],
        tuple(".b.bw...."),
        [["", "b", " "], ["b", "w", "."], [".", ".", "."]],
        "['.b.', 'bw.', '...']",
        "[['.' 'b' '.']\n ['b' 'w' '.']\n ['.' '.' '.']]",
    ],
)
def test_ways_to_type_a_go_position(text):
    position = Go.parse(text)
    assert (position.cells, position.player) == (tuple(".b.bw...."), "black")


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        (Draughts, "B:W36-50:B1-15", "10x10 international"),
        (Draughts, "W:W9,30:B2,9", "Square 9 is used twice"),
        (Draughts, "W:W0:B2", "no square 0"),
        (Draughts, "W21-32:B1-12", "whose turn"),
        (Draughts, "W:W21", "black pieces is missing"),
        (Draughts, "W:W21:W22:B1", "two parts"),
        (Draughts, "W:W21:B1-13", "13 black pieces"),
        (Draughts, "W:W21:B12-1", "backwards"),
        (Draughts, "W:W3:B12", "Write K3"),
        (Draughts, "W:W21:B", "no black pieces"),
        (Draughts, "W:WК21:B1", "cyrillic"),
        (Draughts, "W:W21:BK6:H1 after 1-5", "1-5 is not"),
        (Draughts, "W:W21:BK6 after 1-6", "quiet moves"),
        (Draughts, "W:W21:BK6:H1 after 32-6", "cannot have been played"),
        (Draughts, SICILIAN, "another game"),
        (Chess, "7k/8/8/8/8/8/8/8 b - - 0 1", "White has no king"),
        (Chess, SICILIAN.replace("/8/", "/", 1), "has 7 ranks"),
        (Chess, SICILIAN.replace("2p5", "2p4"), "Rank 5, '2p4', has 7 squares"),
        (Chess, SICILIAN.replace("2p5", "2x5"), "Rank 5 holds 'x'"),
        (Chess, SICILIAN.split()[0], "whose turn"),
        (Chess, SICILIAN.split()[0] + " w", "who may still castle"),
        (Chess, SICILIAN.replace(" - ", " a6 "), "en passant"),
        (Chess, SICILIAN.replace(" 0 ", " -1 "), "two whole numbers"),
        (Chess, f"{SICILIAN}\n{SICILIAN}", "two whole numbers"),
        (Chess, f"{SICILIAN} after g8f6", "'g8f6' is not"),
        (Chess, f"{SICILIAN} moves e4e6", "cannot be played"),
        (Chess, "7k/8/8/8/8/8/8/K7 w K - 0 1", "castling rights"),
        (Chess, "7k/8/8/8/8/8/8/K6R w - - 0 1", "just moved is in check"),
        (Chess, "P6k/8/8/8/8/8/8/K7 w - - 0 1", "pawn cannot stand"),
        (Chess, "7k/8/8/8/8/8/8/K1K5 w - - 0 1", "more than one king"),
        (Chess, "https://example.org/game/123", "holds no position"),
        (Chess, CHECKERS, "draughts"),
        (Go, "bw/w.", "touches no empty point"),
        (Go, ".../...", "is square"),
        (Go, "../.z", "'z' is not a point"),
        (Go, "/".join(["." * 20] * 20), "1 to 19 rows"),
        (Go, "../.. komi=6,5", "komi must be a number"),
        (Go, "../.. black white", "twice"),
        (Go, "b./.. white after=B1", "do not lead to this board"),
        (Go, [[0, 1], [0, 0]], "Each row must be text"),
    ],
)
def test_a_bad_position_is_told_the_cause(game, text, cause):
    with pytest.raises(PositionError, match=cause):
        game.parse(text)


def test_go_keywords_must_agree_with_the_text():
    assert Go.parse(CORNER, player="white", komi=2) == Go.parse(
        f"{CORNER} white komi=2"
    )
    with pytest.raises(PositionError, match="says white"):
        Go.parse(f"{CORNER} white", player="black")


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" ", "empty"), (None, "NoneType"), ("." * 2_000_001, "too long")],
    ids=["empty", "none", "long"],
)
@pytest.mark.parametrize("game", [Draughts, Chess, Go])
def test_what_is_no_position_in_any_game(game, text, cause):
    with pytest.raises(PositionError, match=cause):
        game.parse(text)


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        at, cut = draw(st.integers(0, len(text))), draw(st.integers(0, 3))
        extra = draw(st.text(text + "0K;", max_size=2) | st.text(max_size=1))
        text = text[:at] + extra + text[at + cut :]
    return text


@pytest.mark.parametrize("start", STARTS, ids=str)
def test_any_text_gives_a_position_or_a_position_error(start):
    game = type(start)

    @seeded
    @given(st.text() | damaged([str(p) for p in random_game(start, 1, most=30)]))
    def check(text):
        try:
            position = game.parse(text)
        except PositionError:
            return
        assert game.parse(str(position)) == position

    check()


@pytest.mark.parametrize("start", [Draughts(), Chess(), Go(4)], ids=str)
def test_any_text_gives_a_legal_move_or_an_illegal_move_error(start):
    @seeded
    @given(st.text() | damaged([start.move_name(move) for move in start.moves()]))
    def check(text):
        try:
            after = start.play(text)
        except IllegalMove:
            return
        assert after.last_move in start.moves()

    check()
