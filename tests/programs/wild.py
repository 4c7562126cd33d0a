# Either player may use either mark, and whoever makes a line wins.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def solve(cells):
    if any({cells[int(n)] for n in line} in ({"X"}, {"O"}) for line in LINES):
        return -1
    values = []
    for n in range(9):
        for mark in "XO" if cells[n] == "." else "":
            values.append(-solve(cells[:n] + mark + cells[n + 1 :]))
    return max(values, default=0)


CALL = solve, "XOX.O.OX."
