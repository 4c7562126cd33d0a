# Connect Three on four columns, each a list from the bottom up, to a depth limit.
def three(columns, disc):
    def at(c, r):
        return 0 <= c < 4 and 0 <= r < 3 and columns[c][r] == disc

    return any(
        all(at(c + n * across, r + n * up) for n in range(3))
        for c in range(4)
        for r in range(3)
        for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    )


def search(columns, disc, other, depth):
    if three(columns, other):
        return -100
    if depth == 0:
        return columns[1].count(disc) - columns[1].count(other)
    values = []
    for column in columns:
        if "-" in column:
            row = column.index("-")
            column[row] = disc
            values.append(-search(columns, other, disc, depth - 1))
            column[row] = "-"
    return max(values, default=0)


CALL = search, [list("R--"), list("RY-"), list("---"), list("Y--")], "R", "Y", 2
