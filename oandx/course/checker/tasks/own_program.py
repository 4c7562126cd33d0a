"""A program in a file of the student's own, checked one function at a time."""

import ast
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.util import decode_source
from os import PathLike
from pathlib import Path
from textwrap import dedent
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.card import Block, Code, Words
from oandx.course.checker.failed_runs import explain
from oandx.course.checker.feedback import Rejected, Verdict
from oandx.course.checker.tasks.task import Task
from oandx.course.runner.program_file import LoadedProgram, load_program

MOST_BYTES = 1_000_000
_SAVED = Words(
    "The check reads the file as it was last saved. Press Ctrl+S there (on a Mac, "
    "Cmd+S), and then run this cell again.",
    quiet=True,
)


@dataclass(frozen=True, kw_only=True)
class Part:
    """One function of a program. The task's `name` is the function's."""

    task: Task
    parameters: str
    # Completes "It should ...".
    purpose: str
    # An earlier part that the program no longer needs, once it has this one.
    replaces: str = ""
    optional: bool = False  # It is tried only if the program has it.
    # Our functions, to put in place of the program's own while this part is tried.
    given: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def judge(self, program: LoadedProgram) -> Verdict:
        names, name = program.names, self.task.name
        heading = f"{name}({self.parameters})"
        to_do = Words(f"It should {self.purpose}")
        if not callable(names.get(name)):
            raise Rejected(f"Next, write `{heading}`.", to_do)
        own = {each: names[each] for each in self.given}
        names.update(self.given)
        try:
            return self.task.judge(self.task.answer_in(program))
        except Rejected as rejection:
            verdict = rejection.verdict
            if not verdict.attempted:
                raise Rejected(f"Next, finish `{heading}`.", to_do) from None
            headline = verdict.headline.replace("Your function", f"`{name}`")
            wanted = Words(f"`{heading}` should {self.purpose}")
            blocks = [*verdict.blocks, wanted, *self.task.about()]
            rejection.amend(headline=headline, blocks=blocks)
            own = {}  # The stepper runs the function later, and must see the same.
            raise
        finally:
            names.update(own)


@dataclass(frozen=True, kw_only=True)
class OwnProgram(Task):
    """The answer is a file's path. Each part is tried only if those before are right.

    A program that grows over several lessons has a task for each stage, which
    `builds_on` the one before and adds its own `parts`.
    """

    file: str
    parts: Sequence[Part]
    builds_on: str = ""
    # New solutions for parts of earlier stages, by name.
    rewritten: Mapping[str, str] = field(default_factory=dict)

    def judge(self, answer: Any) -> Verdict:
        program = _load(self._read(answer), Path(answer))
        parts = self._parts(lambda part: part.task.name in program.names)
        notes: list[Block] = []
        for done, part in enumerate(parts):
            try:
                notes += part.judge(program).blocks
            except Rejected as rejection:
                evidence = [
                    _after_loading(block, part, answer)
                    for block in rejection.verdict.blocks
                ]
                blocks = [_progress(parts, done), *evidence, _SAVED]
                share = done / len(parts)
                rejection.amend(blocks=blocks, share=lambda share=share: share)
                rejection.amend(hints=part.task.hints)
                raise
        return Verdict(
            "", [_progress(parts, len(parts)), *notes, Words(self.reasoning)]
        )

    def _parts(self, is_written: Callable[[Part], bool]) -> list[Part]:
        """Those of every stage so far, in the order that they are tried."""
        from oandx.course.checker.find_tasks import find_task

        earlier = find_task(self.builds_on) if self.builds_on else None
        parts = earlier._parts(is_written) if isinstance(earlier, OwnProgram) else []
        for part in (p for p in self.parts if is_written(p) or not p.optional):
            names = [each.task.name for each in parts]
            if part.replaces not in names:
                parts.append(part)
            elif is_written(part):
                parts[names.index(part.replaces)] = part
            else:
                parts.insert(names.index(part.replaces) + 1, part)
        return parts

    def solution_cell(self) -> str:
        """The whole file."""
        tasks = [part.task for part in self._parts(lambda part: True)]
        texts = [self.rewritten.get(task.name, task.solution) for task in tasks]
        return "\n\n\n".join(dedent(text).strip() for text in texts)

    def _read(self, answer: Any) -> str:
        if not isinstance(answer, str | PathLike) or Path(answer).suffix != ".py":
            form = Words(
                f'You gave `{quote(answer)}`. Put `"{self.file}"` in its place.'
            )
            raise Rejected("The answer should be the name of your `.py` file.", form)
        path = Path(answer)
        try:
            if path.stat().st_size > MOST_BYTES:
                raise Rejected(f"`{path}` is over the limit of {MOST_BYTES:,} bytes.")
            return decode_source(path.read_bytes())
        except FileNotFoundError:
            raise self._missing(path) from None
        except (OSError, ValueError, SyntaxError) as error:
            why = Words(
                f"Python says: {error}. It must be a Python file, saved as UTF-8."
            )
            raise Rejected(f"`{path}` cannot be read.", why) from None

    def _missing(self, path: Path) -> Rejected:
        steps = "It must be in the same folder as this notebook. "
        if self.builds_on:
            ours = f'solution("{self.builds_on}", save_as="{path}")'
            steps += f"To start from ours, run `{ours}`."
        else:
            steps += "Choose File → New → Python File, and then rename it."
        starts = (path.stem.lower(), "untitled")
        near = [
            f"`{each.name}`"
            for each in sorted(path.parent.glob("*"))
            if each.name.lower().startswith(starts) and each.suffix != ".ipynb"
        ]
        if near:
            steps += f" Is yours {' or '.join(near)}? Then rename it."
        return Rejected(
            f"there is no file `{path}` yet.", Words(steps), attempted=False
        )


def _after_loading(block: Block, part: Part, path: object) -> Block:
    """A call to try in the notebook needs the file's functions, but not its game."""
    if isinstance(block, Code) and block.code.startswith(f"{part.task.name}(["):
        return Code(f'%run -n "{path}"\n{block.code}')
    return block


def _progress(parts: Sequence[Part], done: int) -> Block:
    names = [f"`{part.task.name}`" for part in parts]
    right = f"Right: {', '.join(names[:done])}. " if done else ""
    later = (
        f"After {names[done]}: {', '.join(names[done + 1 :])}."
        if names[done + 1 :]
        else ""
    )
    return Words(right + later, f"{done} of {len(names)} parts.")


def _load(text: str, path: Path) -> LoadedProgram:
    """Run the file as `python` would, as far as its first question."""
    try:
        program = load_program(text, str(path), as_main=True)
    except SyntaxError as error:
        where = Words(f"Line {error.lineno}: {error.msg}.")
        line = Code((error.text or "").rstrip())
        raise Rejected("Python cannot read your file.", where, line, _SAVED) from None
    tree = ast.parse(text)
    for name in _imports(tree):
        if name.partition(".")[0] not in sys.stdlib_module_names:
            why = Words("It should work alone, on a computer that has only Python.")
            raise Rejected(f"Your file must not import `{name}`.", why, _SAVED)
    lines: dict[str, int] = {}
    for node in (each for each in tree.body if isinstance(each, ast.FunctionDef)):
        if (first := lines.setdefault(node.name, node.lineno)) != node.lineno:
            why = Words(
                f"They are on lines {first} and {node.lineno}, and Python uses only "
                "the last. Delete one."
            )
            raise Rejected(
                f"There are two functions called `{node.name}`.", why, _SAVED
            )
        if _is_late(node.name, program):
            why = Words(
                f"Python runs a file from the top, and had not yet reached `def "
                f"{node.name}`, on line {node.lineno}. Move the lines that start the "
                "game, and any tests of your own, to the very end of the file."
            )
            raise Rejected("Your program starts too soon.", why, _SAVED)
    if program.failed:
        failure = explain(program.run)
        raise Rejected(f"Your file {failure.what}.", *failure.blocks, _SAVED)
    return program


def _is_late(function: str, program: LoadedProgram) -> bool:
    if function in program.names:
        return False
    error = program.run.error
    return (
        error.name == function if isinstance(error, NameError) else not program.failed
    )


def _imports(tree: ast.Module) -> list[str]:
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names.append(node.module or "")
    return names
