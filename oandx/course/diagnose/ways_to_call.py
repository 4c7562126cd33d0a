"""Before a function is blamed: is it being called as its author would call it?

It is tried on a sample of quick boards. If it goes wrong there, so is each other way of
calling it, and one that does far better is taken up or asked about.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from random import Random
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.diagnose import questions
from oandx.course.diagnose.last_move import last_move_followers
from oandx.course.diagnose.move_readers import MoveReader, likeliest_readers
from oandx.course.diagnose.program_calls import Program, Reply
from oandx.course.diagnose.program_state import (
    Follower,
    constant,
    followers_of,
    the_board,
)
from oandx.course.diagnose.read_example import Setup
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import EMPTY

QUICK = 5  # With no more empty cells than this, even a slow search is soon done.
_MOST_HANGS = 3
_WRONG_BY_LUCK = 0.5  # Roughly the share of poor moves among legal ones.


@dataclass
class Sample:
    """The program's replies on some boards, which are the same on every run."""

    program: Program
    setup: Setup
    size: int = 60

    @cached_property
    def replies(self) -> list[Reply]:
        quick = [b for b in self.setup.boards if 1 < len(b.moves()) <= QUICK]
        found = []
        for reply in self.program.ask_each(
            self.setup, Random(0).sample(quick, self.size)
        ):
            found.append(reply)
            if reply.hung and sum(each.hung for each in found) == _MOST_HANGS:
                break
        return found

    @cached_property
    def readers(self) -> list[MoveReader]:
        return likeliest_readers(self.setup.form, self.replies)

    @cached_property
    def wrong(self) -> list[Reply]:
        return [r for r in self.replies if not self.readers or self.readers[0].flaw(r)]

    @property
    def share_wrong(self) -> float:
        return len(self.wrong) / len(self.replies)

    @cached_property
    def changed(self) -> set[str]:
        """The labels of the plain variables that it was seen to change."""
        return {label for reply in self.replies for label in reply.changed}

    def but(self, **changes: Any) -> "Sample":
        return Sample(self.program, replace(self.setup, **changes))

    def following(self, follower: Follower) -> "Sample":
        return self.but(followers=(*self.setup.followers, follower))

    def may_be_cured_by(self, rival: "Sample") -> bool:
        """A quick test, to spare a whole sample: do the first wrong replies change?"""

        def changes(reply: Reply) -> bool:
            again = self.program.ask(rival.setup, reply.position, reply.before)
            if self.readers:
                return not self.readers[0].flaw(again)
            before = reply.broke or (quote(reply.answer), reply.left)
            return not again.broke and (quote(again.answer), again.left) != before

        first = list(islice((reply for reply in self.wrong if not reply.hung), 4))
        return 2 * sum(map(changes, first)) >= len(first) > 0


def settle(sample: Sample, example: OandX, *, player_stated: bool) -> Sample:
    """The sample to go on from. It raises `Unsure` if another way might be meant."""
    for find in (_with_its_own_board, _with_its_variables):
        if sample.wrong:
            sample = find(sample, example)
    if sample.wrong:
        _doubt_the_example(sample, example, player_stated)
        _doubt_its_variables(sample, example)
    return sample


def with_the_last_move(sample: Sample, failing: OandX) -> list[Sample]:
    """Ways to supply the opponent's last move that help on this board, best first."""
    program, setup = sample.program, sample.setup
    if any(reply.hung for reply in sample.replies):
        return []
    program.first_state.restore()
    rivals = (
        sample.but(followers=(*setup.followers, *followers))
        for followers in last_move_followers(program, sample.changed, setup.form)
    )

    def helps(rival: Sample) -> bool:
        # It may need that move only in the opening, which no sample reaches.
        same = [r.position for r in rival.wrong] == [r.position for r in sample.wrong]
        far_better = 2 * rival.share_wrong < sample.share_wrong
        if not rival.readers or not (same or far_better):
            return False
        return not rival.readers[0].flaw(program.ask(rival.setup, failing))

    return sorted(filter(helps, rivals), key=lambda rival: rival.share_wrong)


def _with_its_own_board(sample: Sample, example: OandX) -> Sample:
    """Its helpers may read a global board, and its argument may not be one at all."""
    first, setup = sample, sample.setup
    followers = [the_board(kept) for kept in sample.program.boards]
    for follower in followers:
        rival = first.following(follower)
        if rival.share_wrong < sample.share_wrong or sample.share_wrong == 1:
            sample = rival
    player_or_depth = (setup.form.marks[setup.player], 9) if sample.wrong else ()
    for follower, instead in product(followers, player_or_depth):
        rival = first.but(followers=(follower,), instead=instead)
        if rival.readers and rival.share_wrong <= sample.share_wrong:
            raise questions.where_its_board_is(sample.program, setup, example)
    return sample


def _with_its_variables(sample: Sample, example: OandX) -> Sample:
    """Keep up what it is seen to change, and the fields that agree with the example."""
    form, board = sample.setup.form, sample.program.example
    for kept in sample.program.plain:
        followers = [
            each
            for each in followers_of(kept, form)
            if kept.label in sample.changed
            or kept.home is None
            and _agrees(each, example, board)
        ]
        rivals = filter(sample.may_be_cured_by, map(sample.following, followers))
        best = min(rivals, key=lambda rival: rival.share_wrong, default=sample)
        if 2 * best.share_wrong <= sample.share_wrong:
            sample = best
    return sample


def _agrees(follower: Follower, example: OandX, board: object) -> bool:
    values: list[Any] = [follower.rule(example, board), follower.kept.first_value]
    one, two = map(set, values) if isinstance(values[0], list) else values
    return bool(one == two)


def _doubt_the_example(sample: Sample, example: OandX, player_stated: bool) -> None:
    setup = sample.setup

    def far_better(**changes: Any) -> bool:
        wrong = sample.but(**changes).share_wrong
        return 2 * wrong < min(sample.share_wrong, _WRONG_BY_LUCK)

    is_empty = set(example.cells) == {EMPTY}
    open_turn = setup.first == "X" == setup.player and not player_stated
    if is_empty and setup.first == "O" and far_better(first="X"):
        raise questions.for_marks_on_the_board("who begins")
    if open_turn and far_better(player="O", first="O"):
        raise questions.who_moves()
    if is_empty and not setup.form.stated:
        lower = replace(setup.form, marks={"X": "x", "O": "o"})
        players = ("X", "O") if open_turn else (setup.player,)
        if any(far_better(form=lower, player=player) for player in players):
            raise questions.for_marks_on_the_board("how your program writes its marks")


def _doubt_its_variables(sample: Sample, example: OandX) -> None:
    """One that it only reads may be set by the rest of the program, or be a setting."""

    def cures(follower: Follower) -> bool:
        rival = sample.following(follower)
        return sample.may_be_cured_by(rival) and not rival.wrong

    for kept in sample.program.plain:
        cure = next(filter(cures, followers_of(kept, sample.setup.form)), None)
        # If any large number cures it, it is a limit such as a depth, and no count.
        if cure and not (type(kept.first_value) is int and cures(constant(kept, 99))):
            raise questions.what_it_sets(sample.program, sample.setup, example, cure)
