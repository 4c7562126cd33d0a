"""The measurements behind the draughts heuristics.

Pieces are given as sets of squares, as draughts_moves.py describes them.
"""

from oandx.games.draughts_moves import (
    BIT,
    BOARD,
    COLUMN,
    CROWNING_ROW,
    ROW,
    ROWS,
    Move,
    free_pieces,
    jumps,
    set_of,
    squares_in,
    steps,
)

CENTRE = set_of([10, 11, 14, 15, 18, 19, 22, 23])
# While these men stay at home, the opponent can hardly be crowned.
_GUARDS = {"black": set_of([1, 2, 3]), "white": set_of([30, 31, 32])}
_FAR_HALF = {"black": sum(ROWS[4:]), "white": sum(ROWS[:4])}
_STEPS_APART = {
    a: {b: max(abs(ROW[a] - ROW[b]), abs(COLUMN[a] - COLUMN[b])) for b in ROW}
    for a in ROW
}


def material(pieces: int, kings: int) -> float:
    """1 for a man and 1.5 for a king."""
    return pieces.bit_count() + (pieces & kings).bit_count() / 2


def freedom(pieces: int, enemy: int, kings: int, colour: str) -> int:
    """How many moves the side would have, if capturing were not compulsory."""
    steppers, jumpers = free_pieces(pieces, enemy, kings, colour)
    empty = BOARD ^ pieces ^ enemy
    stepping = steps(steppers, empty, kings, colour)
    return len(stepping) + len(jumps(jumpers, enemy, empty, kings, colour))


def rows_advanced(pieces: int, kings: int, colour: str) -> int:
    """How many rows the pieces are from home. A king has been all the way."""
    rows = [ROW[square] for square in squares_in(pieces & ~kings)]
    men = sum(rows) if colour == "black" else 7 * len(rows) - sum(rows)
    return men + 7 * (pieces & kings).bit_count()


def lead(mine: int, theirs: int, kings: int, player: str) -> float:
    """How far ahead the player to move is, in hundredths of a man."""
    opponent = "white" if player == "black" else "black"
    ahead: float = _strength(mine, kings, player) - _strength(theirs, kings, opponent)
    left = (mine | theirs).bit_count()
    # A side that is winning the ending has to close in, or the game will be drawn.
    if left <= 10:
        if ahead > 60 and mine & kings:
            ahead -= 4 * _distance(mine & kings, theirs)
        elif ahead < -60 and theirs & kings:
            ahead += 4 * _distance(theirs & kings, mine)
    # The same lead counts for more on an emptier board, so the leader exchanges.
    return ahead * 36 / (12 + left)


def _strength(pieces: int, kings: int, colour: str) -> int:
    men = pieces & ~kings
    return (
        100 * men.bit_count()
        + 140 * (pieces & kings).bit_count()
        + 10 * (men & _GUARDS[colour]).bit_count()
        + 5 * (pieces & CENTRE).bit_count()
        + 3 * (men & _FAR_HALF[colour]).bit_count()
    )


def _distance(hunters: int, prey: int) -> float:
    """The average number of steps from a hunter to the nearest prey."""
    targets = squares_in(prey)
    nearest = [
        min([_STEPS_APART[hunter][target] for target in targets], default=0)
        for hunter in squares_in(hunters)
    ]
    return sum(nearest) / len(nearest)


def promise(step: Move, kings: int, colour: str) -> int:
    """A rough rank for a step: crown a man, take the centre, leave the guards be."""
    start, end = BIT[step.path[0]], BIT[step.path[1]]
    if not start & kings:
        if end & CROWNING_ROW[colour]:
            return 2
        if start & _GUARDS[colour]:
            return -2
    return bool(end & CENTRE) - bool(start & CENTRE)
