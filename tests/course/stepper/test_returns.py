"""What a call returns: values, moves, the wrong kind of thing, or nothing."""

from math import inf

import chess
import programs
import pytest
from programs import story_of
from programs.learners import after, boards, ours, turn, winner, worth, written

from oandx import OandX, Tree, choose_move, lookahead, negamax, watch
from oandx.course.stepper import watch as watching
from oandx.course.stepper.convention import Convention

BOARD = OandX.parse(".X./XO./OOX")


def edited(*edits, name="negamax"):
    return programs.run(programs.source("taught", *edits))[name]


def told(function, *args, **convention):
    return watching.story_of(function, args, convention=Convention(**convention))


def test_a_missing_base_case_is_marked_at_a_finished_game():
    start = "if position.outcome() is not None:", "if False:"
    (fault,) = story_of(edited(start), OandX.parse("XOX/OOX/.X.")).faults
    assert fault.node.position.outcome() == 0
    assert "only where best starts: no base case" in fault.sentence

    def no_end(p):
        return max(-no_end(p.play(move)) for move in p.moves())

    (fault,) = story_of(no_end, BOARD).faults
    assert fault.node.position.winner() == "O"
    assert "this is a base case" in fault.sentence
    (fault,) = story_of(no_end, Tree.parse("[3, 5]")).faults
    assert fault.sentence.startswith("Here the tree ends in a leaf")


def test_a_start_value_that_leaks_is_not_taken_for_another_scale():
    def look(cells, crosses):
        if winner(cells):
            return 1 if winner(cells) == "X" else -1
        kept = -99 if crosses else 99
        for n in (n for n in range(9) if cells[n] == "."):
            found = look(after(cells, n), not crosses)
            kept = max(kept, found) if crosses else min(kept, found)
        return kept

    (fault,) = watch(look, "..OOXXXOX", False).faults
    assert "but the game is drawn. That is only where kept starts" in fault
    assert "for O" not in fault


def test_endless_recursion_is_a_fault_and_deep_recursion_is_not():
    def total(n):
        return n + total(n - 2) if n else 0

    assert "base case" in watch(total, 3).faults[0]
    deep = watch(total, 400)
    assert deep.faults == []
    assert "which is the limit" in repr(deep)


def test_a_missing_return_is_marked_where_it_is_missing():
    for cells in ("XOX/OOX/.X.", "OOX/OOX/XX.", ".X./XO./OOX"):
        story = story_of(edited(("    return best\n", "")), OandX.parse(cells))
        (fault,) = story.faults
        assert all(
            child.position.outcome() is not None for child in fault.node.children
        )
        assert "with no return" in fault.sentence

    def factorial(n):  # noqa: RET503
        if n == 0:
            return 1
        n * factorial(n - 1)

    assert story_of(factorial, 3).faults[0].node.text == "factorial(1)"
    assert told(factorial, 1, returns="other").faults[0].kind == "return"


def test_a_function_that_need_return_nothing_is_not_blamed():
    def count_down(n):  # noqa: RET503
        if n == 0:
            return 0
        count_down(n - 1)

    def fails_elsewhere(n, missing):
        if n:
            fails_elsewhere(n - 1, missing)
            print(missing + 1)

    assert watch(count_down, 3).faults == []
    assert watch(fails_elsewhere, 2, None).faults == []


@pytest.mark.parametrize("guess", [0, 0.5, -0.5])
def test_a_depth_that_is_tested_before_the_outcome(guess):
    def look(position, depth):
        if depth == 0:
            return guess
        if position.outcome() is not None:
            return position.outcome()
        return max(-look(position.play(m), depth - 1) for m in position.moves())

    (fault,) = story_of(look, OandX.parse("OXX/.O./XO."), 2).faults
    assert fault.node.position.winner() == "O"
    assert "a finished game needs no guess" in fault.sentence


def test_a_move_that_is_used_as_a_score():
    def pick(cells):
        if winner(cells) or "." not in cells:
            return {"O": 1, "X": -1, None: 0}[winner(cells)]
        rated = {n: pick(after(cells, n)) for n in range(9) if cells[n] == "."}
        return (max if turn(cells) == "O" else min)(rated, key=rated.get)

    (fault,) = watch(pick, "XOXOX...O").faults
    assert "takes this move for a value" in fault


def test_a_chooser_that_forgets_the_minus_sign_is_not_read_as_giving_a_value():
    def choose(position):
        return max(position.moves(), key=lambda move: negamax(position.play(move)))

    for cells in boards(20, [2, 3]):
        story, sense = (
            told(choose, ours(cells), returns="move"),
            1 - 2 * (turn(cells) == "O"),
        )
        is_poor = sense * worth(after(cells, story.result)) < sense * worth(cells)
        assert [fault.kind for fault in story.faults] == ["choice"] * is_poor
        assert (story.root.value, story.root.best.move) == (None, story.result)


@pytest.mark.parametrize("name", ["last_of_equals", "counts_from_one"])
def test_the_thick_line_is_to_the_move_that_was_chosen_or_to_none(name):
    variables, drawn = programs.run(programs.source(name)), 0
    for cells in boards(16, [2, 4]):
        if name == "last_of_equals":
            story = story_of(variables["computer"], ["#", *written(cells)])
        else:
            story = story_of(variables["advise"], written(cells), "O", "X")
        assert story.faults == []
        if story.root.best:
            assert story.root.best.move == story.result - 1
            drawn += 1
    assert drawn >= 6


@pytest.mark.parametrize(("test", "taken"), [(">", 0), (">=", 2)])
def test_of_equal_values_the_thick_line_is_to_the_one_that_was_kept(test, taken):
    keep = "best = max(best, value)", f"if value {test} best:\n            best = value"
    story = story_of(edited(keep), Tree.parse("[[5, 6], [2], [7, 5], [1]]"))
    assert story.root.best.move == taken


def test_a_mate_that_is_scored_as_material_does_not_change_sides():
    points = dict(zip("PRQKprqk", [1, 5, 9, 0, -1, -5, -9, 0], strict=True))

    def look(game, plies):
        if plies == 0 or game.is_game_over():
            return sum(points[man.symbol()] for man in game.piece_map().values())
        found = []
        for step in list(game.legal_moves):
            game.push(step)
            found.append(look(game, plies - 1))
            game.pop()
        return max(found) if game.turn else min(found)

    story = story_of(look, chess.Board("7k/6pp/8/8/8/8/1q6/4R1K1 w - - 0 1"), 2)
    assert {node.whose for node in story.nodes} <= {"", "white"}


def test_what_is_told_is_not_doubted():
    tenfold = edited(("return position.outcome()", "return 10 * position.outcome()"))
    assert told(tenfold, BOARD, view="mover").faults == []
    (fault,) = told(tenfold, BOARD, view="mover", exact=True).faults
    assert fault.sentence.endswith("but O has won, which is worth −1 for X.")
    assert not any(n.whose for n in told(negamax, BOARD, below="other").nodes)
    (fault,) = told(lambda n: n + 1, 1, returns="other", right=(3,)).faults
    assert fault.sentence.endswith("returns 2, but a right answer is 3.")


@pytest.mark.parametrize(
    "given, right, said",
    [
        (0.7291, 0.7292, "0.7291, but a right answer is 0.7292"),
        ((0,), set(), "(0,), but a right answer is set()"),
    ],
)
def test_a_wrong_answer_is_written_as_it_differs(given, right, said):
    (fault,) = told(lambda: given, returns="other", right=(right,)).faults
    assert said in fault.sentence
    assert told(lambda n: n + 2, 1, returns="other", right=(3,)).faults == []


def test_helpers_may_take_their_own_view():
    def for_x(cells):
        if winner(cells) or "." not in cells:
            return {"X": 1, "O": -1, None: 0}[winner(cells)]
        found = [for_x(after(cells, n)) for n in range(9) if cells[n] == "."]
        return (max if turn(cells) == "X" else min)(found)

    def for_mover(cells):
        return for_x(cells) * (1 if turn(cells) == "X" else -1)

    for cells in boards(10, [2, 3, 4]):
        known = {"returns": "value", "view": "mover", "rules": OandX(), "depth": inf}
        story = told(for_mover, cells, exact=True, **known)
        assert story.faults == []
        assert story.root.whose in ("", turn(cells))


def test_a_taught_search_and_its_twin_need_no_evidence():
    text = watch(negamax, BOARD)._story.steps[0].call.code.lines
    twin = programs.run("\n".join(["from math import inf", *text]))["negamax"]
    drawn = OandX.parse("XOX/OOX/.XO")
    for search in (negamax, twin):
        assert watch(search, drawn).sentences[-1].endswith("returns 0 for X.")
    assert watch(edited(), drawn).sentences[-1].endswith("returns 0.")
    assert story_of(lookahead, drawn, 0, lambda p: 0.5).root.guess
    chooser = story_of(choose_move, OandX.parse("X.O/OXX/O.."), lambda p: 0.5)
    assert (chooser.root.value_text, chooser.faults) == ("move 1", [])
