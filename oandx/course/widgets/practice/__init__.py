"""Practice: the student does the search by hand, and is checked at every step."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from inspect import signature
from itertools import islice
from random import Random

from oandx.course.drawing.draw import as_position
from oandx.course.stepper.story import Story
from oandx.course.stepper.watch import story_of
from oandx.course.widgets.practice.page import Practice
from oandx.course.widgets.practice.similar_positions import (
    boards_like,
    starters,
    trees_like,
)
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.position import Position, TooBig, require_count
from oandx.support.game_info import GameInfo

FRESH = 20
MOST_NODES = 80
_MOST_STEPS = 4000
_MOST_TRIES = 120
_USUAL_DEPTH = 2

Search = Callable[..., object]


def practise(search: Search, position: object = None, *, seed: int = 0) -> Practice:
    """Do `search(position)` by hand, and then on other trees like it.

    With no position, it chooses one. A search that needs two more arguments gets a
    depth of 2 and the game's heuristic, as `lookahead` does.
    """
    if not callable(search):
        raise TypeError("The search comes first, as in practise(negamax, board).")
    require_count("seed", seed)
    rng = Random(int(seed))
    run = partial(_story, search)
    first = (
        _first_that_suits(run, rng) if position is None else run(as_position(position))
    )
    model = first
    if not isinstance(first.root.position, OandX | Tree):
        with suppress(ValueError):
            model = _first_that_suits(run, rng)
    return Practice([first, *islice(_others_like(model, run, rng), FRESH)])


def _story(search: Search, position: Position) -> Story:
    args: tuple[object, ...] = ()
    try:
        signature(search).bind(position)
    except TypeError:
        rules = GameInfo(position)
        if "maximising" in signature(search).parameters:
            args = (rules.mover(position) != "min",)
        else:
            args = _USUAL_DEPTH, rules.heuristic
    story = story_of(search, [position, *args], limit=_MOST_STEPS)
    if len(story.nodes) > MOST_NODES:
        raise TooBig(
            f"That search has over {MOST_NODES} nodes, which is too many to do by "
            "hand. Start from a later position or a smaller tree."
        )
    if trouble := story.notice or "".join(f.sentence for f in story.faults[:1]):
        raise ValueError(f"Fix this search first. watch shows the mistake. {trouble}")
    if not story.root.children:
        raise ValueError("This search tries no moves here, so there is nothing to do.")
    return story


def _first_that_suits(run: Callable[[Position], Story], rng: Random) -> Story:
    tree, small, larger = starters(rng)
    try:
        story = run(tree)
    except ValueError:
        return run(small)
    # A tree has no heuristic, and a small board leaves little to guess at.
    return run(larger) if any(node.guess for node in story.nodes) else story


def _others_like(
    model: Story, run: Callable[[Position], Story], rng: Random
) -> Iterator[Story]:
    """Runs of about the model's size, which skip something if it does."""

    def size(story: Story) -> int:
        return sum(node.visited for node in story.nodes)

    def skips(story: Story) -> bool:
        return any(node.skipped for node in story.nodes)

    start = model.root.position
    if not isinstance(start, OandX | Tree):
        return
    like: Iterator[Position] = (
        trees_like(start, rng) if isinstance(start, Tree) else boards_like(start, rng)
    )
    seen: set[Position] = {start}
    spare = []
    for position in islice(like, _MOST_TRIES):
        if position in seen:
            continue
        seen.add(position)
        with suppress(ValueError):
            story = run(position)
            if 0.6 <= size(story) / size(model) <= 1.4 and skips(story) >= skips(model):
                yield story
            else:
                spare.append(story)
    yield from sorted(spare, key=lambda story: abs(size(story) - size(model)))
