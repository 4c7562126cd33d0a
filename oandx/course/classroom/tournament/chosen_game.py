"""A tournament's game: one of ours by name, a class in a file, or a position."""

import pickle
import re
import sys
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random
from types import ModuleType

import oandx
from oandx.position import Move, Position
from oandx.support.game_info import GameInfo, move_key

OPENING_MOVES = 2
MOST_MOVES = 300
_GAMES_FOR_A_KEY = 30

# Each game's class, its arguments, and its other names.
GAMES = {
    "noughts": ("OandX", (), "noughtsandcrosses oandx tictactoe 3x3"),
    "cube": ("OandX", ((4, 4, 4),), "4x4x4 qubic"),
    "connect-four": ("ConnectFour", (), "connectfour connect4"),
    "draughts": ("Draughts", (), "checkers"),
    "chess": ("Chess", (), ""),
    "go": ("Go", (9, 7.5), ""),
}


class ChosenGame:
    """It can be sent to any process. Its `key` changes if its rules do."""

    def __init__(self, title: str, key: str, make: Callable[[], Position]) -> None:
        self.title, self.key, self._make = title, key, make
        self.rules = GameInfo(make())
        kind = type(self.rules.root)
        self._is_ours = kind.__module__.startswith("oandx.")
        # The lecturer's file that has the rules, if there is one.
        self.module = sys.modules.get(kind.__module__)
        file = not self._is_ours and getattr(self.module, "__file__", None)
        self.file = Path(file) if file else None

    def moves(self, position: Position) -> list[Move]:
        """In an order that is the same in every process, even if they are in a set."""
        moves = self.rules.moves(position)
        if self.rules.is_built_in:
            return moves
        return sorted(moves, key=lambda move: repr(move_key(move)))

    def __repr__(self) -> str:
        return repr(self.key)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.title, self.key, _pickled_whole(self._make))

    def pickled(self, position: Position) -> bytes:
        return (pickle.dumps if self._is_ours else _pickled_whole)(position)


def _pickled_whole(thing: object) -> bytes:
    import cloudpickle  # It is slower, but can send a class from a notebook.

    return bytes(cloudpickle.dumps(thing))


def _unpickled(title: str, key: str, make: bytes) -> ChosenGame:
    return ChosenGame(title, key, pickle.loads(make))


def choose_game(game: str | Position) -> ChosenGame:
    if not isinstance(game, str):
        chosen = ChosenGame(type(game).__name__, "", lambda: game)
    elif own := re.fullmatch(r"(.+\.py):(\w+)", game):
        path, name = Path(own[1]).expanduser().resolve(), own[2]
        chosen = ChosenGame(
            name, "", partial(_from_file, path, path.read_bytes(), name)
        )
    else:
        return ChosenGame(game, game, partial(_by_name, game))
    if chosen.rules.root.outcome() is not None:
        raise ValueError("This game is already over, so no tournament can start there.")
    chosen.rules.require_pure_play()
    chosen.key = _key(chosen)
    return chosen


def _by_name(game: str) -> Position:
    typed = re.sub(r"[\s_-]", "", game.lower())
    for name, (kind, arguments, others) in GAMES.items():
        if typed in (name, *others.split()):
            start: Position = getattr(oandx, kind)(*arguments)
            return start
    raise ValueError(
        f"There is no game {game!r}. The games are {', '.join(GAMES)}, or a class of "
        "your own, given as FILE.py:CLASS."
    )


def _from_file(path: Path, source: bytes, name: str) -> Position:
    module_name = f"game_{sha256(source).hexdigest()[:12]}"
    sys.path.append(folder := str(path.parent))  # It may import a file beside it.
    try:
        if module_name not in sys.modules:
            module = sys.modules[module_name] = ModuleType(module_name)
            module.__file__ = str(path)
            exec(compile(source, path, "exec"), vars(module))
        start: Position = vars(sys.modules[module_name])[name]()
    except Exception as error:
        del sys.modules[module_name]
        raise ValueError(
            f"{path} must have a class {name}, where {name}() is the start of the "
            f"game. Trying it gave {type(error).__name__}: {error}"
        ) from error
    finally:
        sys.path.remove(folder)  # Students' files may be there too.
    return start


def _key(game: ChosenGame) -> str:
    """A digest of the game's file, if it has one, and of how some games of it go."""
    rng, seen = Random(0), list[object]()
    if game.file and game.file.is_file():
        seen.append(game.file.read_bytes())
    for _ in range(_GAMES_FOR_A_KEY):
        position = game.rules.root
        for _ in range(MOST_MOVES):
            moves = game.moves(position)
            seen += move_key(moves), position.outcome(), game.rules.chances(position)
            if not moves:
                break
            position = position.play(rng.choice(moves))
    return sha256(ascii(seen).encode()).hexdigest()
