"""Whatever a student's code does, `check` answers, tidily and always alike."""

import _thread
import signal
import sys
import threading
from functools import partial

import pytest

from oandx import check
from oandx.course.checker import function_under_test
from oandx.course.checker.reference_answers import exact_value
from oandx.support.progress_bar import progress


def test_a_blank_function_is_not_attempted_but_returning_none_is():
    def dots(position): ...

    def documented(position):
        """The value."""
        ...  # noqa: PIE790

    def returns_dots(position):
        return ...

    def returns_none(position):
        return None

    for blank in [dots, documented, returns_dots]:
        assert "not attempted" in str(check("negamax", blank))
    for answer in [returns_none, lambda position: None]:
        assert "returned None" in str(check("negamax", answer))


def test_an_error_is_shown_with_the_students_line():
    def negamax(position):
        return position.outcome() / 0

    text = str(check("negamax", negamax))
    assert f"Line {negamax.__code__.co_firstlineno + 1}, in `negamax`" in text
    assert "return position.outcome() / 0" in text
    assert "ZeroDivisionError" in text


def test_an_endless_loop_is_stopped_and_leaves_nothing_running():
    def negamax(position):
        while True:
            try:
                print("thinking")
            except Exception:
                continue

    threads, stdout = threading.enumerate(), sys.stdout
    text = str(check("negamax", negamax))
    assert "did not finish" in text and "while True:" in text
    assert text.count("thinking") == 8
    assert (threading.enumerate(), sys.stdout) == (threads, stdout)


def test_a_loop_with_no_body_is_stopped():
    namespace = {}
    exec("def stuck(position):\n    while True: pass", namespace)
    assert "did not finish" in str(check("negamax", namespace["stuck"]))


def test_a_bare_except_cannot_keep_a_loop_going():
    def helper(position):
        while True:
            try:
                position.play(99)
            except:  # noqa: E722
                continue

    assert "did not finish" in str(check("negamax", lambda p: helper(p)))


@pytest.mark.parametrize("empty", [6, pytest.param(9, marks=pytest.mark.slow)])
def test_a_loop_on_large_boards_alone_is_not_taken_for_a_long_search(empty):
    def search(position):
        if len(position.moves()) == empty:
            while True:
                pass
        return exact_value(position)

    feedback = check("negamax", search)
    assert not feedback.passed and "did not finish" in str(feedback)


def test_input_is_refused_and_not_waited_for():
    assert "asks for input" in str(check("negamax", lambda position: input()))


@pytest.fixture
def interruptible():
    """A shell starts a background job with interrupts ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_exit_is_reported_but_an_interrupt_gets_through(interruptible):
    def interrupted(position):
        _thread.interrupt_main()
        while True:
            pass

    assert "SystemExit" in str(check("negamax", lambda position: sys.exit()))
    threads, stdout = threading.enumerate(), sys.stdout
    with pytest.raises(KeyboardInterrupt):
        check("negamax", interrupted)
    assert (threading.enumerate(), sys.stdout) == (threads, stdout)


def test_prints_are_held_back(capsys, monkeypatch):
    monkeypatch.setenv("TQDM_DISABLE", "1")

    def chatty(position):
        print(position)
        print(position, file=sys.stderr)
        return exact_value(position)

    assert check("negamax", chatty).passed
    assert tuple(capsys.readouterr()) == ("", "")


def test_a_long_check_shows_its_progress(capsys, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    monkeypatch.setattr(function_under_test, "progress", partial(progress, delay=0))
    check("row_and_column", lambda cell: divmod(cell, 3))
    assert "/9" in capsys.readouterr().err


def test_the_verdict_and_score_are_the_same_with_no_timer_as_in_a_browser(monkeypatch):
    def slow_when_large(number, times):
        for _ in range(10**7 if times == 5 else 1):
            pass
        return number**times

    here = check("power", slow_when_large)
    monkeypatch.setattr("oandx.course.runner.trials.IN_BROWSER", True)
    there = check("power", slow_when_large)
    assert "did not finish" in str(here) and str(here) == str(there)
    assert there.score == 15 / 18


def test_the_wrong_sort_of_answer_is_explained():
    assert "no brackets" in str(check("negamax", 0))
    assert "one argument" in str(check("negamax", lambda position, player: 0))


def test_a_students_text_stays_text():
    def sly(position):
        print("<script>a</script>")
        return "`<script>b</script>`"

    page = check("negamax", sly)._repr_html_()
    assert "<script>a" not in page and "<script>b" not in page
    assert "&lt;script&gt;a" in page and "&lt;script&gt;b" in page


def test_feedback_is_the_same_every_time():
    first, second = (check("negamax", lambda position: object()) for _ in range(2))
    assert not first
    assert repr(first) == repr(second) == str(first)
    assert first._repr_html_() == second._repr_html_()


def test_the_feedback_holds_the_stepper_and_no_line_to_paste():
    def negamax(position):
        if position.outcome() is not None:
            return position.outcome()
        return max(negamax(position.play(move)) for move in position.moves())

    feedback = check("negamax", negamax)
    assert "import" not in str(feedback)
    poster, script = feedback.watch()._repr_html_().split("<script>")
    assert f"{poster}</div></details><script>{script}" in feedback._repr_html_()
    assert feedback.watch().result == -1
    with pytest.raises(ValueError, match="nothing to step through"):
        check("who_wins", "O").watch()


def test_a_function_for_a_board_of_its_own_is_pointed_to_diagnose():
    def first_gap(board):
        return next(n for n in range(9) if board[n] not in ("X", "O"))

    feedback = check("choose_move", first_gap)
    assert "diagnose" in str(feedback) and "'OandX' object" in str(feedback)


def test_a_helper_for_lists_in_another_exercise_is_not_pointed_to_diagnose():
    def winner(board):
        return board[0][0]

    def shortest_game(position):
        return 0 if winner(position) else 1

    assert "diagnose" not in str(check("shortest_game", shortest_game))


def test_advice_on_positions_is_kept_for_functions_that_are_given_one():
    def power(number, times):
        return number * power(number, times - 1)

    def forgetful(number, times):
        if times:
            return number * forgetful(number, times - 1)
        return 1 if number < 10 else None * 1

    for answer in [power, forgetful]:
        text = str(check("power", answer))
        assert "not yet" in text and "position" not in text and "outcome" not in text
    text = str(check("grow_lines", "G B H D C A F E"))
    assert "ValueError" in text and "finished game" not in text


def test_a_loop_that_has_ended_is_not_blamed():
    def search(position):
        while position is None:
            pass
        for _ in iter(int, 1):
            pass

    text = str(check("negamax", search))
    assert "did not finish" in text and "while" not in text


def test_a_leftover_return_is_told_from_a_gap_and_from_no_attempt():
    def below(position):
        if position.outcome() is not None:
            return position.outcome()
        best = max(-below(position.play(move)) for move in position.moves())  # noqa: F841
        return ...

    def above(position):
        return ...
        return exact_value(position)

    def gap(position):
        if position.outcome() is not None:
            return ...
        return max(... for move in position.moves())

    for leftover in [below, above]:
        assert "still returns `...`" in str(check("negamax", leftover))
    assert "still a gap to fill, in `return ...`" in str(check("negamax", gap))
