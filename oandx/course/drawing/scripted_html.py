"""HTML that comes alive in the browser, with no kernel and no network."""

import json
from collections.abc import Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from oandx.course.drawing import svg
from oandx.course.drawing.scene import Scene
from oandx.course.folders import PACKAGE
from oandx.support.files import write_file


@cache
def static(*names: str) -> str:
    """The JavaScript or CSS files of these names in any static folder, joined."""
    paths = (next(PACKAGE.glob(f"course/*/static/{name}")) for name in names)
    text = "\n".join(path.read_text(encoding="utf-8") for path in paths)
    # Every saved output carries a copy, so comments and indentation are left behind.
    lines = (line.strip() for line in text.splitlines())
    return "\n".join(line for line in lines if line and not line.startswith("//"))


class Pool(dict[Any, int]):
    """Gives each distinct item a number, so that it is sent to the browser once."""

    def __missing__(self, item: Any) -> int:
        number = self[item] = len(self)
        return number


class Packer:
    """Collects the text and pictures of one output, for `unpack` in screen.js."""

    def __init__(self) -> None:
        self.text, self._pictures = Pool(), Pool()
        self._known: dict[Scene, int] = {}

    def picture(self, scene: Scene) -> int:
        """The number of the scene, which is sent as its size and its fragments."""
        if scene not in self._known:
            pieces = map(self.text.__getitem__, svg.fragments(scene))
            packed = round(scene.width), round(scene.height), *pieces
            self._known[scene] = self._pictures[packed]
        return self._known[scene]

    def data(self) -> dict[str, Any]:
        return {"pictures": list(self._pictures), "text": list(self.text)}


def run_to(purpose: str) -> str:
    """The caption of a still, which says how to get the real thing."""
    return f"<p><em>To {purpose}, run the notebook as far as this cell.</em></p>"


def live_html(
    poster: str,
    data: dict[str, Any],
    files: Sequence[str],
    purpose: str = "see every step",
) -> str:
    """The poster, and a script that replaces it wherever scripts may run.

    `files` names its styles and its scripts, which follow page.js. One of them must
    define `start(root, data)`.
    """
    script = static("page.js", *(name for name in files if name.endswith(".js")))
    css = static(*(name for name in files if name.endswith(".css")))
    return (
        '<div class="oandx-live tex2jax_ignore mathjax_ignore">'
        f"{poster}{run_to(purpose)}"
        f"<script>(() => {{\n{script}\n"
        f"start(ownContainer({_json(css)}), {_json(data)});\n}})();</script></div>"
    )


def _json(data: object) -> str:
    """With "<" escaped, so that no text in it can close the script element."""
    text = json.dumps(
        data, separators=(",", ":"), ensure_ascii=False, check_circular=False
    )
    return text.replace("<", "\\u003c")


def whole_page(title: str, body: str) -> str:
    return svg.legible(
        '<!doctype html>\n<html lang="en-GB"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">'
        f"<title>{escape(title)}</title></head>"
        '<body style="max-width:1200px;margin:auto;padding:0 12px;'
        f'font-family:{svg.FONT}"><main>'
        f'<h1 style="font-size:20px">{escape(title)}</h1>{body}</main></body></html>\n'
    )


def save_page(path: Path, title: str, body: str) -> None:
    write_file(path, whole_page(title, body))
