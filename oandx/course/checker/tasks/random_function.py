"""A function that uses chance, and so is judged on many runs."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Any

from oandx.course.checker.answer_readers import Reader, number, quote
from oandx.course.checker.card import Words
from oandx.course.checker.cases import Case
from oandx.course.checker.explanations import noun
from oandx.course.checker.function_under_test import NO_RETURN, Attempt
from oandx.course.checker.tasks.function import Function

_RUNS = 200
# Luck alone puts a count this many standard deviations out a few times in a million.
_UNLIKELY = 5


@dataclass(frozen=True, kw_only=True)
class Sampled(Function):
    """Its last argument is a `Random`. `reference` gives {answer: probability}."""

    read: Reader = number

    def all_cases(self) -> list[Case]:
        return [(*case, Random(0)) for case in super().all_cases()]

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        for *given, rng in cases:
            chances = self.reference(*given)
            counts = Counter(
                self._draw(attempt, (*given, Random(seed)), frozenset(chances))
                for seed in range(_RUNS)
            )
            for answer, chance in chances.items():
                spread = sqrt(_RUNS * chance * (1 - chance))
                if abs(counts[answer] - _RUNS * chance) > _UNLIKELY * spread + 1:
                    label = f"In {_RUNS} runs it gave `{quote(answer)}`"
                    rows = [
                        (label, f"{counts[answer]} times"),
                        ("It should be about", f"{round(_RUNS * chance)} times"),
                    ]
                    ask = Words("Is every move picked by `rng`, with an equal chance?")
                    headline = "Its answers do not come as often as they should."
                    blocks = [*self.proof(*given), ask]
                    raise attempt.wrong((*given, rng), headline, rows, blocks)
        return f"Right over {_RUNS} runs on each of {len(cases)} {noun(cases[0][0])}s."

    def _draw(self, attempt: Attempt, case: Case, possible: frozenset[Any]) -> object:
        answer = attempt.answer(case)
        for each in possible:
            if self.agree(answer, each):
                return each
        rows = [
            ("Your function gave", f"`{quote(answer)}`"),
            ("The possible answers", f"`{quote(possible)}`"),
        ]
        advice = [NO_RETURN] if answer is None else []
        headline = f"No luck could give that answer on this {noun(case[0])}."
        blocks = [*self.proof(*case[:-1]), *advice]
        raise attempt.wrong(case, headline, rows, blocks, tuple(sorted(possible)))

    def share_right(self, function: Any, cases: list[Case]) -> float:
        return 0
