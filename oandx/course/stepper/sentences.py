"""Calls and returns in plain words."""

from itertools import takewhile

from oandx.course.stepper.call_tree import Call, Event
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.listing import line_of, line_words, name_of
from oandx.course.stepper.search_tree import (
    SearchNode,
    SearchTree,
    close,
    numbers_given,
    sign,
)
from oandx.course.stepper.story import Window
from oandx.course.stepper.variable_text import show
from oandx.course.stepper.whose_values import view_of
from oandx.course.words import capital, count, number, shorten, whose_turn
from oandx.position import Move
from oandx.support.game_info import look_of, move_key

_IN_WORDS = {3: "three", 4: "four", 5: "five", 6: "six"}


def written(tree: SearchTree, value: float, *, signed: bool = True) -> str:
    plus = signed and not tree.numbers and sign(value) > 0
    return number(value) if plus else show(value)


def error_words(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {shorten(str(error), 200)}".removesuffix(": ")
    except ValueError:  # It holds a number too long to write.
        return type(error).__name__


def move_words(tree: SearchTree, node: SearchNode, move: Move) -> str:
    """The move with this key, made at this node."""
    name = shorten(node.move_name_of(move), 20)
    if tree.numbers and name == str(move):
        return f"branch {name}"
    if tree.falls:
        return f"column {name}"
    return f"move {name}" if name.isdigit() else name


def move_to(tree: SearchTree, node: SearchNode) -> str:
    assert node.parent
    return move_words(tree, node.parent, move_key(node.move))


def called_from(node: SearchNode) -> str:
    assert node.caller
    return line_words(node.caller.code, node.opener.caller_line)


def return_words(tree: SearchTree, node: SearchNode, answer: str = "") -> str:
    """Where it returns, and what: the start of a sentence about a fault."""
    assert node.call.answer
    on_board = tree.players and not tree.numbers
    place = f"on {shorten(node.text, 60)}, " if on_board else ""
    line = line_words(node.call.code, node.call.last.line)
    return f"{capital(place + line)} returns {answer or node.call.answer.text}"


def in_a_row(tree: SearchTree) -> str:
    return f"{_IN_WORDS.get(tree.line or 0, tree.line)} in a row"


def ending(tree: SearchTree, convention: Convention, node: SearchNode) -> str:
    wins = convention.misere is False
    if look_of(node.position) == "number_tree":
        return "the tree ends in a leaf"
    if node.winner:
        return f"{node.winner} has {'won' if wins else in_a_row(tree)}"
    return "the game is over" if node.outcome else "the game is drawn"


def question(node: SearchNode) -> str:
    """The sentence for a node's return, with the value kept back."""
    if node.chance:
        return "Chance decides here. What does this call return?"
    if node.outcome is not None and look_of(node.position) == "number_tree":
        return f"This is a leaf, with {node.player} to move. What is returned?"
    if node.player:
        turn = whose_turn(node.player, over=node.outcome is not None)
        return f"{turn} What does this call return?"
    return "What does this call return?"


def _leaves_early(node: SearchNode) -> bool:
    """If its loop goes round again, it may value a move without a call."""
    call = node.call
    after = takewhile(lambda item: isinstance(item, Event), reversed(call.history))
    lines = (line_of(call.code, item.line) for item in after if isinstance(item, Event))
    return not any(line.lstrip().startswith(("for ", "while ")) for line in lines)


def _closed(window: Window) -> str:
    return "α is {} and β is {}, so the window has closed".format(*map(show, window))


class Sentences:
    """For one tree, whose nodes have been settled."""

    def __init__(self, tree: SearchTree, convention: Convention) -> None:
        self._tree, self._convention = tree, convention
        self._view = view_of(convention)
        self._place = "node" if tree.numbers else "position"

    def call(self, call: Call, window: Window | None) -> tuple[str, str]:
        """In full, and with the values kept back."""
        words = self._call(call)
        if window is None:
            return f"{words}.", f"{words}."
        low, high = map(show, window)
        hidden = words if self._tree.has_board else f"{name_of(call)} is called"
        joint = "," if words.endswith(" to move") else ", with"
        return f"{words}{joint} α = {low} and β = {high}.", f"{hidden}."

    def _call(self, call: Call) -> str:
        tree, name, place = self._tree, name_of(call), self._place
        node = tree.node_of[call]
        parent = node.parent
        if call is not node.opener:
            if name_of(tree.trace.caller_of[call]) == name:
                return f"The decorator passes the call to {name}"
            return f"{name} is called" + (
                f" for the same {place}" if node.sight else ""
            )
        if not tree.players or not node.sight:
            start = f"{parent.text} calls" if parent else "The first call is"
            return f"{start} {node.text}"
        if parent is None:
            turn = f", with {node.player} to move" if node.player else ""
            turn = ", where chance decides" if node.chance else turn
            return f"{name} is asked about this {place}{turn}"
        if not node.mover:
            same = parent.sight and parent.sight.key == node.sight.key
            return f"{name} is called for {'the same' if same else 'another'} {place}"
        move, follows = move_to(tree, node), f"on the {place} that follows"
        if node.probability is not None:
            return (
                f"Chance gives {move.removeprefix('move ')}, with probability "
                f"{float(node.probability):.3g}, and {name} is called {follows}"
            )
        return f"{capital(node.mover)} tries {move}, and calls {name} {follows}"

    def _answer(self, node: SearchNode) -> str:
        answer = (node.call if node.parent else node.opener).answer
        assert answer
        if node.value is not None and self._convention.has_values:
            words = node.value_text + (f" for {node.whose}" if node.whose else "")
            return f"{words}, as part of {answer.text}" if answer.parts else words
        if node.choice is None:
            return answer.text
        move = move_words(self._tree, node, node.choice)
        if answer.is_none:
            return f"None, having played {move}"
        if answer.sight:
            return f"the position that follows {move}"
        plain = answer.text in (node.move_name_of(node.choice), show(node.choice))
        return move if plain else f"{answer.text}, which is {move}"

    def returned(self, node: SearchNode, window: Window | None) -> str:
        """The sentence for the return that settles a node."""
        answer = self._answer(node)
        if not self._tree.players:
            return self._outside_a_game(node, answer, window)
        if not node.children:
            return self._leaf(node, answer)
        if not node.cut_off:
            return self._compared(node, answer)
        why = f"The value has reached {'β' if node.bound == '≥' else 'α'}"
        if window and window[0] >= window[1]:
            why = _closed(window)
        skips = count(len(node.skipped), "move")
        return f"{why}: a cut-off. The call returns {answer}, and skips {skips}."

    def _leaf(self, node: SearchNode, answer: str) -> str:
        met = f"This {self._place} was met before"
        if node.call.cached:
            return f"{met}, so the cache returns {answer}."
        if node.remembered:
            return f"{met}: the call returns {answer} with no search."
        if node.guess:
            spent = 0 in numbers_given(node.call).values()
            why = "The depth limit is reached" if spent else "The search goes no deeper"
            return f"{why}, so the call returns the evaluation, a guess: {answer}."
        if node.outcome is None:
            return f"This call searches no deeper, and returns {answer}."
        if not self._tree.numbers:
            words = capital(ending(self._tree, self._convention, node))
            return f"{words}: a terminal state. This call returns {answer}."
        leaf = node.outcome if node.player == "max" else -node.outcome
        if node.whose == "max" and node.value == leaf:
            return f"This is a leaf, so the call returns its number: {answer}."
        return (
            f"This leaf is worth {show(leaf)} for max, and the call returns {answer}."
        )

    def _outside_a_game(
        self, node: SearchNode, answer: str, window: Window | None
    ) -> str:
        if node.remembered:
            source = "the cache" if node.call.cached else "it"
            return f"{node.text} was met before, and {source} returns {answer} again."
        if not node.children:
            return f"{node.text} returns {answer}, with no further recursion."
        if window and window[0] >= window[1]:
            return f"{_closed(window)}. The call returns {answer}."
        values = node.below
        if self._convention.has_values and len(set(values)) > 1:
            picks = [
                (max(values), "largest of the {}"),
                (min(values), "smallest of the {}"),
                (-min(values), "largest of the {} negated"),
            ]
            fitting = [words for value, words in picks if value == node.value]
            if len(fitting) == 1:
                pick = fitting[0].format(len(values))
                return f"{node.text} takes the {pick} values, and returns {answer}."
        return (
            f"{node.text} returns {answer}, after {count(len(node.children), 'call')}."
        )

    def _compared(self, node: SearchNode, answer: str) -> str:
        tried, skipped = len(node.children), len(node.skipped)
        mover = capital(node.player)
        moves = {move_key(c.move) for c in node.children if c.mover == node.player}
        if not mover or len(moves) < tried:
            return f"This call returns {answer}, after {count(tried, 'call')}."
        if skipped:
            others = "the other" if skipped == 1 else f"the other {skipped}"
            rest = f"{others} {'is' if skipped == 1 else 'are'} never looked at"
            rest = rest if _leaves_early(node) else f"it makes no call for {others}"
            whose = "the" if node.chance else f"{node.player}’s"
            share = f"{tried} of {whose} {tried + skipped} moves"
            return f"The call returns {answer} after {share}: {rest}."
        expected = self._view.expected(node) if self._view else None
        value = node.value
        follows = value is not None and expected is not None and close(value, expected)
        negated = [child.negated for child in node.children]
        if node.chance and follows:
            return (
                "Each value is multiplied by its probability, and the call returns "
                f"their sum: {answer}."
            )
        if node.chance:
            how = f"Chance has {count(tried, 'outcome')} here"
        elif follows and tried > 1:
            pick = "largest" if node.whose == node.player else "smallest"
            values = "negated values" if all(negated) else "values"
            if any(negated) and not all(negated):
                values += ", each negated only if the turn passed"
            how = f"{mover} takes the {pick} of the {tried} {values}"
        elif follows and negated[0]:
            how = f"{mover} had one move: its value is negated"
        else:
            how = f"{mover} has tried {count(tried, 'move')}"
        return f"{how}, and the call returns {answer}."
