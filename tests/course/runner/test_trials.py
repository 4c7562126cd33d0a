"""Every trial starts from the same state, and disturbs no one."""

import random
import sys
from types import ModuleType

import programs
import pytest

from oandx.course.runner.trials import Runner

# Each `f` changes something that outlives the call, and gives what it found there.
KEEPERS = {
    "a global": "n = 0\ndef f():\n global n\n n += 1\n return n",
    "a new global": "def f():\n global n\n n = globals().get('n', 0) + 1\n return n",
    "rows": "b = [[0], [0]]\ndef f():\n b[1][0] += 1\n return b[1][0]",
    "a default": "def f(seen=[]):\n seen.append(0)\n return len(seen)",
    "a keyword": "def f(*, seen={}):\n seen[len(seen)] = 0\n return len(seen)",
    "a closure": "def g(n=0):\n def f():\n  nonlocal n\n  n += 1\n  return n\n"
    " return f\nf = g()",
    "an attribute": "def f():\n f.n = getattr(f, 'n', 0) + 1\n return f.n",
    "a class": "class A:\n n = 0\ndef f():\n A.n += 1\n return A.n",
    "a method": "class A:\n n = 0\n def f(self):\n  self.n += 1\n  return self.n\n"
    "f = A().f",
    "a slot": "class A:\n __slots__ = 'n',\na = A()\na.n = 0\n"
    "def f():\n a.n += 1\n return a.n",
    "a helper": "n = set()\ndef g():\n n.add(len(n))\n return len(n)\n"
    "table = {0: g}\nf = lambda: table[0]()",
    "a counter": "from collections import Counter\nc = Counter(a=0)\n"
    "def f():\n c['a'] += 1\n return c['a']",
    "an array": "import numpy as np\nb = np.zeros(2)\n"
    "def f():\n b[0] += 1\n return b[0]",
    "a chess board": "import chess\nb = chess.Board()\n"
    "def f():\n b.push(next(iter(b.legal_moves)))\n return len(b.move_stack)",
    "a cache": "from functools import cache\n@cache\ndef g(): pass\n"
    "def f():\n g()\n return g.cache_info().hits + 1",
}


@pytest.mark.parametrize("name", KEEPERS)
def test_each_trial_starts_afresh_unless_asked(name):
    function = programs.run(KEEPERS[name])["f"]
    with Runner(function) as runner:
        found = [
            runner.run(function, steps=10_000, restore=restore).value
            for restore in (True, True, False, True)
        ]
    assert found == [1, 1, 2, 1]
    assert function() == 1 or name == "a cache"


def test_luck_is_fixed_by_the_seed_and_then_put_back():
    before = random.getstate()
    with Runner() as runner:
        found = [runner.run(random.random, steps=9, seed=s).value for s in (1, 1, 2)]
    assert found == [random.Random(seed).random() for seed in (1, 1, 2)]
    assert random.getstate() == before


def test_nothing_is_shown_and_nothing_waits(capsys, monkeypatch):
    dialogs = ModuleType("tkinter.commondialog")
    dialogs.Dialog = type("Dialog", (), {"show": lambda self: pytest.fail("It opened")})
    monkeypatch.setitem(sys.modules, dialogs.__name__, dialogs)
    variables = programs.run(
        "import sys, time\nfrom time import sleep\n"
        "def f():\n print('a' * 9999)\n sleep(999)\n time.sleep(999)\n"
        " sys.modules['tkinter.commondialog'].Dialog().show()\n exit()"
    )
    with Runner(variables["f"]) as runner:
        run = runner.run(variables["f"], steps=100)
    assert isinstance(run.error, SystemExit)
    assert 0 < len(run.printed) < 2000 and not capsys.readouterr().out
    assert variables["sleep"] is variables["time"].sleep and "exit" not in variables


@pytest.mark.parametrize("steps", [100, 10**12])
def test_asking_for_input_stops_even_a_program_that_asks_again(steps):
    source = "def f():\n while True:\n  try: return int(input())\n  except: pass"
    function = programs.run(source)["f"]
    with Runner(function) as runner:
        run = runner.run(function, steps=steps)
    assert (run.stopped, run.places) == ("input", ((function.__code__, 3),))
