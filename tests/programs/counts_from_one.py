# Cells count from 0 inside, but the move is given from 1, for the person to read.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def negamax(cells, me, you):
    if any(all(cells[int(n)] == you for n in line) for line in LINES):
        return -1
    values = []
    for n in range(9):
        if cells[n] == " ":
            values.append(-negamax([*cells[:n], me, *cells[n + 1 :]], you, me))
    return max(values) if values else 0


def advise(cells, me, you):
    top, where = -2, 0
    for n in range(9):
        if cells[n] == " ":
            value = -negamax([*cells[:n], me, *cells[n + 1 :]], you, me)
            if value > top:
                top, where = value, n
    return where + 1


CALL = advise, list("XX  O OX "), "O", "X"
