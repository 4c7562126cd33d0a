"""Lesson 8's questions."""

from dataclasses import dataclass
from math import inf

from oandx import (
    ConnectFour,
    count_calls,
    draw,
    game_tree,
    negamax,
    predict,
    table,
)
from oandx.search.deepening import choose_at_depth
from oandx.search.transposition_table import table_negamax


@dataclass(frozen=True)
class Heap:
    counters: int

    def moves(self):
        return [take for take in [1, 2] if take <= self.counters]

    def play(self, take):
        return Heap(self.counters - take)

    def outcome(self):
        return -1 if self.counters == 0 else None

    def __str__(self):
        return f"heap {self.counters}"


def ask_heap_repeats():
    tree = game_tree(Heap(4))
    heaps = [heap for _, heap in tree.nodes(data="position")]
    return predict(
        "Plain negamax searches a heap of 4. How many of its calls are for a heap "
        "of 1? Sketch the tree.",
        heaps.count(Heap(1)),
        then=[
            f"It makes {len(heaps)} calls, for only {len(set(heaps))} states.",
            draw(tree, values=None),
        ],
    )


def ask_one_more_counter():
    calls = {
        n: [count_calls(negamax, Heap(n)), count_calls(table_negamax, Heap(n), {})]
        for n in [4, 10, 11, 20]
    }
    return predict(
        "With a table, how many more calls does a heap of 11 need than a heap of 10?",
        calls[11][1] - calls[10][1],
        then=[
            "There is one new state, and it has two moves. So the work grows linearly, "
            "where without a table it grows exponentially.",
            table(
                ["heap", "calls with no table", "calls with a table"],
                [[n, *both] for n, both in calls.items()],
            ),
        ],
    )


def ask_table_memory():
    return predict(
        "Connect Four has about 4.5 × 10¹² states (OEIS A212693). At 10 bytes for "
        "each, how large is a full table?",
        "45 terabytes",
        choices={
            "45 megabytes": "A megabyte is 10⁶ bytes.",
            "45 gigabytes": "A gigabyte is 10⁹ bytes.",
            "45 terabytes": "",
        },
        then="That is thousands of times the memory of a laptop.",
    )


def ask_table_key():
    answer = "the state and the depth"
    return predict(
        "You add a table to a depth-limited search. What should its key be?",
        answer,
        choices={
            "the state": "Is a value found at depth 1 good enough at depth 5?",
            answer: "",
            "the moves that led to the state": "Then no key would ever repeat.",
        },
        then="A depth-limited value depends on the depth that was left. So use the "
        "tuple `(position, depth)`.",
    )


def ask_depth_for_a_trap():
    trap = ConnectFour.parse("41425")
    found = {depth: choose_at_depth(trap, depth, inf) for depth in range(1, 7)}
    rows = [[depth, move, round(value, 2)] for depth, (move, value) in found.items()]
    return predict(
        "O is to move. If X gets three in the bottom row with both ends empty, O "
        "cannot block both. What depth does O need, to see X win that way?",
        4,
        choices={
            2: "That is O, then X. X has three in a row, but has not won yet.",
            3: "That is O, X, and then O blocks one end. X has not won yet.",
            4: "",
            5: "X can win sooner than that.",
        },
        about=trap,
        then=[
            "The moves are O, X, O, X. Depths 1 and 3 choose columns that lose. From "
            "depth 4, the search always blocks.",
            table(["depth", "column", "value for O"], rows),
        ],
    )
