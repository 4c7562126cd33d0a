"""The stepper, with controls that choose the board, the algorithm and the depth."""

import re
from collections.abc import Callable, Sequence
from inspect import signature
from random import Random
from typing import Any

import ipywidgets

from oandx.course.drawing.picture import FilePath
from oandx.course.runner.reach import require_function
from oandx.course.stepper.stepper import Stepper
from oandx.course.stepper.watch import watch
from oandx.course.widgets.controls import ROOMY, Panel
from oandx.course.words import describe
from oandx.engine.minmax_defaults import alphabeta_minmax, minmax
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import Position
from oandx.search.alphabeta import alphabeta
from oandx.search.expectiminimax import expectiminimax
from oandx.search.lookahead import lookahead
from oandx.search.negamax import negamax
from oandx.search.string_outcomes import evaluate
from oandx.support.game_info import GameInfo
from oandx.support.object_state import frozen

Search = Callable[..., object]
SEARCHES: list[Search] = [
    negamax,
    minmax,
    evaluate,
    lookahead,
    alphabeta,
    alphabeta_minmax,
]


def _read(text: str, start: Any) -> Any:
    """The typed position. Boards and textbook trees may stand in for one another."""
    if text == describe(start):
        return start
    if not isinstance(start, OandX | Tree):
        return type(start).parse(text)
    has_marks = re.search(r"""['"][XOxo. _]?['"]|\b[XOxo]\b(?!\s*[:=\[({])""", text)
    like_a_tree: object = re.search(r"[\[\](){}]|branching", text)
    if isinstance(start, Tree):
        like_a_tree = like_a_tree or not re.search(r"[XOxo×○/]|\.\.", text)
    is_tree = like_a_tree and not has_marks
    kind = Tree if is_tree and not text.startswith("OandX") else OandX
    return (type(start) if isinstance(start, kind) else kind).parse(text)


def _is_plain(rules: GameInfo) -> bool:
    """Do turns alternate, with no dice, in a few random games?"""
    dice = Random(0)
    for _ in range(0 if rules.alternates else 20):
        position = rules.root
        for _ in range(100):
            if not (moves := rules.moves(position)):
                break
            after = frozen(position).play(dice.choice(moves))
            if rules.chances(position) or rules.keeps_turn(position, after):
                return False
            position = after
    return True


def _default_searches(rules: GameInfo) -> list[Search]:
    """The taught searches that can be right about this game."""
    if not _is_plain(rules):
        return [expectiminimax]
    if isinstance(rules.root, Tree):  # A board, or a tree with chance, may be pasted.
        return [*SEARCHES, expectiminimax]
    has_winner = hasattr(rules.root, "winner")
    return [search for search in SEARCHES if has_winner or search is not evaluate]


def _arguments(function: Search, rules: GameInfo, depth: int) -> list[object]:
    """What to pass after the position: see `explore`."""
    settings: dict[str, object] = {
        "depth": depth,
        "maximising": rules.mover(rules.root) not in ("min", "O"),
    }
    fallbacks: dict[str, object] = {"heuristic": rules.heuristic, "table": {}}
    arguments: list[object] = []
    for name, parameter in list(signature(function).parameters.items())[1:]:
        if parameter.kind > parameter.POSITIONAL_OR_KEYWORD:
            break
        lacking = parameter.default is parameter.empty
        if name in settings:
            arguments.append(settings[name])
        elif name in fallbacks and (lacking or parameter.default is None):
            arguments.append(fallbacks[name])
        elif lacking:
            raise ValueError(
                f"explore does not know what to pass as {name}. Give {name} a "
                "default, or use watch, which takes every argument."
            )
        else:
            arguments.append(parameter.default)
    return arguments


class Explorer(Panel):
    """A stepper under its controls."""

    def save(self, path: FilePath, *, step: int | None = None) -> None:
        """Write the stepper that is showing, as the `save` of `watch` does."""
        assert isinstance(self._computed, Stepper)
        self._computed.save(path, step=step)


def explore(
    position: Position,
    functions: Sequence[Search] | None = None,
    *,
    depth: int = 2,
    hide_values: bool = False,
) -> Explorer:
    """Type or paste a position, choose one of the functions, and step through it.

    After the position, a function may ask for `depth`, `maximising`, the game's
    `heuristic` or an empty `table`. Any other parameter needs a default.
    """
    rules = GameInfo(position)
    rules.require_pure_play()
    functions = [functions] if callable(functions) else functions
    functions = list(functions or _default_searches(rules))
    box = ipywidgets.Textarea(
        describe(position),
        description="Position",
        continuous_update=False,
        disabled=not hasattr(position, "parse"),
        rows=min(8, describe(position).count("\n") + 1),
        style=ROOMY,
    ).add_class("ox-typed")
    menu = ipywidgets.Dropdown(
        options=[
            (require_function(function).__code__.co_name, function)
            for function in functions
        ],
        description="Search",
        style=ROOMY,
    )
    slider = ipywidgets.IntSlider(
        depth,
        min=0,
        max=max(depth, 6),
        description="Depth",
        continuous_update=False,
        style=ROOMY,
    )

    def stepper() -> Stepper:
        takes_depth = "depth" in signature(menu.value).parameters
        slider.layout.display = None if takes_depth else "none"
        typed = _read(box.value, position)
        if menu.value is evaluate and not hasattr(typed, "winner"):
            raise ValueError(
                "evaluate needs a board with a winner. Choose another search."
            )
        typed_rules = GameInfo(typed)
        is_pasted_tree = typed is not position and isinstance(typed, Tree)
        if is_pasted_tree and typed_rules.may_have_chance and menu.value in SEARCHES:
            advice = "For those, run explore(tree) in a new cell."
            if expectiminimax in functions:
                advice = "Choose expectiminimax from the menu."
            raise ValueError(f"{menu.label} cannot search chance nodes. {advice}")
        arguments = _arguments(menu.value, typed_rules, slider.value)
        return watch(menu.value, typed, *arguments, hide_values=hide_values)

    show = ipywidgets.Button(description="Show", tooltip="Step through this position")
    show.add_class("ox-show")
    inputs = [box, show, menu] if len(functions) > 1 else [box, show]
    if any("depth" in signature(function).parameters for function in functions):
        inputs.append(slider)
    return Explorer(inputs, stepper)
