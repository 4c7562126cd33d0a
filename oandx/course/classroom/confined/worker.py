"""The program in a student's process. It confines itself, then answers requests.

Requests come pickled. Answers go back as lines of JSON, which can do the reader no
harm.
"""

import faulthandler
import json
import os
import pickle
import sys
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
    trust, parents_path, pickled = pickle.load(requests)
    own_path, sys.path = sys.path, sys.path + parents_path
    try:
        program = pickle.loads(pickled)  # It may import the lecturer's modules.
        if not trust:
            confine(Path.cwd())
    except Exception as error:
        return answer(str(error) or repr(error))
    sys.path = [os.getcwd(), *own_path]
    answer(None)
    while True:
        method, arguments, patience = pickle.load(requests)
        # The parent keeps the time. This ends a hung process whose parent has gone.
        faulthandler.dump_traceback_later(patience, exit=True, file=2)
        result = getattr(program, method)(*arguments)
        faulthandler.cancel_dump_traceback_later()
        answer(result)


if __name__ == "__main__":
    serve()
