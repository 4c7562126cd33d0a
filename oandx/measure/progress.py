"""The progress bar for long work. Setting TQDM_DISABLE=1 turns it off."""

from typing import Any


def progress(description: str, total: float | None, unit: str) -> Any:
    """A bar that appears only if the work takes over a second, and then clears."""
    from tqdm.auto import tqdm

    return tqdm(desc=description, total=total, unit=f" {unit}", delay=1, leave=False)
