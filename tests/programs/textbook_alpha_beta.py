# MAX-VALUE and MIN-VALUE with a game object, (value, move) pairs and string boards.
from math import inf

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6)]
LINES += [(1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class Rules:
    def to_move(self, state):
        return "X" if state.count("-") % 2 else "O"

    def actions(self, state):
        return [n for n in range(9) if state[n] == "-"]

    def result(self, state, n):
        return state[:n] + self.to_move(state) + state[n + 1 :]

    def utility(self, state, me):
        for i, j, k in LINES:
            if state[i] == state[j] == state[k] != "-":
                return 1 if state[i] == me else -1
        return 0

    def is_terminal(self, state):
        return "-" not in state or self.utility(state, "X") != 0


def decide(game, state):
    value, move = max_value(game, state, game.to_move(state), -inf, inf)
    return move


def max_value(game, state, me, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state, me), None
    v, move = -inf, None
    for a in game.actions(state):
        v2, _ = min_value(game, game.result(state, a), me, alpha, beta)
        if v2 > v:
            v, move = v2, a
            alpha = max(alpha, v)
        if v >= beta:
            return v, move
    return v, move


def min_value(game, state, me, alpha, beta):
    if game.is_terminal(state):
        return game.utility(state, me), None
    v, move = inf, None
    for a in game.actions(state):
        v2, _ = max_value(game, game.result(state, a), me, alpha, beta)
        if v2 < v:
            v, move = v2, a
            beta = min(beta, v)
        if v <= alpha:
            return v, move
    return v, move


CALL = decide, Rules(), "XO--X---O"
