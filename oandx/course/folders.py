"""Where this copy of the package, and the course that it carries, are kept."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# Inside the package in a wheel, and beside it in a checkout.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent).joinpath(
    "notebooks"
)
