"""Reading what calls return: which part is the value, if any is."""

from collections import Counter
from collections.abc import Hashable
from math import isclose, isfinite

from oandx.course.stepper.events import Answer
from oandx.course.stepper.games import Setting
from oandx.course.stepper.listing import is_score
from oandx.course.stepper.visits import Visit
from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX


def close(a: float, b: float) -> bool:
    return isclose(a, b, rel_tol=1e-9, abs_tol=1e-12)


def sign(value: float) -> int:
    return 0 if close(value, 0) else 1 if value > 0 else -1


def number_in(answer: Answer | None, slot: Hashable) -> float | None:
    if answer is None:
        return None
    value = answer.whole if is_score(answer.whole) else answer.parts.get(slot)
    return value if is_score(value) else None


def value_slot(visits: list[Visit]) -> Hashable:
    """Which part of a pair, list, dictionary or object is passed up as the value."""
    answers = [v.call.answer for v in visits[1:] or visits if v.call.answer]
    inner = (v.call.answer for v in visits[1:] or visits if v.children)
    if len({len(answer.parts) for answer in inner if answer}) > 1:
        return None  # Lists that grow are no pairs of a value and a move.
    slots = Counter(s for a in answers for s, part in a.parts.items() if is_score(part))

    def merit(slot: Hashable) -> tuple[int, ...]:
        values = {v: number_in(v.call.answer, slot) for v in visits}
        passed = sum(
            any(values[child] in (value, -value) for child in visit.children)
            for visit, value in values.items()
            if value is not None
        )
        fits = sum(
            bool(value) == bool(visit.outcome)
            for visit, value in values.items()
            if value is not None and visit.outcome is not None
        )
        return slots[slot], passed + fits

    ranked = sorted(slots, key=merit, reverse=True)
    if len(ranked) > 1 and merit(ranked[0]) == merit(ranked[1]):
        return None
    return ranked[0] if ranked else None


def read_scores(visits: list[Visit], slot: Hashable) -> None:
    for visit in visits:
        visit.score = number_in(visit.call.answer, slot)


def read_winners(visits: list[Visit], setting: Setting) -> bool:
    """If the answers are the winner's name or a word for a draw, score them."""
    said = {
        visit: answer.whole
        for visit in visits
        if (answer := visit.call.answer) and (visit.parent or answer.sight is None)
    }
    owners: dict[Hashable, str] = {
        new: visit.mover
        for visit in visits
        if visit.mover and visit.parent and visit.grid
        for old, new in zip(visit.parent.raw or (), visit.raw, strict=False)
        if old != new and is_score(new)
    }
    wins = [(said[visit], visit.winner) for visit in said if visit.winner]
    named = all(win in list(owners.items()) for win in wins)
    # A winner's 1 or -1 is as good as a value, but a winner's 2 is a name.
    if named and any(mark not in (-1, 0, 1) for mark, _ in wins):
        said = {visit: owners.get(mark, str(mark)) for visit, mark in said.items()}
        if all(visit.call.code is not visits[0].call.code for visit in visits[1:]):
            said.pop(visits[0], None)  # It may return a move.
    if len(setting.players) != 2 or not all(isinstance(s, str) for s in said.values()):
        return False
    worth = {name.lower(): 1 - 2 * n for n, name in enumerate(setting.players)}
    words = {str(word).lower() for word in said.values()}
    if not words or len(words - worth.keys()) > 1:
        return False
    for visit, word in said.items():
        visit.score = worth.get(str(word).lower(), 0)
    return bool(words & worth.keys()) or all(
        not visit.outcome for visit in visits if not visit.children
    )


def mark_wins_at_once(visits: list[Visit]) -> None:
    """Some programs test each move for a win, and so never call on a won board."""
    if any(visit.winner for visit in visits):
        return
    open_games = [
        v
        for v in visits
        if isinstance(v.state, OandX | ConnectFour) and v.outcome is None and v.returned
    ]
    can_win = []
    for visit in open_games:
        assert visit.state
        if any(visit.state.play(move).outcome() for move in visit.state.moves()):
            can_win.append(visit)
        elif not visit.children:
            return  # It stops for other reasons too.
    for visit in can_win:
        spent = not visit.children and 0 in visit.call.given
        visit.wins_at_once = bool(visit.score) and not spent


def below(visit: Visit) -> list[float]:
    return [child.score for child in visit.children if child.score is not None]


def parents(visits: list[Visit]) -> list[tuple[Visit, float]]:
    """The visits at which a player chose among values, each with its own."""
    return [
        (visit, visit.score)
        for visit in visits
        if visit.score is not None
        and below(visit)
        and not (visit.chance or visit.wins_at_once)
    ]


def is_passed_up(visit: Visit, score: float) -> bool:
    return any(close(abs(score), abs(value)) for value in below(visit))


def largest_leaf(visits: list[Visit]) -> float:
    """The size of the largest finite value that came from no deeper call."""
    leaves = (abs(v.score or 0) for v in visits if v.wins_at_once or not v.children)
    return max(filter(isfinite, leaves), default=0)


def are_tallies(visits: list[Visit]) -> bool:
    """Do the numbers grow on the way up, as counts do and values never do?"""
    largest = largest_leaf(visits)
    for visit, score in parents(visits):
        if isfinite(score) and abs(score) > largest and not is_passed_up(visit, score):
            # It may be a bound, or where "best so far" started.
            held = visit.call.arguments | visit.children[0].opener.caller_variables
            added = score - sum(below(visit)) in (0, 1)
            if added or score not in [seen.value for seen in held.values()]:
                return True
    return False
