"""How the course puts values, players and positions into words."""

import re
from decimal import Decimal
from fractions import Fraction
from html import escape
from math import inf
from numbers import Real
from typing import Any

from oandx.support.game_info import GameInfo

MONOSPACE = "font-family:var(--jp-code-font-family, monospace)"


def is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def count(how_many: int, noun: str) -> str:
    return f"{how_many:,} {noun}{'' if how_many == 1 else 's'}"


def number(value: float, *, signed: bool = True) -> str:
    """A value with a true minus sign, short enough to sit under a board."""
    size = abs(value)
    if size == inf:
        text = "∞"
    elif size >= 1e15:
        text = amount(size)
    elif size >= 1:
        text = f"{float(size):.10g}" if size == int(size) else f"{float(size):.5g}"
    elif float(text := f"{float(size):.3g}") != size:
        # A guess must never be rounded up to look like a win.
        text = f"{float(size):.2g}" if size < 0.99 else str(float(size))[:5]
    return ("−" if value < 0 else "+" if value > 0 and signed else "") + text


def likelihood(probability: float) -> str:
    """A probability as 0.25 or 1/6, whichever is exact."""
    ratio = Fraction(float(probability)).limit_denominator(1296)
    if 100 % ratio.denominator and abs(ratio - probability) < 1e-12:
        return str(ratio)
    return f"{float(probability):.3g}"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def amount(value: float) -> str:
    """A count or a measure: 549,946, or 0.25, or 2.0 × 10²¹."""
    if value != value or abs(value) == inf:
        return str(value).replace("inf", "∞").replace("-", "−")
    if abs(value) >= 1e9:
        figures, exponent = f"{Decimal(int(value)):.1e}".split("e")
        power = power_of_ten(int(exponent))
        return power if value == 10 ** int(exponent) else f"{figures} × {power}"
    text = f"{float(value):,.0f}" if abs(value) >= 100 else f"{float(value) + 0.0:.3g}"
    return text.replace("-", "−")


def shorten(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def inline(text: str) -> str:
    """The text as HTML, with `backticks` made into code."""
    style = f"{MONOSPACE};background-color:rgba(128,128,128,0.16);padding:1px 4px"
    return re.sub("`([^`]+)`", rf'<code style="{style}">\1</code>', escape(text))


def whose_turn(player: str, *, over: bool) -> str:
    """What to say of a node before asking for its value."""
    if over:
        return f"This game is over, and it would be {player}’s turn."
    return f"It is {player}’s turn here."


def status(position: Any, rules: GameInfo | None = None, ply: int | None = None) -> str:
    """Whose turn it is, or how the game ended.

    `rules` made at the start of the game knows both players' names. Where a game names
    none, `ply` is the number of moves made since then.
    """
    rules = rules or GameInfo(position)
    if rules.is_unknown(position):
        return "A leaf whose value is not given"
    outcome = position.outcome()
    if rules.look == "number_tree" and outcome is not None:
        return f"A leaf worth {number(position.leaf, signed=False)} for max"
    if outcome is None and rules.chances(position):
        return "Chance decides"
    if ply is None and not rules.names_players:
        over = outcome is not None
        return f"Over: {number(outcome)} for the player to move" if over else ""
    mover = rules.mover(position, ply or 0)
    if outcome is None:
        check = rules.look == "chess" and position.in_check
        return f"{capital(mover)} to move{', in check' if check else ''}"
    winner = mover if outcome > 0 else rules.opponent(mover)
    result = f"{winner} has won" if winner else f"{mover} has lost"
    why = rules.ending(position)
    return capital(result if outcome else "a draw") + (f": {why}" if why else "")


def describe(position: Any) -> str:
    """The position as text, never a memory address."""
    kind: Any = type(position)
    if kind.__str__ is object.__str__ and kind.__repr__ is object.__repr__:
        fields = getattr(position, "__dict__", {})
        return ", ".join(f"{k}={v!r}" for k, v in fields.items()) or kind.__name__
    return str(position) or "the start"
