"""Copy the course for a student, and bring an older copy up to date."""

import json
import os
from hashlib import sha256
from pathlib import Path

from oandx.course.publish.course_files import find_course, make_folder
from oandx.course.publish.edition import Edition
from oandx.support.files import names_beside, write_file, write_files

# Each folder keeps the fingerprints of all that was ever copied to it, and of its name,
# so a later release can tell what is untouched and what was deleted.
RECORD = ".oandx-copied"
EDITION = ".oandx-edition"  # the path of the lecturer's edition that was copied here


def fingerprint(content: bytes) -> str:
    """A digest of what is written in a file. Opening or running a notebook keeps it."""
    try:
        cells = [
            (cell["cell_type"], source, cell["metadata"].get("tags") or [])
            for cell in json.loads(content)["cells"]
            # Running the last cell adds an empty one.
            if (source := "".join(cell["source"]).rstrip())
        ]
    except (ValueError, LookupError, TypeError, AttributeError):
        return _digest(content)
    return _digest(json.dumps(cells).encode())


def copy_course(edition: Path | None, folder: Path) -> str:
    """Copy the edition named, or else the one that was copied there last, or ours."""
    if edition is None and (folder / EDITION).is_file():
        edition = Path(os.fsdecode((folder / EDITION).read_bytes()))
        if not edition.is_dir():
            return f"Nothing was updated, since {edition} is not there any more."
    course = (edition or find_course()).resolve()
    if course == folder.resolve():
        return f"{course} is the course itself, so nothing was copied."
    files = Edition(course).files()
    if edition:
        make_folder(folder)
        write_file(folder / EDITION, os.fsencode(course))
    return _copy(files, folder)


def _copy(files: dict[Path, bytes], folder: Path) -> str:
    """Add and update files, but never replace a student's work. Say what was done."""
    make_folder(folder)
    known = _read_record(folder / RECORD)
    record = set(known)
    writes: dict[Path, bytes] = {}
    copied, updated, same, changed, deleted = [], [], [], [], []
    in_use = any(folder.glob("*.ipynb"))
    for name, content in files.items():
        target, named = folder / name, _digest(os.fsencode(name.as_posix()))
        ours, exact = fingerprint(content), _digest(content)
        record |= {ours, exact, named}
        held = target.read_bytes() if target.is_file() else b""
        missing = not os.path.lexists(target)
        if missing and in_use and name.suffix == ".ipynb" and named in known:
            deleted.append(f"  {name}")
        elif missing:
            make_folder(target.parent)
            writes[target] = content
            copied.append(f"  {name}")
        elif held == content or (exact in known and fingerprint(held) == ours):
            same.append(f"  {name}")
        elif _is_untouched(target, known | {ours}):
            writes[target] = content
            updated.append(f"  {name}")
        elif ours in known:  # they have had this version already
            changed.append(f"  {name}")
        else:
            beside = _place_beside(target, known | {ours})
            writes[beside] = content
            changed.append(f'  {name}: the new version is "{beside.name}"')
    if record != known:
        writes[folder / RECORD] = "".join(f"{x}\n" for x in sorted(record)).encode()
    write_files(writes)

    lines = [f"Copied {_files(copied)} to {folder.resolve()}"]
    if updated:
        lines += [f"Updated {_files(updated)} that you had not changed:", *updated]
    if same:
        lines.append(f"Kept {_files(same)} already there and up to date.")
    if changed:
        lines += [f"Kept your own version of {_files(changed)}:", *changed]
    if deleted:
        lines += [f"Left out {_files(deleted)} that you deleted or renamed:", *deleted]
    if changed or deleted:
        lines.append("To get a fresh one, copy the course to another folder.")
    return "\n".join(lines)


def _is_untouched(path: Path, known: set[str]) -> bool:
    # A link or a read-only file is something that its owner chose.
    if path.is_symlink() or not path.is_file() or not os.access(path, os.W_OK):
        return False
    return fingerprint(path.read_bytes()) in known


def _place_beside(target: Path, known: set[str]) -> Path:
    places = names_beside(target, "new")
    return next(p for p in places if not os.path.lexists(p) or _is_untouched(p, known))


def _read_record(path: Path) -> set[str]:
    return set(path.read_text("ascii", "ignore").split()) if path.exists() else set()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _files(lines: list[str]) -> str:
    return "1 file" if len(lines) == 1 else f"{len(lines)} files"
