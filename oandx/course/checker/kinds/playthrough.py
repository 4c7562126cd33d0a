"""Playing through a student's game, and watching for what would mislead a search."""

from collections import Counter, deque
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from oandx.course.checker.answers import quote
from oandx.course.checker.feedback import Rejected, not_attempted
from oandx.course.checker.kinds.visit import Facts, Visit, check_answers, describe
from oandx.course.checker.trial import Crash, Trial
from oandx.position import RULE_METHODS, Move
from oandx.support.game_info import GameInfo
from oandx.support.object_state import state_of

_NEAR_THE_START = 1000
_ALWAYS_TWICE = 300
_RANDOM_GAMES = 40
_RANDOM_MOVES = 3000
_LONGEST_GAME = 5000


class Playthrough:
    """Every position that it visits, and every move that it plays, is checked."""

    def __init__(self, trial: Trial) -> None:
        self._trial = trial
        self.count = 0
        self.endings: list[Visit] = []
        self.extra_turn: Visit | None = None
        self.has_chance = False
        self._met: Counter[str] = Counter()
        self.players: set[str] = set()

    def begin(self, position: Any) -> Visit:
        start = Visit(position, None, None, 0)
        self._rules = self._ask(start, type(position).__name__, GameInfo, position)
        self.players.clear()
        self._met[self._visit(start).facts.words] += 1
        return start

    def explore(self, position: Any) -> None:
        """Every line near the start, and then random games to their end."""
        start = self.begin(position)
        waiting = deque([start])
        while waiting and self.count < _NEAR_THE_START:
            visit = waiting.popleft()
            waiting.extend(self.step(visit, move) for move in visit.facts.moves[:200])
        random, enough = Random(0), self.count + _RANDOM_MOVES
        for _ in range(_RANDOM_GAMES if waiting else 0):
            visit = start
            while visit.facts.moves:
                visit = self.step(visit, random.choice(visit.facts.moves))
            if self.count > enough:
                break

    def step(self, visit: Visit, move: Move) -> Visit:
        """Play one move. Near the start, and now and then after that, play it twice."""
        after = self._visit(self._play(visit, move))
        again = self.count < _ALWAYS_TWICE or self.count % 7 == 0
        facts = self._look(self._play(visit, move)) if again else after.facts
        if again and facts.differ(after.facts):
            raise visit.slip(
                f"`play({quote(move)})` gave two different positions.",
                "A search must know where each move leads, so `play` may not use "
                "`random`. Make each roll of the dice a move of its own, and give the "
                "probabilities in a method `chances()`.",
                [("At first", after.facts.words), ("Then", facts.words)],
            )
        self._check_progress(visit, after)
        return after

    def _visit(self, visit: Visit) -> Visit:
        self.count += 1
        words = self._ask(visit, "__repr__", describe, visit.position)
        visit.facts = Facts(words)
        visit.facts = facts = self._look(visit)
        check_answers(visit)
        if self._look(visit).differ(facts):
            raise visit.slip(
                "Asking twice gives two different answers.",
                "`moves()` and `outcome()` must only look at the position. They may "
                "not change it, or use chance, and the moves must keep their order.",
            )
        self.has_chance |= bool(facts.chances)
        self.players.add(facts.player)
        if len(self.players) > 2:
            raise visit.slip(
                "This game has more than two players.",
                "A value for one player must be the opposite for the other, so there "
                "can be only two. Where dice decide, and at the end of the game, "
                "`player` must still be one of them.",
                [("player has been", sorted(self.players))],
            )
        if facts.outcome is not None:
            self.endings.append(visit)
        return visit

    def _play(self, visit: Visit, move: Move) -> Visit:
        call = f"play({quote(move)})"
        position = self._ask(visit, call, visit.position.play, move)
        if (now := self._look(visit)).differ(visit.facts):
            raise visit.slip(
                f"`{call}` changed the position that it was called on.",
                f"Afterwards that position is `{now.words[:200]}`. A search goes on to "
                "try the other moves from it, so it must stay as it was. Build a new "
                "position, with its own copy of any list, and return that.",
            )
        if not all(callable(getattr(position, name, None)) for name in RULE_METHODS):
            raise visit.slip(
                f"`{call}` returned `{quote(position)}`, not a position.",
                "`play` must make a new position of your class, and `return` it.",
            )
        return Visit(position, visit, move, visit.depth + 1)

    def _look(self, visit: Visit) -> Facts:
        facts: Facts = self._ask(visit, "", self._question, visit)
        for call, answer in [("outcome()", facts.outcome), ("moves()", facts.moves)]:
            self._require_written(call, answer)
        return facts._replace(state=state_of(visit.position, private=False))

    def _question(self, visit: Visit) -> Facts:
        """This runs against the clock, and leaves word of what it was asking."""
        position, rules = visit.position, self._rules
        self._call = "outcome()"
        outcome = position.outcome()
        self._call = "chances()"
        chances = rules.chances(position) if outcome is None else None
        self._call = "moves()"
        moves = list(chances) if isinstance(chances, Mapping) else position.moves()
        if isinstance(moves, Sequence) and not isinstance(moves, str):
            moves = list(moves[:10_000] if isinstance(moves, range) else moves)
        self._call = "player"
        player = rules.mover(position, visit.depth)
        self._call = "__repr__"
        return Facts(describe(position), moves, outcome, player, chances)

    def _ask(self, visit: Visit, call: str, function: Any, *arguments: Any) -> Any:
        self._call = call
        try:
            answer = self._trial.call(function, *arguments)
        except Crash as crash:
            headline = f"`{self._call}` {crash.what}."
            raise Rejected(headline, visit.story(), *crash.blocks) from None
        self._require_written(call, answer)
        return answer

    def _require_written(self, call: str, answer: Any) -> None:
        if answer is ...:
            if self.count == 1 and call == "outcome()":
                raise not_attempted()
            raise Rejected(f"`{call}` still gives `...`, so there is more to write.")

    def _check_progress(self, before: Visit, after: Visit) -> None:
        if before.facts.player == after.facts.player:
            self.extra_turn = self.extra_turn or after
        self._met[after.facts.words] += 1
        for earlier in before.history() if self._met[after.facts.words] > 1 else ():
            if earlier.facts.words == after.facts.words and self._ask(
                after, "__eq__", _same_state, earlier.position, after.position
            ):
                raise after.slip(
                    "This game can go on for ever.",
                    "The last position has been seen before, so the same moves can "
                    "repeat, and a search would never return. Does `play` use the "
                    "move? If positions really can repeat, keep a count of moves in "
                    "the position, and call the game a draw at some limit.",
                )
        if after.depth >= _LONGEST_GAME:
            raise after.slip(
                f"This game is still going after {_LONGEST_GAME:,} moves.",
                "It may never end, and no search could follow it so far. Does every "
                "move bring the end nearer? Can play step over the test for the end, "
                "as from 1 to -1 past `== 0`?",
            )


def _same_state(first: Any, second: Any) -> bool:
    game: Any = type(first)
    if game.__eq__ is not object.__eq__:
        return bool(first == second)
    return state_of(first) == state_of(second)
