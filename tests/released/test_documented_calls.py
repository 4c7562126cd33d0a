"""What the last release's docs and lessons show still works.

names.json has each name that they show, with its parameters; one that they never give
by name is positional only. answers.json has the exercises' solutions. CI also runs the
released notebooks.
"""

import inspect
import json
from operator import attrgetter
from pathlib import Path

import pytest
from edited_solutions import TASKS

import oandx

HERE = Path(__file__).parent
NAMES, ANSWERS = (
    json.loads((HERE / f"{name}.json").read_text("utf-8"))
    for name in ("names", "answers")
)


@pytest.mark.parametrize("name", NAMES)
def test_a_name_takes_every_call_that_it_took(name):
    thing = attrgetter(name)(oandx)
    if NAMES[name] is None:
        assert thing is not None
        return
    signature = inspect.signature(thing)
    released = [entry.replace("=", " ", 1).split(" ", 2) for entry in NAMES[name]]
    needed, by_place, by_name = [], [], {}
    for kind, parameter, *default in released:
        if kind.startswith("VAR_"):
            assert kind in {each.kind.name for each in signature.parameters.values()}
            continue
        if kind.startswith("POSITIONAL"):
            by_place.append(parameter)
            needed += [] if default else [parameter]
        if kind != "POSITIONAL_ONLY":
            by_name[parameter] = None
    keywords = {p: None for kind, p, *d in released if kind == "KEYWORD_ONLY" and not d}
    signature.bind(*needed, **keywords)
    last_by_place = max(
        (n for n, p in enumerate(by_place, 1) if p not in by_name), default=0
    )
    leading = by_place[:last_by_place]
    signature.bind(*leading, **{p: None for p in by_name if p not in leading})
    bound = signature.bind(*by_place, **keywords).arguments
    assert all(bound.get(parameter, parameter) == parameter for parameter in by_place)


def test_every_released_exercise_has_an_answer_here_and_still_exists():
    names = {entry.split()[0] for entry in ANSWERS}
    assert len(names) == 108 and names <= set(TASKS)


# tests/course/checker checks those that are still the solution, word for word.
SOLUTIONS = {task.solution_cell() for task in TASKS.values()}


@pytest.mark.parametrize("name", [n for n in ANSWERS if ANSWERS[n] not in SOLUTIONS])
def test_an_answer_that_passed_still_passes(name, tmp_path):
    code, _, call = ANSWERS[name].rpartition("\n")
    file = tmp_path / "answer.py"
    file.write_text(f"from oandx import check\n{code}\nfeedback = {call}\n", "utf-8")
    namespace = {"__name__": "__main__"}
    exec(compile(file.read_text("utf-8"), file, "exec"), namespace)
    assert namespace["feedback"].passed, str(namespace["feedback"])
