"""A whole game, in Portable Game Notation (PGN) or its draughts twin, PDN.

The chess library's reader passes over whatever it does not understand, so that "nf3"
would move a pawn. Here every part of the text has to be recognised.
"""

import re
from typing import NamedTuple

from oandx.parsing.pasted_text import quoted
from oandx.position import PositionError

TAG = r'\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:[^\n"]|"(?!\s*+\]))*+)"\s*+\]'


class WrittenGame(NamedTuple):
    """What a record says, without its comments and variations."""

    tags: dict[str, str]  # Their names are in lower case.
    moves: list[str]
    numbers: list[tuple[str, int]]  # Each move number, and how many moves precede it.


def read_record(text: str, move: str, example: str) -> WrittenGame:
    """Read one game. `move` is the pattern of a move, and `example` shows a few."""
    token = rf"""{TAG}
        | (?P<move>{move})
        | (?P<result>(?:1/2-1/2|[012]-0|0-[12]|1-1)(?![\w/-])|\*)
        | (?P<number>[0-9]{{1,6}}(?:\ ?\.\ ?\.\ ?\.|(?=[.\s])))
        | (?P<remark>\{{[^{{}}]*+\}}|[;%].*|\$\d++|e\.p\.|\+/?-|-/?\+|[.!?+\#,=±∓∞]++)
        | [()] | [^\s()]++"""
    record = WrittenGame({}, [], [])
    variations, ended = 0, False
    for part in re.finditer(token, text, re.VERBOSE):
        tag = (part["tag"] or "").lower()
        if part[0] in "()":
            variations += 1 if part[0] == "(" else -1
            if variations < 0 or not record.moves:
                raise PositionError(f'A "{part[0]}" is out of place among the moves.')
        elif not part.lastgroup:
            raise PositionError(
                f'{quoted(part[0])} is not a move. Write moves as in "{example}", '
                "with any comment between { and }."
            )
        elif part["remark"] or variations:
            continue
        elif ended or tag and (record.moves or tag in record.tags):
            raise PositionError(
                f"A second game seems to begin at {quoted(part[0])}. "
                "Give one game at a time."
            )
        elif tag:
            record.tags[tag] = part["value"]
        elif part["move"]:
            record.moves.append(part[0].removesuffix("*"))
        elif part["number"]:
            record.numbers.append((part[0], len(record.moves)))
        else:
            ended = True
    if variations:
        raise PositionError('A variation begins with "(" and is not closed.')
    if "fen" not in record.tags and record.tags.get("setup") == "1":
        raise PositionError("The SetUp tag promises a FEN tag, but there is none.")
    if not ("fen" in record.tags or ended or record.moves):
        raise PositionError("This record has no moves and no FEN tag.")
    return record
