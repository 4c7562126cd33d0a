"""A folder where only what we wrote, and is unchanged, is ever replaced or deleted."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from os import removedirs
from os.path import lexists
from pathlib import Path

from oandx.support.files import names_beside, write_files

RECORD = ".oandx-written"


class OutputFolder:
    """The `record` has a line for each file: its digest, then its name.

    A command that may delete any of its files needs a record of its own.
    """

    def __init__(self, path: Path, record: str = RECORD) -> None:
        self.path = path
        self.moved: dict[str, str] = {}
        self._record = path / record
        self._written: set[Path] = set()
        self._known: set[str] = set()
        if self._record.is_file():
            self._known.update(self._record.read_text("utf-8").splitlines())

    def require_room_for(self, paths: Iterable[Path]) -> None:
        if others := sorted(filter(self._is_in_the_way, paths)):
            raise FileExistsError(
                f"{others[0]} is there already, and is not as oandx left it. Nothing "
                "was written. Choose another name, or move away what is there."
            )

    def write(self, files: Mapping[Path, bytes]) -> None:
        """Write them all, or none if anything is in the way."""
        self.require_room_for(files)
        for parent in {path.parent for path in files}:
            parent.mkdir(parents=True, exist_ok=True)
        known = self._known | {self._line(*file) for file in files.items()}
        # The record goes first, so that a crash leaves no file of ours unrecorded.
        write_files({self._record: "\n".join(sorted(known)), **files})
        self._known = known
        self._written.update(files)

    def write_result(self, name: str, text: str) -> None:
        """A file that is in the way is renamed, and listed in `moved`."""
        if self._is_in_the_way(target := self.path / name):
            free = next(x for x in names_beside(target, "kept") if not lexists(x))
            self.moved[name] = target.rename(free).name
        self.write({target: text.encode()})

    def remove_stale(self, pattern: str) -> None:
        """Delete any such file that an earlier run wrote, and this one has not."""
        # Names are compared first, so that nobody else's files are read.
        recorded = {line.partition(" ")[2] for line in self._known}
        for path in set(self.path.glob(pattern)) - self._written:
            if self._name(path) in recorded and not self._is_in_the_way(path):
                path.unlink()
                with suppress(OSError):  # Its folders go only if they are empty.
                    removedirs(path.parent)

    def _is_in_the_way(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file():
            return lexists(path)
        return self._line(path, path.read_bytes()) not in self._known

    def _line(self, path: Path, content: bytes) -> str:
        return f"{sha256(content).hexdigest()} {self._name(path)}"

    def _name(self, path: Path) -> str:
        return ascii(path.relative_to(self.path).as_posix())
