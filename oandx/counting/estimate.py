"""The size of a game tree, estimated without walking all of it, and how sure that is.

The probes go down in ten separate teams: see probes.py. The estimate is the average of
the teams' answers, and the interval comes from how much they differ.
"""

from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from math import inf, sqrt
from random import Random
from statistics import variance

from oandx.counting.probes import level_sizes, rounded
from oandx.position import Position, TooBig, require_count
from oandx.support.game_info import GameInfo
from oandx.support.progress_bar import progress

DEEPEST_PROBE = 10_000
MOST_PROBE_MOVES = 100_000_000
TEAMS = 10
_MOST_SPREAD = 25  # Beyond this, teams differ by a hundred times or more.

# Student's t for a 95% interval, by the number of teams that have an answer.
_T = dict(enumerate((12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26), start=2))


@dataclass(frozen=True)
class Estimate:
    """An estimate of the number of move sequences of one length.

    `low` to `high` is a 95% interval. `high` is infinite if the probes were too few to
    set a limit. A number too big for a float is given as an int.
    """

    depth: int
    value: float
    low: float
    high: float
    probes: int
    _shallower: "list[Estimate]" = field(default_factory=list, compare=False)

    @property
    def by_depth(self) -> "tuple[Estimate, ...]":
        """The estimate at each depth from 0 to this one, all from the same probes."""
        return tuple(self._shallower[: self.depth + 1])

    def __repr__(self) -> str:
        if self.high == inf:
            return (
                f"{rounded(self.low, 3)} or more at depth {self.depth} "
                f"({self.probes:,} probes are too few to give an upper limit)"
            )
        interval = f"95% interval {rounded(self.low, 3)} to {rounded(self.high, 3)}"
        return (
            f"about {rounded(self.value, 3)} at depth {self.depth} ({interval}, "
            f"from {self.probes:,} probes)"
        )


def estimate(
    position: Position, depth: int, *, probes: int = 1000, seed: int = 0
) -> Estimate:
    """Estimate `perft(position, depth)` from random probes."""
    rules = GameInfo(position)
    rules.require_pure_play()
    require_count("depth", depth)
    require_count("probes", probes, least=2)
    require_count("seed", seed)
    depth, probes = int(depth), int(probes)
    if depth > DEEPEST_PROBE:
        raise TooBig(f"A probe can go at most {DEEPEST_PROBE:,} moves deep.")
    if probes * max(depth, 1) > MOST_PROBE_MOVES:
        raise TooBig(
            f"That would play over {MOST_PROBE_MOVES:,} moves. At depth {depth}, "
            f"ask for at most {MOST_PROBE_MOVES // max(depth, 1):,} probes."
        )

    rng, teams = Random(int(seed)), min(TEAMS, probes)
    answers = [[Decimal(0)] * teams for _ in range(depth + 1)]  # For each level.
    with progress("Probing", teams * (depth + 1), "levels") as bar:
        for team in range(teams):
            sizes = level_sizes(rules, (probes + team) // teams, rng)
            for level, size in enumerate(islice(sizes, depth + 1)):
                answers[level][team] = size
                bar.update()

    longest = (rules.shortcut("_most_moves_left") or (lambda _: inf))(position)
    levels: list[Estimate] = []
    is_exact = True  # Until a level is too wide for the smallest team to visit whole.
    for level, found in enumerate(answers):
        mean = low = high = sum(found) / Decimal(teams)
        if not is_exact and level <= longest:
            low, high = _interval(mean, found, probes)
        is_exact = is_exact and mean <= probes // teams
        value, least, most = map(_number, (mean, low, high))
        levels.append(Estimate(level, value, least, most, probes, levels))
    return levels[-1]


def _interval(
    mean: Decimal, answers: list[Decimal], probes: int
) -> tuple[Decimal, Decimal]:
    """A 95% interval around the mean of the teams' answers.

    An answer is a product of many random factors, so it is the answers' logarithms that
    have a bell curve. The margin is the doubt in their average and in their spread.
    """
    logs = [float(answer.ln()) for answer in answers if answer]
    teams, spread = len(logs), variance(logs) if len(logs) > 1 else inf
    if spread > _MOST_SPREAD:
        # An answer is 40 times too high at most once in 40 (Markov's inequality).
        return mean / 40, Decimal(inf)
    ended = 1 / teams - 1 / len(answers)  # The doubt about how many teams get this far.
    margin = _T[teams] * sqrt(spread / teams + spread**2 / (2 * teams - 2) + ended)
    margin += 3 / probes  # This share of the nodes could be unusual, and never be met.
    # Rare, huge answers carry the true mean, so a few teams are more often too low.
    skew = spread / 2
    return mean / Decimal(margin).exp(), mean * Decimal(margin + skew).exp()


def _number(count: Decimal) -> float:
    return int(count) if count.is_finite() and float(count) == inf else float(count)
