"""Runs in the browser, as each kernel starts."""

import sys
import warnings
from importlib import import_module
from typing import Any

from oandx.course.drawing.scripted_html import static
from oandx.course.publish.lite import on_demand
from oandx.course.publish.lite.output_limit import limit_output
from oandx.course.publish.lite.stopping import allow_stopping


def start(packages: list[str]) -> None:
    """`packages` should all have been downloaded by now."""
    shell = import_module("IPython").get_ipython()
    on_demand.install()
    limit_output(shell)
    allow_stopping(shell)
    _exit_ends_only_the_cell(shell)
    pyodide = import_module("pyodide_js")
    forget = import_module("pyodide.code").run_js(static("forget_files.js"))
    shell.events.register("pre_run_cell", lambda _: forget(pyodide.FS))
    if all(hasattr(pyodide.loadedPackages, name) for name in packages):
        shell.push({"_oandx_loaded": True}, interactive=False)  # The page asks for it.


def _exit_ends_only_the_cell(shell: Any) -> None:
    for name in ("exit", "quit"):
        shell.user_ns[name] = shell.builtin_trap.auto_builtins[name] = sys.exit
    warnings.filterwarnings("ignore", "To exit: use")
