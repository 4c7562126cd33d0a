"""The questions of `practise`, against searches worked by hand."""

from math import inf

import pytest
import student_games

import oandx
from oandx import OandX, TooBig, Tree, practise, predict
from oandx.course.widgets.practice.questions import NO_RULE, questions_on

EXAM = Tree.parse("[[3, 12], [2, 4], [14, 1]]")
BOARD = OandX.parse("..X/XOO/.OX")
SEARCHES = [
    "evaluate",
    "minmax",
    "negamax",
    "lookahead",
    "alphabeta",
    "alphabeta_minmax",
]


def questions(practice, which=0):
    return questions_on(practice._stories[which])


def right_answers(practice):
    return [
        f"{choice.label} {choice.row}".strip()
        for question in questions(practice)
        for choice in question.choices
        if not choice.mistake
    ]


def mistake(question, label, row):
    (choice,) = (c for c in question.choices if (c.label, c.row) == (label, row))
    return choice.mistake


def test_min_max_asks_for_each_inner_node():
    assert right_answers(practise(oandx.minmax, EXAM)) == [
        f"{value} max" for value in (3, 2, 1, 3)
    ]


def test_alpha_beta_asks_for_each_window_and_cut_off():
    go = "Try the next move"
    assert right_answers(practise(oandx.alphabeta_minmax, EXAM)) == [
        *["α = −∞, β = 3", go, "3 max", "α = 3, β = ∞", go],
        *["α = 3, β = 2", "Cut off", "2 max", "α = 3, β = ∞", go],
        *["α = 3, β = 14", go, "1 max", "3 max"],
    ]


def test_negamax_asks_whose_value_it_is_and_explains_each_mistake():
    leaf, _, root = questions(practise(oandx.negamax, Tree.parse("[5, 2]")))
    assert not mistake(leaf, "−5", "min")
    assert mistake(leaf, "5", "max").startswith("That is true, but")
    assert not mistake(root, "5", "max")
    assert "Negate" in mistake(root, "−2", "max")
    assert "has a better move" in mistake(root, "2", "max")


@pytest.mark.parametrize(
    ("search", "end", "label", "whose"),
    [(oandx.alphabeta, "β", "−3", "min"), (oandx.alphabeta_minmax, "α", "3", "max")],
)
def test_the_end_of_the_window_after_a_cut_off_is_what_books_return(
    search, end, label, whose
):
    asked = questions(practise(search, EXAM))
    cut = next(each for each in asked if each.final and each.node.skipped)
    assert mistake(cut, label, whose).startswith(f"Many books return {end} here")


def test_a_search_that_returns_beta_is_explained_too():
    def fail_hard(position, alpha=-inf, beta=inf):
        if position.outcome() is not None:
            return position.outcome()
        for move in position.moves():
            value = -fail_hard(position.play(move), -beta, -alpha)
            if value >= beta:
                return beta
            alpha = max(alpha, value)
        return alpha

    asked = questions(practise(fail_hard, EXAM))
    cut = next(each for each in asked if each.final and each.node.skipped)
    assert not mistake(cut, "−3", "min")
    assert mistake(cut, "−2", "min").endswith("this version then returns β.")


def test_dice_are_averaged():
    tree = Tree.parse("[chance[0.75: 4, 0.25: 8], 1]")
    practice = practise(oandx.expectiminimax, tree)
    (average,) = (each for each in questions(practice) if each.node.chance)
    assert [c.label.lstrip("−") for c in average.choices if not c.mistake] == ["5"]
    assert all(story.root.children[0].chance for story in practice._stories)


@pytest.mark.parametrize("name", SEARCHES)
def test_every_search_has_twenty_more_trees_and_a_reason_for_every_mistake(name):
    practice = practise(getattr(oandx, name), seed=1)
    assert len({story.root.position for story in practice._stories}) == 21
    for which in range(21):
        asked = questions(practice, which)
        assert asked[-1].node is practice._stories[which].root
        for question in asked:
            mistakes = [choice.mistake for choice in question.choices]
            assert mistakes.count("") == 1 and NO_RULE not in mistakes


def test_a_seed_fixes_the_page(tmp_path):
    pages = [practise(oandx.negamax, BOARD, seed=n)._repr_html_() for n in (0, 0, 1)]
    assert pages[0] == pages[1] != pages[2]


def test_what_cannot_be_practised_is_refused():
    def no_minus(position):
        if position.outcome() is not None:
            return position.outcome()
        return max(no_minus(position.play(move)) for move in position.moves())

    with pytest.raises(TooBig, match="by hand"):
        practise(oandx.negamax, OandX())
    with pytest.raises(ValueError, match="Fix this search"):
        practise(no_minus, BOARD)
    with pytest.raises(TypeError, match="comes first"):
        practise(BOARD, oandx.negamax)


def test_a_prediction_keeps_its_answer_out_of_its_picture():
    html = predict("How <many>?", 549_946, then="It is big.")._repr_html_()
    poster = html.partition("<script")[0]
    assert "How &lt;many&gt;?" in poster and "549" not in poster and "big" not in poster
    assert "<img" in predict("Who?", 1, about=student_games.OwnPicture())._repr_html_()
    with pytest.raises(ValueError, match="holds the answer"):
        predict("Who?", "draw", choices=["X", "O"])


def test_a_finished_board_is_not_said_to_be_anyones_turn():
    first, *_, last = questions(practise(oandx.evaluate, OandX.parse("XOX/OOX/.X.")))
    assert first.prompt.startswith("This game is over, and it would be O’s turn.")
    assert last.prompt.startswith("It is O’s turn here.")


def test_the_games_own_heuristic_is_shown_by_a_plain_name():
    first = practise(oandx.lookahead, BOARD)._stories[0].steps[0]
    assert first.scope.variables[-1].text == "own_guess"
