"""Keeping a program that was written for a person from printing, asking or waiting."""

import builtins
import io
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import get_ident
from typing import Any, NoReturn

from oandx.course.runner.hook import Stopped
from oandx.course.runner.reach import UNSET, Reach

_MOST_KEPT = 600  # characters


class Printed(io.TextIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    kept = ""

    def write(self, text: str) -> int:
        if len(self.kept) < _MOST_KEPT:
            self.kept += text[:_MOST_KEPT]
        return len(text)


def _ask(*_: object, **__: object) -> NoReturn:
    raise Stopped("input")


def _stand_ins(printed: Printed) -> Iterator[tuple[Any, str, object]]:
    """What to replace: its owner, its name, and what takes its place."""
    thread, sleep = get_ident(), time.sleep
    yield sys, "stdout", printed
    yield sys, "stderr", printed
    yield builtins, "input", _ask
    yield time, "sleep", lambda s: None if get_ident() == thread else sleep(s)
    yield os, "system", lambda command: 0  # Programs clear the screen with it.
    if dialogs := sys.modules.get("tkinter.commondialog"):
        yield dialogs.Dialog, "show", lambda *_, **__: "ok"
    if tkinter := sys.modules.get("tkinter"):
        for name in ("mainloop", "wait_window", "wait_variable"):
            yield tkinter.Misc, name, _ask
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        yield shell.display_formatter, "format", lambda *_, **__: ({}, {})
        yield shell.display_pub, "clear_output", lambda *_, **__: None


@contextmanager
def quietened(reach: Reach) -> Iterator[Printed]:
    """Nothing is shown, nothing waits, and asking for input stops the call."""
    printed = Printed()
    with ExitStack() as put_back:
        replaced: dict[int, object] = {}
        for owner, name, stand_in in _stand_ins(printed):
            original = getattr(owner, name)
            replaced[id(original)] = stand_in
            put_back.callback(setattr, owner, name, original)
            setattr(owner, name, stand_in)
        for variable in reach.variables:  # As after `from time import sleep`.
            value = variable.get()
            stand_in = replaced.get(id(value))
            if variable.name in ("exit", "quit") and _ends_python(value):
                stand_in = sys.exit
            if stand_in:
                put_back.callback(variable.set, value)
                variable.set(stand_in)
        yield printed


def _ends_python(value: object) -> bool:
    """A notebook's `exit` shuts down the kernel, and Python's own closes the input."""
    return value is UNSET or type(value).__module__.startswith("IPython.")
