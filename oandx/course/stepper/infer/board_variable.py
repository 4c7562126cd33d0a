"""Which variable is the board: the one whose changes can be read as moves."""

from collections import defaultdict
from collections.abc import Iterator

from oandx.course.stepper.call_tree import Address, Routine, Sight, Trace
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.infer.grid_marks import read_grids
from oandx.course.stepper.infer.position_facts import read_chess, read_positions
from oandx.course.stepper.infer.shown_calls import grow
from oandx.course.stepper.search_tree import Addresses, SearchTree
from oandx.course.stepper.variable_text import show

_MOST_TRIED = 8
_READERS = {"grid": read_grids, "chess": read_chess, "position": read_positions}


def find_board(trace: Trace, told: Convention) -> SearchTree:
    """The tree of the first board on which moves are seen, or else of the likeliest."""
    if told.board is not None:
        _require_variable(trace, str(told.board))
    tried: list[Addresses] = []
    found = None
    for addresses in _candidates(trace, told.board):
        if addresses in tried or len(tried) == _MOST_TRIED:
            continue
        tried.append(addresses)
        tree = grow(trace, told, addresses)
        if sight := next((node.sight for node in tree.nodes if node.sight), None):
            _READERS[sight.kind](tree)
        if tree.players and any(node.mover for node in tree.nodes):
            found = tree
            break
        if tree.has_board:
            found = found or tree
    found = found or grow(trace, told, {})
    _write_calls(found)
    for node in found.nodes if len(found.players) == 2 else ():
        node.opponent = found.players[node.player == found.players[0]]
    return found


def _candidates(trace: Trace, board: str | None) -> Iterator[Addresses]:
    """Where each function may keep the board, the likeliest reading first."""
    found: dict[tuple[Routine, Address], list[Sight]] = defaultdict(list)
    given = set()
    for call in trace.calls:
        for address, sight in call.before.items():
            found[call.routine, address].append(sight)
            if address[0] in call.arguments:
                given.add((call.routine, address))
    variety = {where: len({s.key for s in sights}) for where, sights in found.items()}

    def form(where: tuple[Routine, Address]) -> object:
        sight = found[where][0]
        return sight.thing.shape if sight.kind == "grid" else sight.kind

    def rank(where: tuple[Routine, Address]) -> tuple[object, ...]:
        return (
            board is not None and _is_called(where[1], board),
            variety[where] > 1,
            form(where) == "position",
            where in given,
            where[0] in trace.recursive,
            variety[where],
        )

    ranked = sorted(found, key=rank, reverse=True)
    for main in ranked:
        if board is not None and not _is_called(main[1], board):
            return
        addresses = {main[0]: main[1]}
        for where in ranked:
            fits = where in given or where[1] == main[1] or variety[where] > 1
            if form(where) == form(main) and (fits or where[0] == trace.root.routine):
                addresses.setdefault(*where)
        yield addresses


def _is_called(address: Address, name: str) -> bool:
    """Does "board", "self.board" or "self" name this address?"""
    parts = ".".join(str(part) for part in address if part is not None)
    return f".{name}." in f".{parts}."


def _require_variable(trace: Trace, board: str) -> None:
    names: dict[str, None] = {}
    for call in trace.calls:
        if any(_is_called(address, board) for address in call.before):
            return
        names |= dict.fromkeys([*call.arguments, *call.shared])
    if board not in names:
        raise ValueError(
            f"board must be the name of a variable, in quotes, and cannot be "
            f"{show(board)}. The function has: {', '.join(names) or 'none'}."
        )


def _write_calls(tree: SearchTree) -> None:
    """Give a node with no board its call's arguments, less any long constant."""
    texts: dict[str, set[str]] = defaultdict(set)
    for node in tree.nodes:
        for name, seen in (node.call.shared | node.call.arguments).items():
            texts[name].add(seen.text)
    changing = {name for name in texts if len(texts[name]) > 1}
    for node in (node for node in tree.nodes if not node.text):
        call = node.call
        shown = ", ".join(
            seen.text
            if name in changing or len(seen.text) < 6 or len(tree.nodes) == 1
            else "…"
            for name, seen in call.arguments.items()
        )
        node.text = f"{call.code.co_name}({shown.replace('…, …', '…')})"
        if not changing.intersection(call.arguments):
            node.text += "".join(
                f" with {name} = {seen.text}"
                for name, seen in call.shared.items()
                if name in changing
            )
        if named := (call.shared | call.arguments).get(tree.told.board or ""):
            node.text = named.text
