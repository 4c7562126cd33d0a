"""A confined process, seen from outside, and held to limits on time and memory."""

import json
import os
import pickle
import shutil
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import mkdtemp
from threading import Thread
from time import monotonic
from typing import IO, Any

from oandx.course.classroom.confined.launch import launch

if sys.platform != "emscripten":  # A browser has none, and `import *` must work there.
    import cloudpickle
    import psutil

# Limits are on processor time, so that a busy machine fails no one. A process that
# only waits is stopped after this many times as long on the clock.
_CLOCK_FACTOR = 4
_STARTING_SECONDS = 30
_LONGEST_ANSWER = 10**6  # bytes
_BETWEEN_LOOKS = 0.03  # seconds

Files = Iterable[tuple[str, bytes]]  # Each one's relative path, and its content.

running: set["StudentProcess"] = set()


class ProcessEnded(Exception):
    """The student's code can give no more answers. The message follows its name."""


class CannotStart(ValueError):
    """The fault is this computer's, and no student's."""


class StudentProcess(ExitStack):
    """A copy of `program` runs there, beside the `files`, and `ask` calls its methods.

    Closing it ends the process, and deletes its scratch folder.
    """

    def __init__(
        self, program: object, files: Files, megabytes: int, trust: bool
    ) -> None:
        super().__init__()
        self._megabytes, self._looked = megabytes, -inf
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        try:
            self._start(program, files, trust)
        except BaseException:
            self.close()
            raise

    def _start(self, program: object, files: Files, trust: bool) -> None:
        scratch = mkdtemp(prefix="oandx-")
        self.callback(_remove, scratch)
        for name, content in files:
            with suppress(OSError):  # The name may be one that this system refuses.
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(content)
        games = [name for name in [*sys.modules] if name.startswith("oandx.games.")]
        self._requests, answers = launch([type(program).__module__, *games])
        self._listener = Thread(target=self._listen, args=[answers], daemon=True)
        self._listener.start()
        self.callback(self._clear_up)
        path = [os.path.abspath(folder) for folder in sys.path]
        request = pickle.dumps((scratch, trust, path, cloudpickle.dumps(program)))
        try:
            pid = int(self._lines.get(timeout=_STARTING_SECONDS))
            self._python = psutil.Process(pid)
            running.add(self)
            fault = self._answer(request, _STARTING_SECONDS, "to start")
        except (ProcessEnded, psutil.Error, ValueError, Empty):
            fault = f"{sys.executable} could not be started"
        if fault:
            raise CannotStart(fault)

    def ask(self, method: str, *arguments: object, seconds: float, doing: str) -> Any:
        """What the method returns. The student's code could have written any JSON."""
        request = method, arguments, 2 * _CLOCK_FACTOR * seconds + 10
        return self._answer(cloudpickle.dumps(request), seconds, doing)

    def _answer(self, request: bytes, seconds: float, doing: str) -> Any:
        began, worked, line = monotonic(), inf, None
        with suppress(OSError, psutil.Error):
            self._requests.write(request)
            self._requests.flush()
            while line is None:
                with suppress(Empty):
                    line = self._lines.get(timeout=_BETWEEN_LOOKS)
                if monotonic() - self._looked < _BETWEEN_LOOKS:
                    continue  # A look costs more than many moves do.
                self._looked = monotonic()
                if self._python.memory_info().rss > self._megabytes * 10**6:
                    raise self._end(f"used over {self._megabytes} MB of memory.")
                worked = min(worked, now := sum(self._python.cpu_times()[:2]))
                if max(now - worked, (self._looked - began) / _CLOCK_FACTOR) > seconds:
                    raise self._end(
                        f"took more than {seconds:g} s {doing}. Look for a loop that "
                        "never ends, or a search that goes too deep."
                    )
        try:
            return json.loads(line or self._lines.get(timeout=1))
        except (ValueError, RecursionError, Empty):
            raise self._end("ended its own process, or crashed Python.") from None

    def _listen(self, answers: IO[bytes]) -> None:
        with answers:
            while line := answers.readline(_LONGEST_ANSWER):
                if self._lines.qsize() > 1:
                    break  # They were never asked for.
                self._lines.put(line)
        self._lines.put(b"")

    def _end(self, reason: str) -> ProcessEnded:
        self.kill()
        return ProcessEnded(reason)

    def kill(self) -> None:
        """End the process, and any that it has started."""
        with suppress(psutil.Error):
            for process in [*self._python.children(recursive=True), self._python]:
                process.kill()

    def _clear_up(self) -> None:
        if self in running:
            running.remove(self)
            self.kill()
        with suppress(OSError):
            self._requests.close()
        self._listener.join(timeout=5)  # Until then, its folder may be in use.


def _remove(scratch: str) -> None:
    with suppress(RecursionError):  # Folders can be nested too deep for Python.
        shutil.rmtree(scratch, ignore_errors=True)
