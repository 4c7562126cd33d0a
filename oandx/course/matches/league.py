"""A student's engine against fixed opponents, all on one budget of positions."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from math import inf
from random import Random
from statistics import fmean

from oandx.course.matches.one_game import (
    Forfeit,
    ask,
    forfeit_of,
    openings,
    play_game,
)
from oandx.course.matches.results import GameRecord, score_interval
from oandx.course.runner.luck import seeded
from oandx.course.tables import Table
from oandx.position import Move, Position, require_count
from oandx.support.game_info import GameInfo
from oandx.support.progress_bar import progress

LONGEST_GAME = 50  # moves
_CLEAR_LEAD = 0.15
_DEEPEST = 12

Engine = Callable[..., Move]


class OnBudget:
    """Asks an engine for depth 1, 2, 3 and so on, and plays its last full answer."""

    def __init__(self, engine: Engine | None, rules: GameInfo, nodes: int) -> None:
        self._engine, self._rules, self._nodes = engine, rules, nodes
        self._rng = Random(0)
        self.depths: list[int] = []  # Where it was the budget that stopped it.
        self.deepens = engine is not None and len(signature(engine).parameters) > 1

    def __call__(self, position: Position) -> Move:
        moves = self._rules.moves(position)
        choice, depth = self._rng.choice(moves), 0
        if self._engine is None or len(moves) == 1:
            return choice
        left = self._nodes
        while depth < (_DEEPEST if self.deepens else 1):
            player = partial(self._answer, self._engine, depth + 1)
            run, spent = ask(player, position, plays=left)
            if run.stopped == "plays":
                self.depths.append(depth)
                break
            if reason := forfeit_of(run):
                raise Forfeit(reason)
            choice, depth, left = run.value, depth + 1, left - spent.positions
        return choice

    def _answer(self, engine: Engine, depth: int, position: Position) -> Move:
        return engine(position, depth) if self.deepens else engine(position)

    def depth(self) -> str:
        return f"{fmean(self.depths):.1f}" if self.deepens and self.depths else "–"


def _search(rules: GameInfo, prune: bool, position: Position, depth: int) -> Move:
    def best(at: Position, depth: int, alpha: float, beta: float) -> tuple[float, Move]:
        outcome = at.outcome()
        if outcome is not None or not depth:
            return rules.heuristic(at) if outcome is None else outcome, None
        value, choice = -inf, None
        for move in at.moves():
            reply, _ = best(at.play(move), depth - 1, -beta, -max(alpha, value))
            if choice is None or -reply > value:
                value, choice = -reply, move
            if prune and value >= beta:
                break
        return value, choice

    return best(position, depth, -inf, inf)[1]


def league(
    engine: Engine, start: Position, *, nodes: int = 300, games: int = 6, seed: int = 0
) -> Table:
    """Play `games` games against each of three opponents, with `nodes` for a move.

    `engine(position, depth)` chooses a move. It is asked again, deeper each time,
    until it has played `nodes` trial moves. With no answer by then, it moves at random.
    An engine that takes no depth is asked once.
    """
    rules = GameInfo(start)
    if not callable(engine):
        raise TypeError("The engine comes first, as in league(my_engine, Draughts()).")
    rules.require_unfinished()
    rules.require_pure_play()
    if not rules.alternates:
        raise ValueError("The league's opponents need turns that alternate. Try match.")
    require_count("nodes", nodes, 1)
    require_count("games", games, 2)
    require_count("seed", seed)
    if games % 2:
        raise ValueError(f"games must be even, to be fair. Try {games + 1}.")
    rivals = {
        "random": None,
        "lookahead": partial(_search, rules, False),
        "alpha-beta": partial(_search, rules, True),
    }
    starts = openings(rules, games // 2, 2, Random(int(seed)))
    rows = [["Against", "Won", "Drawn", "Lost", "Your score", "95% interval"]]
    rows[0] += ["Your depth", "Its depth"]
    play = partial(play_game, rules, max_moves=LONGEST_GAME, count=False)
    records: list[GameRecord] = []
    with progress("Playing", games * len(rivals), "games") as bar, seeded(int(seed)):
        for name, rival in rivals.items():
            yours, its = (OnBudget(each, rules, nodes) for each in (engine, rival))
            sides = [("Your engine", yours), (name, its)]
            for n in range(games):
                order = dict(sides[:: (-1) ** n])
                records.append(play(starts[n // 2], order, Random(0)))
                bar.update()
            points = [_points(rules, game) for game in records[-games:]]
            low, high = score_interval(fmean(points), games)
            rows.append([name, *(str(points.count(each)) for each in (1, 0.5, 0))])
            rows[-1] += [f"{fmean(points):.0%}", f"{low:.0%} to {high:.0%}"]
            rows[-1] += [yours.depth(), its.depth()]
    notes = [game.forfeit for game in records if game.forfeit][:1]
    if any(not g.forfeit and g.positions[-1].outcome() is None for g in records):
        notes.append(
            f"A game that lasts {LONGEST_GAME} moves goes to whoever is clearly ahead "
            "by the game's own heuristic."
        )
    caption = f"Each side may try {nodes:,} positions for a move"
    return Table(rows, [False] + [True] * 7, caption, notes)


def _points(rules: GameInfo, game: GameRecord) -> float:
    winner, end = game.winner, game.positions[-1]
    if not game.forfeit and end.outcome() is None:
        guess = rules.heuristic(end)
        if abs(guess) > _CLEAR_LEAD:
            winner = game.players[(len(game.moves) + (guess < 0)) % 2]
    return 0.5 if winner is None else float(winner == "Your engine")
