# A list of ten, and a chooser that takes the last of equal moves.
LINES = ["123", "456", "789", "147", "258", "369", "159", "357"]


def won(board, mark):
    return any(all(board[int(n)] == mark for n in line) for line in LINES)


def rate(board, turn):
    if won(board, "O"):
        return 1
    if won(board, "X"):
        return -1
    best = None
    for n in range(1, 10):
        if board[n] == " ":
            board[n] = turn
            score = rate(board, "X" if turn == "O" else "O")
            board[n] = " "
            if best is None or (score >= best if turn == "O" else score <= best):
                best = score
    return best or 0


def computer(board):
    top, choice = -2, None
    for n in range(1, 10):
        if board[n] == " ":
            board[n] = "O"
            score = rate(board, "X")
            board[n] = " "
            if score >= top:
                top, choice = score, n
    return choice


CALL = computer, list("#XO  X OX ")
