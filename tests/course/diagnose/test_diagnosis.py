"""`diagnose` on programs in many styles, judged by a solver written here."""

import builtins
import linecache
import random
import re
from contextlib import suppress
from functools import cache
from itertools import product
from pathlib import Path
from textwrap import dedent
from types import MappingProxyType

import nbformat
import numpy as np
import pytest

from oandx import OandX, diagnose

X_TURN, O_TURN = "XO..X...O", "XO..X...."
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
NAMES = [f"{row}-{column}" for row in ("top", "mid", "low") for column in "LMR"]


@cache
def values(cells, mover):
    """What each move is worth to its maker."""
    found = {}
    for n in (n for n in range(9) if cells[n] == "."):
        after = cells[:n] + mover + cells[n + 1 :]
        won = any(all(after[int(i)] == mover for i in line) for line in LINES)
        replies = {} if won else values(after, "XO"[mover == "X"])
        found[n] = 1 if won else -max(replies.values(), default=0)
    return found


def solved():
    """Every board's best moves and value. `diagnose` would clear a cache each call."""
    boards = ("".join(cells) for cells in product("XO.", repeat=9))
    fair = [board for board in boards if abs(board.count("X") - board.count("O")) < 2]
    worths = {key: values(*key) for key in product(fair, "XO")}
    tops = {key: max(worth.values(), default=0) for key, worth in worths.items()}
    moves = {k: tuple(n for n, v in worths[k].items() if v == tops[k]) for k in tops}
    return MappingProxyType(moves), MappingProxyType(tops)


BEST, WORTH = solved()


def best(cells, mover="O"):
    return BEST["".join(cells).replace(" ", "."), mover][0]


def flat(cells, x="X", o="O", blank=" "):
    return [{"X": x, "O": o, ".": blank}[cell] for cell in cells]


def rows(*arguments):
    cells = flat(*arguments)
    return [cells[:3], cells[3:6], cells[6:]]


def numbered(cells):
    return [n if cell == "." else cell for n, cell in enumerate(cells)]


def stop(prompt=""):
    raise KeyboardInterrupt


def run(source, names):
    """Run it as a notebook would, and press stop if it starts a game."""
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(builtins, "input", stop)
        exec(compile(source, file, "exec"), names)
    return names


def pasted(name, old="", new=""):
    own = Path(__file__).parent / "choosers" / f"{name}.py"
    shared = Path(__file__).parents[2] / "programs" / own.name
    source = (own if own.exists() else shared).read_text("utf-8")
    assert old in source
    names = {"rows": rows, "flat": flat, "numbered": numbered, "np": np, "NAMES": NAMES}
    names |= {"X_TURN": X_TURN, "O_TURN": O_TURN, "diagnose": diagnose}
    return run(source.replace(old, new), names | {"__name__": __name__})


def follow_advice(feedback, names, *edits):
    """Run the wrapper that the feedback shows."""
    code = dedent(re.search(r"    def \w+\(.*\n    result", str(feedback), re.S)[0])
    for old, new in edits:
        code = code.replace(old, new)
    return run(code, names)["result"]


CALLS = {
    "none_grid_max_min": "minimax, rows(O_TURN, 'X', 'O', None)",
    "space_grid_undo_depth": "best_move, rows(O_TURN)",
    "class_flat_list": "lambda cells: Game(cells).search('X'), flat(X_TURN)",
    "ten_list_game_loop": "computer, [' ', *flat(O_TURN)]",
    "global_dictionary": "move_on, dict(enumerate(flat(X_TURN), 1))",
    "string_new_board": "reply, 'xo--x----'",
    "row_col_score": "search, rows(O_TURN, -1, 1, 0), marks={'X': -1, 'O': 1}",
    "own_numbers": "lambda spots: minimax(spots, 'O'), numbered(O_TURN)",
    "counting_class": "lambda text: Board(text).best(), O_TURN",
    "rules_of_thumb": "pick, dict(zip(NAMES, flat(O_TURN)))",
    "bug_root_calls_same_side": "minimax, rows(X_TURN, 'X', 'O', None)",
    "bug_searches_for_wrong_player": (
        "computer_move, flat(O_TURN, 1, 2, 0), marks={'X': 1, 'O': 2}"
    ),
    "bug_numpy_win_by_threshold": (
        "lambda grid: search(grid, 2), np.array(rows(O_TURN, 1, 2, 0)),"
        "marks={'X': 1, 'O': 2}"
    ),
}
RIGHT = {
    "none_grid_max_min": "It returns a row and a column, counted from 0.",
    "space_grid_undo_depth": "plays O, and X began",
    "class_flat_list": "`answer['square']` is a cell from 0 to 8",
    "ten_list_game_loop": "It returns a cell from 1 to 9.",
    "global_dictionary": "It also reads `board`",
    "string_new_board": "It returns the board after its move.",
    "row_col_score": "`answer[0], answer[1]` is a row and a column",
    "own_numbers": "`answer.index` is a cell from 0 to 8",
    "counting_class": "`answer[1]` is a row and a column",
}
BUGS = [
    ("bug_root_calls_same_side", "", "", "max and min changing places"),
    ("bug_searches_for_wrong_player", "", "", "for the wrong player"),
    ("bug_numpy_win_by_threshold", "", "", "a poor move"),
    ("rules_of_thumb", "", "", "a poor move"),
    ("space_grid_undo_depth", "0, False)", "0, True)", "moving twice"),
    ("space_grid_undo_depth", "score > top", "-score > top", "a poor move"),
    (
        "space_grid_undo_depth",
        "top, where = -100",
        "top, where = 0",
        "only when it wins",
    ),
    ("ten_list_game_loop", ', "357"', "", "the diagonal from the top right"),
    ("ten_list_game_loop", "else min(", "else max(", "opponent helps"),
    ("ten_list_game_loop", "return move", "return best", "a score in place"),
    ("ten_list_game_loop", "return move", "print(move)", "`return` missing"),
    ("ten_list_game_loop", '            bo[i] = " "\n', "", "leaves trial moves"),
    ("ten_list_game_loop", "time.sleep(2)", "while True: pass", "did not finish"),
    (
        "ten_list_game_loop",
        "time.sleep(2)",
        "while True:\n     try: sum(range(9))\n     except: pass",
        "did not finish",
    ),
    ("global_dictionary", 'get)] = "X"', 'get)] = "X"; 1 / 0', "ZeroDivisionError"),
    ("global_dictionary", "else min(best", "else max(best", "a poor move"),
    ("string_new_board", "return random.choice(", "return s or (", "one new mark"),
    ("string_new_board", "(-negamax", "(negamax", "a poor move"),
    ("string_new_board", "== lowest", "== lowest or random.random() < 0.01", "poor"),
    ("row_col_score", "score > best[2]", "score >= best[2]", "a poor move"),
    ("row_col_score", "-beta, -alpha", "-alpha, -beta", "a poor move"),
    ("own_numbers", '(max if mark == "O" else min)', "min", "a poor move"),
    ("counting_class", "else -self", "else self", "a poor move"),
]


def diagnosed(name, old="", new=""):
    return eval(f"diagnose({CALLS[name]})", pasted(name, old, new))


def slow_if(is_slow, *values):
    return pytest.param(*values, marks=[pytest.mark.slow] * is_slow)


# The rest search every board in full, and those that play X begin with the empty one.
QUICK = ("row_col_score", "own_numbers")
PLAY_X = ("bug_root_calls_same_side", "global_dictionary")


@pytest.mark.parametrize("name", [slow_if(name not in QUICK, name) for name in RIGHT])
def test_a_right_program_passes(name, capsys):
    feedback = diagnosed(name)
    assert feedback.passed, feedback
    assert feedback.position is None
    assert RIGHT[name] in str(feedback)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "name, old, new, said", [slow_if(bug[0] in PLAY_X, *bug) for bug in BUGS]
)
def test_a_wrong_program_is_shown_a_board(name, old, new, said, capsys):
    feedback = diagnosed(name, old, new)
    assert not feedback.passed
    assert said in str(feedback)
    assert type(feedback.position) is OandX
    assert feedback.watch().sentences
    assert capsys.readouterr().out == ""


def test_the_feedback_holds_the_stepper_and_names_the_first_fault():
    feedback = diagnosed("bug_numpy_win_by_threshold")
    (fault, *_), page = feedback.watch().faults, feedback._repr_html_()
    assert "play continues" in fault
    assert fault in str(feedback)
    assert "<details" in page
    assert "<script" in page
    assert "_Linked" not in page


@pytest.mark.parametrize(
    "name, board, moves",
    [
        slow_if(
            True, "bug_root_calls_same_side", "XOX/OX./O..", ("`(1, 2)`", "`(2, 2)`")
        ),
        ("bug_searches_for_wrong_player", "XOX/XOX/O..", ("`8`", "`7`")),
        ("bug_numpy_win_by_threshold", "X.O/OX./XXO", ("`(0, 1)`", "`(1, 2)`")),
    ],
)
def test_the_board_is_the_simplest_and_moves_are_in_its_notation(name, board, moves):
    feedback = diagnosed(name)
    assert feedback.position == OandX.parse(board)
    assert "Its move: {}".format(*moves) in str(feedback)
    assert f"A right move: {moves[1]}" in str(feedback)


def test_every_board_is_tried():
    seen = set()
    see = seen.add  # The set itself is out of reach, and so is not put back.

    def chooser(board):
        see(board)
        return best(board, "XO"[board.count(".") % 2 == 0])

    assert "all 2,423 boards with X to move" in str(diagnose(chooser, X_TURN))
    assert "all 2,097 boards with O to move" in str(diagnose(chooser, O_TURN))
    assert len(seen) == 4520


@pytest.mark.parametrize(
    "give, said",
    [
        (lambda n: str(n + 1), "a cell from 1 to 9"),
        (lambda n: np.int64(n), "a cell from 0 to 8"),
        (lambda n: "789456123"[n], "as on a keypad"),
        (lambda n: (n % 3, n // 3), "a column and then a row"),
        (lambda n: f"{n // 3 + 1} {n % 3 + 1}", "a row and a column, counted from 1"),
        (lambda n: "ABC"[n // 3] + "123"[n % 3], "a row's letter"),
        (lambda n: (n, 1), "`answer[0]` is a cell from 0 to 8"),
        (lambda n: {"r": n // 3, "score": 0, "c": n % 3}, "answer['r'], answer['c']"),
    ],
)
def test_forms_of_answer(give, said):
    feedback = diagnose(lambda board: give(best(board)), O_TURN)
    assert feedback.passed
    assert said in str(feedback)


def test_our_own_board():
    assert diagnose(lambda board: best(board.cells), OandX.parse(O_TURN)).passed


def plays_o(board):
    return best(board)


@pytest.mark.parametrize(
    "function, example, options, asks",
    [
        (plays_o, X_TURN, {}, "for X or for O?"),
        (plays_o, "." * 9, {}, "for X or for O?"),
        (plays_o, flat(O_TURN, 1, 2, 0), {}, 'marks={"X": 1, "O": 2}'),
        (plays_o, [0] * 9, {}, "Which value is X's"),
        (plays_o, "XXX......", {}, "No game reaches"),
        (plays_o, "XXXOO....", {}, "This game is over"),
        (plays_o, "." * 16, {}, "This board is 4 by 4"),
        (plays_o, 7, {}, "Where is the board"),
        (lambda b: (best(b), b.index(".")), O_TURN, {}, "Which part of the answer"),
        (lambda b: NAMES[best(b)], O_TURN, {}, "How should its answers be read"),
        (lambda b, mark: best(b, mark), O_TURN, {}, "your_function(b=..., mark=...)"),
        (
            lambda b: best(b, "XO"[b.count(".") % 2 == 0]),
            "." * 9,
            {"player": "O"},
            "does not show who begins",
        ),
        (
            lambda b: best(b.translate(str.maketrans("xoXO", "XO??")), "X"),
            "." * 9,
            {},
            "how your program writes its marks",
        ),
    ],
)
def test_a_doubt_is_a_question(function, example, options, asks):
    feedback = diagnose(function, example, **options)
    assert asks in str(feedback)
    assert (feedback.passed, feedback.position) == (False, None)
    with pytest.raises(ValueError, match="nothing to step through"):
        feedback.watch()


def test_a_move_made_with_the_wrong_mark():
    def marks_x(board):
        board[best(board)] = "X"

    assert "places an X on O's turn" in str(diagnose(marks_x, list(O_TURN)))


def test_the_player_can_be_stated():
    assert "plays O, and O began" in str(diagnose(plays_o, X_TURN, player="o"))
    assert diagnose(plays_o, X_TURN, player="X").position.player == "X"


@pytest.mark.slow
def test_the_wrapper_for_a_global_works_and_spares_the_board():
    names = pasted("global_dictionary")
    board, before = names["board"], set(names)
    feedback = diagnose(names["computer_move"], board)
    assert "global board" in str(feedback)
    assert follow_advice(feedback, names).passed
    assert names["board"] is board
    assert set(board.values()) == {" "}
    assert set(names) - before == {"choose", "result"}


@pytest.mark.slow
def test_the_wrapper_for_a_method_works():
    names = pasted("class_flat_list")
    game = names["game"] = names["Game"](flat(O_TURN))
    feedback = diagnose(game.search, game.cells)
    assert "game.cells = position" in str(feedback)
    assert follow_advice(feedback, names, ("...", '"O"')).passed
    assert game.cells == flat(O_TURN)


@pytest.mark.slow
def test_a_field_that_must_follow_the_board_is_kept_in_step():
    board = pasted("counting_class")["Board"]
    feedback = diagnose(board.best, board(O_TURN))
    assert feedback.passed
    assert "`position.made`, which was set to the number of marks" in str(feedback)


def test_chance_is_repeatable_and_left_as_it_was():
    state = random.getstate()

    def guess(board):
        return random.choice([n for n in range(9) if board[n] == "."])

    first, second = (str(diagnose(guess, O_TURN)) for _ in range(2))
    assert first == second
    assert "does not always give this answer" in first
    assert random.getstate() == state


@pytest.mark.parametrize(
    "arguments, options, error",
    [
        ((O_TURN, plays_o), {}, "The function comes first"),
        ((plays_o, O_TURN), {"player": "me"}, 'must be "X" or "O"'),
        ((plays_o, O_TURN), {"marks": [1, 2]}, "what stands for each player"),
    ],
)
def test_bad_arguments(arguments, options, error):
    with pytest.raises((TypeError, ValueError), match=error):
        diagnose(*arguments, **options)


def test_the_notebooks_program_has_the_fault_and_the_cure_that_it_says():
    path = Path(__file__).parents[3] / "notebooks" / "debug_your_own.ipynb"
    cells = [cell.source for cell in nbformat.read(path, 4).cells]
    program, call = cells[3], cells[5]
    cure = re.search(r"Change `(.*?)` to `(.*?)`", cells[-2]).groups()
    card = str(run(call, run(program, {"diagnose": diagnose}))["result"])
    assert card.startswith("`best_move` chooses a poor move") and "moving twice" in card
    quoted, number = re.search(r" +(.*)  # line (\d+) of minimax", card).groups()
    listing = program[program.index("def minimax") :].splitlines()
    assert listing[int(number) - 1].strip() == quoted
    names = run(program.replace(*cure), {"diagnose": diagnose})
    assert run(call, names)["result"].passed


LAST_MOVE = """
{start}
def human(board):
    global {names}
    {names} = eval(input())
def choose(board):
    if board.count(".") == 8:
        return 0 if {centre} else 4
    return {otherwise}
"""


@pytest.mark.parametrize(
    "start, names, centre, said",
    [
        ("last = None", "last", "last == 4", "a cell from 0 to 8"),
        ("last = -1", "last", "last == 5", "a cell from 1 to 9"),
        ("", "last", "last == (1, 1)", "a row and a column, counted from 0"),
        ("r = c = 0", "r, c", "r == c == 2", "the row of its opponent's last move"),
    ],
)
def test_a_chooser_may_read_its_opponents_last_move(start, names, centre, said):
    def diagnosis(otherwise):
        source = LAST_MOVE.format(
            start=start, names=names, centre=centre, otherwise=otherwise
        )
        return diagnose(run(source, {"best": best})["choose"], O_TURN)

    right, wrong = diagnosis("best(board)"), diagnosis("board.index('.')")
    assert right.passed and said in str(right)
    assert "a poor move" in str(wrong)


def test_a_misspelt_name_is_not_taken_for_the_last_move():
    source = LAST_MOVE.format(
        start="", names="last", centre="lats == 4", otherwise="best(board)"
    )
    feedback = diagnose(run(source, {"best": best})["choose"], O_TURN)
    assert "NameError" in str(feedback) and not feedback.passed


def test_a_mark_left_now_and_then_is_not_taken_for_its_move():
    def untidy(board):
        cell = best("".join(board).replace(" ", "."))
        if board[4] == "X":
            board[cell] = "X"
        return cell

    assert "leaves trial moves" in str(diagnose(untidy, flat(O_TURN)))


def test_a_chooser_that_moves_only_to_win_is_told_where_best_starts():
    def greedy(board):
        return next((n for n, v in values(board, "O").items() if v > 0), None)

    assert "only when it wins" in str(diagnose(greedy, O_TURN))


def test_a_table_that_misleads_is_named():
    source = """
seen = {}
def choose(board):
    return seen.setdefault(board.replace("O", "X"), best(board))
"""
    names = run(source, {"best": best, "__name__": __name__})
    assert "misled by what it stored in `seen`" in str(
        diagnose(names["choose"], O_TURN)
    )


def game_shown(feedback):
    """The boards of the game that is said to reach the failing board."""
    strip = str(feedback).partition("This game reaches it")[2].split("\n\n")[1]
    return [OandX.parse(row.split()[0]) for row in strip.splitlines()]


@pytest.mark.parametrize("seed", range(3))
def test_one_poor_move_in_one_game_is_found_and_the_game_is_shown(seed):
    rng, chances = random.Random(seed), []
    while not chances:
        board = OandX().play(rng.randrange(9))
        while board.outcome() is None:
            cells = "".join(board.cells)
            chances += [(cells, n) for n in board.moves() if n not in BEST[cells, "O"]]
            board = board.play(best(cells))
            board = board.play(rng.choice(board.moves())) if board.moves() else board
    cells, poor = chances[-1]
    feedback = diagnose(lambda b: poor if b == cells else best(b), O_TURN)
    assert feedback.position == OandX.parse(cells)
    game = game_shown(feedback)
    assert (game[0], game[-1]) == (OandX(), feedback.position)
    for before, after in zip(game[1::2], game[2::2], strict=False):
        assert after == before.play(best(before.cells))


def test_a_poor_move_on_a_board_that_never_arises_is_a_note():
    feedback = diagnose(lambda b: 4 if b[4] == "." else best(b), O_TURN)
    assert (feedback.passed, feedback.position) == (True, None)
    assert "its own play never reached" in str(feedback)
    shown = re.search(r"Your board: `\"(.{9})\"`", str(feedback))[1]
    assert shown[4] == "." and 4 not in BEST[shown, "O"]


def test_the_note_names_a_mistake_that_no_game_shows():
    def hopeless(board):
        return best(board) if WORTH[board, "O"] > -1 else None

    feedback = diagnose(hopeless, O_TURN)
    assert feedback.passed and "when every move loses" in str(feedback)


def test_a_poor_move_only_on_an_emptier_board_is_found():
    feedback = diagnose(lambda b: 0 if b == "........X" else best(b), O_TURN)
    assert feedback.position == OandX.parse("........X")


def program(source):
    return run(dedent(source), {"best": best, "diagnose": diagnose, "BEST": BEST})


# Right programs, each with what `diagnose` must say of it.
HABITS = {
    "`first`": """
        first = True
        def choose(board):
            global first
            if first:
                first = False
                return 4 if board[4] == " " else 0
            return best(board)
    """,
    "`turn`": """
        turn = "X"
        def choose(board):
            global turn
            board[best(board, turn)] = turn
            turn = "O" if turn == "X" else "X"
    """,
    "`made`": """
        made = 0
        def choose(board):
            global made
            made += 1
            return best(board) if made + board.count(" ") == 10 else None
    """,
    "`game.free`": """
        class Game:
            def __init__(self):
                self.free = list(range(1, 10))
            def choose(self, board):
                cell = best(board)
                self.free.remove(cell + 1)
                return cell + 1 if len(self.free) + 1 == board.count(" ") else None
        game = Game()
        choose = lambda board: game.choose(board)
    """,
    "`Player.turn`": """
        class Player:
            turn = "X"
        def choose(board):
            board[best(board, Player.turn)] = Player.turn
            Player.turn = "XO"[Player.turn == "X"]
    """,
    "changing the board": """
        def choose(board):
            board[best(board)] = "O"
            while " " in board:
                try:
                    board[int(input("Your move: "))] = "X"
                except:
                    print("Try again")
    """,
    "moves by changing": """
        def choose(board):
            board[best(board)] = "O"
            if board.count(" ") < 3:
                for n in range(9):
                    board[n] = " "
    """,
    "a cell from 0 to 8": """
        def choose(board):
            cell = best(board)
            if board.count(" ") < 3:
                board[:] = [" "] * 9
            return cell
    """,
    "It moves by": """
        grid = [" "] * 9
        def choose(board):
            global grid
            cell = best(board)
            grid = [*board[:cell], "O", *board[cell + 1 :]]
    """,
    "can vary": """
        from random import Random
        dice = Random()
        def choose(board):
            return dice.choice(BEST["".join(board).replace(" ", "."), "O"])
    """,
}


@pytest.mark.parametrize("said", HABITS)
def test_a_right_program_is_not_blamed_for_what_else_it_does(said):
    feedback = diagnose(program(HABITS[said])["choose"], flat(O_TURN))
    assert feedback.passed, feedback
    assert said in str(feedback) and "never reached" not in str(feedback)


def test_an_object_may_hold_its_board_twice():
    class Sheet:
        def __init__(self, cells):
            self.cells = self.shown = cells

    assert diagnose(lambda sheet: best(sheet.shown), Sheet(flat(O_TURN))).passed


def test_an_object_with_two_different_boards_gets_a_wrapper_that_works():
    names = program("""
        class Sheet:
            def __init__(self, cells):
                self.cells, self.last = cells, [" "] * 9
        def your_function(sheet):
            return best(sheet.cells)
    """)
    feedback = diagnose(names["your_function"], names["Sheet"](flat(O_TURN)))
    assert "`cells` and `last` hold different boards" in str(feedback)
    assert follow_advice(feedback, names, ("...", "Sheet(sum(rows, []))")).passed


def test_a_turn_that_only_the_game_loop_sets_is_asked_about():
    names = program("""
        turn = "X"
        def pick(board):
            return best(board, turn)
    """)
    feedback = diagnose(names["pick"], flat(O_TURN))
    assert feedback.position is None and "What is `turn`" in str(feedback)
    assert follow_advice(feedback, names).passed and names["turn"] == "X"


def test_a_turn_in_the_example_that_does_not_suit_its_board_is_asked_about():
    names = program("""
        class Game:
            cells, turn = None, "X"
            def pick(self):
                return best(self.cells, self.turn)
        example = Game()
        example.cells, example.turn = list("XO  X    "), "X"
    """)
    feedback = diagnose(names["Game"].pick, names["example"])
    assert feedback.position is None and "What is `position.turn`" in str(feedback)
    assert follow_advice(feedback, names).passed


def test_a_depth_that_is_too_small_is_not_taken_for_a_count():
    names = program("""
        depth = 1
        def pick(board):
            return best(board) if depth > 3 else board.index(" ")
    """)
    assert diagnose(names["pick"], flat(O_TURN)).position


def test_a_best_score_that_is_never_reset_is_asked_about():
    names = program("""
        top = -9
        def pick(board):
            global top
            cell = best(board) if top < 0 else board.index(" ")
            top = 5
            return cell
    """)
    feedback = diagnose(names["pick"], flat(O_TURN))
    assert not feedback.passed and "set `top` between moves?" in str(feedback)
    assert follow_advice(feedback, names).passed


def test_input_before_the_move_is_asked_about():
    feedback = diagnosed("ten_list_game_loop", "time.sleep(2)", "input()")
    assert feedback.position is None and "asks for input before" in str(feedback)


def test_a_wrapper_does_not_hide_a_function_called_choose():
    names = program("def choose(board, mark):\n    return best(board, mark)")
    feedback = diagnose(names["choose"], flat(O_TURN))
    edits = ("board=...", "position"), ("mark=...", "'O'")
    assert follow_advice(feedback, names, *edits).passed


def test_a_move_used_as_a_score_is_marked_in_the_stepper():
    old = "return max(found) if computers_turn else min(found)"
    new = "return found.index(max(found) if computers_turn else min(found))"
    assert diagnosed("ten_list_game_loop", old, new).watch().faults


def test_stepping_later_leaves_the_program_as_it_is_then():
    names = program("""
        calls = 0
        def pick(board):
            global calls
            calls += 1
            return board.index(" ")
    """)
    feedback = diagnose(names["pick"], flat(O_TURN))
    assert names["calls"] == 0
    names["calls"] = 70
    assert feedback.watch().sentences and names["calls"] == 70
