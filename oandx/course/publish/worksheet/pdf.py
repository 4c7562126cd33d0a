"""Worksheets as black and white A4 pages."""

from io import BytesIO
from pathlib import Path
from textwrap import wrap

from oandx.course.drawing.scene import Placed, Scene, Text, text_width
from oandx.course.publish.worksheet.questions import CONVENTIONS, Sheet
from oandx.support.progress_bar import progress

A4 = (595.28, 841.89)
MARGIN = 48
_WIDTH = A4[0] - 2 * MARGIN


def pdf_file(path: Path, sheets: list[Sheet]) -> dict[Path, bytes]:
    from matplotlib.backends.backend_pdf import PdfPages

    from oandx.course.drawing.png_and_pdf import figure_of

    file, about = BytesIO(), {"Title": sheets[0].title, "CreationDate": None}
    pages = [page for sheet in sheets for page in _pages(sheet)]
    with (
        PdfPages(file, metadata=about) as pdf,
        progress(path.name, len(pages), "pages") as bar,
    ):
        for page in pages:
            pdf.savefig(figure_of(page, black_and_white=True))
            bar.update()
    return {path: file.getvalue()}


def print_scale(picture: Scene) -> float:
    return min(0.75, _WIDTH / picture.width)


def _pages(sheet: Sheet) -> list[Scene]:
    size = min(18, _WIDTH / text_width(sheet.title, 1, bold=True))
    heading = Text(MARGIN, MARGIN, sheet.title, size, anchor="start", bold=True)
    pages = [Scene(*A4, [heading])]
    y = MARGIN + 28.0
    for row in wrap(CONVENTIONS, 104):
        pages[0].add(Text(MARGIN, y, row, 9.5, anchor="start"))
        y += 13
    for number, (prompt, picture, *_) in enumerate(sheet.questions, 1):
        scale = print_scale(picture)
        if y + 40 + picture.height * scale > A4[1] - MARGIN:
            pages.append(Scene(*A4))
            y = MARGIN - 16
        pages[-1].add(
            Text(MARGIN, y + 16, f"{number}. {prompt}", 10.5, anchor="start"),
            Placed(picture, MARGIN, y + 30, scale),
        )
        y += 36 + picture.height * scale
    for number, page in enumerate(pages, 1):
        foot = f"{sheet.title}, page {number} of {len(pages)}"
        page.add(Text(A4[0] / 2, A4[1] - 28, foot, 8))
    return pages
