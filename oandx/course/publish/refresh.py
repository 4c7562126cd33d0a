"""Run a notebook afresh, and make its outputs fit to be saved."""

import os
import re
import shutil
from collections import Counter
from hashlib import sha256
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from oandx.course.publish.course_files import CommandError, course_files, read_notebook

CELL_SECONDS = 300
_SCRIPT = re.compile(r"<script\b.*?</script>", re.DOTALL | re.IGNORECASE)
_LIVE = ("application/vnd.jupyter.widget-view+json", "application/javascript")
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
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name in course_files(path.parent):
            Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path.parent / name, Path(scratch, name))
        environment = os.environ | {"TQDM_DISABLE": "1"}
        try:
            client.execute(
                cwd=scratch, env=environment, stderr=DEVNULL, cleanup_kc=True
            )
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            plain = re.sub(r"\x1b\[[\d;]*m", "", str(error))
            raise CommandError(f"{path} does not run.\n{plain}") from error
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
        digest = sha256(cell.source.encode()).hexdigest()[:8]
        seen[digest] += 1
        cell.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"
        cell.metadata = _lasting(cell.metadata)
        if cell.cell_type == "code":
            cell.outputs = _stills(cell.outputs)
    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n"  # type: ignore[no-untyped-call]


def _lasting(metadata: NotebookNode) -> dict[str, object]:
    return {k: v for k, v in metadata.items() if k not in _PASSING and v != []}


def _stills(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Join pieces of printed text, and take out what needs a script or a kernel."""
    kept: list[NotebookNode] = []
    for output in outputs:
        if "data" in output:
            output.data = {k: v for k, v in output.data.items() if k not in _LIVE}
            if "text/html" in output.data:
                output.data["text/html"] = _SCRIPT.sub("", output.data["text/html"])
        if "name" in output and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        elif output.get("data") != {}:
            kept.append(output)
    return kept
