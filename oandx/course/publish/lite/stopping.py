"""Runs in the browser: Stop raises KeyboardInterrupt in the running cell or widget.

A busy kernel hears no messages, and a plain web server lets it share no memory with the
page. So the page sends an address with each request, and revokes it to say "stop".
"""

import builtins
from contextlib import suppress
from importlib import import_module
from typing import Any

from oandx.course.drawing.scripted_html import static


def allow_stopping(shell: Any) -> None:
    signal = import_module("pyodide.code").run_js(static("stop_signal.js"))
    import_module("pyodide_js").setInterruptBuffer(signal)
    widgets = shell.kernel.comm_manager
    tell_widget = widgets.comm_msg

    def listen() -> None:
        signal.address = shell.kernel.get_parent()["metadata"].get("oandxStop")

    def stop_listening(_: object = None) -> None:
        signal.address = None

    def before_a_cell(_: object) -> None:
        ask = builtins.input  # The kernel makes a new one for each cell.

        def ask_or_stop(prompt: object = "") -> str:
            answer = ask(prompt)  # On Stop, the page answers for the student.
            if signal.wasSent():
                raise KeyboardInterrupt
            return answer

        builtins.input = ask_or_stop
        listen()

    def on_a_click(*message: object) -> None:
        try:
            with suppress(KeyboardInterrupt):  # It would leave the kernel "busy".
                listen()
                tell_widget(*message)
        finally:
            stop_listening()

    shell.events.register("pre_run_cell", before_a_cell)
    shell.events.register("post_run_cell", stop_listening)
    widgets.comm_msg = on_a_click
