"""Each known mistake, written into a solution: the card and its stepper agree on it."""

import re
from functools import cache

import pytest
from edited_solutions import TASKS, edited

from oandx import check
from oandx.course.checker import mistakes
from oandx.course.checker.answer_readers import quote
from oandx.course.checker.cases import copy_of, is_quick
from oandx.course.checker.mistakes import Tied, ways_of
from oandx.course.checker.tasks import Function
from oandx.course.stepper.watch import story_of
from oandx.position import is_position

GROUPS = ["VALUE", "DEPTH", "RESULT", "WINDOW", "PRUNING", "MOVE"]
OUTCOME = "return outcome"
LOOP_ENDS = "    return best"
FOR_X = "(1 if position.player in ('X', 'max') else -1)"
FULL_FIRST = "if '.' not in position.cells: return 0\n    outcome = position.outcome()"
HELPS = "value < best if helps else value > best"


def wrapped(name, value):
    """Edits that make the answer a front for the search, which changes its value."""
    search = f"def {name}(position):\n    return {value}\n\n\ndef search("
    return f"-{name}(", "-search(", f"def {name}(", search


# Words of the mistake's name, and then pairs of old and new text.
IN_NEGAMAX = [
    ("missing minus sign", "-my_negamax", "my_negamax"),
    ("starts at 0", "best = -inf", "best = 0"),
    ("not low enough", "best = -inf", "best = -1"),
    ("stops once", LOOP_ENDS, f"        if best >= 1:\n            break\n{LOOP_ENDS}"),
    ("only the first move", LOOP_ENDS, "    " + LOOP_ENDS),
    ("last move", "value > best", "True"),
    ("wrong player maximising", "-inf", "inf", "value >", "value <"),
    (
        "both players maximising",
        *("(position):", "(position, helps=False):", "(move))", "(move), not helps)"),
        *("-inf", "inf if helps else -inf", "value > best", HELPS),
    ),
    ("wrong side", OUTCOME, "return -outcome"),
    ("scored for X", OUTCOME, f"{OUTCOME} * {FOR_X}"),
    ("a value for X", *wrapped("my_negamax", f"search(position) * {FOR_X}")),
    ("just moved", *wrapped("my_negamax", "-search(position)")),
    ("full board", "outcome = position.outcome()", FULL_FIRST),
    ("after a win", "outcome is not None", "'.' not in position.cells"),
    ("`if outcome:`", "outcome is not None", "outcome"),
    ("never uses the outcome", "outcome is not None", "False"),
    (
        "one move ahead",
        *("my_negamax(position.play(move))", "(position.play(move).outcome() or 0)"),
    ),
    (
        "lost inside the loop",
        "value = -my_negamax(position.play(move))",
        "position = position.play(move)\n        value = -my_negamax(position)",
    ),
    ("shrink", LOOP_ENDS, "    return 0.9 * best"),
]
IN_LOOKAHEAD = [
    ("testing the depth before", "is not None", "is not None and depth"),
    ("missing minus sign", "-my_lookahead", "my_lookahead"),
    ("starts at 0", "best = -inf", "best = 0"),
    ("only the first move", LOOP_ENDS, "    " + LOOP_ENDS),
    ("guess that is negated", "return heuristic", "return -heuristic"),
    ("never reaches 0", "depth - 1", "depth"),
    ("one move too far", "depth <= 0", "depth < 0"),
    ("board's own evaluation function", "heuristic(position)", "position.heuristic()"),
]
DRAW = 'best = "draw"'
IN_EVALUATE = [
    ("only the first move", "result == board.player", "True"),
    ("last move", "return result", "pass", '== "draw"', "", DRAW, "best = result"),
    ("first draw", DRAW, "return result"),
    ("never lost", "best = other(board.player)", DRAW),
    ("never kept", DRAW, "pass"),
    ("best for X", "board.player", '"X"'),
    ("best for the other", "board.player", "other(board.player)"),
]
WINDOW = "-beta, -alpha"
IN_ALPHABETA = [
    ("not both negated and swapped", WINDOW, "-alpha, -beta"),
    ("not both negated and swapped", WINDOW, "beta, alpha"),
    ("not both negated", WINDOW, "-alpha, -beta", LOOP_ENDS, "    return alpha"),
    (
        "not both negated",
        *(WINDOW, "-alpha, -beta", "break", "return beta"),
        *(LOOP_ENDS, "    return alpha"),
    ),
    ("passed down as it is", WINDOW, "alpha, beta", LOOP_ENDS, "    return alpha"),
    ("wrong way round", ">= beta", "<= beta"),
    ("never cuts off", WINDOW, "alpha, beta"),
    ("never cuts off", "break", "pass"),
    ("never cuts off", ", " + WINDOW, ""),
    ("`>` where `>=`", ">= beta", "> beta"),
    ("one end of the window", WINDOW, "-inf, -best"),
]
CHOICE = "    return choice"
IN_CHOOSE_MOVE = [
    ("every move loses", "= inf, None", "= 1, None"),
    ("only when it wins", "= inf, None", "= 0, None"),
    ("best score", CHOICE, "    return -lowest"),
    ("opponent's score", CHOICE, "    return lowest"),
    ("place in the list", CHOICE, "    return position.moves().index(choice)"),
    ("best for the opponent", "= negamax", "= -negamax"),
    ("best for X", "(move))", f"(move)) * {FOR_X}"),
    ("first move", CHOICE, "    " + CHOICE),
    ("last move", "lowest, choice = value, move", "choice = move"),
]
ROOT = "-inf, -best"
ONLY_BELOW = "best = max(best, value)"
IN_PRUNING_ENGINE = [
    ("wrong window in the first call", ROOT, "best, inf"),
    ("wrong window in the first call", ROOT, "-inf, best"),
    ("bound taken for a tie", "value > best", "value >= best"),
    ("minus sign inside", "-my_search", "my_search", "break", "pass"),
    (
        "changing places",
        "best = -inf\n",
        "best = inf\n",
        "max(best, v",
        "min(best, v",
        "break",
        "pass",
    ),
    (
        "wanting the same thing",
        *("break", "pass", "best = -inf\n", "best = inf if depth % 2 else -inf\n"),
        *(ONLY_BELOW, "best = (min if depth % 2 else max)(best, value)"),
    ),
    ("trying to lose", OUTCOME, "return -outcome"),
    ("only the first reply", "alpha >= beta", "True"),
    ("only at its own move", "depth <= 0", "True", "position.heuristic()", "0"),
    ("as far as the reply", "depth <= 0", "depth <= 2", "position.heuristic()", "0"),
]
AT_THE_ROOT = """my_search(position.play(move), depth - 1)
        if value > best:
            best, choice"""
IN_OTHERS = [
    ("whose_turn", 'always "X"', "row.count", "board.count"),
    ("shortest_game", "longest", "min(", "max("),
    ("shortest_game", "never counted", "1 + ", ""),
    (
        "winning_moves",
        "win at once",
        *("evaluate(board.play(move))", "board.play(move).winner()"),
    ),
    ("misere", "ordinary game", "other(line_maker)", "line_maker"),
    (
        "value_for_x",
        "player to move",
        'if board.player == "X" else -outcome',
        "",
        "append(",
        "append(-",
        'if board.player == "X" else min(values)',
        "",
    ),
    ("impatient", "missing minus sign", "-my_impatient", "my_impatient"),
    ("threats", "lines, not cells", "set()", "[]", ".add", ".append"),
    ("brisk", "plain `lookahead`", "0.9 * ", ""),
    ("engine_with_depth", "one move too far", "depth <= 0", "depth < 0"),
    (
        "engine_with_depth",
        "best for the opponent",
        *(f"= -{AT_THE_ROOT}", f"= {AT_THE_ROOT}"),
    ),
    ("settled", "missing minus sign", "-my_settled", "my_settled"),
    ("settled", "guess that is negated", "append(heuristic", "append(-heuristic"),
    ("settled", "stop at 0", "append(heuristic(position))", "append(0)"),
    ("table_negamax", "missing minus sign", "-my_table", "my_table"),
    ("table_negamax", "starts at 0", "best = -inf", "best = 0"),
    ("random_value", "missing minus sign", "-random_value", "random_value"),
    ("random_value", "negamax", "sum(values) / len(values)", "max(values)"),
    ("extra_turns", "after every move", "after.player != position.player", "True"),
    ("extra_turns", "never negating", "after.player != position.player", "False"),
    ("expectiminimax", "without their probabilities", "chances[move] * ", ""),
    ("expectiminimax", "never negating", "value = -value", "pass"),
    ("hopeful", "O plays well", "sum(values) / len(values)", "min(values)"),
    ("cube_heuristic", "always for X", "board.player", "'X'"),
    ("cube_heuristic", "just moved", "(mine - theirs)", "(theirs - mine)"),
    ("cube_heuristic", "one player only", "(mine - theirs)", "mine"),
    ("cube_heuristic", "does not depend", "(mine - theirs)", "0"),
]
FAULTY = [
    *(("negamax", *each) for each in IN_NEGAMAX),
    *(("lookahead", *each) for each in IN_LOOKAHEAD),
    *(("evaluate", *each) for each in IN_EVALUATE),
    *(("alphabeta", *each) for each in IN_ALPHABETA),
    *(("choose_move", *each) for each in IN_CHOOSE_MOVE),
    *(("pruning_engine", *each) for each in IN_PRUNING_ENGINE),
    *IN_OTHERS,
]
every_faulty = pytest.mark.parametrize("faulty", FAULTY, ids=lambda f: " ".join(f[:2]))


@cache
def feedback_on(faulty):
    name, _, *edits = faulty
    return check(name, edited(name, *edits))


@every_faulty
def test_the_mistake_is_named_and_no_other(faulty):
    feedback = feedback_on(faulty)
    assert not feedback.passed
    assert faulty[1] in str(feedback).partition("This looks like")[2], feedback
    assert str(feedback).count("This looks like") == 1
    assert "<img" in feedback._repr_html_()


@pytest.mark.parametrize("group", GROUPS)
def test_no_mistake_in_the_catalogue_is_left_out_above(group):
    said = " ".join(str(feedback_on(faulty)) for faulty in FAULTY)
    assert [w for w in getattr(mistakes, f"{group}_MISTAKES") if w not in said] == []


def as_an_answer(faulty):
    def answer(*case):
        given = faulty(*case)
        return given[0] if isinstance(given, Tied) else given

    return answer


def listed_mistakes(*, shared):
    """Each task's mistakes that are from the catalogue, or else those that are not."""
    groups = [getattr(mistakes, f"{group}_MISTAKES") for group in GROUPS]
    return [
        pytest.param(name, words, ways_of(ways)[0], id=f"{name} {words}")
        for name, task in TASKS.items()
        for words, ways in getattr(task, "mistakes", {}).items()
        if any(words in group for group in groups) == shared
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "words", "faulty"), listed_mistakes(shared=False))
def test_a_lessons_own_mistake_is_told_from_its_others(name, words, faulty):
    feedback = check(name, as_an_answer(faulty))
    assert not feedback.passed and words in str(feedback)
    assert_the_stepper_agrees(feedback)


def assert_the_stepper_agrees(feedback):
    """It makes the call on the card, and marks a fault if the answer was wrong."""
    card = str(feedback)
    if ".watch()" not in card:
        return
    stepper = feedback.watch()
    assert "cannot follow" not in feedback._repr_html_()
    if gave := re.search("Your function gave: `(.*?)`", card):
        assert gave[1] in (quote(stepper.result), str(stepper.result))
        assert stepper.faults
    elif "prunes too little" in card:
        assert not stepper.faults
    if "A right answer" in card:  # A move must never be read as a value.
        assert not re.search(r"returns [+−]\d+ for", stepper.sentences[-1])


@every_faulty
def test_the_card_and_its_stepper_agree(faulty):
    feedback = feedback_on(faulty)
    assert_the_stepper_agrees(feedback)
    if "missing minus sign. The value of" in str(feedback):
        assert "had to be negated" in feedback.watch().faults[0]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "words", "faulty"), listed_mistakes(shared=True))
def test_they_agree_on_the_whole_catalogue_in_every_exercise(name, words, faulty):
    feedback = check(name, as_an_answer(faulty))
    assert not feedback.passed
    if "prunes too little" not in str(feedback):  # Then the mistake did no other harm.
        assert words in str(feedback) or "This looks like" not in str(feedback)
    assert_the_stepper_agrees(feedback)


# A pattern and its replacement, for slips that fit the code of many solutions.
RESULT = r"return (best|total|choice|.*(values|lengths)\))$"
SLIPS = {
    "no minus sign": (r"(?<=[ (\[])-(?=\w+\((position|after|board))", ""),
    "starts at 0": (r"best = -inf$", "best = 0"),
    "returns inside the loop": (rf"^( {{8}}.*\n)    ({RESULT})", r"\1        \2"),
    "keeps the last": (r"value [<>] (best|lowest)", "True"),
    "min for max": (r"\bmax\(", "min("),
    "outcome negated": (r"return (outcome|\w+\.outcome\(\))", r"return -\1"),
    "a draw is false": (r"(outcome(\(\))?) is not None", r"\1"),
    "no base case": (r"if [\w.()]+ is not None:", "if False:"),
    "no return": (RESULT, "pass"),
    "a move for a score": (r"best = (value|max\(best, .*)$", "best = move"),
    "depth first": (r"(outcome.* is not None)(?=:\n.*\n +if depth)", r"\1 and depth"),
    "same depth": (r"depth - 1", "depth"),
    "one move too far": (r"depth [<=]= 0", "depth < 0"),
    "guess negated": (r"\bheuristic\(position\)", r"-\g<0>"),
    "window not swapped": (WINDOW, "-alpha, -beta"),
    "cuts too soon": (">= beta", "<= beta"),
}
FUNCTIONS = [name for name, task in TASKS.items() if isinstance(task, Function)]


def solutions_with_slips():
    for name in FUNCTIONS:
        right = TASKS[name].solution_cell().rpartition("check(")[0]
        for slip, (pattern, replacement) in SLIPS.items():
            wrong = re.sub(pattern, replacement, right, flags=re.MULTILINE)
            if wrong != right:
                yield pytest.param(name, right, wrong, id=f"{name} {slip}")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "right", "wrong"), list(solutions_with_slips()))
def test_they_agree_on_each_slip_in_every_solution_that_it_fits(name, right, wrong):
    feedback = check(name, edited(name, right, wrong))
    assert not feedback.passed
    assert_the_stepper_agrees(feedback)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_told_as_a_card_tells_it_the_stepper_finds_no_fault_in_a_solution(name):
    task, function = TASKS[name], edited(name)
    cases = [case for case in task.all_cases() if is_position(case[0])]
    cases = list(filter(is_quick, cases))
    for case in cases[:: len(cases) // 6 + 1]:
        convention = task.convention(case)
        story = story_of(function, copy_of(case), convention=convention, limit=3000)
        assert not story.faults, case


def test_a_helper_in_the_max_min_form_is_not_told_to_negate():
    def search(position, maximising):
        if position.outcome() is not None:
            return position.outcome() if maximising else -position.outcome()
        values = [search(position.play(m), not maximising) for m in position.moves()]
        return values[0] if maximising else min(values)

    faults = check("negamax", lambda position: search(position, True)).watch().faults
    assert faults and "negated" not in " ".join(faults)
