"""The marks for an answer, as a student's own Jupyter works them out."""

import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oandx import Exercise, marks
from oandx.course.classroom.marking.answers import pack, unpack


@pytest.fixture
def mark(monkeypatch):
    def mark(answer, /, **exercise):
        monkeypatch.setattr(sys.modules["__main__"], "f", answer, raising=False)
        return marks(Exercise("f", **exercise), out_of=10)

    return mark


@pytest.mark.parametrize("seed", range(5))
def test_no_constant_earns_marks_and_each_case_beyond_it_does(mark, seed):
    right = Random(seed).choices([-1, 0, 1], k=12)
    exercise = {"reference": right.__getitem__, "positions": range(12)}
    for constant in (-1, 0, 1):
        assert mark(lambda n, constant=constant: constant, **exercise) == 0
    most = max(map(right.count, right))
    all_but_one = mark(lambda n: right[n] if n else 2, **exercise)
    assert all_but_one == round(10 * (11 - most) / (12 - most), 2)
    assert mark(lambda n: right[n], **exercise) == 10


def test_a_wrong_item_cancels_a_right_one(mark):
    given = [[1, 2, 3, 4], [1, 2], [1, 2, 9], range(20), "1 and 2", ..., 7]
    earned = [mark(each, answer={1, 2, 3, 4}) for each in given]
    assert earned == [10, 5, 2.5, 0, 5, 0, 0]


def test_an_exercise_that_cannot_be_marked_says_so(mark, monkeypatch):
    with pytest.raises(ValueError, match="right for all"):
        mark(abs, reference=abs, positions=[1, -1])
    with pytest.raises(TypeError, match="an answer is a number"):
        mark(abs, reference=complex, positions=[1, 2])
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(RuntimeError, match="Marker"):
        mark(1, answer=1)


KEYS = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
)


@given(
    st.recursive(
        KEYS | st.sets(KEYS),
        lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(KEYS, inner),
        max_leaves=8,
    )
)
def test_an_answer_arrives_as_it_was_given(answer):
    assert unpack(pack(answer)) == answer
