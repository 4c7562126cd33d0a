"""Learners' programs, as they wrote them."""

import ast
import re
from copy import deepcopy

import numpy as np
import programs
import pytest
from programs import story_of
from programs.learners import CALLS, after, boards, turn, worth

from oandx import ConnectFour, OandX, watch

CORRECT = [name for name in programs.NAMES if not name.startswith("bug_")]


def told(name, **options):
    return story_of(*programs.call(name), **options)


def words(story):
    return [step.sentence for step in story.steps]


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_program_gives_its_own_result_and_no_fault(name):
    function, *args = programs.call(name)
    stepper = watch(*programs.call(name))
    assert stepper.result == function(*args)
    assert stepper.faults == []
    assert len(stepper.tree) > 4
    assert "<img" in stepper._repr_html_()


@pytest.mark.parametrize("name", [name for name in CALLS if name in CORRECT])
def test_on_any_board_all_that_is_said_is_true(name):
    middle = 0.5 if name == "half_for_a_draw" else 0
    for cells in boards(6, [1, 2, 3, 4], seed=len(name)):
        story = story_of(*CALLS[name](programs.run(programs.source(name)), cells))
        assert story.faults == []
        reached = {story.root: cells}
        for node in story.nodes:
            if node.parent:
                reached[node] = after(reached[node.parent], node.move)
            if node.position is None:
                continue
            assert "".join(node.position.cells) == reached[node]
            assert node.player == turn(reached[node])
            if node.whose and not node.bound:
                for_x = np.sign(node.value - middle) * (1 if node.whose == "X" else -1)
                assert for_x == worth(reached[node])


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        (
            "depth_counts_up",
            "X has won: a terminal state. This call returns +10 for X.",
        ),
        ("lower_case_count", "O tries move 6, and calls fill on the position"),
        (
            "space_grid_undo_depth",
            "O has won: a terminal state. This call returns +10 for O.",
        ),
        ("space_grid_undo_depth", "the call returns (0, 2), which is move 2."),
        ("global_dictionary", "the call returns 3, which is move 2."),
        ("score_and_move", "X takes the largest of the 3 negated values"),
        ("class_flat_list", 'returns +3 for X, as part of {"square": 6, "score": 3}.'),
        (
            "row_column_score",
            "Player 1 has won: a terminal state. This call returns +1 for player 1",
        ),
        ("textbook_alpha_beta", "α is 1 and β is 0, so the window has closed"),
        ("fail_hard", "The value has reached β: a cut-off."),
        ("callable_negamax", "Searcher is asked about this position, with player 1"),
        ("callable_negamax", "The depth limit is reached, so the call returns"),
        ("half_for_a_draw", "This position was met before"),
        ("connect_four_grid", "Player 2 tries column 4, and calls minimax"),
        ("chess_board", "White has tried 5 moves, and the call returns exd5."),
        ("pruned_leaves", "α is 6 and β is 2, so the window has closed."),
        ("index_into_leaves", "takes the smallest of the 2 values, and returns 1."),
        ("win_test_in_loop", "moves: it makes no call for the other."),
        ("fibonacci", "fib(4) returns 3, after 2 calls."),
        ("taught", "After line 6, value is now +1 for X."),
    ],
)
def test_what_is_said(name, sentence):
    assert any(sentence in each for each in words(told(name)))


@pytest.mark.parametrize("name", ["fibonacci", "hanoi", "merge_sort", "queens"])
def test_nothing_is_said_of_a_game_where_there_is_none(name):
    said = " ".join(words(told(name)))
    assert not re.search("α|to move|tries|largest|smallest|guess", said)


BAIT = ["depth", "alpha", "beta", "choose_move", "board", "maximising", "a", "b"]


def renamed(text):
    """The program with misleading names for its functions and variables."""
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    methods = [method for each in classes for method in each.body]
    kinds = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}
    uses = [(n, kinds[type(n)]) for n in nodes if type(n) in kinds and n not in methods]
    made = [
        getattr(node, field)
        for node, field in uses
        if not isinstance(getattr(node, "ctx", None), ast.Load)
    ]
    own = [name for name in dict.fromkeys(made) if not name.isupper()]
    new = [*BAIT, *(f"name{n}" for n in range(len(own)))]
    names = dict(zip(reversed(own), new, strict=False))
    for node, field in uses:
        setattr(node, field, names.get(getattr(node, field), getattr(node, field)))
    for node in nodes:
        if isinstance(node, ast.Global):
            node.names = [names[name] for name in node.names]
    return ast.unparse(tree), names


@pytest.mark.parametrize("name", programs.NAMES)
def test_new_names_change_only_the_names(name):
    text = ast.unparse(ast.parse(programs.source(name)))
    other, names = renamed(text)
    first, second = (story_of(*programs.run(each)["CALL"]) for each in (text, other))
    for before, now in zip(words(first), words(second), strict=True):
        pairs = zip(re.split(r"(\w+)", before), re.split(r"(\w+)", now), strict=True)
        assert all(new in (old, names.get(old)) for old, new in pairs), (before, now)


class Sheet:
    def __init__(self, cells):
        self.cells = cells


def endings(board, read, build):
    cells = list(read(board))
    free = [i for i, cell in enumerate(cells) if cell in (" ", 0)]
    total = 0
    for i in free:
        mark = "XO"[len(free) % 2 == 0] if cells[i] == " " else (-1, 1)[len(free) % 2]
        total += endings(build([*cells[:i], mark, *cells[i + 1 :]]), read, build)
    return total or 1


TEXT, NUMBERS = "XOXOXX  O", [1, -1, 1, -1, 1, 1, 0, 0, -1]


@pytest.mark.parametrize(
    ("cells", "read", "build"),
    [
        (TEXT, list, list),
        (TEXT, list, "".join),
        (TEXT, dict.values, lambda c: dict(enumerate(c, 1))),
        (TEXT, lambda b: b.cells, Sheet),
        (NUMBERS, lambda b: sum(b, []), lambda c: [c[:3], c[3:6], c[6:]]),
        (NUMBERS, np.ravel, lambda c: np.array(c).reshape(3, 3)),
    ],
)
def test_a_board_in_any_form_is_one_of_ours(cells, read, build):
    marks = {"X": 1, "O": -1} if cells is NUMBERS else None
    stepper = watch(endings, build(list(cells)), read, build, marks=marks)
    assert (len(stepper.tree), stepper.result) == (5, 2)
    assert (
        stepper.tree.nodes[(1,)].items()
        >= {
            "position": OandX.parse("XOX/OXX/.OO"),
            "player": "X",
            "move": 7,
            "value": 1,
        }.items()
    )


def test_numbers_are_not_taken_for_x_and_o_unless_that_is_said():
    root = told("row_column_score").root
    assert (root.position, root.player, root.grid.cells[0]) == (None, "player 1", "−1")
    root = told("row_column_score", marks={"X": -1, "O": 1}).root
    assert (root.position, root.whose) == (OandX.parse("XX./.O./OX."), "O")


def test_a_connect_four_grid_is_stood_up():
    root = told("connect_four_grid", marks={"X": 1, "O": 2}).root
    assert root.position.cells == ConnectFour.parse("11223").cells
    assert root.best.move == 4


def test_the_line_that_wins_on_a_larger_board_is_learnt():
    lines = OandX((4, 4), 3).lines

    def search(cells, mark):
        if any({cells[n] for n in line} in ({"X"}, {"O"}) for line in lines):
            return -1
        boards = [
            cells[:n] + mark + cells[n + 1 :] for n in range(16) if cells[n] == "."
        ]
        return max((-search(b, "XO"[mark == "X"]) for b in boards), default=0)

    story = story_of(search, "XX.OOO.XXXOOO..X", "X")
    assert story.root.position.k == 3
    assert "X has won: a terminal state. This call returns −1 for O." in words(story)


def test_a_call_that_makes_the_move_it_is_handed_is_not_blamed():
    def search(cells, cell, mark):
        cells[cell] = mark
        free = [n for n in range(9) if cells[n] == " "]
        value = -max((search(cells, n, "XO"[mark == "X"]) for n in free), default=0)
        cells[cell] = " "
        return value

    stepper = watch(search, list("XOXOX    "), 8, "O")
    assert (len(stepper.tree), stepper.faults) == (16, [])


def test_the_board_can_be_named():
    def search(mine, yours, left):
        if left:
            cell = mine.index(".")
            search(
                *(b[:cell] + "XO"[left % 2] + b[cell + 1 :] for b in (mine, yours)),
                left - 1,
            )

    given = ("XO.......", "XO.....OX", 2)
    assert story_of(search, *given).root.text == "XO./.../..."
    assert story_of(search, *given, board="yours").root.text == "XO./.../.OX"
    assert story_of(search, *given, board="left").root.text == "2"
    with pytest.raises(ValueError, match="has: mine, yours, left"):
        watch(search, *given, board="cells")


@pytest.mark.parametrize("limit", [20, 45, 70])
@pytest.mark.parametrize(
    ("name", "state"),
    [
        ("space_grid_undo_depth", lambda v: v["CALL"][1]),
        ("global_dictionary", lambda v: v["board"]),
        ("class_flat_list", lambda v: v["CALL"][0].__self__.cells),
        ("callable_negamax", lambda v: vars(v["CALL"][1])),
        ("fail_hard", lambda v: v["CALL"][0].__self__.sheet.rows),
        ("chess_board", lambda v: (v["CALL"][1].fen(), v["CALL"][1].move_stack)),
    ],
)
def test_after_a_stop_the_board_is_as_it_was(name, state, limit):
    variables = programs.run(programs.source(name))
    before = deepcopy(state(variables))
    story = story_of(*variables["CALL"], limit=limit)
    assert story.notice.startswith("Stopped")
    assert (state(variables), story.faults) == (before, [])


def test_a_list_of_results_that_grows_is_no_board():
    def orders(done, left, found):
        if not left:
            found.append(done)
        for item in left:
            orders([*done, item], [each for each in left if each != item], found)

    stepper = watch(orders, [], [1, 2, 3], [])
    assert [grid for _, grid in stepper.tree.nodes("grid")] == [None] * 16
    assert "<img" in stepper._repr_html_()


def met_before(*call):
    return [each for each in watch(*call).sentences if "met before" in each]


def test_a_call_with_another_list_was_not_met_before():
    def holds(items, wanted):
        return items[0] == wanted or holds(items[1:], wanted)

    def queens(row):
        for column in range(4):
            if all(abs(column - c) not in (0, row - r) for r, c in enumerate(placed)):
                placed.append(column)
                queens(row + 1)
                placed.pop()

    placed = []
    assert met_before(holds, list(range(12)), 2) == []
    assert met_before(holds, [0] * 30 + [1] + [0] * 30, 1) == []
    assert met_before(queens, 0) == []


def test_a_table_may_be_an_argument_or_belong_to_a_decorator():
    def with_table(n, table):
        if n not in table:
            table[n] = n if n < 2 else sum(with_table(n - k, table) for k in (1, 2))
        return table[n]

    def remember(function):
        def wrapper(n):
            if n not in table:
                table[n] = function(n)
            return table[n]

        table = {}
        return wrapper

    @remember
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    # Each number from 2 to 18 is asked for twice, and searched once.
    assert len(met_before(with_table, 20, {})) == len(met_before(fib, 20)) == 17


def test_a_result_too_long_to_print():
    def huge(n):
        big = 10**5000
        return huge(n - 1) if n else big

    stepper = watch(huge, 1)
    assert "10⁵⁰⁰⁰" in stepper.sentences[-1]
    assert "<img" in stepper._repr_html_()
