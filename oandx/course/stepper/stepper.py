"""The stepper: a story that shows itself, a step at a time."""

from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any

from oandx.course.drawing.picture import IMAGE_FORMATS, FilePath, checked_path
from oandx.course.drawing.scripted_html import live_html, save_page
from oandx.course.stepper.gc_pause import collector_paused
from oandx.course.stepper.graph import graph_of
from oandx.course.stepper.step_data import Frames
from oandx.course.stepper.story import NEVER, Story
from oandx.course.words import count
from oandx.position import require_count

if TYPE_CHECKING:
    from networkx import DiGraph

_SCRIPTS = "screen.js", "frame.js", "timed_scene.js", "export.js", "stepper.js"
_FILES = *_SCRIPTS, "frame.css", "stepper.css"


class Stepper:
    """A recorded run. It shows itself in a notebook, and needs no kernel to step."""

    def __init__(
        self,
        story: Story,
        *,
        hide_values: bool = False,
        fine: bool = False,
        at_fault: bool = False,
    ) -> None:
        self._story = story
        self._hide_values = hide_values
        self._fine = fine
        self._start = story.faults[0].step if at_fault and story.faults else 0

    @property
    def result(self) -> Any:
        """What the function returned; None if it raised an error or was stopped."""
        return self._story.result

    @cached_property
    def tree(self) -> "DiGraph[tuple[int, ...]]":
        """The positions visited, each with `position`, `player`, `move` and `value`.

        `whose` is the player that the value is for.
        """
        graph = graph_of(self._story)
        unseen = [route for route in graph if graph.nodes[route]["entered"] == NEVER]
        graph.remove_nodes_from(unseen)
        return graph

    @property
    def sentences(self) -> list[str]:
        """The sentence of each step."""
        return [step.sentence for step in self._story.steps]

    @property
    def faults(self) -> list[str]:
        """A sentence for each fault seen in the run."""
        return [fault.sentence for fault in self._story.faults]

    @cached_property
    def _frames(self) -> Frames:
        return Frames(self._story)

    @collector_paused()
    def _html(self, start: int) -> str:
        story = self._story
        # Opened at a step, it is there to show that step. Otherwise, show the outcome.
        poster = self._frames.still(start or len(story.steps) - 1, self._hide_values)
        words = [story.steps[start].sentence] if start and not self._hide_values else []
        words += [story.notice, story.hint]
        notice = "".join(f"<p>{escape(w)}</p>" for w in words if w)
        data = self._frames.data() | {
            "title": story.title,
            "notice": story.notice,
            "hint": story.hint,
            "hidden": self._hide_values,
            "fine": self._fine,
            "start": start,
        }
        return live_html(poster._repr_html_() + notice, data, _FILES)

    def save(self, path: FilePath, *, step: int | None = None) -> None:
        """Write the stepper as one HTML page, or its tree as SVG, PNG or PDF.

        `step` is a number from the stepper's counter: the page opens there, and the
        picture shows it. Without it, a picture shows the end of the search.
        """
        path = checked_path(path, (".html", *IMAGE_FORMATS))
        last = len(self._story.steps)
        if step is not None:
            require_count("step", step, 1)
            if step > last:
                raise ValueError(f"There is no step {step}: the last is {last}.")
        if path.suffix.lower() == ".html":
            start = step - 1 if step else self._start
            save_page(path, self._story.title, self._html(start))
        else:
            self._frames.still((step or last) - 1, self._hide_values).save(path)

    def _repr_html_(self) -> str:
        return self._html(self._start)

    def __repr__(self) -> str:
        story = self._story
        nodes = count(sum(node.visited for node in story.nodes), "node")
        summary = f"{story.title}; {nodes}, {count(len(story.steps), 'step')}."
        words = filter(None, [summary, story.notice, story.hint])
        return f"<Stepper: {' '.join(words)}>"
