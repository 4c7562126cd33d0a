"""Every file in a folder or a zip, with the zips inside it opened too."""

import os
import shutil
from calendar import timegm
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from oandx.position import TooBig
from oandx.support.progress_bar import progress

MB = 10**6
MOST_FOR_A_FILE = 20 * MB
# Unpacked: a zip inside the source, with any zips in it; and all the zips together.
MOST_FOR_A_ZIP, MOST_IN_ALL = 200 * MB, 4000 * MB
_LEAST_SIZE = 10_000  # So that the limits hold down the number of files too.
_DEEPEST_ZIP = 2
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")

Parts = tuple[str, ...]


class FoundFile(NamedTuple):
    parts: Parts  # Its path within the source, where a zip counts as a folder.
    path: Path  # Where its bytes are.
    time: float


class Unpacker:
    """Members of zips go to `scratch` under numbers, so no name can lead outside it."""

    def __init__(self, scratch: Path, ignore: Sequence[Path] = ()) -> None:
        self.unused: dict[str, str] = {}
        self._scratch = scratch
        self._ignore = {path.resolve() for path in ignore}
        self._files = 0
        self._bytes: Counter[Parts] = Counter()

    def files(self, source: Path) -> list[FoundFile]:
        if source.is_dir():
            return list(self._walk(source, ()))
        source.stat()  # The usual error, if there is no such file.
        try:
            return self._unzip(source, ())
        except ValueError as error:
            raise type(error)(f"{source} cannot be used: {error}.") from None

    def _walk(self, folder: Path, above: Parts) -> Iterator[FoundFile]:
        for path in sorted(folder.iterdir()):
            parts = (*above, os.fsencode(path.name).decode(errors="replace"))
            if self._is_clutter(parts):
                continue
            if path.is_symlink() and above:  # A student's may lead to anyone's file.
                self._skip(parts, "it is a link")
            elif not os.access(path, os.R_OK):
                self._skip(parts, "it cannot be read")
            elif path.resolve() in self._ignore:
                continue
            elif path.is_dir():
                yield from self._walk(path, parts)
            elif not path.is_file():
                self._skip(parts, "it is not an ordinary file")
            elif self._fits(parts, path.stat().st_size):
                yield from self._opened(FoundFile(parts, path, path.stat().st_mtime))

    def _opened(self, file: FoundFile) -> list[FoundFile]:
        """The file itself, or what it holds. One student's bad zip stops no one."""
        if not is_zip(file.parts[-1]):
            return [file]
        try:
            if sum(map(is_zip, file.parts)) > _DEEPEST_ZIP:
                raise ValueError("it is inside too many other zips")
            return self._unzip(file.path, file.parts)
        except ValueError as error:
            self._skip(file.parts, str(error))
            return []

    def _unzip(self, path: Path, above: Parts) -> list[FoundFile]:
        try:
            with ZipFile(path) as archive:
                members = [each for each in archive.infolist() if not each.is_dir()]
                self._admit(members, above)
                found = []
                with progress("Unpacking", len(members), "files") as bar:
                    for member in members:
                        found += self._extract(archive, member, above)
                        bar.update()
        except (TooBig, _LeadsOutside):
            raise
        except Exception as error:  # Each kind of compression has errors of its own.
            if isinstance(error, OSError) and error.filename:
                raise
            raise ValueError(f"it cannot be opened as a zip ({error})") from None
        if above and not members:
            raise ValueError("it is empty")
        return found

    def _admit(self, members: Sequence[ZipInfo], above: Parts) -> None:
        for member in members:
            path = PureWindowsPath(member.filename)  # It knows both kinds of slash.
            if path.anchor or ".." in path.parts:
                raise _LeadsOutside(f"it has a path outside itself, {member.filename}")
        # zipfile never gives more than the size that a member declares.
        size = sum(max(member.file_size, _LEAST_SIZE) for member in members)
        outermost = next((above[: n + 1] for n, p in enumerate(above) if is_zip(p)), ())
        limits = {outermost: MOST_FOR_A_ZIP, (): MOST_IN_ALL}
        for place, most in limits.items():
            if self._bytes[place] + size > most:
                raise TooBig(f"it unpacks to more than the limit of {most // MB:,} MB")
        self._bytes.update(dict.fromkeys(limits, size))

    def _extract(
        self, archive: ZipFile, member: ZipInfo, above: Parts
    ) -> list[FoundFile]:
        parts = (*above, *PureWindowsPath(member.filename).parts)
        if self._is_clutter(parts) or not self._fits(parts, member.file_size):
            return []
        self._files += 1
        path = self._scratch / str(self._files)
        with archive.open(member) as packed, path.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)
        year, month, *rest = member.date_time  # Some programs leave the month as 0.
        return self._opened(FoundFile(parts, path, timegm((year, month or 1, *rest))))

    def _is_clutter(self, parts: Parts) -> bool:
        for depth, part in enumerate(parts, 1):
            if part.startswith(".") or part in _CLUTTER:
                self._skip(parts[:depth], "it is hidden, or was made by the system")
                return True
        return False

    def _fits(self, parts: Parts, size: int) -> bool:
        most = MOST_FOR_A_ZIP if is_zip(parts[-1]) else MOST_FOR_A_FILE
        if size > most:
            self._skip(parts, f"it is over the limit of {most // MB} MB")
        return size <= most

    def _skip(self, parts: Parts, why: str) -> None:
        self.unused["/".join(parts)] = why


class _LeadsOutside(ValueError):
    pass


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
