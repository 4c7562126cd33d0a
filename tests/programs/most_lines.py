# The board is always filled, and the score is X's lines less O's.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def lines_of(cells, mark):
    return sum(all(cells[int(n)] == mark for n in line) for line in LINES)


def score(cells, mark):
    if "." not in cells:
        return lines_of(cells, "X") - lines_of(cells, "O")
    found = [
        score(cells[:n] + mark + cells[n + 1 :], "O" if mark == "X" else "X")
        for n in range(9)
        if cells[n] == "."
    ]
    return max(found) if mark == "X" else min(found)


CALL = score, "XX..O.OX.", "O"
