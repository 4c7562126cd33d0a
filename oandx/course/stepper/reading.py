"""A trace, read as a search: its nodes, their values, and whose those are."""

from types import CodeType

from oandx.course.stepper import answers, windows
from oandx.course.stepper.answers import below, parents, sign
from oandx.course.stepper.boards import find_board, write_calls
from oandx.course.stepper.choices import FirstCall
from oandx.course.stepper.events import Call, Trace
from oandx.course.stepper.flow import Flow
from oandx.course.stepper.listing import show
from oandx.course.stepper.viewpoint import (
    View,
    negation_seen,
    possible_views,
    stated_view,
)
from oandx.course.stepper.visits import Visit
from oandx.course.words import number
from oandx.parsing.foreign_boards import Marks


def _flows(calls: list[Call]) -> dict[CodeType, Flow]:
    lines: dict[CodeType, set[int]] = {call.code: set() for call in calls}
    for call in calls:
        if call.caller:
            lines[call.caller.code].add(call.caller_line)
    return {code: Flow(code, calling) for code, calling in lines.items()}


class Reading:
    def __init__(
        self, trace: Trace, view: object, board: str | None, marks: Marks | None
    ) -> None:
        self.trace = trace
        self.visit_of, self.setting, self.places = find_board(trace, board, marks)
        self.visits = visits = list(dict.fromkeys(self.visit_of.values()))
        self.root = root = visits[0]
        write_calls(visits, board)
        self.flows = _flows(list(self.visit_of))
        self.stated = stated_view(view, root, self.setting)
        self.counters = windows.counters(visits)
        self.bounds = windows.possible_bounds(visits)

        self.slot = answers.value_slot(visits)
        self.by_name = answers.read_winners(visits, self.setting)
        if not self.by_name:
            answers.read_scores(visits, self.slot)
        first = FirstCall(root.call, visits, self.setting, self.flows)
        answers.mark_wins_at_once(visits)
        if first.may_be_move and not self.by_name:
            root.score = None  # It must not count as evidence for a view.

        self.are_values = self._are_values()
        self.window_names = windows.find_window(visits) if self.are_values else {}
        self._mark_leaves()
        self.negates = negation_seen(visits)
        self.views = self._views()
        self.view = self.views[0] if len(self.views) == 1 else None

        self.root_is_value = False
        self.choice: Visit | None = None
        self._read_root(first)

    def _read_root(self, first: FirstCall) -> None:
        root, stated = self.root, bool(self.stated)
        if root.children:
            value = first.value(self.slot, self.views, stated)
        else:
            searches = stated or self.trace.may_recurse or root.outcome is not None
            value = root.score if searches else None
            if stated:
                value = answers.number_in(root.call.answer, self.slot)
        if not self.by_name:
            root.score = value
        if root.opener is not root.call:
            outer = FirstCall(root.opener, self.visits, self.setting, self.flows)
            if not outer.hands_on:
                first, value = outer, outer.value(self.slot, self.views, False)
        self.root_is_value = value is not None
        names_winner = self.by_name and root.score is not None and first.recurses
        if not self.root_is_value and not names_winner:
            self.choice = first.choice(self.views)

    def _are_values(self) -> bool:
        if self.stated or self.by_name:
            return True
        if answers.are_tallies(self.visits):
            return False
        if self.setting.players:
            return any(visit.score is not None for visit in self.visits)
        # With no game to go by, only the passing up of a largest or smallest tells.
        chosen = parents(self.visits)
        extremes = [
            s in (max(below(v)), min(below(v)), -min(below(v)))
            or s in windows.numbers_given(v.call).values()
            and len(self.bounds) > 1
            for v, s in chosen
        ]
        telling = (len({*below(v)}) > 1 and s != sum(below(v)) for v, s in chosen)
        return all(extremes) and any(telling)

    def _mark_leaves(self) -> None:
        """Find the unfinished games that were remembered, or guessed at."""
        searched = set()
        deepest = max(visit.ply for visit in self.visits)
        for visit in self.visits:
            call = visit.call
            # With a depth limit, a position met again lower down may be a guess.
            key = visit.key, visit.ply if self.counters else 0
            if not self.setting.has_board:
                plain = [value for value in call.given if value is not None]
                key = (*plain, call.answer.text) if plain and call.answer else None, 0
            if visit.children:
                searched.add(key)
            elif visit.returned:
                met = key[0] is not None and key in searched and visit.outcome is None
                visit.remembered = call.cached or met
                given = windows.numbers_given(call)
                counted = [
                    (given[n], way) for n, way in self.counters.items() if n in given
                ]
                if not self.counters and call.caller:  # It had no chance to count.
                    counted = [(0, -1) for value in given.values() if value == 0]
                spent = (0, -1) in counted or bool(counted) and visit.ply == deepest
                unfinished = visit.outcome is None and bool(visit.player)
                known = visit.remembered or visit.wins_at_once
                valued = self.are_values and visit.score is not None
                visit.guess = spent and unfinished and valued and not known

    def _views(self) -> list[View]:
        if self.by_name:
            return [View(self.setting.players[0])]
        if self.stated:
            return [self.stated]
        return possible_views(self.visits, self.setting) if self.are_values else []

    def written(self, value: float) -> str:
        signed = bool(self.view) and not self.setting.numbers and sign(value) > 0
        return number(value) if signed else show(value)
