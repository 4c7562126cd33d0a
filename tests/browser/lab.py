"""Drive a real JupyterLab in Chromium."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PANEL = "window.jupyterapp?.shell.currentWidget"
PATIENCE = 300  # seconds, for a server to start or a whole notebook to run
MOMENT = 60  # seconds, for one click to take effect on a busy computer

expect.set_options(timeout=MOMENT * 1000)


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=flags
        )
        yield browser
        browser.close()


def offline_page(browser, *, width=1280, height=720, dark=False, mac=False):
    """A new page that cannot reach past this computer.

    Its `errors` lists console errors, uncaught exceptions and attempts to reach out.
    """
    page = browser.new_page(
        viewport={"width": width, "height": height},
        color_scheme="dark" if dark else "light",
    )
    page.set_default_timeout(MOMENT * 1000)
    page.errors = []
    if mac:  # JupyterLab then takes Cmd where it would take Ctrl.
        page.add_init_script(
            "Object.defineProperty(navigator, 'platform', {value: 'MacIntel'})"
        )

    def is_outside(url):
        return url.startswith("http") and urlsplit(url).hostname != "127.0.0.1"

    def refuse(route):
        page.errors.append(f"asked the network for {route.request.url}")
        route.abort()

    def log(message):
        if message.type == "error":
            page.errors.append(f"{message.text} ({message.location['url'][:200]})")

    page.route(is_outside, refuse)
    page.on("console", log)
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    return page


def serious_violations(locator):
    """What axe-core rates serious or critical in this part of a page, a line each."""
    if not locator.page.evaluate("'axe' in window"):
        locator.page.add_script_tag(path=AXE)
    found = locator.evaluate("async part => (await axe.run(part)).violations")
    return [
        f"{rule['id']}: {node['html'][:150]} {node['failureSummary']}"
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]


def stop(server):
    """End a JupyterLab process, which can hang if told to stop during a request."""
    server.terminate()
    try:
        server.wait(10)
    except subprocess.TimeoutExpired:
        server.kill()
        server.wait()


class Server:
    """JupyterLab on loopback, with its files and settings all in one scratch folder."""

    def __init__(self, home):
        self.home = home
        self.files = home / "files"
        self.files.mkdir()
        self.token = secrets.token_hex()
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        folders = (
            *("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"),
            *("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"),
        )
        environment = os.environ | {name: str(home / name) for name in folders}
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", f"--port={port}", "--ServerApp.port_retries=0"),
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
        with (home / "log").open("w") as log:
            self._process = subprocess.Popen(
                command,
                cwd=self.files,
                env=environment | {"JUPYTER_TOKEN": self.token},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        deadline = time.monotonic() + PATIENCE
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self.ask("api/status")
                return self
            except OSError:
                time.sleep(0.2)
        self._process.kill()
        raise RuntimeError(
            "JupyterLab did not start:\n" + (self.home / "log").read_text()
        )

    def __exit__(self, *_):
        stop(self._process)

    def ask(self, path, method="GET", body=None):
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.url}/{path}", data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def configure(self, plugin, **settings):
        """Replace the user's settings for a plugin. Pages opened later see them."""
        self.ask(f"lab/api/settings/{plugin}", "PUT", {"raw": json.dumps(settings)})


class Lab:
    """Opens notebooks, each a fresh untrusted copy in a page and kernel of its own.

    The options of `open` and `make` are `width`, `height`, `dark` and `mac`.
    """

    def __init__(self, server, browser):
        self._server = server
        self._browser = browser
        self._places = {}

    def open(self, name, **options):
        """A notebook of the course, such as "03_negamax", or any notebook's Path."""
        path = name if isinstance(name, Path) else ROOT / "notebooks" / f"{name}.ipynb"
        return self._show(path.name, nbformat.read(path, 4), **options)

    def make(self, sources, **options):
        """A new notebook with these code cells."""
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
        notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
        return self._show("made.ipynb", notebook, **options)

    def reopen(self, notebook, **options):
        """Save the notebook, close it, shut its kernel down and open it again."""
        notebook.command("docmanager:save")
        self._close(notebook.page)
        return self._visit(*self._places.pop(notebook.page), **options)

    def close(self):
        for page in self._places:
            self._close(page)
        self._places.clear()

    def _close(self, page):
        page.context.close()
        folder, _ = self._places[page]
        # Kernels outlive their pages.
        for session in self._server.ask("api/sessions"):
            if session["path"].startswith(f"{folder.name}/"):
                self._server.ask(f"api/sessions/{session['id']}", "DELETE")

    def _show(self, name, notebook, **options):
        folder = Path(tempfile.mkdtemp(dir=self._server.files))
        nbformat.write(notebook, folder / name)
        return self._visit(folder, name, **options)

    def _visit(self, folder, name, *, dark=False, **size):
        server = self._server
        server.configure("@jupyterlab/apputils-extension:themes", theme=_theme(dark))
        server.configure(
            "@jupyterlab/apputils-extension:notification", fetchNews="false"
        )
        page = offline_page(self._browser, dark=dark, **size)
        self._places[page] = folder, name
        place = f"lab/workspaces/{folder.name}/tree/{folder.name}/{name}"
        page.goto(f"{server.url}/{place}?token={server.token}", timeout=PATIENCE * 1000)
        return Notebook(page, folder)


def _theme(dark):
    return "JupyterLab Dark" if dark else "JupyterLab Light"


class Notebook:
    """An open notebook. Name a cell by its index or by a piece of its source."""

    def __init__(self, page, folder):
        self.page = page
        self.folder = folder  # the kernel's working directory
        self.errors = page.errors
        self.wait_until_idle()
        self._wait("!document.querySelector('#jupyterlab-splash')")
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def command(self, name, **arguments):
        """Carry out one of JupyterLab's commands, and wait until it is done."""
        self.page.evaluate(
            """([name, args]) => {
                window.commandDone = false;
                jupyterapp.commands.execute(name, args)
                    .finally(() => { window.commandDone = true; });
            }""",
            [name, arguments],
        )
        self._wait("window.commandDone")

    def run_all(self):
        """Run every cell, and fail if one raises."""
        self.command("notebook:run-all-cells")
        self.wait_until_idle()
        for cell in self.cells():
            for output in cell.get("outputs", []):
                assert output["output_type"] != "error", (
                    f"{cell['source']}\n{output['ename']}: {output['evalue']}"
                )
        return self

    def start(self, cell):
        """Start one cell, and do not wait for it."""
        self.page.evaluate(f"({PANEL}).content.activeCellIndex = {self._index(cell)}")
        self.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")

    def run(self, cell):
        """Run one cell, and give its output."""
        index = self._index(cell)
        self.page.evaluate(f"({PANEL}).content.activeCellIndex = {index}")
        self.command("notebook:run-cell")
        return self.output(cell)

    def restart(self):
        """Restart the kernel, as the Kernel menu does."""
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_until_idle()

    def wait_for_active_cell(self, cell):
        index = self._index(cell)
        self._wait(f"{PANEL}.content.activeCellIndex === {index}", MOMENT)

    def wait_until_idle(self):
        self._wait(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")

    def cells(self):
        """The cells as they would be saved now."""
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells")

    def output(self, cell):
        """Scroll to a cell, and give a locator for its output area."""
        index = self._index(cell)
        self.page.evaluate(f"{PANEL}.content.scrollToItem({index})")
        panel = self.page.evaluate(f"{PANEL}.id")  # Other notebooks may be open.
        area = self.page.locator(f"[id='{panel}']").locator(
            f".jp-Cell[data-windowed-list-index='{index}'] .jp-Cell-outputArea"
        )
        area.evaluate("area => area.scrollIntoView({block: 'nearest'})")
        return area

    def set_theme(self, *, dark):
        self.command("apputils:change-theme", theme=_theme(dark))
        self._wait(f"document.body.dataset.jpThemeName === '{_theme(dark)}'")
        self._wait("!document.querySelector('#jupyterlab-splash')")

    def _index(self, cell):
        cells = self.cells()
        if isinstance(cell, int):
            return range(len(cells))[cell]
        for index, found in enumerate(cells):
            if found["cell_type"] == "code" and cell in found["source"]:
                return index
        raise LookupError(f"No code cell contains {cell!r}")

    def _wait(self, condition, seconds=PATIENCE):
        self.page.wait_for_function(condition, timeout=seconds * 1000, polling=50)
