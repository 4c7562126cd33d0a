"""Trees as text: "[[3, 12], [2, 4]]", or with names, "min A[B[3, 12], C[d=2, 4]]"."""

import re

from oandx.games.shortcuts import Game
from oandx.games.tree_node import MOST_NODES, TreeNode, group, levels_of
from oandx.parsing.nested_lists import Item, from_python, read_brackets
from oandx.parsing.pasted_text import normalise, quoted, take_setting
from oandx.parsing.tree_from_lists import KINDS, build_tree, children_of, definitions
from oandx.parsing.tree_outlines import as_brackets
from oandx.position import PositionError

EXAMPLE = "[[3, 12, 8], [2, 4, 6]]"

_TURN = r"(?: to (?:move|play)| moves first| first| root| player| node)"
_PLAYER = [
    rf"\A\s*+(max|min)(?:imi[sz]er)?{_TURN}?(?=[\s:=,\[({{]|\Z)(?: ?=|[:,])?",
    rf"[,( ]?\b(max|min){_TURN}\)?\.?\s*+\Z",
    r""",? ?\bplayer ?= ?["'](max|min)["']""",
]
# Comments and words before a tree, but not a root's name written as in A[3, 12].
_TITLE = re.compile(r"""(?:#.*+\s*+)*+(?:[^\[({\n]*+(?=[({\n]|(?<![\w"'])\[))?""")
# In a comment, "min node" may be about any branch.
_ABOUT_A_NODE = re.compile(r"(?i)#[^#\n]*\b(?:node|player)\W*+\Z")
_TIGHT_PAIR = re.compile(
    r"""(?P<opens>[\[({]\s*+|\A\s*+)?
        (?<![\w.,+-])(?P<pair>[-+]?\d++,\d++)(?![\w.]|,\S)
        (?P<closes>,?\s*+(?:[\])}]|\Z))?""",
    re.VERBOSE,
)
_WORD_APART = re.compile(r"\s*+([^\W\d][\w'.-]*+)(?:\s*+([:=])\s*+|\s++)(?=[\[({])")
# Another group that is named in that way, or a line such as "b = 3". Comments are not.
_NAME_APART = re.compile(
    r"""(?m)^[^#\n]*?(?<!\w)[^\W\d]\w*+["']*+[ :=]++[\[({]|^ *+\w++ *+[:=]"""
)
_BRANCHING = [
    r"\A\s*+branching ?[= ] ?(\d{1,6})\b[:,]?",
    r",? ?\bbranching ?= ?(\d{1,6})\s*+\Z",
]


def parse_tree(
    text: object, player: str | None, branching: int | None
) -> tuple[TreeNode, str]:
    """The root and the player who moves there."""
    if player is not None:
        if not isinstance(player, str) or player.lower() not in ("max", "min"):
            raise PositionError(f'player must be "max" or "min", not {quoted(player)}.')
        player = player.lower()
    if branching is not None and not (
        type(branching) is int and 2 <= branching <= MOST_NODES
    ):
        raise _bad_branching(branching)

    if isinstance(text, str | Game):
        typed = normalise(str(text), EXAMPLE)
        text = as_brackets(_ABOUT_A_NODE.sub("", typed))
        text, player = take_setting("player", _PLAYER, text, player, str.lower)
        text, branching = take_setting("branching", _BRANCHING, text, branching, int)
        text, player = take_setting(
            "player", _PLAYER, normalise(text, EXAMPLE), player, str.lower
        )
        _refuse_decimal_commas(text)
        text = _without_title(text)
        top = _outermost(read_brackets(text), flat_is_fine=branching is not None)
    else:
        typed, top = "", from_python(text)

    _refuse_payoffs(top)
    root, mover = build_tree(top, player)
    if player is None and mover == "max":
        _refuse_talk_of_min(typed)
    return (root if branching is None else _with_branching(root, branching)), mover


def _refuse_decimal_commas(text: str) -> None:
    """In [0,5, 1,5] the commas with no space after them may be decimal points."""
    for found in _TIGHT_PAIR.finditer(re.sub("#.*", "", text)):
        if found["opens"] is None or found["closes"] is None:
            raise PositionError(
                f"Is {quoted(found['pair'])} one number or two? Write numbers as in "
                "0.5 or 1000, and put a space after every comma between leaves."
            )


def _without_title(text: str) -> str:
    """A word apart from the first bracket names the root only if others are too."""
    title = _WORD_APART.match(text)
    if (
        not title
        or title[1].lower() in KINDS
        or _NAME_APART.search(text[title.end() :])
    ):
        return text
    if title[2] == "=":  # It is the variable that held the tree.
        return text[title.end() :]
    raise PositionError(
        f"Is {quoted(title[1])} the name of the root? If so, put it right beside the "
        "bracket, as in A[3, 12]. If not, leave it out."
    )


def _outermost(top: Item, *, flat_is_fine: bool) -> Item:
    """The root, whose own brackets may have been left out."""
    top.items = children_of(top)
    if not top.items:
        raise PositionError(f'The text is empty. A tree looks like "{EXAMPLE}".')
    if len(top.items) == 1:
        _refuse_code(top.items[0])
        return top.items[0]
    if not definitions(top)[1]:
        _refuse_strays(top.items)
    if not flat_is_fine and not any(item.bracket or item.name for item in top.items):
        build_tree(top, None)  # a word that is not a number is the likelier mistake
        raise PositionError(
            "This is a row of leaves, with nothing to show how they are grouped. Add "
            f"brackets, as in {EXAMPLE}, or say how many branches each node has, as "
            "in branching=3."
        )
    return top


def _refuse_strays(items: list[Item]) -> None:
    """With no brackets round them, items are the root's children only if they are all
    leaves, or all groups of leaves in a row."""

    def form(item: Item) -> tuple[str, bool, int]:
        return item.bracket, item.name is None, _height(item)

    main = max(items, key=lambda item: (_height(item), len(item.items)))
    for item in items:
        if form(item) != form(main) or len(item.items) == 1 < len(main.items):
            inside = item.items[0].word if item.items else ""
            shown = item.name or item.word or f"{item.bracket}{inside}..."
            raise PositionError(
                f"{quoted(shown)} is outside the tree's brackets. Leave it out, or if "
                "it is a branch, put one pair of brackets round the whole tree."
            )
    if _height(main) > 1 or main.bracket and any(i.after == "\n" for i in items[1:]):
        raise PositionError(
            f"Are these {len(items)} trees, or the branches of one? Give one tree at a "
            "time, with one pair of brackets round the whole of it."
        )


def _height(item: Item) -> int:
    return 1 + max(map(_height, item.items), default=0) if item.bracket else 0


def _refuse_code(root: Item) -> None:
    """In minimax([[3, 12], [2, 4]], 2) and in Node(0, Node(3)), a number is no leaf."""
    inner = any(item.bracket == "[" or item.name == root.name for item in root.items)
    bare = [item for item in root.items if not item.bracket]
    if root.name and root.bracket == "(" and inner and bare:
        raise PositionError(
            f"{root.name}(...) looks like code, in which {quoted(bare[0].word)} may be "
            f"no leaf. Give the tree alone, in square brackets, as in {EXAMPLE}."
        )


def _refuse_talk_of_min(text: str) -> None:
    """A title or comment that speaks only of min may mean that min moves first."""
    text = text.strip()
    title, rest = _TITLE.match(text), text.partition("#")[2]
    # Comments among the branches are about them, but one alone at the end may not be.
    for words in title[0] if title else "", "" if "\n" in rest else rest:
        if re.search("(?i)(?<![a-z])min", words) and "max" not in words.lower():
            raise PositionError(
                f"Does {quoted(words.strip())} mean that min moves first? Put min "
                "or max by itself before the tree, or else give player=."
            )


def _refuse_payoffs(root: Item) -> None:
    level = [root]
    while level and all(i.bracket == "[" and len(i.items) != 3 for i in level):
        level = [child for item in level for child in item.items]
    forms = {(item.bracket, len(item.items), _height(item)) for item in level}
    if forms == {("(", 3, 1)} and _height(root) > 2:
        raise PositionError(
            "The tuples look like three players' payoffs, but a Tree has two players "
            "and one number at each leaf. If they are branches, use square brackets."
        )


def _with_branching(root: TreeNode, branching: int) -> TreeNode:
    """Group a flat list of leaves, level by level. Check a tree that is not flat."""
    if branching < 2:
        raise _bad_branching(branching)
    if root.chances or any(child.children for child in root.children):
        for level in levels_of(root):
            for node in level:
                if len(node.children) not in (0, branching):
                    raise PositionError(
                        f"branching is {branching}, but the brackets give a node "
                        f"with {len(node.children)}. Leave branching out."
                    )
        return root

    nodes = root.children or (root,)
    enough = branching
    while enough < len(nodes):
        enough *= branching
    if enough != len(nodes):
        sizes = f"{enough // branching} or " if enough > branching else ""
        raise PositionError(
            f"With branching={branching}, a tree has {sizes}{enough} leaves, "
            f"not {len(nodes)}. For an uneven tree, use brackets."
        )
    if (enough * branching - 1) // (branching - 1) > MOST_NODES:
        raise PositionError(f"That tree is too big: the limit is {MOST_NODES:,} nodes.")
    return group(nodes, branching)._replace(name=root.name)


def _bad_branching(branching: object) -> PositionError:
    return PositionError(
        f"branching must be a whole number from 2 to {MOST_NODES:,}, "
        f"not {quoted(branching)}."
    )
