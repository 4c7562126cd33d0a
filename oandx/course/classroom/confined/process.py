"""A confined process, seen from outside, and held to limits on time and memory."""

import json
import os
import pickle
import site
import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from threading import Thread
from time import monotonic
from typing import IO, Any

from oandx.course.folders import PACKAGE

if sys.platform != "emscripten":  # A browser has none, and `import *` must work there.
    import cloudpickle
    import psutil

# Limits are on processor time, so that a busy machine fails no one. A process that
# only waits is stopped after this many times as long on the clock.
_CLOCK_FACTOR = 4
_STARTING_SECONDS = 30
_LONGEST_ANSWER = 10**6  # bytes
# Other variables may hold the lecturer's secrets.
_INHERITED = "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT"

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
        self._megabytes = megabytes
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        try:
            self._start(program, files, trust)
        except BaseException:
            self.close()
            raise

    def _start(self, program: object, files: Files, trust: bool) -> None:
        scratch = self.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        for name, content in files:
            with suppress(OSError):  # The name may be one that this system refuses.
                Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, name).write_bytes(content)
        self._child = Popen(
            [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            cwd=scratch,
            env=_environment(scratch),
            # Ctrl+C is for us, and must not look like a crash.
            start_new_session=True,
            creationflags=0x200 if sys.platform == "win32" else 0,  # A new group.
        )
        self._python = psutil.Process(self._child.pid)
        self.callback(self._clear_up)
        running.add(self)
        Thread(target=self._listen, args=[self._child.stdout], daemon=True).start()
        try:
            self._python = psutil.Process(
                self._answer(b"", _STARTING_SECONDS, "to start")
            )
            path = [os.path.abspath(folder) for folder in sys.path]
            request = pickle.dumps((trust, path, cloudpickle.dumps(program)))
            fault = self._answer(request, _STARTING_SECONDS, "to start")
        except ProcessEnded as ended:
            fault = f"Python {ended}"
        if fault:
            raise CannotStart(fault)

    def ask(self, method: str, *arguments: object, seconds: float, doing: str) -> Any:
        """What the method returns. The student's code could have written any JSON."""
        request = method, arguments, 2 * _CLOCK_FACTOR * seconds + 10
        return self._answer(cloudpickle.dumps(request), seconds, doing)

    def _answer(self, request: bytes, seconds: float, doing: str) -> Any:
        assert self._child.stdin
        began, line = monotonic(), None
        with suppress(OSError, psutil.Error):
            worked = self._worked()
            self._child.stdin.write(request)
            self._child.stdin.flush()
            while line is None:
                with suppress(Empty):
                    line = self._lines.get(timeout=0.03)
                if self._python.memory_info().rss > self._megabytes * 10**6:
                    raise self._end(f"used over {self._megabytes} MB of memory.")
                waited = monotonic() - began
                if waited > seconds * _CLOCK_FACTOR or (
                    waited > seconds and self._worked() - worked > seconds
                ):
                    raise self._end(
                        f"took more than {seconds:g} s {doing}. Look for a loop that "
                        "never ends, or a search that goes too deep."
                    )
        try:
            return json.loads(line or self._lines.get(timeout=1))
        except (ValueError, RecursionError, Empty):
            raise self._end("ended its own process, or crashed Python.") from None

    def _worked(self) -> float:
        return sum(self._python.cpu_times()[:2])

    def _listen(self, answers: IO[bytes]) -> None:
        with answers:  # Lines wait here only if they were never asked for.
            while self._lines.qsize() < 2 and (
                line := answers.readline(_LONGEST_ANSWER)
            ):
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
        self._child.kill()

    def _clear_up(self) -> None:
        running.discard(self)
        self.kill()
        self._child.wait()
        with suppress(OSError):
            assert self._child.stdin
            self._child.stdin.close()


def _environment(scratch: str) -> dict[str, str]:
    paths = filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")])
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], scratch),
        **dict.fromkeys(["OMP_NUM_THREADS", "TQDM_DISABLE", "PYTHONUTF8"], "1"),
        "PYTHONPATH": os.pathsep.join(paths),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
    }
