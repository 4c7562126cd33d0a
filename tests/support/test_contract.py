"""Every student game in every tool: the right answer, or a clear refusal."""

import random
import re
import sys
import warnings
from base64 import b64decode
from functools import partial

import numpy as np
import pytest
import student_games
from student_games import (
    ALTERNATING,
    SOUND,
    lines_of_play,
    perfect,
    true_value,
    value_of_move,
)

import oandx
from oandx import OandX, PositionError, check, draw, game_tree, match, solve
from oandx.support.game_info import GameInfo, move_key

WITH_DICE = SOUND | {"dice": student_games.Race()}


def each(games):
    return pytest.mark.parametrize("start", games.values(), ids=games)


def some_positions(start):
    found = [position for _, position in lines_of_play(start)]
    return [start, *random.Random(0).sample(found, min(12, len(found)))]


def with_a_choice(start):
    return [
        position
        for position in some_positions(start)
        if position.outcome() is None and not getattr(position, "tossing", False)
    ]


def svg_of(picture):
    return b64decode(re.search(r'base64,([^"]+)', picture._repr_html_())[1]).decode()


@each(ALTERNATING)
@pytest.mark.parametrize(
    "name", ["negamax", "minmax", "alphabeta", "alphabeta_minmax", "ordered_alphabeta"]
)
def test_the_taught_searches(start, name):
    for position in some_positions(start):
        assert getattr(oandx, name)(position) == true_value(position)


@each(WITH_DICE)
def test_exact_values(start):
    for position in some_positions(start):
        assert solve(position) == true_value(position)
        assert oandx.expectiminimax(position) == true_value(position)
    for node in game_tree(start).nodes.values():
        assert node["value"] == true_value(node["position"])


@each(WITH_DICE)
def test_best_move_keeps_the_value(start):
    for position in with_a_choice(start):
        move = oandx.best_move(position, nodes=20_000)
        assert value_of_move(position, move) == true_value(position)


@each(SOUND)
def test_monte_carlo_keeps_the_value(start):
    for position in with_a_choice(start)[:4]:
        move = oandx.monte_carlo(position, 600, seed=np.int64(1))
        assert value_of_move(position, move) == true_value(position)


def test_monte_carlo_refuses_dice():
    with pytest.raises(ValueError, match="(?i)chance"):
        oandx.monte_carlo(student_games.Race(), 100, seed=0)


@each(WITH_DICE)
def test_counts(start):
    lines = [line for line, _ in lines_of_play(start)]
    exact = sum(len(line) == 3 for line in lines)
    assert oandx.perft(start, 3) == exact
    assert oandx.estimate(start, 3, probes=1500).value == pytest.approx(exact, rel=0.1)
    assert set(game_tree(start)) == set(map(move_key, lines))


@each(WITH_DICE)
def test_a_match_names_the_right_winner(start):
    def careless(position):
        return random.choice(position.moves())

    for game in match(start, perfect, careless, games=8, opening=0).games:
        assert game.forfeit is None
        me, ply = getattr(start, "player", 0), len(game.moves)
        for_first = true_value(game.positions[-1], me, ply)
        assert (
            game.winner == {1: game.players[0], 0: None, -1: game.players[1]}[for_first]
        )
        if not hasattr(start, "chances"):
            side = 1 if game.players[0] == "perfect" else -1
            assert side * for_first >= side * true_value(start)


def test_dice_in_a_match_are_seeded_and_fall_as_often_as_they_should():
    def toss(position):
        return "toss"

    play = partial(match, student_games.Race(), toss, toss, games=400, opening=0)
    rolls = [game.moves[1] for game in play().games]
    assert rolls == [game.moves[1] for game in play().games]
    assert rolls != [game.moves[1] for game in play(seed=1).games]
    assert "repeated" not in repr(play())
    assert rolls.count(2) / 400 == pytest.approx(2 / 3, abs=0.1)


def test_a_match_counts_plays_and_leaves_the_class_as_it_was():
    original = student_games.Nim.play

    def look_at_each(position):
        return min(position.moves(), key=lambda move: position.play(move).stones)

    results = match(
        student_games.Nim(9), look_at_each, look_at_each, games=2, opening=0
    )
    assert student_games.Nim.play is original
    assert results.standings["first"].positions_per_move == 3


def test_a_match_survives_a_player_that_exits():
    results = match(
        student_games.Nim(), perfect, lambda position: sys.exit(), games=2, opening=0
    )
    assert results.standings["perfect"].wins == 2
    assert "SystemExit" in results.games[0].forfeit


def test_a_player_that_never_answers_forfeits_at_the_time_limit():
    def endless(position):
        while True:
            pass

    results = match(
        student_games.Nim(), perfect, endless, games=2, opening=0, seconds=0.3
    )
    assert results.standings["perfect"].wins == 2
    assert results.games[0].forfeit == "endless took more than 0.3 s over a move."


@each(WITH_DICE)
def test_pictures(start):
    for thing in (start, [start, start], game_tree(start), game_tree(start, 1)):
        assert "opponent" not in svg_of(draw(thing))


@each(WITH_DICE)
def test_watch_has_a_node_for_every_position_and_finds_no_fault(start):
    while len(lines_of_play(start)) > 200:
        start = start.play(start.moves()[0])
    stepper = oandx.watch(oandx.expectiminimax, start)
    assert stepper.result == true_value(start)
    assert len(stepper.tree) == len(lines_of_play(start))
    assert not stepper.faults
    assert "<script" in stepper._repr_html_()


@each(WITH_DICE)
def test_explore_and_play_open(start):
    assert oandx.explore(start, [oandx.expectiminimax])._repr_mimebundle_()
    assert oandx.play_against(start, perfect).position is start


@each(WITH_DICE)
def test_sound_rules_pass(start):
    feedback = check("rules", start)
    assert feedback.passed, str(feedback)


@pytest.mark.parametrize(
    "game",
    [student_games.HiddenDice, student_games.ThreePlayers, student_games.ChangesItself],
)
def test_unsound_rules_do_not(game):
    assert not check("rules", game()).passed


@pytest.mark.parametrize(
    "tool",
    [
        solve,
        game_tree,
        oandx.best_move,
        partial(oandx.monte_carlo, playouts=10),
        partial(oandx.perft, depth=2),
        partial(oandx.estimate, depth=2),
        partial(match, first=perfect, second=perfect),
    ],
)
def test_a_play_that_changes_its_position_is_refused_and_spoils_nothing(tool):
    position = student_games.ChangesItself()
    with pytest.raises(PositionError, match="changed the position"):
        tool(position)
    assert position == student_games.ChangesItself()


def test_a_position_may_keep_a_private_cache():
    class Caching(student_games.Nim):
        _children = None

        def play(self, move):
            self._children = self._children or {}
            return self._children.setdefault(move, super().play(move))

    assert solve(Caching(8)) == -1


@pytest.mark.parametrize("guess", [float("nan"), 7, None])
def test_game_tree_refuses_a_guess_that_is_out_of_range(guess):
    with pytest.raises(ValueError, match="strictly between"):
        game_tree(OandX(), 1, heuristic=lambda position: guess)


@pytest.mark.parametrize("search", [oandx.minmax, oandx.alphabeta_minmax])
def test_min_may_start(search):
    assert search(oandx.Tree.parse("min [[3, 12], [2, 4]]")) == 4


@pytest.mark.parametrize(
    ("start", "players"),
    [
        (student_games.GoAgain(), ("red", "blue")),
        (student_games.Strip(), ("black", "red")),
        (student_games.Kalah(), ("player 0", "player 1")),
        (SOUND["enum players"], ("GOLD", "SILVER")),
        (student_games.Nim(), ("player 1", "player 2")),
        (student_games.GoAgain(0), ("red",)),
    ],
)
def test_the_players_are_found_by_playing(start, players):
    assert GameInfo(start).players == players


def test_the_other_side_can_be_chosen_by_its_own_name():
    game = oandx.play_against(student_games.Strip(), perfect, side="red")
    assert game.position.player == "red"


def test_the_machine_takes_its_extra_turns_and_no_more():
    game = oandx.play_against(
        student_games.GoAgain(9), lambda p: 2 - (p.stones < 6), side="blue"
    )
    assert (game.position.stones, game.position.player) == (4, "blue")


@pytest.mark.parametrize("text", ["1,0", "(1, 0)", " 1 0 ", "[1,0]"])
def test_a_pair_can_be_typed_any_way(text):
    assert GameInfo(student_games.Strip()).typed(student_games.Strip(), text) == (1, 0)


def test_a_misere_board_is_its_own_game():
    text = "XXX/OO./..."
    assert student_games.Misere.parse(text).winner() == "O"
    assert "O has won" in draw(student_games.Misere.parse(text)).alt
    assert student_games.Misere() != OandX() != student_games.Misere()


def test_a_mixin_gives_a_shortcut_until_the_rules_change():
    class WinOrLose:
        def top_value(self):
            return 1

    class Mixed(student_games.Nim, WinOrLose):
        pass

    class Doubled(Mixed):
        def outcome(self):
            return None if self.stones else -2

    assert GameInfo(Mixed()).top_value == 1
    assert solve(Doubled(5)) == 2


def test_a_subclass_that_says_its_rules_are_the_same_keeps_the_shortcuts():
    played = []

    class Counted(OandX, same_rules=True):
        def play(self, move):
            played.append(move)
            return super().play(move)

    with warnings.catch_warnings(action="error"):
        assert solve(Counted()) == 0
    assert len(played) < 1000  # With no shortcuts it takes several thousand.


def test_a_play_that_may_change_the_rules_loses_them_and_says_so():
    class Mirrored(OandX):
        def play(self, move):
            return super().play(move if move in self.moves() else 8 - move)

    with pytest.warns(UserWarning, match="shortcuts"):
        assert solve(Mirrored.parse("XO./.X./O..")) == 1
