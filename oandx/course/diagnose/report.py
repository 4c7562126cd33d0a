"""The words and pictures of a verdict. A failure's headline follows `tested`."""

import re
from collections.abc import Sequence
from functools import partial

from oandx.course.checker.answer_readers import quote
from oandx.course.checker.card import Block, Boards, Code, Comparison, Words
from oandx.course.checker.explanations import prove_poor_move, show_line
from oandx.course.checker.failed_runs import explain, printed_by
from oandx.course.checker.feedback import Verdict
from oandx.course.checker.mistakes import PROGRAM_MISTAKES, WRONG_PLAYER, likely_mistake
from oandx.course.checker.reference_answers import best_moves, exact_value
from oandx.course.diagnose.every_game import Games
from oandx.course.diagnose.move_candidates import WHOLE
from oandx.course.diagnose.move_readers import Flaw, MoveReader
from oandx.course.diagnose.program_calls import Program, Reply
from oandx.course.diagnose.questions import call_of, wrapper, written
from oandx.course.diagnose.read_example import Setup
from oandx.course.diagnose.ways_to_call import Sample
from oandx.course.stepper.story import Story
from oandx.games.noughts import OandX
from oandx.position import other

# A cell is named by its place, which means the same in every numbering.
_PLACES = (
    *("top left", "top middle", "top right"),
    *("middle left", "centre", "middle right"),
    *("bottom left", "bottom middle", "bottom right"),
)
_RESULTS = {1: "a win", 0: "a draw", -1: "a loss"}
_EVIDENCE = 250  # boards, on which to compare it with known mistakes
_DOES = {
    Flaw.SPOILT_BOARD: "leaves trial moves on the board",
    Flaw.NO_MOVE: "gives no legal move",
    Flaw.CELL_TAKEN: "chooses a cell that is taken",
    Flaw.POOR_MOVE: "chooses a poor move",
}


def passed(games: Games) -> Verdict:
    setup, reader = games.setup, games.reader
    tried = f"{len(setup.boards):,} boards with {setup.player} to move"
    blocks: list[Block] = []
    if (unreached := games.unreached) and (flaw := reader.flaw(unreached)):
        tried = f"{len(games.lines):,} boards reached in games against it"
        words = (
            f"It {_does(unreached, flaw)} on this board, which its own play never "
            "reached. That matters only if a game can start here, or someone moves "
            "for it."
        )
        blocks += [Words(words, "Note."), _comparison(setup, reader, unreached)]
        blocks += _mistake(games, unreached)
    if reader.meaning.startswith("a column and"):
        words = "It gives the column first. Make sure that its caller expects that."
        blocks.append(Words(words, "Note."))
    if games.varies:
        words = "Its choice can vary, so the quicker boards were tried several times."
        blocks.append(Words(words, "Note."))
    blocks += _slow_win(reader, games.replies)
    headline = f"{tested(games.program)} chose a best move on all {tried}."
    return Verdict(headline, [*blocks, assumed(setup, reader)])


def _slow_win(reader: MoveReader, replies: Sequence[Reply]) -> list[Block]:
    for reply in sorted(replies, key=lambda reply: len(reply.position.moves())):
        position, cell = reply.position, reader.move(reply)
        wins = [m for m in position.moves() if position.play(m).outcome() == -1]
        if wins and cell is not None and cell not in wins:
            words = (
                "It does not always take the quickest win. Here "
                f"{_move(reader, wins[0])} wins immediately, and it plays "
                f"{_move(reader, cell)}. That still wins, so it is no mistake. To make "
                "it win sooner, give a quick win a better score than a slow one."
            )
            picture = Boards([position], ["quick wins ringed"], [wins])
            return [Words(words, "Note."), picture]
    return []


def unreadable(sample: Sample, reply: Reply, example: OandX) -> Verdict:
    """No way of reading its answers makes them moves, so no game could be played."""
    spoilt = len(reply.new(reply.left)) > 1
    flaw = Flaw.BROKE if reply.broke else Flaw.SPOILT_BOARD if spoilt else Flaw.NO_MOVE
    advice = _advice(sample.setup, reply, flaw) or _why_no_move(sample, reply, example)
    return _failure(sample.setup, None, reply, flaw, advice)


def failed(games: Games, reply: Reply, flaw: Flaw) -> Verdict:
    setup, reader, position = games.setup, games.reader, reply.position
    # If it leaves other boards alone, the mark is no move of its own.
    tidy = any(not each.broke and not each.new(each.left) for each in games.replies)
    if flaw is Flaw.WRONG_MARK and tidy and reader.numbering:
        flaw = Flaw.SPOILT_BOARD
    advice = _advice(setup, reply, flaw)
    if games.is_right_afresh(reply):
        advice.append(_misled(games, reply))
    elif flaw in (Flaw.POOR_MOVE, Flaw.NO_MOVE):
        advice += _mistake(games, reply)
    if flaw is Flaw.NO_MOVE and not advice:
        advice = [Words("On other boards it does. Does every path end in a move?")]
    cells = {reader.cell(each) for each in games.replies if each.position == position}
    if games.program.may_use_chance and len(cells) > 1:
        words = "It uses chance, and does not always give this answer here."
        advice.append(Words(words, "Note."))
    if line := games.lines[position]:
        game = show_line(games.start, line, _PLACES.__getitem__)
        advice += [Words("against your function:", "This game reaches it,"), game]
    if flaw is Flaw.POOR_MOVE:
        moves = reader.move(reply), best_moves(position)[0]
        advice += prove_poor_move(position, *moves, _PLACES.__getitem__)
    return _failure(setup, reader, reply, flaw, advice)


def _failure(
    setup: Setup,
    reader: MoveReader | None,
    reply: Reply,
    flaw: Flaw,
    advice: Sequence[Block],
) -> Verdict:
    where = "here" if flaw in (Flaw.SPOILT_BOARD, Flaw.WRONG_MARK) else "on this board"
    blocks = [_comparison(setup, reader, reply), *advice, *printed_by(reply.run)]
    return Verdict(f"{_does(reply, flaw)} {where}.", blocks)


def tested(program: Program) -> str:
    """The function by name, so that no one takes the verdict to be on another."""
    name = call_of(program.function)
    return "Your function" if name == "your_function" else f"`{name}`"


def first_fault(story: Story) -> list[Block]:
    """The first fault inside the search, and each line that its sentence mentions."""
    if not story.faults:
        return []
    sentence = story.faults[0].sentence
    sources = {step.call.code.name: step.call.code.lines for step in story.steps}
    mentioned = dict.fromkeys(re.findall(r"[Ll]ine (\d+) of ([\w<>]+)", sentence))
    return [Words(sentence, "Inside the search.")] + [
        Code(f"{line.strip()}  # line {number} of {name}")
        for number, name in mentioned
        for line in sources.get(name, ())[int(number) - 1 : int(number)]
    ]


def _does(reply: Reply, flaw: Flaw) -> str:
    player = reply.position.player
    if flaw is Flaw.WRONG_MARK:
        return f"places an {other(player)} on {player}'s turn"
    return _DOES.get(flaw) or explain(reply.run).what


def _comparison(setup: Setup, reader: MoveReader | None, reply: Reply) -> Block:
    position, field = reply.position, setup.form.layout.field
    label = f"Your `{field}`" if isinstance(field, str) else "Your board"
    rows = [(label, f"`{written(setup, position.cells)}`")]
    cell = reader.cell(reply) if reader and not reply.broke else None
    only_the_move = reader and reader.path == (WHOLE if reader.numbering else None)
    if not reply.broke and (cell is None or not only_the_move):
        rows.append(("Your function returned", f"`{quote(reply.answer)}`"))
    if cell is not None:
        rows.append(("Its move", _worth(reader, position, [cell])))
    right = best_moves(position)
    rows.append(("A right move", _worth(reader, position, right)))
    return Comparison(rows, Boards([position], ["right moves ringed"], [right]))


def _advice(setup: Setup, reply: Reply, flaw: Flaw) -> list[Block]:
    """What can be said from this one reply."""
    if flaw is Flaw.BROKE:
        return explain(reply.run).blocks
    if flaw is Flaw.CELL_TAKEN:
        return [Words("Is every cell that it considers tested for being empty?")]
    if flaw is Flaw.WRONG_MARK:
        return [_if_it_plays(other(setup.player))]
    if flaw is not Flaw.SPOILT_BOARD:
        return []
    words = (
        "A search that tries a move on the real board must take it back on every path, "
        "even one that leaves by `return` or `break`. A copy of rows must copy each "
        "row: `board[:]` and `board.copy()` share them."
    )
    if not reply.left:
        return [Words(words)]
    after = Code(written(setup, reply.left))
    return [Words("After the call, the board is:"), after, Words(words)]


def _if_it_plays(player: str) -> Block:
    return Words(
        f"If it is meant to play {player}, give an example on which it is {player}'s "
        "turn."
    )


def _mistake(games: Games, reply: Reply) -> list[Block]:
    """The one mistake of the catalogue that explains all its moves, if there is one."""
    more = Sample(games.program, games.setup, _EVIDENCE).replies
    replies = [reply, *(each for each in (*more, *games.replies) if not each.broke)]
    seen = [((each.position,), games.reader.cell(each)) for each in replies]
    mistake = likely_mistake(PROGRAM_MISTAKES, seen)
    blocks: list[Block] = [Words(mistake, "This looks like")] if mistake else []
    if mistake == WRONG_PLAYER:
        blocks.append(_if_it_plays(other(games.setup.player)))
    return blocks


def _misled(games: Games, reply: Reply) -> Block:
    tables = games.program.tables_filled(reply.before)
    where = f" in `{tables[0]}`" if len(tables) == 1 else ""
    words = (
        "It chooses well here if this is its first call, so it is misled by what it "
        f"stored{where} on other boards. Does the key hold all that a value depends "
        "on, such as the player and the depth? After a cut-off a value is only a "
        "bound, and must not be stored as exact."
    )
    return Words(words, "Note.")


def _why_no_move(sample: Sample, reply: Reply, example: OandX) -> list[Block]:
    replies = [each for each in sample.replies if not each.broke]
    if all(each.answer is None for each in replies):
        words = (
            "It returns None and leaves the board alone. Is a `return` missing? If it "
            "only prints its move, or keeps it in a variable, return that:"
        )
        call = f"{call_of(sample.program.function)}(position)"
        return [Words(words), wrapper(sample.setup, example, call, "return ...")]
    if sample.setup.form.read(reply.answer):
        words = (
            "It returns a board, which should have just one new mark on it. Is the "
            "move made at the end, and is every trial move taken back or made on a "
            "copy?"
        )
    elif any(all(map(partial(_is_score, view), replies)) for view in (1, -1)):
        words = (
            "This looks like a score in place of a move. Give `diagnose` the function "
            "that chooses the move; or, if this is it, return the move that has "
            "the best score."
        )
    else:
        words = (
            "Read as cells from 0, cells from 1, or rows and columns, many of its "
            "answers are not empty cells. Does it look only at empty ones? Does it "
            "return the cell itself, and not its place in a list of moves?"
        )
    return [Words(words)]


def _is_score(view: int, reply: Reply) -> bool:
    if not isinstance(reply.answer, int | float):
        return False
    return (reply.answer > 0) - (reply.answer < 0) == view * exact_value(reply.position)


def _move(reader: MoveReader | None, cell: int) -> str:
    if reader and reader.numbering:
        return f"`{quote(reader.numbering.names[cell])}` ({_PLACES[cell]})"
    return _PLACES[cell]


def _worth(reader: MoveReader | None, position: OandX, cells: list[int]) -> str:
    moves = " or ".join(_move(reader, cell) for cell in cells)
    if cells[0] not in position.moves():
        return moves
    result = _RESULTS[-int(exact_value(position.play(cells[0])))]
    return f"{moves}: {result} for {position.player}"


def assumed(setup: Setup, reader: MoveReader | None) -> Block:
    form = setup.form
    x, o, blank = map(quote, (form.marks["X"], form.marks["O"], form.blanks[0]))
    empty = f"`{blank}`" if len(set(form.blanks)) == 1 else "its own number"
    words = [
        f"Your function plays {setup.player}, and {setup.first} began.",
        f"The board is {form.layout.kind}, with `{x}` for X, `{o}` for O and {empty} "
        "in an empty cell.",
    ]
    if reader:
        words.append(str(reader))
        if reader.numbering and 9 in reader.numbering.names:
            words.append("Our pictures and the stepper number the cells from 0.")
    words += [
        f"It also reads `{each.kept.label}`, which was set to {each.meaning}."
        for each in setup.followers
    ]
    return Words(" ".join(words), "Assumed.", quiet=True)
