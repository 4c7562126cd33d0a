"""Putting into words a run that gave no answer."""

import linecache
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from oandx.course.checker.answer_readers import without_addresses
from oandx.course.checker.card import Block, Code, Words
from oandx.course.runner.hook import Place, Run
from oandx.position import GameOver, IllegalMove

_LINES_KEPT = 8


class Failure(NamedTuple):
    """`what` completes "Your function ...". `facts` are its line and its error."""

    what: str
    facts: Sequence[Block]
    advice: str = ""

    @property
    def blocks(self) -> list[Block]:
        return [*self.facts, *([Words(self.advice)] if self.advice else [])]


def explain(run: Run, *, on_position: bool = False) -> Failure:
    """Why the run did not finish. `on_position` allows advice about our positions."""
    if run.error is not None:
        message = without_addresses(run.message)[:300]
        error = Code(f"{type(run.error).__name__}: {message}")
        advice = _advice(run.error, message, on_position)
        return Failure("stopped with an error", [*_line(run.places), error], advice)
    if run.stopped == "depth":
        advice = (
            "Recursion needs a case that returns without a further call, and each "
            "call must be a step nearer to it."
        )
        if on_position:
            advice += " Is the call made on the position after the move?"
        busiest = [place for place, _ in Counter(run.places).most_common(1)]
        return Failure("calls itself without end", _line(busiest), advice)
    if run.stopped == "input":
        advice = "It is tested many times, and no one is there to answer."
        return Failure("asks for input", _line(run.places), advice)
    advice = "It was stopped after far more work than this should need."
    if loops := _while_loops(run.places):
        advice += " Can this loop end? Something inside it must change its condition."
    return Failure("did not finish", _line(loops), advice)


def printed_by(run: Run) -> list[Block]:
    """The start of what was printed."""
    lines = without_addresses(run.printed).splitlines()
    if not lines:
        return []
    shown = lines[:_LINES_KEPT] + ["..."] * (len(lines) > _LINES_KEPT)
    return [Words("Here it printed:"), Code("\n".join(shown))]


def _advice(error: BaseException, message: str, on_position: bool) -> str:
    if isinstance(error, GameOver):
        return (
            "Play must stop at the end of the game. Which position is that played on?"
        )
    if isinstance(error, IllegalMove):
        return "Only the moves that `moves()` lists can be played."
    if "NoneType" in message:
        return (
            "Something here is None. A function gives None when it ends without a "
            "`return`."
        ) + " `outcome()` is None while the game goes on." * on_position
    if "'ellipsis'" in message:
        return "Something here is still `...`, as it was in the starter."
    if "'method'" in message:
        return "A method is called only if it has brackets after its name."
    if isinstance(error, ValueError) and "empty" in message:
        return (
            "There is nothing here to choose among. Is the game over, although your "
            "base case missed it?"
        ) + " A draw's outcome is 0, which `if` takes as false." * on_position
    if isinstance(error, UnboundLocalError):
        return (
            "That name is used before the line that gives it a value. A function that "
            "assigns to a name has its own variable of that name. If that is also the "
            "name of a function, rename the variable."
        )
    if isinstance(error, TypeError) and "positional argument" in message:
        return "Compare this call with the `def` line. They need the same arguments."
    if isinstance(error, NameError) and error.name == "inf":
        return "Put `from math import inf` above your function."
    if type(error) is NameError:
        return "Check the spelling. Has the code that defines it been run?"
    return ""


def _while_loops(places: Sequence[Place]) -> list[Place]:
    """The `while` lines of the loops that the code was inside when it was stopped."""
    found = []
    for code, stopped_at in places:
        least = None
        for number in range(stopped_at or 0, code.co_firstlineno, -1):
            text = linecache.getline(code.co_filename, number)
            indent = len(text) - len(text.lstrip())
            if text.strip() and (least is None or indent < least):
                least = indent
                if text.lstrip().startswith("while "):
                    found.append((code, number))
    return found


def _line(places: Sequence[Place]) -> list[Block]:
    if not places:
        return []
    code, line = places[-1]
    name = code.co_qualname.split(".<locals>.<")[0].rpartition("<locals>.")[2]
    text = linecache.getline(code.co_filename, line).strip()
    where = f"Line {line}, in `{name}`"
    return [Words(where + ":"), Code(text)] if text else [Words(where + ".")]
