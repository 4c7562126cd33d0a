"""A folder where only what we wrote, and is unchanged, is ever replaced or deleted."""

from collections.abc import Mapping
from hashlib import sha256
from os.path import lexists
from pathlib import Path

from oandx.support.files import names_beside, write_files

RECORD = ".oandx-written"  # A line for each file: its digest, then its name.


class OutputFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.moved: dict[str, str] = {}
        self._written: set[Path] = set()
        self._known: set[str] = set()
        if (path / RECORD).is_file():
            self._known.update((path / RECORD).read_text("utf-8").splitlines())

    def write(self, files: Mapping[Path, bytes]) -> None:
        """Write them all, or none if anything is in the way."""
        if others := sorted(filter(self._is_in_the_way, files)):
            raise FileExistsError(
                f"{others[0]} is there already, and is not as oandx left it. Nothing "
                "was written. Choose another name, or delete that file."
            )
        for parent in {path.parent for path in files}:
            parent.mkdir(parents=True, exist_ok=True)
        # Noted first, so that an interruption leaves no file of ours unrecorded.
        lines = {self._line(*file) for file in files.items()} - self._known
        with (self.path / RECORD).open("a", encoding="utf-8") as record:
            record.writelines(f"\n{line}" for line in sorted(lines))
        self._known |= lines
        write_files(files)
        self._written.update(files)

    def write_result(self, name: str, text: str) -> None:
        """A file that is in the way is renamed, and listed in `moved`."""
        if self._is_in_the_way(target := self.path / name):
            free = next(x for x in names_beside(target, "kept") if not lexists(x))
            self.moved[name] = target.rename(free).name
        self.write({target: text.encode()})

    def remove_stale(self, pattern: str) -> None:
        """Delete any such file that an earlier run wrote, and this one has not."""
        for path in set(self.path.glob(pattern)) - self._written:
            if not self._is_in_the_way(path):
                path.unlink()

    def _is_in_the_way(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file():
            return lexists(path)
        return self._line(path, path.read_bytes()) not in self._known

    def _line(self, path: Path, content: bytes) -> str:
        name = path.relative_to(self.path).as_posix()
        return f"{sha256(content).hexdigest()} {name!a}"
