"""Threats, symmetry and the shape of a proof."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import permutations
from typing import Any

from oandx import OandX, other
from oandx.course.checker.tasks import (
    Block,
    Boards,
    Function,
    Misread,
    Rejected,
    ShortAnswer,
    Task,
    Verdict,
    Words,
    after_moves,
    all_boards,
    items,
    not_attempted,
    quote,
    typed_number,
    why,
)

CUBE = OandX((4, 4, 4))
WITH_A_FORK = [13, 0, 45, 27, 17, 54, 25, 35]
WITH_A_RUN = [10, 4, 7, 14, 9, 27, 0, 51]
WITH_A_FALSE_RUN = [10, 2, 9, 14, 6, 15, 4, 7]
BRANCHING, X_MOVES = 10, 3

# For the solutions, each of which runs alone.
THREATS = """
            from oandx import other


            def threats(board, player):
                cells = board.cells
                found = set()
                for line in board.lines:
                    marks = [cells[n] for n in line]
                    if marks.count(player) == len(line) - 1 and "." in marks:
                        found.add(line[marks.index(".")])
                return sorted(found)

"""
HAS_RUN = """
            def my_has_run(board, most):
                me = board.player
                if threats(board, me):
                    return True
                if most == 0:
                    return False
                for move in board.moves():
                    after = board.play(move)
                    if threats(after, me){}:
                        block = threats(after, me)[0]
                        if my_has_run(after.play(block), most - 1):
                            return True
                return False

"""
HAS_SAFE_RUN = HAS_RUN.format(" and not threats(after, other(me))")


def _threats(board: OandX, player: str) -> list[int]:
    cells = board.cells
    gaps = ([n for n in line if cells[n] != player] for line in board.lines)
    return sorted({gap[0] for gap in gaps if len(gap) == 1 and cells[gap[0]] == "."})


def _run(
    board: OandX, most: int, *, safe: bool = True, cost: int = 1
) -> list[int] | None:
    """Both players' moves. Unless it is `safe`, the run ignores the other's threats."""
    me = board.player
    if wins := _threats(board, me):
        return wins[:1]
    for move in board.moves() if most else ():
        after = board.play(move)
        blocks = _threats(after, me)
        if not blocks or (safe and _threats(after, other(me))):
            continue
        if rest := _run(after.play(blocks[0]), most - cost, safe=safe, cost=cost):
            return [move, blocks[0], *rest]
    return None


def _has_run(board: OandX, most: int, *, safe: bool = True, cost: int = 1) -> bool:
    return _run(board, most, safe=safe, cost=cost) is not None


@cache
def _run_cases() -> list[tuple[OandX, int]]:
    flat = [board for board in all_boards()[::31] if board.moves()]
    flat += [OandX.parse("XO./.../..."), OandX.parse(".O./.X./...")]
    cubes = [after_moves(CUBE, moves) for moves in (WITH_A_RUN, WITH_A_FALSE_RUN)]
    return [(board, most) for board in flat + cubes for most in range(3)]


def _plain_run_cases() -> Iterator[tuple[OandX, int]]:
    """The cases in which the opponent's own threats make no difference."""
    return (c for c in _run_cases() if _has_run(*c) == _has_run(*c, safe=False))


def _why_run(board: OandX, most: int) -> list[Block]:
    me = board.player
    if run := _run(board, most):
        words = f"{me} wins by the moves {run}, counting {other(me)}'s blocks."
    elif run := _run(board, most, safe=False):
        words = (
            f"The moves {run} look like a run for {me}. But on the way "
            f"{other(me)} gets a turn with a line to complete, and wins first."
        )
    else:
        words = f"{me} cannot win at once, and has no run within the limit of {most}."
    return [why(words)]


@dataclass(frozen=True, kw_only=True)
class _RunByHand(Task):
    """X's moves in any run from the board. O's blocks are played in between."""

    moves: list[int]

    def judge(self, answer: Any) -> Verdict:
        board: OandX = after_moves(CUBE, self.moves)
        story: list[str] = []

        def fault(headline: str) -> Rejected:
            so_far = [Words(" ".join(story))] if story else []
            return Rejected(headline, *so_far, Boards([board]))

        for move in _cells(answer):
            if move not in board.moves():
                raise fault(
                    f"`{quote(move)}` is not an empty cell. List only X's moves."
                )
            board = board.play(int(move))
            blocks = _threats(board, "X")
            if wins := _threats(board, "O"):
                raise fault(f"After {move}, O need not block: it wins at {wins[0]}.")
            if not blocks:
                raise fault(f"{move} makes no threat, so O may play where it likes.")
            if len(blocks) > 1:
                story.append(f"X plays {move}, and threatens {quote(blocks)}.")
                shown = Boards([board], marks=[blocks])
                return Verdict(
                    "", [Words(" ".join(story)), shown, Words(self.reasoning)]
                )
            story.append(f"X plays {move}, and O blocks at {blocks[0]}.")
            board = board.play(blocks[0])
        raise fault("X has not made two threats at once yet.")


def _cells(answer: Any) -> list[float]:
    try:
        given = [cell for cell in items(answer) if cell is not ...]
        cells = list(map(typed_number, given))
    except Misread:
        raise Rejected(
            "The answer should be a list of cell numbers.",
            Words(f"You gave `{quote(answer)}`."),
        ) from None
    if not cells:
        raise not_attempted()
    return cells


def _proof_move(board: OandX, dictionary: dict[OandX, int]) -> int | None:
    return next(iter(_threats(board, "O")), dictionary.get(board))


def _x_wins(
    board: OandX,
    dictionary: dict[OandX, int],
    enough: Callable[[Iterable[bool]], bool] = all,
    drawn: bool = False,
) -> bool:
    if board.outcome() is not None:
        return False
    if _threats(board, "X"):
        return True
    if (move := _proof_move(board, dictionary)) is None:
        return _has_run(board, 2)
    after = board.play(move)
    if not after.moves():
        return drawn
    return enough(
        _x_wins(after.play(reply), dictionary, enough, drawn) for reply in after.moves()
    )


def _proofs() -> Iterator[tuple[OandX, dict[OandX, int]]]:
    boards = [board for board in all_boards() if board.moves() and board.player == "X"]
    for board in [*boards[::23], OandX.parse("XO./.../..."), OandX()]:
        for move in board.moves()[:3]:
            yield board, {board: move}


def _why_proof(board: OandX, dictionary: dict[OandX, int]) -> list[Block]:
    move = _proof_move(board, dictionary)
    if _threats(board, "X") or move is None:
        return [why("X can win at once, by the first rule.")]
    after = board.play(move)
    escapes = [n for n in after.moves() if not _x_wins(after.play(n), dictionary)]
    if escapes:
        end = f"If O answers {escapes[0]}, the rules do not win."
    else:
        end = (
            "They beat every reply."
            if after.moves()
            else "That fills the board: a draw."
        )
    return [why(f"The rules make X play {move}. {end}")]


def _fork() -> int:
    board: OandX = after_moves(CUBE, WITH_A_FORK)
    return max(board.moves(), key=lambda move: len(_threats(board.play(move), "X")))


def _keeps_lines(labels: list[int]) -> bool:
    """A coordinate that runs backwards must still mirror one that runs forwards."""
    return all(labels[n] + labels[3 - n] == 3 for n in range(4))


def _why_symmetry(labels: list[int]) -> list[Block]:
    if _keeps_lines(labels):
        return [why("Every one of the 76 lines goes to a line.")]
    image = [16 * labels[0] + 4 * labels[n] + labels[3 - n] for n in range(4)]
    words = f"The line 3, 6, 9, 12 goes to {image}, which is not a line."
    return [why(words)]


def _different_first_moves() -> int:
    from oandx.qubic import symmetries

    return len({min(images) for images in zip(*symmetries(), strict=True)})


TASKS = [
    ShortAnswer(
        name="fork_cell",
        about=lambda: [Boards([after_moves(CUBE, WITH_A_FORK)])],
        right=_fork,
        nudge="You need a cell where two lines cross, each with two of X's marks "
        "and none of O's.",
        hints=[
            "Look for pairs of X's marks that share a line. One pair goes straight "
            "down through the layers.",
            "Cells 13 and 45 share a line, and so do 17 and 25.",
        ],
        reasoning="Cell 29 lies on the line straight down through 13 and 45, and on "
        "the column through 17 and 25. X then threatens both 61 and 21, and O can "
        "block only one.",
    ),
    Function(
        name="is_symmetry",
        cases=lambda: map(list, permutations(range(4))),
        reference=_keeps_lines,
        proof=_why_symmetry,
        mistakes={
            "a test of the cells, or of the straight lines alone. Every such change "
            "keeps those: it is the diagonals that can break.": lambda labels: True,
        },
        hints=[
            "Cell `n` has layer `n // 16`, row `n // 4 % 4` and column `n % 4`. Put "
            "each through `labels` to find where the cell goes.",
            "Move every line, and see whether each result is one of the cube's lines. "
            "The order of a line's cells may change.",
        ],
        reasoning="We move all 76 lines and compare. Eight of the 24 lists pass: "
        "those that keep 0 and 3 as one pair of ends or middles, and 1 and 2 as the "
        "other. One of them, [1, 0, 3, 2], turns the cube inside out.",
        solution="""
            from oandx import OandX


            def is_symmetry(labels):
                lines = [sorted(line) for line in OandX((4, 4, 4)).lines]
                moved = [
                    16 * labels[n // 16] + 4 * labels[n // 4 % 4] + labels[n % 4]
                    for n in range(64)
                ]
                return all(sorted(moved[n] for n in line) in lines for line in lines)
        """,
    ),
    ShortAnswer(
        name="first_moves",
        right=_different_first_moves,
        nudges={
            4: "Rotations and reflections leave four kinds of cell. But where does a "
            "corner go when the cube is turned inside out?",
            1: "A symmetry takes lines to lines. Is every cell on as many lines?",
        },
        nudge="Sort the cells into corners, edges, faces and middles. Which kinds "
        "does turning the cube inside out exchange?",
        hints=[
            "Cell 0 has coordinates (0, 0, 0). What do they become?",
            "Cell 1, on an edge, has coordinates (0, 0, 1). What kind of cell is "
            "(1, 1, 0)?",
        ],
        reasoning="Inside out, corners change places with middle cells, and edges "
        "with faces. That leaves two kinds: cells on seven lines, and cells on four.",
    ),
    ShortAnswer(
        name="proof_leaves",
        about=lambda: [
            Words(
                f"Every state has {BRANCHING} moves. X starts, and can always win on "
                f"its move number {X_MOVES}, but no sooner."
            )
        ],
        right=lambda: BRANCHING ** (X_MOVES - 1),
        nudges={
            10**5: "That is the whole tree. A proof needs only one of X's moves.",
            10**3: "X makes three of the moves, but it is O's that branch.",
            1: "That would be one game. O may choose any reply, so all must be "
            "answered.",
        },
        nudge=(
            "Go down the five levels. On which does the proof branch, and how widely?"
        ),
        hints=[
            "The moves go X, O, X, O, X.",
            "The proof keeps one branch on X's turns, and all ten on O's.",
        ],
        reasoning="1 × 10 × 1 × 10 × 1 leaves, out of 100,000. A proof is about the "
        "square root of the tree, which is the saving that alpha-beta makes at its "
        "best. The hard part is to find the right move for X.",
    ),
    _RunByHand(
        name="run_by_hand",
        about=lambda: [Boards([after_moves(CUBE, WITH_A_RUN)])],
        moves=WITH_A_RUN,
        hints=[
            "Find the lines that hold two of X's marks and none of O's. Either empty "
            "cell of such a line makes a threat.",
            "The right-hand column holds only the 7. Can you add a mark to it while "
            "making a threat somewhere else?",
        ],
        reasoning="The first threat cost X nothing, since O's reply was forced. It "
        "left a mark on a new line, ready for the second.",
        argument="[11, 15]",
    ),
    Function(
        name="run_gaps",
        cases=_plain_run_cases,
        reference=_has_run,
        proof=_why_run,
        mistakes={
            "a limit that never falls. Each threat uses one of `most`.": (
                partial(_has_run, safe=False, cost=0)
            ),
        },
        steps=50_000_000,  # A student's own threats may be far slower than ours.
        hints=[
            "If you have a threat on your own turn, you can complete the line. And a "
            "move is worth following only if it leaves you with a threat.",
            "The opponent blocks in the first cell that you threaten. You have then "
            "used one of your `most` moves.",
        ],
        reasoning="Of the attacker's moves only the threats are followed, and of the "
        "defender's only the block. So the tree is very narrow, and can be deep.",
        solution=THREATS + HAS_RUN.format(""),
        argument="my_has_run",
    ),
    Function(
        name="run_safely",
        cases=_run_cases,
        reference=_has_run,
        proof=_why_run,
        mistakes={
            "a search that expects a block from an opponent who could win "
            "instead.": partial(_has_run, safe=False),
        },
        steps=50_000_000,  # A student's own threats may be far slower than ours.
        hints=[
            "On the board `after`, it is the opponent's turn. When would they not "
            "need to block?",
            "Follow a move only if it leaves you a threat, and leaves the opponent "
            "none. Do not stop just because they have one now: your move may "
            "block it, and make a threat too.",
        ],
        reasoning="A threat forces a block only if the opponent has no win of their "
        "own. So when a block makes a threat, the run goes on only if the attacker can "
        "block that and threaten again with the same move.",
        solution=THREATS + HAS_SAFE_RUN,
        argument="my_has_run",
    ),
    Function(
        name="proof_checker",
        cases=_proofs,
        reference=_x_wins,
        proof=_why_proof,
        mistakes={
            "a verifier that says yes when X beats one of O's replies. O chooses, so "
            "X must beat them all.": partial(_x_wins, enough=any),
            "a draw counted as a win. When X's move fills the board, the loop has no "
            "reply to test.": partial(_x_wins, drawn=True),
        },
        hints=[
            "How many of O's replies must X beat? How many are needed to show that the "
            "proof is false?",
            "Return False as soon as a reply ends the game or is not beaten, and True "
            "only after the loop. What if X's own move has filled the board?",
        ],
        reasoning="One good move is enough for X, and one good reply is enough for O. "
        "The faulty verifier let O choose a reply that loses, and so proved only that "
        "X wins if O helps.",
        solution=THREATS
        + HAS_SAFE_RUN
        + """
            def my_x_wins(board, dictionary):
                if threats(board, "X"):
                    return True
                if threats(board, "O"):
                    after = board.play(threats(board, "O")[0])
                elif board in dictionary:
                    after = board.play(dictionary[board])
                else:
                    return my_has_run(board, 2)
                if after.outcome() is not None:
                    return False
                for reply in after.moves():
                    answered = after.play(reply)
                    if answered.outcome() is not None:
                        return False
                    if not my_x_wins(answered, dictionary):
                        return False
                return True
        """,
        argument="my_x_wins",
    ),
]
