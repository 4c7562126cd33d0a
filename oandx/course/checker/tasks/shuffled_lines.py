"""A function whose lines have been shuffled. Any order that works is accepted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from string import ascii_uppercase
from textwrap import dedent
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.card import Block, Code, Words
from oandx.course.checker.feedback import Rejected, Verdict
from oandx.course.checker.tasks.task import Task
from oandx.course.runner.program_file import remember_lines


@dataclass(frozen=True, kw_only=True)
class Shuffled(Task):
    """The body of the last function in `solution` is shuffled, and its lines lettered.

    The answer is the letters in order, and `judged_by` tries the function they make.
    """

    judged_by: Task

    def prompt(self) -> Sequence[Block]:
        top, lines = self._parts()
        heading = next(line for line in reversed(top) if line.startswith("def "))
        rows = [f"{letter} {lines[letter]}" for letter in sorted(lines)]
        return [Code("\n".join([f"  {heading}", *rows]))]

    def judge(self, answer: Any) -> Verdict:
        top, lines = self._parts()
        texts = answer if isinstance(answer, list | tuple) else [answer]
        typed = "".join(each if isinstance(each, str) else "?" for each in texts)
        letters = re.sub(r"[\s,;.>'\"()\[\]-]", "", typed.upper())
        if sorted(letters) != sorted(lines):
            form = " ".join(sorted(lines))
            raise Rejected(
                "The answer should have each letter once.",
                Words(f'You gave `{quote(answer)}`. Put `"{form}"` in order.'),
                *self.prompt(),
            )
        code = "\n".join([*top, *(lines[letter] for letter in letters)])
        rows = [f"{letter} {lines[letter]}" for letter in letters]
        made: list[Block] = [
            Words("In your order, the lines are:"),
            Code("\n".join(rows)),
        ]
        try:
            verdict = self.judged_by.judge(self._function(code, letters))
        except SyntaxError as error:
            why = Words("A line that ends in `:` needs a line further in below it.")
            headline = f"Python cannot read that order: {error.msg}."
            raise Rejected(headline, *made, why) from None
        except Rejected as rejection:
            rejection.amend(blocks=[*made, *rejection.verdict.blocks])
            raise
        return Verdict(verdict.headline, [Code(code), Words(self.reasoning)])

    def solution_argument(self) -> str:
        return quote(" ".join(self._parts()[1]))

    def _parts(self) -> tuple[list[str], dict[str, str]]:
        """The lines that are given, and the rest by letter, in their right order."""
        lines = dedent(self.solution).strip().splitlines()
        start = 1 + max(n for n, line in enumerate(lines) if line.startswith("def "))
        start += lines[start].strip().startswith('"""')
        body = [line for line in lines[start:] if line.strip()]
        letters, random = list(ascii_uppercase[: len(body)]), Random(self.name)
        while letters == sorted(letters) and len(letters) > 1:
            random.shuffle(letters)
        return lines[:start], dict(zip(letters, body, strict=True))

    def _function(self, code: str, letters: str) -> Any:
        file = f"{self.name}-{letters}.py"
        remember_lines(code, file)
        namespace: dict[str, Any] = {}
        exec(compile(code, file, "exec"), namespace)
        return namespace[re.findall(r"(?m)^def (\w+)", code)[-1]]
