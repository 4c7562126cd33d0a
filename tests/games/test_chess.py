import random

import chess
import pytest

from oandx import Chess, GameOver, IllegalMove, lookahead, perft
from oandx.engine.chess_tactics import checks, good_captures, skip_turn

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"
START = chess.STARTING_FEN


def played(position, moves):
    for move in moves.split():
        position = position.play(move)
    return position


@pytest.mark.parametrize(
    ("fen", "counts"),  # chessprogramming.org/Perft_Results
    [
        (START, [20, 400, 8902, 197281]),
        (KIWIPETE, [48, 2039, 97862]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [14, 191, 2812, 43238]),
    ],
)
def test_perft_matches_the_published_counts(fen, counts):
    position = Chess.parse(fen)
    assert [perft(position, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("seed", range(12))
def test_games_full_of_repetition_end_when_the_library_says(seed):
    fen = [KIWIPETE, "r3k3/2p5/8/3P4/8/8/8/4K2R b Kq -", "7k/8/8/8/8/8/1r6/KN6 w - -"]
    rng, board = random.Random(seed), chess.Board(fen[seed % 3])
    position = Chess.parse(board.fen())
    while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
        assert position.outcome() is None
        assert position.moves() == tuple(board.legal_moves)
        move = rng.choice(position.moves())
        if len(board.move_stack) >= 2 and rng.random() < 0.7:
            own = board.move_stack[-2]
            back = chess.Move(own.to_square, own.from_square)
            move = back if back in position.moves() else move
        position = position.play(move)
        board.push(move)
        assert Chess.parse(str(position)) == position
    assert position.outcome() == (-1 if board.is_checkmate() else 0)
    assert str(position).startswith(board.fen())


@pytest.mark.parametrize(
    ("fen", "moves", "ending", "winner"),
    [
        (START, "f3 e5 g4 Qh4#", "checkmate", "black"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", "stalemate", "draw"),
        (START, "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8", "third repetition", "draw"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", "fifty-move rule", "draw"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", "checkmate", "white"),
        ("7k/8/8/8/8/8/1r6/KN6 w - -", "Kxb2", "too few pieces to give mate", "draw"),
    ],
)
def test_each_way_for_the_game_to_end(fen, moves, ending, winner):
    end = played(Chess.parse(fen), moves)
    assert (end.ending(), end.winner(), end.moves()) == (ending, winner, ())
    assert end.in_check == (ending == "checkmate")
    with pytest.raises(GameOver, match=ending):
        end.play("a1a2")


def test_a_position_with_other_castling_rights_is_not_a_repetition():
    shuffled = played(Chess.parse("4k3/8/8/8/8/8/8/4K2R w K -"), "Rh2 Kd8 Rh1 Ke8 " * 2)
    assert shuffled.outcome() is None
    assert played(shuffled, "Rh2").ending() == "third repetition"


def test_moves_have_two_written_forms():
    position = played(Chess(), "e4 E7E5 g1-f3")
    assert str(position.last_move) == "g1f3"
    assert position.move_name(chess.Move.from_uci("b8c6")) == "Nc6"
    assert (position.pieces["f3"], position.pieces["e5"]) == ("N", "p")
    assert len(position.pieces) == 32 and "e2" not in position.pieces
    for castle in ("O-O", "0-0", "o-o", "e1g1"):
        assert Chess.parse(KIWIPETE).play(castle).pieces["f1"] == "R"
    for promote in ("a8=N", "a8N", "a7a8n"):
        assert Chess.parse("7k/P7/8/8/8/8/8/K7 w - -").play(promote).pieces["a8"] == "N"


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        (START, "e4e5", "no piece on e4"),
        (START, "e7e5", "is black, but white is to move"),
        (START, "a1a2", "already a white piece on a2"),
        (START, "a1a5", "cannot jump"),
        (START, chess.Move.from_uci("e2e5"), "A pawn goes"),
        (START, "Nf5", "No white knight"),
        (START, "e2e4q", "Only a pawn that reaches"),
        (START, "O-O", "between the king and the rook"),
        (START, chess.Move.null(), "not a chess move"),
        (START, "--", "not a chess move"),
        (START, 12, "not a chess move"),
        ("7k/P7/8/8/8/8/8/K7 w - -", "a8", "a7a8q"),
        ("4r2k/8/8/8/8/8/4N3/4K3 w - -", "Nc3", "would put the white king in check"),
        ("4r2k/8/8/8/8/8/P7/4K3 w - -", "a2a3", "does not save it"),
        ("k4r2/8/8/8/8/8/8/4K2R w K -", "e1g1", "through check"),
        ("k7/8/8/8/8/8/8/4K2R w - -", "O-O", "never moved"),
        ("k7/8/8/8/8/8/8/1N2KN2 w - -", "Nd2", "More than one"),
    ],
)
def test_an_illegal_move_is_told_its_rule(fen, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        Chess.parse(fen).play(move)


def test_the_heuristics_on_a_position_worked_out_on_paper():
    position = Chess.parse("7k/7p/8/8/3P4/8/8/KN6 w - -")
    assert position.piece_count() == (4 - 1) / (4 + 1 + 1)
    assert position.mobility() == (6 - 4) / (6 + 4 + 1)
    assert position.centre() == 2 / 3
    assert position.advancement() == 2 / 3
    assert position.heuristic() > 0


def test_the_heuristics_favour_neither_colour():
    mirrored = Chess.parse(chess.Board(KIWIPETE).mirror().fen())
    for name in ("piece_count", "mobility", "centre", "advancement", "heuristic"):
        assert getattr(mirrored, name)() == getattr(Chess.parse(KIWIPETE), name)()


def test_captures_start_with_the_biggest_prize_and_the_smallest_taker():
    position = Chess.parse("7k/8/8/pP1q4/4P3/8/8/1K1R4 w - a6")
    assert [str(move) for move in position.captures()] == ["e4d5", "d1d5", "b5a6"]


@pytest.mark.parametrize("seed", range(8))
def test_the_quick_ways_agree_with_the_library(seed):
    fens = [KIWIPETE, "r3k2r/1P4P1/8/2pP4/1p6/8/P1p3p1/R3K2R w KQkq c6"]
    rng, board = random.Random(seed), chess.Board(fens[seed % 2])
    position = Chess.parse(board.fen())
    while position.outcome() is None and board.ply() < 80:
        assert position.in_check == board.is_check()
        assert position.heuristic() == Chess.parse(board.mirror().fen()).heuristic()
        captures, checking = set(good_captures(position)), set(checks(position))
        assert captures | checking <= set(board.legal_moves) and not captures & checking
        for move in list(board.legal_moves):
            takes = board.is_capture(move)
            plain = not (move.promotion or board.is_castling(move))
            board.push(move)
            assert position.play(move).fen() == board.fen()
            if plain:
                gives_check = move.to_square in board.checkers()
                assert (move in checking) == (gives_check and not takes)
            board.pop()
            if plain and takes and board.piece_type_at(move.from_square) == chess.PAWN:
                assert move in captures
        board.push(rng.choice(list(board.legal_moves)))
        position = position.play(board.peek())


@pytest.mark.parametrize(
    ("fen", "good"),
    [
        ("7k/8/4p3/3p4/8/8/8/K2Q4", []),  # A queen for a pawn.
        ("7k/8/8/3p4/8/8/8/K2Q4", ["d1d5"]),
        ("3r3k/8/8/3p4/8/8/3R4/K7", []),
        ("3r3k/8/8/3p4/8/8/3R4/K2R4", ["d2d5"]),  # The rook behind takes back.
        ("8/8/4k3/3p4/8/8/3R4/K2R4", ["d2d5"]),  # The king dare not.
        ("7k/1P6/8/8/8/8/8/K7", ["b7b8q"]),
    ],
)
def test_a_good_capture_loses_nothing_in_the_exchange(fen, good):
    assert [str(move) for move in good_captures(Chess.parse(f"{fen} w - -"))] == good


def test_a_turn_is_skipped_only_where_having_to_move_is_no_harm():
    assert skip_turn(played(Chess(), "e4")).player == "white"
    assert skip_turn(played(Chess(), "e4 f5 Qh5")) is None
    assert skip_turn(Chess.parse("r6k/8/8/8/8/8/1P6/1K6 w - -")) is None


def test_lookahead_sees_each_mate_in_two_after_its_key_move(outside_data):
    lines = (outside_data / "chess" / "wac_mate_in_2.epd").read_text().strip()
    assert len(lines.splitlines()) == 16
    for line in lines.splitlines():
        key_move = chess.Board.from_epd(line)[1]["bm"][0]
        assert lookahead(Chess.parse(line).play(key_move), 2, Chess.piece_count) == -1


def test_every_test_position_can_be_read(outside_data):
    lines = (outside_data / "chess" / "wacnew.epd").read_text().strip().splitlines()
    expected = [chess.Board.from_epd(line)[0].fen() for line in lines]
    assert [str(Chess.parse(line)) for line in lines] == expected
    assert len(lines) == 300
