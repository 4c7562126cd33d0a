"""What lesson 8 says, and what its exercises say to likely slips."""

import re
from base64 import b64decode
from textwrap import dedent

import pytest
from edited_solutions import TASKS
from saved_lessons import code_cells, output_of

from oandx import ConnectFour, check, count_calls, lookahead
from oandx.search.deepening import choose_at_depth
from oandx.search.transposition_table import table_negamax

LESSON = "08_memory_and_time"


def cell_with(source):
    (cell,) = [cell for cell in code_cells(LESSON) if source in cell.source]
    return cell


def test_the_traces_by_hand_are_what_the_search_does():
    namespace = {"__name__": __name__}
    exec(
        f"from dataclasses import dataclass\n{cell_with('class Heap').source}",
        namespace,
    )
    heap, table = namespace["Heap"], {}
    assert count_calls(table_negamax, heap(4), table) == 8
    assert list(table.values()) == [-1, 1, 1, -1, 1]
    table = {}
    calls = count_calls(table_negamax, heap(6), table)
    answer = {"calls": calls, "from the table": calls - len(table)}
    assert check("table_by_hand", answer).passed


def test_the_saved_picture_shows_what_was_met_before():
    (output,) = cell_with("watch(table_negamax").outputs
    picture = b64decode(re.search(r'base64,([^"]+)', output.data["text/html"])[1])
    assert picture.count(b">met before<") == 2


def test_the_trap_fools_the_depths_that_the_lesson_says():
    trap = ConnectFour.parse(re.search(r'parse\("(\d+)', cell_with("trap =").source)[1])
    moves = {d: choose_at_depth(trap, d, float("inf"))[0] for d in range(1, 7)}
    fooled = [d for d in moves if lookahead(trap.play(moves[d]), 3, lambda p: 0) == 1]
    assert fooled == [1, 3]


def test_remembering_saves_calls_in_both_games():
    found = re.findall(r"ing: ([\d,]+)", output_of(LESSON, "def calls_to_deepen"))
    calls = [int(each.replace(",", "")) for each in found]
    assert calls[0] > 1.5 * calls[1]
    assert calls[2] > 1.5 * calls[3]


@pytest.mark.parametrize(
    "lost", ["my_table[position] = choice", "my_table[position] = move"]
)
def test_the_table_is_needed_at_the_root_and_below_it(lost):
    namespace = {}
    exec(dedent(TASKS["table_engine"].solution).replace(lost, "pass"), namespace)
    assert "saves too little" in str(check("table_engine", namespace["my_engine"]))


def test_an_engine_that_keeps_its_table_passes_again():
    namespace = {}
    exec(dedent(TASKS["table_engine"].solution), namespace)
    assert all(check("table_engine", namespace["my_engine"]).passed for _ in range(3))
