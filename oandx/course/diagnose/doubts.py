"""Before a function is blamed: was it called as its author would have called it?"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from oandx.course.checker.answers import quote
from oandx.course.checker.card import Words
from oandx.course.diagnose.examination import Examination
from oandx.course.diagnose.pieces import WHOLE
from oandx.course.diagnose.program import Program
from oandx.course.diagnose.setting import Question, Setting
from oandx.course.diagnose.wrappers import (
    ask_where_its_board_is,
    call_of,
    wrapper,
)
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import EMPTY, Form
from oandx.support.object_state import fields_of

_WRONG_BY_LUCK = 0.5  # Roughly the share of poor moves among legal ones.

Examine = Callable[[Setting], Examination]
Tally = Callable[[Sequence[str]], object]


def settle(
    examine: Examine, setting: Setting, example: OandX, *, player_stated: bool
) -> Examination:
    """The examination to go on with, or a `Question` if another might be meant."""
    exam = examine(setting)
    if not exam.share_wrong:
        return exam
    variables = exam.program.variables_holding(setting.form)
    for shared in variables:
        rival = examine(replace(setting, shared=shared))
        if rival.share_wrong < exam.share_wrong or exam.share_wrong == 1:
            exam = rival
    if not exam.share_wrong:
        return exam
    # Its one argument may be a player or a depth, with the board kept elsewhere.
    for shared, instead in product(variables, (setting.form.marks[setting.player], 9)):
        rival = examine(replace(setting, shared=shared, instead=instead))
        if rival.readings and rival.share_wrong <= exam.share_wrong:
            raise ask_where_its_board_is(exam.program, setting, example)
    setting = exam.setting

    def far_better(**changes: Any) -> bool:
        wrong = examine(replace(setting, **changes)).share_wrong
        return 2 * wrong < min(exam.share_wrong, _WRONG_BY_LUCK)

    is_empty = set(example.cells) == {EMPTY}
    open_turn = setting.first == "X" == setting.player and not player_stated
    if is_empty and setting.first == "O" and far_better(first="X"):
        raise _ask_for_marks_on_the_board("who begins")
    if open_turn and far_better(player="O", first="O"):
        raise _ask_who_moves()
    if is_empty and not setting.form.stated:
        lower = replace(setting.form, marks={"X": "x", "O": "o"})
        players = ("X", "O") if open_turn else (setting.player,)
        if any(far_better(form=lower, player=player) for player in players):
            raise _ask_for_marks_on_the_board("how your program writes its marks")
    for name, tally in _tallies(setting.form, example):
        if far_better(form=_keeping_up(setting.form, name, tally)):
            raise _ask_for_a_whole_object(exam.program, setting, example, name)
    return exam


def _ask_for_marks_on_the_board(unknown: str) -> Question:
    return Question(
        "Can you give a board from the middle of a game?",
        Words(
            f"An empty board does not show {unknown}, and here that makes a "
            "difference. Give one with an X and an O on it, on which it is your "
            "function's turn."
        ),
    )


def _ask_who_moves() -> Question:
    return Question(
        "Does your function move for X or for O?",
        Words(
            "The example has as many Xs as Os, so it could be either player's turn. "
            "Taken as X's, many of the moves are poor. Taken as O's, they are better."
        ),
        Words(
            "Give an example with one more X than O. Or, if O begins the game, add "
            '`player="O"` to the call.',
            "If it plays O.",
        ),
        Words('Add `player="X"`, to see where it goes wrong.', "If it plays X."),
    )


def _tallies(form: Form, example: OandX) -> Iterator[tuple[str, Tally]]:
    """Fields of the example that agree with its cells, and may have to on any board."""
    if not isinstance(form.layout.field, str):
        return
    pairs = [divmod(cell, 3) for cell in range(9)]
    namings = [form.layout.keys, range(9), range(1, 10), pairs]
    for name, value in fields_of(form.write(example.cells)).items():
        kind = type(value)
        if kind not in (int, list, set):
            continue
        for empty, names in product((True, False), namings[: 1 if kind is int else 4]):
            tally = partial(_tally, kind, empty, names)
            if _in_order(tally(example.cells)) == _in_order(value):
                yield name, tally


def _tally(
    kind: type, empty: bool, names: Sequence[object], cells: Sequence[str]
) -> object:
    """The empty cells, or else the full ones; or how many of them there are."""
    found = [names[n] for n, cell in enumerate(cells) if (cell == EMPTY) == empty]
    return len(found) if kind is int else kind(found)


def _in_order(tally: Any) -> object:
    return tally if isinstance(tally, int) else sorted(map(repr, tally))


def _keeping_up(form: Form, name: str, tally: Tally) -> Form:
    def build(values: Sequence[Any]) -> Any:
        board = form.layout.build(values)
        with suppress(AttributeError):  # A named tuple's fields cannot be set.
            object.__setattr__(board, name, tally(form.read(board) or ""))
        return board

    return replace(form, layout=replace(form.layout, build=build))


def _ask_for_a_whole_object(
    program: Program, setting: Setting, example: OandX, name: str
) -> Question:
    field = setting.form.layout.field
    return Question(
        f"Must `{name}` be kept in step with the board?",
        Words(
            f"Each board is a copy of the example with only `{field}` changed, and "
            f"your function does better when `{name}` changes too. If it should, set "
            "it here:"
        ),
        wrapper(
            setting,
            example,
            f"position.{name} = ...  # worked out from position.{field}",
            f"return {call_of(program.function)}(position)",
        ),
    )


def ask_which_reading(exam: Examination, example: OandX) -> Question:
    run = next(run for run in exam.runs.values() if not run.crash)
    call = call_of(exam.program.function)
    ways = " ".join(f"`{each.path}` could be {each.meaning}." for each in exam.readings)
    return Question(
        "Which part of the answer is the move?",
        Words(
            f"It gives answers such as `{quote(run.answer)}`. {ways} Return the one "
            "that you mean:"
        ),
        wrapper(
            exam.setting,
            example,
            f"{WHOLE} = {call}(position)",
            f"return {exam.readings[0].path}",
        ),
    )


def ask_what_it_means(exam: Examination, example: OandX, answer: object) -> Question:
    return Question(
        "How should its answers be read?",
        Words(
            f"It gives answers such as `{quote(answer)}`, which are not cells, rows "
            "and columns, or boards. Turn them into one of those:"
        ),
        wrapper(
            exam.setting,
            example,
            f"{WHOLE} = {call_of(exam.program.function)}(position)",
            "return ...  # its cell, from 0 to 8 in reading order",
        ),
    )
