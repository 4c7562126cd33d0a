"""Slips that show in the code of a function which has given a wrong answer."""

import ast
import dis
from collections.abc import Iterator
from itertools import pairwise
from types import FunctionType

from oandx.course.checker.card import Block, Words
from oandx.course.checker.source import codes_in, definition, functions_in
from oandx.position import Position
from oandx.support.game_info import GameInfo


def clues(function: object, position: Position | None) -> list[Block]:
    """What looks wrong in the function and its helpers, for this position's game."""
    players = GameInfo(position).players if position is not None else ()
    found: list[str] = []
    for each in functions_in(function):
        found += _misspelt_players(each, players)
        if node := definition(each):
            nodes = list(ast.walk(node))
            found += [*_uncalled_methods(nodes), *_overwritten_positions(nodes)]
    return [Words(words, "This looks like") for words in found[:1]]


def _uncalled_methods(nodes: list[ast.AST]) -> Iterator[str]:
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        named = node.attr if isinstance(node, ast.Attribute) else None
        if named in ("winner", "outcome", "moves") and node not in called:
            yield f"a method that is never called. Write `.{named}()`, with brackets."


def _overwritten_positions(nodes: list[ast.AST]) -> Iterator[str]:
    """`position = position.play(move)`, in a loop over that position's own moves."""
    for loop in (node for node in nodes if isinstance(node, ast.For)):
        listed = ast.unparse(loop.iter)
        for node in (node for node in nodes if isinstance(node, ast.Assign)):
            if ast.unparse(node.targets[0]) == listed:
                listed = ast.unparse(node.value)
        for node in (node for node in ast.walk(loop) if isinstance(node, ast.Assign)):
            name, line = ast.unparse(node.targets[0]), ast.unparse(node)
            if (
                line.startswith(f"{name} = {name}.play(")
                and f"{name}.moves()" in listed
            ):
                yield (
                    f"a position that is lost inside the loop. After `{line}`, the "
                    "next move is played on top of this one, and not in place of it. "
                    "Give the new position a name of its own, such as `after`."
                )


def _misspelt_players(code: FunctionType, players: tuple[str, ...]) -> Iterator[str]:
    spellings = {player.lower(): player for player in players}
    for each in codes_in(code.__code__):
        for constant, use in pairwise(dis.get_instructions(each)):
            text = constant.argval
            if constant.opname == "LOAD_CONST" and use.opname == "COMPARE_OP":
                meant = spellings.get(text.lower()) if isinstance(text, str) else None
                if meant and meant != text:
                    yield (
                        f'a comparison with `"{text}"`, which no player ever equals. '
                        f'Capitals matter: this game calls that player `"{meant}"`.'
                    )
