"""Styles that look like faults and are not, and faults that hide behind a style."""

from dataclasses import dataclass
from math import inf

import pytest
from programs.learners import after, boards, turn, winner, written

from oandx import OandX, watch


def following(cells):
    return [after(cells, n) for n in range(9) if cells[n] == "."]


def for_who_moved(cells):
    if winner(cells) or "." not in cells:
        return 1 if winner(cells) else 0
    return -max(for_who_moved(each) for each in following(cells))


def least_for_who_moved(cells):
    if winner(cells) or "." not in cells:
        return 1 if winner(cells) else 0
    return min(-least_for_who_moved(each) for each in following(cells))


def winners_number(numbers):
    cells = "".join(".XO"[n] for n in numbers)
    if winner(cells) or "." not in cells:
        return {"X": 1, "O": 2, None: 0}[winner(cells)]
    found = [winners_number(written(each, 1, 2, 0)) for each in following(cells)]
    mine = ".XO".index(turn(cells))
    return mine if mine in found else min(found)


def infinite_wins(cells, theirs):
    if winner(cells) or "." not in cells:
        return {"X": inf, "O": -inf, None: 0}[winner(cells)]
    best, pick = (-1000, max) if turn(cells) == "X" else (1000, theirs)
    for each in following(cells):
        best = pick(best, infinite_wins(each, theirs))
    return best


def win_or_block(cells):
    for mark in "OX":
        for n in (n for n in range(9) if cells[n] == "."):
            if has_line(cells[:n] + mark + cells[n + 1 :]):
                return n
    return cells.index(".")


def has_line(cells):
    return winner(cells) is not None


@pytest.mark.parametrize(
    "run",
    [
        lambda cells: watch(for_who_moved, cells),
        lambda cells: watch(least_for_who_moved, cells),
        lambda cells: watch(winners_number, written(cells, 1, 2, 0)),
        lambda cells: watch(
            winners_number, written(cells, 1, 2, 0), marks={"X": 1, "O": 2}
        ),
        lambda cells: watch(infinite_wins, cells, min),
    ],
)
def test_a_right_program_shows_no_fault(run):
    for cells in boards(12, [1, 2, 3, 4]):
        assert run(cells).faults == [], cells


def test_a_winners_number_is_no_value():
    stepper = watch(winners_number, written("XX.OO.X..", 1, 2, 0))
    assert (
        "Player 2 has won: a terminal state. This call returns 2." in stepper.sentences
    )
    last = watch(winners_number, written("OO.XX..X.", 1, 2, 0)).sentences[-1]
    assert last == "Player 2 has tried 4 moves, and the call returns 2."


def test_looking_for_a_threat_is_not_moving_twice():
    assert watch(win_or_block, "XX..O....").faults == []


def test_infinite_wins_do_not_hide_a_wrong_value():
    (fault,) = watch(infinite_wins, ".XOXO.X..", max).faults
    assert "returns +1000 for X, but the best of O’s moves is worth −∞" in fault


def test_an_ending_that_is_wrong_for_both_players_is_named():
    def full_first(cells):
        if "." not in cells:
            return 0
        return max(full_first(each) for each in following(cells))

    assert "rules=OandX()" in repr(watch(full_first, "..OOXXXOX"))
    (fault,) = watch(full_first, "..OOXXXOX", rules=OandX()).faults
    assert fault.endswith("returns 0, but X has won.")


def test_a_sum_is_not_taken_for_the_largest():
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    assert watch(fib, 2).sentences[-1] == "fib(2) returns 1, after 2 calls."


def test_a_poor_choice_is_blamed_on_the_function_that_made_it():
    def worst(cells):
        free = [n for n in range(9) if cells[n] == "."]
        return min(free, key=lambda n: for_x(after(cells, n)))

    def for_x(cells):
        return infinite_wins(cells, min)

    stepper = watch(lambda cells: worst(cells), "OXXOOX...")
    assert stepper.faults[0].startswith("Line 3 of worst chooses")


def test_an_answer_need_not_be_hashable():
    @dataclass(frozen=True)
    class Answer:
        value: int
        line: list

    def search(cells):
        if winner(cells) or "." not in cells:
            return Answer(-1 if winner(cells) else 0, [])
        return Answer(max(-search(each).value for each in following(cells)), [])

    assert watch(search, "..OOXXXOX").tree.nodes[()]["value"] == 0
