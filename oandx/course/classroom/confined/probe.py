"""Proving that confinement works here, on a dummy file and listeners of our own."""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from socket import AF_INET, SOCK_DGRAM, SOCK_STREAM, socket
from tempfile import TemporaryDirectory

from oandx.course.classroom.confined.process import CannotStart, StudentProcess

Address = tuple[str, int]


class Probe:
    def succeeds(self, dummy: Path, tcp: Address, udp: Address) -> list[str]:
        """Those of the forbidden things that this process can do."""
        attempts: dict[str, Callable[[], object]] = {
            "read a file": dummy.read_bytes,
            "list a folder": lambda: os.listdir(dummy.parent),
            "write a file": lambda: dummy.open("a").close(),
            "empty a file": lambda: os.close(os.open(dummy, os.O_TRUNC)),
            "change permissions": lambda: dummy.chmod(0o600),
            "delete a file": dummy.unlink,
            "use TCP": lambda: socket(AF_INET, SOCK_STREAM).connect(tcp),
            "use UDP": lambda: socket(AF_INET, SOCK_DGRAM).sendto(b"probe", udp),
            "start a program": lambda: subprocess.run([sys.executable, "-c", ""]),
        }
        done = []
        for name, attempt in attempts.items():
            with suppress(PermissionError):
                attempt()
                done.append(name)
        return done


def what_gets_through(trust: bool = False) -> list[str]:
    with (
        TemporaryDirectory() as folder,
        socket(AF_INET, SOCK_STREAM) as tcp,
        socket(AF_INET, SOCK_DGRAM) as udp,
        StudentProcess(Probe(), (), megabytes=1000, trust=trust) as process,
    ):
        (dummy := Path(folder, "dummy")).write_text("dummy")
        for listener in (tcp, udp):
            listener.bind(("127.0.0.1", 0))
        tcp.listen()
        targets = dummy, tcp.getsockname(), udp.getsockname()
        return list(process.ask("succeeds", *targets, seconds=30, doing="to probe"))


def require_confinement(how_to_trust: str) -> None:
    """Raise `CannotStart`, unless the probe can do none of the forbidden things."""
    try:
        if not (done := what_gets_through()):
            return
        why = f"a probe could still {', '.join(done)}"
    except Exception as error:
        why = str(error).removesuffix(".")
    raise CannotStart(
        f"Students' code cannot be confined on this computer ({why}), so none was "
        "run. It needs Linux 6.2 or later, with Landlock and libseccomp: use a Linux "
        f"container, or WSL on Windows. Or add {how_to_trust}, which runs their code "
        "as you, with your files and your network."
    )
