"""Where nbgrader hands over to us. A lecturer's nbgrader_config.py names `Marker`."""

import sys
from contextlib import chdir
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbconvert import NotebookExporter
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat import NotebookNode
from traitlets import Bool, Float, Integer

from oandx.course.classroom.confined.probe import require_confinement
from oandx.course.classroom.confined.process import CannotStart, StudentProcess
from oandx.course.classroom.marking.collect import id_file
from oandx.course.classroom.marking.restore_cells import restored
from oandx.course.classroom.marking.run_notebook import StudentsNotebook, run_notebook

Resources = dict[str, Any]


class Marker(NotebookExporter):
    """`nbgrader autograde`, less its trust in the notebook and its kernel."""

    trust = Bool(False, help="Do not confine students' code.").tag(config=True)
    seconds = Float(30, help="Processor time for a statement.").tag(config=True)
    megabytes = Integer(1000, help="Memory for a notebook.").tag(config=True)

    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)  # type: ignore[no-untyped-call]
        self._course = parent.coursedir
        # nbgrader warns of each hidden check that it puts back, which buries the rest.
        self.log.addFilter(lambda record: "checksum" not in (record.args or ()))
        try:
            if not self.trust:
                require_confinement("--Marker.trust=True")
        except CannotStart as error:
            sys.exit(str(error))

    def register_preprocessor(self, preprocessor: Any, enabled: bool = False) -> Any:
        if ExecutePreprocessor in getattr(preprocessor, "__mro__", ()):
            return self._preprocessors.append(self._run)
        return super().register_preprocessor(preprocessor, enabled)  # type: ignore[no-untyped-call]

    def from_filename(
        self, filename: str, resources: Any = None, **options: Any
    ) -> Any:
        """nbgrader comes here with the submission, and again with its own copy."""
        path, about = Path(filename), resources["nbgrader"]
        is_copy = path.parent.resolve() != self._handed_in(about).resolve()
        notebook = _read(path) if is_copy else self._restored(path, about)
        resources["metadata"] = {"name": path.stem, "path": str(path.parent)}
        return self.from_notebook_node(notebook, resources, **options)  # type: ignore[no-untyped-call]

    def _restored(self, path: Path, about: Resources) -> NotebookNode:
        """A damaged notebook is marked as a blank one, so no earlier marks stand."""
        release = self._folder(self._course.release_directory, ".", about)
        handed_out = _read(release / path.name)
        try:
            notebook = restored(_read(path).cells, handed_out)
            nbformat.validate(notebook)
        except Exception as error:
            why = f"The notebook cannot be read ({type(error).__name__}): no marks."
            self.log.warning("%s: %s", about["student"], why)
            notebook = restored([{"cell_type": "markdown", "source": why}], handed_out)
        return notebook

    def _run(
        self, notebook: NotebookNode, resources: Resources
    ) -> tuple[NotebookNode, Resources]:
        about, folder = resources["nbgrader"], Path(resources["metadata"]["path"])
        handed_in = self._handed_in(about)
        # Nothing that holds the hidden checks, as the notebook now does, or a link may.
        names = [
            path.relative_to(folder) for path in folder.rglob("*") if path.is_file()
        ]
        files = [
            (str(name), (folder / name).read_bytes())
            for name in names
            if name.suffix != ".ipynb" and not (handed_in / name).is_symlink()
        ]
        start = partial(
            StudentProcess, files=files, megabytes=self.megabytes, trust=self.trust
        )
        name, typed = about["student"], id_file(handed_in)
        student_id = typed.read_text("utf-8").strip() if typed.exists() else name
        source = self._folder(self._course.source_directory, ".", about)
        if str(source) not in sys.path:
            sys.path.append(str(source))  # The checks may use the files beside them.
        with StudentsNotebook(start, self.seconds) as student, chdir(source):
            for fault in run_notebook(notebook, student, student_id):
                self.log.warning("%s: %s", name, ascii(fault)[1:-1])
        return notebook, resources

    def _handed_in(self, about: Resources) -> Path:
        return self._folder(self._course.submitted_directory, about["student"], about)

    def _folder(self, step: str, student: str, about: Resources) -> Path:
        return Path(self._course.format_path(step, student, about["assignment"]))


def _read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), 4)  # type: ignore[no-untyped-call]
    return notebook
