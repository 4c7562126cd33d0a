"""The lessons' code is the package's code, and their prose agrees with their output."""

import ast
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest

from oandx import ConnectFour, lookahead

ROOT = Path(__file__).parents[1]
NAMES = sorted(path.stem for path in (ROOT / "notebooks").glob("*.ipynb"))

TWINS = {
    "02_who_wins": {"strings": "evaluate do_ai_turn"},
    "03_negamax": {"minmax": "minmax", "negamax": "negamax choose_move"},
    "05_heuristics": {"lookahead": "lookahead"},
    "07_alpha_beta": {
        "alphabeta_minmax": "alphabeta_minmax",
        "alphabeta": "alphabeta",
        "ordered": "ordered_alphabeta",
    },
    "08_memory_and_time": {
        "memory": "table_negamax table_alphabeta symmetric_alphabeta",
        "deepening": "timed_alphabeta choose_at_depth deepen",
    },
    "09_monte_carlo": {"monte_carlo": "playout Node promise select expand record grow"},
}

# Numbers in the prose that no cell beside them computes, and where each is from.
OTHER_NUMBERS = {
    "04_how_big": {
        "95": "the confidence level of estimate",
        "2.08 × 10¹⁷⁰": "OEIS A094777",
        "5,478": "computed in lesson 3",
        "255,168": "computed in lesson 1",
        "2.8": "the branching usually quoted for draughts",
        "70": "the length usually quoted for draughts",
    },
    "10_solving_3d": {
        "10³⁴": "Allis (1994)",
        "2,929": "the header of Patashnik's dictionary",
        "1,500": "as reported for Patashnik (1980)",
    },
    "lecture": {"50": "the talk's length", "17": "its timings", "13": "its timings"},
}


@cache
def cells(name):
    return nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", 4).cells


def code_cells(name):
    return [cell for cell in cells(name) if cell.cell_type == "code"]


def printed(cell):
    return "\n".join(o.get("text") or o.data["text/plain"] for o in cell.outputs)


def output_of(name, source):
    (cell,) = [cell for cell in code_cells(name) if source in cell.source]
    return printed(cell)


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


@pytest.mark.parametrize("name", TWINS)
def test_taught_functions_equal_their_twins(name):
    for module, functions in TWINS[name].items():
        source = (ROOT / "oandx" / "search" / f"{module}.py").read_text("utf-8")
        for function in functions.split():
            assert taught_in(name)[function] == definitions(source)[function], function


def test_the_list_board_is_the_same_in_both_lessons():
    for function in ["empty_cells", "play", "lines", "winner"]:
        assert (
            taught_in("01_game_trees")[function] == taught_in("02_who_wins")[function]
        )


def numbers_in(text):
    text = re.sub(r"(?<=\d)_(?=\d)", "", text)
    pattern = r"(?:[\d.]+ × )?10[⁰¹²³⁴-⁹]+|(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?"
    return {number.replace(",", "") for number in re.findall(pattern, text)}


@pytest.mark.parametrize("name", NAMES)
def test_large_numbers_in_the_prose_are_computed_or_cited(name):
    texts = [cell.source for cell in cells(name) if cell.cell_type == "markdown"]
    prose = "\n".join(text for text in texts if not text.startswith("### Exercise"))
    prose = re.sub(r"\b(19|20)\d\d(–\d\d)?\b(?=[),.])|\]\(.*?\)", "", prose)
    claimed = {n for n in numbers_in(prose) if not n.isdecimal() or int(n) > 12}
    shown = numbers_in(" ".join(c.source + " " + printed(c) for c in code_cells(name)))
    assert claimed - shown == numbers_in(" ".join(OTHER_NUMBERS.get(name, ())))


def intervals(name, source):
    rows = re.findall(
        r"^(.+?)  .*?(\d+)%\s+(\d+)% to (\d+)%", output_of(name, source), re.M
    )
    return {player: tuple(map(int, numbers)) for player, *numbers in rows}


def test_the_matches_prove_what_the_lessons_say():
    lesson = "06_draughts_and_chess"
    assert list(intervals(lesson, "league = ")) == ["depth 4", "depth 2", "depth 1"]
    assert intervals(lesson, "ours = ")["blend"][1] > 50
    assert intervals(lesson, "patient = ")["settled"][1] > 50
    assert intervals("09_monte_carlo", "def sampler")["sampler"][1] > 50
    nim = intervals("11_your_own_game", "league = ")
    assert nim["clever"] == nim["best_move"] > nim["monte_carlo"]


def test_the_estimates_are_as_close_as_the_lesson_says():
    errors = re.findall(r"([+-]\d+)%", output_of("04_how_big", "published = "))
    assert [abs(int(error)) <= 15 for error in errors] == [True, True]
    assert re.search(r"2\.[0-3] × 10¹⁷⁰", output_of("04_how_big", "samples = "))


def test_the_trap_fools_the_depths_that_the_lesson_says():
    lesson = "08_memory_and_time"
    trap = ConnectFour.parse(re.search(r"\d+", output_of(lesson, "trap = "))[0])
    choices = re.findall(r"depth (\d): column (\d)", output_of(lesson, "depth(trap"))
    fooled = [
        depth
        for depth, column in choices
        if lookahead(trap.play(int(column)), 3, lambda board: 0) == 1
    ]
    assert fooled == ["1", "3"]


@pytest.mark.parametrize("name", NAMES[1:-1])
def test_each_lesson_has_three_to_five_exercises_and_links_onwards(name):
    prose = [cell.source for cell in cells(name) if cell.cell_type == "markdown"]
    assert 3 <= sum(text.count("### Exercise") for text in prose) <= 5
    following = NAMES[(NAMES.index(name) + 1) % (len(NAMES) - 1)]
    assert f"({following}.ipynb)" in prose[-1]
