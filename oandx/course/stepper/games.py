"""What the rules say about each node, for positions and for a `chess.Board`."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from oandx.course.stepper.sightings import key_of
from oandx.course.stepper.visits import Visit
from oandx.course.words import describe
from oandx.position import Move
from oandx.support.game_info import GameInfo, move_key
from oandx.support.object_state import frozen, state_of

T = TypeVar("T")


@dataclass
class Setting:
    """What is known of the game as a whole."""

    players: tuple[str, ...] = ()  # Empty where it is not known to be a game.
    rules: GameInfo | None = None  # Where the function was given one of its positions.
    certain: bool = False  # Is it certain that `Visit.outcome` is by the right rules?
    has_board: bool = False
    columns: bool = False  # Is a move a column?

    @property
    def numbers(self) -> bool:
        return bool(self.rules and self.rules.look == "number_tree")

    def opponent(self, player: str) -> str:
        return next((name for name in self.players if name != player), "")


def attempt(question: Callable[..., T], *args: Any) -> T | None:
    """The answer, or None: the rules may be a student's, and faulty."""
    with suppress(Exception):
        return question(*args)
    return None


def read_positions(visits: list[Visit]) -> Setting | None:
    first = next(visit.sight for visit in visits if visit.sight)
    if not (rules := attempt(GameInfo, first.thing)):
        return None
    for visit in visits:
        if visit.sight:
            visit.position = visit.state = visit.sight.thing
            if visit.parent and visit.parent.position:
                _find_move(rules, visit.parent, visit)
            _ask_rules(rules, visit)
    players = dict.fromkeys(filter(None, (visit.player for visit in visits)))
    if len(players) < 2:
        players |= dict.fromkeys(attempt(lambda: rules.players) or ())
    setting = Setting(tuple(players), rules, len(players) == 2, has_board=True)
    _name_winners(visits, setting)
    return setting


def read_chess(visits: list[Visit]) -> Setting | None:
    from oandx.games.chess import Chess

    rules = GameInfo(Chess())
    for visit in visits:
        if not visit.sight:
            continue
        board, parent = visit.sight.thing, visit.parent
        visit.text, visit.position = board.fen(), attempt(Chess.parse, board.fen())
        if parent and parent.sight and board.move_stack:
            before, move = parent.sight.thing.copy(), board.peek()
            if move in (parent.moves or ()):
                before.push(move)
                if before.fen() == visit.text:
                    _set_move(rules, parent, visit, move)
        if visit.position:
            _ask_rules(rules, visit)
    # Programs differ over which draws must be claimed.
    setting = Setting(("white", "black"), certain=False, has_board=True)
    _name_winners(visits, setting)
    return setting


def _name_winners(visits: list[Visit], setting: Setting) -> None:
    for visit in visits:
        if visit.outcome and visit.player:
            won = visit.outcome > 0
            visit.winner = visit.player if won else setting.opponent(visit.player)


def _ask_rules(rules: GameInfo, visit: Visit) -> None:
    position = visit.position
    assert position is not None
    visit.text = attempt(describe, position) or type(position).__name__
    in_step = not visit.parent or visit.parent.player and visit.mover
    if rules.names_players or in_step:
        visit.player = attempt(rules.mover, position, visit.ply) or ""
    visit.outcome = attempt(position.outcome)
    visit.chance = visit.outcome is None and bool(attempt(rules.chances, position))
    visit.key = attempt(rules.key, position) if rules.can_remember else key_of(position)
    if visit.children and (moves := attempt(rules.moves, position)) is not None:
        names = (attempt(rules.move_name, position, move) or "" for move in moves)
        visit.moves = dict(zip(map(move_key, moves), names, strict=True))


def _set_move(rules: GameInfo, parent: Visit, visit: Visit, move: Move) -> None:
    assert parent.position is not None
    visit.move, visit.mover = move, parent.player
    visit.move_name = (parent.moves or {}).get(move_key(move), "")
    if parent.chance:
        visit.probability = (rules.chances(parent.position) or {}).get(move)


def _find_move(rules: GameInfo, parent: Visit, visit: Visit) -> None:
    tried = [move_key(child.move) for child in parent.children if child.mover]
    for move in moves_between(rules, parent.position, visit.position, tried):
        return _set_move(rules, parent, visit, move)
    return None


def moves_between(
    rules: GameInfo, before: Any, after: Any, tried: list[Move] | None = None
) -> list[Move]:
    """The first legal move from one to the other, if any, preferring one not tried."""
    moves = attempt(rules.moves, before) or []
    if rules.look and (last := getattr(after, "last_move", None)) in moves:
        moves = [last]
    moves.sort(key=lambda move: (tried or []).count(move_key(move)))

    def public(position: object) -> object:  # Private fields may be caches.
        return state_of(position, private=False) or key_of(position)

    for key in (key_of, public):
        wanted = key(after)
        for move in moves:
            if key(attempt(frozen(before).play, move)) == wanted:
                return [move]
    return []
