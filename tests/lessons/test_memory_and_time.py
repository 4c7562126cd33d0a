"""What lesson 8 says, and what its exercises say to likely mistakes."""

import re
from base64 import b64decode
from dataclasses import dataclass
from math import factorial, inf

import pytest
from edited_solutions import edited
from saved_lessons import answer_to, code_cells, defined_in

from oandx import ConnectFour, check, count_calls, lookahead
from oandx.search.deepening import choose_at_depth
from oandx.search.transposition_table import table_negamax

LESSON = "08_memory_and_time"


@dataclass(frozen=True)
class Heap:
    counters: int

    def moves(self):
        return range(1, min(2, self.counters) + 1)

    def play(self, take):
        return Heap(self.counters - take)

    def outcome(self):
        return None if self.counters else -1


def test_the_traces_by_hand_are_what_the_search_does():
    table = {}
    assert count_calls(table_negamax, Heap(4), table) == 8
    assert list(table.values()) == [-1, 1, 1, -1, 1]
    table = {}
    calls = count_calls(table_negamax, Heap(6), table)
    answer = {"calls": calls, "from the table": calls - len(table)}
    assert check("table_by_hand", answer).passed
    assert [answer_to("heap_repeats"), answer_to("one_more_counter")] == ["3", "2"]


def test_each_player_may_place_their_marks_in_any_order():
    assert check("routes", factorial(3) * factorial(2)).passed


def test_the_saved_picture_shows_what_was_met_before():
    (cell,) = [c for c in code_cells(LESSON) if "watch(table_negamax" in c.source]
    html = cell.outputs[0].data["text/html"]
    assert b64decode(re.search(r'base64,([^"]+)', html)[1]).count(b">met before<") == 1


def test_the_trap_fools_the_depths_that_the_question_says():
    trap = ConnectFour.parse("41425")
    moves = {d: choose_at_depth(trap, d, inf)[0] for d in range(1, 7)}
    fooled = [d for d in moves if lookahead(trap.play(moves[d]), 3, lambda p: 0) == 1]
    assert fooled == [1, 3]


def test_the_starter_stores_moves_but_saves_nothing():
    engine = defined_in(LESSON, "my_engine", inf=inf)
    assert "saves too little" in str(check("table_engine", engine))


@pytest.mark.parametrize("only", ["depth == 2", "depth != 2"])
def test_the_table_is_needed_at_the_root_and_below_it(only):
    moves = f"my_moves(position) if {only} else position.moves():\n        after"
    engine = edited("table_engine", "my_moves(position):\n        after", moves)
    assert "saves too little" in str(check("table_engine", engine))


def test_an_engine_that_keeps_its_table_passes_again():
    engine = edited("table_engine")
    assert all(check("table_engine", engine).passed for _ in range(3))
