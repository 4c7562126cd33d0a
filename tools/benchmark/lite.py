"""What a student waits for in the browser edition, beside an empty JupyterLite."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat
from results import Result, Unavailable

from oandx.course.publish.course_files import find_course
from oandx.course.publish.lite.build import METADATA, build_site

sys.path.append(str(Path(__file__).parents[2] / "tests" / "browser"))

from lab import chromium, find_chromium  # noqa: E402
from lite_site import Host, LiteNotebook  # noqa: E402

ROUNDS = 3
NEGAMAX = """
def mine(position):
    values = [-mine(position.play(move)) for move in position.moves()]
    return max(values, default=position.outcome())
"""


def build_empty(course_site: Path, folder: Path) -> Path:
    """JupyterLite as it comes, but on the same local Pyodide, with one cell."""
    shutil.copytree(course_site / "static", folder / "static")
    (folder / "files").mkdir()
    cells = [nbformat.v4.new_code_cell("1 + 1")]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=METADATA)
    nbformat.write(notebook, folder / "files" / "empty.ipynb")
    # It has no jedi, as the course has none, and no widgets. Both make it quicker.
    settings = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {
            "@jupyterlite/pyodide-kernel-extension:kernel": {
                "disablePyPIFallback": True
            }
        },
    }
    (folder / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": settings})
    )
    kernel = Path(sys.prefix, "share/jupyter/labextensions/@jupyterlite")
    build = {
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(kernel / "pyodide-kernel-extension")],
    }
    (folder / "jupyter_lite_config.json").write_text(
        json.dumps({"LiteBuildConfig": build})
    )
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "_output"


def measure_lite() -> Iterator[Result]:
    if find_chromium() is None:
        raise Unavailable("there is no chromium on PATH")
    with TemporaryDirectory() as scratch, chromium() as browser:
        site = Path(scratch, "course")
        build_site(find_course(), site)
        empty = build_empty(site, Path(scratch, "empty"))
        ours, theirs, checks = [], [], []
        for _ in range(ROUNDS):
            with Host(empty) as host, browser.new_context() as first_visit:
                page, start = first_visit.new_page(), perf_counter()
                LiteNotebook.open(page, host, "empty.ipynb").run(0)
                theirs.append(perf_counter() - start)
            with Host(site) as host, browser.new_context() as first_visit:
                page, start = first_visit.new_page(), perf_counter()
                notebook = LiteNotebook.open(page, host)
                notebook.play_first_move()
                ours.append(perf_counter() - start)
                megabytes = sum(host.sent) / 1e6
                notebook.add(f"from oandx import check\n{NEGAMAX}")
                start = perf_counter()
                notebook.add("assert check('negamax', mine).passed")
                checks.append(perf_counter() - start)
        ratio = median(ours) / median(theirs)
        yield Result(
            "From opening the page to the first move of a game",
            "at most 1.3 times the start of an empty JupyterLite",
            f"{ratio:.2f} times ({median(ours):.1f} s against {median(theirs):.1f} s)",
            ratio <= 1.3,
        )
        yield Result(
            "Fetched for that, from a server that does not compress",
            "under 25 MB",
            f"{megabytes:.1f} MB",
            megabytes < 25,
        )
        yield Result(
            "The first check of a right negamax",
            "at most 6 s",
            f"{median(checks):.1f} s",
            median(checks) <= 6,
        )
        for path in sorted(find_course().glob("0[0-6]_*.ipynb")):
            with Host(site) as host, browser.new_context() as visit:
                cells = LiteNotebook.open(visit.new_page(), host, path.name).timed_run()
            yield Result(
                f"{path.name} in the browser",
                "no cell over 15 s",
                f"{max(cells):.1f} s (code cell {cells.index(max(cells)) + 1}), "
                f"{sum(cells):.0f} s in all",
                max(cells) <= 15,
            )
