"""Finding the board in a run, or else what to write on each node."""

from oandx.course.stepper.events import Call, Trace
from oandx.course.stepper.games import Setting, read_chess, read_positions
from oandx.course.stepper.grids import read_grids
from oandx.course.stepper.listing import show
from oandx.course.stepper.visits import Places, Visit, candidate_places, grow, is_called
from oandx.parsing.foreign_boards import Marks

MOST_READINGS = 8


def find_board(
    trace: Trace, board: str | None, marks: Marks | None
) -> tuple[dict[Call, Visit], Setting, Places]:
    """Each call's node, the game, and where each function keeps the board."""
    if board is not None:
        _require_variable(trace, str(board))
    tried: list[Places] = []
    fallback = None
    for places in candidate_places(trace, board):
        if places in tried or len(tried) == MOST_READINGS:
            continue
        tried.append(places)
        visit_of = grow(trace, places)
        visits = list(dict.fromkeys(visit_of.values()))
        sights = [visit.sight for visit in visits if visit.sight]
        if not sights:
            continue
        if sights[0].kind == "grid":
            setting = read_grids(visits, marks, board is not None)
        else:
            read = read_chess if sights[0].kind == "chess" else read_positions
            setting = read(visits)
        if setting and setting.players and any(visit.mover for visit in visits):
            return visit_of, setting, places
        if setting:
            fallback = fallback or (visit_of, setting, places)
    return fallback or (grow(trace, {}), Setting(), {})


def _require_variable(trace: Trace, board: str) -> None:
    names: dict[str, None] = {}
    for call in trace.calls:
        if any(is_called(place, board) for place in call.before):
            return
        names |= dict.fromkeys([*call.arguments, *call.shared])
    if board not in names:
        raise ValueError(
            f"board must be the name of a variable, in quotes, and cannot be "
            f"{show(board)}. The function has: {', '.join(names) or 'none'}."
        )


def write_calls(visits: list[Visit], board: str | None) -> None:
    """Give a node with no board its call's arguments, less any long constant."""
    texts: dict[str, set[str]] = {}
    for visit in visits:
        for name, seen in (visit.call.shared | visit.call.arguments).items():
            texts.setdefault(name, set()).add(seen.text)
    changing = {name for name in texts if len(texts[name]) > 1}
    for visit in visits:
        call = visit.call
        shown = ", ".join(
            seen.text
            if name in changing or len(seen.text) < 6 or len(visits) == 1
            else "…"
            for name, seen in call.arguments.items()
        )
        text = f"{call.code.co_name}({shown.replace('…, …', '…')})"
        if not changing.intersection(call.arguments):
            text += "".join(
                f" with {name} = {seen.text}"
                for name, seen in call.shared.items()
                if name in changing
            )
        named = (call.shared | call.arguments).get(board or "")
        visit.text = visit.text or (named.text if named else text)
