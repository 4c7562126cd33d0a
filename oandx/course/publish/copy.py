"""Copy the course for a student, and bring an older copy up to date."""

import json
import os
from hashlib import sha256
from itertools import count
from pathlib import Path

from oandx.course.publish.course_files import course_files, make_folder
from oandx.support.files import write_files

# Each folder keeps the fingerprints of all that was ever copied to it, so a later
# release can tell what is untouched.
RECORD = ".oandx-copied"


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


def copy_course(course: Path, folder: Path) -> str:
    """Add and update files, but never replace a student's work. Say what was done."""
    make_folder(folder)
    known = _read_record(folder / RECORD)
    record = set(known)
    writes: dict[Path, bytes] = {}
    copied, updated, same, changed = [], [], [], []
    for name in course_files(course):
        target, content = folder / name, (course / name).read_bytes()
        ours, exact = fingerprint(content), _digest(content)
        record |= {ours, exact}
        held = target.read_bytes() if target.is_file() else b""
        if not os.path.lexists(target):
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
        lines.append("For a fresh copy of one, rename yours and run this again.")
    return "\n".join(lines)


def _is_untouched(path: Path, known: set[str]) -> bool:
    # A link or a read-only file is something that its owner chose.
    if path.is_symlink() or not path.is_file() or not os.access(path, os.W_OK):
        return False
    return fingerprint(path.read_bytes()) in known


def _place_beside(target: Path, known: set[str]) -> Path:
    endings = ("new" if number == 1 else f"new {number}" for number in count(1))
    places = (target.with_stem(f"{target.stem} ({ending})") for ending in endings)
    return next(p for p in places if not os.path.lexists(p) or _is_untouched(p, known))


def _read_record(path: Path) -> set[str]:
    return set(path.read_text("ascii", "ignore").split()) if path.exists() else set()


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _files(lines: list[str]) -> str:
    return "1 file" if len(lines) == 1 else f"{len(lines)} files"
