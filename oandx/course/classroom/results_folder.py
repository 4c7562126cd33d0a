"""A folder of results, where only what we wrote, and is unchanged, is ever replaced."""

from collections.abc import Iterable
from hashlib import sha256
from os.path import lexists
from pathlib import Path

from oandx.support.files import names_beside, write_file

RECORD = ".oandx-written"  # A line for each file: its digest, then its name.


class ResultsFolder:
    """Any other file that is in the way is renamed, and listed in `moved`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.moved: dict[str, str] = {}
        self._written: set[str] = set()
        path.mkdir(parents=True, exist_ok=True)
        (path / RECORD).touch()
        self._known = set((path / RECORD).read_text("utf-8").splitlines())

    def write(self, name: str, text: str) -> None:
        target, content = self.path / name, text.encode()
        # Noted first, so that an interruption leaves no file of ours unrecorded.
        if (line := _line(name, content)) not in self._known:
            self._known.add(line)
            with (self.path / RECORD).open("a", encoding="utf-8") as record:
                record.write(f"\n{line}")
        if lexists(target) and not self._is_ours(target):
            free = next(x for x in names_beside(target, "kept") if not lexists(x))
            self.moved[name] = target.rename(free).name
        write_file(target, content)
        self._written.add(name)

    def remove_stale(self, paths: Iterable[Path]) -> None:
        """Delete those that an earlier run wrote, and this one has not."""
        for path in paths:
            if path.name not in self._written and self._is_ours(path):
                path.unlink()

    def _is_ours(self, path: Path) -> bool:
        is_file = path.is_file() and not path.is_symlink()
        return is_file and _line(path.name, path.read_bytes()) in self._known


def _line(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()} {name}"
