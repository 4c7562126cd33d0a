"""A program's `main`, tried by playing whole games through its `input()`."""

from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO
from typing import Any, NoReturn

from oandx.course.checker.answer_readers import quote, same
from oandx.course.checker.card import Block, Boards, Code, Comparison, Words
from oandx.course.checker.cases import STEPS, as_lists
from oandx.course.checker.failed_runs import explain
from oandx.course.checker.feedback import Rejected, Verdict, not_attempted
from oandx.course.checker.tasks.task import Task
from oandx.course.checker.unfilled_starters import is_blank
from oandx.course.runner.hook import Stopped
from oandx.course.runner.program_file import LoadedProgram
from oandx.course.runner.trials import Runner
from oandx.position import Move, other

_LINES_SHOWN = 16
_TOO_LATE = "asks for a move when the game is over"
_RESULTS = {"X": "When X won", "O": "When O won", "draw": "After a draw"}


@dataclass(frozen=True, kw_only=True)
class GameLoop(Task):
    """The person is X, and types one move at each `input()`. `choose_move` plays O.

    The check plays both sides, so that the games are quick and end in every way.
    """

    start: Any
    # Whole games, with each result. A string is a typing mistake, to be asked again.
    games: Sequence[Sequence[Move | str]]
    # A move as the program's `choose_move` would return it.
    written: Callable[[Move], object] = lambda move: move

    def answer_in(self, program: LoadedProgram) -> LoadedProgram:
        return program

    def judge(self, answer: LoadedProgram) -> Verdict:
        if is_blank(answer.names[self.name]):
            raise not_attempted()
        games = [self._play(answer.names, moves) for moves in self.games]
        endings = {game.position.winner(): game for game in games}
        self._require_a_result(answer.names, endings["draw"])
        if answer.run.stopped != "input":
            raise Rejected(
                "Your function works, but nothing calls it.",
                Words("Put these two lines at the very end of the file."),
                Code(f'if __name__ == "__main__":\n    {self.name}()'),
            )
        rows = [
            (label, f"`{quote(endings[result].ending().splitlines()[-1])}`")
            for result, label in _RESULTS.items()
        ]
        ask = Words("The check cannot judge your words. Is each true?", "Read these.")
        return Verdict("", [ask, Comparison(rows)])

    def _require_a_result(self, names: dict[str, Any], drawn: "_ScriptedGame") -> None:
        """If `winner` calls the same game a win, it must print something else."""
        winner, last = names["winner"], other(drawn.position.player)
        asked = []

        def lying(board: object) -> object:
            asked.append(result := winner(board))
            return last if result == "draw" else result

        names["winner"] = lying
        try:
            won = self._play(names, drawn.moves)
        finally:
            names["winner"] = winner
        if "draw" in asked and won.ending() == drawn.ending():
            raise drawn.rejection("does not print the result when it is a draw")

    def _play(
        self, names: dict[str, Any], moves: Sequence[Move | str]
    ) -> "_ScriptedGame":
        game, main = _ScriptedGame(self, moves), names[self.name]
        own = names["choose_move"]

        def play() -> None:
            names.update(input=game.input, choose_move=game.choose_move)
            with redirect_stdout(game.screen):
                main()

        with Runner(main) as runner:
            run = runner.run(play, steps=STEPS, counted=True)
        names["choose_move"] = own
        names.pop("input", None)
        if game.fault:
            raise game.fault
        if game.asked_at_the_end and isinstance(run.error, Exception):
            raise game.rejection(_TOO_LATE)
        if not run.finished and not isinstance(run.error, SystemExit):
            failure = explain(run)
            raise game.rejection(failure.what, *failure.blocks)
        if game.waiting:
            raise game.rejection("ends before the game is over")
        if not game.ending():
            raise game.rejection("does not print the result")
        return game


class _ScriptedGame:
    """Stands in for the person and for `choose_move`, and notes the first fault."""

    def __init__(self, task: GameLoop, moves: Sequence[Move | str]) -> None:
        self.moves, self.waiting, self.screen = moves, list(moves), StringIO()
        self._last_move = self._last_question = 0  # How much was on the screen then.
        self.fault: Rejected | None = None
        self.position, self._written = task.start, task.written
        self._mistake: str | None = None
        self.asked_at_the_end = False

    def input(self, prompt: object = "") -> str:
        self._last_question = self.screen.tell()
        self.screen.write(str(prompt))
        if not self.waiting:
            if self.asked_at_the_end:
                self._stop(_TOO_LATE)
            self.asked_at_the_end = True  # It may be asking "Another game?".
            return self._type("n")
        if self.position.player != "X":
            advice = Words(
                "Did it refuse a legal move, or forget to change the player? Or does "
                "it ask other questions? The check types a move at each `input()`."
            )
            self._stop("asks again after a legal move", advice)
        move = self.waiting.pop(0)
        self._mistake = move if isinstance(move, str) else None
        typed = self._type(str(move))
        if self._mistake is None:
            self._make(move)
        return typed

    def choose_move(self, board: object, player: object = None, *_: object) -> object:
        if not self.waiting:
            self._stop("calls `choose_move` when the game is over")
        if self._mistake is not None:
            self._stop("does not ask again")
        if self.position.player != "O" or player != "O":
            self._stop('should call `choose_move` on O\'s turns, with the player "O"')
        if not same(board, as_lists(self.position)):
            advice = Words(
                f"It gave `{quote(board)}`. Does it keep the new board that `play` "
                "returns, after every move? Is the typed move put in the right place?"
            )
            self._stop("gives `choose_move` the wrong board", advice)
        move = self.waiting.pop(0)
        self._make(move)
        return self._written(move)

    def _type(self, text: str) -> str:
        self.screen.write(f"{text}\n")
        return text

    def _make(self, move: Move) -> None:
        self.position = self.position.play(move)
        self._last_move = self.screen.tell()

    def ending(self) -> str:
        """What it printed after the last move, and before any further question."""
        end = self._last_question if self.asked_at_the_end else None
        return self.screen.getvalue()[self._last_move : end].strip()

    def _stop(self, what: str, *advice: Block) -> NoReturn:
        self.fault = self.fault or self.rejection(what, *advice)
        raise Stopped("fault")

    def rejection(self, what: str, *advice: Block) -> Rejected:
        """`what` completes "Your function ..."."""
        if self._mistake is not None:
            what += f" when the person types {quote(self._mistake)}"
        lines = self.screen.getvalue().splitlines()[-_LINES_SHOWN:]
        screen: list[Block] = [Words("The screen ended with:"), Code("\n".join(lines))]
        return Rejected(
            f"Your function {what}.",
            Words("The check plays both sides. At this point the board should be:"),
            Boards([self.position]),
            *advice,
            *(screen if lines else []),
        )
