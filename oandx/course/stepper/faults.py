"""What went wrong in a run, and at which call."""

from collections.abc import Iterator

from oandx.course.stepper.answers import sign
from oandx.course.stepper.events import Call
from oandx.course.stepper.games import moves_between
from oandx.course.stepper.grids import changes
from oandx.course.stepper.judging import Judge, Solver, Wrong
from oandx.course.stepper.listing import line_number
from oandx.course.stepper.narration import answer_words, ending, move_words
from oandx.course.stepper.reading import Reading
from oandx.course.stepper.story import Fault
from oandx.course.stepper.visits import Visit
from oandx.course.words import capital, shorten
from oandx.position import other


def find_faults(reading: Reading) -> list[Fault]:
    """The faults, in the order of their steps. What follows from one is left out."""
    if not reading.setting.players:
        return []
    undone = min(_not_taken_back(reading), key=lambda fault: fault.step, default=None)
    faults = [f for f in _broken_rules(reading) if not undone or f.step < undone.step]
    faults += filter(None, [undone])
    first = min((fault.step for fault in faults), default=len(reading.trace.steps))
    sound = [visit for visit in reading.visits if visit.left < first]
    faults += filter(None, [_wrong_answer(reading, sound)])
    return sorted(faults, key=lambda fault: fault.step)


def _line(call: Call, line: int) -> str:
    return f"line {line_number(call.code, line)} of {call.code.co_name}"


def _called_from(visit: Visit) -> str:
    assert visit.opener.caller
    return _line(visit.opener.caller, visit.opener.caller_line)


def _broken_rules(reading: Reading) -> Iterator[Fault]:
    setting = reading.setting
    spoilt: set[Visit | None] = set()
    if not setting.certain or setting.rules:  # A position keeps to its own rules.
        return
    for visit in reading.visits:
        if visit.parent in spoilt:
            spoilt.add(visit)
        elif visit.sight and (fault := _broken_rule(reading, visit)):
            spoilt.add(visit)
            yield fault


def _broken_rule(reading: Reading, visit: Visit) -> Fault | None:
    parent = visit.parent
    assert visit.sight
    if parent and parent.sight and visit.mover:
        (cell,) = changes(parent.sight.key, visit.sight.key)
        if parent.sight.key[cell] != ".":
            words = (
                f"{capital(visit.mover)} plays {move_words(reading, visit)}, in a cell "
                f"that is already taken, before the call on {_called_from(visit)}."
            )
            return Fault("move", "cell taken", words, visit, visit.entered)
    moved = [child for child in visit.children if child.mover]
    # A function that counts ways to fill the board may well go past a line.
    if moved and visit.winner and reading.are_values:
        words = (
            f"{capital(visit.winner)} has already won on {visit.text}, but play goes "
            f"on: {_called_from(moved[0])} tries another move."
        )
        return Fault("ended", "already won", words, visit, moved[0].entered)
    # A chooser may try the opponent's marks too, to see what it must block.
    searches = reading.trace.recursive or reading.trace.may_recurse
    blocks = not searches or len({child.mover for child in moved}) > 1
    for child in moved:
        cells = visit.sight.key
        mark = "XO"[reading.setting.players.index(child.mover)]
        if child.mover == visit.mover:
            first = move_words(reading, visit)
        elif not parent and not blocks and cells.count(mark) > cells.count(other(mark)):
            first = f"the last mark on {visit.text}"
        else:
            continue
        words = (
            f"{capital(child.mover)} moves twice running: {first}, and then "
            f"{move_words(reading, child)}, for the call on {_called_from(child)}."
        )
        return Fault("turn", "moves twice", words, child, child.entered)
    return None


def _is_left_changed(visit: Visit) -> bool:
    before, after = visit.sight, visit.sight_after
    if not before or not after:
        return False
    # A position may fill a cache of its own, so it is judged by its children alone.
    return before.kind != "position" and before.key != after.key


def _builds_on(reading: Reading, earlier: Visit, visit: Visit) -> bool:
    """Is this board, which no one move explains, a move on from its sibling's?"""
    if visit.mover or not earlier.mover or not earlier.sight or not visit.sight:
        return False
    if rules := reading.setting.rules:
        return bool(moves_between(rules, earlier.position, visit.position))
    assert visit.parent and visit.parent.sight
    if visit.sight.kind == "chess":
        return bool(visit.sight.thing.ply() > earlier.sight.thing.ply())
    (cell,) = changes(visit.parent.sight.key, earlier.sight.key)
    kept = visit.sight.key[cell] == earlier.sight.key[cell]
    return bool(kept and visit.sight.key != earlier.sight.key)


def _not_taken_back(reading: Reading) -> Iterator[Fault]:
    for visit in reading.visits:
        pairs = zip(visit.children, visit.children[1:], strict=False)
        for earlier, child in pairs:
            if _builds_on(reading, earlier, child):
                words = (
                    f"A trial move was not taken back: {move_words(reading, earlier)} "
                    f"is still on the board when {_called_from(child)} tries the next."
                )
                yield Fault("undo", "not taken back", words, visit, child.entered)
        parent = visit.parent
        # A call may do as it likes with a copy, and the first may play its choice.
        if parent and visit.children and _is_left_changed(visit):
            later = parent.children[parent.children.index(visit) + 1 :]
            if _is_left_changed(parent) and not later or later and not later[0].mover:
                code = visit.opener.code
                line = line_number(code, visit.opener.last_line)
                words = (
                    f"A trial move was not taken back: {code.co_name} was given "
                    f"{visit.text}, and returns on line {line} with the board changed."
                )
                yield Fault("undo", "not taken back", words, visit, visit.left)


def _wrong_answer(reading: Reading, sound: list[Visit]) -> Fault | None:
    if not reading.setting.certain or not reading.views:
        return None
    solver = Solver()
    judges = [Judge(reading, view, solver) for view in reading.views]
    found = [{w.visit: w for w in judge.wrongs(sound)} for judge in judges]
    for visit in found[0]:
        if all(visit in others for others in found):
            return _wrong_value(judges, [each[visit] for each in found])
    root = reading.root
    if root in sound and (moves := judges[0].better_move()):
        choice, better = moves
        call, inner = root.opener, choice.opener.caller
        if inner and inner.answer == call.answer:  # The first call only hands it on.
            call = inner
        words = (
            f"{capital(_line(call, call.last_line))} chooses "
            f"{move_words(reading, choice)}, but {move_words(reading, better)} is "
            f"better for {root.player}."
        )
        if choice.bound:
            words += f" Pruning left {move_words(reading, choice)} with only a bound."
        return Fault("choice", "wrong move", words, root, root.left)
    return None


def _wrong_value(judges: list[Judge], wrongs: list[Wrong]) -> Fault:
    reading, visit = judges[0].reading, wrongs[0].visit
    reason, *others = set(map(_reason, judges, wrongs))
    if others:
        reason = "that is wrong whichever player it is for"
    if any(wrong.by == "truth" for wrong in wrongs):
        if visit.window and visit.window[0] > visit.window[1]:
            reason += ". It was called with α above β"
        elif visit.skipped:
            reason += f". It never tried {', '.join(visit.skipped)}"
    place = "" if reading.setting.numbers else f"on {shorten(visit.text, 60)}, "
    words = (
        f"{capital(place + _line(visit.call, visit.call.last_line))} returns "
        f"{answer_words(reading, visit, inner=True)}, but {reason}."
    )
    return Fault("value", "wrong value", words, visit, visit.left)


def _reason(judge: Judge, wrong: Wrong) -> str:
    reading, (visit, right, by) = judge.reading, wrong
    whose = judge.view.whose(visit)
    value = f"{reading.written(right)} for {whose}"
    if by == "ending":
        if reading.setting.numbers:
            worth = judge.view.for_mover(visit, visit.outcome or 0)
            return f"this leaf is worth {reading.written(worth)} for {whose}"
        return ending(visit)
    if reading.by_name or by == "truth" and not judge.graded:
        winner = whose if sign(right) > 0 else reading.setting.opponent(whose)
        result = f"{winner} wins" if sign(right) else "it is a draw"
        reason = f"with best play {result}"
    elif by == "truth":
        reason = f"with best play it is worth {value}"
    elif visit.chance:
        return f"the values below it, weighted by their chances, come to {value}"
    else:
        reason = f"the best of {visit.player}’s moves is worth {value}"
        kept = [c for c in visit.children if c.negated and c.score == visit.score]
        if kept and visit.score and not reading.negates:
            reason += (
                f". The {kept[0].value_text} that came back was for {kept[0].whose}, "
                "and had to be negated"
            )
    return reason
