# X plays its best against an O that moves at random.
LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]


def expect(cells, mark):
    for line in LINES:
        if {cells[int(n)] for n in line} in ({"X"}, {"O"}):
            return 1 if cells[int(line[0])] == "X" else -1
    found = [
        expect(cells[:n] + mark + cells[n + 1 :], "O" if mark == "X" else "X")
        for n in range(9)
        if cells[n] == "."
    ]
    if not found:
        return 0
    return max(found) if mark == "X" else sum(found) / len(found)


CALL = expect, "XX..O.OX.", "O"
