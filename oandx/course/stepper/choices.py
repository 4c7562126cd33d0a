"""Whether the first call returns a value or a move, and which move."""

import re
from collections.abc import Hashable
from types import CodeType

from oandx.course.stepper.answers import below, close, number_in
from oandx.course.stepper.events import Call
from oandx.course.stepper.flow import Flow
from oandx.course.stepper.games import Setting
from oandx.course.stepper.listing import is_score, line_of
from oandx.course.stepper.viewpoint import View
from oandx.course.stepper.visits import Visit
from oandx.support.game_info import move_key


def spellings(child: Visit, setting: Setting) -> tuple[list[Hashable], list[Hashable]]:
    """How a program may write the move that led here: as a rule, and otherwise."""
    if not child.mover or not child.sight:
        return [], []
    if setting.columns:
        return [child.move - 1], [child.move]
    if child.sight.kind != "grid":
        return [move_key(child.move)], []
    cell, layout = child.move, child.sight.thing
    own, (row, column) = layout.keys[cell], divmod(cell, layout.shape[-1])
    usual = [own, (row, column), *([cell] if isinstance(own, tuple) else [])]
    from_one = [cell + 1, (row + 1, column + 1), (column + 1, row + 1)]
    return usual, [cell, (column, row), *from_one, 7 - 3 * row + column]


def named_beside(visit: Visit, slot: Hashable, setting: Setting) -> list[Visit]:
    """The children that a move returned beside the value may mean, likeliest first."""
    parts = visit.call.answer.parts if visit.call.answer else {}
    rest = [part for name, part in parts.items() if name != slot]
    return [
        child
        for reading in (0, 1)
        for child in visit.children
        if any(
            s in rest or s == tuple(rest) for s in spellings(child, setting)[reading]
        )
    ]


class FirstCall:
    """A number such as 0 can be a value or a move. If nothing tells, it is neither."""

    def __init__(
        self,
        call: Call,
        visits: list[Visit],
        setting: Setting,
        flows: dict[CodeType, Flow],
    ) -> None:
        self.root = root = visits[0]
        self.call = call
        self.answer = answer = call.answer
        self.plain: list[Visit] = []  # The children that the answer plainly names,
        self.loose: list[Visit] = []  # and those that it names on any reading.
        for child in root.children if answer else ():
            assert answer
            usual, others = spellings(child, setting)
            plainly = answer.whole in usual and not isinstance(answer.whole, bool)
            if answer.sight:
                plainly = answer.sight.key == child.raw
            elif answer.text == "None" and root.sight_after and child.sight:
                plainly = bool(child.mover) and root.sight_after.key == child.sight.key
            self.plain += [child] if plainly else []
            self.loose += [child] if plainly or answer.whole in others else []
        self.bare = bool(answer and is_score(answer.whole))
        alike = [v for v in visits[1:] if v.call.code is call.code]
        self.recurses = bool(alike)
        self.others = [v.call.last_line for v in alike if v.children]
        self.origin = flows[call.code].returned(call.last_line)
        # A move that wins at once, say, may be chosen with no call for it.
        whole = answer and answer.whole
        tried = [move_key(child.move) for child in root.children]
        free = [move for move in root.moves or () if move not in tried]
        self.untried = (
            self.origin != "answer"
            and type(whole) is int
            and (whole in free or whole - 1 in free)
            and not self.plain
        )
        self.hands_on = self._returns_like_the_rest()

    def _returns_like_the_rest(self) -> bool:
        """Does it return just as the calls that give values do?"""
        opener, inner = self.call, self.root.call
        if inner is not opener:
            same = inner.answer and self.answer and inner.answer[:2] == self.answer[:2]
            return bool(same) and self.origin == "answer"
        line = line_of(opener.code, opener.last_line)
        return opener.last_line in self.others and not re.search(r"\belse\b", line)

    @property
    def may_be_move(self) -> bool:
        return bool(self.loose or self.untried) and not self.hands_on

    def value(self, slot: Hashable, views: list[View], stated: bool) -> float | None:
        """The value that it returns, if it is known to return one."""
        root, own = self.root, number_in(self.answer, slot)
        if own is None or self.hands_on or self.recurses and not self.may_be_move:
            return own
        expected = [view.expected(root) for view in views] or [*below(root)]
        if root.call is not self.call:
            expected = [root.score]
        fits = any(each is not None and close(own, each) for each in expected)
        best = self._best(views)
        names_best = self.bare and any(c in best or not best for c in self.loose)
        if self.recurses:  # It has given values, so it is unlikely to give a move.
            moves = names_best or self.untried and not self.loose
            return own if stated or fits and not self.untried or not moves else None
        if names_best and self.origin != "answer":
            return None
        return own if fits or stated and self.origin == "answer" else None

    def choice(self, views: list[View]) -> Visit | None:
        """The child that it chooses, given that it is not known to return a value."""
        if not self.plain or not self.answer:
            return None
        child, best = self.plain[0], self._best(views)
        if child not in best and any(other in best for other in self.loose):
            return None  # It may count its cells in another way.
        if not self.bare or self.origin == "other" and child in best:
            return child
        scores = [self.root.score, *(view.expected(self.root) for view in views)]
        if self.answer.whole in scores or self.recurses and not self.others:
            return None
        held = [seen.value for seen in child.opener.caller_variables.values()]
        return child if child in best or self.answer.whole in held else None

    def _best(self, views: list[View]) -> list[Visit]:
        """The children with the best value, on any view that may be the right one."""
        return [
            child
            for view in views
            for child in self.root.children
            if child.score is not None
            and view.passed_up(child) == view.expected(self.root)
        ]
