"""A heuristic to design. There is no one right answer, only things it must do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from oandx.course.checker.answer_readers import Misread, number, quote, same
from oandx.course.checker.card import Block, Boards, Words
from oandx.course.checker.cases import as_cases
from oandx.course.checker.explanations import noun
from oandx.course.checker.feedback import Rejected, Verdict
from oandx.course.checker.function_under_test import NO_RETURN, Attempt, attempting
from oandx.course.checker.tasks.task import Task


@dataclass(frozen=True, kw_only=True)
class HeuristicDesign(Task):
    """Scores must be inside the range, and for the player to move."""

    # Positions for the test of range, simplest first. Finished ones are left out.
    positions: Callable[[], Sequence[Any]]
    # Pairs with the same player to move: far ahead in the first and far behind in
    # the second, by any sensible measure. Include both players.
    pairs: Callable[[], Sequence[tuple[Any, Any]]]
    # Completes "The player who is ahead ...".
    advantage: str
    # Heuristics from the lesson, which are not the student's own design.
    taught: Sequence[Callable[[Any], float]] = ()
    # The same position with the colours swapped, and so the other player to move.
    swapped: Callable[[Any], Any]

    def judge(self, answer: Any) -> Verdict:
        pairs = self.pairs()
        positions = [each for each in self.positions() if each.outcome() is None]
        positions += [each for pair in pairs for each in pair]
        with attempting(answer, as_cases(positions)) as attempt:
            scores = {each: _score(attempt, each) for each in positions}
            for position, score in list(scores.items())[:: len(scores) // 20 + 1]:
                if (again := _score(attempt, position, afresh=False)) != score:
                    raise _unsteady(attempt, position, score, again)
            wrong = [(a, b) for a, b in pairs if not scores[a] > 0 > scores[b]]
            if wrong:
                advice = _diagnose(pairs, scores)
                raise self._misjudged(attempt, wrong[0], scores, advice)
            for position, score in scores.items():
                twin = self.swapped(position)
                # Telling the mover from the count of marks turns the whole score round.
                if not same(abs(other := _score(attempt, twin)), abs(score), 1e-9):
                    raise _one_sided(attempt, {position: score, twin: other})
        for taught in self.taught:
            if all(same(score, number(taught(at))) for at, score in scores.items()):
                raise Rejected(
                    "That is the lesson's own heuristic.",
                    Words("It works, but change what it counts to make one of yours."),
                )
        return Verdict(
            f"In range on all {len(scores):,} {noun(positions[0])}s tried.",
            [
                Words(
                    "It also treats both colours alike, and can tell when the player "
                    "to move is far ahead. How well it plays, only a match can show."
                )
            ],
        )

    def _misjudged(
        self,
        attempt: Attempt,
        pair: tuple[Any, Any],
        scores: dict[Any, float],
        advice: list[Block],
    ) -> Rejected:
        ahead, behind = pair
        player = ahead.player
        replay = attempt.replay((behind if scores[ahead] > 0 else ahead,))
        captions = [
            f"{player} is far {side}: you gave {quote(scores[position])}"
            for side, position in [("ahead", ahead), ("behind", behind)]
        ]
        return Rejected(
            "Your heuristic misjudges who is ahead.",
            *(Boards([at], [words]) for at, words in zip(pair, captions, strict=True)),
            Words(
                f"The player who is ahead {self.advantage}. Scores are for {player}, "
                "who is to move, so the first should be above 0 and the second below.",
                "Why.",
            ),
            *advice,
            replay,
            replay=replay,
        )


def _score(attempt: Attempt, position: Any, *, afresh: bool = True) -> float:
    answer = attempt.answer((position,), afresh=afresh)
    rows = [("Your heuristic gave", f"`{quote(answer)}`")]
    try:
        score = number(answer)
    except Misread:
        advice = [NO_RETURN] if answer is None else []
        headline = "A heuristic should return a number."
        raise attempt.wrong((position,), headline, rows, advice) from None
    if not -1 < score < 1:
        why = Words(
            "A real win is worth 1. A guess of 1 or more would look as good as a win, "
            "or better, so the search could miss the win. The same goes for -1 and "
            "a loss. Divide by something that the score can never reach.",
            "Why.",
        )
        rows.append(("It should be", "strictly between -1 and 1"))
        raise attempt.wrong((position,), "This score is out of range.", rows, [why])
    return score


def _one_sided(attempt: Attempt, scores: dict[Any, float]) -> Rejected:
    position = next(iter(scores))
    captions = [f"you gave {quote(n)} for {at.player}" for at, n in scores.items()]
    advice = Words(
        "Is there a term that is always for one colour, or for one end of the board? "
        "Every part of the score must be for the player to move. Compare `.player` "
        f'with `"{position.player}"`, spelt just so.'
    )
    replay = attempt.replay((position,))
    return Rejected(
        "Your heuristic does not treat the two colours alike.",
        Boards(list(scores), captions),
        Words(
            "These are one position, with the players' places exchanged. Whoever is to "
            "move stands just as well in each, so the scores should be equal.",
            "Why.",
        ),
        advice,
        replay,
        replay=replay,
    )


def _unsteady(attempt: Attempt, position: Any, *scores: float) -> Rejected:
    rows = list(zip(["At first", "Later"], map(quote, scores), strict=True))
    why = Words("A score should depend on the position and on nothing else.")
    headline = "Your heuristic gave one position two scores."
    return attempt.wrong((position,), headline, rows, [why])


def _diagnose(
    pairs: Sequence[tuple[Any, Any]], scores: dict[Any, float]
) -> list[Block]:
    right = {a.player for a, b in pairs if scores[a] > scores[b]}
    backwards = {a.player for a, b in pairs if scores[a] < scores[b]}
    if not right and not backwards:
        words = "a score that does not depend on who is ahead."
    elif not right:
        words = "a score for the player who has just moved. Turn it round."
    elif backwards and not right & backwards:
        words = (
            f"a score that is always for {min(right)}. Use `.player` to find whose "
            "turn it is, and score for them. Capitals matter when you compare it."
        )
    elif not backwards and min(scores.values()) >= 0:
        words = "counting for one player only. Take away the opponent's share."
    else:
        return []
    return [Words(words, "This looks like")]
