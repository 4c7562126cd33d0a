"""From calls to a tree: which variable is the board, and which calls are a new node."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from oandx.course.stepper.events import Call, Place, Routine, Sight, Trace
from oandx.course.stepper.listing import is_method
from oandx.course.stepper.story import StoryNode, Window
from oandx.position import Move, Position

Places = dict[Routine, Place]


@dataclass(eq=False, repr=False, kw_only=True)
class Visit(StoryNode):
    """A node, with the working from which its facts are found."""

    parent: "Visit | None" = None
    children: list["Visit"] = field(default_factory=list)  # type: ignore[assignment]
    opener: Call  # The outermost call here,
    call: Call  # and the one whose answer is this node's value.
    ply: int = 0
    sight: Sight | None = None
    sight_after: Sight | None = None
    raw: Any = None  # The key of `sight`, before a grid's marks are read.

    # What the rules say, where they are known.
    mover: str = ""  # Who made the move that led here.
    moves: dict[Move, str] | None = None  # The legal moves' keys, and their names.
    outcome: float | None = None  # For `player`.
    winner: str = ""
    state: Position | None = None  # A position that can be solved.
    key: Any = None  # Shared with positions that a table may take for the same.

    score: float | None = None  # The value, or a number that stands for "X" or "draw".
    wins_at_once: bool = False  # Does it value a winning move without a call for it?
    window: Window | None = None  # On entry.

    @property
    def returned(self) -> bool:
        return self.call.answer is not None


def _recursive(trace: Trace) -> set[Routine]:
    # A method may only seem to call itself, by using another class's of the same name.
    functions = {each for each in trace.may_recurse if not is_method(each[0])}
    return trace.recursive | functions if trace.recursive else trace.may_recurse


def candidate_places(trace: Trace, board: str | None) -> Iterator[Places]:
    """Where each function may keep the board, the likeliest reading first."""
    found: dict[tuple[Routine, Place], list[Sight]] = defaultdict(list)
    given = set()
    for call in trace.calls:
        for place, sight in call.before.items():
            found[call.routine, place].append(sight)
            if place[0] in call.arguments:
                given.add((call.routine, place))
    variety = {where: len({s.key for s in sights}) for where, sights in found.items()}
    recursive, first = _recursive(trace), trace.calls[0].routine

    def form(where: tuple[Routine, Place]) -> object:
        sight = found[where][0]
        return sight.thing.shape if sight.kind == "grid" else sight.kind

    def rank(where: tuple[Routine, Place]) -> tuple[object, ...]:
        return (
            board is not None and is_called(where[1], board),
            variety[where] > 1,
            form(where) == "position",
            where in given,
            where[0] in recursive,
            variety[where],
        )

    ranked = sorted(found, key=rank, reverse=True)
    for main in ranked:
        if board is not None and not is_called(main[1], board):
            return
        places = {main[0]: main[1]}
        for where in ranked:
            fits = where in given or where[1] == main[1] or variety[where] > 1
            if form(where) == form(main) and (fits or where[0] == first):
                places.setdefault(*where)
        yield places


def is_called(place: Place, name: str) -> bool:
    """Does "board", "self.board" or "self" name this place?"""
    parts = ".".join(str(part) for part in place if part is not None)
    return f".{name}." in f".{parts}."


def grow(trace: Trace, places: Places) -> dict[Call, Visit]:
    """The node of each call that is shown. With no places, there is no board."""
    calls = trace.calls
    boards: dict[Call | None, Sight | None] = {None: None}
    moved = set()
    for call in calls:
        above = boards[call.caller]
        sight = boards[call] = call.before.get(places.get(call.routine, ())) or above
        if call.caller and sight and (not above or sight.key != above.key):
            moved.add(call)
    recursive = _recursive(trace)
    if not places:
        shown = _shown(calls, lambda call: call.routine in recursive)
    elif searching := recursive & {call.routine for call in moved}:
        shown = _shown(calls, lambda call: call.routine in searching)
    elif recursive:
        shown = _shown(calls, lambda call: call.routine in recursive)
    else:
        shown = _shown(calls, _valuers(calls, moved).__contains__)

    visits: dict[Call, Visit] = {}
    for call in shown:
        parent = visits[call.caller] if call.caller else None
        if parent and not parent.sight and _is_only_call(call, shown):
            parent.sight = boards[call]  # The first call only sets the board up.
            moved.discard(call)
        if parent and call not in moved and _stays(call, visits, bool(places)):
            visits[call] = parent
            continue
        visit = visits[call] = Visit(parent=parent, opener=call, call=call)
        visit.sight = boards[call]
        visit.raw = visit.sight and visit.sight.key
        visit.sight_after = call.after.get(places.get(call.routine, ()))
        if parent:
            visit.ply = parent.ply + 1
            parent.children.append(visit)
    _choose_calls(visits)
    return visits


def _valuers(calls: list[Call], moved: set[Call]) -> set[Call]:
    """With no recursion, the calls of the helper that sees the most boards."""
    tally = Counter(call.routine for call in reversed(calls) if call in moved)
    best = [routine for routine, _ in tally.most_common(1)]
    return {call for call in moved if call.routine in best}


def _shown(calls: list[Call], searches: Callable[[Call], bool]) -> dict[Call, None]:
    kept: set[Call | None] = {calls[0]}
    for call in reversed(calls):
        if call in kept or searches(call) or call.answer is None:
            kept |= {call, call.caller}
    return dict.fromkeys(call for call in calls if call in kept)


def _is_only_call(call: Call, shown: dict[Call, None]) -> bool:
    siblings = call.caller.children if call.caller else []
    return not any(each in shown and each is not call for each in siblings)


def _stays(call: Call, visits: dict[Call, Visit], has_board: bool) -> bool:
    """Is this call more work on its caller's node?"""
    assert call.caller
    above: Call | None = call.caller
    while above and visits[above] is visits[call.caller]:
        if above.routine == call.routine:
            return False
        above = above.caller
    return has_board or call.code in call.caller.routine[1:2] and _wraps(call.caller)


def _wraps(call: Call) -> bool:
    """Is this a decorator's call, which hands on what it was given?"""
    if len(call.routine) != 2 or len(call.children) != 1:
        return False
    given, handed = (
        ", ".join(seen.text for seen in each.arguments.values())
        for each in (call, call.children[0])
    )
    return given == handed or given.startswith(f"({handed}"[:30])


def _choose_calls(visits: dict[Call, Visit]) -> None:
    """Of calls nested on one node, take the innermost that every node has."""
    chains = {}
    for visit in dict.fromkeys(visits.values()):
        chain = chains[visit] = [visit.opener]
        while True:
            below = [call for call in chain[-1].children if call in visits]
            if len(below) != 1 or visits[below[0]] is not visit:
                break
            chain.append(below[0])
    routines = [
        {call.routine for call in chain}
        for visit, chain in chains.items()
        if visit.parent and visit.returned
    ]
    everywhere = set.intersection(*routines) if routines else set()
    openers = {visit.opener.routine for visit in chains if visit.parent}
    for visit, chain in chains.items():
        common = [call for call in chain if call.routine in everywhere]
        usual = [call for call in chain if call.routine in openers]
        visit.call = common[-1] if common else usual[0] if usual else chain[0]
