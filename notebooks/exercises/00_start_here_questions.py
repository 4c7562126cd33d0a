"""A first question, to try the buttons on."""

from oandx import OandX, predict


def ask_cell_to_block():
    board = OandX.parse("XX./.O./...")
    afters = {move: board.play(move) for move in board.moves()}
    (safe,) = (
        move
        for move, after in afters.items()
        if not any(after.play(reply).winner() for reply in after.moves())
    )
    return predict(
        "You are O. Which cell must you take? Give its small number.",
        safe,
        about=board,
        then="After any other move, X completes the top row.",
    )
