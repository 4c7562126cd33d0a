"""What went wrong in a run, and at which call."""

from dataclasses import replace

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.judge.returns import failures_to_return
from oandx.course.stepper.judge.rules import broken_rules
from oandx.course.stepper.judge.values import wrong_answers
from oandx.course.stepper.listing import line_words
from oandx.course.stepper.search_tree import SearchTree
from oandx.course.stepper.story import NEVER, Fault
from oandx.course.stepper.variable_text import show
from oandx.course.words import capital
from oandx.support.game_info import move_key

_WHOSE = {"mover": "the player to move", "just moved": "the player who has just moved"}


def judge(tree: SearchTree, convention: Convention) -> list[Fault]:
    """The faults, in the order of their steps. What follows from one is left out."""
    broken = broken_rules(tree, convention)
    answers = [*failures_to_return(tree, convention), *wrong_answers(tree, convention)]
    first = min(answers, key=lambda fault: fault.step, default=None)
    if first and first.step < min((fault.step for fault in broken), default=NEVER):
        return [first, *broken]
    return broken


def agreed_faults(
    tree: SearchTree, agreed: Convention, candidates: list[Convention]
) -> list[Fault]:
    """The faults that there are whichever of these conventions is the right one.

    If each finds a different one, the first says which, and what it takes to be true.
    """
    likeliest, *others = candidates or [agreed]
    found = judge(tree, likeliest)
    said = [{f.sentence for f in judge(tree, each)} for each in others if found]
    common = [fault for fault in found if all(fault.sentence in each for each in said)]
    if common or not found or not all(said):
        return common or _against_the_answer(tree)
    assumed = []
    if agreed.view is None:
        whose = _WHOSE.get(str(likeliest.view), likeliest.view)
        assumed.append(f"the values are for {whose}")
    if agreed.misere is None:
        assumed.append(f"a line {'loses' if likeliest.misere else 'wins'}")
    start = f"Suppose that {', and that '.join(assumed)}."
    return [replace(found[0], sentence=f"{start} {found[0].sentence}")]


def _against_the_answer(tree: SearchTree) -> list[Fault]:
    """Where the right answers were told, and no call can be blamed but the first."""
    root, told, call = tree.root, tree.told, tree.root.opener
    if not told.right or not call.answer:
        return []
    if move_key(tree.trace.result) in map(move_key, told.right):
        return []
    given, right = call.answer.text, show(told.right[0])
    if given == right:  # They differ only past the figures that are usually shown.
        given, right = repr(tree.trace.result), repr(told.right[0])
    if root.whose and told.view is not None:
        given, right = (f"{words} for {root.whose}" for words in (given, right))
    words = (
        f"{capital(line_words(call.code, call.last.line))} returns {given}, but "
        f"a right answer is {right}."
    )
    return [Fault("value", "wrong answer", words, root, root.left)]
