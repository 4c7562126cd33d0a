"""`diagnose` itself: from a function and an example to a card."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.card import BLUE, GREEN, ORANGE, Block, Card, Stepping
from oandx.course.checker.feedback import Feedback, Verdict
from oandx.course.diagnose import questions, report
from oandx.course.diagnose.every_game import Games
from oandx.course.diagnose.move_candidates import parts_of
from oandx.course.diagnose.move_readers import MoveReader, possible_readers, rules_of
from oandx.course.diagnose.program_calls import Program, Reply
from oandx.course.diagnose.read_example import Setup, Unsure, read_example
from oandx.course.diagnose.ways_to_call import Sample, settle, with_the_last_move
from oandx.course.stepper.stepper import Stepper
from oandx.games.noughts import OandX
from oandx.parsing.foreign_boards import Marks, checked_marks
from oandx.support.progress_bar import progress

_STEPS_TO_FIND_A_FAULT = 3000


class Diagnosis(Feedback):
    """A pass, a failure on the board `position`, or a question."""

    def __init__(
        self, verdict: Verdict, *, passed: bool = False, position: OandX | None = None
    ) -> None:
        super().__init__("", verdict, passed=passed)
        self.position = position
        sign, colour = ("✓", GREEN) if passed else ("✗", ORANGE)
        if not passed and position is None:
            sign, colour = "?", BLUE
        title = ("Passed. " if passed else "") + verdict.headline
        Card.__init__(self, sign, title, verdict.blocks, colour)

    def watch(self) -> Stepper:
        """Step through the failing board or, after a pass, the example."""
        if self._verdict.replay is None:
            raise ValueError(f"There is nothing to step through yet. {self._title}")
        return super().watch()


def diagnose(
    function: Callable[..., Any],
    example: Any,
    *,
    player: str | None = None,
    marks: Marks | None = None,
) -> Diagnosis:
    """Play a function that chooses a noughts and crosses move against every opponent.

    `example` is a board in the function's own form, on which it is the function's
    turn. `player` says whose turn that is, where both have as many marks, and
    `marks={"X": 1, "O": -1}` says which is which, where the board holds numbers.

    The feedback shows itself. It has `.passed`, `.position` and `.watch()`.
    """
    if not callable(function):
        raise TypeError(
            "The function comes first, with no brackets after its name, as in "
            f"diagnose(best_move, board). This is {quote(function)}."
        )
    player = _checked_player(player, marks)
    stated = player is not None or isinstance(example, OandX)
    try:
        setup, position = read_example(example, player, marks)
        program = Program(function, example, setup.form)
        questions.require_one_board(program, setup, position)
        with program.runner:
            return _fairest(Sample(program, setup), position, stated)
    except Unsure as question:
        return Diagnosis(Verdict(question.headline, question.blocks))


def _fairest(sample: Sample, example: OandX, player_stated: bool) -> Diagnosis:
    """The verdict, with the opponent's last move supplied if it is seen to need it."""

    def judged(sample: Sample) -> Diagnosis:
        sample = settle(sample, example, player_stated=player_stated)
        judge = _play if len(sample.readers) == 1 else _without_a_reader
        return judge(sample, example)

    plain = judged(sample)
    if plain.position is None:
        return plain
    failures = []
    for rival in with_the_last_move(sample, plain.position):
        with suppress(Unsure):
            if (result := judged(rival)).passed:
                return result
            if result.position != plain.position:
                failures.append(result)
    return [*failures, plain][0]


def _checked_player(player: object, marks: Marks | None) -> str | None:
    by_mark = [name for name, mark in checked_marks(marks) if mark == player]
    if player is None:
        return None
    name = str(player).strip().upper()
    if name in ("X", "O") or by_mark:
        return name if name in ("X", "O") else by_mark[0]
    raise ValueError(f'player must be "X" or "O", not {quote(player)}.')


def _play(sample: Sample, example: OandX) -> Diagnosis:
    program, setup, (reader,) = sample.program, sample.setup, sample.readers
    with progress("Trying boards", len(setup.boards), "boards") as bar:
        games = Games(program, setup, reader, bar.update)
        reply = games.first_flaw()
    flaw = reply and reader.flaw(reply)
    if not reply or not flaw:
        story = partial(program.story, setup, example, reader.convention())
        verdict = report.passed(games)._replace(replay=Stepping(story))
        return Diagnosis(verdict, passed=True)
    if games.is_right_afresh(reply) and (suspects := games.variables_to_blame(reply)):
        raise questions.what_it_resets(program, setup, example, suspects)
    return _failure(program, setup, reader, reply, report.failed(games, reply, flaw))


def _without_a_reader(sample: Sample, example: OandX) -> Diagnosis:
    program, setup = sample.program, sample.setup
    replies = sorted(
        sample.replies, key=lambda r: (not r.hung, len(r.position.moves()))
    )
    readers = possible_readers(setup.form, replies)
    illegal = (r for r in replies if all(each.move(r) is None for each in readers))
    reply = next(illegal, replies[0])
    if not reply.hung:
        if sample.readers:
            reply = next(each for each in replies if not each.broke)
        is_board = setup.form.read(reply.answer)
        if sample.readers or not (is_board or _could_be_a_move(reply.answer)):
            raise questions.which_part(
                program, setup, example, reply.answer, sample.readers
            )
    verdict = report.unreadable(sample, reply, example)
    return _failure(program, setup, None, reply, verdict)


def _could_be_a_move(answer: object) -> bool:
    """Is it None, a number or a pair, and so wrong rather than unfamiliar?"""
    found = list(parts_of(answer).values())
    pair = isinstance(answer, list | tuple) and len(answer) == 2
    return all(
        isinstance(each, int | float | None) for each in (found[1:3] if pair else found)
    )


def _failure(
    program: Program,
    setup: Setup,
    reader: MoveReader | None,
    reply: Reply,
    verdict: Verdict,
) -> Diagnosis:
    if reply.broke and reply.run.stopped == "input":
        raise questions.for_the_chooser_alone(reply)
    told = reader.convention(reply) if reader else rules_of(setup.form)
    story = partial(
        program.story, setup, reply.position, told, reply.before, reply.attempt
    )
    replay = Stepping(story, "the call of `diagnose`")
    inside: list[Block] = []
    with suppress(Exception):  # The verdict stands, though it cannot be followed.
        inside = report.first_fault(story(limit=_STEPS_TO_FIND_A_FAULT))
    blocks = [*verdict.blocks, *inside, replay, report.assumed(setup, reader)]
    headline = f"{report.tested(program)} {verdict.headline}"
    return Diagnosis(Verdict(headline, blocks, replay), position=reply.position)
