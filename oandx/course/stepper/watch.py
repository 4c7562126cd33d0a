"""Running any recursive function, to show it a step at a time."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, get_args

from oandx.course.runner.split_keywords import split_keywords
from oandx.course.stepper.convention import UNTOLD, Convention, Returns
from oandx.course.stepper.narrate import narrate
from oandx.course.stepper.recorder import STEP_LIMIT, record
from oandx.course.stepper.stepper import Stepper as Stepper
from oandx.course.stepper.story import Story
from oandx.course.stepper.taught_conventions import with_taught
from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import checked_marks
from oandx.position import RULE_METHODS, TooBig, require_count, require_position
from oandx.support.game_info import GameInfo

MOST_STEPS = 500_000
_TOLD = ("view", "board", "marks", "rules", "returns")
_SHOWN = ("hide_values", "fine")


def watch(function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Stepper:
    """Run a recursive function on any arguments, and show it a step at a time.

    Keyword arguments go to the function, but for these. What the run means is worked
    out from what it does, unless you say:

        view="mover"             whose the values are: "mover", "max" or a player
        board="cells"            the name of the variable that holds the board
        marks={"X": 1, "O": -1}  how to read a board of numbers
        rules=OandX()            the game that is played on a grid of your own
        returns="move"           what the first call returns: a "move" or a "value"

    `hide_values=True` keeps the values back until they are asked for. `fine=True`
    starts it a line at a time, not a node at a time. It stops after `limit` steps.
    """
    ours, theirs = split_keywords(function, args, keywords, (*_TOLD, *_SHOWN, "limit"))
    told = Convention(**{name: ours.get(name) for name in _TOLD})
    limit = ours.get("limit", STEP_LIMIT)
    story = story_of(function, args, theirs, convention=told, limit=limit)
    return Stepper(story, **{name: ours.get(name, False) for name in _SHOWN})


def story_of(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any] | None = None,
    *,
    convention: Convention = UNTOLD,
    limit: int = STEP_LIMIT,
) -> Story:
    """Run `function(*args, **kwargs)`, and tell what it did."""
    if args and callable(args[0]) and not callable(function):
        raise TypeError("The function comes first, as in watch(negamax, board).")
    _require_sense(convention)
    require_count("limit", limit, 1)
    if limit > MOST_STEPS:
        raise TooBig(f"A browser cannot hold more than {MOST_STEPS:,} steps.")
    trace = record(function, args, kwargs or {}, limit)
    if args and trace.error and _wanted_position(trace.error, args[0]):
        require_position(args[0])
    return narrate(trace, with_taught(trace, convention))


def _require_sense(told: Convention) -> None:
    checked_marks(told.marks)
    rules = told.rules
    is_grid = isinstance(rules, OandX | ConnectFour) and GameInfo(rules).is_built_in
    if rules is not None and not is_grid:
        raise TypeError(
            "rules must be a board of noughts and crosses or of Connect Four, such as "
            f"OandX(), OandX((4, 4), 3) or ConnectFour(), and cannot be {rules!r}."
        )
    if told.returns not in (None, *get_args(Returns)):
        kinds = ", ".join(f'"{kind}"' for kind in get_args(Returns))
        raise ValueError(f"returns cannot be {told.returns!r}. Use one of {kinds}.")


def _wanted_position(error: BaseException, given: object) -> bool:
    """Did the function fail because what it was given is no position?"""
    if isinstance(error, AttributeError) and error.obj is given:
        return error.name in RULE_METHODS
    return isinstance(given, type) and all(hasattr(given, m) for m in RULE_METHODS)
