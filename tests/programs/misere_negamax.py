# Three in a row loses. Negamax with pruning, on a string.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def value(cells, me, you, alpha=-2, beta=2):
    if any(all(cells[int(n)] == you for n in line) for line in LINES):
        return 1
    if "." not in cells:
        return 0
    for n in range(9):
        if cells[n] == ".":
            after = cells[:n] + me + cells[n + 1 :]
            alpha = max(alpha, -value(after, you, me, -beta, -alpha))
            if alpha >= beta:
                break
    return alpha


CALL = value, "XX..O.OX.", "O", "X"
