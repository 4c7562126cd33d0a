"""Which calls are shown, and which of those are a new node of the tree."""

from collections import Counter
from collections.abc import Callable

from oandx.course.stepper.call_tree import Call, Event, Sight, Trace
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.search_tree import Addresses, SearchNode, SearchTree


def grow(trace: Trace, told: Convention, addresses: Addresses) -> SearchTree:
    """The tree, if the board is kept at these addresses. With none, there is none."""
    boards: dict[Call | None, Sight | None] = {None: None}
    moved = set()
    for call in trace.calls:
        above = boards[trace.caller_of.get(call)]
        sight = boards[call] = call.before.get(addresses.get(call.routine, ())) or above
        if call is not trace.root and sight and (not above or sight.key != above.key):
            moved.add(call)
    searching = trace.recursive & {call.routine for call in moved} or trace.recursive
    if searching:
        shown = _shown(trace, lambda call: call.routine in searching)
    else:
        shown = _shown(trace, _valuers(trace, moved).__contains__)

    tree = SearchTree(trace, told, {}, [], [], addresses)
    for call in shown:
        caller = trace.caller_of.get(call)
        parent = tree.node_of[caller] if caller else None
        if caller and parent:
            if not parent.sight and sum(c in shown for c in caller.children) == 1:
                parent.sight = boards[call]  # The first call only sets the board up.
                moved.discard(call)
            if call not in moved and _stays(tree, call, caller):
                tree.node_of[call] = parent
                continue
        node = tree.node_of[call] = SearchNode(parent=parent, opener=call, call=call)
        node.caller, node.sight = caller, boards[call]
        node.sight_after = call.after.get(addresses.get(call.routine, ()))
        tree.nodes.append(node)
        if parent:
            node.ply = parent.ply + 1
            parent.children.append(node)
    _choose_calls(tree)
    _list_steps(tree, trace.root)
    return tree


def _valuers(trace: Trace, moved: set[Call]) -> set[Call]:
    """With no recursion, the calls of the helper that sees the most boards."""
    tally = Counter(call.routine for call in reversed(trace.calls) if call in moved)
    best = [routine for routine, _ in tally.most_common(1)]
    return {call for call in moved if call.routine in best}


def _shown(trace: Trace, searches: Callable[[Call], bool]) -> dict[Call, None]:
    """The calls that search or never end, and those that lead to them, in order."""
    kept: set[Call | None] = {trace.root}
    for call in reversed(trace.calls):
        caller = trace.caller_of.get(call)
        unfinished = call.answer is None and caller and caller.answer is None
        if call in kept or searches(call) or unfinished:
            kept |= {call, caller}
    return dict.fromkeys(call for call in trace.calls if call in kept)


def _stays(tree: SearchTree, call: Call, caller: Call) -> bool:
    """Is this call more work on its caller's node?"""
    above: Call | None = caller
    while above and tree.node_of[above] is tree.node_of[caller]:
        if above.routine == call.routine:
            return False
        above = tree.trace.caller_of.get(above)
    return bool(tree.addresses) or call.code in caller.routine[1:2] and _wraps(caller)


def _wraps(call: Call) -> bool:
    """Is this a decorator's call, which hands on what it was given?"""
    if len(call.routine) != 2 or len(call.children) != 1:
        return False
    given, handed = (
        ", ".join(seen.text for seen in each.arguments.values())
        for each in (call, call.children[0])
    )
    return given == handed or given.startswith(f"({handed}"[:30])


def _choose_calls(tree: SearchTree) -> None:
    """Of calls nested on one node, take the innermost that every node has."""
    chains = {}
    for node in tree.nodes:
        chain = chains[node] = [node.opener]
        while True:
            below = [call for call in chain[-1].children if call in tree.node_of]
            if len(below) != 1 or tree.node_of[below[0]] is not node:
                break
            chain.append(below[0])
    later = tree.nodes[1:]
    routines = [{call.routine for call in chains[n]} for n in later if n.returned]
    everywhere = set.intersection(*routines) if routines else set()
    openers = {node.opener.routine for node in later}
    for node, chain in chains.items():
        common = [call for call in chain if call.routine in everywhere]
        usual = [call for call in chain if call.routine in openers]
        node.call = common[-1] if common else usual[0] if usual else chain[0]


def _list_steps(tree: SearchTree, call: Call) -> None:
    node = tree.node_of[call]
    if call is node.opener:
        node.entered = len(tree.steps)
    for item in call.history:
        if isinstance(item, Event):
            tree.steps.append((call, item))
        elif item in tree.node_of:
            _list_steps(tree, item)
    if call.answer and call is (node.call if node.parent else node.opener):
        node.left = len(tree.steps) - 1
