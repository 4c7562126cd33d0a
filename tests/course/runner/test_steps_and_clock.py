"""Stopping code that will not stop, by steps and by the clock."""

import sys
from threading import Event
from time import sleep

import pytest
from runaways import LOOPS, RECURSIONS, fate, timed_fate

from oandx import OandX, negamax
from oandx.course.runner import hook, timeout, trials
from oandx.course.runner.timeout import run_timed
from oandx.course.runner.trials import Runner


@pytest.fixture(params=["threads", "browser"])
def platform(request, monkeypatch):
    for module in (hook, timeout, trials):
        monkeypatch.setattr(module, "IN_BROWSER", request.param == "browser")


def run(call, **options):
    with Runner(call) as runner:
        return runner.run(call, **options)


def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


@pytest.mark.parametrize("name", LOOPS)
def test_an_endless_loop_is_stopped_and_a_debugger_is_put_back(name, debugger):
    assert fate(LOOPS[name]) == "steps"
    assert sys.gettrace() is debugger


@pytest.mark.parametrize("name", RECURSIONS)
def test_endless_recursion_is_stopped(name, platform):
    assert fate(RECURSIONS[name]) == "depth"


@pytest.mark.parametrize("name", LOOPS)
def test_the_clock_stops_an_endless_loop(name, debugger, platform):
    assert timed_fate(LOOPS[name]) == "clock"
    assert sys.gettrace() is debugger


def test_quick_work_is_left_alone_and_its_calls_are_counted():
    done = run(lambda: fib(10), steps=10**9, counted=True)
    assert (done.finished, done.value) == (True, 55)
    assert done.calls[fib.__code__] == 177  # 2 * fib(11) - 1


def test_the_limit_is_exact_and_the_same_everywhere(platform):
    def work():
        return fib(12)

    steps = run(work, steps=10**9, counted=True).steps
    assert run(work, steps=steps).value == 144
    assert run(work, steps=steps - 1).stopped == "steps"


def test_a_large_allowance_is_not_traced_but_still_runs_out():
    assert run(sys.gettrace, steps=10**9).value is None
    assert run(lambda: fib(60), steps=10**6).stopped == "steps"


def test_a_slow_call_within_its_steps_is_not_stopped():
    # Far longer than the fastest computer would take over so many steps.
    assert run(lambda: Event().wait(0.5) or 7, steps=10**6).value == 7


def test_a_search_of_ours_takes_steps_too():
    assert run(lambda: negamax(OandX((4, 4, 4))), steps=5000).stopped == "steps"


def test_the_clock_catches_what_counts_no_step(monkeypatch):
    monkeypatch.setattr(hook, "_STALL_SECONDS", 0.01)

    def wait():
        while True:
            sleep(0.001)

    assert hook.Hook(steps=10**9).run(wait).stopped == "clock"


def test_one_long_pause_of_the_computer_stops_nothing(monkeypatch):
    times = iter([0, 0])
    monkeypatch.setattr(hook, "monotonic", lambda: next(times, 3600))
    assert hook.Hook(steps=10**9).run(lambda: fib(12)).value == 144


def test_stopped_code_may_tidy_up():
    tidied = []

    def spin():
        try:
            while True:
                pass
        finally:
            tidied.append(fib(5))

    stopped = hook.Hook(steps=100).run(spin)
    assert tidied == [5]
    assert [code.co_name for code, _ in stopped.places] == ["spin"]


def test_timing_does_not_trace(platform):
    def slow_when_traced():
        sleep(1.1 if sys.gettrace() else 0)
        return "in time"

    assert run_timed(slow_when_traced, 1).value == "in time"


def test_a_long_wait_is_late_though_it_cannot_be_cut_short():
    assert run_timed(lambda: sleep(0.03), 0.01).stopped == "clock"


def test_a_stop_that_python_drops_is_sent_again_quietly(monkeypatch):
    reported, finished = [], []
    monkeypatch.setattr(sys, "unraisablehook", reported.append)

    class Faulty:
        def __del__(self):
            raise ValueError

    class Endless:
        def __del__(self):
            while True:
                pass

    def search():
        Faulty()
        Endless()
        # This is the package's own code, which only the clock can stop.
        finished.extend(map(negamax, [OandX()] * 20))

    assert run_timed(search, 0.2).stopped == "clock"
    assert len(finished) < 20
    assert [each.exc_type for each in reported] == [ValueError]
    assert sys.unraisablehook == reported.append


def test_an_interrupt_goes_through(debugger):
    def impatient():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(impatient, steps=100)
    assert sys.gettrace() is debugger
