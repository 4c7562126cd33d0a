"""The rules checker against sound games, and against Nim with each usual mistake."""

import random
from dataclasses import dataclass

import numpy as np
import pytest

from oandx import Chess, ConnectFour, Draughts, Go, OandX, Tree, check


class Nim:
    def __init__(self, sticks=7, player="X"):
        self.sticks = sticks
        self.player = player

    def moves(self):
        return [take for take in (1, 2, 3) if take <= self.sticks]

    def play(self, move):
        return type(self)(self.sticks - move, "O" if self.player == "X" else "X")

    def outcome(self):
        return -1 if self.sticks == 0 else None


def nim_with(**methods):
    return type("Nim", (Nim,), methods)()


def take_in_place(self, move):
    self.sticks -= move
    return self


def spin(self):
    while True:
        pass


def unlucky(self, move):
    return Nim.play(self, 1 if shuffler.random() < 0.05 else move)


def three_handed(self, move):
    return type(self)(self.sticks - move, {"X": "O", "O": "Z", "Z": "X"}[self.player])


shuffler = random.Random(0)
MISTAKES = [
    ("changed the position", {"play": take_in_place}),
    ("returned `None`, not a position", {"play": lambda s, m: None}),
    ("returned `6`, not a position", {"play": lambda s, m: s.sticks - m}),
    ("still moves", {"moves": lambda s: [1, 2, 3]}),
    ("0 means a draw", {"outcome": lambda s: 0 if s.sticks else -1}),
    ("no moves, but", {"outcome": lambda s: -1 if s.sticks < 0 else None}),
    ("should return a number", {"outcome": lambda s: s.sticks == 0}),
    ("should return a number", {"outcome": lambda s: None if s.sticks else "X"}),
    ("should return a list", {"moves": lambda s: Nim.moves(s) or None}),
    ("should return a list", {"moves": lambda s: iter(Nim.moves(s))}),
    ("two different answers", {"moves": lambda s: shuffler.sample([1, 2, 3], 3)}),
    ("go on for ever", {"moves": lambda s: [0, 1] if s.sticks else []}),
    ("still going", {"play": lambda s, m: Nim.play(s, -m)}),
    ("makes every move", {"play": lambda s, m: type(s)(s.sticks - m)}),
    ("two different positions", {"play": unlucky}),
    ("more than two players", {"play": three_handed}),
    ("add up to 1", {"chances": lambda s: dict.fromkeys(s.moves(), 0.33)}),
    ("between 0 and 1", {"chances": lambda s: {1: 1.5, 2: -0.5}}),
    ("should return a dictionary", {"chances": lambda s: [0.5, 0.5]}),
    ("AttributeError", {"moves": lambda s: s.stick}),
    ("`moves()` did not finish", {"moves": spin}),
    ("more to write", {"play": lambda s, m: ...}),
    ("no method called outcome", {"outcome": None}),
]


@pytest.mark.parametrize(
    ("words", "methods"), MISTAKES, ids=[mistake[0] for mistake in MISTAKES]
)
def test_each_mistake_is_explained(words, methods):
    feedback = check("rules", nim_with(**methods))
    assert not feedback.passed
    assert words in str(feedback), feedback
    assert "0x" not in feedback._repr_html_()


@pytest.mark.parametrize(
    "start",
    [
        Nim,
        lambda: Nim(100),
        OandX,
        lambda: Tree.parse("[3, [1, -2]]"),
        ConnectFour,
        pytest.param(Draughts, marks=pytest.mark.slow),
        pytest.param(Chess, marks=pytest.mark.slow),
        pytest.param(lambda: Go(3), marks=pytest.mark.slow),
    ],
)
def test_sound_games_pass(start):
    feedback = check("rules", start())
    assert feedback.passed, feedback


def test_an_extra_turn_is_allowed_and_the_search_for_it_is_named():
    def play(self, move):
        after = Nim.play(self, move)
        return type(self)(after.sticks, self.player) if move == 2 else after

    feedback = check("rules", nim_with(play=play))
    assert feedback.passed and "twice in a row" in str(feedback)


def test_dice_are_allowed_and_their_keys_are_the_moves():
    def chances(self):
        return dict.fromkeys([1, 2, 3], 1 / 3) if self.sticks == 7 else None

    game = nim_with(chances=chances, moves=lambda s: Nim.moves(s) * (s.sticks < 7))
    feedback = check("rules", game)
    assert feedback.passed and "expectiminimax" in str(feedback)


@pytest.mark.parametrize("kind", [list, np.array])
def test_moves_may_be_lists_or_arrays(kind):
    game = nim_with(
        moves=lambda s: [kind([take, 0]) for take in Nim.moves(s)],
        play=lambda s, move: Nim.play(s, int(move[0])),
    )
    assert check("rules", game).passed


@dataclass(frozen=True)
class Chomp:
    """Whoever eats the last square, which is poisoned, loses."""

    rows: tuple = (3, 3)
    last_bite = 1

    def moves(self):
        return [(r, c) for r, length in enumerate(self.rows) for c in range(length)]

    def play(self, move):
        left = [n if r < move[0] else min(n, move[1]) for r, n in enumerate(self.rows)]
        return type(self)(tuple(left))

    def outcome(self):
        return None if any(self.rows) else self.last_bite


def test_who_wins_is_reported_alike_whichever_way_round_it_is():
    right = check("rules", Chomp())
    turned = check("rules", type("Chomp", (Chomp,), {"last_bite": -1})())
    assert right.passed and turned.passed  # Each is a sound game.
    assert "cannot know who should win" in str(right)
    assert "whoever moved last lost" in str(right)
    assert str(right).replace("lost", "won").replace("worth 1", "worth -1") == str(
        turned
    )


def test_a_game_that_one_player_always_wins_passes_and_is_told_so():
    def outcome(self):
        """A sound rule that O wins, or else a slip: the value for X."""
        return None if self.sticks else 1 if self.player == "O" else -1

    feedback = check("rules", nim_with(outcome=outcome))
    assert feedback.passed
    assert "the second player won" in str(feedback)
    assert "always for one side" in str(feedback)
    assert "player won" not in str(check("rules", Tree.parse("[3, [1, -2]]")))


def test_a_class_in_place_of_a_position_is_explained():
    assert "Try Nim()" in str(check("rules", Nim))


@dataclass(frozen=True)
class Divisors:
    number: int

    def moves(self):
        return tuple(d for d in range(self.number - 1, 0, -1) if not self.number % d)

    def play(self, move):
        return type(self)(self.number - move)

    def outcome(self):
        return None if self.number > 1 else -1


def test_a_set_game_passes_with_its_moves_in_any_order():
    assert check("divisors", Divisors).passed


@pytest.mark.parametrize(
    ("words", "methods"),
    [
        ("has just moved", {"outcome": lambda s: None if s.number > 1 else 1}),
        ("moves are wrong", {"moves": lambda s: range(1, s.number)}),
        ("not attempted", dict.fromkeys(["moves", "play", "outcome"], lambda *a: ...)),
    ],
)
def test_a_set_game_must_have_the_set_rules(words, methods):
    assert words in str(check("divisors", type("Divisors", (Divisors,), methods)))


def test_a_position_in_place_of_a_class_is_accepted():
    assert check("divisors", Divisors(6)).passed
