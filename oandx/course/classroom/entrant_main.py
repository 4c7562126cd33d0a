"""The program in an entrant's own process. It loads their code and asks it for moves.

Requests come pickled. Answers go back as lines of JSON, which can do the reader no
harm: a move's place in the list of moves, or the reason for a forfeit.
"""

import builtins
import faulthandler
import io
import json
import linecache
import os
import pickle
import random
import sys
from collections.abc import Sequence
from functools import partial
from traceback import extract_tb
from types import ModuleType
from typing import NoReturn

from oandx.engine.best_move import best_move
from oandx.position import IllegalMove, Player, Position
from oandx.support.game_info import GameInfo

MOST_PRINTED = 1_000_000  # characters in one game


class Worker(io.TextIOBase):
    """It also stands in for the entrant's output, which it counts and drops."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._answers = os.fdopen(os.dup(1), "w")
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        self._printed = 0
        self._places: list[str] = []

    def serve(self) -> None:
        sys.stdout = sys.stderr = self
        builtins.input = self._refuse_input
        cells, nodes, patience = pickle.load(self._requests)
        # The parent keeps the time. This ends a hung process whose parent has gone.
        watchdog = partial(faulthandler.dump_traceback_later, exit=True, file=2)
        watchdog(patience)
        try:
            player = self._load(cells, nodes)
        except BaseException as error:
            self._give_up(f"failed to load: {self._explain(error)}")
        answer: int | str = 0
        while True:
            faulthandler.cancel_dump_traceback_later()
            print(json.dumps(answer), file=self._answers, flush=True)
            position, seed = pickle.load(self._requests)
            watchdog(patience)
            if seed is not None:  # a new game
                random.seed(seed)
                self._printed = 0
            answer = self._move(player, position)

    def _load(self, cells: Sequence[tuple[str, str]], nodes: int) -> Player:
        module = sys.modules["entrant"] = ModuleType("entrant")
        module.__dict__.update(display=lambda *_, **__: None, __file__="entrant.py")
        for place, source in cells:
            if place.startswith("cell"):
                source = _without_magics(source)
            self._places.append(place)
            linecache.cache[place] = (0, None, source.splitlines(True), place)
            exec(compile(source, place, "exec"), module.__dict__)
        if callable(choose := getattr(module, "choose", None)):
            return choose  # type: ignore[no-any-return]
        if not callable(heuristic := getattr(module, "heuristic", None)):
            self._give_up("defines neither choose(position) nor heuristic(position).")
        return partial(best_move, nodes=nodes, heuristic=heuristic)

    def _move(self, player: Player, position: Position) -> int | str:
        rules = GameInfo(position)
        moves = rules.moves(position)
        try:
            move = player(position)
        except SystemExit:
            return "called exit(). It should return its answer."
        except BaseException as error:
            return f"stopped with an error: {self._explain(error)}"
        try:
            return moves.index(rules.legal(position, move))
        except IllegalMove as error:
            return f"gave an illegal move. {str(error)[:300]}"

    def _explain(self, error: BaseException) -> str:
        words = f"{type(error).__name__}: {str(error)[:300]}".removesuffix(": ")
        if isinstance(error, SystemExit):
            words = "it called exit()"
        own = [f for f in extract_tb(error.__traceback__) if f.filename in self._places]
        if own:
            words += f" (line {own[-1].lineno} of {own[-1].filename}: "
            words += f"{(own[-1].line or '')[:120]})"
        return words.removesuffix(".") + "."

    def write(self, text: str) -> int:
        self._printed += len(text)
        if self._printed > MOST_PRINTED:
            self._give_up(
                f"printed over {MOST_PRINTED:,} characters. Take out each print."
            )
        return len(text)

    def _refuse_input(self, prompt: object = "", /) -> NoReturn:
        self._give_up(
            "asked for input, and no one is there to type. Take out input(), or put it "
            'under if __name__ == "__main__":.'
        )

    def _give_up(self, reason: str) -> NoReturn:
        """Leave at once, where no `except` of the entrant's can prevent it."""
        print(json.dumps({"fatal": reason}), file=self._answers, flush=True)
        os._exit(0)


def _without_magics(source: str) -> str:
    """A cell's Python, with lines such as `%pip install` and `%%time` left out."""
    try:
        compile(source, "", "exec")
    except SyntaxError:
        lines = (line * (line[:1] not in "%!") for line in source.split("\n"))
        return "\n".join(lines)
    return source


if __name__ == "__main__":
    Worker().serve()
