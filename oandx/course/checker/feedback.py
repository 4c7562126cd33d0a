"""What `check` gives back, and what its saved text records."""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from oandx.course.checker.card import (
    GREEN,
    ORANGE,
    Block,
    Card,
    Stepping,
    Words,
    folded_hints,
)

if TYPE_CHECKING:
    from oandx.course.stepper.stepper import Stepper

# However little is wrong with an answer that fails, it scores no more than this.
MOST_FOR_A_FAIL = 0.9
# Students' saved notebooks are read by these words, so `Feedback` must keep to them.
_TITLE = re.compile(r"^([^\s:][^\n:]*): (passed|not yet|not attempted yet)\.", re.M)
_MISTAKE = re.compile(r"^This looks like (.+)", re.M)


class Verdict(NamedTuple):
    """A headline and the evidence for it."""

    headline: str
    blocks: Sequence[Block] = ()
    # The student's function, on the arguments on which it went wrong.
    replay: Stepping | None = None
    attempted: bool = True
    # How much of a failing answer is right. Finding out can be slow, so it waits.
    share: Callable[[], float] = lambda: 0
    borrowed: str | None = None
    # Shown folded, in place of the line that says how to ask for one.
    hints: Sequence[str] | None = None


class Rejected(Exception):
    """The answer does not pass. Raising this ends the check."""

    def __init__(
        self,
        headline: str,
        *blocks: Block,
        replay: Stepping | None = None,
        attempted: bool = True,
        share: float = 0,
    ) -> None:
        super().__init__(headline)
        self.verdict = Verdict(headline, blocks, replay, attempted, lambda: share)

    def amend(self, **changes: Any) -> Self:
        """Change some fields of its verdict."""
        self.verdict = self.verdict._replace(**changes)
        return self


def not_attempted(*blocks: Block) -> Rejected:
    return Rejected("not attempted yet.", *blocks, attempted=False)


class Feedback(Card):
    """The result of a check. `passed` is the verdict, and `str` gives the text.

    `borrowed` is the name of the course's own search if the answer leaves the work to
    it, and otherwise None.
    """

    def __init__(self, name: str, verdict: Verdict, *, passed: bool) -> None:
        self.passed = passed
        self.borrowed = verdict.borrowed
        self._verdict = verdict
        hints = None if verdict.hints is None else folded_hints(verdict.hints)
        offer = f'For a hint, run `hint("{name}")`.' if hints is None else ""
        if not verdict.attempted:
            title = f"{name}: {verdict.headline} {offer}".strip()
            super().__init__("", title, [*verdict.blocks, *(hints or ())])
        elif passed:
            title = f"{name}: passed. {verdict.headline}".strip()
            super().__init__("✓", title, verdict.blocks, GREEN)
        else:
            title = f"{name}: not yet. {verdict.headline}"
            last = [Words(offer, quiet=True)] if hints is None else hints
            super().__init__("✗", title, [*verdict.blocks, *last], ORANGE)

    def __bool__(self) -> bool:
        return self.passed

    @cached_property
    def score(self) -> float:
        """1 for a pass. Otherwise the share of cases or blanks right, up to 0.9."""
        if self.passed:
            return 1.0
        return float(min(self._verdict.share(), MOST_FOR_A_FAIL))

    def watch(self) -> "Stepper":
        """Step through your function on the position where it went wrong."""
        if not self._verdict.replay:
            raise ValueError(
                "There is nothing to step through: this feedback does not show a "
                "function going wrong on a position."
            )
        return self._verdict.replay.stepper()

    def _repr_html_(self) -> str:
        if self._verdict.attempted:
            return super()._repr_html_()
        blocks = [Words(self._title, quiet=True), *self._blocks]
        return "".join(block.html() for block in blocks)


class CheckStatus(IntEnum):
    NOT_TRIED = 0
    TRIED = 1
    PASSED = 2


class SavedCheck(NamedTuple):
    name: str
    status: CheckStatus = CheckStatus.NOT_TRIED
    headline: str = ""
    mistake: str = ""  # the words that follow "This looks like", if it names one


def saved_checks(text: str) -> Iterator[SavedCheck]:
    """Each check whose feedback is in this text, as a notebook saved it."""
    statuses = {"passed": CheckStatus.PASSED, "not yet": CheckStatus.TRIED}
    _, *parts = _TITLE.split(text)
    for name, verdict, rest in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        named = _MISTAKE.search(rest)
        yield SavedCheck(
            name,
            statuses.get(verdict, CheckStatus.NOT_TRIED),
            headline=rest.partition("\n")[0].strip(),
            mistake=named[1] if named else "",
        )
