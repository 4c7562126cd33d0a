"""One game between two players, and the random openings that games start from."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from random import Random
from time import perf_counter

from oandx.course.matches.results import MOVE_LIMIT, GameRecord, Thinking
from oandx.course.runner.counting import counting_plays
from oandx.course.runner.deadline import Deadline, Overtime
from oandx.position import IllegalMove, Move, Player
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
        began = perf_counter()
        with counting_plays(rules) if count else nullcontext([0]) as plays:
            try:
                with Deadline(seconds) if seconds else nullcontext():
                    answer = sides[names[side]](position)
            except Forfeit as reason:
                forfeit = f"{names[side]} {reason}"
            except Overtime:
                forfeit = f"{names[side]} took more than {seconds:g} s over a move."
            except (Exception, SystemExit) as error:
                forfeit = f"{names[side]} raised {type(error).__name__}: {error}"
        turns, spent, made = thinking[side]
        spent += perf_counter() - began
        thinking[side] = Thinking(turns + 1, spent, made + plays[0])
        if not forfeit:
            try:
                move = rules.legal(position, answer)
            except IllegalMove as error:
                forfeit = f"{names[side]} gave an illegal move. {error}"
            else:
                make(move)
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
        forfeit=forfeit,
        thinking=(thinking[0], thinking[1]),
    )


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """Seed the `random` module for a while, and then leave it as it was."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
