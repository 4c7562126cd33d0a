"""Could a game have reached this position, and from where?"""

from oandx.games.draughts_squares import (
    BIT,
    CROWNING_ROW,
    Placement,
    set_of,
    squares_in,
)
from oandx.parsing.draughts import read_path
from oandx.position import IllegalMove, PositionError, other


def place(pieces: dict[int, str], player: str) -> Placement:
    """The pieces as sets of squares, if they could stand like this."""
    kings = set_of(square for square in pieces if pieces[square].isupper())
    sides = {}
    for colour in ("black", "white"):
        side = set_of(at for at in pieces if pieces[at].lower() == colour[0])
        if side.bit_count() > 12:
            raise PositionError(
                f"There are {side.bit_count()} {colour} pieces, but a side has 12."
            )
        for square in squares_in(side & CROWNING_ROW[colour] & ~kings):
            raise PositionError(
                f"A {colour} man on square {square} would have been crowned. "
                f"Write K{square} for a king."
            )
        sides[colour] = side
    if not sides[other(player)]:
        raise PositionError(
            f"There are no {other(player)} pieces, so {other(player)} cannot have "
            "made the last move."
        )
    return Placement(sides[player], sides[other(player)], kings, player)


def take_back(placement: Placement, step: str) -> Placement:
    """The placement before a king made this step."""
    mine, theirs, kings, player = placement
    try:
        start, *_, end = read_path(step)
    except IllegalMove as error:
        raise PositionError(str(error)) from None
    if not BIT[end] & theirs & kings or BIT[start] & (mine | theirs):
        raise PositionError(
            f'The moves listed with "after" must be the steps of kings that led to '
            f"this position, and {step} is not."
        )
    moved = BIT[start] | BIT[end]
    return Placement(theirs ^ moved, mine, kings ^ moved, other(player))
