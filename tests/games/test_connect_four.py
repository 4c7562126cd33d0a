import pickle
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oandx import ConnectFour, GameOver, IllegalMove, PositionError
from oandx.games.connect_four import CELL_BITS, started_lines


def random_games(count):
    """Every position of some random games."""
    rng = Random(4)
    for _ in range(count):
        board = ConnectFour()
        while board.outcome() is None:
            board = board.play(rng.choice(board.moves()))
            yield board


def plain_grid(columns):
    """The same board built with lists, as {(row, column): disc}."""
    grid = {}
    for turn, column in enumerate(columns):
        row = max(row for row in range(6) if (row, int(column) - 1) not in grid)
        grid[row, int(column) - 1] = "XO"[turn % 2]
    return grid


def plain_winner(grid):
    directions = [(0, 1), (1, 0), (1, 1), (1, -1)]
    for (row, column), (down, across) in product(grid, directions):
        line = {grid.get((row + n * down, column + n * across)) for n in range(4)}
        if len(line) == 1:
            return line.pop()
    return "draw" if len(grid) == 42 else None


def test_positions_after_each_ply_match_oeis_a212693():
    level, counts = {ConnectFour()}, []
    for _ in range(7):
        level = {board.play(move) for board in level for move in board.moves()}
        counts.append(len(level))
    assert counts == [7, 49, 238, 1120, 4263, 16422, 54859]


def test_the_bits_agree_with_a_plain_grid():
    for board in random_games(100):
        grid = plain_grid(str(board))
        cells = tuple(grid.get(place, ".") for place in product(range(6), range(7)))
        assert board.cells == cells
        assert board.winner() == plain_winner(grid)
        with_room = [column + 1 for column in range(7) if cells[column] == "."]
        assert list(board.moves()) == ([] if board.winner() else with_room)
        assert sorted(board.ordered_moves()) == list(board.moves())
        won = [board.winner()] * 4 if board.outcome() else []
        assert [cells[cell] for cell in board.winning_line] == won
        assert -1 < board.heuristic() < 1
        assert ConnectFour.parse(str(board)) == board


def test_started_lines_agree_with_a_count_of_cells():
    for board in random_games(30):
        cells = board.cells
        x, o = (
            sum(bit for bit, cell in zip(CELL_BITS, cells, strict=True) if cell == mark)
            for mark in "XO"
        )
        not_upright = [line for line in board.lines if line[1] - line[0] != 7]
        marks = [[cells[cell] for cell in line] for line in not_upright]
        expected = sum(line.count("X") >= 2 and "O" not in line for line in marks)
        assert started_lines(x, o) == expected


def test_what_a_board_shows():
    board = ConnectFour.parse("4455667")
    assert (board.winner(), board.outcome(), board.player) == ("X", -1, "O")
    assert (board.last_move, board.winning_line) == (7, (38, 39, 40, 41))
    assert len(set(board.lines)) == 69
    assert ConnectFour().last_move is None
    assert pickle.loads(pickle.dumps(board)) == eval(repr(board)) == board


def test_a_full_board_without_a_line_is_a_draw():
    columns = "121212" + "343434" + "565656" + "212121" + "434343" + "656565" + "7" * 6
    assert plain_winner(plain_grid(columns)) == "draw"
    assert ConnectFour.parse(columns).outcome() == 0


def test_the_order_of_moves_is_no_part_of_equality():
    assert len({ConnectFour.parse("123"), ConnectFour.parse("321")}) == 1
    assert ConnectFour.parse("12") != ConnectFour.parse("21")


def test_only_mirror_images_share_a_key():
    owners = {}
    for board in random_games(100):
        mirror = ConnectFour.parse([8 - int(column) for column in str(board)])
        assert board.canonical() == mirror.canonical()
        assert owners.setdefault(board.canonical(), board) in (board, mirror)


def test_candidates_are_a_win_or_else_the_moves_that_do_not_lose_at_once():
    def wins(board):
        return {move for move in board.moves() if board.play(move).outcome() == -1}

    for board in random_games(60):
        candidates = set(board.candidate_moves())
        safe = {move for move in board.moves() if not wins(board.play(move))}
        assert bool(candidates) == (board.outcome() is None)
        if wins(board):
            assert candidates <= wins(board) and board.is_forced()
        elif safe:
            assert candidates == safe


@pytest.mark.parametrize(
    "text",
    ["4 4 5 5", "4,4,5,5\n", "44 55", "4-4-5-5", "4 - 4 - 5 - 5", "[4, 4, 5, 5]"]
    + ["\ufeff4455\r\n", "“4455”", "４４５５", "4;4;5;5;", "4455.", 4455, [4, 4, 5, 5]],
)
def test_ways_to_type_a_game(text):
    assert str(ConnectFour.parse(text)) == "4455"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4444444", "Move 7 .* column 4 is full"),
        ("0334", "columns count from 1"),
        ("448", "Move 3 is in column 8"),
        ("44556671", "Move 8 .*X has won"),
        ("d4", "'d' is not a column"),
        ("4455 -1", "'-' is not a column"),
        ("4,,5", "missing"),
        ("4 " * 1_000_001, "too long"),
        (None, "not a game"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(PositionError, match=cause):
        ConnectFour.parse(text)


@settings(derandomize=True, deadline=None)
@given(st.text() | st.text("01234567 ,-"))
def test_any_text_gives_a_position_or_a_position_error(text):
    try:
        board = ConnectFour.parse(text)
    except PositionError:
        return
    assert ConnectFour.parse(str(board)) == board


@pytest.mark.parametrize("move", [0, 8, -1, "4", 4.0, True, None, [4]])
def test_a_move_must_be_a_column(move):
    with pytest.raises(IllegalMove, match="from 1 to 7"):
        ConnectFour().play(move)


def test_no_move_after_the_end():
    with pytest.raises(GameOver, match="X has won"):
        ConnectFour.parse("4455667").play(1)
