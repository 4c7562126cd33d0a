"""The first step of every reader: from what was pasted to the position's own text."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import TypeVar

from oandx.position import PositionError

MOST_CHARACTERS = 2_000_000
MOST_LINES = 60_000

T = TypeVar("T")

# Word processors and web pages swap plain characters for ones that look alike.
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("⁄∕", "/")
    | {"×": "x"}
)
_WRAPPERS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"```(?:[a-zA-Z]*\n)?(.*)```",
        r"`+([^`]*)`+[.,;]?",
        r'[rf]?"""(?:\\\n)?(.*)"""',
        r"[rf]?'''(?:\\\n)?(.*)'''",
        r'[rf]?"([^"]*+|"[^"]*+"|\[FEN.*\]|.*;)"[.,;]?',
        r"[rf]?'((?:\\'|[^'])*+)'[.,;]?",
        r"(?:>>>|Out ?\[\d+\]:)(.*)",
        r"""(?!(?:min|max)(?:imi[sz]er)?\b|chance\b)"""
        r"""[a-z_]\w++ *= *([\[({"'].*|[\w.]++\(.*)""",
        r"(?i)\[\s*+FEN\b(?! ?:)([^\[\]=:/]*+[:/][^\[\]]*+)\]",
        r"(?i)FEN\b\s*+[:=]?+(\s*+\[FEN.*|[^\[\]:/]*+[:/].*)",
        r"(?i)(?:(?:\w++\.){1,2}parse|(?:chess\.)?(?-i:Board))\((.*)\)",
        r"(?:np\.|numpy\.)?array\((.*\])(?:,\s*+dtype=[^()]{1,20})?\)",
        r"""(.*[\])}]|.*["'](?=\.))[.;]""",
    )
]
_DEEPEST_WRAPPING = 10


def normalise(text: object, example: str, *, may_be_blank: bool = False) -> str:
    """The text in plain characters, less the quotes and code that were copied with it.

    Spaces at its ends stay, since they may be cells.
    """
    if not isinstance(text, str):
        raise PositionError(
            f'A position is read from text, such as "{example}", '
            f"not from a value of type {type(text).__name__}."
        )
    inside = plain(text)
    if all(re.match(r">(?!>)", line) for line in inside.strip().split("\n")):
        inside = re.sub("(?m)^> ?", "", inside.lstrip())  # Quoted in a message.
    for _ in range(_DEEPEST_WRAPPING):
        before = inside
        for wrapper in _WRAPPERS:
            if found := wrapper.fullmatch(inside.strip()):
                inside = found[1]
        if inside == before:
            break
    if re.match(r"\s*+\(\s*+;\s*+[A-Z]{1,2}\[", inside):
        raise PositionError(
            "This is a game record in SGF, which is not read. "
            f'A position looks like "{example}".'
        )
    if not (may_be_blank or inside.strip()):
        raise PositionError(f'The text is empty. A position looks like "{example}".')
    return re.sub(r"(?:\\r)?\\n", "\n", inside).replace("\\'", "'")


def plain(text: str) -> str:
    """The text in plain characters, with one kind of line end and nothing invisible."""
    if len(text) > MOST_CHARACTERS or max(map(text.count, "\r\n")) > MOST_LINES:
        raise PositionError(
            f"That text is too long: the limits are {MOST_CHARACTERS:,} characters and "
            f"{MOST_LINES:,} lines."
        )
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
        text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return re.sub("\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]", "\n", text)


def take_setting(
    name: str,
    patterns: Iterable[str],
    text: str,
    given: T | None,
    read: Callable[[str], T],
) -> tuple[str, T | None]:
    """Cut a setting such as "O to move" out of the text, and give its value.

    Wherever it is stated, it must agree with itself and with the argument `given`.
    """
    for pattern in patterns:
        for value in map(read, re.findall(pattern, text, re.IGNORECASE)):
            if given not in (None, value):
                raise PositionError(f"{name} is given as both {given} and {value}.")
            given = value
        text = re.sub(pattern, "", text, flags=re.IGNORECASE)
    return text, given


def quoted(value: object) -> str:
    """What was typed, short enough for a message, with any look-alike named."""
    shown = repr(value)
    if len(shown) > 40:
        shown = shown[:37] + "..."
    for character in shown:
        if not character.isascii():
            name = unicodedata.name(character, "a special character").lower()
            return f"{shown} ({character} is {name})"
    return shown
