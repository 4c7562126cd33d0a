# A list of ten, cells from 1 to 9, printing, a pause, and a game that starts at once.
import time

WINS = ["123", "456", "789", "147", "258", "369", "159", "357"]


def has_line(bo, letter):
    return any(bo[int(a)] == bo[int(b)] == bo[int(c)] == letter for a, b, c in WINS)


def score(bo, computers_turn):
    if has_line(bo, "O"):
        return 1
    if has_line(bo, "X"):
        return -1
    found = []
    for i in range(1, 10):
        if bo[i] == " ":
            bo[i] = "O" if computers_turn else "X"
            found.append(score(bo, not computers_turn))
            bo[i] = " "
    if not found:
        return 0
    return max(found) if computers_turn else min(found)


def computer(bo):
    print("Thinking...")
    time.sleep(2)
    best, move = -2, 0
    for i in range(1, 10):
        if bo[i] == " ":
            bo[i] = "O"
            value = score(bo, False)
            bo[i] = " "
            if value > best:
                best, move = value, i
    return move


board = [" "] * 10
while " " in board[1:]:
    board[int(input("Your move: "))] = "X"
    board[computer(board)] = "O"
