"""A talk: screens of a question and a widget, turned by a clicker in full screen."""

from html import escape
from typing import Any

import anywidget
import ipywidgets
import traitlets

from oandx.course.drawing.scripted_html import run_to, static
from oandx.course.widgets.as_html import html_of
from oandx.course.widgets.live_html import LiveHtml
from oandx.course.widgets.static_fallback import WithPoster, publish
from oandx.course.words import count


class _Remote(anywidget.AnyWidget):
    """The button that starts the talk, and the keys that turn its screens."""

    _esm = static("page.js", "screen.js", "host.js", "talk.js")
    _css = static("frame.css", "talk.css")
    questions: Any = traitlets.List().tag(sync=True)


class _Screen(WithPoster, ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, question: str, thing: object) -> None:
        self._question = question
        # Not an <h3>: a heading in an output upsets JupyterLab 4.4's table of contents.
        self._heading = (
            '<p class="ox-question" role="heading" aria-level="3" '
            'style="font-size:1.4em">'
            f"<strong>{escape(question)}</strong></p>"
        )
        self._thing = thing
        self._needs_kernel = isinstance(thing, ipywidgets.DOMWidget)
        body = thing if self._needs_kernel else LiveHtml(html=html_of(thing))
        super().__init__([LiveHtml(html=self._heading).add_class("ox-heading"), body])
        self.add_class("ox-screen")

    def _poster(self) -> str:
        if isinstance(self._thing, WithPoster):
            return self._heading + self._thing._poster()
        body = run_to("use this widget") if self._needs_kernel else html_of(self._thing)
        return self._heading + body

    def _ipython_display_(self, **_: object) -> None:
        if self._needs_kernel:
            super()._ipython_display_()
        else:
            publish({"text/plain": repr(self), "text/html": self._poster()})

    def __repr__(self) -> str:
        return f"<Screen: {self._question}>"


class _Deck(WithPoster, ipywidgets.VBox):  # type: ignore[misc]
    def _poster(self) -> str:
        return run_to("get the button that presents the talk") + (
            "<p><em>If you saved the talk after running it, its steppers can also work "
            "without running: choose View → Activate Command Palette, and then "
            "Trust Notebook.</em></p>"
        )

    def __repr__(self) -> str:
        return f"<Talk of {count(len(self.children) - 1, 'screen')}>"


class Talk:
    """Collects screens with `add`. Shown, it is the button that presents them."""

    def __init__(self) -> None:
        self._screens: dict[str, _Screen] = {}
        self._remote = _Remote()
        self._deck = _Deck([self._remote]).add_class("ox-talk")

    def add(self, question: str, thing: object) -> _Screen:
        """Add a screen, or replace the one that has this question, and show it.

        The thing may be a widget, a stepper, a flipbook, a picture, a table or text.
        """
        screen = self._screens[question] = _Screen(question, thing)
        self._deck.children = [self._remote, *self._screens.values()]
        self._remote.questions = list(self._screens)
        return screen

    def _repr_mimebundle_(self, **_: object) -> object:
        return self._deck._repr_mimebundle_()

    def _ipython_display_(self) -> None:
        self._deck._ipython_display_()

    def __repr__(self) -> str:
        return repr(self._deck)
