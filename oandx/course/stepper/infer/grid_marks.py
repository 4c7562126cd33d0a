"""A learner's own grid: its marks, players and moves, from how it changes."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from enum import Enum

from oandx.course.stepper.infer.grid_rules import (
    Boards,
    GridRules,
    find_rules,
    table_key,
)
from oandx.course.stepper.marks_in_a_row import GridGame, changes
from oandx.course.stepper.move_numbering import numberings
from oandx.course.stepper.search_tree import SearchNode, SearchTree, Spelling, attempt
from oandx.course.stepper.story import MarkedGrid
from oandx.course.stepper.variable_text import show
from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX
from oandx.games.noughts_grid import LONGEST_SIDE
from oandx.parsing.foreign_boards import Marks, recognise
from oandx.parsing.foreign_layouts import Layout
from oandx.position import Position, other

Held = dict[SearchNode, Sequence[Hashable]]  # The cells as the function holds them.
Naming = tuple[dict[Hashable, str], dict[str, str]]  # Each value's mark; its player.
_LETTERS = {"X": "X", "O": "O"}


def read_grids(tree: SearchTree) -> None:
    held: Held = {node: node.sight.key for node in tree.nodes if node.sight}
    layout, *others = (node.sight.thing for node in tree.nodes if node.sight)
    if any(each.shape != layout.shape for each in others):
        return  # A list of results, say, which grows.
    edges = [(held[n.parent], held[n]) for n in held if n.parent in held]
    stated = tree.told.board is not None
    if edges and not stated and all(before == after for before, after in edges):
        return
    lettered = _lettered(held, layout.shape, tree.told.marks)
    if naming := lettered or _placed(held):
        boards = {n: "".join(naming[0].get(c, ".") for c in held[n]) for n in held}
        if max(layout.shape) <= LONGEST_SIDE and _is_played_on(tree, boards):
            _read_game(tree, boards, naming, layout)
            return
    if stated or edges and (lettered or isinstance(layout.keys[0], tuple)):
        tree.has_board = True
        for node, cells in held.items():
            node.grid = MarkedGrid(tuple(map(_sign, cells)), layout.shape)


def _sign(cell: Hashable) -> str:
    if isinstance(cell, str | None):
        return (cell or "").strip() or "."
    return show(cell.name if isinstance(cell, Enum) else cell).strip('"')


def _lettered(held: Held, shape: tuple[int, ...], marks: Marks | None) -> Naming | None:
    """The values that are X and O, by their letters or as `marks` says."""
    owners: dict[Hashable, str] = {}
    for cells in dict.fromkeys(held.values()):
        if {*cells} <= owners.keys():
            continue
        rows = [cells[n : n + shape[-1]] for n in range(0, len(cells), shape[-1])]
        if not (board := recognise(rows, marks)):
            return None
        owners |= zip(cells, board.cells, strict=True)
    return (owners, _LETTERS) if {*owners.values()} - {"."} else None


def _placed(held: Held) -> Naming | None:
    """Two other values that are put on the board by turns."""
    put = {
        node: (held[node.parent][changed[0]], held[node][changed[0]])
        for node in held
        if node.parent in held
        and len(changed := changes(held[node.parent], held[node])) == 1
    }
    values = list(dict.fromkeys(new for _, new in put.values()))
    turns = [put[n][1] != put[n.parent][1] for n in put if n.parent in put]
    if len(values) == 1 and not turns:  # One move was left: the rest must tell.
        node, (blank, _) = next(iter(put.items()))
        assert node.parent
        tally = Counter(cell for cell in held[node.parent] if cell != blank)
        even = len(tally) == 2 and max(tally.values()) - min(tally.values()) < 2
        if even and len(held[node]) in (9, 42):
            values, turns = list(dict.fromkeys([*values, *tally])), [True]
    # The other cells are all blank, or else each shows its own number.
    rest = [cell for cell in next(iter(held.values())) if cell not in values]
    if len(values) != 2 or not any(turns) or 1 < len({*rest}) < len(rest):
        return None
    values.sort(key=lambda value: _sign(value) == "O")  # An Enum may name them.
    names = [s if s[0].isalpha() else f"player {s}" for s in map(_sign, values)]
    return dict(zip(values, "XO", strict=True)), dict(zip("XO", names, strict=True))


def _placing(node: SearchNode, boards: Boards) -> tuple[int, str] | None:
    """The one cell that changed on the way here, and its new mark."""
    if node.parent not in boards:
        return None
    changed = changes(boards[node.parent], cells := boards[node])
    single = len(changed) == 1 and cells[changed[0]] != "."
    return (changed[0], cells[changed[0]]) if single else None


def _is_played_on(tree: SearchTree, boards: Boards) -> bool:
    """Do two players, each with a mark, as a rule add one mark a call?

    Not if pieces move or turn over, if the players share their marks, or if each call
    makes the move that it is handed.
    """
    firsts, shared = [], not {*"XO"} <= {*"".join(boards.values())}
    for node, cells in boards.items():
        below = [boards[child] for child in node.children]
        if len(below) > 1 and len(set(below)) == 1 or cells in below[:1]:
            return False
        firsts += [[cells[n] for n in changes(cells, after)] for after in below[:1]]
        # A chooser with no search may try the opponent's mark, to see what to block.
        marks = {put[1] for c in node.children if (put := _placing(c, boards))}
        shared |= len(marks) > 1 and bool(tree.trace.recursive)
    if shared and tree.told.rules is None:
        return False
    return 2 * firsts.count(["."]) >= len(firsts)


def _read_game(
    tree: SearchTree, boards: Boards, naming: Naming, layout: Layout
) -> None:
    (owners, names), rules = naming, find_rules(tree, boards, layout.shape)
    boards = {node: rules.stand_up(cells) for node, cells in boards.items()}
    tree.has_board, tree.players = True, tuple(names.values())
    tree.line, tree.falls = rules.line, rules.game.falls
    tree.spellings = _spellings(tree, layout, rules)
    signs = {"X": "X", "O": "O", ".": "."}
    if names != _LETTERS:
        signs |= {mark: _sign(value) for value, mark in owners.items()}
    gap = " " if any(len(sign) > 1 for sign in signs.values()) else ""
    width = rules.game.shape[-1]
    for node, cells in boards.items():
        game = replace(rules.game, cells=cells)
        if came := _placing(node, boards):
            node.move, node.mover = game.move_to(came[0]), names[came[1]]
            node.move_name = str(node.move)
        turn = _turn(node, boards, game)
        node.cells, node.key = cells, table_key(cells)
        node.player = names.get(turn, "")
        if rules.knows_moves or not game.free:
            over = rules.line and game.line_owners
            node.moves = {move: str(move) for move in game.free if not over}
        if rules.line and turn and len(game.line_owners) < 2:
            game = replace(game, player=turn)
            node.outcome = game.outcome()
            node.state = game if rules.knows_moves else None
        node.grid = MarkedGrid(tuple(signs[mark] for mark in cells), game.shape)
        rows = (node.grid.cells[n : n + width] for n in range(0, len(cells), width))
        node.text = "/".join(map(gap.join, rows))
        if names == _LETTERS and (rules.line or rules.is_usual):
            node.position = attempt(_as_ours, node, game, turn)


def _turn(node: SearchNode, boards: Boards, game: GridGame) -> str:
    """The mark of the player to move, if anything shows it."""
    came, lead = _placing(node, boards), game.cells.count("X") - game.cells.count("O")
    clues = [
        *(put[1] for child in node.children if (put := _placing(child, boards))),
        *([other(came[1])] if came else []),
        *({1: "O", -1: "X"}.get(lead, "")),
        *map(other, sorted(game.line_owners)),
    ]
    return clues[0] if clues else ""


def _as_ours(node: SearchNode, game: GridGame, turn: str) -> Position | None:
    """The same board as one of our positions, which draw themselves better."""
    position: Position
    if node.parent and node.parent.position and node.mover:
        position = node.parent.position.play(node.move)
    elif not game.falls:
        player = turn or None
        position = OandX.parse(game.cells, player=player, k=game.k, shape=game.shape)
    else:
        position = ConnectFour.parse(node.text.split("/"))
    assert isinstance(position, OandX | ConnectFour)
    same = "".join(position.cells) == game.cells and turn in ("", position.player)
    agrees = bool(position.outcome()) == bool(game.line_owners)
    return position if same and agrees else None


def _spellings(tree: SearchTree, layout: Layout, rules: GridRules) -> list[Spelling]:
    """The ways in which it may write a move, the board's own keys first."""
    game, told = rules.game, tree.told.numbering
    ways = [told] if told else numberings(layout.shape, layout.keys)
    ways.sort(key=lambda way: way.names != tuple(layout.keys))
    named = [[way.names[cell] for cell in rules.order] for way in ways]
    if game.falls and not told:
        columns = [game.move_to(cell) for cell in range(len(rules.order))]
        named[:0] = [[column - 1 for column in columns], [*columns]]
    return [{name: game.move_to(n) for n, name in enumerate(each)} for each in named]
