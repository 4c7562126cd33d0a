"""Lesson 7's questions."""

from oandx import (
    OandX,
    Tree,
    alphabeta,
    count_calls,
    draw,
    flipbook,
    game_tree,
    predict,
)

NODES = 549_946  # In the whole tree of noughts and crosses.


def ask_hidden_leaves():
    return predict(
        "Could any numbers on the hidden leaves make max choose the right-hand branch?",
        "no",
        choices={
            "yes, if one is large": "Min chooses there, and would avoid the large one.",
            "yes, if both are large": "Min chooses there, and can still take the 2.",
            "no": "",
        },
        about=Tree.parse("[[3, 12, 8], [2, ?, ?]]"),
        then="Min can take the 2, so the right is worth at most 2 to max. The left is "
        "worth 3. We never need to look at those leaves.",
    )


def _page(seen, *labels):
    """The tree with the leaves seen so far, and labels for A, B, C and D."""
    leaves = [*seen.split(), *"?" * 9]
    text = "A[B[{},{},{}], C[{},{},{}], D[{},{},{}]]".format(*leaves)
    tree = game_tree(Tree.parse(text))
    for node, label in zip([(), (0,), (1,), (2,)], labels, strict=False):
        tree.nodes[node]["label"] = label
    return draw(tree, values=None)


def _window(alpha="−∞", beta="∞"):
    return f"α = {alpha}, β = {beta}"


def ask_second_window():
    after_c = _window(3), "3", "≤2"
    pages = {
        "A calls B, which starts with a copy of A's window.": _page(
            "", _window(), _window()
        ),
        "B is a min node, so the 3 lowers its β.": _page(
            "3", _window(), _window(beta=3)
        ),
        "B returns 3. A is a max node, so its α rises.": _page(
            "3 12 8", _window(3), "3"
        ),
        "C starts with A's window. The 2 lowers β. Now α ≥ β, so C cuts off.": _page(
            "3 12 8 2", _window(3), "3", _window(3, 2)
        ),
        "D starts with A's window. The 14 lowers β, but α < β.": _page(
            "3 12 8 2 ? ? 14", *after_c, _window(3, 14)
        ),
        "D might still be worth more than 3, so it goes on.": _page(
            "3 12 8 2 ? ? 14 5", *after_c, _window(3, 5)
        ),
        "D returns 2, and A returns 3. Two leaves were pruned.": _page(
            "3 12 8 2 ? ? 14 5 2", "3", "3", "≤2", "2"
        ),
    }
    return predict(
        "B has just returned 3 to A. With which window does the call for C begin?",
        _window(3),
        choices={
            _window(): "A's window changed when B returned.",
            _window(3): "",
            _window(beta=3): "That was B's own copy. A is a max node.",
        },
        about=_page("3 12 8"),
        then=[
            "Press Next to follow the whole search.",
            flipbook(pages.values(), captions=list(pages)),
        ],
    )


def ask_opponents_window():
    return predict(
        "My window is α = 3, β = 8. What is my opponent's?",
        _window("−8", "−3"),
        choices={
            _window(3, 8): "Those are values for me. What I gain, my opponent loses.",
            _window("−3", "−8"): "I may get 8, so my opponent cannot be sure of −3.",
            _window("−8", "−3"): "",
        },
        then="I get at most 8, so my opponent gets at least −8. I get at least 3, so "
        "my opponent gets at most −3. The numbers are negated, and they swap places.",
    )


def ask_share_of_calls():
    shares = {"a half": 2, "a fifth": 5, "a thirtieth": 30, "a thousandth": 1000}
    saving = NODES / count_calls(alphabeta, OandX())
    return predict(
        f"From the empty board, negamax makes {NODES:,} calls. About what fraction of "
        "that does alpha-beta make?",
        min(shares, key=lambda share: abs(shares[share] - saving)),
        choices=list(shares),
        then="A cut-off near the root skips a whole subtree.",
    )


def ask_depth_with_pruning():
    return predict(
        "A chess program with no pruning reaches depth 4 in one second. About what "
        "depth could alpha-beta reach in that time, with a perfect order?",
        8,
        choices={
            5: "The saving is larger. Which d makes d/2 equal to 4?",
            8: "",
            16: "Which d makes d/2 equal to 4?",
        },
        then="With 30 moves in each state, both searches look at roughly 30⁴ leaves.",
    )
