"""A function that chooses a move. Every move that keeps the value is accepted."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from oandx.course.checker.answers import quote
from oandx.course.checker.card import Block, Words
from oandx.course.checker.cases import unfinished_boards
from oandx.course.checker.evidence import noun, show_line, worth
from oandx.course.checker.feedback import Rejected
from oandx.course.checker.kinds.attempt import Attempt, Case
from oandx.course.checker.kinds.function import NO_RETURN, Function
from oandx.course.checker.old_mistakes import MOVE_MISTAKES
from oandx.course.checker.reference_answers import best_line, best_moves, exact_value
from oandx.position import is_position
from oandx.support.game_info import move_key


def _among(answer: Any, moves: Iterable[Any]) -> bool:
    """Whether the answer is one of the moves. True and 1.0 are not the move 1."""
    key = move_key(answer)
    return any(type(key) is type(move) and key == move for move in map(move_key, moves))


@dataclass(frozen=True, kw_only=True)
class MoveChooser(Function):
    """`reference` lists the moves that are right in a position."""

    cases: Callable[[], Iterable[Any]] = unfinished_boards
    reference: Callable[..., Any] = best_moves
    mistakes: Mapping[str, Callable[..., Any]] = field(
        default_factory=MOVE_MISTAKES.copy
    )
    may_use: Sequence[str] = ("negamax", "minmax", "alphabeta", "evaluate")
    remark_on_dawdling: bool = True

    def accepts(self, case: Case, answer: Any) -> bool:
        return _among(answer, self.reference(*case))

    def observe(self, attempt: Attempt, case: Case, answer: Any) -> None:
        position = case[0]
        if attempt.notes or not self.remark_on_dawdling or exact_value(position) <= 0:
            return
        line = best_line(position)
        if len(line) == 1 and position.play(answer).outcome() is None:
            attempt.note(
                f"It dawdles. Here {position.player} could win at once with "
                f"{line[0]}, and your function plays {answer}. That still wins, so "
                "it is no mistake: a quick win and a slow one have the same value."
            )
            slow = (answer, *best_line(position.play(answer)))
            attempt.notes.append(show_line(position, slow))

    def report(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> Rejected:
        position, right = case[0], self.reference(*case)
        value = worth(position, exact_value(position))
        given = f"`{quote(answer)}`"
        advice = self.advise(attempt, case, answer, cases)
        proof: list[Block] = []
        if _among(answer, position.moves()):
            headline = f"Your function chooses a poor move on this {noun(position)}."
            given += f", worth {worth(position, -exact_value(position.play(answer)))}"
            for lead, move in [("your", answer), ("a right", right[0])]:
                line = (move, *best_line(position.play(move)))
                proof.append(Words("best play goes:", f"After {lead} move,"))
                proof.append(show_line(position, line))
        else:
            what, explanation = _not_a_move(position, answer)
            headline = f"Your function returned {what}."
            advice = advice or [explanation]
        choices = " or ".join(f"`{quote(move)}`" for move in right)
        rows = [
            ("Your function gave", given),
            ("A right answer", f"{choices}, worth {value}"),
        ]
        return attempt.wrong(case, headline, rows, [*proof, *advice])


def _not_a_move(position: Any, answer: Any) -> tuple[str, Block]:
    if answer is None:
        return "None, not a move", NO_RETURN
    if is_position(answer):
        return f"a {noun(position)}, not a move", Words(
            "Return the move itself, which is what you handed to `play`, and not "
            "what `play` gave back."
        )
    legal = f"The legal moves here are `{quote(list(position.moves()))}`."
    if isinstance(answer, tuple | list):
        return "several things, not one move", Words(f"Return one alone. {legal}")
    return "something that is not a legal move", Words(legal)
