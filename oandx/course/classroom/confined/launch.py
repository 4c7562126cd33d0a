"""Starting a worker: by a fork where we can, since a tournament needs thousands."""

import json
import os
import site
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock
from typing import IO, Any

from oandx.course.folders import PACKAGE

FORKS = sys.platform == "linux"
# Other variables may hold the lecturer's secrets.
_INHERITED = "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT"


def launch(modules: Sequence[str]) -> tuple[IO[bytes], IO[bytes]]:
    """A new worker's input and output. It is likely to need these `modules`."""
    if FORKS:
        return _FORKER.fork(modules)
    worker = _python(stdin=PIPE, stdout=PIPE)
    assert worker.stdin and worker.stdout
    return worker.stdin, worker.stdout


class _Forker:
    """A process that has seen no student's work, and copies itself. It ends with us."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._process: Popen[bytes] | None = None

    def fork(self, modules: Sequence[str]) -> tuple[IO[bytes], IO[bytes]]:
        (its_input, requests), (answers, its_output) = os.pipe(), os.pipe()
        with self._lock, open(its_input), open(its_output):
            if not self._process or self._process.poll() is not None:
                self._line, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
                with theirs:
                    self._process = _python("fork", stdin=theirs, stdout=DEVNULL)
            message = json.dumps(modules).encode()
            socket.send_fds(self._line, [message], [its_input, its_output])
        return open(requests, "wb"), open(answers, "rb")


_FORKER = _Forker()


def _python(*arguments: str, **streams: Any) -> Popen[bytes]:
    paths = filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")])
    environment = {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(["OMP_NUM_THREADS", "TQDM_DISABLE", "PYTHONUTF8"], "1"),
        "PYTHONPATH": os.pathsep.join(paths),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "MPLBACKEND": "agg",
    }
    return Popen(
        [sys.executable, "-P", str(Path(__file__).with_name("worker.py")), *arguments],
        stderr=DEVNULL,
        env=environment,
        # Ctrl+C is for us, and must not look like a crash.
        start_new_session=True,
        creationflags=0x200 if sys.platform == "win32" else 0,  # A new group.
        **streams,
    )
