"""Learning a table of estimates, and the weights of an evaluation function."""

from functools import partial
from random import Random

from oandx import OandX
from oandx.course.checker.tasks import (
    Block,
    Boards,
    Function,
    ShortAnswer,
    Words,
    number,
    one_of,
    quote,
    reader_like,
    why,
)

Estimates = dict[OandX, float]

_ESTIMATE, _CHILDREN, _RATE = 0.2, [0.5, -0.6, 0.1], 0.25
# Weights, features, error and rate.
_STEP = [0.5, 0.2, 0.5], [2, 0, -2], 0.5, 0.1


def _tables() -> list[tuple[OandX, Estimates, float]]:
    rng, cases = Random(0), []
    for text in [
        "XOX/O../OXX",
        "XO./XO./...",
        "XOX/OOX/.X.",
        "XOX/O../...",
        "X../.O./...",
    ]:
        board = OandX.parse(text)
        afters = [board.play(move) for move in board.moves()]
        near = [board, *(after for after in afters if after.moves())]
        for rate, known in [(0.5, []), (0.25, near), (0.1, near[1::2])]:
            cases.append((board, {b: rng.randint(-9, 9) / 10 for b in known}, rate))
    return cases


def _seen(board: OandX, estimates: Estimates) -> float:
    outcome = board.outcome()
    return estimates.get(board, 0) if outcome is None else outcome


def _updated(
    board: OandX, estimates: Estimates, rate: float, sign: int = -1, ends: bool = True
) -> float:
    afters = [board.play(move) for move in board.moves()]
    target = max(
        sign * (_seen(a, estimates) if ends else estimates.get(a, 0)) for a in afters
    )
    return (1 - rate) * estimates.get(board, 0) + rate * target


def _why_updated(board: OandX, estimates: Estimates, rate: float) -> list[Block]:
    afters = [board.play(move) for move in board.moves()]
    captions = [f"{quote(_seen(a, estimates))} for {a.player}" for a in afters]
    rule = (
        f"The old estimate is {quote(estimates.get(board, 0))}, and the rate is "
        f"{rate}. The "
        "target is the largest of these values, once they are negated."
    )
    return [why(rule), Boards(afters, captions)]


def _adjusted(
    weights: list[float], numbers: list[float], error: float, rate: float
) -> list[float]:
    return [w + rate * error * n for w, n in zip(weights, numbers, strict=True)]


_THREE_NUMBERS = reader_like([0.0, 0.0, 0.0])

TASKS = [
    ShortAnswer(
        name="nudge_by_hand",
        about=lambda: [
            Words(
                f"A state's estimate is {_ESTIMATE}. Its moves lead to states with the "
                f"estimates `{_CHILDREN}`, each for the player to move there. The "
                f"learning rate is {_RATE}."
            )
        ],
        right=lambda: round(_ESTIMATE + _RATE * (-min(_CHILDREN) - _ESTIMATE), 9),
        nudges={
            0.6: "That is the target. The estimate goes only a quarter of the way "
            "there.",
            0.275: "The three estimates are for the opponent. Negate them first.",
            0.35: "Add a quarter of the gap between estimate and target, not a quarter "
            "of the target.",
        },
        nudge="Find the target as negamax would. How far is it from 0.2?",
        hints=[
            "The target is the largest of the negated estimates.",
            "The new estimate is the old one plus 0.25 × (target - old estimate).",
        ],
        reasoning="The target is 0.6, which is 0.4 above the estimate. A quarter of "
        "that gap is 0.1, so the estimate rises from 0.2 to 0.3.",
    ),
    Function(
        name="nudged",
        argument="my_updated",
        cases=_tables,
        reference=_updated,
        read=number,
        proof=_why_updated,
        may_use=["lookahead"],
        mistakes={
            "the target itself. Go only part of the way there.": (
                lambda board, estimates, rate: _updated(board, estimates, 1)
            ),
            "a missing minus sign: the estimates after a move are for the opponent.": (
                partial(_updated, sign=1)
            ),
            "an estimate for a finished game. Use its outcome.": partial(
                _updated, ends=False
            ),
            "adding a part of the target, and not of the gap.": (
                lambda board, estimates, rate: (
                    estimates.get(board, 0) + rate * _updated(board, estimates, 1)
                )
            ),
        },
        hints=[
            "First find the target. For each move, take the outcome if the game is "
            "over, and the estimate if not. Whose view are those from?",
            "The target is the largest of those values, negated first. Return the "
            "old estimate plus `rate` times the gap from it to the target.",
        ],
        reasoning="Outcomes are the only facts that the learner ever gets. Each step "
        "carries a little of them one move further back.",
        solution="""
            def my_updated(board, estimates, rate):
                values = []
                for move in board.moves():
                    after = board.play(move)
                    if after.outcome() is None:
                        values.append(-estimates.get(after, 0))
                    else:
                        values.append(-after.outcome())
                old = estimates.get(board, 0)
                return old + rate * (max(values) - old)
        """,
    ),
    ShortAnswer(
        name="weights_by_hand",
        about=lambda: [
            Words(
                "The weights are `{}`, and a state's features are `{}`. The error is "
                "{}, and the rate is {}.".format(*_STEP)
            )
        ],
        right=lambda: _adjusted(*_STEP),
        read=_THREE_NUMBERS,
        nudge="Rate × error is 0.05. Multiply that by each feature, sign and all, and "
        "add the result to that feature's weight.",
        hints=[
            "The error is the target minus the estimate.",
            "The first weight becomes 0.5 + 0.1 × 0.5 × 2.",
        ],
        reasoning="The total is now 0.6 × 2 + 0.4 × (-2) = 0.4, so the estimate has "
        "moved towards the target. The feature that was 0 had no effect on the "
        "error, and its weight stays as it was.",
    ),
    Function(
        name="adjusted",
        argument="my_adjusted",
        cases=lambda: [
            ([0, 0, 0], [1, 2, 0], 1, 0.5),
            ([0.5, 0.2, 0.5], [2, 0, -2], 0.5, 0.1),
            ([1, 1, -1], [3, -1, 0.5], -0.25, 0.2),
            ([0.3], [4], 0, 0.1),
            ([0, 1, 2, 3, 4, 5], [0.4, -0.5, 1, 0, 2, 1], -1.5, 0.03),
        ],
        reference=_adjusted,
        mistakes={
            "a step away from the target. Add it.": (
                lambda w, n, error, rate: _adjusted(w, n, -error, rate)
            ),
            "the same change for every weight. Multiply by its feature.": (
                lambda w, n, error, rate: _adjusted(w, [1] * len(w), error, rate)
            ),
            "a step without the rate.": (
                lambda w, n, error, rate: _adjusted(w, n, error, 1)
            ),
            "the changes alone. Add each to its weight.": (
                lambda w, n, error, rate: _adjusted([0] * len(w), n, error, rate)
            ),
        },
        hints=[
            "Start with an empty list, and append one new weight for each old one.",
            "`weights[i]` goes with `numbers[i]`. The error and the rate are the same "
            "for them all.",
        ],
        reasoning="Whatever a feature's sign, its weight moves so as to bring the "
        "estimate nearer to the target. Neural networks learn by steps of this kind, "
        "under the name of gradient descent.",
        solution="""
            def my_adjusted(weights, numbers, error, rate):
                new = []
                for i in range(len(weights)):
                    new.append(weights[i] + rate * error * numbers[i])
                return new
        """,
    ),
    ShortAnswer(
        name="best_seed",
        right=lambda: "c",
        read=one_of("a", "b", "c"),
        nudges={
            "a": "Even among 20 equal players, one would score well above the rest.",
            "b": "The same openings give the same games, and so the same luck.",
        },
        hints=[
            "A short match measures strength plus luck.",
            "Picking the highest score picks good luck as well as good weights.",
        ],
        reasoning="The best of 20 scores is likely to be a lucky one. Games that were "
        "used to choose a player cannot also be a fair test of it.",
    ),
]
