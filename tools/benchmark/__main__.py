"""Measure the project against its targets, with its peers in the same run.

    python tools/benchmark [--size N] [--repeats N] [NAME...]

With no names it runs every part. docs/performance.md gives the method.
"""

import argparse
import os
import platform
import sys
from importlib import import_module

from results import Unavailable, options

# Each part's module loads only when it runs, so one missing peer stops no other part.
PARTS = {
    "negamax": "speed",
    "alphabeta": "speed",
    "perft": "speed",
    "solve": "speed",
    "clock": "speed",
    "connect_four": "connect_four_match",
    "draughts": "draughts_match",
    "mates": "chess_problems",
    "chess": "chess_problems",
    "sunfish": "chess_match",
    "scaling": "scaling",
    "tools": "course",
    "stepper": "course",
    "notebooks": "course",
    "lite": "lite",
    "tournament": "tournament",
}


def run(name: str) -> list[str]:
    """Print one part's results as they come, and return their verdicts."""
    print(f"\n{name}", flush=True)
    verdicts = []
    try:
        for result in getattr(import_module(PARTS[name]), f"measure_{name}")():
            verdicts.append("met" if result.met else "MISSED")
            print(f"  {verdicts[-1]:8}{result.work}")
            print(f"{'':10}target:   {result.target}")
            print(f"{'':10}measured: {result.measured}", flush=True)
    except ModuleNotFoundError as error:
        verdicts.append("skipped")
        print(f"  skipped: {error}. Try: uv run --group benchmark tools/benchmark")
    except Unavailable as error:
        verdicts.append("skipped")
        print(f"  skipped: {error}")
    return verdicts


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(
        "tools/benchmark", description=__doc__.splitlines()[0]
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(PARTS))
    parser.add_argument("--size", type=count, help="games in a match, or problems")
    parser.add_argument("--repeats", type=count, help="matches to take the median of")
    asked = parser.parse_args()
    options.size, options.repeats = asked.size, asked.repeats
    names = asked.names or list(PARTS)
    for name in names:
        if name not in PARTS:
            parser.error(f"no part is called {name}. Choose from {', '.join(PARTS)}.")
    python = f"{platform.python_implementation()} {platform.python_version()}"
    print(f"{python}, {platform.system()} {platform.machine()}, {os.cpu_count()} CPUs")
    verdicts = [verdict for name in names for verdict in run(name)]
    totals = (f"{verdicts.count(v)} {v.lower()}" for v in ("met", "MISSED", "skipped"))
    print("\n" + ", ".join(totals))
    return int("MISSED" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
