"""What the rules say of each node, for a position or a `chess.Board`."""

from typing import Any

from oandx.course.stepper.search_tree import SearchNode, SearchTree, attempt
from oandx.course.stepper.variable_snapshots import key_of
from oandx.course.words import describe
from oandx.position import Move
from oandx.support.game_info import GameInfo, move_key
from oandx.support.object_state import frozen


def read_positions(tree: SearchTree) -> None:
    first = next(node.sight for node in tree.nodes if node.sight)
    if not (game := attempt(GameInfo, first.thing)):
        return
    for node in tree.nodes:
        if not node.sight:
            continue
        node.position = node.state = node.sight.thing
        if (parent := node.parent) and parent.position is not None:
            tried = [move_key(child.move) for child in parent.children if child.mover]
            for move in moves_between(game, parent.position, node.position, tried):
                _set_move(game, parent, node, move)
        _ask_rules(game, node)
    players = dict.fromkeys(node.player for node in tree.nodes if node.player)
    if len(players) < 2:
        players |= dict.fromkeys(attempt(lambda: game.players) or ())
    tree.game = game
    _finish(tree, tuple(players))


def read_chess(tree: SearchTree) -> None:
    from oandx.games.chess import Chess

    game = GameInfo(Chess())
    for node in tree.nodes:
        if not node.sight:
            continue
        board, parent = node.sight.thing, node.parent
        node.text, node.position = board.fen(), attempt(Chess.parse, board.fen())
        if parent and parent.sight and board.move_stack:
            before, move = parent.sight.thing.copy(), board.peek()
            if move in (parent.moves or ()):
                before.push(move)
                if before.fen() == node.text:
                    _set_move(game, parent, node, move)
        if node.position:
            _ask_rules(game, node)
    _finish(tree, ("white", "black"))


def _finish(tree: SearchTree, players: tuple[str, ...]) -> None:
    tree.has_board, tree.players = True, players
    tree.spellings = [{move: move for node in tree.nodes for move in node.moves or ()}]


def _ask_rules(game: GameInfo, node: SearchNode) -> None:
    position, parent = node.position, node.parent
    assert position is not None
    node.text = attempt(describe, position) or type(position).__name__
    if game.names_players or not parent or parent.player and node.mover:
        node.player = attempt(game.mover, position, node.ply) or ""
    node.outcome = attempt(position.outcome)
    node.chance = node.outcome is None and bool(attempt(game.chances, position))
    node.key = attempt(game.key, position) if game.can_remember else key_of(position)
    moves = attempt(game.moves, position) if node.children or not parent else None
    if moves is not None:
        names = (attempt(game.move_name, position, move) or "" for move in moves)
        node.moves = dict(zip(map(move_key, moves), names, strict=True))


def _set_move(game: GameInfo, parent: SearchNode, node: SearchNode, move: Move) -> None:
    assert parent.position is not None
    node.move, node.mover = move, parent.player
    node.move_name = (parent.moves or {}).get(move_key(move), "")
    if parent.chance:
        node.probability = (game.chances(parent.position) or {}).get(move)


def moves_between(
    game: GameInfo, before: Any, after: Any, tried: list[Move] | None = None
) -> list[Move]:
    """The first legal move from one to the other, if any, preferring one not tried."""
    moves = attempt(game.moves, before) or []
    if game.look and (last := getattr(after, "last_move", None)) in moves:
        moves = [last]
    moves.sort(key=lambda move: (tried or []).count(move_key(move)))
    wanted = key_of(after)
    for move in moves:
        if key_of(attempt(frozen(before).play, move)) == wanted:
            return [move]
    return []
