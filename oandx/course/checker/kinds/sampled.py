"""A function that uses chance, and so is judged on many runs."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from math import sqrt
from random import Random

from oandx.course.checker.answers import Misread, Reader, number, quote, same
from oandx.course.checker.card import Words
from oandx.course.checker.evidence import noun
from oandx.course.checker.kinds.attempt import Attempt, Case
from oandx.course.checker.kinds.function import NO_RETURN, Function

_RUNS = 200
# Luck alone puts a count this many standard deviations out a few times in a million.
_UNLIKELY = 5


@dataclass(frozen=True, kw_only=True)
class Sampled(Function):
    """A `Random` follows each case. `reference` gives {answer: probability}."""

    read: Reader = number

    def sample(self, case: Case) -> Case:
        return (*case, Random(0))

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        for case in cases:
            chances = self.reference(*case)
            counts = Counter(self._draw(attempt, case, seed) for seed in range(_RUNS))
            for answer, chance in chances.items():
                spread = sqrt(_RUNS * chance * (1 - chance))
                if abs(counts[answer] - _RUNS * chance) > _UNLIKELY * spread + 1:
                    label = f"In {_RUNS} runs it gave `{quote(answer)}`"
                    rows = [
                        (label, f"{counts[answer]} times"),
                        ("It should be about", f"{round(_RUNS * chance)} times"),
                    ]
                    why = Words("Is every move picked by `rng`, with an equal chance?")
                    headline = "Its answers do not come up as often as they should."
                    raise attempt.wrong(self.sample(case), headline, rows, [why])
        return f"Right over {_RUNS} runs on each of {len(cases)} {noun(cases[0][0])}s."

    def _draw(self, attempt: Attempt, case: Case, seed: int) -> object:
        run, possible = (*case, Random(seed)), self.reference(*case)
        answer = attempt.run(run, self.seconds)
        for each in possible:
            with suppress(Misread):
                if same(self.read(answer), each):
                    return each
        rows = [
            ("Your function gave", f"`{quote(answer)}`"),
            ("The possible answers", f"`{quote(frozenset(possible))}`"),
        ]
        advice = attempt.clues(case) or ([NO_RETURN] if answer is None else [])
        headline = f"No luck could give that answer on this {noun(case[0])}."
        raise attempt.wrong(run, headline, rows, [*self.proof(*case), *advice])

    def _share_right(self, attempt: Attempt, cases: list[Case]) -> float:
        return 0
