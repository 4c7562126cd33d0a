"""The files of a class, and the games that they can be asked to play."""

import json
import re
from collections import Counter
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

import oandx
from oandx.position import Position, TooBig

MOST_ENTRANTS = 2000
MOST_BYTES = 20_000_000

# Each game's class, its arguments, and its other names.
GAMES = {
    "noughts": ("OandX", (), "noughtsandcrosses oandx tictactoe 3x3"),
    "cube": ("OandX", ((4, 4, 4),), "4x4x4 qubic"),
    "connect-four": ("ConnectFour", (), "connectfour connect4"),
    "draughts": ("Draughts", (), "checkers"),
    "chess": ("Chess", (), ""),
    "go": ("Go", (9, 7.5), ""),
}


class Entrant(NamedTuple):
    name: str
    # Where each piece of code is from, and its text.
    cells: tuple[tuple[str, str], ...]
    fault: str = ""  # Why the file could not be read.


def start_of(game: str) -> Position:
    """The first position of the game with this name."""
    typed = re.sub(r"[\s_-]", "", game.lower())
    for name, (kind, arguments, others) in GAMES.items():
        if typed in (name, *others.split()):
            start: Position = getattr(oandx, kind)(*arguments)
            return start
    raise ValueError(f"There is no game {game!r}. The games are {', '.join(GAMES)}.")


def read_entrants(folder: Path) -> list[Entrant]:
    """One for each .py or .ipynb file, in order of name."""
    paths = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in (".py", ".ipynb") and path.name[0] != "."
    )
    if len(paths) < 2:
        raise ValueError(
            f"A tournament needs two or more .py or .ipynb files, and {folder} has "
            f"{len(paths)}."
        )
    if len(paths) > MOST_ENTRANTS:
        raise TooBig(f"A tournament takes at most {MOST_ENTRANTS:,} entrants.")
    stems = Counter(path.stem for path in paths)
    return [
        _read(path, path.stem if stems[path.stem] == 1 else path.name) for path in paths
    ]


def _read(path: Path, name: str) -> Entrant:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES // 10**6} MB")
        if path.suffix.lower() == ".py":
            return Entrant(name, (("the file", decode_source(path.read_bytes())),))
        cells = enumerate(json.loads(path.read_bytes())["cells"], 1)
        return Entrant(
            name,
            tuple(
                (f"cell {n}", "".join(cell["source"]))
                for n, cell in cells
                if cell["cell_type"] == "code"
            ),
        )
    except (OSError, ValueError, SyntaxError, LookupError, TypeError) as error:
        why = getattr(error, "strerror", None) or error
        return Entrant(name, (), f"could not be read as a {path.suffix} file: {why}.")
