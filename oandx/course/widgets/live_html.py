"""A widget that holds HTML whose scripts run, as `ipywidgets.HTML` does not allow."""

import anywidget
import traitlets

from oandx.course.drawing.scripted_html import static


class LiveHtml(anywidget.AnyWidget):
    """In a panel, it also has a message, and `answers` counts presses of the button."""

    _esm = static("page.js", "host.js", "live_html.js")
    _css = static("widgets.css")
    html = traitlets.Unicode().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    answers = traitlets.Int().tag(sync=True)
