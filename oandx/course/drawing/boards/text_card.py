"""The picture of a game that has none: its text, on a card."""

import re
from textwrap import wrap

from oandx.course.drawing.scene import MUTED, PAPER, Rect, Scene, Text
from oandx.course.words import describe, shorten

SIZE = 20
MOST_ROWS = 16
MOST_COLUMNS = 40


def scene(position: object, compact: bool, bottom: str | None) -> Scene:
    text = describe(position)
    # Inside a tree every card would repeat the name of the class.
    opening = type(position).__name__ + "("
    if text.startswith(opening) and text.endswith(")"):
        text = text[len(opening) : -1]
    return card(text)


def card(text: str, least_columns: int = 8) -> Scene:
    rows = text.splitlines()
    if len(rows) < 2:
        # A squarish card stays legible when it is shrunk into a tree.
        fields = [
            re.sub(r"^(\w+)=", r"\1 = ", f) for f in re.split(r", (?=\w+=)", text)
        ]
        least = 22 if " = " in fields[0] else least_columns
        width = max(least, round(1.6 * len(text) ** 0.5))
        long = len(text) > MOST_COLUMNS
        rows = [
            row for field in fields for row in wrap(field, width, break_long_words=long)
        ]
        rows = [row.center(max(map(len, rows))) for row in rows]
    rows = [shorten(row, MOST_COLUMNS) for row in rows] or [""]
    if len(rows) > MOST_ROWS:
        rows[MOST_ROWS - 1 :] = ["…"]
    length = 0.61 * SIZE * max(map(len, rows))
    width, height = max(length + 16, 64), max(1.25 * SIZE * len(rows) + 16, 48)
    picture = Scene(width + 2, height + 2)
    picture.add(Rect(1, 1, width, height, 6, fill=PAPER, stroke=MUTED, width=1.5))
    for n, row in enumerate(rows):
        y = 1 + height / 2 + 1.25 * SIZE * (n - (len(rows) - 1) / 2)
        picture.add(
            Text(1 + (width - length) / 2, y, row, SIZE, anchor="start", mono=True)
        )
    return picture
