"""Runs and their questions, as a page that needs no kernel."""

from bisect import bisect_left
from functools import cached_property
from typing import Any

from oandx.course.drawing.draw import draw
from oandx.course.drawing.picture import FilePath, checked_path
from oandx.course.drawing.scripted_html import Packer, live_html, save_page
from oandx.course.drawing.timed_scene import TimedScene
from oandx.course.drawing.trees.painter import TreePainter
from oandx.course.stepper.graph import graph_of, routes_of, window_rows
from oandx.course.stepper.story import NEVER, Story
from oandx.course.widgets.practice.questions import PracticeQuestion, questions_on
from oandx.course.words import count

_FILES = "screen.js", "timed_scene.js", "practice.js", "frame.css", "practice.css"


class Practice:
    """It shows itself in a notebook. Until it is run, it shows its first position."""

    def __init__(self, stories: list[Story]) -> None:
        self._stories = stories
        self._title = f"Practise {stories[0].name} by hand"

    @cached_property
    def _html(self) -> str:
        packer = Packer()
        trees = [_tree_data(story, packer) for story in self._stories]
        return live_html(
            draw(self._stories[0].root.position)._repr_html_(),
            {"title": self._title, "trees": trees} | packer.data(),
            _FILES,
            purpose="do the search by hand",
        )

    def save(self, path: FilePath) -> None:
        """Write it as one HTML page that needs no kernel or network."""
        save_page(checked_path(path, (".html",)), self._title, self._html)

    def _repr_html_(self) -> str:
        return self._html

    def __repr__(self) -> str:
        others = count(len(self._stories) - 1, "other tree")
        return f"<Practice: {self._stories[0].title}, and {others}>"


def _scene(story: Story, questions: list[PracticeQuestion]) -> TimedScene:
    """The run's tree, with a step for each question and one for the end."""
    graph, routes = graph_of(story), routes_of(story)
    numbers = story.kind == "numbers"
    reached = [each.step for each in questions]
    # What a call skips is shown while its value is asked for.
    ruled_out = [each.node.left if each.final else each.step for each in questions]
    for node, route in routes.items():
        facts = graph.nodes[route]
        facts |= {"current": [], "working": {}}
        for name in "entered", "left", "passed_over":
            steps = ruled_out if name == "passed_over" else reached
            if facts[name] != NEVER:
                facts[name] = bisect_left(steps, facts[name])
        if numbers and story.view == "mover":
            facts["note"] = f"for {node.whose}"
    for n, question in enumerate(questions):
        graph.nodes[routes[question.node]]["current"].append((n, n + 1))
        for node, window in question.windows.items():
            working = graph.nodes[routes[node]]["working"]
            rows = window_rows(window, signed=not numbers)
            if [rows] != [*working.values()][-1:]:
                working[n] = rows
    # To negate each value and choose among them is the student's job.
    for edge in graph.edges.values():
        edge |= {"negated": False, "best": False}
    scene = next(TreePainter(graph).whole(least_width=600))
    scene.drop_questions()
    return scene


def _tree_data(story: Story, packer: Packer) -> dict[str, Any]:
    questions, text = questions_on(story), packer.text
    return {
        "scene": _scene(story, questions).packed(packer),
        "questions": [
            {
                "prompt": text[each.prompt.strip()],
                "then": text[each.then],
                "choices": [
                    [text[choice.label], text[choice.row], text[choice.mistake]]
                    for choice in each.choices
                ],
            }
            for each in questions
        ],
    }
