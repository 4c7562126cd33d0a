"""What the numeric arguments are for, from how they change from call to call."""

from collections import defaultdict
from itertools import permutations
from math import inf

from oandx.course.stepper.search_tree import SearchNode, SearchTree, numbers_given
from oandx.course.stepper.story import Window


def find_window(tree: SearchTree) -> None:
    """The two arguments that start infinite, or close in on values already found."""
    told, nodes = tree.told.window, _searching(tree)
    given = {node: numbers_given(node.call) for node in nodes}
    if told:
        names = {node: told for node in nodes if {*told} <= given[node].keys()}
        _set_window(tree, names)
        return
    # Functions that call each other may differ in what comes first, so count back.
    for low, high in permutations(range(-max(map(len, given.values())), 0), 2):
        names = {
            node: (list(numbers)[low], list(numbers)[high])
            for node, numbers in given.items()
            if len(numbers) >= -min(low, high)
        }
        windows = {n: (given[n][a], given[n][b]) for n, (a, b) in names.items()}
        if next(iter(windows.values())) == (-inf, inf) or _closes_in(windows):
            _set_window(tree, names)
            return


def _set_window(tree: SearchTree, names: dict[SearchNode, tuple[str, str]]) -> None:
    for node, (low, high) in names.items():
        node.window = node.call.arguments[low].value, node.call.arguments[high].value
        tree.window_names[node.call.code] = low, high


def _searching(tree: SearchTree) -> list[SearchNode]:
    """The nodes, less a first whose function is there only to start the search."""
    root, *rest = tree.nodes
    kinds = {(node.call.code, len(numbers_given(node.call))) for node in rest}
    alike = any(
        c is root.call.code or n == len(numbers_given(root.call)) > 1 for c, n in kinds
    )
    return tree.nodes if alike or not rest else rest


def _closes_in(windows: dict[SearchNode, Window]) -> bool:
    narrowed = False
    for node, (low, high) in windows.items():
        if low > high:
            return False
        if node.parent not in windows:
            continue
        floor, ceiling = windows[node.parent]
        earlier = node.parent.children[: node.parent.children.index(node)]
        found = {abs(child.score) for child in earlier if child.score is not None}
        nests = [
            outer
            for outer in ((floor, ceiling), (-ceiling, -floor))
            if outer[0] <= low and high <= outer[1]
        ]
        if not nests:
            return False
        if (low, high) not in nests:
            new = {abs(low), abs(high)} - {abs(floor), abs(ceiling)}
            if not found or new and not new & found:
                return False
            narrowed = True
    return narrowed


def find_counters_and_bounds(tree: SearchTree) -> None:
    """A counter changes by one with each move. A bound differs between siblings."""
    given = {node: numbers_given(node.call) for node in tree.nodes}
    steps: dict[str, set[float]] = defaultdict(set)
    for parent in tree.nodes:
        for child in parent.children:
            for name, value in given[child].items():
                if abs(value) == inf or given[parent.children[0]].get(name) != value:
                    tree.bounds.add(name)
                # A first call that only starts the search may count in its own way.
                if name in given[parent] and (parent.parent or tree.recurses):
                    steps[name].add(value - given[parent][name])
    tree.counters = {name for name, seen in steps.items() if seen in ({1}, {-1})}
