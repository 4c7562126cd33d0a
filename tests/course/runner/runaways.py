"""Programs that never end. This file needs no pytest, so any Python can run it."""

from functools import cache
from itertools import count
from time import sleep

from oandx.course.runner.timeout import run_timed
from oandx.course.runner.trials import Runner

LOOPS = {
    "one line": "def f():\n while True: pass",
    "two lines": "def f():\n while True:\n  pass",
    "a condition": "def f(n=1):\n while n: n += 1",
    "for": "def f():\n for n in count(): pass",
    "comprehension": "def f():\n return [n for n in count() if n < 0]",
    "generator": "def f():\n return sum(1 for n in count() if n < 0)",
    "sleep": "def f():\n while True: sleep(0.001)",
    "except": "def f():\n while True:\n  try:\n   while True: pass\n  except: pass",
    "except and continue": "def f():\n while True:\n  try: g()\n  except: continue\n"
    "def g():\n while True: pass",
    "except and return": "def f():\n try:\n  while True: pass\n except: return 0",
    "finally": "def f():\n try:\n  while True: pass\n finally:\n  while True: pass",
    "a huge search": "def f(n=60):\n return n < 2 or f(n - 1) + f(n - 2)",
}
RECURSIONS = {
    "caught recursion": "def f():\n try: f()\n except Exception: f()",
    "swallowed recursion": "def f():\n for n in 1, 2:\n  try: f()\n  except: pass",
    "plain": "def f(): return f()",
    "cached": "@cache\ndef f(n=0): return f(n + 1)",
    "through max": "@cache\ndef f(n=0): return max(-f(n + 1) for _ in 'ab')",
    "through a key": "@cache\ndef f(n=0): return sorted([n + 1], key=f)",
    "property": "class A:\n @property\n def a(self): return self.a\nf = lambda: A().a",
}


def define(source):
    namespace = {"cache": cache, "count": count, "sleep": sleep}
    exec(source, namespace)
    return namespace["f"]


def fate(source):
    """Why the program's function `f` is stopped, under a limit on steps."""
    function = define(source)
    with Runner(function) as runner:
        return runner.run(function, steps=50_000).stopped


def timed_fate(source):
    """The same, under a limit on the clock."""
    return run_timed(define(source), 0.02).stopped


if __name__ == "__main__":
    for name, source in (LOOPS | RECURSIONS).items():
        print(name, end=": ", flush=True)
        print(fate(source))
