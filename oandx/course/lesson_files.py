"""The lessons' files in `exercises/`: those beside the notebook first, then ours."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import ModuleType

from oandx.course.folders import NOTEBOOKS


def lesson_folders() -> list[Path]:
    return list(dict.fromkeys(at.resolve() / "exercises" for at in (Path(), NOTEBOOKS)))


def files_with(line: str, folder: Path) -> Iterator[tuple[Path, str]]:
    """Each file that has a line starting like this, with its text. No other is run."""
    for path in sorted(folder.glob("[!.]*.py"), key=lambda path: path.stem):
        with suppress(OSError):
            text = path.read_text("utf-8-sig", errors="replace")
            if f"\n{line}" in f"\n{text}":
                yield path, text


@lru_cache(maxsize=64)
def load(path: Path, text: str) -> ModuleType:
    """A file that has been edited has another text, and so is run again."""
    module = ModuleType(f"oandx_exercises_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # A dataclass looks for its module there.
    try:
        exec(compile(text, path, "exec"), vars(module))
    except Exception as error:
        raise ImportError(
            f"{path} could not be run: {type(error).__name__}: {error}. Fix that file, "
            "or delete it to use the one that came with oandx."
        ) from error
    return module
