"""Answers in forms that no solution has. Each sentence on the card must be true."""

from random import sample

import pytest
from edited_solutions import edited

from oandx import Exercise, check

AGAIN = "-my_search(position.play(move), depth - 1)"
SHUFFLED = "None\n    for move in sample(position.moves(), len(position.moves())):"
LOOK_UP = """if position.play(move) not in table:
                my_table_negamax(position.play(move), table)
            value = -table[position.play(move)]"""


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("engine_with_depth", ("= value", f"= {AGAIN}")),
        ("pruning_engine", ("None\n    for move in position.moves():", SHUFFLED)),
        (
            "table_negamax",
            (
                *("after = position.play(move)", "pass"),
                *("value = -my_table_negamax(after, table)", LOOK_UP),
            ),
        ),
    ],
    ids=["searching a move again", "shuffling the moves", "playing a move again"],
)
def test_a_limit_on_work_leaves_room_for_a_right_answer(name, edits):
    feedback = check(name, edited(name, *edits, sample=sample))
    assert feedback.passed, feedback


def test_a_table_that_never_finds_a_draw_does_too_much_work():
    answer = edited("table_negamax", "position in table", "table.get(position)")
    assert "too many moves" in str(check("table_negamax", answer))


@pytest.mark.parametrize("name", ["pruning_engine", "table_engine"])
def test_an_engine_must_not_guess_at_a_finished_game(name):
    answer = edited(name, "outcome is not None", "outcome is not None and depth")
    assert "chooses a poor move" in str(check(name, answer))


def test_true_and_false_may_count_a_finished_game():
    counted = '1 if position.winner() == "X" else 0'
    answer = edited("games_won", counted, 'position.winner() == "X"')
    assert check("games_won", answer).passed


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [("whose_turn", '"O"', '"0"'), ("misere", 'return "draw"', 'return "Draw"')],
)
def test_a_function_must_spell_its_answer_exactly(name, right, wrong):
    card = str(check(name, edited(name, right, wrong)))
    assert f"Your function gave: `{wrong.removeprefix('return ')}`" in card
    assert "This looks like" not in card


def test_a_right_move_as_a_float_is_shown_as_one_and_no_search_is_blamed():
    answer = edited("choose_move", "return choice", "return float(choice)")
    card = str(check("choose_move", answer))
    assert "gave: `0.0`" in card and "The legal moves here are `[0]`" in card
    assert "This looks like" not in card


@pytest.mark.parametrize(
    ("right", "given", "shown"),
    [(1 / 3, 0.3333333, "`0.3333333`"), ([0] * 30, [0] * 29 + [7], "0, 7]`")],
)
def test_two_answers_that_differ_never_look_the_same(right, given, shown):
    exercise = Exercise("close", reference=lambda n: right, positions=[1])
    assert shown in str(check(exercise, lambda n: given))


def test_a_generator_is_not_offered_a_stepper_that_cannot_follow_it():
    def every_move(board):
        yield from board.moves()

    card = str(check("winning_moves", every_move))
    assert "gave: `[0]`" in card and ".watch()" not in card


def test_the_stepper_writes_a_list_of_moves_as_the_card_does():
    feedback = check("winning_moves", lambda board: None)
    assert "right answer: `[]`" in str(feedback)
    assert feedback.watch().faults[0].endswith("right answer is [].")


@pytest.mark.parametrize("form", [lambda moves: moves * 2, str])
def test_winning_moves_are_listed_once_each_and_not_as_text(form):
    right = edited("winning_moves")
    assert not check("winning_moves", lambda board: form(right(board))).passed


def test_the_warm_up_is_not_told_about_pruning():
    seen = set()

    def first_repeat(items):
        for item in items:
            if item in seen:
                return item
            seen.add(item)
        return None

    card = str(check("first_repeat", first_repeat))
    assert "With `seen` emptied first" in card and "cut-off" not in card


def test_a_reference_that_would_fail_its_own_exercise_is_refused():
    with pytest.raises(ValueError, match="reference changes the list"):
        Exercise("last", reference=lambda items: items.pop(), positions=[[1, 2]])
