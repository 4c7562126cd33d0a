"""One game between two players, and the random openings that games start from."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from math import inf
from operator import add
from random import Random
from time import perf_counter

from oandx.course.matches.results import MOVE_LIMIT, GameRecord, Thinking
from oandx.course.runner.hook import Hook, Run
from oandx.course.runner.play_counter import PlayCounter
from oandx.course.runner.timeout import run_timed
from oandx.position import IllegalMove, Move, Player, Position
from oandx.support.game_info import GameInfo, move_key

_TRIES_AT_AN_OPENING = 50


class Forfeit(Exception):
    """A player gives up the game. The message follows its name."""


def openings(rules: GameInfo, count: int, length: int, rng: Random) -> list[list[Move]]:
    """Lists of random moves that do not end the game, all different while they last."""
    found: dict[object, list[Move]] = {}
    failures = 0
    while len(found) < count and failures < _TRIES_AT_AN_OPENING + 10 * len(found):
        position, moves = rules.root, list[Move]()
        while len(moves) < length and position.outcome() is None:
            moves.append(rules.random_move(position, rng))
            position = position.play(moves[-1])
        if position.outcome() is None and move_key(moves) not in found:
            found[move_key(moves)] = moves
            failures = 0
        else:
            failures += 1
    if not found:
        raise ValueError(
            f"This game ends within {length} random moves. Ask for a shorter opening, "
            "such as opening=0."
        )
    different = list(found.values())
    return [different[number % len(different)] for number in range(count)]


def play_game(
    rules: GameInfo,
    opening: Sequence[Move],
    sides: Mapping[str, Player],
    dice: Random,
    *,
    max_moves: int,
    seconds: float | None = None,
    count: bool = True,
    tick: Callable[[], object] = lambda: None,
) -> GameRecord:
    """Play from the root. The first of the two `sides` has the player to move there."""
    first, second = names = tuple(sides)
    positions, moves = [rules.root], list[Move]()
    thinking = [Thinking(), Thinking()]
    forfeit = None

    def make(move: Move) -> None:
        positions.append(positions[-1].play(move))
        moves.append(move)

    def side_to_move() -> int:
        return int(rules.mover(positions[-1], len(moves)) != rules.mover(rules.root))

    for move in opening:
        make(move)
    while not forfeit and rules.moves(positions[-1]) and len(moves) < max_moves:
        position, side = positions[-1], side_to_move()
        if rules.chances(position):
            make(rules.random_move(position, dice))
            continue
        run, spent = ask(sides[names[side]], position, seconds=seconds, count=count)
        thinking[side] = Thinking(*map(add, thinking[side], spent))
        forfeit = forfeit_of(run, seconds)
        if not forfeit:
            try:
                make(rules.legal(position, run.value))
            except IllegalMove as error:
                forfeit = f"gave an illegal move. {error}"
        tick()

    side = side_to_move()
    outcome = -1 if forfeit else positions[-1].outcome()
    ending = rules.ending(positions[-1]) or "played to the end"
    return GameRecord(
        players=(first, second),
        positions=tuple(positions),
        moves=tuple(moves),
        opening=len(opening),
        winner=names[side if outcome > 0 else 1 - side] if outcome else None,
        ending="forfeit" if forfeit else MOVE_LIMIT if outcome is None else ending,
        forfeit=forfeit and f"{names[side]} {forfeit}",
        thinking=(thinking[0], thinking[1]),
    )


def ask(
    player: Player,
    position: Position,
    *,
    seconds: float | None = None,
    plays: float = inf,
    count: bool = True,
) -> tuple[Run, Thinking]:
    """One turn of thought, which may last so many seconds and trial moves.

    Counting wraps the game's class, so games that run in threads must not `count`.
    """
    spent, counter = Thinking(), PlayCounter(position, plays)

    def think() -> Move:
        nonlocal spent
        began, before = perf_counter(), counter.count
        try:
            return player(position)
        finally:
            spent = Thinking(1, perf_counter() - began, counter.count - before)

    with counter if count else nullcontext():
        if seconds:
            run = run_timed(think, seconds, counter.clock)
        else:
            run = Hook().run(think, traced=False)
    return run, spent


def forfeit_of(run: Run, seconds: float | None = None) -> str | None:
    """Why the player loses the game, if it gave no answer."""
    if isinstance(run.error, Forfeit):
        return str(run.error)
    if run.error:
        return f"raised {type(run.error).__name__}: {run.error}"
    if run.stopped == "depth":
        return "raised RecursionError: it calls itself without end."
    if run.stopped == "clock":
        return f"took more than {seconds:g} s over a move."
    return run.stopped and "was stopped before it chose a move."
