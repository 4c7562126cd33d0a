"""Whatever is given to a widget to show, as HTML."""

from oandx.course.drawing.draw import draw
from oandx.course.words import inline
from oandx.position import is_position


def html_of(thing: object) -> str:
    """Text stays text, a position is drawn, and a list is shown item by item."""
    if thing is None:
        return ""
    if isinstance(thing, list | tuple):
        return "".join(f"<div>{html_of(item)}</div>" for item in thing)
    if is_position(thing) and not hasattr(thing, "_repr_html_"):
        thing = draw(thing)
    if hasattr(thing, "_repr_html_"):
        return str(thing._repr_html_())
    return f'<p style="white-space:pre-wrap">{inline(str(thing))}</p>'
