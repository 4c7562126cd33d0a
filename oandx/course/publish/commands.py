"""What each `oandx` command does. Each loads its own libraries, to start quickly."""

import io
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

from oandx.course.publish.course_files import (
    CommandError,
    find_course,
    find_notebooks,
)
from oandx.support.files import write_file

Command = Callable[..., None]


def run(command: Command, **options: object) -> int:
    """Carry out a command. Turn a failure into a sentence and an exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # as stderr does
    status = 1
    try:
        command(**options)
        return 0
    except CommandError as error:
        reason = str(error)
    except KeyboardInterrupt:
        reason, status = "Stopped. Run the same command to carry on.", 130
    except OSError as error:
        blamed = f"Cannot use {error.filename or 'a file'}: {error.strerror}."
        reason = blamed if error.strerror else str(error)
    print(f"oandx: {reason}", file=sys.stderr)
    return status


def copy(folder: Path, notebooks: Path | None) -> None:
    from oandx.course.publish.copy import copy_course

    print(copy_course(notebooks, folder), flush=True)


def start(
    folder: Path, notebooks: Path | None, for_jupyter: Sequence[str] = ()
) -> None:
    """Run JupyterLab until it is shut down. Its security settings are left alone."""
    copy(folder, notebooks)
    from jupyterlab.labapp import LabApp

    root = f"--ServerApp.root_dir={folder.resolve()}"
    first = f"--LabApp.default_url=/lab/tree/{quote(find_notebooks(folder)[0].name)}"
    LabApp.launch_instance([root, first, *for_jupyter])  # type: ignore[no-untyped-call]


def refresh(notebooks: list[Path]) -> None:
    """A notebook that fails is left as it was, and does not stop the others."""
    from oandx.course.publish.refresh import refreshed

    paths = [p for x in notebooks for p in (find_notebooks(x) if x.is_dir() else [x])]
    failed = []
    for path in paths:
        try:
            write_file(path, refreshed(path))
            print(f"{path}: {path.stat().st_size / 1000:.0f} kB", flush=True)
        except CommandError as error:
            print(error, file=sys.stderr)
            failed.append(path.name)
    if failed:
        raise CommandError(f"Left unchanged: {', '.join(failed)}")


def site(folder: Path, notebooks: Path | None) -> None:
    from oandx.course.publish.site import export_site

    print(export_site(notebooks or find_course(), folder))


def lite(folder: Path, notebooks: Path | None) -> None:
    if find_spec("jupyterlite_pyodide_kernel") is None:
        raise CommandError(
            "This needs JupyterLite. In a clone of the course, run: "
            'python -m pip install ".[lite]"'
        )
    from oandx.course.publish.lite.build import build_site

    print(build_site(notebooks or find_course(), folder))


def progress(folder: Path, out: Path) -> None:
    from oandx.course.classroom.progress_of_class import report_progress

    try:
        print(report_progress(folder, out))
    except ValueError as error:
        raise CommandError(str(error)) from error


def collect(folder: Path, assignment: str) -> None:
    from oandx.course.classroom.marking.collect import collect as fill

    try:
        print(*fill(folder, assignment, Path()), sep="\n")
    except ValueError as error:
        raise CommandError(str(error)) from error


def tournament(folder: Path, game: str, out: Path, **options: Any) -> None:
    from oandx.course.classroom.tournament.run import tournament as play

    try:
        rankings = play(folder, game, out, **options)
    except ValueError as error:
        raise CommandError(str(error)) from error
    for ranking in rankings[:10]:
        print(f"{ranking.score:7.1%}  {ranking.name}")
    if noted := sum(bool(ranking.note) for ranking in rankings):
        print(f"The results have a note on {noted} of the {len(rankings)} entrants.")
    print(f"Open {(out / 'index.html').resolve().as_uri()}")
