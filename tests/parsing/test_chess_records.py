from random import Random

import chess
import chess.pgn
import chess.variant
import pytest

from oandx import Chess, PositionError

OPEN_GAME = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"
ROOK = "6k1/5ppp/8/8/8/8/8/1R4K1 w - -"
TAGS = '[Event "The "Open"; round 1"]\n[Result "1/2-1/2"]\n'


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5 2. Nf3",
        "1.e4 e5 2.Nf3 *",
        "e4, e5, Nf3.",
        "1. e4 = e5 +/- 2. Nf3 ±",
        "1 e2-e4 e7e5 2 Ng1-f3!?",
        "1. e4 1… e5 2. ♘f3 ½–½",
        f"{TAGS}\n1. e4 {{[%clk 0:03:00] d4?}} 1... e5 $1 2. Nf3 1/2-1/2\n",
        f"\ufeff{TAGS}\n\n\n1. e4 e5\n\n2. Nf3 ; Nc6 next\n".replace("\n", "\r\n"),
        f"{TAGS.replace(chr(10), ' ')} 1. e4 (1. d4 d5 (1... f5)) e5 2. Nf3 (2. f4)",
        '[SetUp "1"]\n'
        '[FEN "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1"]'
        "\n\n1... e5 2. Nf3",
        f'[Event "?"]\n[fen "{OPEN_GAME}"]',
        "```pgn\n1. e4 e5 2. Nf3\n```",
    ],
)
def test_ways_to_write_a_game(text):
    assert Chess.parse(text).fen() == OPEN_GAME


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. e4 e5 2. nf3", "'nf3' is not a move"),
        ("1. e4 e5 2. Sf3", "'Sf3' is not a move"),
        ("1. e4 e5 2. Nf3 and so on", "'and' is not a move"),
        ("1. e4 e5 2. Nf33", "'Nf33' is not a move"),
        ("1. e4 -- 2. d4", "'--' is not a move"),
        ("1. e4 {never closed e5", "'{never' is not a move"),
        ("1. e4 e5 2. Nf5 Nc6", "Move 2. 'Nf5' cannot be played. No white knight"),
        ("1. e4 e5 3. Bc4", 'where "2." is due'),
        ("1... e3", 'where "1." is due'),
        ("1. e4 (1. d4 e5", "not closed"),
        ("1. e4 ) e5", "out of place"),
        ("(1. d4) 1. e4", "FEN"),
        ("1. e4 e5 * 1. d4", "one game at a time"),
        (f"{TAGS}1. e4\n\n{TAGS}1. d4", "one game at a time"),
        ('[Variant "Atomic"]\n1. e4', "not plain chess"),
        ('[SetUp "1"]\n1. e4', "FEN tag"),
        (TAGS, "no moves"),
        ("1. f3 e5 2. g4 Qh4# 3. a3", "checkmate"),
        (f"{ROOK} moves b1b8;", "two whole numbers"),
        (f"{ROOK} 0 1 Rb8;", "two whole numbers"),
        (f"{ROOK} bm Rb8;\n{ROOK} bm Rb8;", "two whole numbers"),
        (f"{ROOK} 3 9 hmvc 4;", "two whole numbers"),
        (f"{ROOK} hmvc many;", "two whole numbers"),
        (OPEN_GAME.replace("KQkq", "KKkq"), "castling"),
        ("startpos5", "not the start of a FEN"),
        (f"https://example.org/?fen={ROOK}&moves=Rb8", "more than a position"),
        (chess.Board(chess960=True), "variant"),
        (chess.variant.AtomicBoard(), "variant"),
        (chess.Board(None), "no king"),
    ],
)
def test_what_is_not_understood_is_named(text, cause):
    with pytest.raises(PositionError, match=cause):
        Chess.parse(text)


@pytest.mark.parametrize(
    ("notes", "counters"),
    [
        (" bm #1; 00:03;", "0 1"),
        (" bm Rb8#", "0 1"),
        (' c4 "1/2-1/2; hmvc 7"; fmvn 30;', "0 30"),
        (" hmvc 7; fmvn 30; a last remark", "7 30"),
        (" 7 30 bm Rb8;", "7 30"),
        (" 7 30 ;D1 19 ;D2 130", "7 30"),
        (";id 4", "0 1"),
    ],
)
def test_notes_on_an_epd_line(notes, counters):
    assert Chess.parse(ROOK + notes).fen() == f"{ROOK} {counters}"


def random_board(seed):
    rng, board = Random(seed), chess.Board()
    for _ in range(rng.randrange(1, 120)):
        if moves := list(board.legal_moves):
            board.push(rng.choice(moves))
    return board


@pytest.mark.parametrize("seed", range(10))
def test_the_librarys_games_go_in_and_standard_fen_comes_out(seed):
    board = random_board(seed)
    position = Chess.parse(board)
    assert position.fen() == board.fen() and position.last_move == board.peek()
    assert Chess.parse(str(chess.pgn.Game.from_board(board))) == position
    board.pop()
    assert position.fen() != board.fen()


@pytest.mark.parametrize("seed", range(10))
def test_a_stray_word_never_gives_another_position(seed):
    rng, board = Random(seed), random_board(seed)
    moves = chess.Board().variation_san(board.move_stack)
    for text in (board.fen(), moves):
        for stray in ("Q7:", "1.", "depth=4", "black", "(a)", "white to move", "#3"):
            words = text.split()
            words.insert(rng.choice([0, len(words), rng.randrange(len(words))]), stray)
            try:
                assert Chess.parse(" ".join(words)).fen() == board.fen()
            except PositionError as error:
                assert str(error)


def test_a_game_may_go_on_past_a_draw_that_no_one_claimed():
    shuffle = "Nf3 Nf6 Ng1 Ng8 " * 2
    assert Chess.parse(shuffle).ending() == "third repetition"
    position = Chess.parse(f"{shuffle} Nc3 Nc6")
    assert position.outcome() is None and Chess.parse(str(position)) == position


def test_a_board_changed_by_hand_is_read_as_it_stands():
    board = chess.Board()
    board.push_san("Nf3")
    board.turn = chess.WHITE
    assert Chess.parse(board).fen() == board.fen()
