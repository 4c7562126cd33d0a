"""For `check`: was this function written for a board of its own?"""

from contextlib import suppress
from copy import deepcopy
from typing import Any

from oandx.course.checker.card import Block, Words
from oandx.course.checker.trial import Crash, on_trial
from oandx.course.diagnose.program import Program
from oandx.course.diagnose.wrappers import needed_by
from oandx.games.noughts import OandX


def _usual_boards() -> list[Any]:
    boards: list[Any] = []
    for x, o, empty in ("XO ", ("X", "O", None), "XO_", "xo_", (1, -1, 0), (1, 2, 0)):
        flat = [x, o, x, o, o, x, x, empty, empty]
        boards += [[flat[:3], flat[3:6], flat[6:]], flat, [empty, *flat]]
        boards.append(dict(enumerate(flat, 1)))
    return [*boards, "XOXOOXX  "]


def point_to_diagnose(function: Any) -> list[Block]:
    """Advice, if it fails on our board but runs on a list, string or dictionary."""
    with suppress(TypeError, ValueError):
        more = len(needed_by(function)) - 1
        with Program(function, None).unattended(), on_trial(function) as trial:

            def runs_on(board: object) -> bool:
                for filler in (1, "O") if more else (None,):
                    with suppress(Crash):
                        arguments = [deepcopy(board), *[filler] * more]
                        trial.call(function, *arguments, seconds=0.05)
                        return True
                return False

            ours = OandX.parse("XOX/OOX/X..")
            if not runs_on(ours) and any(map(runs_on, _usual_boards())):
                return [
                    Words(
                        "Your function seems to want a board of its own kind, such as "
                        "a list, and this exercise gives it an `OandX`. To test a "
                        "program from elsewhere as it is, use `diagnose(function, "
                        "board)`, with the function that chooses a move and a board "
                        "in its own form. The notebook debug_your_own shows how."
                    )
                ]
    return []
