"""The warm-up's exercises, answered as a beginner might."""

import pytest

from oandx import check


def from_zero(items, score):
    best, highest = None, 0
    for item in items:
        if score(item) > highest:
            best, highest = item, score(item)
    return best


def first_item_from_zero(items, score):
    best = from_zero(items, score)
    return items[0] if best is None else best


def added_too_soon(items):
    seen = set()
    for item in items:
        seen.add(item)
        if item in seen:
            break
    return item


def one_copy_over(number, times):
    return number * one_copy_over(number, times - 1) if times else number


def first_child(tree):
    return first_child(tree[0]) if isinstance(tree, list) else tree


@pytest.mark.parametrize(
    ("name", "answer", "words"),
    [
        ("row_and_column", lambda cell: [cell // 3, cell % 3], "a tuple of two"),
        ("row_and_column", lambda cell: divmod(cell, 3)[::-1], "the column first"),
        ("tally", lambda results: dict.fromkeys(results, 1), "never added to"),
        ("first_repeat", added_too_soon, "before asking"),
        ("best_by", from_zero, "starts at 0"),
        ("best_by", first_item_from_zero, "starts at 0"),
        ("best_by", first_item_from_zero, "`negated(5)` is -5"),
        ("power", one_copy_over, "one copy too many"),
        ("add_leaves", first_child, "only the first item"),
    ],
)
def test_a_usual_mistake_is_named(name, answer, words):
    feedback = check(name, answer)
    assert not feedback.passed
    assert words in str(feedback)


def test_a_plain_list_is_not_called_a_board():
    assert "wrong on this case" in str(check("tally", lambda results: {}))
