"""A function that chooses a move. Every move that is as good as the best is right."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from math import inf, perm
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.borrowed_searches import VALUE_SEARCHES
from oandx.course.checker.card import Block, Words
from oandx.course.checker.cases import Case, unfinished_boards
from oandx.course.checker.explanations import noun, prove_poor_move, worth
from oandx.course.checker.failed_runs import printed_by
from oandx.course.checker.feedback import Rejected
from oandx.course.checker.function_under_test import NO_RETURN, Attempt
from oandx.course.checker.mistakes import ERROR, MOVE_MISTAKES, Mistakes
from oandx.course.checker.reference_answers import best_moves, exact_value
from oandx.course.checker.tasks.function import Function, PlayLimit
from oandx.course.stepper.convention import Convention
from oandx.games.noughts import OandX
from oandx.games.tree import Tree
from oandx.parsing.list_boards import from_lists
from oandx.position import Move, is_position
from oandx.support.game_info import move_key

_MOST_PRINTED = 500  # characters
_OWN_BOARD = Words(
    "This exercise gives your function an `OandX`, which is not a list or a string. If "
    "it is from a program with a board of its own, test it with `diagnose(function, "
    "board)`. The notebook debug_your_own shows how."
)


def _among(answer: Any, moves: Iterable[Any]) -> bool:
    """Whether the answer is one of the moves. True and 1.0 are not the move 1."""
    key = move_key(answer)
    return any(type(key) is type(move) and key == move for move in map(move_key, moves))


@dataclass(frozen=True, kw_only=True)
class Chooser(Function):
    """`chooser(position)` or `chooser(position, depth)`.

    With no `reference`, the right moves are those that keep the exact value. One of
    your own lists the right moves for a case, and needs a `proof` too.
    """

    cases: Callable[[], Iterable[Any]] = unfinished_boards
    reference: Callable[..., Any] = lambda position, depth=inf: best_moves(position)
    mistakes: Mistakes = field(default_factory=lambda: MOVE_MISTAKES)
    may_use: Sequence[str] = VALUE_SEARCHES

    def convention(self, case: Case) -> Convention:
        """A `view` is that of the search below, if the exercise settles it."""
        return Convention(
            returns="move",
            below="value" if self.view else None,
            view=self.view,
            depth=case[1] if len(case) > 1 else inf,
        )

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        try:
            return super().examine(attempt, cases)
        except Rejected as rejection:
            error = attempt.latest.error
            if isinstance(error, TypeError) and "'OandX'" in str(error):
                rejection.amend(blocks=[*rejection.verdict.blocks, _OWN_BOARD])
            raise

    def rights(self, case: Case) -> tuple[Move, ...]:
        return tuple(self.reference(*case))

    def accepts(self, case: Case, answer: Any) -> bool:
        return _among(answer, self.rights(case))

    def report(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> Rejected:
        position, right = case[0], self.rights(case)
        # `quote` would write 1.0 as 1, which is a move.
        given = f"`{answer if isinstance(answer, float) else quote(answer)}`"
        wanted = " or ".join(f"`{quote(move)}`" for move in right)
        advice = self.advise(attempt, case, answer, cases)
        proof: Sequence[Block] = ()
        if not _among(answer, position.moves()):
            what, explanation = _not_a_move(position, answer)
            headline, advice = (
                f"Your function returned {what}.",
                advice or [explanation],
            )
        else:
            headline = f"Your function chooses a poor move on this {noun(position)}."
            proof = self.proof(*case)
            if not proof:
                proof = prove_poor_move(position, answer, right[0])
                given += f", worth {_worth_of(position, answer)}"
                wanted += f", worth {_worth_of(position, right[0])}"
        rows = [("Your function gave", given), ("A right answer", wanted)]
        return attempt.wrong(case, headline, rows, [*proof, *advice], right)


@dataclass(frozen=True, kw_only=True)
class ListChooser(Function):
    """`choose_move(board, player)` in a student's program. `reference` lists moves."""

    # A move of the game, as the program writes it.
    written: Callable[[Move], Any] = lambda move: move
    # Given the position, a poor move and a right one: why the first is poor.
    refute: Callable[[Any, Move, Move], Sequence[Block]]

    def convention(self, case: Case) -> Convention:
        return Convention(returns="move", rules=self.rules)

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        for case in (cases[0], cases[-2]):
            if len((run := attempt.run(case)).printed) > _MOST_PRINTED:
                advice = Words("Is there a `print` left in your search? Take it out.")
                headline = "Your function prints many lines for one move."
                raise Rejected(headline, advice, *printed_by(run))
        return summary

    def mistake_in(self, seen: list[tuple[Case, Any]]) -> str | None:
        """The faulty choosers take positions, and give moves as the game has them."""
        translated: list[tuple[Case, Any]] = []
        for case, answer in seen:
            position = from_lists(case[0])
            moves = (m for m in position.moves() if _among(answer, [self.written(m)]))
            unread = answer if answer is None or answer is ERROR else quote(answer)
            translated.append(((position,), next(moves, unread)))
        return super().mistake_in(translated)

    def rights(self, case: Case) -> tuple[Any, ...]:
        return tuple(map(self.written, self.reference(*case)))

    def accepts(self, case: Case, answer: Any) -> bool:
        return _among(answer, self.rights(case))

    def report(
        self, attempt: Attempt, case: Case, answer: Any, cases: list[Case]
    ) -> Rejected:
        position, right = from_lists(case[0]), self.rights(case)
        legal = {self.written(move): move for move in position.moves()}
        advice = self.advise(attempt, case, answer, cases)
        if _among(answer, legal):
            headline = "Your function chooses a poor move on this board."
            proof = self.refute(position, legal[move_key(answer)], legal[right[0]])
        else:
            headline = "Your function does not return a legal move on this board."
            listed = Words(f"The legal moves here are `{quote(list(legal))}`.")
            proof = [NO_RETURN if answer is None else listed]
        wanted = " or ".join(f"`{quote(move)}`" for move in right)
        rows = [
            ("Your function gave", f"`{answer!r:.200}`"),
            ("A right answer", wanted),
        ]
        return attempt.wrong(case, headline, rows, [*proof, *advice])


def _worth_of(position: Any, move: Move) -> str:
    return worth(position, -exact_value(position.play(move)))


def _not_a_move(position: Any, answer: Any) -> tuple[str, Block]:
    if answer is None:
        return "None, not a move", NO_RETURN
    if is_position(answer):
        return f"a {noun(position)}, not a move", Words(
            "Return the move itself, which is what you gave to `play`, and not what "
            "`play` gave back."
        )
    legal = f"The legal moves here are `{quote(list(position.moves()))}`."
    if isinstance(answer, tuple | list):
        return "several things, not one move", Words(f"Return one alone. {legal}")
    return "something that is not a legal move", Words(legal)


def _searches_to_the_end() -> Iterator[Case]:
    """Cases for an engine that sees to the end, so that no heuristic can matter."""
    for text in [
        "[[3, 5], [2, 9]]",
        "[[3, 4], [3, 1]]",
        "[[2, 9], [3, 5]]",
        "[[5, 6], [[1, 9], 8]]",
        "[[[1, 4], [6, 2]], [[5, 7], [8, 3]]]",
        "[[[3, 5], [6, 9]], [[1, 2], [8, 4]]]",
    ]:
        yield Tree.parse(text), 4
    small = [board for board in unfinished_boards() if len(board.moves()) <= 4]
    for board in small[::13]:
        yield board, 4
    # A win at the depth limit beats any guess.
    for board in [board for board in unfinished_boards() if len(board.moves()) == 5]:
        if sum(board.play(move).outcome() == -1 for move in board.moves()) == 1:
            yield board, 1


STOPS_AT_ITS_DEPTH = PlayLimit(
    cases=lambda: [(OandX.parse("X../.O./..."), depth) for depth in (1, 2)],
    # Every move within the depth, searched once to compare it and again to keep it.
    most=lambda board, depth: sum(2**n * perm(7, n) for n in range(1, depth + 1)),
    advice="Does each call pass on `depth - 1`, and does the search stop at 0?",
    headline="Your engine looks too deep.",
)


@dataclass(frozen=True, kw_only=True)
class DepthChooser(Chooser):
    """`engine(position, depth)`, with any guess that is not for the wrong player."""

    cases: Callable[[], Iterable[Any]] = _searches_to_the_end
    view: str | None = "mover"
    may_use: Sequence[str] = ()

    def examine(self, attempt: Attempt, cases: list[Case]) -> str:
        summary = super().examine(attempt, cases)
        for board in map(OandX().play, range(9)):
            guesses = {move: -board.play(move).heuristic() for move in board.moves()}
            chosen = attempt.answer((board, 1))
            if not _among(chosen, guesses) or guesses[chosen] > min(guesses.values()):
                return summary
        best = max(guesses, key=guesses.__getitem__)
        rows = [
            ("Your function gave", f"`{chosen}`, guessed at {quote(guesses[chosen])}"),
            ("A right answer", f"`{best}`, guessed at {quote(guesses[best])}"),
        ]
        advice = Words(
            "Those guesses are for O. `position.heuristic()` is already for the player "
            "to move, so at depth 0 it needs no minus sign."
        )
        headline = "When it must guess, your engine chooses the move that looks worst."
        raise attempt.wrong((board, 1), headline, rows, [advice], (best,))
