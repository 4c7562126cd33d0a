"""An entrant's code, in its own process: loading it, and asking it for moves."""

import pickle
import random
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from inspect import signature
from typing import Any, NoReturn

import oandx
from oandx.course.classroom.confined.cells import Cells, quoted, statements_of
from oandx.course.classroom.tournament.chosen_game import ChosenGame
from oandx.course.folders import PACKAGE
from oandx.course.runner.hook import Hook, Stopped
from oandx.engine.best_move import best_move
from oandx.position import IllegalMove, Move, Player, Position

THE_FILE = "the file"
# The first of these that the code defines is the one that plays.
HEURISTICS = "heuristic", "my_heuristic"
ENTRIES = "choose", "my_engine", "my_choose_move", "choose_move", *HEURISTICS
# After a statement is left unfinished, any other error may only follow from that.
_MISSING = ImportError, OSError


class Entry:
    """Its methods give a reason where they fail, which follows the entrant's name."""

    def __init__(self, game: ChosenGame, nodes: int) -> None:
        self._game, self._nodes = game, nodes

    def load(self, cells: Sequence[tuple[str, str]]) -> tuple[str, str, str]:
        """Why it cannot play; or else any error that it outlived, and what plays."""
        self._cells = Cells("entrant")
        if self._game.file and self._game.module:  # An entrant may import the game.
            sys.modules.setdefault(self._game.file.stem, self._game.module)
        if not (is_file := THE_FILE in dict(cells)):
            _switch_off_the_courses_tools()
        random.seed(0)
        error, is_whole = self._run(cells)
        name = next(filter(self._is_entry, ENTRIES), "")
        if error and (not name or is_file and is_whole):
            return f"failed to load: {error}", "", ""
        if not name:
            return f"defines none of {', '.join(ENTRIES)}.", "", ""
        self._player = self._as_player(name)
        return "", error, name

    def _run(self, cells: Sequence[tuple[str, str]]) -> tuple[str, bool]:
        """The first error, and whether all before it ran to its end.

        A statement that waits for input, as a game loop does, is left there.
        """
        is_whole = True
        errors = []
        for place, source in cells:
            if isinstance(statements := statements_of(source, place), str):
                errors.append((statements, is_whole))
                continue
            for statement in statements:
                run = self._cells.run(place, source, statement)
                if run.stopped in ("input", "tool") or type(run.error) is SystemExit:
                    is_whole = False
                elif not run.finished and (is_whole or isinstance(run.error, _MISSING)):
                    errors.append((self._cells.explain(run), is_whole))
                    break
        return errors[0] if errors else ("", is_whole)

    def _is_entry(self, name: str) -> bool:
        """`from oandx import choose_move` is not one."""
        function = self._cells.names.get(name)
        is_ours = name == "choose_move" and function is oandx.choose_move
        return callable(function) and not is_ours

    def _as_player(self, name: str) -> Player:
        function = self._cells.names[name]
        if name in HEURISTICS:
            return partial(best_move, nodes=self._nodes, heuristic=function)
        if name == "choose" or _needs(function) < 2:
            return function  # type: ignore[no-any-return]
        if name == "choose_move":
            return partial(self._on_rows, function)
        from oandx.course.matches.league import OnBudget

        return OnBudget(function, self._game.rules, self._nodes)

    def _on_rows(self, choose_move: Callable[..., Any], position: Position) -> Move:
        """As the lessons' programs have it: a list of rows, and the player to move."""
        rules = self._game.rules
        if not (grid := rules.grid(position)) or len(grid[1]) != 2:
            raise IllegalMove("choose_move(board, player) needs a game with rows.")
        cells, (height, width) = grid
        board = [cells[row * width : (row + 1) * width] for row in range(height)]
        move = choose_move(board, rules.mover(position))
        if isinstance(move, tuple | list) and type(position) is oandx.OandX:
            places = [(r, c) for r in range(height) for c in range(width)]
            if tuple(move) not in places:
                raise IllegalMove(f"There is no (row, column) {move}. Both start at 0.")
            return places.index(tuple(move))
        return move

    def move(self, pickled: bytes, seed: int | None) -> int | str:
        """Its move's place in the list of moves. A `seed` starts a new game."""
        if seed is not None:
            random.seed(seed)
            self._cells.output.size = 0
        moves = self._game.moves(position := pickle.loads(pickled))

        def choose() -> int:
            return moves.index(self._game.rules.legal(position, self._player(position)))

        run = Hook().run(choose, traced=False)
        if isinstance(run.error, IllegalMove) and not run.places:
            return f"gave an illegal move.{quoted(f' {str(run.error)[:300]}')}"
        return run.value if run.finished else f"stopped: {self._cells.explain(run)}"


def _needs(function: Callable[..., Any]) -> int:
    """How many arguments it must be given."""
    parameters = signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in parameters)


def _switch_off_the_courses_tools() -> None:
    """A lesson's checks, pictures and matches would take its time, and help no move."""

    def skip(*_: object, **__: object) -> NoReturn:
        raise Stopped("tool")

    names = (PACKAGE / "__init__.pyi").read_text()
    for name in re.findall(r"from \.course\.\S+ import (\w+)", names):
        setattr(oandx, name, skip)
