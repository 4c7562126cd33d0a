"""Serve a JupyterLite site on loopback, and drive it as lab.py drives JupyterLab."""

import json
import threading
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from lab import PANEL, Notebook
from playwright.sync_api import expect

BELOW = "/a/sub path/"


class Host(ThreadingHTTPServer):
    """A plain file server, with the site below a sub-path.

    It also stands in for Pyodide's CDN, where it has only the wheels in `stand_ins`.
    """

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site = site
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self.origin + BELOW
        self.stand_ins = {}
        self.missing = None  # Part of the name of a file that it will not send.
        self.asked_of_cdn = []
        self.sent = []  # the size of each reply

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A page that closes drops its connections."""

    def lock_file(self):
        lock = json.loads((self.site / "static/pyodide/pyodide-lock.json").read_bytes())
        for name, entry in lock["packages"].items():
            if "://" in entry["file_name"]:
                file = entry["file_name"].rpartition("/")[2]
                entry["file_name"] = f"{self.origin}/cdn/{name}/{file}"
                entry["sha256"] = sha256(self.stand_ins.get(name, b"")).hexdigest()
        return lock


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.missing and self.server.missing in self.path:
            self._reply(None)
        elif self.path.endswith("/pyodide-lock.json"):
            self._reply(json.dumps(self.server.lock_file()).encode())
        elif self.path.startswith("/cdn/"):
            name = self.path.split("/")[2]
            self.server.asked_of_cdn.append(name)
            self._reply(self.server.stand_ins.get(name))
        else:
            super().do_GET()

    def _reply(self, content):
        if content is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return self.wfile.write(content)

    def translate_path(self, path):
        self.directory = str(self.server.site)
        _, below, rest = path.partition(BELOW.replace(" ", "%20"))
        return super().translate_path("/" + rest) if below else ""

    def send_header(self, keyword, value):
        if keyword == "Content-Length":
            self.server.sent.append(int(value))
        super().send_header(keyword, value)

    def log_message(self, *_):
        pass


class LiteNotebook(Notebook):
    """The notebook that is open in a page of the site."""

    def __init__(self, page):
        # `offline_page` lists errors, but turns off the cache that a benchmark needs.
        page.errors = getattr(page, "errors", [])
        super().__init__(page, Path())

    @classmethod
    def open(cls, page, host, name=None):
        page.goto(f"{host.url}lab/index.html?path={name}" if name else host.url)
        return cls(page)

    @property
    def name(self):
        return self.page.evaluate(f"{PANEL}.context.path")

    @property
    def bar(self):
        """What the page says about Python."""
        return self.page.locator(".oandx-bar:visible")

    def append(self, source):
        cell = {"cell_type": "code", "source": source, "metadata": {"trusted": True}}
        self.page.evaluate(
            f"cell => void {PANEL}.model.sharedModel.addCell(cell)", cell
        )

    def begin(self, source):
        """Put a code cell at the end and start it. Give its output, so far."""
        self.append(source)
        self.start(-1)
        return self.output(-1)

    def stop(self):
        self.page.locator("[data-command='notebook:interrupt-kernel']:visible").click()

    def reply(self, text):
        """Answer the next `input()`."""
        field = self.page.wait_for_selector(".jp-Stdin-input")
        field.fill(text)
        field.press("Enter")
        field.wait_for_element_state("hidden")

    def choose(self, *menus):
        items = self.page.locator(".lm-MenuBar-item, .lm-Menu-item")
        for name in menus:
            items.get_by_text(name, exact=True).click()

    def wait_until_saved(self):
        self.page.wait_for_function(f"!{PANEL}.context.model.dirty")

    def add(self, source):
        """Put a code cell at the end, and run it."""
        self.append(source)
        output = self.run(-1)
        raised = [x["evalue"] for x in self.cells()[-1]["outputs"] if "evalue" in x]
        assert not raised, raised
        return output

    def timed_run(self):
        """Run every cell, and fail if one raises. Give each one's seconds."""
        self.page.evaluate(
            f"""() => {{
                const kernel = {PANEL}.sessionContext.session.kernel;
                let last = performance.now();
                window.cellSeconds = [];
                kernel.anyMessage.connect((_, {{msg}}) => {{
                    if (msg.header.msg_type !== "execute_reply") return;
                    cellSeconds.push((performance.now() - last) / 1000);
                    last = performance.now();
                }});
            }}"""
        )
        self.run_all()
        return self.page.evaluate("cellSeconds")

    def play_first_move(self):
        """Run the first game in the notebook, click on it, and wait for the reply."""
        game = self.run("play_against(")
        game.locator(".ox-open").first.click()
        expect(game.locator(".ox-open")).to_have_count(7)
