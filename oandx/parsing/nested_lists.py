"""Lists within lists, read from text or taken from Python. Nothing is ever run."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from oandx.parsing.pasted_text import plain, quoted
from oandx.position import PositionError

MOST_BRACKETS = 120  # open at once
MOST_ITEMS = 60_000

PROBABILITY = re.compile(r"[0-9]{1,40}/[0-9]{1,40}|[0-9.]{1,30}(?:%|e-[0-9]{1,2})?")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
      | (?P<name>"[^"\n]*"|'[^'\n]*'|[^\s\[\](){},;:="'\#]++'*+)
        (?P<names>\s*+[:=]|(?=[\[({]))?
      | [^ \t]""",
    re.VERBOSE,
)
_SCALAR = re.compile(
    r"""\b(?:(?:np|numpy)\.(?:str_|u?int\d+|float\d+)\(([^()]{1,40})\)
         | float\(["']([^()]{1,40})["']\))""",
    re.VERBOSE,
)


@dataclass
class Item:
    """A word or number, or else a pair of brackets and the items between them."""

    word: str = ""
    in_quotes: bool = False
    bracket: str = ""
    items: list["Item"] = field(default_factory=list)
    name: str | None = None  # as in A[3, 12] or A: 3
    after: str = ""  # what parts it from the item before: "", ",", ";" or a line end


def read_brackets(text: str) -> Item:
    """All the items in the text, as if it had one more pair of brackets around it."""
    text = without_scalars(text)
    open_now = [Item(bracket="[")]
    name, after, count = None, "", 0
    for token in _TOKEN.finditer(text):
        word, group = token["name"] or token[0], open_now[-1]
        if token["comment"] or word == "\n":
            after = after or "\n"
        elif token["names"] is not None and name is None:
            name = _leaf(word).word
        elif token["names"] is not None and name and PROBABILITY.fullmatch(name):
            name += ":" + _leaf(word).word
        elif token["names"] is None and (token["name"] or word in _CLOSERS):
            item = _leaf(word) if token["name"] else Item(bracket=word)
            item.name, item.after = name, after
            group.items.append(item)
            if item.bracket:
                open_now.append(item)
            name, after, count = None, "", count + 1
            _check_size(len(open_now), count)
        elif name is not None:
            raise _fault(f"{quoted(name)} needs a value or a list after it", token)
        elif word in ",;":
            if after.strip() or not group.items:
                raise _fault(f"Something is missing before this {word!r}", token)
            after = word
        elif word in "])}":
            if len(open_now) == 1:
                raise _fault(f"The bracket {word} closes nothing", token)
            if word != _CLOSERS[group.bracket]:
                raise _fault(f"The bracket {group.bracket} is closed by {word}", token)
            if word == ")" and len(group.items) == 1 and after == ",":
                group.bracket = "["  # A tuple of one, and not just parentheses.
            open_now.pop()
            after = ""
        elif word in "\"'":
            raise _fault("A quotation mark is not closed", token)
        elif not word.isspace():
            raise _fault(f"{quoted(word)} is out of place", token)
    if name is not None:
        raise PositionError(f"{quoted(name)} needs a value or a list after it.")
    if len(open_now) > 1:
        missing = "".join(_CLOSERS[item.bracket] for item in reversed(open_now[1:]))
        raise PositionError(f"A bracket is not closed: the text lacks {missing}.")
    return open_now[0]


def without_scalars(text: str) -> str:
    """The text with 3 in place of np.int64(3), and inf in place of float("inf")."""
    return _SCALAR.sub(lambda found: found[1] or found[2], text)


def from_python(value: object) -> Item:
    """Real lists, tuples, dictionaries or NumPy arrays, as if they had been typed."""
    count = 0

    def convert(value: object, depth: int, name: str | None = None) -> Item:
        nonlocal count
        count += 1
        _check_size(depth, count)
        if hasattr(value, "tolist") and hasattr(value, "flat"):
            _check_size(depth, getattr(value, "size", 0))
            value = value.tolist()
        if isinstance(value, str):
            return Item(plain(value), in_quotes=True, name=name, after=",")
        if isinstance(value, int) and abs(value) >= 10**100:
            raise PositionError("A number here is too long.")
        if value is None or isinstance(value, int | float):
            return Item(str(value), name=name, after=",")
        if isinstance(value, Mapping):
            items = [convert(v, depth + 1, plain(str(k))) for k, v in value.items()]
            return Item(bracket="{", items=items, name=name, after=",")
        if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray):
            items = [convert(inner, depth + 1) for inner in value]
            bracket = "(" if isinstance(value, tuple) and len(items) > 1 else "["
            return Item(bracket=bracket, items=items, name=name, after=",")
        raise PositionError(
            "A position is read from text or from lists, "
            f"not from a value of type {type(value).__name__}."
        )

    return convert(value, 1)


def _leaf(word: str) -> Item:
    return Item(word[1:-1], in_quotes=True) if word[0] in "\"'" else Item(word)


def _check_size(depth: int, count: int) -> None:
    if depth > MOST_BRACKETS:
        raise PositionError(
            f"That is nested too deeply: the limit is {MOST_BRACKETS} lists, "
            "one inside another."
        )
    if count > MOST_ITEMS:
        raise PositionError(f"That is too big: the limit is {MOST_ITEMS:,} items.")


def _fault(problem: str, token: re.Match[str]) -> PositionError:
    before = " ".join(token.string[max(0, token.end() - 20) : token.end()].split())
    return PositionError(f"{problem}, at the end of {before!r}.")
