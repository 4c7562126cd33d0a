"""What must hold for every task. A new file of tasks is covered automatically."""

import ast
import json
from collections import defaultdict
from pathlib import Path

import pytest
from edited_solutions import TASKS

from oandx import OandX, Tree, check, hint, lookahead, negamax, solution
from oandx.course.checker import check_and_hint
from oandx.course.checker.cases import all_boards, small_trees
from oandx.course.checker.find_tasks import tasks_by_notebook
from oandx.course.checker.reference_answers import best_line, exact_value
from oandx.course.checker.tasks import OwnProgram, ShortAnswer

NOTEBOOKS = Path(__file__).parents[3] / "notebooks"
HOMES = [
    (home, task.name) for home, each in tasks_by_notebook().items() for task in each
]
every_task = pytest.mark.parametrize("name", TASKS)


def checks_in(source):
    """The calls of `check` in a cell, by the name of the exercise."""
    if "check(" not in source:
        return {}
    return {
        node.args[0].value: node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func) == "check"
        and isinstance(node.args[0], ast.Constant)
    }


@pytest.fixture(scope="module")
def starters():
    """For each task and notebook: the code cells as far as its first check."""
    found = defaultdict(dict)
    for path in sorted(NOTEBOOKS.glob("*.ipynb")):
        cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
        code = ["".join(c["source"]) for c in cells if c["cell_type"] == "code"]
        for n, cell in enumerate(code):
            for name in checks_in(cell):
                found[name].setdefault(path.stem, code[: n + 1])
    return found


def names_in(node, context):
    names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
    return {each.id for each in names if isinstance(each.ctx, context)}


def defined_by(statement):
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {each.asname or each.name for each in statement.names}
    is_assignment = isinstance(statement, ast.Assign)
    return names_in(statement, ast.Store) if is_assignment else set()


def run_starter(name, cells):
    """Run the check, after the latest definitions of all that its answer needs."""
    call = checks_in(cells[-1])[name]
    needed, statements = names_in(call.args[1], ast.Load), []
    for statement in reversed(ast.parse("\n".join(cells)).body):
        if defined_by(statement) & needed:
            statements.insert(0, statement)
            own = {a.arg for a in ast.walk(statement) if isinstance(a, ast.arg)}
            own |= names_in(statement, ast.Store)
            needed -= defined_by(statement)
            needed |= names_in(statement, ast.Load) - own - defined_by(statement)
    namespace = {"check": check, "__name__": __name__}
    exec("\n".join(map(ast.unparse, statements)), namespace)
    return eval(ast.unparse(call), namespace)


def test_no_two_tasks_share_a_name():
    assert len(HOMES) == len(TASKS)


@pytest.mark.parametrize(  # A program's solution is a file, and has its own tests.
    "name", [name for name, task in TASKS.items() if not isinstance(task, OwnProgram)]
)
def test_the_solution_passes_and_its_feedback_can_be_shown(name):
    cell = TASKS[name].solution_cell()
    *definitions, call = cell.splitlines()
    namespace = {"check": check, "__name__": __name__}
    exec("\n".join(definitions), namespace)
    feedback = eval(call, namespace)
    assert feedback.passed, feedback
    assert feedback.borrowed is None, "Does the task need `may_use`?"
    assert "passed" in feedback._repr_html_()
    assert call in str(solution(name))


@every_task
def test_dots_are_not_attempted(name):
    feedback = check(name, ...)
    assert not feedback.passed
    assert str(feedback).startswith(
        f'{name}: not attempted yet. For a hint, run `hint("{name}")`.'
    )


@pytest.mark.slow
@every_task
def test_nonsense_fails_without_raising(name):
    huge = 10**5000
    things = [None, "?", -7.5, [[]], {"a": 1}, object(), huge, [huge], {huge}]
    for answer in [*things, int, len, lambda *a: a, lambda *a: huge]:
        feedback = check(name, answer)
        assert not feedback.passed
        assert "not yet" in feedback._repr_html_()
        assert "0x" not in str(feedback)


@every_task
def test_hints_come_one_at_a_time(name, monkeypatch):
    monkeypatch.setattr(check_and_hint, "_hints_given", check_and_hint.Counter())
    hints = TASKS[name].hints
    assert len(hints) >= 2
    for given in range(1, len(hints) + 2):
        card = hint(name)
        assert [text in str(card) for text in hints] == [
            n < given for n in range(len(hints))
        ]
        assert card._repr_html_().count("<details") == max(len(hints) - given, 0)
    assert f'solution("{name}")' in str(card)


@pytest.mark.parametrize(("home", "name"), HOMES)
def test_the_starter_is_in_its_own_notebook_alone_and_fails(home, name, starters):
    # "rules" is also a tool for any game, which later lessons use.
    # So is a student's own program, which later lessons invite them to improve.
    is_tool = name == "rules" or isinstance(TASKS[name], OwnProgram)
    assert list(starters[name])[: 1 if is_tool else None] == [home]
    assert not run_starter(name, starters[name][home]).passed


def test_the_notebooks_check_only_tasks_that_exist(starters):
    assert set(starters) <= set(TASKS)


@pytest.mark.parametrize(
    "name", [name for name, task in TASKS.items() if isinstance(task, ShortAnswer)]
)
def test_each_nudge_is_for_a_wrong_answer(name):
    task = TASKS[name]
    assert "not yet" in str(check(name, "?"))
    for wrong, nudge in task.nudges.items():
        feedback = check(name, wrong)
        assert not feedback.passed
        assert nudge in str(feedback)
        assert task.reasoning not in str(feedback)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("count_leaves", "5"),
        ("count_leaves", 5.0),
        ("who_wins", " x "),
        ("who_wins", "X wins."),
        ("results_up", ("Draw", "x", "o", "X")),
        ("results_up", {"Root": "X", "after 8": "0", "after 5": "x", "after 2": "tie"}),
        ("fill_tree", "7, 2, 6, 7"),
        ("fool_hasty", OandX.parse("XXO/.OX/.XO")),
        ("fool_hasty", [list("XXO"), list(".OX"), list(".XO")]),
        ("depth_needed", 4),
        ("deepening_cost", 11.1),
        ("deepening_cost", "11%"),
        ("deepening_cost", "11.1 per cent"),
        ("skipped_leaves", (4, 9, 8)),
        ("skipped_leaves", "9, 8 and 4"),
        ("losing_heaps", range(1, 13, 4)),
        ("best_order", ([6, 10, 11], [3, 12, 8], [2, 7, 9])),
        ("best_order", Tree.parse("[[6, 10, 11], [3, 12, 8], [2, 7, 9]]")),
    ],
)
def test_answers_worked_out_on_paper_pass_however_they_are_typed(name, answer):
    assert check(name, answer).passed


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("who_wins", 1, 'should be "X", "O" or "draw"'),
        ("count_leaves", "5%", "should be a number"),
        ("deepening_cost", 0.11, "as a percentage"),
        ("count_leaves", True, "should be a number"),
        ("losing_heaps", [1, 5], "more to find"),
        ("losing_heaps", [1, 5, 9, 10], "Not all of"),
        ("fill_tree", [4, 2, 6, 6], '"left" is not `4`'),
        ("fill_tree", [7, 2, 6, 12], "min would never let"),
        ("fill_tree", [7, ..., ..., ...], 'Still to fill in: "middle"'),
        ("fill_tree", [..., ..., ..., ...], "not attempted"),
        ("fill_tree", [7, 2], "4 blanks"),
        ("fool_hasty", "XX./OO./...", "that is right"),
        ("fool_hasty", OandX((4, 4)), "at most nine"),
        ("fool_hasty", "XXX/XXX/XXX", "not a position"),
        ("best_order", [[9, 2, 7], [8, 12, 3], [11, 6, 10]], "looks at 9 leaves"),
        ("best_order", [[12, 11, 10], [2, 3, 6], [7, 8, 9]], "same game"),
    ],
)
def test_wrong_answers_are_nudged(name, answer, words):
    feedback = check(name, answer)
    assert not feedback.passed
    assert words in str(feedback)


def test_the_depth_needed_is_what_lookahead_needs():
    board = OandX((4, 4, 4))
    for move in [0, 21, 1, 30, 7, 40, 11, 55]:
        board = board.play(move)
    values = [lookahead(board, depth, lambda position: 0) for depth in range(4)]
    # That board is one careless move on from the exercise's.
    assert check("depth_needed", 1 + values.index(1)).passed


def test_the_proofs_agree_with_negamax():
    boards = [OandX.parse(str(board)) for board in all_boards()[:5000:7]]
    for position in [*boards, *small_trees()]:
        line, end = best_line(position), position
        for move in line:
            end = end.play(move)
        value = end.outcome() * (-1) ** len(line)
        assert exact_value(position) == negamax(position) == value


def test_an_unknown_name_suggests_near_ones():
    with pytest.raises(ValueError, match='Did you mean "negamax"'):
        check("negmax", ...)
    with pytest.raises(ValueError, match="The exercises are .*whose_turn"):
        hint("zzz")
    with pytest.raises(TypeError, match="comes first"):
        check(negamax, "negamax")
    assert "choose_move" in str(solution("Choose move"))
