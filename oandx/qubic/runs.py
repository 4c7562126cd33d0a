"""Runs of threats on `OandX` boards, in a form that a lesson can show."""

from dataclasses import dataclass

from oandx.games.noughts import OandX
from oandx.qubic.cube import cells_in, unfinished_marks, winning_cells
from oandx.qubic.threats import search

Line = tuple[int, ...]


@dataclass(frozen=True)
class Threat:
    """One move of a run, and the block that it forces."""

    move: int
    lines: tuple[Line, ...]  # What the move threatens: one line, or more at the end.
    reply: int
    counter: Line | None  # The line that the reply threatens in its turn, if any.


@dataclass(frozen=True)
class ThreatRun:
    """A forced win from `board`: the threats in order, and then the winning move."""

    board: OandX
    threats: tuple[Threat, ...]
    winning_move: int

    @property
    def moves(self) -> tuple[int, ...]:
        """Both players' moves, in order, to the end of the game."""
        pairs = ((threat.move, threat.reply) for threat in self.threats)
        return (*(move for pair in pairs for move in pair), self.winning_move)

    @property
    def boards(self) -> tuple[OandX, ...]:
        """The first board, and then the board after each of `moves`."""
        boards = [self.board]
        for move in self.moves:
            boards.append(boards[-1].play(move))
        return tuple(boards)

    def __str__(self) -> str:
        steps = [f"{threat.move} ({threat.reply})" for threat in self.threats]
        return f"{self.board.player} plays " + ", ".join(
            [*steps, f"{self.winning_move} and wins"]
        )

    def __repr__(self) -> str:
        return f"<Run: {self}>"


def find_run(board: OandX) -> ThreatRun | None:
    """A shortest run of threats for the player to move, or None if there is none.

    A player who can win at once has a run with no threats in it.
    """
    x, o = unfinished_marks(board)
    mine, theirs = (x, o) if board.player == "X" else (o, x)
    if wins := winning_cells(mine, theirs):
        return ThreatRun(board, (), next(cells_in(wins)))
    block = winning_cells(theirs, mine)
    if block.bit_count() > 1:
        return None
    exchanges = search(mine, theirs, block=block, shortest=True)
    if exchanges is None:
        return None

    threats = []
    now = board
    for played, wins in exchanges:
        move, reply = next(cells_in(played)), next(cells_in(wins))
        now = now.play(move)
        lines = _threatened(now, board.player)
        defender = now.player
        now = now.play(reply)
        counters = _threatened(now, defender)
        threats.append(Threat(move, lines, reply, counters[0] if counters else None))
    return ThreatRun(board, tuple(threats), wins.bit_length() - 1)


def _threatened(board: OandX, player: str) -> tuple[Line, ...]:
    cells = board.cells
    return tuple(
        line
        for line in board.lines
        if sorted(cells[cell] for cell in line) == [".", player, player, player]
    )
