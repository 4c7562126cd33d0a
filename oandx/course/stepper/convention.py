"""How a function's run is to be read: what a caller knows, or else `infer` finds."""

from dataclasses import dataclass
from typing import Literal

from oandx.course.stepper.move_numbering import Numbering
from oandx.parsing.foreign_boards import Marks
from oandx.position import Position

# "both" is a value with a move beside it. "winner" is a player's name, or a word for a
# draw. "board" is the board after the move. "other" is none of these: a count, say.
Returns = Literal["value", "move", "both", "winner", "board", "other"]


@dataclass(frozen=True, kw_only=True)
class Convention:
    """What is known of a function. None means "not told"; the rest is never doubted.

    >>> chooser = Convention(returns="move", below="value", view="mover")
    """

    board: str | None = None  # The name of the variable that holds it.
    marks: Marks | None = None  # What stands for "X" and for "O" on it.
    # The game, for a function with a grid of its own: an `OandX` or a `ConnectFour`.
    rules: Position | None = None
    misere: bool | None = None  # On such a grid, does a line lose?

    returns: Returns | None = None  # What the first call gives,
    below: Returns | None = None  # and what the calls for later positions give.
    numbering: Numbering | None = None  # How it writes a move on a grid of its own.

    # Whose the values are: "mover", "just moved", a player, or "max". That is the
    # player who moves first, unless the game has a player called max.
    view: object = None
    exact: bool | None = None  # Must a finished game be worth just its `outcome()`?
    # The names of α and β, or False if it has none.
    window: tuple[str, str] | Literal[False] | None = None
    depth: float | None = None  # How many moves ahead it looks: `inf` for all.
    right: tuple[object, ...] | None = None  # The first call's right answers.

    @property
    def has_values(self) -> bool:
        """Do the calls below the first say what a position is worth?"""
        return self.below not in (None, "other", "board")


UNTOLD = Convention()
