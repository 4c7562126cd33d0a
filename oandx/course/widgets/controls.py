"""Sliders and menus that call a function and show what it returns."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

import ipywidgets

from oandx.course.drawing.scripted_html import run_to
from oandx.course.widgets.as_html import html_of
from oandx.course.widgets.live_html import LiveHtml
from oandx.course.widgets.static_fallback import WithPoster

ROOMY = {"description_width": "initial"}


class Panel(WithPoster, ipywidgets.VBox):  # type: ignore[misc]
    """A row of controls above a result. A failure leaves the last result in place."""

    def __init__(self, inputs: list[Any], compute: Callable[[], object]) -> None:
        self._compute = compute
        self._inputs = inputs
        self._computed = compute()
        self._result = LiveHtml(html=html_of(self._computed))
        super().__init__([ipywidgets.HBox(inputs).add_class("ox-inputs"), self._result])
        self.add_class("ox-fill").add_class("ox-panel")
        self._opening = {each: each.value for each in inputs if hasattr(each, "value")}
        self._result.on_msg(self._reset)
        for control in inputs:
            if isinstance(control, ipywidgets.Button):
                control.on_click(self._answer)
            else:
                control.observe(self._update, "value")

    def _answer(self, _button: object) -> None:
        # Leaving the box to press the button has already sent any new text.
        self._result.answers += 1

    def _reset(self, *_message: object) -> None:
        for control, value in self._opening.items():
            control.value = value

    def _update(self, _change: object = None) -> None:
        result = self._result
        try:
            result.message = "Working…"
            computed = self._compute()
            result.html, result.message = html_of(computed), ""
            self._computed = computed
        except KeyboardInterrupt:
            result.message = "Interrupted. Change a setting to try again."
        except Exception as error:
            kind = "" if isinstance(error, ValueError) else f"{type(error).__name__}: "
            result.message = f"{kind}{error}"

    def _poster(self) -> str:
        settings = "; ".join(
            f"{control.description}: {getattr(control, 'label', control.value)}"
            for control in self._opening
            if control.layout.display != "none"
        )
        caption = run_to("change these settings")
        return f"<p>{escape(settings)}</p>{self._result.html}{caption}"

    def __repr__(self) -> str:
        return (
            f"<Controls: {', '.join(control.description for control in self._inputs)}>"
        )


def _control(name: str, choices: Any) -> Any:
    common = {"description": name.replace("_", " "), "style": ROOMY}
    if isinstance(choices, Mapping | list) and choices:
        options = list(choices.items()) if isinstance(choices, Mapping) else choices
        return ipywidgets.Dropdown(options=options, **common)
    if isinstance(choices, tuple) and len(choices) == 3:
        low, start, high = choices
        whole = all(isinstance(number, int) for number in choices)
        if low <= start <= high:
            return (ipywidgets.IntSlider if whole else ipywidgets.FloatSlider)(
                start,
                min=low,
                max=high,
                step=1 if whole else (high - low) / 20,
                continuous_update=False,
                **common,
            )
    raise ValueError(
        f"{name} must be a list or dictionary of choices for a menu, "
        f"or (lowest, start, highest) for a slider, not {choices!r}."
    )


def controls(function: Callable[..., Any], /, **settings: Any) -> Panel:
    """Show what the function returns, and call it again whenever a setting changes.

    Each keyword is one of its arguments: a list or dictionary of choices for a menu,
    or (lowest, start, highest) for a slider.
    """
    inputs = {name: _control(name, choices) for name, choices in settings.items()}
    return Panel(
        list(inputs.values()),
        lambda: function(**{name: control.value for name, control in inputs.items()}),
    )
