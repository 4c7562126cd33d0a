"""The progress bar, as a notebook's kernel sees it."""

import sys
import threading
from types import SimpleNamespace

import pytest

from oandx.support.progress_bar import progress


@pytest.fixture
def outputs(monkeypatch):
    shown = []

    def publish(data, *, transient, update):
        shown.append((data, update))

    shell = SimpleNamespace(kernel=True, display_pub=SimpleNamespace(publish=publish))
    ipython = SimpleNamespace(get_ipython=lambda: shell)
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread"))
    return shown


def test_a_bar_is_one_output_which_ends_empty_even_if_interrupted(outputs):
    with pytest.raises(KeyboardInterrupt), progress("Counting", 4, "nodes", 0) as bar:
        bar.update(3)
        bar.refresh()
        raise KeyboardInterrupt
    assert any("3/4" in data.get("text/plain", "") for data, _ in outputs)
    assert [update for _, update in outputs].count(False) == 1
    assert outputs[-1] == ({}, True)


def test_quick_work_shows_nothing(outputs):
    with progress("Counting", 4, "nodes", 1000) as bar:
        bar.update(4)
    assert outputs == []
