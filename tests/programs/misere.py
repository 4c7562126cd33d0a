# Three in a row loses. Min-max on rows, with a chooser for O.
def three(grid, mark):
    lines = [*grid, *zip(*grid, strict=True)]
    lines += [[grid[i][i] for i in range(3)], [grid[i][2 - i] for i in range(3)]]
    return any(list(line) == [mark] * 3 for line in lines)


def minimax(grid, x_turn):
    if three(grid, "X"):
        return -1
    if three(grid, "O"):
        return 1
    scores = []
    for row in grid:
        for c in range(3):
            if row[c] == " ":
                row[c] = "X" if x_turn else "O"
                scores.append(minimax(grid, not x_turn))
                row[c] = " "
    if not scores:
        return 0
    return max(scores) if x_turn else min(scores)


CALL = minimax, [list("XX "), list(" O "), list("OX ")], False
