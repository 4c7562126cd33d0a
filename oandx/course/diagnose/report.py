"""The words and pictures of a verdict."""

from oandx.course.checker.answers import quote
from oandx.course.checker.card import Block, Boards, Code, Comparison, Words
from oandx.course.checker.feedback import Verdict
from oandx.course.checker.reference_answers import best_line, best_moves, exact_value
from oandx.course.diagnose.examination import Examination, Fault, fault_in
from oandx.course.diagnose.likeness import WRONG_PLAYER, likeness
from oandx.course.diagnose.pieces import WHOLE
from oandx.course.diagnose.program import Run
from oandx.course.diagnose.readings import Reading, changes, is_legal
from oandx.course.diagnose.setting import position_of
from oandx.course.diagnose.wrappers import call_of, wrapper, written
from oandx.games.noughts import OandX
from oandx.position import other

# A cell is named by its place, which means the same in every numbering.
_PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
_RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}
_EVIDENCE = 250  # boards, on which to compare it with known faults


def unplayed(position: OandX) -> OandX:
    """The same board, with no last move to highlight."""
    return position_of("".join(position.cells), position.player)


def passed(exam: Examination) -> Verdict:
    tried, boards = len(exam.runs), exam.setting.boards()
    player, (reading,) = exam.setting.player, exam.readings
    blocks: list[Block] = []
    if tried == len(boards):
        headline = (
            f"It chose a best move on all {tried:,} boards with {player} to move."
        )
    else:
        headline = (
            f"It chose a best move on {tried:,} of the {len(boards):,} boards with "
            f"{player} to move. There was no time for the rest."
        )
        least = min(len(board.moves()) for board in boards if board not in exam.runs)
        words = (
            f"The boards not tried have {least} or more empty cells, so a mistake "
            "there would be missed. Alpha-beta pruning would make it quicker."
        )
        blocks.append(Words(words, "Note."))
    if reading.meaning.startswith("a column and"):
        words = "It gives the column first. Make sure that its caller expects that."
        blocks.append(Words(words, "Note."))
    if exam.repeated:
        words = "Its choice can vary, so the quicker boards were tried several times."
        blocks.append(Words(words, "Note."))
    for position in (board for board in boards if board in exam.runs):
        wins = [m for m in position.moves() if position.play(m).outcome() == -1]
        cell = reading.cell(exam.runs[position])
        if wins and cell is not None and cell not in wins:
            words = (
                f"It dawdles. Here {_move(reading, wins[0])} wins at once, and it "
                f"plays {_move(reading, cell)}. That still wins, so it is no mistake. "
                "To make it hurry, give a quick win a better score than a slow one."
            )
            blocks += [
                Words(words, "Note."),
                Boards([unplayed(position)], ["quick wins ringed"], [wins]),
            ]
            break
    return Verdict(headline, [*blocks, assumed(exam)])


def failed(exam: Examination, run: Run, example: OandX) -> Verdict:
    position = unplayed(run.position)
    reading = exam.readings[0] if exam.readings else None
    cell = reading.cell(run) if reading and not run.crash else None
    fault = fault_in(run, reading) if reading else _plain_fault(run)
    headline, advice = _explain(exam, run, fault, example)

    field = exam.setting.form.layout.field
    label = f"Your `{field}`" if isinstance(field, str) else "Your board"
    rows = [(label, f"`{written(exam.setting, position.cells)}`")]
    says_it_all = reading and (
        reading.path is None or reading.path == WHOLE and reading.names
    )
    if not run.crash and (cell is None or not says_it_all):
        rows.append(("Your function returned", f"`{quote(run.answer)}`"))
    if cell is not None:
        rows.append(("Its move", _worth(reading, position, [cell])))
    rows.append(("A right move", _worth(reading, position, best_moves(position))))
    picture = Boards([position], ["right moves ringed"], [best_moves(position)])
    if exam.comes_out_otherwise(run):
        words = (
            "It does not always give this answer here. It uses chance, or something "
            "that is kept from one call to the next."
        )
        advice.append(Words(words, "Note."))
    return Verdict(headline, [Comparison(rows, picture), *advice, *run.printed])


def _plain_fault(run: Run) -> Fault:
    if run.crash:
        return Fault.CRASH
    return Fault.SPOILT if len(changes(run, run.left)) > 1 else Fault.NO_MOVE


def _explain(
    exam: Examination, run: Run, fault: Fault | None, example: OandX
) -> tuple[str, list[Block]]:
    player = run.position.player
    if run.crash:
        return f"Your function {run.crash.what} on this board.", list(run.crash.blocks)
    # If it leaves other boards alone, the mark is no move of its own.
    tidy = any(not r.crash and not changes(r, r.left) for r in exam.runs.values())
    if (
        fault is Fault.SPOILT
        or fault is Fault.WRONG_MARK
        and tidy
        and _returns(exam, run)
    ):
        words = (
            "A search that tries a move on the real board must take it back on every "
            "path, even one that leaves by `return` or `break`. A copy of rows must "
            "copy each row: `board[:]` and `board.copy()` share them."
        )
        blocks: list[Block] = [Words(words)]
        if run.left:
            after = written(exam.setting, run.left)
            blocks[:0] = [Words("After the call, the board is:"), Code(after)]
        return "Your function leaves trial moves on the board.", blocks
    if fault is Fault.TAKEN:
        words = "Is every cell that it considers tested for being empty?"
        return "Your function chooses a cell that is taken.", [Words(words)]
    if fault is Fault.WRONG_MARK:
        headline = f"Your function puts down an {other(player)} on {player}'s turn."
        return headline, [_if_it_plays(other(player))]
    if fault is Fault.NO_MOVE:
        return "Your function gives no legal move here.", _no_move(exam, run, example)
    return "Your function chooses a poor move on this board.", _poor(exam, run)


def _returns(exam: Examination, run: Run) -> bool:
    """Does it name its move, and change the board besides?"""
    return bool(exam.readings[0].names and changes(run, run.left))


def _if_it_plays(player: str) -> Block:
    return Words(
        f"If it is meant to play {player}, give an example on which it is {player}'s "
        "turn."
    )


def _no_move(exam: Examination, run: Run, example: OandX) -> list[Block]:
    runs = [each for each in exam.runs.values() if not each.crash]
    if exam.readings:
        (reading,) = exam.readings
        missed = {exact_value(r.position) for r in runs if reading.cell(r) is None}
        made = {exact_value(r.position) for r in runs if reading.cell(r) is not None}
        if made == {1} < missed:
            when = "it sees no win"
        elif missed & made or 1 in missed:
            return [Words("On other boards it does. Does every path end in a move?")]
        else:
            when = "it cannot win" if 0 in missed else "every move loses"
        words = (
            f"This looks like having no move when {when}. Start the best score so far "
            "lower than any real score, so that the first move always beats it."
        )
        return [Words(words)]
    if all(each.answer is None for each in runs):
        words = (
            "It returns None and leaves the board alone. Is a `return` missing? If it "
            "only prints its move, or keeps it in a variable, return that:"
        )
        call = f"{call_of(exam.program.function)}(position)"
        return [Words(words), wrapper(exam.setting, example, call, "return ...")]
    if exam.setting.form.read(run.answer):
        words = (
            "It returns a board, which should have just one new mark on it. Is the "
            "move made at the end, and is every trial move taken back or made on a "
            "copy?"
        )
        return [Words(words)]
    if _follows_the_value(runs):
        words = (
            "This looks like a score in place of a move. Give `diagnose` the function "
            "that chooses the move; or, if this is it, return the move that earned "
            "the best score."
        )
        return [Words(words)]
    words = (
        "Read as cells from 0, cells from 1, or rows and columns, many of its answers "
        "are not empty cells. Does it look only at empty ones? Does it return the "
        "cell itself, and not its place in a list of moves?"
    )
    return [Words(words)]


def _follows_the_value(runs: list[Run]) -> bool:
    if not all(isinstance(run.answer, int | float) for run in runs):
        return False
    signs = [((r.answer > 0) - (r.answer < 0), exact_value(r.position)) for r in runs]
    return any(all(sign == view * value for sign, value in signs) for view in (1, -1))


def _poor(exam: Examination, run: Run) -> list[Block]:
    (reading,), position = exam.readings, unplayed(run.position)
    exam.try_some(exam.setting.sample(_EVIDENCE))
    cells = {board: reading.cell(each) for board, each in exam.runs.items()}
    chosen = {
        board: cell
        for board, cell in cells.items()
        if cell is not None and is_legal(exam.runs[board], cell)
    }
    poor = {board for board, cell in chosen.items() if cell not in best_moves(board)}
    blocks: list[Block] = []
    if fault := likeness(chosen, poor):
        blocks.append(Words(fault, "This looks like"))
    if table := exam.misleading_table(run):
        words = (
            f"With `{table}` emptied first, it chooses well here, so it is misled by "
            "what it stored on other boards. Does the key hold all that a value "
            "depends on, such as the player and the depth? After a cut-off a value is "
            "only a bound, and must not be stored as exact."
        )
        blocks.append(Words(words, "Note."))
    if fault == WRONG_PLAYER:
        blocks.append(_if_it_plays(other(position.player)))
    for lead, move in [
        ("your", chosen[position]),
        ("a right", best_moves(position)[0]),
    ]:
        blocks += [
            Words("best play goes:", f"After {lead} move,"),
            _line(position, move),
        ]
    return blocks


def _line(position: OandX, move: int) -> Block:
    boards, captions = [position], ["from here"]
    for cell in (move, *best_line(position.play(move))):
        captions.append(f"{boards[-1].player} plays {_PLACES[cell]}")
        boards.append(boards[-1].play(cell))
    return Boards(boards, captions)


def _move(reading: Reading | None, cell: int) -> str:
    if reading and reading.names:
        return f"`{quote(reading.names[cell])}` ({_PLACES[cell]})"
    return _PLACES[cell]


def _worth(reading: Reading | None, position: OandX, cells: list[int]) -> str:
    moves = " or ".join(_move(reading, cell) for cell in cells)
    if cells[0] not in position.moves():
        return moves
    result = _RESULTS[-int(exact_value(position.play(cells[0])))]
    return f"{moves}: {result} for {position.player}"


def assumed(exam: Examination) -> Block:
    setting, form = exam.setting, exam.setting.form
    x, o, blank = map(quote, (form.marks["X"], form.marks["O"], form.blanks[0]))
    empty = f"`{blank}`" if len(set(form.blanks)) == 1 else "its own number"
    words = [
        f"Your function plays {setting.player}, and {setting.first} began.",
        f"The board is {form.layout.kind}, with `{x}` for X, `{o}` for O and {empty} "
        "in an empty cell.",
        *map(str, exam.readings),
    ]
    if any(1 in each.names and 0 not in each.names for each in exam.readings):
        words.append("Our pictures and the stepper number the cells from 0.")
    if setting.shared:
        words.append(
            f"It also reads `{setting.shared[1]}`, which was set to each board."
        )
    return Words(" ".join(words), "Assumed.", quiet=True)
