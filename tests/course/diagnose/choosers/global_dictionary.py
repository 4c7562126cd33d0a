# One global dictionary, which the computer marks. It leaves Python when it has won.
board = dict.fromkeys(range(1, 10), " ")


def won(mark):
    for a, step in (1, 1), (4, 1), (7, 1), (1, 3), (2, 3), (3, 3), (1, 4), (3, 2):
        if board[a] == board[a + step] == board[a + 2 * step] == mark:
            return True
    return False


def minimax(board, maximising):
    if won("X") or won("O"):
        return 1 if won("X") else -1
    if " " not in board.values():
        return 0
    best = -9 if maximising else 9
    for key in board:
        if board[key] == " ":
            board[key] = "X" if maximising else "O"
            value = minimax(board, not maximising)
            board[key] = " "
            best = max(best, value) if maximising else min(best, value)
    return best


def move_on(grid):
    scores = {}
    for key in grid:
        if grid[key] == " ":
            grid[key] = "X"
            scores[key] = minimax(grid, False)
            grid[key] = " "
    grid[max(scores, key=scores.get)] = "X"
    if won("X"):
        print("The computer wins")
        exit()


def computer_move():
    move_on(board)
