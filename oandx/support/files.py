"""Write files whole or not at all."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory


def write_file(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write one file, as `write_files` does."""
    write_files({Path(path): content})


def write_files(contents: Mapping[Path, str | bytes]) -> None:
    """Write every file, or after an error or an interrupt leave each as it was.

    Text is saved as UTF-8, with its line ends as they are. The folders must exist.
    """
    with ExitStack() as tidy:
        drafts: dict[Path, Path] = {}
        for path, content in contents.items():
            target = path.resolve()  # through a link, and not over it
            data = content.encode() if isinstance(content, str) else content
            try:
                room = TemporaryDirectory(prefix=".oandx-", dir=target.parent)
                draft = drafts[target] = Path(tidy.enter_context(room), "new")
                draft.write_bytes(data)
                if target.exists():
                    target.open("ab").close()  # fails for a read-only file
                    shutil.copymode(target, draft)
                    shutil.copy2(target, draft.with_name("old"))
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(path)) from None
        _swap_in(drafts)


def names_beside(path: Path, word: str) -> Iterator[Path]:
    """Such as "a (new).txt", then "a (new 2).txt", and so on without end."""
    yield path.with_stem(f"{path.stem} ({word})")
    for number in count(2):
        yield path.with_stem(f"{path.stem} ({word} {number})")


def _swap_in(drafts: Mapping[Path, Path]) -> None:
    try:
        for target, draft in drafts.items():
            draft.replace(target)
    except BaseException:
        for target, draft in drafts.items():
            if draft.exists():
                break  # this one and the rest were never swapped
            if draft.with_name("old").exists():
                draft.with_name("old").replace(target)
            else:
                target.unlink()
        raise
