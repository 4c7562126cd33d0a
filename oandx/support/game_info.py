"""All that a tool may ask of a game, worked out once from one of its positions.

position.py says what a game must and may have. Every tool asks `GameInfo`, and never
the position itself, for anything beyond `moves`, `play` and `outcome`.
"""

import re
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property
from math import inf, prod
from numbers import Number
from operator import methodcaller
from random import Random
from reprlib import repr as brief
from typing import Any

from oandx.games.shortcuts import Game, false_shortcuts
from oandx.position import (
    GameOver,
    Heuristic,
    IllegalMove,
    Move,
    Position,
    PositionError,
    is_position,
    other,
    require_position,
)
from oandx.support.object_state import frozen, state_of

UNNAMED = ("player 1", "player 2")
_LOOK_FOR_OPPONENT = 2000  # positions

ListMoves = Callable[[Position], Sequence[Move]]


class GameInfo:
    """The answers for the game that `root` belongs to.

    A player is given as its name, a string. Where the game has no `player`, turns
    alternate, and `ply`, the number of moves made since the root, says who moves.
    """

    def __init__(self, root: Position) -> None:
        require_position(root)
        self.root = root
        self.names_players = hasattr(root, "player")
        self.may_have_chance = callable(getattr(root, "chances", None)) and (
            not isinstance(root, Game) or getattr(root, "_has_chance", True)
        )
        self.look = look_of(root)
        # Is it one of our games, with no rule changed?
        self.is_built_in = isinstance(root, Game) and root._rules is root._ordinary
        # True only where it is certain, so that a search need not ask who moves.
        self.alternates = not self.may_have_chance and (
            self.is_built_in or not self.names_players
        )

        # The shortcuts, as plain functions of a position: see position.py. A subclass
        # of `Game` has already been rid of any false ones.
        self._false = [] if self.look else false_shortcuts(type(root))
        listed: ListMoves = methodcaller("moves")
        self.branches = self._branches if self.may_have_chance else listed
        self.ordered_moves: ListMoves = self.shortcut("ordered_moves") or listed
        self.candidate_moves: ListMoves = (
            self.shortcut("candidate_moves") or self.ordered_moves
        )
        self.captures: ListMoves = self.shortcut("captures") or (lambda _: ())
        self.is_forced: Callable[[Position], bool]
        self.is_forced = self.shortcut("is_forced") or (lambda _: False)
        self.top_value: float = (self.shortcut("top_value") or (lambda _: inf))(root)
        self.has_playouts = bool(self.shortcut("playout_move"))
        has_guess = callable(getattr(root, "heuristic", None))
        self.heuristic: Heuristic = own_guess if has_guess else no_guess
        # Can a position be a table's key? If so, `key` gives the one to use.
        self.can_remember = _is_a_key(root)
        self.key: Callable[[Position], Hashable]
        self.key = self.shortcut("canonical") or _itself

    def shortcut(self, name: str) -> Callable[[Position], Any] | None:
        """The game's optional method of this name, if it has one that still holds."""
        # Ask the class: a wrapper may pass the question to a game with other rules.
        method = getattr(type(self.root), name, None)
        is_own = callable(method) and method is not getattr(Game, name)
        return methodcaller(name) if is_own and name not in self._false else None

    # Who moves

    def mover(self, position: Position, ply: int = 0) -> str:
        """Whose turn it is, and so whose view `outcome()` takes."""
        if not self.names_players:
            return UNNAMED[ply % 2]
        player = _ask(position, "player")
        if isinstance(player, Enum):
            return player.name
        return f"player {player}" if isinstance(player, Number) else str(player)

    def keeps_turn(self, before: Position, after: Position) -> bool:
        """Does the player who moved go again? If not, a value changes its sign."""
        return self.names_players and bool(
            _ask(before, "player") == _ask(after, "player")
        )

    @cached_property
    def players(self) -> tuple[str, ...]:
        """The two names, the root's mover first. Just that one, if no other shows."""
        first = self.mover(self.root)
        if not self.names_players:
            return UNNAMED
        if self._inherits("player"):
            return first, other(first)
        waiting = deque([self.root])
        with suppress(Exception):  # The rules may be a student's, and faulty.
            for _ in range(_LOOK_FOR_OPPONENT):
                position = waiting.pop()
                if self.mover(position) != first:
                    return first, self.mover(position)
                waiting.extend(frozen(position).play(m) for m in self.moves(position))
        return (first,)

    def opponent(self, player: str) -> str | None:
        """The other player, if the game has shown who that is."""
        return next((name for name in self.players if name != player), None)

    def player_called(self, name: object) -> str | None:
        """The player that someone means by "red", "Red", 1 or "player 1"."""
        text = str(name.name if isinstance(name, Enum) else name).strip()
        for spelling in (str, str.lower):
            for player in self.players:
                if spelling(player) in (spelling(text), spelling(f"player {text}")):
                    return player
        return None

    # Moves

    def chances(self, position: Position) -> Mapping[Move, float] | None:
        """{move: probability} where dice decide; None where a player does."""
        return _ask(position, "chances") or None if self.may_have_chance else None

    def _branches(self, position: Position) -> Sequence[Move]:
        """`moves`, with no check that the game agrees about having ended."""
        return list(self.chances(position) or position.moves())

    def random_move(self, position: Position, rng: Random) -> Move:
        """A roll of the dice, or else any one of the moves."""
        if chances := self.chances(position):
            return rng.choices(list(chances), [float(p) for p in chances.values()])[0]
        return rng.choice(self.moves(position))

    def moves(self, position: Position) -> list[Move]:
        """What can happen next, by choice or by chance. Nothing, after the end."""
        if self.is_unknown(position) or position.outcome() is not None:
            return []
        if moves := list(self.branches(position)):
            return moves
        raise stuck(position)

    def move_name(self, position: Position, move: Move) -> str:
        """The move as a player would write it."""
        name = getattr(position, "move_name", None)
        return str(name(move) if callable(name) else move)

    def legal(self, position: Position, answer: object) -> Move:
        """The game's own move that a player's answer stands for, or `IllegalMove`."""
        moves, wanted = self.moves(position), move_key(answer)
        if not moves:
            raise GameOver("The game is over, so no one can move.")
        for move in moves:
            if move_key(move) == wanted:
                return move
        if answer is None:
            raise IllegalMove("It returned None. Is a return statement missing?")
        if isinstance(answer, type(position)):
            raise IllegalMove(
                "It returned a position, and not the move that leads to it."
            )
        # Our games read written moves, and can say which rule a wrong one breaks.
        if self._inherits("play"):
            meant = getattr(position.play(answer), "last_move", None)
            if meant in moves:
                return meant
        raise IllegalMove(f"{brief(answer)} is not among the moves {brief(moves)}.")

    def typed(self, position: Position, text: str) -> Move:
        """The legal move that was typed. `1,2` is the move (1, 2), if there is one."""
        moves, text = self.moves(position), text.strip()
        for spelling in (str, _words):
            meant = [
                move
                for move in moves
                if spelling(text)
                in (spelling(str(move)), spelling(self.move_name(position, move)))
            ]
            if len(meant) == 1:
                return meant[0]
            if self.look:  # It has a reader of its own, in which case can matter.
                whole = text.isdecimal() and len(text) < 10
                return self.legal(position, int(text) if whole else text)
        if meant:
            raise IllegalMove(f"{text} could be any of {brief(meant)}.")
        raise IllegalMove(f"{text} is not one of the moves here.")

    # What to show

    def is_unknown(self, position: Position) -> bool:
        """Is this a textbook tree's leaf marked `?`, whose outcome may not be read?"""
        return bool(self.look and getattr(position, "_is_unknown", False))

    def ending(self, position: Position) -> str | None:
        """Why the game is over, if it says."""
        ending = _ask(position, "ending")
        return None if ending is None else str(ending)

    def own_picture(self, position: Position) -> str | None:
        """The SVG that the game draws for itself, if it does."""
        svg = _ask(position, "_repr_svg_")
        return svg if isinstance(svg, str) else None

    def grid(self, position: Position) -> tuple[list[object], tuple[int, ...]] | None:
        """The game's `cells` in reading order and their `shape`, if they fit."""
        with suppress(TypeError):
            cells, shape = list(_ask(position, "cells")), tuple(_ask(position, "shape"))
            if len(shape) == 2 and len(cells) == shape[0] != prod(shape):
                cells = [cell for row in cells for cell in row]
            if 1 <= len(shape) <= 3 and 0 < len(cells) == prod(shape):
                return cells, shape
        return None

    # Checks that a tool makes before it starts

    def require_unfinished(self) -> None:
        """Say what is wrong if there is no move to choose at the root."""
        if not self.moves(self.root):
            raise GameOver("The game is over, so there is no move to choose.")
        if self.chances(self.root):
            raise ValueError("Chance decides here, so there is no move to choose.")

    def require_pure_play(self) -> None:
        """Say what is wrong if `play` changes the root. A copy is used to find out."""
        if self.is_built_in:
            return
        copy = frozen(self.root)

        def seen() -> object:
            # Private fields may be caches, so count only where they show.
            text = state_of(copy, private=False), move_key(list(self.branches(copy)))
            return text, copy.outcome()

        before = seen()
        for move in list(self.branches(copy))[:20] if copy.outcome() is None else ():
            after = copy.play(move)
            if seen() != before:
                raise PositionError(
                    f"play({brief(move)}) changed the position that it was called on, "
                    "so a search would give wrong answers. Build a new position, with "
                    "its own copy of any list, and return that."
                )
            if not is_position(after):
                raise PositionError(
                    f"play({brief(move)}) returned {brief(after)}. It must return the "
                    "position after the move."
                )

    def _inherits(self, name: str) -> bool:
        """Is this member of the game the one that we wrote?"""
        game = type(self.root)
        return issubclass(game, Game) and (
            self.is_built_in or getattr(game, name) is getattr(game._ordinary, name)
        )


def look_of(position: object) -> str | None:
    """The name of one of our own pictures, such as "chess"; None for other games."""
    return position._look if isinstance(position, Game) else None


def own_guess(position: Position) -> Any:
    """The heuristic of a game that has one. The stepper shows it by this name."""
    return position.heuristic()  # type: ignore[attr-defined]


def no_guess(position: Position) -> float:
    """The heuristic of a game that has none."""
    return 0


def checked_guess(heuristic: Heuristic, position: Position) -> float:
    """The heuristic's guess, which must be less than any real win."""
    guess = heuristic(position)
    try:
        if -1 < guess < 1:
            return guess
    except TypeError:
        pass
    raise ValueError(
        f"The heuristic gave {guess!r} for {position!r}. It must give a number "
        "strictly between -1 and 1, so that a real win always beats a guess."
    )


def move_key(move: object) -> Hashable:
    """A move in a form that can be compared and hashed, were it a list or an array."""
    if hasattr(move, "tolist"):
        move = move.tolist()
    if isinstance(move, list | tuple):
        return tuple(map(move_key, move))
    if isinstance(move, Mapping):
        return frozenset((key, move_key(value)) for key, value in move.items())
    if isinstance(move, set):
        return frozenset(move)
    hashed_by_identity = type(move).__hash__ in (None, object.__hash__)
    if hashed_by_identity and hasattr(move, "__dict__") and not callable(move):
        return type(move).__name__, state_of(move)
    return move if isinstance(move, Hashable) else repr(move)


def stuck(position: Position) -> PositionError:
    """The error for a game that has not ended and cannot go on."""
    return PositionError(
        f"{position!r} has no moves, but its outcome() is None. "
        "When there are no moves, outcome() must give the value for the player to move."
    )


def _ask(position: Position, name: str) -> Any:
    """An optional member, which a student may have written as a field or a method."""
    member = getattr(position, name, None)
    return member() if callable(member) else member


def _itself(position: Position) -> Any:
    return position


def _words(text: str) -> list[str]:
    """What is left of a typed move without its case, brackets, quotes and commas."""
    text = re.sub(r"\bnp\.\w+(?=\()", "", text.replace("\N{MINUS SIGN}", "-"))
    return re.findall(r"""[^\s,;()\[\]'"]+""", text.lower())


def _is_a_key(position: Position) -> bool:
    """Would a dictionary recognise this position if it came up again?"""
    try:
        hash(position)
    except TypeError:
        return False
    return any("__eq__" in vars(kind) for kind in type(position).__mro__[:-1])
