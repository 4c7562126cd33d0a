"""A sign of life from a search that is taking a while."""

from time import perf_counter
from typing import TYPE_CHECKING, Never

from oandx.support.progress_bar import progress

if TYPE_CHECKING:
    from tqdm import tqdm

QUIET_SECONDS = 3


class Patience:
    """A counter that turns into a progress bar. Quick searches never load tqdm."""

    def __init__(self, description: str, unit: str, total: int | None = None) -> None:
        self._labels = (description, total, unit)
        self._due = perf_counter() + QUIET_SECONDS
        self._bar: tqdm[Never] | None = None

    def report(self, done: int) -> None:
        """Say how much has been done so far."""
        if self._bar is not None:
            self._bar.update(max(0, done - self._bar.n))
        elif perf_counter() > self._due:
            self._bar = progress(*self._labels, delay=0)

    def close(self) -> None:
        """Clear the bar, if it ever appeared."""
        if self._bar is not None:
            self._bar.close()
