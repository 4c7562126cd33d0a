"""A still picture for each widget that needs a kernel, to show where it has none."""

from typing import Any
from zlib import crc32

import anywidget
from IPython.display import publish_display_data

from oandx.course.drawing.scripted_html import static

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
Bundle = dict[str, Any]


class WithPoster:
    """Gives a widget a picture to show in a saved notebook, where it cannot run."""

    def _poster(self) -> str:
        raise NotImplementedError

    def _repr_mimebundle_(self: Any, **_: object) -> tuple[Bundle, Bundle]:
        # Boxes get anywidget's metadata too, since Colab needs it for what they hold.
        data, metadata = anywidget.AnyWidget._repr_mimebundle_(self) or ({}, {})
        return data | {"text/html": self._poster()}, metadata

    def _ipython_display_(self: Any, **_: object) -> None:
        """Show the widget and its poster as two outputs, of which one is seen.

        Given both in one output, JupyterLab always takes the widget, even when its
        kernel is gone and all that it can show is "model not found".
        """
        data, metadata = self._repr_mimebundle_()
        key = f"ox-{crc32(data['text/plain'].encode()):x}"
        self.add_class("ox-live").add_class(key)
        # JupyterLab runs the script. Other front ends obey the style.
        data["text/html"] = (
            f'<div class="ox-poster {key}-poster">{data["text/html"]}<style>'
            f":root:has(.{key}):not(:has(.jp-OutputArea)) .{key}-poster{{display:none}}"
            f"</style><script>{static('poster.js')}</script></div>"
        )
        publish({WIDGET_VIEW: data.pop(WIDGET_VIEW)}, metadata)
        publish(data)


def publish(data: Bundle, metadata: Bundle | None = None) -> None:
    """Add an output to the cell."""
    publish_display_data(data, metadata)  # type: ignore[no-untyped-call]
