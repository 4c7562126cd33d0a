"""The program in a student's process. It confines itself, then answers requests.

Requests come pickled. Answers go back as lines of JSON, which can do the reader no
harm.
"""

import faulthandler
import json
import os
import pickle
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from oandx.course.classroom.confined.linux import confine


def serve() -> None:
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)

    def answer(value: object) -> None:
        print(json.dumps(value), file=answers, flush=True)

    # In a Windows venv, the process that the parent started is only a launcher.
    answer(os.getpid())
    scratch, trust, parents_path, pickled = pickle.load(requests)
    own_path, sys.path = sys.path, sys.path + parents_path
    try:
        program = pickle.loads(pickled)  # It may import the lecturer's modules.
        sys.path = own_path
        if not trust:
            confine(Path(scratch))
    except Exception as error:
        return answer(str(error) or repr(error))
    # Only now may anything be found among the student's files.
    os.chdir(scratch)
    os.environ.update(HOME=scratch, USERPROFILE=scratch, TMPDIR=scratch)
    sys.path.insert(0, scratch)
    answer(None)
    while True:
        method, arguments, patience = pickle.load(requests)
        # The parent keeps the time. This ends a hung process whose parent has gone.
        faulthandler.dump_traceback_later(patience, exit=True, file=2)
        result = getattr(program, method)(*arguments)
        faulthandler.cancel_dump_traceback_later()
        answer(result)


def fork_on_request() -> None:
    """Returns only in a copy, whose input and output are those that were sent."""
    line = socket.socket(fileno=os.dup(0))
    while True:
        modules, streams, _, _ = socket.recv_fds(line, 2**16, 2)
        if not modules:
            sys.exit()
        for name in [*json.loads(modules), "landlockpy", "pyseccomp"]:
            with suppress(Exception):  # A copy that needs it will say what is wrong.
                import_module(name)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        is_copy = os.fork() == 0
        for number, stream in enumerate(streams):
            if is_copy:
                os.dup2(stream, number)
            os.close(stream)
        if is_copy:
            return line.close()


if __name__ == "__main__":
    if "fork" in sys.argv:
        fork_on_request()
        del sys.argv[1:]
    serve()
