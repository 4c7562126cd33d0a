"""A search that gives the exact value of a position for the player to move."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from oandx.course.checker.answers import Reader, number, quote
from oandx.course.checker.card import Block, Boards, Words
from oandx.course.checker.cases import all_boards, small_trees
from oandx.course.checker.evidence import prove_result
from oandx.course.checker.feedback import Rejected
from oandx.course.checker.kinds.attempt import Attempt, Case
from oandx.course.checker.kinds.function import Function
from oandx.course.checker.old_mistakes import VALUE_MISTAKES
from oandx.course.checker.reference_answers import exact_value
from oandx.course.checker.source import keeps_a_table
from oandx.games.noughts import OandX

# Shrinks every leaf of the small trees to between -1 and 1, with no rounding.
SHRUNK = 2**-13


def prove_value(position: Any) -> list[Block]:
    """Best play from here, after the value of each move if there is a choice."""
    moves = position.moves()
    if not isinstance(position, OandX) or not 2 <= len(moves) <= 5:
        return prove_result(position)
    afters = [position.play(move) for move in moves]
    captions = [f"{quote(exact_value(each))} for {each.player}" for each in afters]
    return [
        *prove_result(position),
        Words(f"These are all of {position.player}'s choices, with their true values:"),
        Boards(afters, captions),
    ]


@dataclass(frozen=True, kw_only=True)
class ValueSearch(Function):
    """Tried on every 3x3 board and then, if `trees`, on textbook trees."""

    cases: Callable[[], Iterable[Any]] = all_boards
    reference: Callable[..., Any] = exact_value
    read: Reader = number
    mistakes: Mapping[str, Callable[..., Any]] = field(
        default_factory=VALUE_MISTAKES.copy
    )
    proof: Callable[..., Sequence[Block]] = prove_value
    trees: bool = True
    view: str | None = "mover"

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        if not self.trees:
            return summary
        self.examine_further(attempt, self._examine_trees(attempt))
        return summary.replace(" tried", f" and {len(small_trees())} trees tried")

    def examine_further(self, attempt: Attempt, scale: float) -> None:
        """More tests, on trees whose leaves must be multiplied by `scale`."""

    def _examine_trees(self, attempt: Attempt) -> float:
        """The scale of leaves at which the function is right."""
        try:
            super().examine(attempt, [(tree,) for tree in small_trees()])
        except Rejected as rejection:
            headline, blocks, replay, *_ = rejection.verdict
            try:
                super().examine(attempt, [(tree,) for tree in small_trees(SHRUNK)])
            except Rejected:
                lead = Words(
                    "It is right on every noughts and crosses board. But a search "
                    "should work for any game: it may use only `moves`, `play` and "
                    "`outcome`, and values may be any numbers."
                )
                if not keeps_a_table(attempt.function):
                    blocks = [lead, *blocks]
                raise Rejected(headline, *blocks, replay=replay) from None
            tree = replay.args[0] if replay else None
            attempt.note(
                "It relies on values staying small, as they do on boards, and so is "
                f"wrong on `{tree!r}`. Start from `-inf` (after `from math import "
                "inf`) in place of a number such as -1, and it will suit any game."
            )
            return SHRUNK
        return 1

    def diagnose(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> list[Block]:
        found = super().diagnose(attempt, case, answer, cases)
        if not found and isinstance(answer, tuple):
            return [Words("Return the value alone, without the move.")]
        if not found and keeps_a_table(attempt.function):
            words = (
                "a table that remembers the wrong thing. After a cut-off, a value is "
                "only a bound, and is not safe to store as exact. Empty the table "
                "before you try again, since it still holds the old answers."
            )
            return [Words(words, "This may be")]
        return found
