"""A question that must be answered before what follows it is shown."""

from collections.abc import Mapping, Sequence

from oandx.course.drawing.scripted_html import live_html
from oandx.course.lesson_files import files_with, lesson_folders, load
from oandx.course.widgets.as_html import html_of
from oandx.course.words import amount, inline, is_number


def _label(value: object) -> str:
    if isinstance(value, int) and is_number(value) and abs(value) < 10**15:
        return f"{value:,}".replace("-", "−")
    return amount(value) if is_number(value) else str(value)  # type: ignore[arg-type]


class Prediction:
    """It shows itself in a notebook, and needs no kernel to be answered."""

    def __init__(self, question: str, about: str, data: dict[str, object]) -> None:
        self._question = question
        self._about = about
        self._data = data

    def _repr_html_(self) -> str:
        asked = f"<p><strong>{inline(self._question)}</strong></p>{self._about}"
        return live_html(
            asked,
            self._data | {"question": inline(self._question), "about": self._about},
            ("predict.js", "predict.css"),
            purpose="answer",
        )

    def __repr__(self) -> str:
        return f"<Prediction: {self._question}>"


def predict(
    question: str,
    answer: object = ...,
    *,
    choices: Sequence[object] | Mapping[object, str] | None = None,
    about: object = None,
    then: object = None,
) -> Prediction:
    """Ask a question, and show `then` only once it has been answered.

    `predict(name)` alone asks a lesson's question, which is kept in `exercises/`.
    Otherwise the answer is a number to type, or one of the `choices`; a dictionary
    gives each choice a remark. `about` is shown with the question. It and `then` may be
    text, a position, a picture, a stepper or a list of those.
    """
    if answer is ...:
        if any(part is not None for part in (choices, about, then)):
            raise TypeError("A question of your own needs its answer, after its words.")
        return _from_a_lesson(question)
    data: dict[str, object] = {"answer": _label(answer), "then": html_of(then)}
    if choices is None:
        if not is_number(answer):
            raise ValueError(f"{answer!r} is not a number to type, so give choices.")
        data["number"] = float(answer)  # type: ignore[arg-type]
    elif isinstance(choices, str) or answer not in choices:
        raise ValueError(f"choices must be a list that holds the answer, {answer!r}.")
    else:
        remarks = choices if isinstance(choices, Mapping) else {}
        data["choices"] = [
            [inline(_label(each)), bool(each == answer), inline(remarks.get(each, ""))]
            for each in choices
        ]
    return Prediction(question, html_of(about), data)


def _from_a_lesson(name: str) -> Prediction:
    for folder in lesson_folders():
        for file in files_with(f"def ask_{name}(", folder):
            asked: Prediction = getattr(load(*file), f"ask_{name}")()
            return asked
    raise ValueError(
        f"No file in exercises/ has a question called {name!r}. For a question of your "
        "own, give its answer too: predict(question, answer)."
    )
