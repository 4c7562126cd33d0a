"""What `diagnose` asks when it cannot tell, with the few lines that would answer."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.card import Code, Words
from oandx.course.checker.failed_runs import explain
from oandx.course.diagnose.move_candidates import WHOLE
from oandx.course.diagnose.move_readers import MoveReader
from oandx.course.diagnose.program_calls import Program, Reply
from oandx.course.diagnose.program_state import Follower, Kept
from oandx.course.diagnose.read_example import ANOTHER_EXAMPLE, Setup, Unsure
from oandx.games.noughts import OandX


def written(setup: Setup, cells: Sequence[str]) -> str:
    """The board as the learner would type it. Of an object, just the cells."""
    board, field = setup.form.write(cells), setup.form.layout.field
    if isinstance(field, str) and not isinstance(board, dict):
        board = getattr(board, field)
    text = f"np.array({board.tolist()})" if hasattr(board, "tolist") else repr(board)
    return text if '"' in text else text.replace("'", '"')


def wrapper(setup: Setup, example: OandX, *lines: str) -> Code:
    """A function of one board with this body, and the lines that diagnose it."""
    name = "choose"
    while any(f"{name}(" in line for line in lines):  # It must not hide their function.
        name = f"outer_{name}"
    given = ["example" if setup.form.layout.field else written(setup, example.cells)]
    if setup.first == "O" == setup.player:
        given.append('player="O"')
    if setup.form.stated:
        given.append(f"marks={dict(setup.form.stated)}".replace("'", '"'))
    body = "".join(f"    {line}\n" for line in lines)
    call = f"result = diagnose({name}, {', '.join(given)})"
    return Code(f"def {name}(position):\n{body}\n{call}\nresult")


def call_of(function: Callable[..., Any]) -> str:
    """What the learner would type to call it."""
    name = str(getattr(function, "__name__", ""))
    if inspect.ismethod(function):
        return f"{_owner_of(function)}.{name}"
    qualified = str(getattr(function, "__qualname__", "")).rpartition("<locals>.")[2]
    return qualified if name.isidentifier() else "your_function"


def _owner_of(method: Any) -> str:
    variables = getattr(method, "__globals__", {}).items()
    names = (n for n, value in variables if value is method.__self__ and n[0] != "_")
    return next(names, "your_object")


def _needed_by(function: Callable[..., Any]) -> list[str]:
    """The parameters that have no default."""
    return [
        each.name
        for each in inspect.signature(function).parameters.values()
        if each.default is each.empty
        and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]


def _unfinished_call(function: Callable[..., Any]) -> str:
    blanks = ", ".join(f"{name}=..." for name in _needed_by(function))
    return f"return {call_of(function)}({blanks})"


def _assignment(program: Program, kept: Kept, value: str) -> list[str]:
    label = kept.label
    if inspect.ismethod(program.function):
        label = label.replace("your_object", _owner_of(program.function))
    return [f"global {label}"] * label.isidentifier() + [f"{label} = {value}"]


def require_one_board(program: Program, setup: Setup, example: OandX) -> None:
    """Show a wrapper, if the function cannot be called with a board alone."""
    function = program.function
    try:
        inspect.signature(function).bind(None)
    except ValueError:  # Some built-in functions have no signature.
        return
    except TypeError:
        names = ", ".join(f"`{name}`" for name in _needed_by(function))
        if not names or inspect.ismethod(function) and _placing(program, setup):
            raise where_its_board_is(program, setup, example) from None
        raise Unsure(
            "What else should your function be given?",
            Words(
                f"It needs {names}, and `diagnose` has only a board to give. Put "
                "`position` in the board's place, and for the rest what your program "
                f"passes when {setup.player} is to move:"
            ),
            wrapper(setup, example, _unfinished_call(function)),
        ) from None


def _placing(program: Program, setup: Setup) -> list[str]:
    """The lines that put `position` where the program keeps its board."""
    function, field = program.function, setup.form.layout.field
    if field and setup.form.read(getattr(function, "__self__", None)):
        return [f"{_owner_of(function)}.{field} = position.{field}"]
    boards = program.boards
    return _assignment(program, boards[0], "position") if boards else []


def where_its_board_is(program: Program, setup: Setup, example: OandX) -> Unsure:
    lines = _placing(program, setup)
    lines = lines or ["...  # put position where your program keeps its board"]
    lines.append(_unfinished_call(program.function))
    to_do = ". Fill in each `...` first:" if "..." in "".join(lines) else ":"
    return Unsure(
        "Where should your function find the board?",
        Words(
            "It does not work from a board given as its only argument. These lines put "
            f"each board where it looks. Run them in a new cell{to_do}"
        ),
        wrapper(setup, example, *lines),
    )


def for_marks_on_the_board(unknown: str) -> Unsure:
    words = (
        f"An empty board does not show {unknown}, and here that makes a difference. "
        "Give one with an X and an O on it, on which it is your function's turn."
    )
    return Unsure(ANOTHER_EXAMPLE, Words(words))


def who_moves() -> Unsure:
    return Unsure(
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
        Words('Add `player="X"`, to see where it fails.', "If it plays X."),
    )


def what_it_sets(
    program: Program, setup: Setup, example: OandX, cure: Follower
) -> Unsure:
    kept = cure.kept
    value = cure.meaning.strip("`") if "`" in cure.meaning else f"...  # {cure.meaning}"
    call = f"return {call_of(program.function)}(position)"
    return Unsure(
        f"What is `{kept.label}` when your function is called?",
        Words(
            f"It is `{quote(kept.first_value)}` now, and your function fails. "
            f"It chooses well when `{kept.label}` is {cure.meaning}. Set it here to "
            "what it would be in a game:"
        ),
        wrapper(setup, example, *_assignment(program, kept, value), call),
    )


def what_it_resets(
    program: Program, setup: Setup, example: OandX, suspects: Sequence[Kept]
) -> Unsure:
    names = " and ".join(f"`{kept.label}`" for kept in suspects)
    lines = [
        line
        for kept in suspects
        for line in _assignment(program, kept, quote(kept.first_value))
    ]
    call = f"return {call_of(program.function)}(position)"
    return Unsure(
        f"Does the rest of your program set {names} between moves?",
        Words(
            "Your function fails later in a game, because of what its earlier "
            "calls left there. If nothing else sets that, you have found the fault. "
            "If something does, do the same here:"
        ),
        wrapper(setup, example, *lines, call),
    )


def for_the_chooser_alone(reply: Reply) -> Unsure:
    return Unsure(
        "Which function only chooses the move?",
        Words(
            "This one asks for input before it has moved, and no one is there to "
            "answer. Give `diagnose` the function that it calls to choose the "
            "computer's move, or leave out this line for now."
        ),
        *explain(reply.run).facts,
    )


def which_part(
    program: Program,
    setup: Setup,
    example: OandX,
    answer: object,
    readers: Sequence[MoveReader],
) -> Unsure:
    """Several readings of its answers are as likely, or none is."""
    call = f"{WHOLE} = {call_of(program.function)}(position)"
    gives = f"It gives answers such as `{quote(answer)}`"
    if readers:
        ways = " ".join(f"`{each.path}` could be {each.meaning}." for each in readers)
        return Unsure(
            "Which part of the answer is the move?",
            Words(f"{gives}. {ways} Return the one that you mean:"),
            wrapper(setup, example, call, f"return {readers[0].path}"),
        )
    last = "return ...  # its cell, from 0 to 8 in reading order"
    return Unsure(
        "How should its answers be read?",
        Words(
            f"{gives}, which are not cells, rows and columns, or boards. Turn them "
            "into one of those:"
        ),
        wrapper(setup, example, call, last),
    )
