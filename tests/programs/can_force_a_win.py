# 1 if X can force a win, and 0 for a draw or a loss alike.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def forces(cells, mark):
    for line in LINES:
        if {cells[int(n)] for n in line} in ({"X"}, {"O"}):
            return int(cells[int(line[0])] == "X")
    found = []
    for n in range(9):
        if cells[n] == ".":
            found.append(forces(cells[:n] + mark + cells[n + 1 :], "XO"[mark == "X"]))
    return (max if mark == "X" else min)(found, default=0)


CALL = forces, "XX..O.OX.", "O"
