"""A whole game of draughts, in Portable Draughts Notation (PDN)."""

import re

from oandx.parsing.text import quoted
from oandx.position import PositionError

_TOKEN = re.compile(
    r"""\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:[^"\\]|\\.)*+)"\s*+\]
      | (?P<result>(?:1/2-1/2|[012]-0|0-[12]|1-1)(?![\w-])|\*)
      | (?P<move>\d{1,2}(?:\ ?[-xX:]\ ?\d{1,2})++)\*?(?![\w.])
      | (?P<note>\{[^{}]*+\}|[;%].*|\$\d++|[!?]++|\d{1,3}\.++|\.\.\.|,)
      | [()] | [^\s()]++""",
    re.VERBOSE,
)


def is_record(text: str) -> bool:
    """Does it begin as a game does, with a tag, a comment or a move?"""
    return bool(re.match(r"""\s*+(?:\[\s*+\w++\s*+"|[{%]|\d++ ?[-.x])""", text))


def read_record(text: str) -> tuple[str | None, list[str]]:
    """The FEN from which the game starts, if it has one, and its main line of moves."""
    tags: dict[str, str] = {}
    moves: list[str] = []
    variations, ended = 0, False
    for token in _TOKEN.finditer(text):
        tag = (token["tag"] or "").lower()
        if token[0] == "(" or token[0] == ")" and variations:
            variations += 1 if token[0] == "(" else -1
        elif not token.lastgroup:
            raise PositionError(f"{quoted(token[0])} is not a move, tag or comment.")
        elif token["note"] or variations:
            continue
        elif ended or tag and (moves or tag in tags):
            raise PositionError(
                f"A second game seems to begin at {quoted(token[0])}. Give one."
            )
        elif tag:
            tags[tag] = token["value"]
        elif token["move"]:
            moves.append(token["move"])
        else:
            ended = True
    if variations:
        raise PositionError("A variation is opened with ( and not closed.")
    if tags.get("gametype", "21").partition(",")[0].strip() != "21":
        raise PositionError(
            f"The GameType {quoted(tags['gametype'])} is another kind of draughts. "
            "English draughts is 21."
        )
    if not (tags or moves):
        raise PositionError(f"There are no moves in {quoted(text.strip())}.")
    if tags.get("setup") == "1" and "fen" not in tags:
        raise PositionError(
            "The SetUp tag says that there is a FEN tag, but it is missing."
        )
    return tags.get("fen"), moves
