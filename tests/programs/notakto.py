# Both players mark X, and whoever makes a line loses.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def solve(cells):
    if any(all(cells[int(n)] == "X" for n in line) for line in LINES):
        return 1
    best = -1
    for n in range(9):
        if cells[n] == " ":
            cells[n] = "X"
            best = max(best, -solve(cells))
            cells[n] = " "
    return best


CALL = solve, list("XX   X X ")
