"""Sharing work between cores."""

import signal
from multiprocessing.pool import Pool

from oandx.position import TooBig, require_count

MOST_PROCESSES = 32


def require_processes(processes: int) -> None:
    """Say what is wrong if this is not a sensible number of processes."""
    require_count("processes", processes, 1)
    if processes > MOST_PROCESSES:
        raise TooBig(f"processes can be at most {MOST_PROCESSES}, not {processes}.")


def start_workers(processes: int) -> Pool:
    """A pool that leaves Ctrl-C to the main process, which then stops the workers."""
    return Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN))
