"""The progress bar for long work. Setting TQDM_DISABLE=1 turns it off."""

import os
from typing import Any


def progress(description: str, total: float | None, unit: str, delay: float = 1) -> Any:
    """A bar that appears only if the work outlasts the delay, and then clears."""
    from tqdm.auto import tqdm

    return tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        delay=delay,
        leave=False,
        # tqdm reads this variable itself, but not in a notebook.
        disable=bool(os.environ.get("TQDM_DISABLE")),
    )
