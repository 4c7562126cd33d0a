"""The words and pictures that show why an answer is right or wrong."""

from collections.abc import Callable, Sequence
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.card import Block, Boards, Words
from oandx.course.checker.reference_answers import best_line, exact_value
from oandx.course.words import status
from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.parsing.list_boards import from_lists, is_list_board
from oandx.position import Move, PositionError, is_position
from oandx.support.game_info import GameInfo

MoveName = Callable[[Move], str]
_RESULTS: dict[float, str] = {1: " (a win)", 0: " (a draw)", -1: " (a loss)"}


def position_in(argument: Any) -> Any:
    """The position that an argument is, or that it holds as rows. Otherwise None."""
    if is_position(argument):
        return argument
    try:
        return from_lists(argument) if is_list_board(argument) else None
    except PositionError:
        return None


def noun(argument: Any) -> str:
    """What to call the case that has this as its first argument."""
    position = position_in(argument)
    if position is None:
        return "case"
    if isinstance(position, Tree):
        return "tree"
    return "board" if isinstance(position, OandX | ConnectFour) else "position"


def worth(
    position: Any, value: float, player: str = "mover", *, exact: bool = True
) -> str:
    """A value, with whose it is. Only an `exact` one means a win, draw or loss."""
    if player == "mover":
        rules = GameInfo(position)
        player = rules.mover(position) if rules.names_players else "the player to move"
    if isinstance(position, Tree):
        return f"`{quote(value)}` for {'max' if player == 'X' else player}"
    return f"`{quote(value)}` for {player}{_RESULTS.get(value, '') * exact}"


def why(words: str) -> Block:
    return Words(words, "Why.")


def show_line(
    position: Any, line: Sequence[Move], name: MoveName | None = None
) -> Block:
    """A line of play: a strip of boards, or for a tree the branches in words."""
    rules, positions, captions = GameInfo(position), [position], []
    for move in line:
        verb = "takes branch" if isinstance(position, Tree) else "plays"
        called = name(move) if name else rules.move_name(position, move)
        captions.append(f"{position.player} {verb} {called}")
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
        line = show_line(position, best_line(position))
        return [why("With optimal play on both sides:"), line]
    if position.outcome() == 0 and not isinstance(position, Tree):
        return [why("The game is over, and it is a draw.")]
    ending = f"The game is over: {status(position)}"
    return [why(f"{ending}, and it would be {position.player}'s turn.")]


def prove_value(position: Any) -> list[Block]:
    """Best play from here, and the value of each move if there are only a few."""
    moves = position.moves()
    if not isinstance(position, OandX) or not 2 <= len(moves) <= 5:
        return prove_result(position)
    afters = [position.play(move) for move in moves]
    captions = [f"{quote(exact_value(each))} for {each.player}" for each in afters]
    return [
        *prove_result(position),
        Words(f"These are all of {position.player}'s choices, with their true values:"),
        Boards(afters, captions),
    ]


def prove_poor_move(
    position: Any, poor: Move, right: Move, name: MoveName | None = None
) -> list[Block]:
    """Best play after each of the two moves. `name` gives a move's caption."""
    blocks: list[Block] = []
    for whose, move in [("your", poor), ("a right", right)]:
        line = (move, *best_line(position.play(move)))
        blocks.append(Words("optimal play goes:", f"After {whose} move,"))
        blocks.append(show_line(position, line, name))
    return blocks
