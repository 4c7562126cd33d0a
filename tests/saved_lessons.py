"""Reading the saved notebooks."""

import ast
import re
from functools import cache
from pathlib import Path

import nbformat

from oandx import predict

ROOT = Path(__file__).parents[1]
NAMES = sorted(path.stem for path in (ROOT / "notebooks").glob("*.ipynb"))


@cache
def cells(name):
    return nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4).cells


def code_cells(name):
    return [cell for cell in cells(name) if cell.cell_type == "code"]


def printed(cell):
    return "\n".join(
        o.get("text") or o.data.get("text/plain", "") for o in cell.outputs
    )


def output_of(name, source):
    (cell,) = [cell for cell in code_cells(name) if source in cell.source]
    return printed(cell)


def answer_to(question):
    return predict(question)._data["answer"]


class WithoutAnnotations(ast.NodeTransformer):
    def visit_arg(self, node):
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node):
        node.returns = None
        return self.generic_visit(node)

    def visit_AnnAssign(self, node):
        return ast.Assign([node.target], node.value)


def definitions(*sources):
    found = {}
    for source in sources:
        for node in WithoutAnnotations().visit(ast.parse(source)).body:
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                found.setdefault(node.name, []).append(ast.dump(node))
    return found


def taught_in(name):
    return definitions(*(cell.source for cell in code_cells(name)))


def intervals(name, source):
    """Each row of a match's table: the score, and the two ends of its interval."""
    pattern = r"^(.+?) \| .*?(\d+)% \| (\d+)% to (\d+)%"
    rows = re.findall(pattern, output_of(name, source), re.M)
    return {player: tuple(map(int, numbers)) for player, *numbers in rows}


def defined_in(name, function, **needs):
    """A function of a notebook, from the one cell that defines it."""
    (cell,) = [c for c in code_cells(name) if f"def {function}(" in c.source]
    exec(cell.source, needs)
    return needs[function]
