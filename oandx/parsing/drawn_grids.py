"""Find the rows and layers of a board that is typed or drawn in characters."""

import re
from collections.abc import Sequence
from math import isqrt, prod

from oandx.parsing.cell_marks import EXAMPLE, is_cell, not_a_mark
from oandx.position import PositionError

Row = list[str]
Nested = Sequence["str | Nested"]
Shape = tuple[int, ...] | None

_HEADING = re.compile(r"^[ #]*+(?:layer|level|z) ?=? ?\d+ ?:? *$", re.I | re.MULTILINE)
_UNDERLINED_CELL = re.compile(r"_++([^_|\n]?)_*+(?=\||$)", re.MULTILINE)
_RULE = re.compile(r"(?=.*[+=:])[-+=|:_ ]+")
_DASHES = re.compile(r"[-_| ]+")
# Where a board's own rows lie when lines are ruled between or around them.
_RULINGS = [slice(0, None, 2), slice(1, None, 2), slice(1, -1), slice(1, None, 3)]
_SQUARE_BOXES = re.compile(r"^ *+(?:\[[^\[\]\n]{0,3}\] *+){2,}$", re.MULTILINE)
_BAR_BOXES = re.compile(r"(?:\|[^|]{1,3}\|)++")


def without_boxes(text: str, shape: Shape) -> str:
    """Rows such as [X][ ][O] or |X|| ||O|, with one bar between their cells."""
    text = _SQUARE_BOXES.sub(lambda r: "|".join(re.findall(r"\[(.*?)\]", r[0])), text)
    rows = [line.strip() for line in text.split("\n") if "|" in line]
    width = shape[-1] if shape else len(rows)
    # Where the boxes do not make a whole board, || is an empty cell.
    if all(_BAR_BOXES.fullmatch(row) and row.count("|") == 2 * width for row in rows):
        return text.replace("||", "|")
    return text


def read_drawing(text: str, shape: Shape) -> Nested:
    """The layers, each a list of rows, each a list of cells as they were typed."""
    text = _HEADING.sub("", text).replace("\\", "/").strip("\n")
    if "\t" in text and all(map(is_cell, re.split(r"[\t\n]", text))):
        text = text.replace("\t", ",")  # so that a spreadsheet's empty row shows
    lines = text.split("\n")
    if len(lines) > 1 and _spaces_are_cells(lines, shape):
        return [list(line) for line in lines]
    if "/" in text or "\n" not in text.strip():
        return _read_slashed(text, shape)
    text = "\n".join(line if line.strip() else "" for line in lines).strip("\n")
    blocks = [block.split("\n") for block in re.split(r"\n\n+", text)]
    if sum(len(block) > 1 for block in blocks) < 2:  # spacing, and not layers
        blocks = [[line for block in blocks for line in block]]
    return [layer for block in blocks for layer in _read_block(block, shape)]


def _read_slashed(text: str, shape: Shape) -> Nested:
    """Rows parted by / and layers by // or a line end; or a board on one line."""
    if "\n" in text:
        lines = [line.strip() for line in text.split("\n") if line.strip()]
        text = re.sub(r"(?<=/)\n|\n(?=/)", "", "\n".join(lines)).replace("\n", "//")
    layers = [layer.split("/") for layer in text.strip("/").split("//")]
    if len(layers) > 1 and len(layers[0]) == 1 and shape is None:
        raise PositionError("// parts layers. Put a single / between rows.")
    if "/" not in text:
        parts = _split(text)
        if len(parts) == 1:
            parts = _trim_edges(parts, prod(shape) if shape else None, flat=True)
        elif len(set(map(len, parts))) > 1:
            _check_spaces([text], None)
        return [parts]
    found = []
    for lines in layers:
        if _spaces_are_cells(lines, shape):
            found.append([list(line) for line in lines])
        else:
            rows = [[cell for part in _split(line) for cell in part] for line in lines]
            _check_spaces(lines, None if shape else rows)
            found.append(rows)
    return found


def _read_block(lines: list[str], shape: Shape) -> list[list[Row]]:
    """The layer in some lines of text, or the layers that stand side by side there."""
    lines = _without_table_heading(lines, shape)
    lines = _without_labels([line for line in lines if not _RULE.fullmatch(line)])
    if not lines:
        return []
    if "|" in lines[-1] and "_" not in lines[-1] and "_|_" in "".join(lines):
        lines = [_UNDERLINED_CELL.sub(r" \1 ", line) for line in lines]
    split = [_split(line) for line in lines]
    marked = [
        parts
        for line, parts in zip(lines, split, strict=True)
        if not _DASHES.fullmatch(line)
    ]
    model = (marked or split)[0]
    dashes_are_cells = not marked or any(
        cell in ("-", "_") for parts in marked for row in parts for cell in row
    )
    # One dash too many, in a board of dashes, is a slip and not a ruled line.
    longest = sum(map(len, model)) + dashes_are_cells
    split = [
        parts
        for line, parts in zip(lines, split, strict=True)
        if not _DASHES.fullmatch(line) or sum(map(len, parts)) <= longest
    ]
    if any(len(parts) != len(model) for parts in split):
        _check_spaces(lines, None)
        raise PositionError(
            f"The lines do not all part their cells in the same way. Try {EXAMPLE}."
        )
    layers = [
        _without_rulings(list(rows), shape, dashes_are_cells)
        for rows in zip(*split, strict=True)
    ]
    if shape is None:
        _check_spaces(lines, layers[0])
    return layers


def _split(line: str) -> list[Row]:
    """The cells of a line: one row, or several where the separators part whole rows."""
    for separator in "|;,\t":
        if separator in line:
            parts = line.split(separator)
            if all(map(is_cell, parts)):
                return [[part.strip() for part in parts]]
            return [row for part in parts if part.strip() for row in _split(part)]
    words = line.split()
    if len(words) == 1 or not all(map(is_cell, words)):
        return [_characters(word) for word in words]
    groups = [group.split() for group in re.split(r" {2,}", line.strip())]
    even = len(set(map(len, groups))) == 1 and len(groups[0]) > 2
    return groups if even else [words]


def _characters(word: str) -> Row:
    """The cells of a row, which may be red and yellow, unless it is a stray word."""
    letters = re.findall(r"[^\W\d_xob]", word.lower())
    if re.search(r"[^\W\d_xob]{2}", word.lower()) and set(letters) - set("ry"):
        raise not_a_mark(word)
    return list(word)


def _spaces_are_cells(lines: Sequence[str], shape: Shape) -> bool:
    """Only where the lines hold nothing but marks and spaces, and fit exactly."""
    height, width = shape[-2:] if shape else (len(lines), len(lines))
    return len(lines) == height and all(
        len(line) == width and not line.strip("XOxo0 ") for line in lines
    )


def _check_spaces(lines: Sequence[str], rows: list[Row] | None) -> None:
    """With no sign for an empty cell, spaces may part cells only in a full square."""
    if re.fullmatch(r"[XOxo0 ]*", "".join(lines)) and " " in "".join(lines):
        full = rows and {len(rows)} == set(map(len, rows)) and len(rows) > 2
        spaced = any(" " in line.strip() for line in lines)
        if not full and (spaced or not rows or len(set(map(len, rows))) > 1):
            raise PositionError(
                "Spaces alone leave it unclear which cells are empty. "
                f"Write a dot for each empty cell, as in {EXAMPLE}."
            )


def _without_table_heading(lines: list[str], shape: Shape) -> list[str]:
    """A Markdown table must have a heading, so one may be there that is no row."""
    if len(lines) < 4 or not re.fullmatch(r"(?=.*\|)(?=.*-)[-|: ]+", lines[1]):
        return lines
    heading, width = re.findall(r"[^\s|]+", lines[0]), len(re.findall("-+", lines[1]))
    body = [line.strip().removeprefix("|").removesuffix("|") for line in lines[2:]]
    if heading and not (_counts_up(heading) and len(heading) == width):
        return lines
    if len(body) == (shape[-2] if shape else width) and lines[0].count("|") > width:
        return ["|" + row + "|" for row in body]
    return lines


def _without_labels(lines: list[str]) -> list[str]:
    """Drop a heading of column labels, with the label at the start of each row."""
    if not lines or not _counts_up(re.findall(r"[^\s|,;]+", lines[0])):
        return lines
    rows = [line for line in lines[1:] if not _DASHES.fullmatch(line)]
    found = [re.match(r"[\s|]*+(\w{1,2})(?:[:,;\t ]|(?=\|))(.*)", row) for row in rows]
    labels = [match[1] for match in found if match]
    if len(labels) == len(rows) and (_counts_up(labels) or _counts_up(labels[::-1])):
        return [match[2] for match in found if match]
    return lines


def _counts_up(labels: list[str]) -> bool:
    numbers = [str(n) for n in range(len(labels) + 1)]
    letters = list("abcdefghijklmnopqrst"[: len(labels)])
    lower = [label.lower() for label in labels]
    return len(labels) > 1 and lower in (numbers[:-1], numbers[1:], letters)


def _trim_edges(rows: list[Row], width: int | None, *, flat: bool = False) -> list[Row]:
    """Drop the nothing beyond a border or a last comma, unless it is an empty cell."""
    edges = [(int(row[:1] == [""]), int(row[-1:] == [""])) for row in rows]
    signs = {cell.upper() for row in rows for cell in row} - {"X", "O", "0", ""}
    left, right = map(min, zip(*edges, strict=True))
    if signs:  # empty cells have a sign of their own
        if len(set(map(len, rows))) == 1:  # a blank that only some rows have is a cell
            edges = [(left, right)] * len(rows)
        return [row[a : len(row) - b] for row, (a, b) in zip(rows, edges, strict=True)]
    for start, end in ((0, 0), (left, right), (0, right)):
        size = len(rows[0]) - start - end
        square = isqrt(max(size, 0)) ** 2 if flat else len(rows)
        # Two rows that end in commas are more likely three, with the last one lost.
        if size == (width or square) and (width or size > 2 or start == end):
            return [row[start : len(row) - end] for row in rows]
    return rows


def _without_rulings(
    rows: list[Row], shape: Shape, dashes_are_cells: bool
) -> list[Row]:
    """Dashes or bars are an empty row where the board needs one, and else ruling."""
    rows = _trim_edges(rows, shape[-1] if shape else None)
    height, width = shape[-2:] if shape else (len(rows[0]), len(rows[0]))
    if len(rows) == height or len(set(map(len, rows))) > 1:
        return rows
    doubtful = [n for n, row in enumerate(rows) if set(row) <= {"-", "_", ""}]
    for ruling in _RULINGS:
        kept = range(len(rows))[ruling]
        if len(kept) == height and set(range(len(rows))) <= {*kept, *doubtful}:
            return rows[ruling]
    empty_edge = any(all(row[edge:][:1] == [""] for row in rows) for edge in (0, -1))
    stacked = width > 2 and len(rows) == width * width
    if shape is None and (stacked or empty_edge or doubtful and not dashes_are_cells):
        raise PositionError(
            "It is unclear where this board's rows, edges or layers are. Write a dot "
            "for each empty cell and a blank line between layers, or give the shape, "
            "as in shape=(3, 4)."
        )
    return rows
