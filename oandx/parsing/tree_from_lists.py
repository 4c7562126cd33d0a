"""From lists within lists to the nodes of a tree, however the nodes were named.

These are all the same tree:

    A[B[3, 12], C[2, 4]]
    {"A": {"B": [3, 12], "C": [2, 4]}}
    {"A": ["B", "C"], "B": [3, 12], "C": [2, 4]}
    ["A", ["B", 3, 12], ("C", [2, 4])]
    (A (B 3 12) (C 2 4))
"""

import math
import re
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise, repeat

from oandx.games.tree_node import MOST_LEVELS, MOST_NODES, TreeNode
from oandx.parsing.nested_lists import PROBABILITY, Item
from oandx.parsing.pasted_text import quoted
from oandx.position import PositionError, other

LONGEST_WORD = 30

_NUMBER = re.compile(r"[+-]?(?:(?:0|[1-9]\d*+)(?:\.\d*+)?|\.\d++)(?:[eE][+-]?\d++)?")
_INFINITY = re.compile(r"([+-]?)(?:(?:math\.|np\.|numpy\.)?inf(?:inity)?|∞)", re.I)
_LETTER = re.compile(r"(?![OoIl])[A-Za-z]\d?")  # Those four look like digits.
_NAME = re.compile(r"\w(?:[\w '.+-]*[\w'+-])?")
KINDS = {"max": "max", "min": "min", "chance": "chance"}
KINDS |= dict.fromkeys(("maximiser", "maximizer"), "max")
KINDS |= dict.fromkeys(("minimiser", "minimizer"), "min")
KINDS |= dict.fromkeys(("avg", "average", "expect", "expected"), "chance")


def build_tree(top: Item, player: str | None) -> tuple[TreeNode, str]:
    """The root, and who moves there: `player`, or as the root is labelled, or max."""
    top, defined = definitions(top)
    count = 0

    def build(item: Item, mover: str, level: int) -> TreeNode:
        nonlocal count
        count += 1
        if count > MOST_NODES or level > MOST_LEVELS:
            raise PositionError(
                f"That tree is too big: the limits are {MOST_NODES:,} nodes and "
                f"{MOST_LEVELS} levels below the root."
                + (" Does a node lead back to itself?" if defined else "")
            )
        item = resolved(item)
        name, kind = _name_and_kind(item)
        if kind == other(mover):
            raise PositionError(
                f"A node is marked {kind}, but it is {mover}'s turn there: turns "
                "alternate."
            )
        if not item.bracket:
            return TreeNode(value=_value(item.word), name=name)
        if not item.items:
            raise PositionError(
                f"{name or 'A node'} has no branches and no value. "
                "Put a number in place of the empty brackets."
            )
        items = children_of(item)
        items = items if defined else _with_letters_unknown(items)
        chances: tuple[tuple[Fraction, str], ...] = ()
        if kind == "chance":
            probabilities, items = _split_probabilities(items)
            next_up = [_stated_mover(resolved(each)) or mover for each in items]
            chances = tuple(zip(probabilities, next_up, strict=True))
        movers = [who for _, who in chances] or [other(mover)] * len(items)
        children = map(build, items, movers, repeat(level + 1))
        return TreeNode(tuple(children), name=name, chances=chances)

    def resolved(item: Item) -> Item:
        return _named(defined.get(item.word, item))

    player = player or _stated_mover(_named(top)) or "max"
    return build(top, player, 0), player


def _with_letters_unknown(items: list[Item]) -> list[Item]:
    """Books write a letter for a leaf that is never read, as in [4, p, q]."""
    letters = [_is_word(item) and bool(_LETTER.fullmatch(item.word)) for item in items]
    if letters[0] and not all(letters) or any(item.bracket for item in items):
        return items  # In [A, 3, 12] or [[2, 4], A, [3, 12]] it may be a node's name.
    return [
        Item("?", name=item.word) if is_letter else item
        for item, is_letter in zip(items, letters, strict=True)
    ]


def _split_probabilities(items: list[Item]) -> tuple[list[Fraction], list[Item]]:
    """The probability of each child of a chance node, and the children without them."""
    typed, children = [], []
    for item in items:
        front, _, name = (item.name or "").partition(":")
        if PROBABILITY.fullmatch(front):
            typed.append(front)
            item = replace(item, name=name or None)
        children.append(item)
    if not typed:
        return [Fraction(1, len(items))] * len(items), items
    try:
        chances = [Fraction(p.rstrip("%")) / (100 if "%" in p else 1) for p in typed]
    except (ValueError, ZeroDivisionError):
        chances = []
    if len(chances) < len(items) or 0 in chances or not math.isclose(sum(chances), 1):
        raise PositionError(
            f"A chance node with {len(items)} branches has the probabilities "
            f"{quoted(', '.join(typed))}. Each branch needs one above 0, and they must "
            "add up to 1, as in chance[0.9: 2, 0.1: 3] or chance[1/3: 2, 2/3: 3]."
        )
    return chances, children


def definitions(top: Item) -> tuple[Item, dict[str, Item]]:
    """The root, and the nodes of a tree that lists each one's children by name."""
    defined = {item.name: item for item in top.items if item.name}
    used = {child.word for item in top.items for child in item.items}
    if not used & defined.keys():
        return top, {}
    roots = [item for item in top.items if item.name not in used]
    if len(defined) < sum(bool(item.name) for item in top.items):
        raise PositionError(
            "Two nodes have the same name, so it is unclear which is meant."
        )
    if len(roots) != 1:
        raise PositionError(
            "A tree has one root, which no other node leads to, "
            f"but this has {len(roots)}."
        )
    return roots[0], defined


def _is_word(item: Item) -> bool:
    """Is this a word by itself, which is not a number?"""
    word = item.word.strip()
    return not (
        item.bracket
        or item.name
        or word == "?"
        or _NUMBER.fullmatch(word)
        or _INFINITY.fullmatch(word)
    )


def _named(item: Item) -> Item:
    """Move a name that is written inside the brackets to the outside."""
    # The parentheses of max([3, 12]) are no level of the tree.
    if item.bracket == "(" and [(c.bracket, c.name) for c in item.items] == [
        ("[", None)
    ]:
        item = replace(item.items[0], name=item.name)
    if item.name is not None or not item.items:
        return item
    first, *rest = item.items
    if item.bracket == "{" and first.name is not None and not rest:
        return first
    if not (rest and _is_word(first)) or any(map(_is_word, rest)):
        return item
    # A bare word is a name only in Lisp's style. In [two, 3] it is a mistake.
    if not first.in_quotes and (item.bracket != "(" or rest[0].after.strip()):
        return item
    if len(rest) == 1 and not _has_name(rest[0]):
        return replace(rest[0], name=first.word)
    return replace(item, items=rest, name=first.word)


def _has_name(item: Item) -> bool:
    return item.name is not None or any(map(_is_word, item.items[:1]))


def children_of(item: Item) -> list[Item]:
    """The items in the brackets, with `B [3, 12]` joined into one."""
    gaps = {child.after for child in item.items[1:]}
    if ";" in gaps and gaps & {",", ""}:
        raise PositionError(
            "Semicolons are mixed with commas or spaces. Put each group of leaves in "
            "brackets of its own, and write decimals with a point, as in 0.5."
        )
    keys = {child.name for child in item.items if item.bracket == "{"}
    for key in ("children", "val", "value", "data"):
        if key in keys and (key == "children" or keys & {"left", "right"}):
            raise PositionError(
                f'A "{key}" key is not understood. Give each name its children '
                'directly, as in {"A": {"B": [3, 12], "C": [2, 4]}}.'
            )
    children = item.items[:1]
    for before, child in pairwise(item.items):
        if not child.after and _is_word(before) and child.bracket and not child.name:
            children[-1] = replace(child, name=before.word)
        elif not (child.after or child.bracket or before.bracket) and "," in gaps:
            raise PositionError(
                f"There is no comma between {quoted(before.word)} and "
                f"{quoted(child.word)}. Use commas everywhere or nowhere, and write "
                "decimals with a point, as in 0.5."
            )
        else:
            children.append(child)
    return children


def _stated_mover(item: Item) -> str | None:
    kind = _name_and_kind(item)[1]
    return None if kind == "chance" else kind


def _name_and_kind(item: Item) -> tuple[str | None, str | None]:
    """In max(3, 12) and in "B (min)", a word says who moves, and is no name."""
    if item.name is None:
        return None, None
    name, _, word = item.name.removesuffix(")").rpartition("(")
    kind = KINDS.get(word.lower())
    if kind is None or kind == "chance" and not item.bracket:
        return _checked_name(item.name), None
    return _checked_name(name.strip()) if name else None, kind


def _checked_name(name: str) -> str:
    if not _is_word(Item(name)):
        raise PositionError(
            f"The number {quoted(name)} stands where a name would. Is a comma missing? "
            "Only leaves have values, and a name needs a letter. Probabilities go in a "
            "chance node, as in chance[0.9: 2, 0.1: 3]."
        )
    if len(name) > LONGEST_WORD or not _NAME.fullmatch(name):
        raise PositionError(
            f"{quoted(name)} cannot be a node's name. "
            f"Use up to {LONGEST_WORD} letters and digits."
        )
    return name


def _value(word: str) -> float | None:
    word = word.strip()
    if word == "?":
        return None
    if infinite := _INFINITY.fullmatch(word):
        return float(infinite[1] + "inf")
    if not _NUMBER.fullmatch(word):
        raise PositionError(
            f"{quoted(word)} is not a number. A leaf is a number such as 3, -0.5, 1000 "
            "or inf. Names go like this: A[B[3, 12], c=2]."
        )
    if len(word) > LONGEST_WORD or math.isinf(float(word)):
        raise PositionError(
            f"The number {quoted(word)} is too long or too big. Infinity is inf."
        )
    return int(word) if word.lstrip("+-").isdigit() else float(word)
