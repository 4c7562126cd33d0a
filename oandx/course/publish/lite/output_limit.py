"""Runs in the browser: a cell shows only so much, since more would freeze the page."""

import builtins
from importlib import import_module
from typing import Any

MOST = 100_000  # characters
# The page works hard for each message, however short. These count as characters.
_FOR_A_WRITE, _FOR_A_DISPLAY = 40, 400
_NOTICE = (
    "\nThis cell has shown too much, so the rest is hidden. It has not stopped.\n"
    "If it does not end, choose Kernel → Interrupt Kernel.\n"
)


class _Allowance:
    """What may still be shown in answer to one cell, click or typed line."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel
        self._request: object = None
        self.left = MOST

    def spend(self, cost: int) -> int:
        """Give what was left before."""
        if (request := self._kernel.get_parent()) is not self._request:
            self._request, self.left = request, MOST
        before, self.left = self.left, self.left - cost
        return before


def limit_output(shell: Any) -> None:
    kernel, publisher = import_module("pyodide_kernel"), shell.display_pub
    allowance = _Allowance(shell.kernel)
    send = kernel.LiteStream.write

    def write(stream: object, text: str) -> int:
        if (room := allowance.spend(_FOR_A_WRITE + len(text))) > 0:
            send(stream, text[:room])
            say_if_full()
        return len(text)

    def limited(show: Any) -> Any:
        def show_if_room(*args: Any, **options: Any) -> None:
            if options.get("update"):  # A progress bar takes no more room.
                show(*args, **options)
            elif allowance.spend(_FOR_A_DISPLAY) > 0:
                show(*args, **options)
                say_if_full()

        return show_if_room

    def say_if_full() -> None:
        if allowance.left <= 0:
            send(kernel.stderr_stream, _NOTICE)

    def renew_at_each_input(_: object) -> None:
        ask = builtins.input  # The kernel makes a new one for each cell.

        def ask_and_renew(prompt: object = "") -> str:
            allowance.spend(0)
            allowance.left = MOST
            return ask(str(prompt))

        builtins.input = ask_and_renew

    kernel.LiteStream.write = write
    publisher.publish = limited(publisher.publish)
    publisher.clear_output = limited(publisher.clear_output)
    shell.events.register("pre_run_cell", renew_at_each_input)
