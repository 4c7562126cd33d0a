"""Who wins? A search whose answers are the strings "X", "O" and "draw"."""

from oandx.position import GameOver, Named, other


def evaluate(board: Named) -> str:
    """Who wins this board with best play: "X", "O" or "draw"."""
    winner = board.winner()
    if winner is not None:
        return winner
    best = other(board.player)
    for move in board.moves():
        result = evaluate(board.play(move))
        if result == board.player:
            return result
        if result == "draw":
            best = "draw"
    return best


def do_ai_turn(board: Named) -> Named:
    """The board after the machine's move."""
    if board.winner() is not None:
        raise GameOver("The game is over, so there is no move to make.")
    choice = board.moves()[0]
    for move in board.moves():
        result = evaluate(board.play(move))
        if result == board.player:
            return board.play(move)
        if result == "draw":
            choice = move
    return board.play(choice)
