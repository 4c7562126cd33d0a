"""Extra turns, chance nodes and expectiminimax."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from statistics import fmean
from typing import Any

from oandx import OandX, Tree, expectiminimax, negamax
from oandx.course.checker.tasks import (
    Block,
    Boards,
    FilledTree,
    Function,
    ShortAnswer,
    Shuffled,
    all_boards,
    number,
    quote,
    taught,
    value_for_first_player,
    why,
)

_TREE = "[chance[[2, 7], [8, 6]], chance[0.8: [9, 5], 0.2: [-5, 12]]]"
_HIDDEN = "[6, chance[0.75: 2, 0.25: ?]]"


@dataclass(frozen=True)
class Kalah:
    """A game with extra turns, which none of the built-in ones has."""

    mine: tuple[int, ...]  # Pits 0, 1 and 2 of the player to move, and their store.
    theirs: tuple[int, ...]
    player: str = "South"

    def moves(self) -> list[int]:
        going = self.outcome() is None
        return [pit for pit in range(3) if going and self.mine[pit]]

    def play(self, pit: int) -> "Kalah":
        ring = [*self.mine, *self.theirs[:3]]
        seeds, ring[pit] = ring[pit], 0
        for step in range(1, seeds + 1):
            ring[(pit + step) % 7] += 1
        mine, theirs = tuple(ring[:4]), (*ring[4:], self.theirs[3])
        if (pit + seeds) % 7 == 3:
            return Kalah(mine, theirs, self.player)
        return Kalah(theirs, mine, "North" if self.player == "South" else "South")

    def outcome(self) -> int | None:
        if any(self.mine[:3]) and any(self.theirs[:3]):
            return None
        lead = sum(self.mine) - sum(self.theirs)
        return (lead > 0) - (lead < 0)

    def chances(self) -> None:
        return None

    def _sides(self) -> list[tuple[int, ...]]:
        """South's, then North's."""
        sides = [self.mine, self.theirs]
        return sides if self.player == "South" else sides[::-1]

    def __str__(self) -> str:
        south, north = self._sides()
        return (
            f"North ({north[3]}) {north[2]} {north[1]} {north[0]}\n"
            f"South     {south[0]} {south[1]} {south[2]} ({south[3]})"
        )

    def _repr_svg_(self) -> str:
        def pit(x: int, y: int, height: int, seeds: int, side: str) -> str:
            fill, line = ("#ffffff", 3) if side == self.player else ("#e9dcc3", 1)
            return (
                f'<rect x="{x}" y="{y}" width="30" height="{height}" rx="14" '
                f'fill="{fill}" stroke="#5b4220" stroke-width="{line}"/>'
                f'<text x="{x + 15}" y="{y + height / 2 + 7}" font-size="20">'
                f"{seeds or ''}</text>"
            )

        south, north = self._sides()
        parts = [pit(6, 20, 66, north[3], "North"), pit(150, 20, 66, south[3], "South")]
        for n in range(3):
            parts.append(pit(114 - 36 * n, 20, 30, north[n], "North"))
            parts.append(pit(42 + 36 * n, 56, 30, south[n], "South"))
            parts.append(f'<text x="{129 - 36 * n}" y="14">{n}</text>')
            parts.append(f'<text x="{57 + 36 * n}" y="101">{n}</text>')
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" width="186" height="106" '
            'font-family="sans-serif" font-size="11" text-anchor="middle">'
            '<rect width="186" height="106" rx="10" fill="#d8bd8a"/>'
            '<text x="21" y="14">North</text><text x="165" y="101">South</text>'
            f"{''.join(parts)}</svg>"
        )


def _endings() -> list[Kalah]:
    rows = sorted(product(range(3), repeat=6), key=sum)
    return [
        Kalah((*pits[:3], store), (*pits[3:], 12 - store - sum(pits)), player)
        for pits in rows
        if any(pits[:3]) and any(pits[3:]) and sum(pits) <= 4
        for store, player in [(6, "South"), (4, "North")]
    ]


def _with_dice() -> list[Any]:
    trees = [
        "[3, 7]",
        "chance[2, 10]",
        "chance[0.75: 1, 0.25: 9]",
        "[[3, 9], [5, 6]]",
        "[4, chance[0.75: 1, 0.25: 9]]",
        "[chance[-2, -6], -5]",
        _TREE,
        "chance[0.25: max[1, 4], 0.75: min[8, 2]]",
        "[chance[0.5: chance[1, 3], 0.25: 8, 0.25: [0, -4]], [chance[1, 2], 6]]",
    ]
    return [*map(Tree.parse, trees), *_endings()[:40]]


def _for_max(tree: Tree) -> float:
    return expectiminimax(tree) * (1 if tree.player == "max" else -1)


def _equalising_leaf() -> float:
    """The chance node's value is a straight line in the hidden leaf."""
    trees = [Tree.parse(_HIDDEN.replace("?", leaf)) for leaf in "01"]
    at_0, at_1 = (_for_max(tree.play(1)) for tree in trees)
    return (_for_max(trees[0].play(0)) - at_0) / (at_1 - at_0)


def _faulty(
    position: Any,
    negates: Callable[[Any, Any], bool] = lambda a, b: a.player != b.player,
    at_chance: Callable[[list[float]], float] | None = None,
) -> float:
    if (outcome := position.outcome()) is not None:
        return float(outcome)
    chances, values = position.chances(), []
    for after in map(position.play, chances or position.moves()):
        value = _faulty(after, negates, at_chance)
        values.append(-value if negates(position, after) else value)
    if not chances:
        return max(values)
    if at_chance:
        return at_chance(values)
    return float(sum(p * v for p, v in zip(chances.values(), values, strict=True)))


_SIGN_MISTAKES: dict[str, Callable[..., float]] = {
    "negating after every move, even when the same player goes again.": partial(
        _faulty, negates=lambda a, b: True
    ),
    "never negating, even when the player changes.": partial(
        _faulty, negates=lambda a, b: False
    ),
    "negating when the player stays the same, and not when it changes.": partial(
        _faulty, negates=lambda a, b: a.player == b.player
    ),
}


def _why(position: Any) -> list[Block]:
    chances = position.chances()
    afters = [position.play(move) for move in chances or position.moves()]
    captions = [f"{quote(round(expectiminimax(a), 4))} for {a.player}" for a in afters]
    then = "weight each by its probability, and add" if chances else "take the largest"
    rule = f"Turn these into values for {position.player}, then {then}."
    return [why(rule), Boards(afters, captions)]


def _hopeful(
    board: OandX,
    for_x: Callable[[list[float]], float] = max,
    leaf: Callable[[OandX], Any] = value_for_first_player,
) -> float:
    if board.outcome() is not None:
        return float(leaf(board))
    values = [_hopeful(board.play(move), for_x, leaf) for move in board.moves()]
    return for_x(values) if board.player == "X" else fmean(values)


_expected_value = partial(
    Function,
    cases=_with_dice,
    reference=expectiminimax,
    read=number,
    view="mover",
    returns="value",
    proof=_why,
    mistakes={
        **_SIGN_MISTAKES,
        "taking the best roll, as if the player could choose it.": partial(
            _faulty, at_chance=max
        ),
        "a plain average. Some rolls are more likely than others.": partial(
            _faulty, at_chance=fmean
        ),
        "adding the values without their probabilities.": partial(
            _faulty, at_chance=sum
        ),
        "negating after every choice and never after a roll. Compare the players "
        "in both cases.": partial(_faulty, negates=lambda a, b: not a.chances()),
    },
)

TASKS = [
    Function(
        name="extra_turns",
        argument="my_turn_search",
        cases=_endings,
        reference=expectiminimax,
        read=number,
        view="mover",
        returns="value",
        proof=_why,
        mistakes=_SIGN_MISTAKES,
        hints=[
            "The recursive call gives a value for `after.player`. You need one for "
            "`position.player`.",
            "Make the call with no minus sign. Then use an `if` to negate the value "
            "when the two players differ.",
        ],
        reasoning="Each value is still for the player to move. If that is the same "
        "player after the move, the value is already theirs. Where turns alternate "
        "the test is always true, and this is plain negamax again.",
        solution="""
            from math import inf


            def my_turn_search(position):
                outcome = position.outcome()
                if outcome is not None:
                    return outcome
                best = -inf
                for move in position.moves():
                    after = position.play(move)
                    value = my_turn_search(after)
                    if after.player != position.player:
                        value = -value
                    if value > best:
                        best = value
                return best
        """,
    ),
    FilledTree(
        name="chance_tree",
        about=lambda: [Boards([Tree.parse(_TREE)])],
        root=lambda: Tree.parse(_TREE),
        blanks={"left": [0], "right": [1], "root": []},
        value=_for_max,
        nudges={
            ("left", 7.5): "It is min who chooses between the leaves, not max.",
            "left": "Min takes the smaller of each pair. Average those two values.",
            ("right", 0): "The two rolls are not equally likely.",
            "right": "Min takes the smaller of each pair. Multiply each of those by "
            "its probability, and add.",
            ("root", 3.5): "The root is not a chance node: max chooses.",
            "root": "Max chooses between the two chance nodes.",
        },
        hints=[
            "Start at the bottom, where min takes the smaller of each pair.",
            "The left chance node is worth 0.5 times one value plus 0.5 times the "
            "other. Do the same on the right, with its own probabilities.",
        ],
        reasoning="On the left, 0.5 × 2 + 0.5 × 6 = 4. On the right, 0.8 × 5 + 0.2 × "
        "(-5) = 3. Max goes left, although the right usually gives more.",
    ),
    Shuffled(
        name="expectiminimax_lines",
        judged_by=_expected_value(),
        hints=[
            "The base case comes first. Then find a value for every child.",
            "Only when the loop is over does it matter what kind of node this is.",
        ],
        reasoning="Every child is searched, and turned into a value for this player, "
        "in the same way. The two kinds of node differ only in the last step.",
        solution="""
            def search(position):
                if position.outcome() is not None:
                    return position.outcome()
                chances, values = position.chances(), {}
                for move in chances or position.moves():
                    after = position.play(move)
                    sign = 1 if after.player == position.player else -1
                    values[move] = sign * search(after)
                if chances:
                    return sum(chances[move] * values[move] for move in chances)
                return max(values.values())
        """,
    ),
    _expected_value(
        name="expectiminimax",
        argument="my_expectiminimax",
        hints=[
            "Start from negamax. Before the loop, ask for "
            "`position.chances()`: a dictionary from move to probability, or None.",
            "At a chance node, loop over that dictionary. Find each child's value, "
            "and negate it only if `after.player != position.player`.",
            "Keep a total that starts at 0, and add `chances[move] * value` to it.",
        ],
        reasoning="A player takes the largest value, and the dice take the average. "
        "Either way, each child's value is first turned into one for this player.",
        solution=taught(expectiminimax, "from math import inf"),
    ),
    ShortAnswer(
        name="chance_bound",
        about=lambda: [Boards([Tree.parse(_HIDDEN)])],
        right=_equalising_leaf,
        nudges={
            10: "That would do if the two rolls were equally likely.",
            4.5: "That is how much the leaf must add, after it is multiplied by 0.25.",
        },
        nudge="The chance node is worth 0.75 × 2, plus 0.25 times the unknown leaf.",
        hints=[
            "How much does the first roll add to the average?",
            "Solve 0.75 × 2 + 0.25 × leaf = 6.",
        ],
        reasoning="If min chose here, the 2 would be enough to prune. But a large "
        "enough leaf can raise any average, so we must look. We could skip it only "
        "if we knew a limit. With no leaf above 10, the average would be at most 4.",
    ),
    Function(
        name="hopeful",
        argument="my_hopeful",
        cases=lambda: [board for board in all_boards() if len(board.moves()) <= 4],
        reference=_hopeful,
        read=number,
        view="X",
        mistakes={
            "minimax, in which O plays well.": value_for_first_player,
            "an average on X's turns too.": partial(_hopeful, for_x=fmean),
            "an outcome for the player to move. It must be for X.": partial(
                _hopeful, leaf=negamax
            ),
        },
        hints=[
            "Start from minimax with every value for X. Remember that `outcome()` is "
            "for the player to move.",
            "On O's turns, take the average of the values in place of the smallest.",
        ],
        reasoning="O's turns have become chance nodes. This search, with max and "
        "chance but no min, is often called expectimax.",
        solution="""
            def my_hopeful(board):
                outcome = board.outcome()
                if outcome is not None:
                    return outcome if board.player == "X" else -outcome
                values = [my_hopeful(board.play(move)) for move in board.moves()]
                if board.player == "X":
                    return max(values)
                return sum(values) / len(values)
        """,
    ),
]
