"""A game's rules: that a search can rely on them, and perhaps that they are these."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from oandx.course.checker.answer_readers import number, quote
from oandx.course.checker.card import Block, Words
from oandx.course.checker.feedback import Rejected, Verdict, not_attempted
from oandx.course.checker.rules_at_a_position import Reached
from oandx.course.checker.rules_playthrough import Playthrough
from oandx.course.checker.tasks.task import Task
from oandx.course.checker.unfilled_starters import is_blank
from oandx.course.runner.trials import Runner
from oandx.position import RULE_METHODS
from oandx.support.object_state import frozen
from oandx.support.progress_bar import progress


@dataclass(frozen=True, kw_only=True)
class GameRules(Task):
    """With no `reference`, the answer is the first position of any game at all.

    With one, the answer is a class. It is called on each of `starts`, and must have
    the same moves, in any order, and the same outcomes as the reference class,
    whose positions must be hashable.
    """

    reference: Callable[[Any], Any] | None = None
    starts: Callable[[], Iterable[Any]] = tuple

    def judge(self, answer: Any) -> Verdict:
        game = answer if isinstance(answer, type) else type(answer)
        for name in RULE_METHODS:
            if not callable(getattr(game, name, None)):
                raise Rejected(
                    f"This is not a position: it has no method called {name}.",
                    Words("It needs the methods `moves`, `play` and `outcome`."),
                )
        if all(is_blank(getattr(game, name)) for name in RULE_METHODS):
            raise not_attempted()
        if self.reference is None and answer is game:
            advice = f"Try {game.__name__}(), with any arguments that it needs."
            raise Rejected("This is a game, and not a position.", Words(advice))
        with progress("Checking", None, "positions") as bar, Runner(answer) as runner:
            played = Playthrough(runner, bar)
            if self.reference is None:
                played.explore(played.begin(lambda: answer, game.__name__))
                notes = [*_on_turns(played), *_on_winners(played)]
                headline = f"A search can rely on all {played.count:,} positions tried."
                return Verdict(headline, notes)
            compared: set[tuple[str, Any]] = set()
            for start in self.starts():
                call = f"{game.__name__}({quote(start)})"
                first = played.begin(partial(game, frozen(start)), call)
                _compare(played, first, self.reference(start), compared)
        return Verdict(f"Right in all {played.count:,} positions tried.")


def _compare(
    played: Playthrough, here: Reached, model: Any, compared: set[tuple[str, Any]]
) -> None:
    """Walk the student's game and the reference together, to the end."""
    facts = here.facts
    if facts.outcome != model.outcome():
        advice = "It should be None until the game is over, and only until then."
        if facts.outcome and facts.outcome == -(model.outcome() or 0):
            advice = (
                "An outcome is for the player whose turn it would be, and not for "
                "the player who has just moved. Which of them has won here?"
            )
        rows = [("Your outcome()", facts.outcome), ("It should be", model.outcome())]
        raise here.mistake("The outcome is wrong here.", advice, rows)
    moves = list(model.moves())
    if len(moves) != len(facts.moves) or any(m not in moves for m in facts.moves):
        rows = [("Your moves()", facts.moves), ("The rules allow", moves)]
        advice = "If `moves` looks right, see whether `play` made the right position."
        raise here.mistake("The moves are wrong here.", advice, rows)
    if (facts.words, model) not in compared:
        compared.add((facts.words, model))
        for move in facts.moves:
            _compare(played, played.step(here, move), model.play(move), compared)


def _on_turns(played: Playthrough) -> list[Block]:
    if len(played.players) == 1 and played.extra_turn:
        raise played.extra_turn.mistake(
            "The same player makes every move.",
            "`player` never changes. `play` must give the turn to the other player, "
            "unless the move earns another turn.",
        )
    if not (played.extra_turn or played.has_chance):
        return []
    what = "Dice play a part" if played.has_chance else "A player moves twice in a row"
    words = (
        f"{what}. `negamax` and `alphabeta` assume that turns alternate and that "
        "nothing is left to luck, so use `expectiminimax` on this game."
    )
    return [Words(words, "Note.")]


def _on_winners(played: Playthrough) -> list[Block]:
    """Who wins, which only the game's author can confirm."""
    decided = [end for end in played.endings if end.facts.outcome]
    if not decided:
        return [Words("Every game that was tried ended in a draw.", "Note.")]
    # Any rule of winning makes a sound game, so the checker says only what it found.
    *_, start = decided[0].history()
    signs = {end.facts.outcome > 0 for end in decided}
    winners = {
        (end.facts.outcome > 0) == (end.facts.player == start.facts.player)
        for end in decided
    }
    words = "The checker cannot know who should win, so compare this with your rules."
    in_each = "In each game that was tried and not drawn,"
    if len(signs) == 1 and not played.extra_turn:
        words += f" {in_each} whoever moved last {'lost' if True in signs else 'won'}."
    elif len(winners) == 1:
        words += (
            f" {in_each} the {'first' if True in winners else 'second'} player won. If "
            "the other can win too, see whether `outcome()` is always for one side."
        )
    value = quote(number(decided[0].facts.outcome))
    words += (
        f" The end of this game is worth {value} to the player whose turn it would be."
    )
    return [Words(words, "Who wins."), decided[0].story()]
