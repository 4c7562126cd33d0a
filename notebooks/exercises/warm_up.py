"""The Python that the lessons need."""

from collections import Counter
from collections.abc import Callable
from itertools import product

from oandx.course.checker.tasks import Block, Function, Misread, number, why

Nested = int | list["Nested"]
Score = Callable[[int], float]


def _pair(answer: object) -> tuple[object, ...]:
    if not isinstance(answer, tuple) or len(answer) != 2:
        raise Misread("a tuple of two numbers")
    return answer


def _counts(answer: object) -> dict[object, object]:
    if not isinstance(answer, dict):
        raise Misread("a dictionary")
    return dict(answer)


def _result_lists() -> list[list[str]]:
    runs = (product(["X", "O", "draw"], repeat=length) for length in [1, 2, 3, 0, 4])
    return [list(results) for run in runs for results in run]


def _lists_with_repeats() -> list[list[int]]:
    runs = (product([5, 2, 7], repeat=length) for length in range(2, 6))
    return [list(each) for run in runs for each in run if len(set(each)) < len(each)]


def negated(item: int) -> int:
    return -item


def _scored_lists() -> list[tuple[list[int], Score]]:
    runs = (product([2, -5, 5, 3], repeat=length) for length in range(1, 4))
    scores: list[Score] = [abs, negated]
    return [(list(items), score) for run in runs for items in run for score in scores]


def _why_best(items: list[int], score: Score) -> list[Block]:
    scores = ", ".join(f"`{score.__name__}({item})` is {score(item)}" for item in items)
    return [why(f"The scores: {scores}.")]


def _leaves(tree: Nested) -> list[int]:
    if isinstance(tree, int):
        return [tree]
    return [leaf for child in tree for leaf in _leaves(child)]


def _first_leaf(tree: Nested) -> int:
    return _leaves(tree)[0]


_TREES: list[Nested] = [
    7,
    [3, 4],
    [1, 2, 6],
    [[3, 1], 5],
    [2, [5, 4]],
    [[3, 1], [2, [5, 4]]],
    [[[[8]]], -3, [0, [6, [1, 9]]]],
]

TASKS = [
    Function(
        name="row_and_column",
        cases=lambda: range(9),
        reference=lambda cell: divmod(cell, 3),
        read=_pair,
        mistakes={
            "the column first, and then the row.": lambda cell: (cell % 3, cell // 3),
            "`/` in place of `//`.": lambda cell: (cell / 3, cell % 3),
        },
        hints=[
            "Each row holds three cells. How many whole rows come before cell 5? How "
            "many cells are left over?",
            "The row is `cell // 3`. Return it and the column, with a comma between.",
        ],
        reasoning="Dividing by 3 counts the whole rows before the cell, and the "
        "remainder is how far along its own row it lies. The comma makes the tuple.",
        solution="""
            def row_and_column(cell):
                return cell // 3, cell % 3
        """,
    ),
    Function(
        name="tally",
        cases=_result_lists,
        reference=Counter,
        read=_counts,
        mistakes={
            "a count that is set to 1 every time, and never added to.": (
                lambda results: dict.fromkeys(results, 1)
            ),
            "a `return` inside the loop.": lambda results: Counter(results[:1]),
            "keys for results that never appear. Start from `{}`.": lambda results: {
                each: results.count(each) for each in ["X", "O", "draw"]
            },
        },
        hints=[
            "Start with an empty dictionary, and loop over the results.",
            "The first time that you meet a result it has no key, so there is nothing "
            "to add 1 to. Test for that with `in`.",
        ],
        reasoning="Each result is a key, and its count is the value. A new result "
        "needs its key made before its count can grow.",
        solution="""
            def tally(results):
                counts = {}
                for result in results:
                    if result not in counts:
                        counts[result] = 0
                    counts[result] += 1
                return counts
        """,
    ),
    Function(
        name="first_repeat",
        cases=_lists_with_repeats,
        reference=lambda items: next(x for n, x in enumerate(items) if x in items[:n]),
        mistakes={
            "adding an item to the set before asking whether it is there.": (
                lambda items: items[0]
            ),
            "the first item that is repeated anywhere. We want the one whose second "
            "copy comes first.": lambda items: next(
                item for item in items if items.count(item) > 1
            ),
        },
        hints=[
            "Make an empty set before the loop.",
            "For each item, first ask whether it is in the set. Only then add it.",
        ],
        reasoning="The set holds exactly the items that came before this one, so an "
        "item that is in it already is a repeat.",
        solution="""
            def first_repeat(items):
                seen = set()
                for item in items:
                    if item in seen:
                        return item
                    seen.add(item)
        """,
    ),
    Function(
        name="best_by",
        cases=_scored_lists,
        reference=lambda items, score: max(items, key=score),
        proof=_why_best,
        mistakes={
            "returning the score, and not the item that has it.": (
                lambda items, score: max(map(score, items))
            ),
            "comparing the items themselves, and not their scores.": (
                lambda items, score: max(items)
            ),
            "keeping the last of a tie. Use `>`, and not `>=`.": (
                lambda items, score: max(reversed(items), key=score)
            ),
            "a highest score that starts at 0, which no negative score can beat.": (
                lambda items, score: max(
                    (item for item in items if score(item) > 0), key=score, default=None
                )
            ),
            "a highest score that starts at 0. Start it at the first item's score.": (
                lambda items, score: max(items, key=lambda item: max(score(item), 0))
            ),
        },
        hints=[
            "`score(item)` calls whichever function you were given.",
            "Let the first item be the best so far. Then loop, and replace it "
            "whenever an item has a higher score.",
        ],
        reasoning="The loop does not know what the score means, so one function serves "
        "for every measure. Python has this built in, as `max(items, key=score)`.",
        solution="""
            def best_by(items, score):
                best = items[0]
                for item in items:
                    if score(item) > score(best):
                        best = item
                return best
        """,
    ),
    Function(
        name="power",
        cases=lambda: [(base, times) for times in range(6) for base in (2, 3, 10)],
        reference=pow,
        read=number,
        mistakes={
            "a base case of 0. Whatever is multiplied by that stays 0.": (
                lambda base, times: 0
            ),
            "a base case that returns the number, which is one copy too many.": (
                lambda base, times: base ** (times + 1)
            ),
            "adding, where it should multiply.": lambda base, times: 1 + base * times,
        },
        hints=[
            "Any number to the power 0 is 1.",
            "The call must be for a smaller problem: one copy fewer.",
            "Given 2 to the power 2, how do you get 2 to the power 3?",
        ],
        reasoning="Each call supplies one copy of the number, and leaves the others to "
        "a smaller call. `times` falls by 1 each time, so it reaches the base case.",
        solution="""
            def power(number, times):
                if times == 0:
                    return 1
                return number * power(number, times - 1)
        """,
    ),
    Function(
        name="add_leaves",
        cases=lambda: _TREES,
        reference=lambda tree: sum(_leaves(tree)),
        read=number,
        mistakes={
            "a `return` inside the loop: only the first item is added.": _first_leaf,
            "counting the numbers, and not adding them up.": (
                lambda tree: len(_leaves(tree))
            ),
        },
        hints=[
            "The base case is a tree that is not a list. What is its sum?",
            "Otherwise, each item of the list is a smaller tree. Call `add_leaves` "
            "to add up each one.",
            "Start a total at 0, add `add_leaves(child)` for each child, and return "
            "the total after the loop.",
        ],
        reasoning="A number is its own sum. A list's sum is the total of the sums of "
        "its items. Every search in the course has this shape: a base case, and then "
        "a loop with a recursive call in it.",
        solution="""
            def add_leaves(tree):
                if not isinstance(tree, list):
                    return tree
                total = 0
                for child in tree:
                    total += add_leaves(child)
                return total
        """,
    ),
]
