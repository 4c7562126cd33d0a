"""The progress bar for long work. Setting TQDM_DISABLE=1 turns it off."""

import os
import sys
from functools import cache
from threading import RLock
from typing import Any

HOW_TO_STOP = "To stop it, choose Kernel → Interrupt Kernel."


class _CellLine:
    """A line under a notebook's cell, which tqdm rewrites and at last empties.

    tqdm's own notebook bar is a widget, and so is saved as "model not found".
    """

    def __init__(self, shell: Any) -> None:
        self._publish = shell.display_pub.publish
        self._place = {"display_id": os.urandom(8).hex()}
        self._shown = False

    def write(self, text: str) -> None:
        data = {"text/plain": f"{text.strip()}\n{HOW_TO_STOP}"} if text.strip() else {}
        if data or self._shown:
            self._publish(data, transient=self._place, update=self._shown)
            self._shown = True


@cache
def _bar_class() -> Any:
    from tqdm import tqdm

    # No monitoring thread and no lock between processes: a browser has neither.
    bar: Any = type("Bar", (tqdm,), {"monitor_interval": 0})
    bar.set_lock(RLock())
    return bar


def progress(description: str, total: float | None, unit: str, delay: float = 1) -> Any:
    """A bar that appears only if the work outlasts the delay, and then clears."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    where = {}
    if hasattr(shell, "kernel"):
        where = {"file": _CellLine(shell), "position": 0, "ascii": False, "ncols": 88}
    return _bar_class()(
        desc=description,
        total=total,
        unit=f" {unit}",
        delay=delay,
        leave=False,
        miniters=1,
        mininterval=0.2,
        # tqdm reads this variable itself, but only when it is imported.
        disable=bool(os.environ.get("TQDM_DISABLE")),
        **where,
    )
