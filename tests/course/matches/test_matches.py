import random
import re
import sys
from dataclasses import dataclass
from math import sqrt

import pytest

from oandx import (
    Chess,
    Draughts,
    GameOver,
    OandX,
    TooBig,
    Tree,
    best_move,
    choose_move,
    lookahead,
    match,
    round_robin,
)
from oandx.course.runner import play_counter


@dataclass(frozen=True)
class Nim:
    """Take one or two. Whoever takes the last wins. `play` checks nothing."""

    left: float

    def moves(self):
        return [take for take in (1, 2) if take <= self.left]

    def play(self, move):
        return Nim(self.left - move)

    def outcome(self):
        return None if self.left else -1


def anything(position):
    return random.choice(position.moves())


def first_move(position):
    return position.moves()[0]


def looking(depth):
    def value(position):
        return lookahead(position, depth - 1, Draughts.piece_count)

    return lambda position: choose_move(position, value)


def without_times(text):
    return re.sub(r"\d+\.\d+ m?s", "TIME", text)


def test_records_replay_and_each_opening_is_played_from_both_sides():
    results = match(OandX(), anything, first_move, games=20, seed=1)
    for game in results.games:
        assert game.positions[0] == OandX()
        replayed = [p.play(m) for p, m in zip(game.positions, game.moves, strict=False)]
        assert replayed == list(game.positions[1:])
        names = dict(zip("XO", game.players, strict=True))
        assert game.winner == names.get(game.positions[-1].winner())
    for one, two in zip(results.games[::2], results.games[1::2], strict=True):
        assert one.moves[:2] == two.moves[:2] and one.players == two.players[::-1]
    assert len({game.moves[:2] for game in results.games}) == 10


def test_a_seed_fixes_a_player_that_uses_numpy():
    numpy = pytest.importorskip("numpy.random")

    def player(position):
        return position.moves()[numpy.randint(len(position.moves()))]

    before = str(numpy.get_state())
    one, same = (match(OandX(), player, anything, games=4, seed=5) for _ in range(2))
    assert [game.moves for game in one.games] == [game.moves for game in same.games]
    assert str(numpy.get_state()) == before


def test_a_seed_fixes_everything_but_the_times_and_leaves_random_alone():
    state = random.getstate()
    one, same, other = (
        match(Draughts(), anything, looking(1), games=4, seed=s) for s in (5, 5, 6)
    )
    assert [game.moves for game in one.games] == [game.moves for game in same.games]
    assert one.games[0].moves != other.games[0].moves
    assert without_times(str(one)) == without_times(str(same))
    assert without_times(one._repr_html_()) == without_times(same._repr_html_())
    assert random.getstate() == state


def test_looking_deeper_wins_and_costs_more():
    players = {"random": anything, "two": looking(2), "three": looking(3)}
    results = round_robin(Draughts(), players, games=6)
    assert len(results.games) == 18
    assert list(results.standings)[-1] == "random"
    weak, two, three = (results.standings[name] for name in players)
    assert weak.high < 0.5 and weak.wins + weak.draws + weak.losses == 12
    assert weak.score + two.score + three.score == pytest.approx(1.5)
    assert 0 == weak.positions_per_move < two.positions_per_move
    assert two.positions_per_move < three.positions_per_move


def test_thinking_counts_the_positions_made_and_restores_the_game():
    def twice(position):
        position.play(1), position.play(1)
        return 1

    play = Nim.play
    game = match(Nim(6), twice, first_move, games=2, opening=0).games[0]
    assert [(spent.turns, spent.positions) for spent in game.thinking] == [
        (3, 6),
        (3, 0),
    ]
    assert Nim.play is play


def test_the_interval_ends_where_the_score_is_two_standard_errors_away():
    standing = match(Nim(40), anything, first_move, opening=8).standings["anything"]
    assert standing.low < standing.score == standing.wins / 20 < standing.high
    for end in (standing.low, standing.high):
        error = sqrt(end * (1 - end) / 20)
        assert abs(standing.score - end) == pytest.approx(1.96 * error)


def test_equal_players_are_rarely_told_apart():
    found = [match(Nim(30), anything, anything, seed=seed) for seed in range(100)]
    standings = [results.standings["first"] for results in found]
    assert sum(standing.low <= 0.5 <= standing.high for standing in standings) >= 90


def test_repeated_games_do_not_narrow_the_interval():
    two, many = (
        match(OandX(), first_move, first_move, games=games, opening=0)
        for games in (2, 50)
    )
    assert two.standings["first"].low == many.standings["first"].low
    assert "48 games repeated" in str(many)


@pytest.mark.parametrize(
    ("start", "player", "reason"),
    [
        (OandX(), lambda p: 1 / 0, "raised ZeroDivisionError"),
        (OandX(), lambda p: None, "returned None"),
        (OandX(), lambda p: p.play(p.moves()[0]), "returned a position"),
        (OandX(), lambda p: p.last_move, "already holds"),
        (Chess(), lambda p: "resign", "not a chess move"),
        (Nim(20), lambda p: 3, r"3 is not among the moves \[1, 2\]"),
    ],
)
def test_a_bad_player_forfeits_with_the_reason(start, player, reason):
    results = match(start, player, first_move, games=6, names=["bad", "good"])
    for game in results.games:
        assert (game.winner, game.ending) == ("good", "forfeit")
        assert re.match(f"bad .*{reason}", game.forfeit)
        assert len(game.positions) == len(game.moves) + 1
    assert results.games[0].forfeit in str(results)
    assert "3 more forfeits" in str(results)


def test_a_forfeit_costs_that_game_alone():
    answers = iter([None])
    results = match(Nim(9), lambda p: next(answers, 1), first_move, games=4)
    assert [game.forfeit is None for game in results.games] == [False, True, True, True]


def test_an_interrupt_stops_the_match_and_tidies_up():
    def impatient(position):
        raise KeyboardInterrupt

    play = Nim.play
    with pytest.raises(KeyboardInterrupt):
        match(Nim(9), impatient, first_move, opening=0)
    assert Nim.play is play


def test_counting_does_not_change_how_a_subclass_is_searched():
    class Mine(Draughts):
        pass

    def player(position):
        return best_move(position, nodes=60)

    game = match(Mine(), player, player, games=2, max_moves=20).games[0]
    assert game.moves[2:] == tuple(map(player, game.positions[2:-1]))
    assert game.thinking[0].positions > 0


def test_a_written_move_is_recorded_as_a_move():
    def written(position):
        return position.move_name(position.moves()[0])

    game = match(Chess(), written, written, games=2, max_moves=6).games[0]
    assert game.moves[2:] == tuple(p.moves()[0] for p in game.positions[2:-1])


def test_an_endless_game_is_drawn_at_the_limit():
    results = match(Nim(float("inf")), anything, anything, games=2, max_moves=30)
    assert repr(results.games[0]) == "first v second: draw after 30 moves (move limit)"
    assert "2 draws came from the limit" in str(results)


def test_a_tree_is_won_by_the_sign_of_its_leaf():
    games = match(Tree.parse("[[7]]"), first_move, anything, games=2, opening=0).games
    assert [game.winner for game in games] == ["first_move", "anything"]


def test_the_html_table_has_headers_and_escapes_what_users_wrote():
    def rude(position):
        raise ValueError("<i>")

    html = round_robin(OandX(), {"<b>": rude, "a&b": anything}, games=2)._repr_html_()
    assert "<b>" not in html and "<i>" not in html and "&lt;i&gt;" in html
    html = re.sub(' style="[^"]*"', "", html)
    assert '<th scope="row">a&amp;b</th><td>2</td><td>0</td><td>0</td>' in html
    assert html.count('<th scope="col">') == 8


@pytest.mark.parametrize(
    ("changes", "error", "words"),
    [
        ({"games": 5}, ValueError, "must be even"),
        ({"games": 10**9}, TooBig, "100,000 games"),
        ({"opening": 9}, ValueError, "shorter opening"),
        ({"max_moves": 0}, ValueError, "max_moves"),
        ({"names": ["same", "same"]}, ValueError, "two different names"),
        ({"second": 4}, TypeError, "must be a function"),
        ({"start": OandX.parse("XXX/OO./...")}, GameOver, "already over"),
    ],
)
def test_bad_arguments_are_named(changes, error, words):
    with pytest.raises(error, match=words):
        match(**{"start": OandX(), "first": anything, "second": anything} | changes)


def test_a_round_robin_needs_named_players():
    with pytest.raises(ValueError, match="each with a name"):
        round_robin(OandX(), [anything, first_move])


def test_a_timed_player_is_not_traced_or_charged_for_the_counting(monkeypatch):
    now, traced = [0], []
    monkeypatch.setattr(play_counter, "monotonic", lambda: now[0])
    monkeypatch.setattr(play_counter, "_cost_of_counting", lambda: 1)

    def thinking(seconds):
        def player(position):
            traced.append(sys.gettrace())
            for _ in range(10):
                position.play(1)
            now[0] += 10 + seconds
            return 1

        return player

    results = match(Nim(4), thinking(29), thinking(31), games=2, opening=0, seconds=30)
    assert {game.forfeit for game in results.games} == {
        "second took more than 30 s over a move."
    }
    assert set(traced) == {None}
