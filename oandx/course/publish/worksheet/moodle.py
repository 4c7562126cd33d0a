"""Worksheets as Moodle XML: questions with embedded answers, which mark themselves.

Each question's variants share a category, from which a quiz can pick one at random.
"""

from base64 import b64encode
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from oandx.course.drawing import svg
from oandx.course.drawing.scene import Scene
from oandx.course.publish.worksheet.questions import (
    CONVENTIONS,
    Gap,
    Sheet,
    SheetQuestion,
)


def moodle_quiz(title: str, sheets: list[Sheet]) -> bytes:
    quiz = Element("quiz")
    folder = title.replace("/", "//")  # One slash would start a subcategory.
    for number, variants in enumerate(
        zip(*(x.questions for x in sheets), strict=True), 1
    ):
        category = SubElement(quiz, "question", type="category")
        _add_text(category, "category", f"$course$/top/{folder}, question {number}")
        distinct = {each.alt: each for each in variants}.values()
        for variant, question in enumerate(distinct, 1):
            name = f"{title}: question {number}, variant {variant}"
            _add_question(quiz, name, question)
    indent(quiz)
    xml: bytes = tostring(quiz, "UTF-8", xml_declaration=True)
    return xml


def _add_question(quiz: Element, name: str, question: SheetQuestion) -> None:
    if not question.gaps:
        raise ValueError(f"{question.alt} has no value that a quiz could ask for.")
    cloze = SubElement(quiz, "question", type="cloze")
    _add_text(cloze, "name", name)
    gaps = "".join(f"<p>{_as_text(x.label)} {_field(x)}</p>" for x in question.gaps)
    asked = f"{gaps}<p><small>{CONVENTIONS}</small></p>"
    _add_picture(cloze, "questiontext", question.picture, question.alt, asked)
    _add_picture(cloze, "generalfeedback", question.answer, "The answers", "")


def _field(gap: Gap) -> str:
    if not isinstance(gap.answer, dict):
        value = round(gap.answer, 6) + 0  # never -0.0
        margin = 0 if value == int(value) else 0.0051
        advice = " (to two decimal places)" if margin else ""
        return f"{{1:NUMERICAL:={value}:{margin}}}{advice}"
    choices = (("=" if right else "") + words for words, right in gap.answer.items())
    kind = "MULTIRESPONSE" if gap.several else "MULTICHOICE"
    return f"{{1:{kind}:{'~'.join(choices)}}}"


def _as_text(words: str) -> str:
    """A brace could start a field."""
    return escape(words).replace("{", "&#123;")


def _add_picture(
    parent: Element, tag: str, picture: Scene, alt: str, rest: str
) -> None:
    image = (
        f'<p><img src="@@PLUGINFILE@@/{tag}.svg" alt="{_as_text(alt)}" '
        'style="max-width:100%"></p>'
    )
    part = _add_text(parent, tag, image + rest)
    part.set("format", "html")
    file = SubElement(part, "file", name=f"{tag}.svg", path="/", encoding="base64")
    file.text = b64encode(svg.document(picture, alt).encode()).decode()


def _add_text(parent: Element, tag: str, text: str) -> Element:
    part = SubElement(parent, tag)
    SubElement(part, "text").text = svg.legible(text)
    return part
