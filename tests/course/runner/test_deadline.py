import sys
from time import sleep

import pytest
from runaways import LOOPS, RECURSIONS, fate

from oandx.course.runner.deadline import Deadline, Overtime


@pytest.mark.parametrize("name", LOOPS)
def test_an_endless_loop_is_stopped_and_a_debugger_is_put_back(name, debugger):
    assert fate(LOOPS[name]) is Overtime
    assert sys.gettrace() is debugger


@pytest.mark.parametrize("name", RECURSIONS)
def test_endless_recursion_is_an_ordinary_error(name):
    assert fate(RECURSIONS[name]) is RecursionError


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def test_quick_work_is_left_alone_and_its_calls_are_counted():
    with Deadline(60) as deadline:
        assert fib(10) == 55
    assert deadline.calls == {fib.__code__: 177}  # 2 * fib(11) - 1


def test_stopped_code_may_tidy_up():
    tidied = []

    def spin():
        try:
            while True:
                pass
        finally:
            tidied.append(fib(5))

    with pytest.raises(Overtime), Deadline(0.01):
        spin()
    assert tidied == [5]


def test_waiting_counts_unless_there_is_patience():
    with pytest.raises(Overtime), Deadline(0.01):
        sleep(0.03)
    with Deadline(0.02, patience=1000):
        sleep(0.03)


def test_a_limit_on_steps_stops_at_the_same_call_every_time():
    counts = set()
    for _ in range(3):
        with pytest.raises(Overtime), Deadline(60, steps=1000) as deadline:
            fib(30)
        counts.add(deadline.calls[fib.__code__])
    assert len(counts) == 1 and 100 < counts.pop() < 1000
