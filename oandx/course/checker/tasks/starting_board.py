"""A program's first function, which makes an empty board."""

from dataclasses import dataclass
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.card import Comparison, Words
from oandx.course.checker.cases import STEPS, as_lists
from oandx.course.checker.failed_runs import explain
from oandx.course.checker.feedback import Rejected, Verdict, not_attempted
from oandx.course.checker.function_under_test import NO_RETURN
from oandx.course.checker.tasks.task import Task
from oandx.course.checker.unfilled_starters import is_blank
from oandx.course.runner.trials import Runner


@dataclass(frozen=True, kw_only=True)
class StartingBoard(Task):
    """The function takes no arguments, and gives `start` as a list of rows."""

    start: Any

    def judge(self, answer: Any) -> Verdict:
        if is_blank(answer):
            raise not_attempted()
        with Runner(answer) as runner:
            run = runner.run(answer, steps=STEPS)
        if not run.finished:
            failure = explain(run)
            raise Rejected(f"Your function {failure.what}.", *failure.blocks)
        board, right = run.value, as_lists(self.start)
        if type(board) is not list or board != right:
            rows = [
                ("Your function gave", f"`{quote(board)}`"),
                ("The right answer", f"`{quote(right)}`"),
            ]
            advice = [NO_RETURN] if board is None else []
            headline = "Your function does not return an empty board."
            raise Rejected(headline, Comparison(rows), *advice)
        if len(set(map(id, board))) < len(board):
            why = Words(
                "`[row] * 3` holds one list three times, so a mark in one row would "
                "appear in them all. Make a new list for each row."
            )
            raise Rejected("Your function uses the same list for several rows.", why)
        return Verdict("")
