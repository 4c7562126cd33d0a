"""What ten times the work costs, in time and in memory."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

from results import Result, race

from oandx import Chess, ConnectFour, OandX, best_move, estimate, negamax, watch

# For each function: what is multiplied by ten, the smaller amount, and how to run it.
# Not draughts: its caches of moves would be warm for one size and cold for the other.
WORK: dict[str, tuple[str, int, Callable[[int], object]]] = {
    "best_move": ("nodes", 20_000, lambda n: best_move(ConnectFour(), nodes=n)),
    "estimate": ("probes", 200, lambda n: estimate(Chess(), 15, probes=n, seed=1)),
    "watch": ("steps", 3_000, lambda n: watch(negamax, OandX(), limit=n)._repr_html_()),
}


def peak_memory(work: Callable[[], object]) -> int:
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def measure_scaling() -> Iterator[Result]:
    for name, (unit, size, run) in WORK.items():
        sizes = partial(run, size), partial(run, 10 * size)
        run(size)  # So that imports count against neither size.
        small, large = (timing.seconds for timing in race(*sizes, rounds=5))
        less, more = map(peak_memory, sizes)
        yield Result(
            f"{name} with {size:,} and {10 * size:,} {unit}",
            "at most 12x the time and 10x the memory",
            f"{large / small:.1f}x the time ({small:.2f} to {large:.2f} s), "
            f"{more / less:.1f}x the memory ({less / 1e6:.2f} to {more / 1e6:.2f} MB)",
            large <= 12 * small and more <= 10 * less,
        )
