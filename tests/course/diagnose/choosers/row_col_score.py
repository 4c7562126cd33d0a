# Rows of 1, -1 and 0, alpha-beta, and [row, column, score]. The computer is 1.
from math import inf


def wins(state, who):
    lines = [*state, *zip(*state, strict=True)]
    lines += [[state[i][i] for i in range(3)], [state[i][2 - i] for i in range(3)]]
    return any(sum(line) == 3 * who for line in lines)


def search(state, who=1, alpha=-inf, beta=inf):
    free = [(x, y) for x in range(3) for y in range(3) if state[x][y] == 0]
    if wins(state, -who):
        return [-1, -1, -1]
    if not free:
        return [-1, -1, 0]
    best = [-1, -1, -inf]
    for x, y in free:
        state[x][y] = who
        score = -search(state, -who, -beta, -alpha)[2]
        state[x][y] = 0
        if score > best[2]:
            best = [x, y, score]
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return best
