"""Keyword arguments, and runs that are long or never end."""

from functools import partial

import pytest

from oandx import OandX, watch


def takeaway(left, mine=True, most=3):
    if left == 0:
        return -1 if mine else 1
    found = [takeaway(left - n, not mine, most) for n in range(1, min(left, most) + 1)]
    return max(found) if mine else min(found)


def test_keyword_arguments_go_to_the_function():
    for most in (2, 3):
        expected = takeaway(4, most=most)
        assert watch(takeaway, 4, mine=True, most=most, fine=True).result == expected
    with pytest.raises(TypeError, match="unexpected keyword argument 'position'"):
        watch(takeaway, position=4)


def test_a_keyword_that_both_have_goes_where_it_is_needed_or_is_asked_about():
    def needs(board, limit):
        return needs(board, limit - 1) + 1 if limit else len(board)

    def may_have(n, limit=5):
        return may_have(n + 1, limit) if n < limit else n

    assert watch(needs, board="abc", limit=2).result == 5
    assert "after 3 steps" in repr(watch(needs, "abc", 2, limit=3))
    with pytest.raises(TypeError, match="Is limit= meant for your function"):
        watch(may_have, 0, limit=3)
    assert watch(partial(may_have, limit=3), 0, limit=99).result == 3


def repaint(side):
    shade = 0
    for n in range(side * side):
        shade = n % 2
    return shade


def test_a_busy_helper_does_not_use_up_the_limit():
    def look(plies, side):
        repaint(side)
        return max(look(plies - 1, side) for _ in range(3)) if plies else 0

    quick, busy = (watch(look, 2, side, limit=1000) for side in (1, 40))
    assert (busy.result, len(busy.sentences)) == (0, len(quick.sentences))
    assert "one call of repaint ran" in repr(watch(look, 2, 400, limit=1000))


def stuck_here(position):
    while position.outcome() is None:
        position.play(position.moves()[0])


def stuck_on_one_line(position):
    while position.outcome() is None: pass  # noqa: E701  # fmt: skip


def spins(position):
    while True: pass  # noqa: E701  # fmt: skip


def stuck_around_a_search(position):
    moves = position.moves()
    while moves:
        stuck_around_a_search(position.play(moves[0]))


@pytest.mark.parametrize(
    "stuck", [stuck_here, stuck_on_one_line, spins, stuck_around_a_search]
)
def test_an_endless_while_is_said_to_be_one(stuck):
    def search(position, depth):
        return search(position, depth - 1) if depth else stuck(position)

    line = 3 if stuck is stuck_around_a_search else 2
    for call in (stuck, OandX()), (search, OandX(), 1):
        words = repr(watch(*call, limit=1500))
        assert f"endless: the while on line {line} of {stuck.__name__} " in words
        assert "later position" not in words


def test_a_search_that_is_only_long_is_not_called_endless():
    def search(position):
        moves = list(position.moves())
        while moves:
            search(position.play(moves.pop()))

    for limit in (30, 300, 3000):
        assert "later position" in repr(watch(search, OandX(), limit=limit))


def test_a_comprehension_adds_nothing_to_the_arguments():
    assert watch(takeaway, 2).sentences[-1].startswith("takeaway(2, True, 3) ")
