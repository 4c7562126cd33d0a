"""Running any recursive function, to show it a step at a time."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from oandx.course.runner.calls import NOT_GIVEN
from oandx.course.stepper.convention import UNTOLD, Convention
from oandx.course.stepper.reading import Reading
from oandx.course.stepper.recorder import record
from oandx.course.stepper.stepper import Stepper as Stepper
from oandx.course.stepper.story import Story
from oandx.course.stepper.telling import tell_story
from oandx.parsing.foreign_boards import Marks, checked_marks
from oandx.position import RULE_METHODS, TooBig, require_count, require_position

STEP_LIMIT = 30_000
MOST_STEPS = 500_000


def story_of(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any] | None = None,
    *,
    convention: Convention = UNTOLD,
    limit: int = STEP_LIMIT,
) -> Story:
    """Run `function(*args, **kwargs)`, and tell what it did."""
    view, board, marks = convention.view, convention.board, convention.marks
    function = partial(function, **kwargs) if kwargs else function
    if args and callable(args[0]) and not callable(function):
        raise TypeError("The function comes first, as in watch(negamax, board).")
    checked_marks(marks)
    require_count("limit", limit, 1)
    if limit > MOST_STEPS:
        raise TooBig(f"A browser cannot hold more than {MOST_STEPS:,} steps.")
    trace = record(function, *args, limit=limit)
    if args and trace.error and _wanted_position(trace.error, args[0]):
        require_position(args[0])
    return tell_story(Reading(trace, view, board, marks))


def _wanted_position(error: BaseException, given: object) -> bool:
    """Did the function fail because what it was given is no position?"""
    if isinstance(error, AttributeError) and error.obj is given:
        return error.name in RULE_METHODS
    return isinstance(given, type) and all(hasattr(given, m) for m in RULE_METHODS)


def watch(
    function: Callable[..., Any],
    position: Any = NOT_GIVEN,
    *args: Any,
    view: object = None,
    board: str | None = None,
    marks: Marks | None = None,
    hide_values: bool = False,
    fine: bool = False,
    limit: int = STEP_LIMIT,
) -> Stepper:
    """Run a recursive function on any arguments, and show it a step at a time.

    What the run means is worked out from what it does, unless you say: `view` is whose
    the values are ("mover", "max" or a player), `board` is the name of the variable
    that holds the board, and `marks={"X": 1, "O": -1}` reads a board of numbers.

    `hide_values` keeps the values back until they are asked for. `fine` starts it a
    line at a time rather than a node at a time. It stops after `limit` steps.
    """
    args = args if position is NOT_GIVEN else (position, *args)
    told = Convention(view=view, board=board, marks=marks)
    story = story_of(function, args, convention=told, limit=limit)
    return Stepper(story, hide_values=hide_values, fine=fine)
