"""Calls and returns in plain words."""

from inspect import CO_VARARGS

from oandx.course.stepper.answers import below, close
from oandx.course.stepper.events import Call
from oandx.course.stepper.listing import show
from oandx.course.stepper.reading import Reading
from oandx.course.stepper.story import Window
from oandx.course.stepper.visits import Visit
from oandx.course.stepper.windows import numbers_given
from oandx.course.words import capital, count, shorten, whose_turn
from oandx.support.game_info import move_key


def name_of(call: Call) -> str:
    """The function's name. A decorator goes by that of the function that it wraps."""
    wraps = len(call.routine) == 2 and call.code.co_flags & CO_VARARGS
    code = call.routine[1 if wraps else 0]
    owner = code.co_qualname.removesuffix(".__call__")
    return code.co_name if owner == code.co_qualname else owner.split(".")[-1]


def error_words(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {shorten(str(error), 200)}".removesuffix(": ")
    except ValueError:  # It holds a number too long to write.
        return type(error).__name__


def move_words(reading: Reading, visit: Visit) -> str:
    move = shorten(visit.move_name, 20)
    if reading.setting.numbers and move == str(visit.move):
        return f"branch {move}"
    if reading.setting.columns:
        return f"column {move}"
    return f"move {move}" if move.isdigit() else move


def ending(visit: Visit) -> str:
    if visit.winner:
        return f"{visit.winner} has won"
    return "the game is over" if visit.outcome else "the game is drawn"


def answer_words(reading: Reading, visit: Visit, *, inner: bool = False) -> str:
    """What the visit returned. `inner` looks past a first call that only hands on."""
    answer = (visit.call if visit.parent or inner else visit.opener).answer
    assert answer
    if not visit.parent and not inner and (choice := reading.choice):
        move = move_words(reading, choice)
        if answer.whole is None and not answer.sight:
            return f"{answer.text}, having played {move}"
        if answer.sight:
            return f"the position that follows {move}"
        plain = answer.text in (choice.move_name, show(choice.move))
        return move if plain else f"{answer.text}, which is {move}"
    counts = inner or visit.value is not None
    if visit.score is None or not counts or reading.by_name or not reading.are_values:
        return answer.text
    words = reading.written(visit.score)
    if reading.view:
        words += f" for {reading.view.whose(visit)}"
    return f"{words}, as part of {answer.text}" if answer.parts else words


def _place(reading: Reading) -> str:
    return "node" if reading.setting.numbers else "position"


def called(reading: Reading, call: Call, window: Window | None) -> tuple[str, str]:
    """The sentence for a call: in full, and with the values kept back."""
    words = _called(reading, call)
    if window is None:
        return f"{words}.", f"{words}."
    low, high = map(show, window)
    hidden = words if reading.setting.has_board else f"{name_of(call)} is called"
    joint = "," if words.endswith(" to move") else ", with"
    return f"{words}{joint} α = {low} and β = {high}.", f"{hidden}."


def _called(reading: Reading, call: Call) -> str:
    visit, name, place = reading.visit_of[call], name_of(call), _place(reading)
    parent = visit.parent
    if call is not visit.opener:
        if call.caller and name_of(call.caller) == name:
            return f"The decorator hands the call on to {name}"
        return (
            f"{name} is called for the same {place}"
            if visit.sight
            else f"{name} is called"
        )
    if not reading.setting.players or not visit.sight:
        if parent:
            return f"{parent.text} calls {visit.text}"
        return f"The first call is {visit.text}"
    if parent is None:
        turn = f", with {visit.player} to move" if visit.player else ""
        if visit.chance:
            turn = ", where chance decides"
        return f"{name} is asked about this {place}{turn}"
    if not visit.mover:
        same = parent.sight and parent.sight.key == visit.sight.key
        return f"{name} is called for {'the same' if same else 'another'} {place}"
    move = move_words(reading, visit)
    if visit.probability is not None:
        return (
            f"Chance gives {move.removeprefix('move ')}, with probability "
            f"{float(visit.probability):.3g}, and {name} is called on the {place} "
            "that follows"
        )
    mover = capital(visit.mover)
    return f"{mover} tries {move}, and calls {name} on the {place} that follows"


def _closed(window: Window) -> str:
    return "α is {} and β is {}, so the window has closed".format(*map(show, window))


def question(visit: Visit) -> str:
    if visit.chance:
        return "Chance decides here. What does this call return?"
    if visit.player:
        turn = whose_turn(visit.player, over=visit.outcome is not None)
        return f"{turn} What does this call return?"
    return "What does this call return?"


def returned(reading: Reading, visit: Visit, window: Window | None) -> str:
    """The sentence for the return that settles a node."""
    answer, place = answer_words(reading, visit), _place(reading)
    if not reading.setting.players:
        return _returned_plainly(reading, visit, answer, window)
    if visit.call.cached:
        return f"This {place} was met before, so the cache returns {answer}."
    if visit.remembered:
        return f"This {place} was met before: the call returns {answer} with no search."
    if visit.cut_off:
        skips = (
            f"The call returns {answer}, and skips {count(len(visit.skipped), 'move')}."
        )
        if window and window[0] >= window[1]:
            return f"{_closed(window)}: a cut-off. {skips}"
        end = "β" if visit.bound == "≥" else "α"
        return f"The value has reached {end}: a cut-off. {skips}"
    if visit.wins_at_once:
        return (
            f"{capital(visit.player)} can win at once, and this call returns {answer}."
        )
    if visit.children:
        return _compared(reading, visit, answer)
    if visit.guess:
        given = numbers_given(visit.call)
        if any(
            given.get(name) == 0 and way < 0 for name, way in reading.counters.items()
        ):
            return f"No depth is left, so this call guesses, and returns {answer}."
        return f"The search goes no deeper, so this call guesses, and returns {answer}."
    if visit.outcome is None:
        return f"This call searches no deeper, and returns {answer}."
    if reading.setting.numbers:
        leaf = visit.outcome if visit.player == "max" else -visit.outcome
        if visit.whose == "max" and visit.value == leaf:
            return f"This is a leaf, so the call returns its number: {answer}."
        return (
            f"This leaf is worth {show(leaf)} for max, and the call returns {answer}."
        )
    return f"{capital(ending(visit))}, and this call returns {answer}."


def _returned_plainly(
    reading: Reading, visit: Visit, answer: str, window: Window | None
) -> str:
    if visit.remembered:
        source = "the cache" if visit.call.cached else "it"
        return f"{visit.text} was met before, and {source} returns {answer} at once."
    if not visit.children:
        return f"{visit.text} returns {answer}, with no further recursion."
    if window and window[0] >= window[1]:
        return f"{_closed(window)}. The call returns {answer}."
    values = below(visit)
    if reading.are_values and len(set(values)) > 1 and visit.value is not None:
        picks = {-min(values): "largest of the {} negated"} if reading.negates else {}
        picks = picks or {
            max(values): "largest of the {}",
            min(values): "smallest of the {}",
        }
        if pick := picks.get(visit.value):
            pick = pick.format(len(values))
            return f"{visit.text} takes the {pick} values, and returns {answer}."
    return f"{visit.text} returns {answer}, after {count(len(visit.children), 'call')}."


def _compared(reading: Reading, visit: Visit, answer: str) -> str:
    tried, skipped = len(visit.children), len(visit.skipped)
    mover, view = capital(visit.player), reading.view
    moves = {move_key(child.move) for child in visit.children if child.mover}
    if not mover or len(moves) < tried:
        return f"This call returns {answer}, after {count(tried, 'call')}."
    if skipped:
        rest = "the other is" if skipped == 1 else f"the other {skipped} are"
        whose = "the" if visit.chance else f"{visit.player}’s"
        return (
            f"The call returns {answer} after {tried} of {whose} {tried + skipped} "
            f"moves: {rest} never looked at."
        )
    expected = view.expected(visit) if view else None
    follows = (
        visit.value is not None
        and expected is not None
        and close(visit.value, expected)
    )
    if visit.chance:
        if follows:
            return (
                "Each value is multiplied by its probability, and the call returns "
                f"their sum: {answer}."
            )
        return (
            f"Chance has {count(tried, 'outcome')} here, and the call returns {answer}."
        )
    if view and follows:
        negated = [child.negated for child in visit.children]
        if tried == 1 and negated[0]:
            return (
                f"{mover} had one move: its value is negated, and the call "
                f"returns {answer}."
            )
        if tried > 1:
            pick = "largest" if visit.whose == visit.player else "smallest"
            values = "negated values" if all(negated) else "values"
            if any(negated) and not all(negated):
                values += ", each negated only if the turn passed"
            return (
                f"{mover} takes the {pick} of the {tried} {values}, and the call "
                f"returns {answer}."
            )
    return f"{mover} has tried {count(tried, 'move')}, and the call returns {answer}."
