"""Textbook trees, typed in the ways that people type them."""

import copy
import pickle
from math import inf

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oandx import PositionError, Tree, alphabeta, negamax

LEAVES = [[5, -1], [7, 0]]
quick = settings(derandomize=True, deadline=None, max_examples=200)


def lists(tree):
    """The tree as nested lists, found by playing it."""
    return [lists(tree.play(move)) for move in tree.moves()] or tree.leaf


def names(tree):
    below = [name for move in tree.moves() for name in names(tree.play(move))]
    return [tree.name, *below] if tree.name else below


@pytest.mark.parametrize(
    "typed",
    [
        "[[5, -1], [7, 0]]",
        "((5,-1),(+7,0))",
        "{{5, -1}, {7, 0}}",
        "[(5 -1) (7 0)]",
        "[[5; -1]; [7; 0]]",
        "[5, -1], [7, 0]",
        "[5, -1],\r\n[7, 0]\r\n",
        "(5 -1) (7 0)",
        "TREE = [[5, -1], [7, 0]]",
        "\ufeff[[５,\u00a0–1],\n [7, 0,],\n]",
        "“[[5, −1], [7, 0]]”",
        "[[5, -1], [7, 0]].",
        "```python\ntree = [[5, -1],  # left\n        [7, 0]]\n```",
        "Tree.parse('[[5, -1], [7, 0]]')",
        '[["5", "-1"], ["7", "0"]]',
        "max [[5, -1], [7, 0]]",
        "max(min(5, -1), MIN(7, 0))",
        "max([min([5, -1]), min([7, 0])])",
        "MAX\n\tMIN\n\t\t5\n\t\t-1\n\tMIN\n\t\t7 0",
        r"\begin{forest}[[[5][-1]][[7][0]]]\end{forest}",
        "5 -1 7 0 branching=2",
        "branching 2: 5, -1, 7, 0",
        'Tree.parse("5 -1 7 0", branching=2)',
        str(np.array(LEAVES, dtype=float)),
        repr(np.array(LEAVES, dtype=np.int8)),
        str([list(row) for row in np.array(LEAVES)]),
        LEAVES,
        ((5, -1), (7, 0)),
        np.array(LEAVES),
        Tree.parse(LEAVES),
    ],
    ids=repr,
)
def test_a_plain_tree(typed):
    tree = Tree.parse(typed)
    assert (lists(tree), names(tree), tree.player) == (LEAVES, [], "max")


@pytest.mark.parametrize(
    "typed",
    [
        "A[B[5, -1], C[7, 0]]",
        "A(B(5 -1) C(7 0))",
        "A: [B: [5, -1], C: [7, 0]]",
        "A [B [5, -1], C [7, 0]]",
        "(A (B 5 -1) (C 7 0))",
        "[A [B [5] [-1]] [C [7] [0]]]",
        "\\begin{forest}\nfor tree={circle, edge={->}}  % [style]\n"
        "[A, fill=red [B [$5$] [{$-1$}]] [$C$ [7] [0]]]\n\\end{forest}",
        "A\n  B\n    5\n    -1\n  C\n    7\n    0",
        "- A\n  - B\n    - 5\n    - -1\n  - C\n    - 7\n    - 0",
        "A (max):\n  B (min): 5, -1\n  C:\n    - 7\n    - 0",
        "A\n├── B\n│   ├── 5\n│   └── -1\n└── C\n    ├── 7\n    └── 0",
        "A = [B, C]\nB = [5, -1]\nC = [7, 0]",
        '{"A": {"B": [5, -1], "C": [7, 0]}}',
        {"A": {"B": [5, -1], "C": [7, 0]}},
        {"A": [{"B": [5, -1]}, {"C": [7, 0]}]},
        {"B": [5, -1], "A": ["B", "C"], "C": [7, 0]},
        ["A", ["B", 5, -1], ["C", 7, 0]],
        ("A", [("B", [5, -1]), ("C", [7, 0])]),
    ],
    ids=repr,
)
def test_named_nodes(typed):
    tree = Tree.parse(typed)
    assert (lists(tree), names(tree)) == (LEAVES, ["A", "B", "C"])
    assert str(tree) == "A[B[5, -1], C[7, 0]]"


@pytest.mark.parametrize(
    "typed", ["[d=1, e: 2]", {"d": 1, "e": 2}, [("d", 1), ("e", 2)]], ids=repr
)
def test_named_leaves(typed):
    tree = Tree.parse(typed)
    assert (lists(tree), names(tree)) == ([1, 2], ["d", "e"])


@pytest.mark.parametrize(
    "typed",
    [
        "min [[5, -1], [7, 0]]",
        "MIN: [[5, -1], [7, 0]]",
        "min = [[5, -1], [7, 0]]",
        "Minimiser: [[5, -1], [7, 0]]",
        "min([[5, -1], [7, 0]])",
        "min(max(5, -1), max(7, 0))",
        "[[5, -1], [7, 0]] (min to move)",
        'Tree.parse("[[5, -1], [7, 0]]", player="min")',
        {"min": LEAVES},
    ],
    ids=repr,
)
def test_a_min_root(typed):
    tree = Tree.parse(typed)
    assert (lists(tree), tree.player) == (LEAVES, "min")
    assert tree == Tree.parse(LEAVES, player="min")


def test_letters_are_leaves_that_may_not_be_read():
    tree = Tree.parse("max(min(6, 9, 7),\n    min(4, p, q),\n    min(1, r, s))")
    assert alphabeta(tree) == 6
    assert str(tree.play(1)) == "min [4, p=?, q=?]"
    with pytest.raises(PositionError, match="The leaf p"):
        negamax(tree)


def test_numbers_of_every_kind():
    typed = "[inf, -∞, +Infinity, -math.inf, float('-inf'), -float(\"inf\"), .5, 1e3]"
    assert lists(Tree.parse(typed)) == [inf, -inf, inf, -inf, -inf, -inf, 0.5, 1000]


def test_uneven_trees_keep_every_level():
    assert lists(Tree.parse("[1, [[2], 3], [[[4]]]]")) == [1, [[2], 3], [[[4]]]]
    assert lists(Tree.parse("7")) == 7


@pytest.mark.parametrize("typed", ["1 2 3 4 5 6 7 8", "1,2,3,4\n5,6,7,8", range(1, 9)])
def test_a_flat_list_with_its_branching(typed):
    tree = Tree.parse(typed, branching=2)
    assert lists(tree) == [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]


@pytest.mark.parametrize(
    ("typed", "options", "cause"),
    [
        ("", {}, "empty"),
        ("min", {}, "empty"),
        ("[[1, 2], [3", {}, "not closed: the text lacks ]]"),
        ("[1, 2]]", {}, "closes nothing"),
        ("[(1, 2], 3]", {}, "is closed by ]"),
        ("[1, []]", {}, "no branches and no value"),
        ("[1,, 2]", {}, "missing before"),
        ("[1, 'a]", {}, "quotation mark"),
        ("[a:, 1]", {}, "'a' needs a value"),
        ("[one, 2]", {}, "'one' is not a number"),
        ("(one, 2)", {}, "'one' is not a number"),
        ("[1, nan]", {}, "'nan' is not a number"),
        ("[1,000, 2]", {}, "one number or two"),
        ("[1/2, 1]", {}, "'1/2' is not a number"),
        ([1, True], {}, "'True' is not a number"),
        ([1, None], {}, "'None' is not a number"),
        ([{1, 2}], {}, "type set"),
        ("[1e999]", {}, "too big"),
        ([10**5000], {}, "too long"),
        ("[1, 5 2, 5]", {}, "no comma between '5' and '2'"),
        ("[1,5 2,5]", {}, "Is '1,5' one number or two"),
        ("[[0,5, 1,5], [2,5, 4]]", {}, "Is '0,5' one number or two"),
        ("[[3, -2,5], [1, 4]]", {}, "Is '-2,5' one number or two"),
        ("A\n  0,5\n  1,5", {}, "one number or two"),
        ("[[3, 12], [2, 4]]\n[[1, 5], [7, 8]]", {}, "2 trees, or the branches of one"),
        ("[[3, 12], [2, 4]], [[1, 5], [7, 8]]", {}, "2 trees"),
        ("[5, -1]\r\n[7, 0]\r\n", {}, "2 trees"),
        ("Question [[3, 12], [2, 4]]", {}, "'Question' the name of the root"),
        ("Answer: [B[3, 12], C[2, 4]]", {}, "'Answer' the name of the root"),
        ("Solve [a=3, b=4]  # note: see [1]", {}, "'Solve' the name of the root"),
        ("[[3, 12] a, [2, 4]]", {}, "'a' is not a number"),
        ("[A, 3, 12]", {}, "'A' is not a number"),
        ("[[3, 12], [2, O]]", {}, "'O' is not a number"),
        ("1\n" * 1_000_000, {}, "too long"),
        ("[1 2; 3 4]", {}, "Semicolons"),
        ("[1[2, 3]]", {}, "Is a comma missing"),
        ({"<b>": [1]}, {}, "cannot be a node's name"),
        ({"value": 0, "children": [1]}, {}, '"children" key'),
        ({"A": ["B", "C"], "B": [1]}, {}, "'C' is not a number"),
        ({"A": ["B"], "B": [1], "C": [2]}, {}, "one root"),
        ({"A": ["B"], "B": ["C"], "C": ["B"]}, {}, "lead back to itself"),
        ("max(max(1, 2), 3)", {}, "turns alternate"),
        ("min [1, 2]", {"player": "max"}, "both max and min"),
        ("[1, 2]", {"player": "X"}, 'must be "max" or "min"'),
        ("[[1, 2], [3, 4]], depth=4", {}, "'depth' is outside"),
        ("1. [[1, 2], [3, 4]]", {}, "'1.' is outside"),
        ("B: 3, 12, 8\nC: 2, 4, 6", {}, "outside"),
        ("minimax([[1, 2], [3, 4]], 2)", {}, "looks like code"),
        ("Node(0, Node(3), Node(5))", {}, "looks like code"),
        ({"val": 0, "left": 3, "right": 5}, {}, '"val" key'),
        ([[(1, 2, 6), (4, 2, 3)], [(6, 1, 2), (7, 4, 1)]], {}, "three players"),
        ("  A\n / \\\n3   4", {}, "drawn"),
        ("digraph { A -> B }", {}, "edges"),
        (r"\Tree [.A 3 4 ]", {}, "qtree"),
        ("(;GM[1]SZ[9];B[aa])", {}, "SGF"),
        (r"\begin{forest}[A [3] [4]] [5]\end{forest}", {}, "outside every node"),
        ("A\n    B\n      3\n  C\n      2", {}, "'C' does not line up"),
        ("A\n  3\nB\n  4", {}, "one root"),
        ("1 2 3 4", {}, "branching=3"),
        ("1 2 3 4 5", {"branching": 2}, "4 or 8 leaves, not 5"),
        ("[[1, 2], [3, 4]]", {"branching": 3}, "a node with 2"),
        ("1 2", {"branching": 1}, "whole number from 2"),
        ("1 2 branching=0", {}, "whole number from 2"),
        ("[" * 51 + "1" + "]" * 51, {}, "50 levels"),
        ("[" * 5000, {}, "nested too deeply"),
        ([0] * 20_000, {}, "20,000 nodes"),
        ([0] * 2**14, {"branching": 2}, "20,000 nodes"),
        (range(10**12), {}, "too big"),
        (" " * 2_000_001, {}, "too long"),
    ],
    ids=lambda value: repr(value)[:40] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(typed, options, cause):
    with pytest.raises(PositionError, match=cause):
        Tree.parse(typed, **options)


def test_the_deepest_tree_is_safe_to_search_and_copy():
    tree = Tree.parse("[" * 50 + "4" + "]" * 50)
    assert negamax(tree) == 4
    assert {tree} == {copy.deepcopy(tree), pickle.loads(pickle.dumps(tree))}


NUMBERS = st.integers(-(10**20), 10**20) | st.floats(allow_nan=False)
NAMES = st.sampled_from(
    ["A", "b2", "B'", "e2-e4", "min x", "array", "float", "branching", "children", "é"]
)


@quick
@given(st.recursive(NUMBERS, lambda tree: st.lists(tree, min_size=1), max_leaves=12))
def test_any_nested_list_is_read_as_python_reads_it(nested):
    assert lists(Tree.parse(nested)) == lists(Tree.parse(str(nested))) == nested


def branches(trees):
    some = st.lists(trees, min_size=1, max_size=3)
    return some | st.tuples(NAMES, some)


@quick
@given(st.recursive(NUMBERS | st.tuples(NAMES, NUMBERS), branches, max_leaves=8))
def test_str_and_repr_read_back_all_the_way_down(nested):
    trees = [Tree.parse(nested), Tree.parse(nested, player="min")]
    for tree in trees:
        assert Tree.parse(str(tree)) == Tree.parse(repr(tree)) == tree
        trees += [tree.play(move) for move in tree.moves()]


PIECES = [*"[[]](){},,; \n:='\"#-.019Ae²٣", "min", "inf", "branching=2"]


@quick
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_text_gives_a_tree_or_a_position_error(text):
    try:
        tree = Tree.parse(text)
    except PositionError:
        return
    assert Tree.parse(str(tree)) == tree
