"""Our games with a rule changed, as students change them."""

import pickle

import numpy as np
import pytest

from oandx import (
    Chess,
    ConnectFour,
    Draughts,
    Go,
    IllegalMove,
    OandX,
    Tree,
    best_move,
    evaluate,
    negamax,
    ordered_alphabeta,
    other,
    solve,
)
from oandx.search.transposition_table import symmetric_alphabeta

FINISHED = [
    (OandX, "XXX/OO./...", "X"),
    (ConnectFour, "1212121", "X"),
    (Draughts, "W:W:B1", "black"),
    (Chess, "R6k/8/6K1/8/8/8/8/8 b - - 1 1", "white"),
    (Go, ".../.b./... white after=B2,pass,pass", "black"),
]
POSITIONS = [(game, text) for game, text, _ in FINISHED] + [(Tree, "3")]


class Reversed:
    def outcome(self):
        outcome = super().outcome()
        return outcome and -outcome


class Misere(Reversed, OandX):
    pass


@pytest.mark.parametrize(("game", "text", "winner"), FINISHED)
def test_the_winner_follows_the_outcome(game, text, winner):
    assert game.parse(text).winner() == winner
    assert type("Misere", (Reversed, game), {}).parse(text).winner() == other(winner)


@pytest.mark.parametrize(("game", "text"), POSITIONS)
def test_other_rules_make_another_position(game, text):
    changed = type("Misere", (Reversed, game), {})
    assert changed.parse(text) != game.parse(text) != changed.parse(text)
    assert len({changed.parse(text), changed.parse(text), game.parse(text)}) == 2


@pytest.mark.parametrize(("game", "text"), POSITIONS)
def test_a_subclass_with_the_same_rules_is_the_same_position(game, text):
    played = []

    class Counted(game, same_rules=True):
        def heuristic(self):
            return 0.5

        def play(self, move):
            played.append(move)
            return super().play(move)

    assert len({Counted.parse(text), game.parse(text)}) == 1


def test_a_variant_survives_pickling():
    assert pickle.loads(pickle.dumps(Misere().play(4))) == Misere().play(4)


def test_an_outcome_that_calls_winner_is_told_what_to_call():
    class LineLoses(OandX):
        def outcome(self):
            values = {None: None, "draw": 0, self.player: -1, other(self.player): 1}
            return values[self.winner()]

    with pytest.raises(RecursionError, match=r"super\(\).outcome\(\)"):
        LineLoses.parse("XXX/OO./...").outcome()


def test_a_winner_beside_a_new_outcome_is_refused_since_it_could_reverse_it_twice():
    with pytest.raises(TypeError, match=r"write outcome\(\) alone"):

        class Both(Misere):
            def winner(self):
                return {"X": "O", "O": "X"}.get(super().winner(), super().winner())


def test_a_new_winner_alone_serves_the_search_that_asks_for_winners():
    class LineLoses(OandX):
        def winner(self):
            return {"X": "O", "O": "X"}.get(super().winner(), super().winner())

    text = "XX./OO./XO."
    assert evaluate(LineLoses.parse(text)) == evaluate(Misere.parse(text))
    assert LineLoses.parse("XXX/OO./...").winner() == "O"


class NoCentre(OandX):
    def moves(self):
        return [move for move in super().moves() if move != 4]

    def outcome(self):
        return super().outcome() or (None if self.moves() else 0)


class Counted(OandX, same_rules=True):
    def outcome(self):
        return super().outcome()


class CountedMisere(Reversed, Counted):
    pass


class MisereCounted(Misere, same_rules=True):
    def play(self, move):
        return super().play(move)


@pytest.mark.parametrize("game", [Misere, NoCentre, CountedMisere, MisereCounted])
@pytest.mark.parametrize("text", ["XX./O../O..", "X.O/..X/.O.", "XO./..O/.X."])
def test_no_search_uses_a_shortcut_that_a_new_rule_made_false(game, text):
    board = game.parse(text)
    value = negamax(board)
    assert solve(board) == ordered_alphabeta(board) == value
    assert symmetric_alphabeta(board, {}) == value
    assert -negamax(board.play(best_move(board, nodes=10_000))) == value


def test_a_wrapper_with_other_rules_does_not_borrow_the_shortcuts():
    class Wrapped:
        def __init__(self, board):
            self._board = board

        def __getattr__(self, name):
            return getattr(object.__getattribute__(self, "_board"), name)

        def play(self, move):
            return Wrapped(self._board.play(move))

        def outcome(self):
            return self._board.outcome() and -self._board.outcome()

    for text in ("XX./O../O..", "X.O/..X/.O.", "XO./..O/.X."):
        assert solve(Wrapped(OandX.parse(text))) == negamax(Misere.parse(text))


def test_a_variant_shows_its_own_name():
    assert repr(Misere()) == 'Misere.parse(".../.../...")'
    assert repr(Counted()) == repr(OandX())


@pytest.mark.parametrize("start", [OandX(), ConnectFour(), Go(3), Tree.parse([1, 2])])
def test_a_numbered_move_is_any_whole_number_in_range(start):
    assert start.play(np.int8(1)) == start.play(1)
    for move in (True, 1.0, -1, 99, None, np.array([1, 2])):
        with pytest.raises(IllegalMove, match="There is no"):
            start.play(move)


@pytest.mark.parametrize("start", [OandX(), ConnectFour(), Go(3)])
def test_cells_are_not_built_again_for_each_look(start):
    board = start.play(1)
    assert board.cells is board.cells
