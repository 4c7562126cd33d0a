"""Right answers, and the lines of play that prove them.

The values here come from a search of their own, which shares no code with the
searches that the course teaches.
"""

from functools import cache
from typing import Any

from oandx.course.checker.answers import quote
from oandx.course.checker.card import Block, Boards, Words
from oandx.course.drawing.draw import is_list_board
from oandx.course.words import status
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import Move, is_position, other
from oandx.support.game_info import GameInfo


@cache
def _standing(position: Any) -> tuple[float, int]:
    """The value, and the moves left if the winner hurries and the loser holds out."""
    if position.outcome() is not None:
        return position.outcome(), 0
    value, haste = max(_merit(position.play(move)) for move in position.moves())
    return value, abs(haste) + 1


def _merit(after: Any) -> tuple[float, int]:
    """How good a move is for its maker, given the position that it leads to."""
    value, moves_left = _standing(after)
    return -value, -moves_left if value < 0 else moves_left


def exact_value(position: Any) -> float:
    """The value for the player to move."""
    return _standing(position)[0]


def best_line(position: Any) -> tuple[Move, ...]:
    """The moves of a game in which both sides play their best."""

    def appeal(move: Move) -> tuple[tuple[float, int], int]:
        # A lost player still blocks a threat, or the line would convince no one.
        after = position.play(move)
        endings = [after.play(reply).outcome() for reply in after.moves()]
        return _merit(after), -endings.count(-1)

    if position.outcome() is not None:
        return ()
    move = max(position.moves(), key=appeal)
    return (move, *best_line(position.play(move)))


def best_moves(position: Any) -> list[Move]:
    """Every move that keeps the value of the position."""
    value = exact_value(position)
    return [m for m in position.moves() if -exact_value(position.play(m)) == value]


def exact_result(board: Any) -> str:
    """Who wins with best play: "X", "O" or "draw"."""
    results: list[str] = [other(board.player), "draw", board.player]
    return results[int(exact_value(board)) + 1]


def for_first_player(position: Any, value: float) -> float:
    """Turn a value for the player to move into one for X or max, or back."""
    return value if position.player in ("X", "max") else -value


def value_for_first_player(position: Any) -> float:
    """The value for X or max, whoever is to move."""
    return for_first_player(position, exact_value(position))


def worth(position: Any, value: float, player: str = "") -> str:
    """A value, with whose view it is. By default that is the player to move."""
    if player in ("", "mover"):
        rules = GameInfo(position)
        player = rules.mover(position) if rules.names_players else "the player to move"
    elif player == "X" and isinstance(position, Tree):
        player = "max"
    meanings = {1: " (a win)", 0: " (a draw)", -1: " (a loss)"}
    meaning = "" if isinstance(position, Tree) else meanings.get(value, "")  # type: ignore[call-overload]
    return f"`{quote(value)}` for {player}{meaning}"


def noun(position: Any) -> str:
    if not is_list_board(position) and not is_position(position):
        return "case"
    if isinstance(position, Tree):
        return "tree"
    return "board" if isinstance(position, OandX | list) else "position"


def show_line(position: Any, line: tuple[Move, ...]) -> Block:
    """A line of play: a strip of boards, or for a tree the branches in words."""
    rules, positions, captions = GameInfo(position), [position], []
    for move in line:
        name = rules.move_name(position, move)
        verb = "takes branch" if isinstance(position, Tree) else "plays"
        captions.append(f"{position.player} {verb} {name}")
        position = position.play(move)
        positions.append(position)
    if isinstance(position, Tree):
        return Words(
            f"Counting branches from 0, {', then '.join(captions)}. "
            f"That leaf is worth {quote(position.leaf)} to max."
        )
    return Boards(positions, ["from here", *captions])


def prove_result(position: Any) -> list[Block]:
    """Why the position has its value: the end of the game, or best play to it."""
    if position.outcome() is None:
        lead = Words("With best play on both sides:", "Why.")
        return [lead, show_line(position, best_line(position))]
    if position.outcome() == 0:
        return [Words("The game is over, and it is a draw.", "Why.")]
    ending = f"The game is over: {status(position)}"
    return [Words(f"{ending}, and it would be {position.player}'s turn.", "Why.")]
