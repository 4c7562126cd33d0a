# A class with a table that is read before each call, and points of 3, 1 and 0 for O.
class Player:
    def __init__(self):
        self.known = {}

    def winner(self, b):
        lines = b[:3], b[3:6], b[6:], b[::3], b[1::3], b[2::3], b[::4], b[2:7:2]
        return "X" if "XXX" in lines else "O" if "OOO" in lines else None

    def points(self, board, mine):
        if self.winner(board) or "_" not in board:
            return {"O": 3, None: 1, "X": 0}[self.winner(board)]
        found = []
        for n, cell in enumerate(board):
            if cell == "_":
                after = board[:n] + "XO"[mine] + board[n + 1 :]
                if after not in self.known:
                    self.known[after] = self.points(after, not mine)
                found.append(self.known[after])
        return max(found) if mine else min(found)


CALL = Player().points, "XX__O_OX_", True
