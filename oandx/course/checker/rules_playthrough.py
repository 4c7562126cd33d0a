"""Playing through a student's game, and watching for what would mislead a search."""

from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.cases import STEPS
from oandx.course.checker.failed_runs import explain
from oandx.course.checker.feedback import Rejected, not_attempted
from oandx.course.checker.rules_at_a_position import (
    Facts,
    Reached,
    check_answers,
    describe,
)
from oandx.course.runner.trials import Runner
from oandx.position import RULE_METHODS, Move
from oandx.support.game_info import GameInfo
from oandx.support.object_state import state_of

_NEAR_THE_START = 1000
_ALWAYS_TWICE = 300
_RANDOM_GAMES = 40
_RANDOM_MOVES = 3000
_LONGEST_GAME = 5000


class Playthrough:
    """Every position that it reaches, and every move that it plays, is checked."""

    def __init__(self, runner: Runner, bar: Any) -> None:
        self._runner, self._bar = runner, bar
        self._seeds = count()
        # What is being asked of the student's code, and of which position.
        self._call = ""
        self._asked: Reached | None = None
        self.count = 0
        self.endings: list[Reached] = []
        self.extra_turn: Reached | None = None
        self.has_chance = False
        self._met: Counter[str] = Counter()
        self.players: set[str] = set()

    def begin(self, make: Callable[[], Any], call: str) -> Reached:
        """Start from the position that `make` gives. `call` is how that is written."""
        self._call, self._asked = call, None
        return self._run(partial(self._begin, make))

    def step(self, here: Reached, move: Move) -> Reached:
        return self._run(partial(self._step, here, move))

    def explore(self, start: Reached) -> None:
        """Every line near the start, and then random games to their end."""
        waiting = deque([start])
        while waiting and self.count < _NEAR_THE_START:
            here = waiting.popleft()
            waiting.extend(self.step(here, move) for move in here.facts.moves[:200])
        random, enough = Random(0), self.count + _RANDOM_MOVES
        for _ in range(_RANDOM_GAMES if waiting else 0):
            here = start
            while here.facts.moves:
                here = self.step(here, random.choice(here.facts.moves))
            if self.count > enough:
                break

    def _run(self, work: Callable[[], Reached]) -> Reached:
        # Nothing is restored, and the luck differs each time, as in a real search.
        run = self._runner.run(work, steps=STEPS, restore=False, seed=next(self._seeds))
        self._bar.update()
        if isinstance(run.error, Rejected):
            raise run.error
        if not run.finished:
            failure, story = explain(run), [self._asked.story()] if self._asked else []
            raise Rejected(f"`{self._call}` {failure.what}.", *story, *failure.blocks)
        reached: Reached = run.value
        return reached

    # All the rest happens inside a run.

    def _ask(self, here: Reached, call: str, question: Callable[[], Any]) -> Any:
        self._call, self._asked = call, here
        answer = question()
        if answer is ...:
            if self.count == 1 and call == "outcome()":
                raise not_attempted()
            raise Rejected(f"`{call}` still gives `...`, so there is more to write.")
        return answer

    def _begin(self, make: Callable[[], Any]) -> Reached:
        start = Reached(make(), None, None, 0)
        self._rules = GameInfo(start.position)
        self.players.clear()
        self._met[self._arrive(start).facts.words] += 1
        return start

    def _step(self, here: Reached, move: Move) -> Reached:
        """Play one move. Near the start, and now and then after that, play it twice."""
        after = self._arrive(self._play(here, move))
        again = self.count < _ALWAYS_TWICE or self.count % 7 == 0
        if again and (facts := self._look(self._play(here, move))).differ(after.facts):
            raise here.mistake(
                f"`play({quote(move)})` gave two different positions.",
                "A search must know where each move leads, so `play` may not use "
                "`random`. Make each roll of the dice a move of its own, and give the "
                "probabilities in a method `chances()`.",
                [("At first", after.facts.words), ("Then", facts.words)],
            )
        self._check_progress(here, after)
        return after

    def _arrive(self, here: Reached) -> Reached:
        self.count += 1
        here.facts = Facts(self._words(here))
        here.facts = facts = self._look(here)
        check_answers(here)
        if self._look(here).differ(facts):
            raise here.mistake(
                "Asking twice gives two different answers.",
                "`moves()` and `outcome()` must only look at the position. They may "
                "not change it, or use chance, and the moves must keep their order.",
            )
        self.has_chance |= bool(facts.chances)
        self.players.add(facts.player)
        if len(self.players) > 2:
            raise here.mistake(
                "This game has more than two players.",
                "A value for one player must be the opposite for the other, so there "
                "can be only two. Where dice decide, and at the end of the game, "
                "`player` must still be one of them.",
                [("player has been", sorted(self.players))],
            )
        if facts.outcome is not None:
            self.endings.append(here)
        return here

    def _play(self, here: Reached, move: Move) -> Reached:
        call = f"play({quote(move)})"
        position = self._ask(here, call, lambda: here.position.play(move))
        if (now := self._look(here)).differ(here.facts):
            raise here.mistake(
                f"`{call}` changed the position that it was called on.",
                f"Afterwards that position is `{now.words[:200]}`. A search goes on to "
                "try the other moves from it, so it must stay as it was. Build a new "
                "position, with its own copy of any list, and return that.",
            )
        if not all(callable(getattr(position, name, None)) for name in RULE_METHODS):
            raise here.mistake(
                f"`{call}` returned `{quote(position)}`, not a position.",
                "`play` must make a new position of your class, and `return` it.",
            )
        return Reached(position, here, move, here.depth + 1)

    def _words(self, here: Reached) -> str:
        return str(self._ask(here, "__repr__", partial(describe, here.position)))

    def _look(self, here: Reached) -> Facts:
        position, rules, ask = here.position, self._rules, partial(self._ask, here)
        outcome, chances = ask("outcome()", position.outcome), None
        if outcome is None:
            chances = ask("chances()", partial(rules.chances, position))
        if isinstance(chances, Mapping):
            moves = list(chances)
        else:
            moves = ask("moves()", position.moves)
        if isinstance(moves, Sequence) and not isinstance(moves, str):
            moves = list(moves[:10_000] if isinstance(moves, range) else moves)
        player = ask("player", partial(rules.mover, position, here.depth))
        state = state_of(position, private=False)
        return Facts(self._words(here), moves, outcome, player, chances, state)

    def _check_progress(self, before: Reached, after: Reached) -> None:
        if before.facts.player == after.facts.player:
            self.extra_turn = self.extra_turn or after
        self._met[after.facts.words] += 1
        for earlier in before.history() if self._met[after.facts.words] > 1 else ():
            if earlier.facts.words == after.facts.words and self._ask(
                after, "__eq__", partial(_same_state, earlier.position, after.position)
            ):
                raise after.mistake(
                    "This game can go on for ever.",
                    "The last position has been seen before, so the same moves can "
                    "repeat, and a search would never return. Does `play` use the "
                    "move? If positions really can repeat, keep a count of moves in "
                    "the position, and call the game a draw at some limit.",
                )
        if after.depth >= _LONGEST_GAME:
            raise after.mistake(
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
