"""`best_move` against OpenSpiel's C++ Monte Carlo tree search at draughts."""

from collections.abc import Iterator
from itertools import pairwise

import pyspiel
from contest import Contest, Peer
from results import Result

from oandx import Draughts
from oandx.games.draughts_moves import COLUMN, ROW, Move

SIMULATIONS = 200
CHECKERS = pyspiel.load_game("checkers")
# OpenSpiel draws the first player at the bottom, so its board is ours turned round.
NAMES = {square: f"{'hgfedcba'[COLUMN[square]]}{ROW[square] + 1}" for square in ROW}
SQUARES = {name: square for square, name in NAMES.items()}


class MonteCarloBot(Peer):
    def __init__(self) -> None:
        self.state = CHECKERS.new_initial_state()
        self.bot = pyspiel.MCTSBot(
            CHECKERS,
            pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=0),
            uct_c=2,
            max_simulations=SIMULATIONS,
            max_memory_mb=1000,
            solve=True,
            seed=0,
            verbose=False,
        )

    def choose(self, position: Draughts) -> Move:
        """The bot chooses a chain of jumps one jump at a time."""
        state, moves, hops = self.state.clone(), position.moves(), 0
        while len(moves) > 1:
            action = self.bot.step(state)
            name = state.action_to_string(action)
            hop = (SQUARES[name[:2]], SQUARES[name[2:]])
            moves = tuple(move for move in moves if move.path[hops : hops + 2] == hop)
            state.apply_action(action)
            hops += 1
        return moves[0]

    def observe(self, move: Move) -> None:
        for start, end in pairwise(move.path):
            action = self.state.string_to_action(NAMES[start] + NAMES[end])
            self.state.apply_action(action)

    def calls_a_draw(self) -> bool:
        # It ends a game without captures sooner than the English rules do.
        return self.state.is_terminal()


def measure_draughts() -> Iterator[Result]:
    work = f"Draughts against OpenSpiel's MCTSBot at {SIMULATIONS} simulations"
    yield Contest(Draughts(), MonteCarloBot).result(work, 0.65)
