"""Playing the program against every opponent, and then trying the other boards."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from oandx.course.checker.cases import after_moves
from oandx.course.diagnose.move_readers import MoveReader
from oandx.course.diagnose.program_calls import Program, Reply
from oandx.course.diagnose.program_state import Kept, constant
from oandx.course.diagnose.read_example import Setup, position_of
from oandx.course.diagnose.ways_to_call import QUICK
from oandx.course.runner.snapshot import Snapshot
from oandx.games.noughts import OandX

# Where chance may come into it, each board is tried again, unless that takes long.
_ATTEMPTS, _ATTEMPTS_AT_AN_OPENING = 5, 30
_STEPS_A_FURTHER_ATTEMPT = 30_000


class Games:
    """In a game, the program keeps whatever it stored at its earlier moves."""

    def __init__(
        self,
        program: Program,
        setup: Setup,
        reader: MoveReader,
        advance: Callable[[], object],
    ) -> None:
        self.program, self.setup, self.reader = program, setup, reader
        self.start = position_of("." * 9, setup.first)
        # The boards that can arise against it, each with a game that gets there.
        self.lines: dict[OandX, tuple[int, ...]] = {}
        self.replies: list[Reply] = []  # Those made in the games.
        self.varies = False  # Has it been seen to choose differently on one board?
        self.unreached: Reply | None = None  # A flaw on a board that never arose.
        self._advance = advance

    def first_flaw(self) -> Reply | None:
        """The fullest board that it gets wrong, in the first opening with one."""
        moves_first = self.setup.player == self.setup.first
        for opening in [()] if moves_first else [(cell,) for cell in range(9)]:
            flawed = []
            for reply in self._play_on(opening, self.program.first_state):
                if self.reader.flaw(reply):
                    flawed.append(reply)
                if reply.hung:
                    break
            if flawed:
                return min(flawed, key=lambda reply: len(reply.position.moves()))
        return self._try_every_board()

    def _play_on(self, line: tuple[int, ...], state: Snapshot) -> Iterator[Reply]:
        position = after_moves(self.start, line)
        if position.outcome() is not None or position in self.lines:
            return
        self.lines[position] = line
        self._advance()
        played = set()
        for reply in self._attempts(position, state):
            self.replies.append(reply)
            yield reply
            move = self.reader.move(reply)
            if move is not None and move not in played:
                played.add(move)
                for answer in position.play(move).moves():
                    yield from self._play_on((*line, move, answer), reply.after)
        self.varies |= len(played) > 1

    def _attempts(self, position: OandX, state: Snapshot) -> Iterator[Reply]:
        yield self.program.ask(self.setup, position, state)
        if self.program.may_use_chance:
            opening = len(position.moves()) >= 8
            for n in range(1, _ATTEMPTS_AT_AN_OPENING if opening else _ATTEMPTS):
                reply = self.program.ask(
                    self.setup,
                    position,
                    state,
                    attempt=n,
                    steps=_STEPS_A_FURTHER_ATTEMPT,
                )
                if reply.hung:
                    return
                yield reply

    def _try_every_board(self) -> Reply | None:
        """Find any flaw, and any table that would mislead it in a later game."""
        boards = (
            board
            for board in self.setup.boards
            if (
                len(board.moves()) <= QUICK
                if board in self.lines
                else not self.unreached
            )
        )
        for reply in self.program.ask_each(self.setup, boards):
            arises = reply.position in self.lines
            if not arises:
                self._advance()
            if not self.reader.flaw(reply):
                continue
            if not self.is_right_afresh(reply):
                self.unreached = self.unreached or (None if arises else reply)
            elif arises and not self.variables_to_blame(reply):
                return reply
        return None

    def is_right_afresh(self, reply: Reply) -> bool:
        """Would it have chosen well, with nothing kept from earlier calls?"""
        if reply.before is self.program.first_state:
            return False
        return not self.reader.flaw(self._again(reply, self.setup, None))

    def variables_to_blame(self, reply: Reply) -> list[Kept]:
        """The plain variables that it changes, if resetting them cures the reply."""
        followed = {follower.kept.label for follower in self.setup.followers}
        changed = {label for each in self.replies for label in each.changed} - followed
        suspects = [kept for kept in self.program.plain if kept.label in changed]
        resets = [constant(kept, kept.first_value) for kept in suspects]
        setup = replace(self.setup, followers=(*self.setup.followers, *resets))
        cured = suspects and not self.reader.flaw(
            self._again(reply, setup, reply.before)
        )
        return suspects if cured else []

    def _again(self, reply: Reply, setup: Setup, state: Snapshot | None) -> Reply:
        return self.program.ask(setup, reply.position, state, attempt=reply.attempt)
