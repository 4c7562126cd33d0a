"""HTML that comes alive in the browser, with no kernel and no network."""

import json
import re
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

from oandx.course.drawing import svg
from oandx.course.drawing.scene import Scene
from oandx.support.files import write_file


@cache
def static(*names: str) -> str:
    """The named JavaScript or CSS files, joined, after any that they say they need."""
    folder = files("oandx.course")
    texts = {name: (folder / name).read_text(encoding="utf-8") for name in names}
    needed = re.findall(r"^// needs (\S+)$", "\n".join(texts.values()), re.MULTILINE)
    text = "\n".join([*map(static, sorted({*needed} - {*names})), *texts.values()])
    # Every saved output carries a copy, so comments and indentation are left behind.
    lines = (line.strip() for line in text.splitlines())
    return "\n".join(line for line in lines if line and not line.startswith("//"))


class Pool:
    """Gives each distinct item a number, so that it is sent to the browser once."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}

    def __call__(self, item: Any) -> int:
        return self._numbers.setdefault(item, len(self._numbers))

    @property
    def items(self) -> list[Any]:
        return list(self._numbers)


def packed(scene: Scene, pool: Pool) -> tuple[int, ...]:
    """A scene as its width, its height and the numbers of its fragments."""
    return round(scene.width), round(scene.height), *map(pool, svg.fragments(scene))


def live_html(
    poster: str,
    script: str,
    data: dict[str, Any],
    *,
    css: tuple[str, ...] = ("drawing/static/frame.css", "stepper/static/stepper.css"),
    advice: str = "This is a picture of one step. To step through it",
    framed: bool = True,
) -> str:
    """The poster, and a script that replaces it wherever scripts may run.

    The script must define `start(root, data)`. It can use all that is in page.js and,
    if `framed`, in frame.js.
    """
    data = {**data, "css": static(*css), "font": svg.FONT}
    shared = static(f"drawing/static/{'frame' if framed else 'page'}.js")
    # With "<" escaped, no text in the data can close the script element.
    payload = json.dumps(data, separators=(",", ":"), ensure_ascii=False).replace(
        "<", "\\u003c"
    )
    return (
        '<div class="oandx-live tex2jax_ignore mathjax_ignore">'
        f"{poster}<p><em>{advice}, run this cell in Jupyter.</em></p>"
        f"<script>(() => {{\n{shared}\n{script}\n"
        f"start(ownContainer(), {payload});\n}})();</script></div>"
    )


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
