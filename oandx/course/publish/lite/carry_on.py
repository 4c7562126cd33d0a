"""Runs in the browser: a lesson goes on without a library that cannot be downloaded.

A statement that needs the library is skipped, and its cell says so once. The names that
it would have made are given a stand-in, so that later statements are skipped too.
"""

import dis
from types import CodeType
from typing import Any, NoReturn


class NotDownloaded(ModuleNotFoundError):
    """A library that the browser tried to fetch, and could not."""


class _Skipped:
    def __init__(self, error: NotDownloaded) -> None:
        self._error = error

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):  # such as IPython's search for a way to show it
            raise AttributeError(name)
        self()

    def __call__(self, *_: object, **__: object) -> NoReturn:
        raise self._error.with_traceback(None)

    __getitem__ = __iter__ = __call__

    def __repr__(self) -> str:
        return f"<not made, since it needs {self._error.name}>"


def carry_on_without(shell: Any) -> None:
    """Change how this IPython shell runs each statement of a cell."""
    run_code = shell.run_code
    told = None

    async def run_or_skip(code: CodeType, result: Any = None, **options: Any) -> Any:
        nonlocal told
        failed = await run_code(code, result, **options)
        error = getattr(result, "error_in_exec", None)
        if not isinstance(error, NotDownloaded):
            return failed
        result.error_in_exec = None
        for step in dis.get_instructions(code):
            if step.opname == "STORE_NAME":
                shell.user_ns.setdefault(step.argval, _Skipped(error))
        if told is not result:
            told = result
            print(f"{error}.\nThe lines that need it were skipped. You can go on.")
        return False

    shell.set_custom_exc((NotDownloaded,), lambda *_, **__: None)  # no traceback
    shell.run_code = run_or_skip
