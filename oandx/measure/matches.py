"""Games between players, where a player is a function from a position to a move."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import wraps
from itertools import combinations
from reprlib import repr as brief
from time import perf_counter
from typing import Any

from oandx.measure.match_results import (
    MOVE_LIMIT,
    GameRecord,
    Results,
    Thinking,
    results_of,
)
from oandx.position import (
    GameOver,
    IllegalMove,
    Move,
    Player,
    Position,
    TooBig,
    require_count,
    require_position,
)
from oandx.progress import progress

MOST_GAMES = 100_000
_TRIES_AT_AN_OPENING = 50


def match(
    start: Position,
    first: Player,
    second: Player,
    *,
    games: int = 20,
    seed: int = 0,
    names: Sequence[str] | None = None,
    opening: int = 2,
    max_moves: int = 1000,
) -> Results:
    """Play two players against each other. `round_robin` gives the rules.

    `names` are the two names for the table: by default, those of the functions.
    """
    if names is None:
        names = [_name_of(first, "first"), _name_of(second, "second")]
        if names[0] == names[1]:
            names = ["first", "second"]
    if isinstance(names, str) or len(names) != 2 or names[0] == names[1]:
        raise ValueError(f"names must be two different names, not {brief(names)}.")
    players = {names[0]: first, names[1]: second}
    return round_robin(
        start, players, games=games, seed=seed, opening=opening, max_moves=max_moves
    )


def _name_of(player: Player, otherwise: str) -> str:
    name = str(getattr(player, "__name__", ""))
    return name if name.isidentifier() else otherwise


def round_robin(
    start: Position,
    players: Mapping[str, Player],
    *,
    games: int = 10,
    seed: int = 0,
    opening: int = 2,
    max_moves: int = 1000,
) -> Results:
    """Play `games` games between every pair of players.

    Each game begins with `opening` random moves, and each opening is played twice,
    with the sides swapped. A game still going after `max_moves` moves is a draw. A
    player that raises an error or gives an illegal move loses that game. `seed` fixes
    the openings, and the choices of any player that uses the `random` module.
    """
    _check(start, players, games)
    require_count("seed", seed)
    require_count("opening", opening)
    require_count("max_moves", max_moves, least=opening + 1)
    pairs = list(combinations(players, 2))
    rng = random.Random(int(seed))
    openings = _openings(start, games // 2, opening, rng)
    seeds = [rng.getrandbits(64) for _ in range(games)]

    records = []
    with progress("Playing", games * len(pairs), "games") as bar:
        for pair in pairs:
            for number in range(games):
                sides = {name: players[name] for name in pair[:: (-1) ** number]}
                with _seeded(seeds[number]):
                    moves = openings[number // 2]
                    records.append(_play_game(start, moves, sides, max_moves, bar))
                bar.update()
    return results_of(records, list(players))


def _check(start: Position, players: Any, games: int) -> None:
    require_position(start)
    if start.outcome() is not None:
        raise GameOver("This game is already over, so a match cannot start from it.")
    named = isinstance(players, Mapping) and all(isinstance(n, str) for n in players)
    if not named or len(players) < 2:
        raise ValueError(
            "Give two or more players, each with a name in quotes: "
            '{"mine": my_player, "yours": your_player}.'
        )
    for name, player in players.items():
        if not callable(player):
            raise TypeError(
                f"The player {name!r} must be a function from a position to a move, "
                f"not {brief(player)}. Give its name, with no brackets after it."
            )
    require_count("games", games, least=2)
    if games % 2:
        raise ValueError(
            f"games must be even, so that each player has each side equally often. "
            f"Try {games + 1}."
        )
    if games * len(players) * (len(players) - 1) // 2 > MOST_GAMES:
        raise TooBig(f"That is more than the limit of {MOST_GAMES:,} games in all.")


def _openings(
    start: Position, count: int, length: int, rng: random.Random
) -> list[list[Move]]:
    """Lists of random moves that do not end the game, all different while they last."""
    found: dict[str, list[Move]] = {}
    failures = 0
    while len(found) < count and failures < _TRIES_AT_AN_OPENING + 10 * len(found):
        position, moves = start, list[Move]()
        while len(moves) < length and position.outcome() is None:
            moves.append(rng.choice(_legal_moves(position)))
            position = position.play(moves[-1])
        if position.outcome() is None and repr(moves) not in found:
            found[repr(moves)] = moves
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


def _play_game(
    start: Any, opening: list[Move], sides: dict[str, Player], max_moves: int, bar: Any
) -> GameRecord:
    first, second = names = tuple(sides)
    positions, moves = [start], list(opening)
    for move in opening:
        positions.append(positions[-1].play(move))
    thinking = [Thinking(), Thinking()]
    forfeit = None
    while not forfeit and positions[-1].outcome() is None and len(moves) < max_moves:
        position, side = positions[-1], len(moves) % 2
        legal = _legal_moves(position)
        began = perf_counter()
        with _counting_plays(type(position)) as plays:
            try:
                answer = sides[names[side]](position)
            except Exception as error:
                forfeit = f"{names[side]} raised {type(error).__name__}: {error}"
        turns, seconds, made = thinking[side]
        seconds += perf_counter() - began
        thinking[side] = Thinking(turns + 1, seconds, made + plays[0])
        if not forfeit:
            try:
                moves.append(_checked(answer, legal, position))
            except IllegalMove as error:
                forfeit = f"{names[side]} gave an illegal move. {error}"
            else:
                positions.append(position.play(moves[-1]))
        bar.update(0)  # so that the bar appears during a long first game

    end, side = positions[-1], len(moves) % 2
    outcome = -1 if forfeit else end.outcome()
    return GameRecord(
        players=(first, second),
        positions=tuple(positions),
        moves=tuple(moves),
        opening=len(opening),
        winner=names[side if outcome > 0 else 1 - side] if outcome else None,
        ending="forfeit" if forfeit else _ending(end),
        forfeit=forfeit,
        thinking=(thinking[0], thinking[1]),
    )


def _legal_moves(position: Position) -> list[Move]:
    moves = list(position.moves())
    if not moves:
        raise ValueError(
            f"{brief(position)} has no moves, but its outcome() is None. When there "
            "are no moves, outcome() must give the value for the player to move."
        )
    return moves


def _checked(answer: Any, legal: list[Move], position: Any) -> Move:
    """The legal move that the answer stands for."""
    with suppress(ValueError):
        return legal[legal.index(answer)]
    if answer is None:
        raise IllegalMove("It returned None. Is a return statement missing?")
    if isinstance(answer, type(position)):
        raise IllegalMove("It returned a position, and not the move that leads to it.")
    # Our games read written moves, and can say which rule a wrong one breaks.
    if getattr(position.play, "__module__", "").startswith("oandx."):
        meant = position.play(answer).last_move
        if meant in legal:
            return meant
    raise IllegalMove(f"{brief(answer)} is not among the moves {brief(legal)}.")


def _ending(position: Any) -> str:
    if position.outcome() is None:
        return MOVE_LIMIT
    ending = getattr(position, "ending", None)
    return str(ending()) if callable(ending) else "played to the end"


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """Seed the `random` module for a while, and then leave it as it was."""
    state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)


@contextmanager
def _counting_plays(game: Any) -> Iterator[list[int]]:
    """Count calls of the game's `play`: a measure of thought that no clock affects."""
    plays = [0]
    # Wrap it where it is defined: a subclass with a new `play` seems to have new rules.
    owner = next((kind for kind in game.__mro__ if "play" in vars(kind)), None)
    if owner is None:
        yield plays
        return
    original = owner.play

    @wraps(original)
    def play(*args: Any, **keywords: Any) -> Any:
        plays[0] += 1
        return original(*args, **keywords)

    owner.play = play
    try:
        yield plays
    finally:
        owner.play = original
