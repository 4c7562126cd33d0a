"""Have JupyterLite build the site, and put it in its folder."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from jupyterlite_pyodide_kernel.constants import (
    PYODIDE_KERNEL_NPM_NAME,
    PYODIDE_KERNEL_PLUGIN_ID,
    PYODIDE_PYTHON_VERSION,
)

from oandx.course.drawing.scripted_html import static
from oandx.course.folders import NOTEBOOKS
from oandx.course.publish.copy import fingerprint
from oandx.course.publish.course_files import (
    CommandError,
    files_in,
    make_folder,
)
from oandx.course.publish.edition import Edition
from oandx.course.publish.lite.runtime import (
    AT_START,
    STARTUP,
    gather_runtime,
    run_tool,
)
from oandx.course.publish.site import TITLE
from oandx.support.output_folder import OutputFolder

# What the kernel says of itself. With anything else, opening a lesson would save a
# copy in the browser, which a later correction could then not replace.
METADATA = {
    "kernelspec": {
        "name": "python",
        "display_name": "Python (Pyodide)",
        "language": "python",
    },
    "language_info": {
        "codemirror_mode": {"name": "python", "version": 3},
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "name": "python",
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
        "version": "3.8",
    },
}
SETTINGS = {
    # A reload loses whatever was typed since the last save.
    "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2},
}


def build_site(course: Path, folder: Path) -> str:
    """Write the site, and say how to try it."""
    edition = Edition(course)
    if folder.resolve() == course.resolve():
        raise CommandError("The site needs a folder apart from the notebooks.")
    files = {k: v for k, v in edition.files().items() if not _is_in_the_package(k, v)}
    versions = {name: fingerprint(files[Path(name)]) for name in edition.notebooks}
    contents = files | {
        Path(name): _for_the_browser(files[Path(name)], version)
        for name, version in versions.items()
    }
    out = OutputFolder(folder, ".oandx-lite")
    out.require_room_for([folder / "index.html"])
    make_folder(folder)
    with TemporaryDirectory() as scratch:
        built = _build(Path(scratch), contents, versions)
        out.write({folder / x: (built / x).read_bytes() for x in files_in(built)})
    out.remove_stale("**/*")
    return (
        f"Wrote a site with {len(contents)} of the course's files to "
        f"{folder.resolve()}\nIt needs a web server. To try it, run this there and "
        "open http://127.0.0.1:8000\n  python -m http.server --bind 127.0.0.1"
    )


def _is_in_the_package(name: Path, content: bytes) -> bool:
    """Each check reads all of `exercises/`, and the site's files are slow to read."""
    ours = NOTEBOOKS / name
    is_exercise = name.parts[0] == "exercises" and ours.is_file()
    return is_exercise and ours.read_bytes() == content


def _for_the_browser(content: bytes, version: str) -> bytes:
    notebook = json.loads(content)
    notebook["metadata"] |= METADATA | {"oandx_version": version}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = True  # so that its outputs keep their styles
            for part in (cell, *cell["outputs"]):  # It must not look as if it has run.
                if "execution_count" in part:
                    part["execution_count"] = None
    return json.dumps(notebook).encode()


def _build(
    scratch: Path, contents: dict[Path, bytes], versions: dict[str, str]
) -> Path:
    runtime = scratch / "static" / "pyodide"
    runtime.mkdir(parents=True)
    gather_runtime(runtime)
    shared = Path(sys.prefix, "share", "jupyter", "labextensions")
    extensions = [
        shared / PYODIDE_KERNEL_NPM_NAME,
        *runtime.glob("anywidget-*"),
        *runtime.glob("jupyterlab_widgets-*"),
    ]
    build = {
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": list(map(str, extensions)),
    }
    settings = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": _page_settings(versions),
        "overrides.json": SETTINGS,
    }
    files = {scratch / "files" / name: content for name, content in contents.items()}
    files |= {scratch / name: json.dumps(x).encode() for name, x in settings.items()}
    for path, content in files.items():
        make_folder(path.parent)
        path.write_bytes(content)
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    run_tool("Building the site", command, scratch)
    _add_script(scratch / "_output" / "lab" / "index.html")
    return scratch / "_output"


def _add_script(page: Path) -> None:
    script = static("lite_page.js", "save_queue.js", "kernel_help.js", "corrections.js")
    ours = f'<style>{static("kernel_help.css")}</style><script type="module">{script}'
    html = page.read_text("utf-8").replace("</body>", f"{ours}</script></body>")
    page.write_text(html, "utf-8")


def _page_settings(versions: dict[str, str]) -> object:
    libraries = f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages"
    kernel = {
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            "packages": AT_START,
            "env": {"PYTHONSTARTUP": f"{libraries}/{STARTUP}"},
        },
    }
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": TITLE,
            "exposeAppInBrowser": True,
            "oandxVersions": versions,
            "oandxFirst": next(iter(versions)),
            "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        },
    }
