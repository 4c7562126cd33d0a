"""What every task has."""

import ast
import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import dedent
from typing import Any

from oandx.course.checker.card import Block
from oandx.course.checker.feedback import Verdict
from oandx.course.runner.program_file import LoadedProgram


@dataclass(frozen=True, kw_only=True)
class Task(ABC):
    """One exercise. In all of its text, `backticks` mark code."""

    name: str = ""
    # The board or tree that it is about, which is shown until the answer is right.
    about: Callable[[], Sequence[Block]] = tuple
    hints: Sequence[str] = ()
    reasoning: str = ""
    # Code that runs on its own, and what to hand to `check` once it has. By default
    # that is whatever the code defines under the task's name.
    solution: str = ""
    argument: str = ""

    @abstractmethod
    def judge(self, answer: Any) -> Verdict:
        """The verdict on a right answer. A wrong one raises `Rejected`."""

    def prompt(self) -> Sequence[Block]:
        """What to show someone who has not answered yet."""
        return ()

    def answer_in(self, program: LoadedProgram) -> Any:
        """What to judge, where this is a part of a program."""
        return program.names[self.name]

    def solution_argument(self) -> str:
        return self.argument or self.name

    def solution_cell(self) -> str:
        """The solution as a cell to paste, which ends by checking itself."""
        call = f'check("{self.name}", {self.solution_argument()})'
        return f"{dedent(self.solution).strip()}\n\n\n{call}".lstrip()


def taught(search: Callable[..., Any], imports: str) -> str:
    """One of our searches as a solution: with no annotations, and named `my_`."""
    heading, body = inspect.getsource(search).split(":\n", 1)
    definition: Any = ast.parse(f"{heading}: ...").body[0]
    for parameter in definition.args.args:
        parameter.annotation = None
    body = re.sub(r"(?m)^( +\w+): [\w |]+ = ", r"\1 = ", body)
    name, parameters = search.__name__, ast.unparse(definition.args)
    code = re.sub(rf"\b{name}\(", f"my_{name}(", f"def {name}({parameters}):\n{body}")
    return f"{imports}\n\n\n{code}"
