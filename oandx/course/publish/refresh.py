"""Run a notebook afresh, and make its outputs fit to be saved."""

import json
import os
import re
import shutil
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode

from oandx.course.classroom.progress import cell_id
from oandx.course.lesson_files import files_with
from oandx.course.publish.course_files import CommandError, course_files, read_notebook

CELL_SECONDS = 300
_SEAL = "oandx_refreshed"  # a digest of the outputs, and of what they were made from
_SCRIPT = re.compile(r"<script\b.*?</script>", re.DOTALL | re.IGNORECASE)
_WIDGET = "application/vnd.jupyter.widget-view+json"
_FOR_A_WIDGET = {
    "text/plain": "To use the controls, run this cell.",
    "text/html": "<p><em>To use the controls, run this cell.</em></p>",
}
_PYTHON = {
    "kernelspec": {
        "display_name": "Python 3 (ipykernel)",
        "language": "python",
        "name": "python3",
    },
    "language_info": {"name": "python"},
}
# What editors and kernels note down for themselves.
_PASSING = {"collapsed", "execution", "lines_to_next_cell", "scrolled", "widgets"}


class _OneWayOutput(OutputWidget):
    def sync_state(self) -> None:
        """Sending while a cell runs can make nbclient miss its end, until timeout."""


def copy_for_a_run(course: Path, scratch: Path) -> None:
    """The copy has no outputs, so `progress` finds nobody's results in it."""
    for name in course_files(course):
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(course / name, scratch / name)
    for path in scratch.glob("*.ipynb"):
        with suppress(CommandError):
            clear_outputs(notebook := read_notebook(path))
            path.write_text(json.dumps(notebook), encoding="utf-8")


def run_notebook(path: Path) -> NotebookNode:
    """The notebook with the outputs of a new run, as a student would first see them.

    It runs in a copy of its folder, so whatever it writes is thrown away.
    """
    notebook = read_notebook(path)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    if all(cell.cell_type != "code" for cell in notebook.cells):
        return notebook
    # With no kernels to choose from, it uses this Python.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, km=manager, timeout=CELL_SECONDS, record_timing=False
    )
    client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _OneWayOutput
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy_for_a_run(path.parent, Path(scratch))
        environment = os.environ | {"TQDM_DISABLE": "1"}
        try:
            client.execute(
                cwd=scratch, env=environment, stderr=DEVNULL, cleanup_kc=True
            )
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            plain = re.sub(r"\x1b\[[\d;]*m", "", str(error))
            raise CommandError(f"{path} does not run.\n{plain}") from error
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = _without_widgets(cell.outputs)
    return notebook


def refreshed(path: Path) -> str:
    """The text of the notebook, run again, with still pictures and no scripts."""
    notebook = run_notebook(path)
    notebook.metadata = _lasting(notebook.metadata) | _PYTHON
    if "formats" not in notebook.metadata.get("jupytext", ()):  # it is not paired
        notebook.metadata.pop("jupytext", None)
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        digest = cell_id(cell.source)
        seen[digest] += 1
        cell.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"
        cell.metadata = _lasting(cell.metadata)
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            data.pop("application/javascript", None)
            if "text/html" in data:
                data["text/html"] = _SCRIPT.sub("", data["text/html"])
    notebook.metadata[_SEAL] = _seal(notebook, path.parent)
    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n"  # type: ignore[no-untyped-call]


def is_fresh(notebook: NotebookNode, folder: Path) -> bool:
    """Are its outputs what `refreshed` made from this code and these exercises?"""
    return bool(notebook.metadata.get(_SEAL) == _seal(notebook, folder))


def _seal(notebook: NotebookNode, folder: Path) -> str:
    cells = [c for c in notebook.cells if c.cell_type == "code" and c.source.strip()]
    names = re.findall(r"""\(\s*["'](\w+)["']""", "".join(c.source for c in cells))
    marks = [m for x in names for m in (f"def ask_{x}(", f'name="{x}"', f"name='{x}'")]
    files = (text for _, text in files_with("", folder / "exercises"))
    used = sorted(text for text in files if any(mark in text for mark in marks))
    parts = [used, [(cell.source, cell.outputs) for cell in cells]]
    return sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def clear_outputs(notebook: NotebookNode) -> bool:
    """Say whether there were any."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    had_some = any(cell.get("outputs") for cell in cells)
    notebook.metadata.pop("widgets", None)
    for cell in cells:
        cell.outputs, cell.execution_count = [], None
    return had_some


def _lasting(metadata: NotebookNode) -> dict[str, object]:
    return {k: v for k, v in metadata.items() if k not in _PASSING and v != []}


def _without_widgets(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Printed text is joined up too, since its pieces differ from run to run."""
    kept: list[NotebookNode] = []
    for output in outputs:
        data = output.get("data", {})
        if data.pop(_WIDGET, None) and list(data) == ["text/plain"]:
            data.update(_FOR_A_WIDGET)  # Ours bring a picture, and others only a repr.
        if "name" in output and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        elif output.get("data") != {}:
            kept.append(output)
    return kept
