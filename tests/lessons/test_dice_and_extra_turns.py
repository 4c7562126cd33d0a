"""Lesson 12's games and claims, against values found in other ways."""

import re
from fractions import Fraction
from functools import cache
from importlib import import_module
from itertools import product
from random import Random

import pytest
from edited_solutions import TASKS
from saved_lessons import answer_to, code_cells, output_of

from oandx import Tree, check, expectiminimax, game_tree, negamax, solve

LESSON = "12_dice_and_extra_turns"
CHECKED = import_module(TASKS["extra_turns"].cases.__module__)


@cache
def taught(name):
    names = {"__name__": __name__}
    exec(code_cells(LESSON)[0].source, names)
    (cell,) = [
        c for c in code_cells(LESSON) if re.search(rf"(def|class) {name}\b", c.source)
    ]
    exec(cell.source, names)
    return names[name]


def chances_of_winning():
    """{(mine, theirs): (by walking, by rolling)}, filled in with no search or signs."""
    table = {}

    def after(mine, theirs):
        return 1 if mine <= 0 else 1 - max(table[theirs, mine])

    for mine, theirs in sorted(product(range(1, 11), repeat=2), key=sum):
        faces = [after(mine - squares, theirs) for squares in (1, 1, 1, 1, 4, 4)]
        table[mine, theirs] = after(mine - 2, theirs), Fraction(sum(faces), 6)
    return table


def test_race_has_exactly_the_values_of_a_table_of_winning_chances():
    race = taught("Race")
    for (mine, theirs), chances in chances_of_winning().items():
        value = 2 * max(chances) - 1
        assert solve(race(mine, theirs)) == pytest.approx(value)
        if mine + theirs <= 12:
            assert expectiminimax(race(mine, theirs)) == value


def test_the_printed_value_is_exact_and_the_simulation_agrees():
    value = 2 * max(chances_of_winning()[10, 10]) - 1
    assert f"Red is {float(value):.3f}" in output_of(LESSON, "exact = ")
    average = output_of(LESSON, "def result_for_red").split()[-1]
    assert float(average) == pytest.approx(value, abs=3 / 10_000**0.5)


def test_with_eight_to_go_red_rolls_when_well_behind_and_walks_when_not():
    table = chances_of_winning()
    assert all(table[8, blue][1] > table[8, blue][0] for blue in (3, 4, 5))
    assert answer_to("walk_or_roll") == "roll"
    assert all(table[8, blue][0] > table[8, blue][1] for blue in (8, 9, 10))


def test_negamax_is_wrong_about_kalah_as_the_lesson_says():
    ending = CHECKED.Kalah((0, 2, 1, 3), (0, 0, 1, 5))
    assert (negamax(ending), -negamax(ending.play(1))) == (1, 1)
    assert solve(ending.play(1)) == -1
    assert solve(ending) == game_tree(ending).nodes[()]["value"] == 0
    assert answer_to("kalah_ending") == "North"


def test_the_roll_worked_by_hand_keeps_its_player_and_its_sign():
    behind = taught("Race")(3, 1)
    assert behind.play("roll").player == behind.player
    assert expectiminimax(behind) == expectiminimax(behind.play("roll"))
    assert expectiminimax(behind) == Fraction(-1, 3)


def test_the_taught_race_obeys_the_rules_of_a_game():
    assert check("rules", taught("Race")()).passed


def test_squaring_the_leaves_changes_the_choice():
    assert answer_to("one_chance_node") == "3"
    assert answer_to("squared_leaves") == "the chance node"


def test_no_seed_of_kalah_is_lost():
    rng = Random(0)
    for _ in range(100):
        state = CHECKED.Kalah((2, 2, 2, 0), (2, 2, 2, 0))
        while state.moves():
            state = state.play(rng.choice(state.moves()))
            assert sum(state.mine + state.theirs) == 12


def test_the_leaf_that_rescues_the_gamble():
    assert expectiminimax(Tree.parse("chance[0.75: 2, 0.25: 18]")) == 6
    assert check("chance_bound", 18).passed


def test_the_corner_is_best_against_a_random_opponent():
    corner, *others = re.findall(r"\+(0\.\d+)", output_of(LESSON, "openings = "))
    assert len(others) == 2 and corner > max(others)


@pytest.mark.parametrize(
    ("at_chance", "named"), [(max, "best roll"), (lambda v: sum(v) / len(v), "plain")]
)
def test_a_wrong_rule_for_the_dice_is_named(at_chance, named):
    def search(position):
        if position.outcome() is not None:
            return position.outcome()
        afters = map(position.play, position.chances() or position.moves())
        values = [
            search(a) * (1 if a.player == position.player else -1) for a in afters
        ]
        return at_chance(values) if position.chances() else max(values)

    assert named in str(check("expectiminimax", search))
