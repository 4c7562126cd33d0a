"""Writing on each node what it returned, and what that amounts to."""

from oandx.course.stepper.answers import close, is_passed_up
from oandx.course.stepper.choices import named_beside
from oandx.course.stepper.listing import is_score
from oandx.course.stepper.reading import Reading
from oandx.course.stepper.visits import Visit
from oandx.course.stepper.windows import window_in
from oandx.course.words import shorten
from oandx.support.game_info import move_key


def settle(reading: Reading, visit: Visit) -> None:
    """Fill in what the visit returned. Its children are already settled."""
    answer = (visit.call if visit.parent else visit.opener).answer
    if answer is None:
        return
    view, score = reading.view, visit.score
    visit.value_text = shorten(answer.text, 14 if reading.setting.has_board else 30)
    tried = [move_key(child.move) for child in visit.children]
    if (
        visit.children
        and not visit.wins_at_once
        and all(child.mover for child in visit.children)
    ):
        moves = visit.moves or {}
        visit.skipped = [name for key, name in moves.items() if key not in tried]
    visit.best = _best(reading, visit)
    if not visit.parent and reading.choice:
        visit.best = reading.choice
        if not answer.sight:
            visit.value_text = f"move {reading.choice.move_name}"
    if score is None or reading.by_name or not (visit.parent or reading.root_is_value):
        return
    if not reading.are_values:
        visit.value = score if is_score(answer.whole) else None
        return
    visit.value, visit.value_text = score, reading.written(score)
    if view:
        visit.whose, visit.negated = view.whose(visit), view.negates(visit)
    if visit.window and visit.window[0] <= visit.window[1]:
        _settle_window(reading, visit, score, *visit.window)


def _settle_window(
    reading: Reading, visit: Visit, score: float, low: float, high: float
) -> None:
    names = reading.window_names.get(visit.call.code)
    last = window_in(visit.call.last_variables, names)
    closed = bool(last and last[0] >= last[1] and visit.children)
    outside = score >= high or score <= low
    visit.cut_off = bool(visit.skipped) and (closed or outside)
    clamped = bool(visit.children) and not is_passed_up(visit, score)
    if reading.view and (expected := reading.view.expected(visit)) is not None:
        clamped = not close(score, expected)
    unsure = visit.skipped or closed and visit.moves is None or visit.remembered
    if outside and (unsure or clamped and not visit.chance or _doubt_below(visit)):
        visit.bound = "≥" if score >= high else "≤"


def _doubt_below(visit: Visit) -> bool:
    return any(c.skipped or c.bound or _doubt_below(c) for c in visit.children)


def _best(reading: Reading, visit: Visit) -> Visit | None:
    """The first child whose answer was passed up to this visit."""
    if visit.chance or visit.score is None or not reading.are_values:
        return None
    score = visit.score
    if reading.view:
        found = [c for c in visit.children if reading.view.passed_up(c) == score]
    else:
        found = [c for c in visit.children if c.score == score]
        found = found or [c for c in visit.children if c.score == -score]
    # Among equals, a move that was returned beside the value says which.
    named = named_beside(visit, reading.slot, reading.setting)
    return next((child for child in named + found if child in found), None)
