"""A titled card of words, boards and code, as plain text and as HTML.

Styles are inline and take their colours from the page, so a card suits a light or a
dark theme, and still reads well when an untrusted notebook strips some of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from html import escape
from textwrap import indent
from typing import TYPE_CHECKING, Any, Protocol

from oandx.course.words import MONOSPACE, inline, status

# A card that passes needs no picture or stepper, so those are imported when shown.
if TYPE_CHECKING:
    from oandx.course.stepper.stepper import Stepper
    from oandx.course.stepper.story import Story

BLUE = "var(--jp-info-color1, #1976d2)"
GREEN = "var(--jp-success-color1, #388e3c)"
ORANGE = "var(--jp-warn-color1, #f57c00)"
_WASH = "background-color:rgba(128,128,128,0.08)"
_STEPS_IN_A_CARD = 3000


class Block(Protocol):
    def text(self) -> str: ...

    def html(self) -> str: ...


@dataclass(frozen=True)
class Words:
    """A paragraph, perhaps with a few words in bold to lead it."""

    words: str
    lead: str = ""
    quiet: bool = False

    def text(self) -> str:
        return f"{self.lead} {self.words}".strip()

    def html(self) -> str:
        lead = f"<strong>{inline(self.lead)}</strong> " if self.lead else ""
        style = "margin:8px 0" + (";opacity:0.75" if self.quiet else "")
        return f'<div style="{style}">{lead}{inline(self.words)}</div>'


@dataclass(frozen=True)
class Code:
    code: str

    def text(self) -> str:
        return indent(self.code, "    ")

    def html(self) -> str:
        return (
            f'<pre style="{MONOSPACE};{_WASH};margin:6px 0;padding:8px 12px;'
            f'line-height:1.4;white-space:pre-wrap">{escape(self.code)}</pre>'
        )


@dataclass(frozen=True)
class Boards:
    """Positions in a row, each with a caption and perhaps some cells marked."""

    positions: Sequence[Any]
    captions: Sequence[str] = ()
    marks: Sequence[Any] = ()

    def text(self) -> str:
        captions = self.captions or [""] * len(self.positions)
        rows = zip(self.positions, captions, strict=True)
        return "\n".join(
            f"    {each}   {caption + ': ' if caption else ''}{status(each)}"
            for each, caption in rows
        )

    def html(self) -> str:
        from oandx.course.drawing.draw import draw

        picture = draw(
            list(self.positions),
            captions=list(self.captions) or None,
            marks=list(self.marks) or None,
        )
        return f'<div style="margin:8px 0">{picture._repr_html_()}</div>'


@dataclass(frozen=True)
class Shown:
    """Anything that shows itself in a notebook, such as what `draw` gives."""

    thing: Any

    def text(self) -> str:
        return indent(repr(self.thing), "    ")

    def html(self) -> str:
        return f'<div style="margin:8px 0">{self.thing._repr_html_()}</div>'


@dataclass(frozen=True)
class Comparison:
    """Labelled answers, one under another, beside the boards that they are about."""

    rows: Sequence[tuple[str, str]]
    boards: Boards | None = None

    def text(self) -> str:
        rows = [f"{label}: {answer}" for label, answer in self.rows]
        return "\n".join([self.boards.text(), *rows] if self.boards else rows)

    def html(self) -> str:
        rows = "".join(
            f'<div style="margin:8px 0"><div style="opacity:0.75;font-size:0.9em">'
            f"{inline(label)}</div><div>{inline(answer)}</div></div>"
            for label, answer in self.rows
        )
        return (
            '<div style="display:flex;flex-wrap:wrap;align-items:center;gap:0 24px">'
            f"{self.boards.html() if self.boards else ''}<div>{rows}</div></div>"
        )


@dataclass(frozen=True)
class Folded:
    """Blocks that stay hidden until clicked. Plain text has `instead`."""

    summary: str
    blocks: Sequence[Block]
    instead: str

    def text(self) -> str:
        return self.instead

    def html(self) -> str:
        return (
            '<details style="margin:8px 0"><summary style="cursor:pointer;'
            f'opacity:0.75">{inline(self.summary)}</summary>'
            f"{''.join(block.html() for block in self.blocks)}</details>"
        )


def folded_hints(
    hints: Sequence[str], given: int = 0, rest: Sequence[Block] = ()
) -> Sequence[Block]:
    """The later hints, each inside the one before, so that they need no kernel."""
    for n in range(len(hints), given, -1):
        label = "Another hint" if n > 1 else "A hint"
        instead = "Ask again for another hint." if given else "There are hints too."
        rest = [Folded(label, [Words(hints[n - 1], f"Hint {n}."), *rest], instead)]
    return rest


class Stepping:
    """The stepper for one call, folded away, and opened at the first fault.

    `story(limit=...)` makes the call again. `after` is what gave this card.
    """

    def __init__(self, story: Callable[..., "Story"], after: str = "the check") -> None:
        self._story, self._after = story, after

    def stepper(self, **options: Any) -> "Stepper":
        from oandx.course.stepper.stepper import Stepper

        return Stepper(self._story(**options), at_fault=True)

    def text(self) -> str:
        return f"To step through it here, add `.watch()` after {self._after}."

    def html(self) -> str:
        return self._html

    @cached_property
    def _html(self) -> str:
        try:
            page = self.stepper(limit=_STEPS_IN_A_CARD)._repr_html_()
        except Exception as error:  # The verdict must show, whatever the code does.
            return Words(f"The stepper cannot follow it. {error}", quiet=True).html()
        # VS Code does not run a script that is folded away.
        poster, tag, script = page.partition("<script>")
        return (
            '<div><details style="margin:8px 0"><summary style="cursor:pointer">'
            f"<strong>Step through your function here</strong></summary>{poster}</div>"
            f"</details>{tag}{script}"
        )


class Card:
    """Something said to the student. It shows itself; `str` gives its text."""

    def __init__(
        self, sign: str, title: str, blocks: Sequence[Block], colour: str = BLUE
    ) -> None:
        self._sign = sign
        self._title = title
        self._blocks = blocks
        self._colour = colour

    def __repr__(self) -> str:
        return "\n\n".join([self._title, *(block.text() for block in self._blocks)])

    def _repr_html_(self) -> str:
        return (
            f'<div style="{_WASH};border-left:4px solid;'
            f"border-left-color:{self._colour};border-radius:4px;padding:4px 16px;"
            'margin:4px 0;max-width:56em;line-height:1.5;overflow-wrap:anywhere">'
            '<div style="margin:8px 0;font-size:1.1em"><strong>'
            f'<span aria-hidden="true" style="color:{self._colour};margin-right:8px">'
            f"{self._sign}</span>{inline(self._title)}</strong></div>"
            f"{''.join(block.html() for block in self._blocks)}</div>"
        )
