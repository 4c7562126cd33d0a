"""One position of a student's game, and whether what it says makes sense."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import isclose
from typing import Any, NamedTuple

from oandx.course.checker.answer_readers import (
    Misread,
    number,
    quote,
    without_addresses,
)
from oandx.course.checker.card import Block, Code, Comparison, Words
from oandx.course.checker.feedback import Rejected
from oandx.position import Move
from oandx.support.game_info import move_key
from oandx.support.object_state import fields_of


def describe(position: Any) -> str:
    """The position as it is now, in words that stay put if it changes later."""
    game: Any = type(position)
    if game.__repr__ is not object.__repr__:
        return without_addresses(repr(position))
    fields = [f"{k}={v!r}" for k, v in fields_of(position).items() if k[0] != "_"]
    return without_addresses(f"{game.__name__}({', '.join(fields)})")


class Facts(NamedTuple):
    """What a position says of itself."""

    words: str = "the position"
    moves: Any = ()
    outcome: Any = None
    player: str = ""
    chances: Any = None
    state: Hashable = None

    def differ(self, other: "Facts") -> bool:
        # Moves may be arrays, or objects that have no `==` of their own.
        mine, theirs = (f._replace(moves=move_key(f.moves)) for f in (self, other))
        return mine != theirs


@dataclass(eq=False)
class Reached:
    """A position, how it was reached, and what it said of itself at the time."""

    position: Any
    before: "Reached | None"
    move: Move
    depth: int
    facts: Facts = Facts()

    def history(self) -> Iterator["Reached"]:
        """This position and those that led to it, latest first."""
        here: Reached | None = self
        while here:
            yield here
            here = here.before

    def story(self) -> Block:
        lines = [
            f"{f'play({quote(each.move)})' if each.before else 'start':<12} "
            + each.facts.words[:200]
            for each in reversed(list(self.history()))
        ]
        if len(lines) > 10:
            lines[4:-4] = [f"... {len(lines) - 8:,} more moves ..."]
        return Code("\n".join(lines))

    def mistake(
        self, headline: str, advice: str, rows: Sequence[tuple[str, Any]] = ()
    ) -> Rejected:
        quoted = [(label, f"`{quote(value)}`") for label, value in rows]
        facts = [Comparison(quoted)] if rows else []
        return Rejected(headline, self.story(), *facts, Words(advice))


def _check_chances(here: Reached) -> None:
    chances = here.facts.chances
    rows = [("chances()", chances)]
    try:
        shares = [number(share) for share in chances.values()]
    except (Misread, AttributeError):
        headline = "`chances()` should return a dictionary."
        advice = "Return `{move: probability}` where dice decide, and otherwise None."
        raise here.mistake(headline, advice, rows) from None
    if not all(0 <= share <= 1 for share in shares) or not isclose(sum(shares), 1):
        raise here.mistake(
            "The chances must be between 0 and 1, and add up to 1.",
            "Exactly one of these moves happens. Is one missing, or counted twice? "
            "Write a third as `1 / 3`, and not as `0.33`.",
            [*rows, ("They add up to", sum(shares))],
        )


def check_answers(here: Reached) -> None:
    moves, outcome = here.facts.moves, here.facts.outcome
    if here.facts.chances is not None:
        _check_chances(here)
    rows = [("moves()", moves), ("outcome()", outcome)]
    if not isinstance(moves, list):
        raise here.mistake(
            "`moves()` should return a list.",
            "A search needs the moves in a fixed order, and may go through them more "
            "than once. With no moves, return `[]`.",
            rows[:1],
        )
    try:
        if outcome is not None:
            number(outcome)
    except Misread:
        raise here.mistake(
            "`outcome()` should return a number, or None.",
            "Return None while the game goes on. Once it is over, return its value "
            "for the player to move: 1 if they have won, -1 if lost, 0 for a draw.",
            rows[1:],
        ) from None
    if outcome is not None and moves:
        raise here.mistake(
            "The game is over, but there are still moves.",
            "Once there is an outcome, `moves()` must return an empty list. If the "
            "game is not over here, `outcome()` should be None: 0 means a draw.",
            rows,
        )
    if outcome is None and not moves:
        raise here.mistake(
            "There are no moves, but the game is not over.",
            "A search is stuck here. Either `outcome()` should say who has won, or "
            "the player needs a move, if only one that passes.",
            rows,
        )
