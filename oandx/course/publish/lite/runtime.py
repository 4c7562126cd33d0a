"""The Python that the browser runs: Pyodide, our libraries and this package."""

import json
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterable
from hashlib import sha256
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import NotRequired, TypedDict
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_CDN_URL,
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)

from oandx.course.folders import NOTEBOOKS, PACKAGE
from oandx.course.publish.course_files import CommandError, files_in
from oandx.course.publish.lite.on_demand import LIBRARIES

PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
]
# What the kernel and the course need, at the versions that Pyodide lists.
LISTED = ["ipython", "micropip", "networkx", "tqdm", "typing-extensions"]
# What Pyodide does not list, or lists with dependencies that we can do without.
UNLISTED = {
    "anywidget": "0.11.0",
    "chess": "2.0.0",
    "comm": "0.2.3",
    "ipywidgets": "8.1.9",
    "lazy-loader": "0.6",
    "psygnal": "0.17.0",
}
WIDGET_SCRIPTS = {"jupyterlab-widgets": "3.0.17"}  # for that version of ipywidgets
# The kernel insists on jedi, which is big and slow. IPython completes names without it.
AT_START = [
    name for name in [*LISTED, *UNLISTED, "jedi", "oandx"] if name not in LIBRARIES
]
STARTUP = "oandx_startup.py"
_STARTUP_CODE = (
    f'__import__("oandx.course.publish.lite.startup", fromlist="*").start({AT_START})'
)


class Package(TypedDict):
    """An entry in Pyodide's lock file."""

    name: str
    version: str
    file_name: str
    sha256: str
    imports: list[str]
    depends: list[str]
    install_dir: NotRequired[str]
    package_type: NotRequired[str]


def run_tool(job: str, command: list[str], folder: Path) -> None:
    print(f"{job} ...", flush=True)
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        said = (done.stderr.strip() or done.stdout)[-2000:]
        raise CommandError(f"{job} failed, so nothing was written.\n{said}")


def gather_runtime(folder: Path) -> None:
    """Fill an empty folder with all that the kernel loads, and its lock file."""
    lock = json.loads(_fetch_pyodide(folder))
    listed: dict[str, Package] = lock["packages"]
    listed["networkx"]["depends"] = []  # it needs matplotlib and NumPy only to draw
    names = _with_dependencies(LISTED, listed)
    versions = {name: listed[name]["version"] for name in names} | UNLISTED
    _fetch_wheels(versions | WIDGET_SCRIPTS, folder)
    _drop_other_languages(folder, versions["pygments"])
    _pack("oandx", version("oandx"), _this_package(), folder)
    _pack("jedi", listed["jedi"]["version"], {}, folder)

    packages = {}
    for name in _with_dependencies(["matplotlib"], listed):
        address = f"{PYODIDE_CDN_URL}/{listed[name]['file_name']}"
        packages[name] = listed[name] | {"file_name": address}
    for wheel in folder.glob("*.whl"):
        entry = _describe(wheel)
        if entry["name"] in names:
            entry["depends"] = listed[entry["name"]]["depends"]
        packages[entry["name"]] = entry
    text = json.dumps(lock | {"packages": packages}, sort_keys=True)
    (folder / "pyodide-lock.json").write_text(text, encoding="utf-8")


def _fetch_pyodide(folder: Path) -> bytes:
    """Save Pyodide's own files, and give its lock file."""
    npm = shutil.which("npm")
    if npm is None:
        raise CommandError(
            "npm is needed to fetch Pyodide, the Python that runs in a browser. "
            "Install Node.js, which includes it, and run this again."
        )
    run_tool("Fetching Pyodide", [npm, "pack", f"pyodide@{PYODIDE_VERSION}"], folder)
    (archive,) = folder.glob("*.tgz")
    with tarfile.open(archive) as tar:
        files = {m.name: f.read() for m in tar if (f := tar.extractfile(m))}
    archive.unlink()
    for name in PYODIDE_FILES:
        (folder / name).write_bytes(files[f"package/{name}"])
    return files["package/pyodide-lock.json"]


def _fetch_wheels(versions: dict[str, str], folder: Path) -> None:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    pure = ["--platform=any", f"--python-version={PYODIDE_PYTHON_VERSION}"]
    pins = [f"{name}=={number}" for name, number in versions.items()]
    run_tool("Fetching libraries", [*pip, *pure, *pins], folder)


def _drop_other_languages(folder: Path, number: str) -> None:
    """Pygments colours only Python here. The rest is 1 MB for every student."""
    (path,) = folder.glob("pygments-*.whl")
    unused = re.compile(r"pygments/lexers/(?!__init__|_mapping|python|special)")
    with ZipFile(path) as wheel:
        kept = {x: wheel.read(x) for x in wheel.namelist() if not unused.match(x)}
    path.unlink()
    _pack("pygments", number, kept, folder)


def _this_package() -> dict[str, bytes]:
    """The running oandx as a wheel has it, with the exercises but not the lessons."""
    files = {STARTUP: _STARTUP_CODE.encode()}
    for name in files_in(PACKAGE):
        if name.parts[0] != "notebooks":
            files[f"oandx/{name.as_posix()}"] = (PACKAGE / name).read_bytes()
    for name in files_in(exercises := NOTEBOOKS / "exercises"):
        place = f"oandx/notebooks/exercises/{name.as_posix()}"
        files[place] = (exercises / name).read_bytes()
    return files


def _pack(name: str, number: str, files: dict[str, bytes], folder: Path) -> None:
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n"
    files = {f"{name}-{number}.dist-info/METADATA": about.encode()} | files
    packed = BytesIO()
    with ZipFile(packed, "w") as wheel:
        for path, content in files.items():
            wheel.writestr(ZipInfo(path), content, ZIP_DEFLATED)
    # A new name for new contents, so that no browser uses a cached one.
    build = sha256(packed.getvalue()).hexdigest()[:12]
    file = folder / f"{name}-{number}-0{build}-py3-none-any.whl"
    file.write_bytes(packed.getvalue())


def _describe(wheel: Path) -> Package:
    name, number, *_ = wheel.name.split("-")
    return {
        "name": _canonical(name),
        "version": number,
        "file_name": wheel.name,
        "sha256": sha256(wheel.read_bytes()).hexdigest(),
        "imports": [name],
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
    }


def _with_dependencies(names: Iterable[str], listed: dict[str, Package]) -> set[str]:
    found = set(map(_canonical, names))
    return found.union(
        *(_with_dependencies(listed[name]["depends"], listed) for name in found)
    )


def _canonical(name: str) -> str:
    return name.lower().replace("_", "-")
