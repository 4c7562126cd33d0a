# No search: win, block, or take the centre, a corner or a side. A fork beats it.
NAMES = [f"{row}-{column}" for row in ("top", "mid", "low") for column in "LMR"]
LINES = [NAMES[:3], NAMES[3:6], NAMES[6:], NAMES[::4], NAMES[2:7:2]]
LINES += [NAMES[n::3] for n in range(3)]


def pick(board):
    for mark in "OX":
        for line in LINES:
            if sorted(board[name] for name in line) == [" ", mark, mark]:
                return next(name for name in line if board[name] == " ")
    liked = [NAMES[n] for n in (4, 0, 2, 6, 8, 1, 3, 5, 7)]
    return next(name for name in liked if board[name] == " ")
