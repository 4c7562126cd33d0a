"""What lesson 11 says in words, against what its cells do."""

from dataclasses import dataclass

import pytest
from saved_lessons import answer_to, code_cells

from oandx import check, negamax, solve

LESSON = "11_your_own_game"


def taught(name, *changes):
    (source,) = [c.source for c in code_cells(LESSON) if f"class {name}:" in c.source]
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    names = {"dataclass": dataclass, "__name__": __name__}
    exec(source, names)
    return names[name]


def test_the_questions_agree_with_a_search_of_the_taught_games():
    nim = taught("Nim")
    assert answer_to("empty_heap") == f"−{-nim(0).outcome()}"
    assert solve(nim(23).play(int(answer_to("large_heap")))) == -1
    assert solve(nim(10)) == 1
    with pytest.raises(RecursionError):
        negamax(taught("CarelessNim")(5))


@pytest.mark.parametrize(("name", "start"), [("Nim", [10]), ("Domineering", [])])
def test_the_games_shown_as_models_have_no_mistakes(name, start):
    assert check("rules", taught(name)(*start)).passed


def test_just_one_of_the_two_dominoes_wins():
    start = taught("Domineering")()
    assert [-negamax(start.play(move)) for move in [(0, 3), (1, 4)]] == [-1, 1]


def test_skittles_needs_both_fixes():
    copy = "left = self.standing", "left = list(self.standing)"
    gaps = "(len(pins) - 1)]", "(len(pins) - 1) if pins[n] + 1 in pins]"
    assert "changed the position" in str(check("skittles", taught("Skittles", gaps)))
    assert "moves are wrong" in str(check("skittles", taught("Skittles", copy)))
    assert check("skittles", taught("Skittles", copy, gaps)).passed


def test_a_nim_player_must_move_even_when_it_is_lost():
    assert not check("nim_player", lambda heap: heap.sticks % 4).passed
    assert check("nim_player", lambda heap: heap.sticks % 4 or 3).passed
