"""Engines on a budget of positions."""

from math import inf

import pytest
import student_games

from oandx import Draughts, OandX, choose_move, league, lookahead
from oandx.course.matches.league import OnBudget, _search
from oandx.support.game_info import GameInfo


def plain(position, depth):
    guess = type(position).heuristic
    return choose_move(position, lambda after: lookahead(after, depth - 1, guess))


@pytest.mark.parametrize(("nodes", "depth"), [(6, 0), (7, 1), (62, 1), (63, 2)])
def test_an_engine_gets_exactly_its_budget(nodes, depth):
    # Draughts has 7 moves and then 49, so two depths cost 7 and 7 + 49 positions.
    player = OnBudget(plain, GameInfo(Draughts()), nodes)
    assert player(Draughts()) in Draughts().moves()
    assert player.depths == [depth]


@pytest.mark.parametrize("prune", [False, True])
def test_the_opponents_choose_as_the_taught_search_does(prune):
    position = Draughts()
    for _ in range(12):
        move = _search(GameInfo(position), prune, position, 3)
        assert move == plain(position, 3)
        position = position.play(move)


def test_an_engine_like_an_opponent_scores_half_against_it():
    _, against_random, against_twin, _ = league(
        plain, Draughts(), nodes=70, games=2
    )._rows
    assert (against_random[4], against_twin[4]) == ("100%", "50%")
    assert against_twin[-1] == against_twin[-2]


def test_an_engine_with_no_depth_is_stopped_too_in_any_game():
    assert (
        league(choose_move, student_games.Nim(30), nodes=20, games=2)._rows[1][-2]
        == "–"
    )


def test_a_broken_engine_loses_and_is_told_why():
    table = league(lambda position, depth: inf, OandX(), games=2)
    assert [row[4] for row in table._rows[1:]] == ["0%"] * 3
    assert "illegal move" in table._notes[0]
