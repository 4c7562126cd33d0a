# Questions about the games from a position that are not about best play.
from oandx import OandX, negamax


def wins_for_x(position):
    if position.outcome() is not None:
        return 1 if position.winner() == "X" else 0
    return sum(wins_for_x(position.play(move)) for move in position.moves())


def lead_for_x(position):
    if position.outcome() is not None:
        return {"X": 1, "O": -1}.get(position.winner(), 0)
    return sum(lead_for_x(position.play(move)) for move in position.moves())


def winning_moves(position):
    total = 0
    for move in position.moves():
        if negamax(position.play(move)) == -1:
            total += 1
    return total


def shortest_game(position):
    if position.outcome() is not None:
        return 0
    return 1 + min(shortest_game(position.play(move)) for move in position.moves())


def longest_game(position, so_far=0):
    after = [position.play(move) for move in position.moves()]
    return max((longest_game(each, so_far + 1) for each in after), default=so_far)


def best_line(position):
    if position.outcome() is not None:
        return position.outcome(), []
    options = []
    for move in position.moves():
        value, line = best_line(position.play(move))
        options.append((-value, [move, *line]))
    return max(options)


def value_for_x(position):
    return negamax(position) * (1 if position.player == "X" else -1)


def with_count(position):
    if position.outcome() is not None:
        return position.outcome(), 1
    best, nodes = -1, 1
    for move in position.moves():
        value, more = with_count(position.play(move))
        best, nodes = max(best, -value), nodes + more
    return best, nodes


CALL = wins_for_x, OandX.parse("XX./.O./OX.")
