"""A folder of notebooks as students get it: links follow it, and no output is stale.

Lessons are in the order of the numbers that start their files' names. A link finds its
lesson by the rest of the name, so a lesson can be moved by giving it another number.
"""

import re
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from nbformat import NotebookNode

from oandx.course.publish.course_files import (
    FIRST_NOTEBOOK,
    course_files,
    find_notebooks,
    number_of,
    read_notebook,
)
from oandx.course.publish.refresh import clear_outputs, is_fresh

_LINK = re.compile(
    r"\[(?P<label>[^][]*)\]\((?P<file>[^()/:#]+\.ipynb)(?P<part>#[^)]*)?\)"
)
_NEXT = re.compile(rf"\*\*Next:\*\* *{_LINK.pattern}(?P<rest>.*)")
_CONTENTS_ROW = re.compile(rf"^\| *\**{_LINK.pattern}.*\n?", re.M)
_EMPTY_TABLE = re.compile(r"^\|.*\n\|[-:| ]+$(?!\n\|)", re.M)
_TITLE = re.compile(r"^# +(.+)", re.M)


class Edition:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.notebooks = {p.name: read_notebook(p) for p in find_notebooks(folder)}
        self._numbered = [x for x in self.notebooks if number_of(x) is not None]

    def files(self) -> dict[Path, bytes]:
        """Every file to hand out. The folder itself is not changed."""
        files = {x: (self.folder / x).read_bytes() for x in course_files(self.folder)}
        stale = []
        for name, original in self.notebooks.items():
            notebook = nbformat.from_dict(original)  # type: ignore[no-untyped-call]
            self.relink(name, notebook)
            if not is_fresh(notebook, self.folder) and clear_outputs(notebook):
                stale.append(name)
            if notebook != original:
                files[Path(name)] = f"{nbformat.writes(notebook)}\n".encode()  # type: ignore[no-untyped-call]
        if stale:
            print(
                f"The saved outputs of {', '.join(stale)} may be out of date, and are "
                f'left out. To make new ones, run: oandx refresh "{self.folder}"'
            )
        return files

    def relink(self, name: str, notebook: NotebookNode) -> None:
        """Make its number, its contents and its links agree with this edition."""
        prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
        if _topic(name) == _topic(FIRST_NOTEBOOK):
            self._rewrite_contents(name, prose)
        if prose:
            prose[0].source = _renumbered(prose[0].source, name)
        for cell in prose:
            cell.source = _NEXT.sub(lambda link: self._next(name, link), cell.source)
            cell.source = _LINK.sub(self._followed, cell.source)

    def _find(self, link: re.Match[str]) -> str | None:
        """The notebook that a link means, if the edition has it."""
        file = unquote(link["file"])
        alike = (name for name in self.notebooks if _topic(name) == _topic(file))
        return file if file in self.notebooks else next(alike, None)

    def _link_to(self, name: str) -> str:
        cells = self.notebooks[name].cells
        prose = "\n".join(c.source for c in cells if c.cell_type == "markdown")
        title = _TITLE.search(_renumbered(prose, name))
        label = re.sub(r"[][|]", " ", title[1] if title else Path(name).stem)
        return f"[{label}]({quote(name)})"

    def _followed(self, link: re.Match[str]) -> str:
        name = self._find(link)
        if name is None:
            return link["label"]
        if name == unquote(link["file"]):
            return link[0]
        old, new = number_of(link["file"]), number_of(name)
        label = re.sub(rf"\b{old}\b", str(old if new is None else new), link["label"])
        return f"[{label}]({quote(name)}{link['part'] or ''})"

    def _next(self, name: str, link: re.Match[str]) -> str:
        target = self._find(link)
        if name in self._numbered[:-1]:
            following = self._numbered[self._numbered.index(name) + 1]
            if target != following:
                return f"**Next:** {self._link_to(following)}{link['rest']}"
        elif target is None or {name, target} <= {*self._numbered}:
            return "This is the last lesson." if name in self._numbered else ""
        return link[0]

    def _rewrite_contents(self, own: str, prose: list[NotebookNode]) -> None:
        """A notebook takes the row that had its number, or follows the one before."""
        rows = [row for cell in prose for row in _CONTENTS_ROW.finditer(cell.source)]
        if not rows:
            return
        written = {self._find(row): row for row in rows}
        linked = {self._find(x) for cell in prose for x in _LINK.finditer(cell.source)}
        places: dict[str, list[str]] = {row[0]: [] for row in rows}
        for name in self.notebooks:
            row = written.get(name)
            if row or name not in {own, *linked}:
                place = _place_for(name, rows) or row or rows[-1]
                line = row[0].rstrip("\n") if row else f"| {self._link_to(name)} | |"
                places[place[0]].append(line)

        def filled(row: re.Match[str]) -> str:
            text = "".join(f"{line}\n" for line in places[row[0]])
            return text if row[0].endswith("\n") else text.removesuffix("\n")

        for cell in prose:
            if _CONTENTS_ROW.search(cell.source):
                cell.source = _EMPTY_TABLE.sub(
                    "", _CONTENTS_ROW.sub(filled, cell.source)
                )


def _place_for(name: str, rows: list[re.Match[str]]) -> re.Match[str] | None:
    numbered = [(n, row) for row in rows if (n := number_of(row["file"])) is not None]
    number = number_of(name)
    if number is None or not numbered:
        return None
    return next((row for n, row in reversed(numbered) if n <= number), numbered[0][1])


def _topic(name: str) -> str:
    return re.sub(r"^\d+[a-z]?[-_ ]+", "", name)


def _renumbered(prose: str, name: str) -> str:
    number = number_of(name)
    return prose if number is None else re.sub(r"^# \d+\.", f"# {number}.", prose)
