"""Games between players, where a player is a function from a position to a move."""

import random
from collections.abc import Mapping, Sequence
from itertools import combinations
from reprlib import repr as brief

from oandx.course.matches.one_game import openings, play_game
from oandx.course.matches.results import Results, results_of
from oandx.course.runner.luck import seeded
from oandx.position import (
    GameOver,
    Player,
    Position,
    TooBig,
    require_count,
    require_seconds,
)
from oandx.support.game_info import GameInfo
from oandx.support.progress_bar import progress

MOST_GAMES = 100_000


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
    seconds: float | None = None,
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
        start,
        players,
        games=games,
        seed=seed,
        opening=opening,
        max_moves=max_moves,
        seconds=seconds,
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
    seconds: float | None = None,
) -> Results:
    """Play `games` games between every pair of players.

    Each game begins with `opening` random moves, and each opening is played twice,
    with the sides swapped. A game still going after `max_moves` moves is a draw. A
    player that raises an error, exits, gives an illegal move or takes over `seconds`
    for one loses that game. `seed` fixes the openings, any dice, and the choices of
    any player that uses the `random` module, or NumPy's.
    """
    rules = GameInfo(start)
    rules.require_pure_play()
    _check(start, players, games)
    require_count("seed", seed)
    require_count("opening", opening)
    require_count("max_moves", max_moves, least=opening + 1)
    if seconds is not None:
        require_seconds(seconds)
    pairs = list(combinations(players, 2))
    rng = random.Random(int(seed))
    starts = openings(rules, games // 2, opening, rng)
    seeds = [rng.getrandbits(64) for _ in range(games)]

    records = []
    with progress("Playing", games * len(pairs), "games") as bar:
        for pair in pairs:
            for number in range(games):
                sides = {name: players[name] for name in pair[:: (-1) ** number]}
                # Both games from one opening get the same rolls of any dice.
                dice = random.Random(seeds[number // 2])
                with seeded(seeds[number]):
                    record = play_game(
                        rules,
                        starts[number // 2],
                        sides,
                        dice,
                        max_moves=max_moves,
                        seconds=seconds,
                        tick=lambda: bar.update(0),  # shows it in a long first game
                    )
                records.append(record)
                bar.update()
    return results_of(records, list(players))


def _check(start: Position, players: Mapping[str, Player], games: int) -> None:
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
