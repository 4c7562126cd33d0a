"""A handed-in notebook, with the cells that were handed out put back as they were."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from nbformat import NotebookNode, from_dict

Cell = dict[str, Any]


def label(cell: Cell) -> dict[str, Any]:
    """What nbgrader has written on the cell."""
    return dict(cell.get("metadata", {}).get("nbgrader", {}))


def is_check(cell: Cell) -> bool:
    return bool(label(cell).get("grade") and not label(cell).get("solution"))


def is_given(cell: Cell) -> bool:
    """Is it the lecturer's, and no check?"""
    return bool(label(cell)) and not label(cell).get("solution") and not is_check(cell)


def restored(handed_in: Sequence[Cell], handed_out: NotebookNode) -> NotebookNode:
    """Of the student's notebook, only the text, pictures and order are believed."""
    ours = {label(c)["grade_id"]: deepcopy(c) for c in handed_out.cells if label(c)}
    places: dict[str, float] = {}
    rows: list[tuple[float, int, Cell]] = []
    place: float
    for place, theirs in enumerate(handed_in):
        name, text = str(label(theirs).get("grade_id")), _text_of(theirs)
        cell, is_first = ours.get(name), name not in places
        places.setdefault(name, place)
        if cell and label(cell).get("solution") and is_first:
            is_alike = text["cell_type"] == cell.cell_type
            cell.update(text if is_alike else {"source": text["source"]})
        elif not cell or not (is_check(cell) or text["source"] == cell.source):
            rows.append((place, -1, text))

    names, latest, previous = list(ours), -1.0, -1.0
    for number, (name, cell) in enumerate(ours.items()):
        if is_check(cell):
            # It comes after all that it needs. If it was deleted, as late as it can.
            later = (places[each] - 0.5 for each in names[number:] if each in places)
            place = max(next(later, len(handed_in)), latest)
        else:
            previous = place = places.get(name, previous)
            if name not in places and label(cell).get("solution"):
                cell.source = ""  # The starter would replace an answer from elsewhere.
        latest = max(latest, place)
        rows.append((place, number, cell))

    rows.sort(key=lambda row: row[:2])
    cells = [{"metadata": {}, "id": f"c{n}", **row[2]} for n, row in enumerate(rows)]
    whole = {**handed_out, "cells": cells, "nbformat_minor": 5}
    notebook: NotebookNode = from_dict(whole)  # type: ignore[no-untyped-call]
    return notebook


def _text_of(cell: Cell) -> Cell:
    kept = {"cell_type": cell["cell_type"], "source": str(cell["source"])}
    if cell["cell_type"] == "code":
        return {**kept, "outputs": [], "execution_count": None}
    return {**kept, "attachments": cell.get("attachments", {})}
