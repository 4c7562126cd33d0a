"""Worksheets as pandoc's Markdown, with their pictures in a folder beside them."""

import re
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

from oandx.course.drawing.scene import Placed, Scene
from oandx.course.drawing.svg import legible
from oandx.course.publish.worksheet.pdf import print_scale
from oandx.course.publish.worksheet.questions import CONVENTIONS, Sheet
from oandx.support.progress_bar import progress

# The penalty keeps each prompt on the same page as its picture.
_FOR_LATEX = r"""---
geometry: a4paper, margin=2cm
header-includes: \interlinepenalty=10000
---"""
# pdfLaTeX refuses these signs unless they are mathematics.
_MATHEMATICS = {
    "−1": "-1",
    "▲": r"\blacktriangle",
    "▼": r"\blacktriangledown",
    "α = −∞": r"\alpha = -\infty",
    "β = ∞": r"\beta = \infty",
    "α ≥ β": r"\alpha \geq \beta",
}


def markdown_files(path: Path, sheets: list[Sheet]) -> dict[Path, bytes]:
    conventions = re.sub(
        "|".join(_MATHEMATICS), lambda sign: f"${_MATHEMATICS[sign[0]]}$", CONVENTIONS
    )
    files, paragraphs = {}, [_FOR_LATEX]
    total = sum(len(sheet.questions) for sheet in sheets)
    with progress(path.name, total, "pictures") as bar:
        for variant, sheet in enumerate(sheets, 1):
            paragraphs += [f"# {_as_text(sheet.title)}", conventions]
            for number, question in enumerate(sheet.questions, 1):
                name = f"{path.stem}-pictures/{variant}-{number}.png"
                files[path.parent / name] = _png(question.picture)
                # In the prompt's own paragraph, it is not a figure that may float away.
                picture = f"![{_as_text(question.alt)}]({quote(name)})"
                paragraphs.append(f"**{number}.** {question.prompt}\\\n{picture}")
                bar.update()
    return files | {path: ("\n\n".join(paragraphs) + "\n").encode()}


def _as_text(words: str) -> str:
    one_line = " ".join(legible(words).split())
    return re.sub(r"""([][\\`*_{}<>#$&^~@|!"']|-(?=-)|\.(?=\.))""", r"\\\1", one_line)


def _png(picture: Scene) -> bytes:
    from oandx.course.drawing.png_and_pdf import figure_of

    scale = print_scale(picture)
    size = picture.width * scale, picture.height * scale
    printed = Scene(*size, [Placed(picture, 0, 0, scale)])
    figure = figure_of(printed, black_and_white=True)
    figure.savefig(image := BytesIO(), format="png", dpi=216)
    return image.getvalue()
