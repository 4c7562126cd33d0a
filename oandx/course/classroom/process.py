"""An entrant in a process of its own, held to limits on time and memory."""

import json
import os
import pickle
import sys
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from threading import Thread
from time import monotonic
from typing import IO

import oandx
from oandx.course.classroom.entrants import Entrant
from oandx.course.matches.one_game import Forfeit
from oandx.position import Move, Position

if sys.platform != "emscripten":  # A browser has none, and `import *` must work there.
    import psutil

LOADING_SECONDS = 10
# Limits are on processor time, so that a busy machine fails no one. A process that
# only waits is stopped after this many times as long on the clock.
_CLOCK_FACTOR = 4

running: set["EntrantProcess"] = set()


@dataclass(frozen=True)
class Limits:
    seconds: float  # for a move
    megabytes: int
    nodes: int  # for a move, where the entrant is a heuristic


class EntrantProcess(ExitStack):
    """A player whose moves come from the process. Closing it ends the process."""

    def __init__(self, entrant: Entrant, limits: Limits) -> None:
        super().__init__()
        self._entrant, self._limits = entrant, limits
        self._process: psutil.Process | None = None
        self.seed: int | None = None  # Set it at the start of each game.
        self.fatal = entrant.fault  # Why it can give no more moves.

    def __call__(self, position: Position) -> Move:
        if self.fatal:
            raise Forfeit(self.fatal)
        if self._process is None:
            self._start()
        seed, self.seed = self.seed, None
        answer = self._ask((position, seed), self._limits.seconds, "over one move")
        if isinstance(answer, str):
            raise Forfeit(answer)
        moves = position.moves()
        if answer not in range(len(moves)):
            raise self._stop("wrote to the channel that carries its moves.")
        return moves[int(answer)]  # type: ignore[call-overload]

    def _start(self) -> None:
        scratch = self.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        paths = [str(Path(oandx.__file__).parents[1]), os.environ.get("PYTHONPATH", "")]
        settings = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "TQDM_DISABLE": "1"}
        self._child = Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("entrant_main.py"))],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            cwd=scratch,
            env=os.environ | settings | {"PYTHONPATH": os.pathsep.join(paths)},
            start_new_session=True,  # Ctrl+C is for us, and must not look like a crash.
        )
        self._process = psutil.Process(self._child.pid)
        self.callback(self._clear_up)
        running.add(self)
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._listen, args=[self._child.stdout], daemon=True).start()
        patience = 2 * _CLOCK_FACTOR * max(LOADING_SECONDS, self._limits.seconds)
        request = self._entrant.cells, self._limits.nodes, patience
        self._ask(request, LOADING_SECONDS, "to load")

    def _listen(self, answers: IO[bytes]) -> None:
        with answers:
            while line := answers.readline(10_000):
                self._lines.put(line)
        self._lines.put(b"")

    def _ask(self, request: object, seconds: float, doing: str) -> object:
        assert self._process and self._child.stdin
        began, line, megabytes = monotonic(), None, self._limits.megabytes
        with suppress(OSError, psutil.Error):
            worked = sum(self._process.cpu_times()[:2])
            pickle.dump(request, self._child.stdin)
            self._child.stdin.flush()
            while line is None:
                with suppress(Empty):
                    line = self._lines.get(timeout=0.03)
                if self._process.memory_info().rss > megabytes * 10**6:
                    raise self._stop(f"used over {megabytes} MB of memory.")
                waited = monotonic() - began
                if waited > seconds * _CLOCK_FACTOR or (
                    waited > seconds
                    and sum(self._process.cpu_times()[:2]) - worked > seconds
                ):
                    raise self._stop(
                        f"took more than {seconds:g} s {doing}. Look for a loop that "
                        "never ends, or a search that goes too deep."
                    )
        try:
            answer = json.loads(line or self._lines.get(timeout=1))
        except (ValueError, Empty):
            raise self._stop("ended its own process, or crashed Python.") from None
        if isinstance(answer, dict):
            raise self._stop(str(answer.get("fatal")))
        return answer

    def _stop(self, reason: str) -> Forfeit:
        self.fatal = reason
        self.kill()
        return Forfeit(reason)

    def kill(self) -> None:
        """End the process, and any that it has started."""
        assert self._process
        with suppress(psutil.Error):
            for child in self._process.children(recursive=True):
                child.kill()
        self._child.kill()

    def _clear_up(self) -> None:
        running.discard(self)
        self.kill()
        self._child.wait()
        with suppress(OSError):
            assert self._child.stdin
            self._child.stdin.close()
