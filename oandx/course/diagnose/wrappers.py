"""The few lines that make a function of one board out of one that is not."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from oandx.course.checker.card import Code, Words
from oandx.course.diagnose.program import Program
from oandx.course.diagnose.setting import Question, Setting
from oandx.games.noughts import OandX


def call_of(function: Callable[..., Any]) -> str:
    """What the learner would type to call it."""
    name = str(getattr(function, "__name__", ""))
    if inspect.ismethod(function):
        return f"{_variable_for(function.__self__, function)}.{name}"
    qualified = str(getattr(function, "__qualname__", "")).rpartition("<locals>.")[2]
    return qualified if name.isidentifier() else "your_function"


def _variable_for(thing: object, function: Callable[..., Any]) -> str:
    variables = getattr(function, "__globals__", {}).items()
    names = (name for name, value in variables if value is thing and name[0] != "_")
    return next(names, "your_object")


def written(setting: Setting, cells: Sequence[str]) -> str:
    """The board as the learner would type it. Of an object, just the cells."""
    board, field = setting.form.write(cells), setting.form.layout.field
    if isinstance(field, str) and not isinstance(board, dict):
        board = getattr(board, field)
    text = f"np.array({board.tolist()})" if hasattr(board, "tolist") else repr(board)
    return text if '"' in text else text.replace("'", '"')


def wrapper(setting: Setting, example: OandX, *lines: str) -> Code:
    """A function of one board with this body, and the call that diagnoses it."""
    arguments = [
        "example" if setting.form.layout.field else written(setting, example.cells)
    ]
    if setting.first == "O" == setting.player:
        arguments.append('player="O"')
    if setting.form.stated:
        arguments.append(f"marks={dict(setting.form.stated)}".replace("'", '"'))
    body = "".join(f"    {line}\n" for line in lines)
    return Code(
        f"def choose(position):\n{body}\ndiagnose(choose, {', '.join(arguments)})"
    )


def needed_by(function: Callable[..., Any]) -> list[str]:
    """The parameters that have no default."""
    return [
        each.name
        for each in inspect.signature(function).parameters.values()
        if each.default is each.empty
        and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def _unfinished_call(function: Callable[..., Any]) -> str:
    blanks = ", ".join(f"{name}=..." for name in needed_by(function))
    return f"return {call_of(function)}({blanks})"


def require_one_board(program: Program, setting: Setting, example: OandX) -> None:
    """Show a wrapper, if the function cannot be called with a board alone."""
    function = program.function
    try:
        inspect.signature(function).bind(None)
    except ValueError:  # Some built-in functions have no signature.
        return
    except TypeError:
        names = ", ".join(f"`{name}`" for name in needed_by(function))
        if (
            not names
            or inspect.ismethod(function)
            and _setting_its_board(program, setting)
        ):
            raise ask_where_its_board_is(program, setting, example) from None
        raise Question(
            "What else should your function be given?",
            Words(
                f"It needs {names}, and `diagnose` has only a board to give. Put "
                "`position` in the board's place, and for the rest what your program "
                f"passes when {setting.player} is to move:"
            ),
            wrapper(setting, example, _unfinished_call(function)),
        ) from None


def ask_where_its_board_is(
    program: Program, setting: Setting, example: OandX
) -> Question:
    lines = _setting_its_board(program, setting)
    lines = lines or ["...  # put position where your program keeps its board"]
    lines.append(_unfinished_call(program.function))
    to_do = ". Fill in each `...` first:" if "..." in "".join(lines) else ":"
    return Question(
        "Where should your function find the board?",
        Words(
            "It does not work from a board given as its only argument. These lines put "
            f"each board where it looks. Run them in a new cell{to_do}"
        ),
        wrapper(setting, example, *lines),
    )


def _setting_its_board(program: Program, setting: Setting) -> list[str]:
    function, field = program.function, setting.form.layout.field
    owner = getattr(function, "__self__", None)
    if field and setting.form.read(owner):
        name = _variable_for(owner, function)
        return [f"{name}.{field} = position.{field}"]
    for namespace, name in program.variables_holding(setting.form):
        if program.is_global(namespace):
            return [f"global {name}", f"{name} = position"]
        if namespace is getattr(owner, "__dict__", None):
            return [f"{_variable_for(owner, function)}.{name} = position"]
    return []
