# Returns at a winning move without a call for it, and marks its choice on the board.
def line(board, mark):
    rows = [*board, *zip(*board, strict=True)]
    rows += [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    return any(all(cell == mark for cell in row) for row in rows)


def gaps(board):
    return [(r, c) for r in range(3) for c in range(3) if board[r][c] == 0]


def worth(board, side):
    best = -1 if gaps(board) else 0
    for r, c in gaps(board):
        board[r][c] = side
        score = 1 if line(board, side) else -worth(board, -side)
        board[r][c] = 0
        if score == 1:
            return 1
        best = max(best, score)
    return best


def take_turn(board, side):
    rated = []
    for r, c in gaps(board):
        board[r][c] = side
        rated.append((1 if line(board, side) else -worth(board, -side), r, c))
        board[r][c] = 0
    _, r, c = max(rated)
    board[r][c] = side


CALL = take_turn, [[1, -1, 0], [0, 1, 0], [0, 0, -1]], 1
