"""Finding the first call that returns a wrong value from right ones."""

from collections.abc import Hashable, Iterator
from math import isinf, nan
from statistics import mean
from typing import NamedTuple

from oandx.course.stepper import answers
from oandx.course.stepper.answers import below, close, is_passed_up, parents, sign
from oandx.course.stepper.choices import named_beside
from oandx.course.stepper.games import attempt
from oandx.course.stepper.reading import Reading
from oandx.course.stepper.sightings import key_of
from oandx.course.stepper.viewpoint import View, endings, order_agrees, signs_agree
from oandx.course.stepper.visits import Visit
from oandx.course.stepper.windows import numbers_given
from oandx.position import Position, TooBig
from oandx.support.game_info import GameInfo

MOST_SOLVED = 6000  # positions


class Wrong(NamedTuple):
    visit: Visit
    right: float  # The right value or, for "ending" and "truth", its sign.
    by: str  # What shows it: the "ending", its "children", or the "truth".


class Solver:
    """Exact values for the player to move, of games small enough to search whole."""

    def __init__(self) -> None:
        self._table: dict[Hashable, float] = {}
        self._room = MOST_SOLVED

    def value(self, visit: Visit) -> float | None:
        state = visit.state
        return (
            None
            if state is None
            else attempt(lambda: self._solve(GameInfo(state), state))
        )

    def _solve(self, rules: GameInfo, position: Position) -> float:
        if (outcome := position.outcome()) is not None:
            return outcome
        if (key := key_of(position)) not in self._table:
            self._room -= 1
            if self._room < 0:
                raise TooBig
            chances, values = rules.chances(position), []
            for move in rules.moves(position):
                after = position.play(move)
                value = self._solve(rules, after)
                value *= 1 if rules.keeps_turn(position, after) else -1
                values.append(value * chances[move] if chances else value)
            self._table[key] = sum(values) if chances else max(values)
        return self._table[key]


class Judge:
    """The run, on the assumption that its values are from one view."""

    def __init__(self, reading: Reading, view: View, solver: Solver) -> None:
        self.reading, self.view, self.solver = reading, view, solver
        visits = reading.visits
        self.told = bool(reading.stated)
        ends = endings(view, visits)
        # Is a win positive, and a draw zero? If not, only the order of values counts.
        offset = not signs_agree(view, visits) and order_agrees(view, visits)
        if offset and (self.told or reading.by_name):
            kinds = {right for _, _, right in ends}
            offset = len(kinds) > 1 and min(score for _, score, _ in ends) >= 0
            offset &= not reading.by_name and view.player is not None
        if reading.negates and not reading.by_name:  # Only a draw may then be shifted.
            offset &= all(sign(score) == right for _, score, right in ends if right)
        self.signed = not offset
        self.ends = {visit: right for visit, _, right in ends}
        # Did every line of play reach the end of the game?
        self.complete = all(
            visit.children or visit.outcome is not None or visit.remembered
            for visit in visits
            if visit.returned
        )
        # Do the sizes of values matter, and not only who wins?
        self.graded = any(
            visit.chance or visit.outcome not in (None, -1, 0, 1) for visit in visits
        )
        self.literal = all(
            visit.score == view.for_mover(visit, visit.outcome or 0)
            for visit in self.ends
        )
        # Are values passed up as they are, and not faded or averaged on the way?
        strays = {
            abs(score)
            for visit, score in parents(visits)
            if not is_passed_up(visit, score) and not self._is_given(visit, score)
        }
        largest = answers.largest_leaf(visits)
        self.exact = len(strays) < 2 and all(s == 0 or s > largest for s in strays)
        self.exact &= not strays or not all(
            close(abs(score), abs(mean(below(visit))))
            for visit, score in parents(visits)
        )

    def _is_given(self, visit: Visit, score: float) -> bool:
        """Could the value be a bound that the call was handed?"""
        given = numbers_given(visit.call)
        bounds = [given[name] for name in self.reading.bounds if name in given]
        return score in (visit.window or bounds)

    def wrongs(self, sound: list[Visit]) -> Iterator[Wrong]:
        """Those of these visits that are wrong, in the order in which they return."""
        if not self.exact and not self.told:
            return
        blame = self.told or self._ends_wrongly()
        met: set[Hashable] = set()
        for visit in sorted(sound, key=lambda visit: visit.left):
            if (score := visit.score) is None:
                continue
            if visit in self.ends:
                if self.signed and sign(score) != self.ends[visit]:
                    yield Wrong(visit, self.ends[visit], "ending")
            elif wrong := (
                self._against_children(visit, score, visit.key in met)
                or (self._against_truth(visit, score) if blame else None)
            ):
                yield wrong
            met.add(visit.key)

    def _against_children(self, visit: Visit, score: float, met: bool) -> Wrong | None:
        expected = self.view.expected(visit)
        whole = visit.moves and len(visit.children) == len(visit.moves)
        if expected is None or visit.skipped or not whole or close(score, expected):
            return None
        if visit.window and visit.window[0] <= visit.window[1]:
            low, high = visit.window
            # A table may have narrowed the window.
            if met or max(score, expected) <= low or min(score, expected) >= high:
                return None
        elif self._is_given(visit, score):
            return None
        harmless = self.complete and self.signed and not self.graded or not self.exact
        harmless &= not (self.graded and self.literal)
        # "Best so far" may start at -1000 although a loss is worth -inf.
        if (harmless or isinf(expected)) and sign(score) == sign(expected):
            return None
        return Wrong(visit, expected, "children")

    def _truth(self, visit: Visit) -> float | None:
        usable = self.complete and self.signed and (self.literal or not self.graded)
        value = self.solver.value(visit) if usable else None
        return None if value is None else self.view.for_mover(visit, value)

    def _against_truth(self, visit: Visit, score: float) -> Wrong | None:
        window = visit.window
        may_prune = self.reading.bounds & numbers_given(visit.call).keys()
        if not window and visit.parent and may_prune:
            return None
        if (truth := self._truth(visit)) is None:
            return None
        error = sign(score - truth) if self.graded else sign(sign(score) - sign(truth))
        low, high = window if window and window[0] <= window[1] else (nan, nan)
        if score <= low and error > 0 or score >= high and error < 0:
            return None  # It is only a bound, and a true one.
        return Wrong(visit, truth, "truth") if error else None

    def _ends_wrongly(self) -> bool:
        """Is the run's own answer wrong? If not, what it passed over did not matter."""
        root = self.reading.root
        if not any(visit.skipped or visit.remembered for visit in self.reading.visits):
            return False
        if root.score is not None and self._against_truth(root, root.score):
            return True
        return self.better_move() is not None

    def _chosen(self) -> list[Visit]:
        """The children that the first call may mean to choose."""
        reading = self.reading
        if reading.choice:
            return [reading.choice]
        # Whatever comes beside the value is a move only if it is one everywhere.
        named = [
            named_beside(visit, reading.slot, reading.setting)
            for visit in reading.visits
            if visit.children and visit.returned
        ]
        is_move = len(named) > 2 and all(named) and reading.root_is_value
        return named[0] if is_move else []

    def better_move(self) -> tuple[Visit, Visit] | None:
        """The move that was chosen, and one that was tried and is truly better."""
        chosen = self._chosen()
        if not chosen or not self.complete or not self.exact:
            return None
        root, worth = self.reading.root, {}
        for child in root.children:
            value = self.solver.value(child)
            if value is None or not child.mover or child.mover != root.player:
                return None
            worth[child] = value if child.player == child.mover else -value
        best = max(worth, key=worth.__getitem__)
        if any(close(worth[best], worth[child]) for child in chosen):
            return None
        return chosen[0], best
