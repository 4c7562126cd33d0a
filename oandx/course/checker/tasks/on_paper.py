"""Tasks answered by thinking, not by code. A wrong answer gets a nudge, no more."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from oandx.course.checker.answer_readers import (
    Misread,
    Reader,
    items,
    quote,
    same,
    typed_number,
)
from oandx.course.checker.card import Block, Boards, Words
from oandx.course.checker.cases import after_moves
from oandx.course.checker.feedback import Rejected, Verdict, not_attempted
from oandx.course.checker.tasks.task import Task
from oandx.position import Move, PositionError


def _read(read: Reader, answer: Any, what: str = "The answer") -> Any:
    try:
        return read(answer)
    except Misread as wanted:
        raise Rejected(
            f"{what} should be {wanted}.", Words(f"You gave `{quote(answer)}`.")
        ) from None
    except PositionError as error:
        raise Rejected("That is not a position.", Words(str(error))) from None


@dataclass(frozen=True, kw_only=True)
class ShortAnswer(Task):
    """One answer, which `right` computes."""

    right: Callable[[], Any]
    read: Reader = typed_number
    # What to say to particular wrong answers, and to any other.
    nudges: Mapping[Any, str] = field(default_factory=dict)
    nudge: str = ""
    # Shown only once the answer is right.
    proof: Callable[[], Sequence[Block]] = tuple
    # How far from the right number an answer may be.
    within: float = 0

    def judge(self, answer: Any) -> Verdict:
        if isinstance(answer, list | tuple | set | dict) and answer:
            entries = answer.values() if isinstance(answer, dict) else answer
            if all(entry is ... for entry in entries):
                raise not_attempted()
        given, right = _read(self.read, answer), self.read(self.right())
        if same(given, right, self.within):
            reasoning = [Words(self.reasoning)] if self.reasoning else []
            return Verdict("", [*reasoning, *self.proof()])
        headline, share = f"It is not `{quote(given)}`.", 0.0
        if isinstance(right, frozenset) and given:
            share = len(given & right) / len(given | right)
            headline = (
                "All of those belong, but there is more to find."
                if given < right
                else f"Not all of `{quote(given)}` belong."
            )
        elif isinstance(right, list | dict) and len(given) == len(right):
            keys = right if isinstance(right, dict) else range(len(right))
            count = sum(same(given[key], right[key], self.within) for key in keys)
            headline, share = f"Right in {count} of {len(right)}.", count / len(right)
        nudges = (words for wrong, words in self.nudges.items() if same(given, wrong))
        nudge = next(nudges, self.nudge)
        raise Rejected(headline, *([Words(nudge)] if nudge else []), share=share)

    def solution_argument(self) -> str:
        return self.argument or quote(self.read(self.right()))


@dataclass(frozen=True, kw_only=True)
class FilledTree(Task):
    """Several blanks in one tree, answered as a dictionary, or a list in order."""

    root: Callable[[], Any]
    # Each blank's label and the moves that lead to it. List the deepest first: only
    # the first wrong one is reported, since those above it may just follow from it.
    blanks: Mapping[str, Sequence[Move]]
    value: Callable[[Any], Any]
    read: Reader = typed_number
    # Keyed by (label, wrong answer), or by the label alone for any other answer.
    nudges: Mapping[Any, str]

    def judge(self, answer: Any) -> Verdict:
        given = self._by_label(answer)
        empty = [label for label in self.blanks if given[label] is ...]
        if len(empty) == len(self.blanks):
            raise not_attempted()
        share = fmean(self._is_right(label, given[label]) for label in self.blanks)
        for label in self.blanks:
            if label in empty:
                continue
            entry = _read(self.read, given[label], f'The entry for "{label}"')
            if not same(entry, self._right(label)):
                nudge = self.nudges.get((label, entry)) or self.nudges.get(label, "")
                raise Rejected(
                    f'"{label}" is not `{quote(entry)}`.',
                    *(
                        []
                        if self.about()
                        else [Boards([self._position(label)], [label])]
                    ),
                    Words(nudge),
                    share=share,
                )
        if empty:
            left = ", ".join(f'"{label}"' for label in empty)
            still = Words(f"Still to fill in: {left}.")
            raise Rejected("Right so far.", still, share=share)
        return Verdict("", [Words(self.reasoning)])

    def _position(self, label: str) -> Any:
        return after_moves(self.root(), self.blanks[label])

    def _right(self, label: str) -> Any:
        return self.read(self.value(self._position(label)))

    def _is_right(self, label: str, entry: Any) -> bool:
        try:
            return same(self.read(entry), self._right(label))
        except Misread:
            return False

    def _by_label(self, answer: Any) -> dict[str, Any]:
        if isinstance(answer, Mapping):
            labels = {label.lower(): label for label in self.blanks}
            given = {labels.get(str(k).strip().lower()): v for k, v in answer.items()}
            if None not in given:
                return {label: given.get(label, ...) for label in self.blanks}
        elif isinstance(answer, list | tuple | str):
            entries = items(answer)
            if len(entries) == len(self.blanks):
                return dict(zip(self.blanks, entries, strict=True))
        form = ", ".join(f'"{label}": ...' for label in self.blanks)
        raise Rejected(
            f"The answer should fill {len(self.blanks)} blanks.",
            Words(f"Write it as `{{{form}}}`, with your answers for the dots."),
        )

    def solution_argument(self) -> str:
        pairs = [f'"{label}": {quote(self._right(label))}' for label in self.blanks]
        return "{" + ", ".join(pairs) + "}"


@dataclass(frozen=True, kw_only=True)
class Example(Task):
    """Find a position with some property. Any that has it passes."""

    game: Any
    # Why the position will not do, or None if it will.
    objection: Callable[[Any], str | None]
    proof: Callable[[Any], Sequence[Block]] = lambda position: ()

    def judge(self, answer: Any) -> Verdict:
        position = _read(self._parse, answer)
        # A tree may read well, and yet have a "?" for a leaf that is needed.
        if objection := _read(self.objection, position):
            raise Rejected(
                "That one does not work.", Boards([position]), Words(objection)
            )
        return Verdict("", [Words(self.reasoning), *self.proof(position)])

    def _parse(self, answer: Any) -> Any:
        if isinstance(answer, self.game):
            return answer
        if not isinstance(answer, str | list | tuple):
            raise Misread(
                f"a position, or text that `{self.game.__name__}.parse` reads"
            )
        return self.game.parse(answer)
