"""A lecturer's own exercises, and the kinds that the lessons build on."""

from collections import Counter
from functools import cache, partial

import numpy as np
import pytest

from oandx import (
    Exercise,
    OandX,
    Tree,
    check,
    hint,
    negamax,
    solution,
)
from oandx.course.checker.tasks import Rejected, Sampled, Shuffled, ValueSearch

TREES = [
    Tree.parse(text) for text in ["[[1, 2], [3, [4, 5]]]", "[1, [2, 3]]", "[1, 2]"]
]
BOARDS = [OandX.parse(text) for text in ["XO./.X./..O", "XOX/OOX/...", "XXX/OO./..."]]


def leaves(tree):
    return sum(leaves(tree.play(move)) for move in tree.moves()) or 1


LEAVES = Exercise("leaves", reference=leaves, positions=TREES, hints=["One.", "Two."])


def test_the_simplest_failing_position_is_shown_with_the_stepper_and_a_score():
    def shallow(tree):
        return len(tree.moves())

    feedback = check(LEAVES, shallow)
    assert not feedback.passed and feedback.score == 1 / 3
    assert str(TREES[1]) in str(feedback) and "<img" in feedback._repr_html_()
    assert feedback.watch().result == 2
    assert check(LEAVES, leaves).score == 1
    assert check(LEAVES, ...).score == check(LEAVES, lambda tree: 1 / 0).score == 0


def test_feedback_miscalls_no_case_and_shows_no_minus_zero():
    mixed = [Tree.parse("[1, 2]"), OandX.parse("XOX/OOX/.X.")]
    exercise = Exercise("zero", reference=lambda position: [0], positions=mixed)
    assert "all 1 tree and 1 board" in str(check(exercise, lambda position: [0]))
    assert "[0, 0.5]" in str(check(exercise, lambda position: [-0.0, 0.5]))


def test_hints_are_offered_and_the_reference_is_never_shown():
    page = check(LEAVES, lambda tree: 0)._repr_html_()
    assert "One." in page and "hint(" not in page
    assert "Two." not in str(hint(LEAVES)) and "Two." in str(hint(LEAVES))
    assert "no solution" in str(solution(LEAVES))
    assert "by hand" in str(solution(Exercise("n", answer=1, solution="by hand")))
    assert "no hints" in str(hint(Exercise("n", answer=1)))


def test_an_answer_that_calls_our_search_is_known_unless_it_may():
    def one_move_by_hand(board):
        values = [-negamax(board.play(move)) for move in board.moves()]
        return max(values, default=board.outcome())

    make = partial(Exercise, "value", reference=negamax, positions=BOARDS, view="mover")
    feedback = check(make(), one_move_by_hand)
    assert feedback.passed and feedback.borrowed == "negamax"
    assert "has been skipped" in str(feedback)
    assert check(make(), lambda board: -negamax(board)).borrowed == "negamax"
    assert check(make(may_use=[negamax]), one_move_by_hand).borrowed is None
    assert "`-1` for O (a loss)" in str(check(make(), lambda board: 0))


def test_several_answers_may_be_right_and_a_case_may_have_several_arguments():
    exercise = Exercise(
        "other move",
        reference=lambda board, ban: max(set(board.moves()) - {ban}),
        accept=lambda move, board, ban: move in board.moves() and move != ban,
        positions=[(BOARDS[0], 2), (BOARDS[1], 8)],
    )
    assert check(exercise, lambda board, ban: min(set(board.moves()) - {ban})).passed
    assert check(exercise, lambda board, ban: board.moves()[0]).score == 0.5


def test_accept_is_given_the_answer_as_it_was_returned():
    def cells(board):
        return [divmod(move, 3) for move in board.moves()]

    exercise = Exercise(
        "row and column",
        reference=lambda board: cells(board)[0],
        accept=lambda move, board: move in cells(board),
        positions=BOARDS[:2],
    )
    assert check(exercise, lambda board: cells(board)[-1]).passed
    assert "A right answer: `(2, 0)`" in str(check(exercise, lambda board: (0, 0)))


def test_a_list_of_objects_or_arrays_is_not_taken_to_have_changed():
    class Card:
        def __init__(self):
            self.rank = np.array([1, 2])

    exercise = Exercise("cards", reference=len, positions=[[Card(), Card()]])
    assert check(exercise, lambda cards: len(cards)).passed
    assert "changed the list" in str(check(exercise, lambda cards: cards.pop() and 2))


def test_a_fault_in_the_exercise_is_raised_when_it_is_made():
    make = partial(Exercise, "leaves", positions=TREES)
    with pytest.raises(ZeroDivisionError):
        make(reference=lambda tree: 1 / 0)
    with pytest.raises(ValueError, match="the reference's own answer"):
        make(reference=leaves, accept=lambda answer, tree: False)


def test_an_answer_is_allowed_as_many_steps_as_its_reference_needs():
    def total(number):
        found = 0
        for each in range(number):
            found += each
        return found

    assert check(Exercise("sum", reference=total, positions=[1_100_000]), total).passed


@pytest.mark.parametrize(
    ("expected", "given", "score"),
    [
        (0, "0", 1),
        (1200, "1,200", 1),
        (1, True, 0),
        (False, "No", 1),
        ("Max", " max. ", 1),
        ([3, 2, 0.3], "3, 2, 0.30", 1),
        ([3, 2, 2, 3], (3, 2, 5, ...), 0.5),
        ([3, 2], [3], 0),
        ({4, 9}, [9, 4], 1),
        ({4, 9}, [9], 0.5),
        ({"root": 3, "cut": {5}}, {"cut": [5], "root": "3"}, 1),
        ({"root": 3, "cut": {5}}, {"root": 3}, 0.5),
    ],
)
def test_an_expected_answer_is_read_as_typed_and_earns_part_marks(
    expected, given, score
):
    feedback = check(Exercise("question", answer=expected), given)
    assert (feedback.score, feedback.passed) == (score, score == 1)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"reference": leaves},
        {"reference": leaves, "positions": []},
        {"reference": leaves, "positions": TREES[0]},
        {"reference": leaves, "positions": TREES, "answer": 3},
    ],
)
def test_an_exercise_that_makes_no_sense_is_refused_when_it_is_made(options):
    with pytest.raises((TypeError, ValueError), match="position"):
        Exercise("leaves", **options)


def said(kind, answer, **options):
    task = kind(name="task", **options)
    try:
        verdict = task.judge(answer)
    except Rejected as rejection:
        verdict = rejection.verdict
    return " ".join([verdict.headline, *(block.text() for block in verdict.blocks)])


def test_a_probe_is_judged_by_how_often_each_answer_comes_up():
    @cache
    def chances(tree):
        found, moves = Counter(), tree.moves()
        for move in moves:
            for guess, chance in chances(tree.play(move)).items():
                found[guess * len(moves)] += chance / len(moves)
        return found or {1: 1}

    def probe(tree, rng, pick=None):
        if not (moves := tree.moves()):
            return 1
        return len(moves) * probe(tree.play((pick or rng.choice)(moves)), rng, pick)

    tried = partial(said, Sampled, cases=lambda: TREES, reference=chances)
    assert "Right over" in tried(probe)
    assert "as often" in tried(lambda tree, rng: probe(tree, rng, min))
    assert "No luck" in tried(lambda tree, rng: 7)


def test_shuffled_lines_pass_in_any_order_that_works():
    options = {
        "solution": """
            def value(position):
                outcome = position.outcome()
                moves = position.moves()
                if outcome is not None:
                    return outcome
                return max(-value(position.play(move)) for move in moves)
        """,
        "judged_by": ValueSearch(cases=lambda: BOARDS),
    }
    task = Shuffled(name="task", hints=[], reasoning="", **options)
    shown = task.prompt()[0].code.splitlines()[1:]
    a, b, c, d, e = (
        next(line[0] for line in shown if words in line)
        for words in ["outcome =", "moves =", "if ", "return outcome", "max("]
    )
    assert a + b + c + d + e != "ABCDE"
    for order in [
        a + b + c + d + e,
        [b, a, c, d, e],
        ", ".join([a, c, d, b, e]).lower(),
    ]:
        assert "Right on all" in said(Shuffled, order, **options)
    assert "return max(" in said(Shuffled, a + b + e + c + d, **options)
    assert "cannot read" in said(Shuffled, a + b + d + c + e, **options)
    assert "each letter once" in said(Shuffled, a + a + c + d + e, **options)
