"""What went wrong in a run, and at which call."""

from dataclasses import replace

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.judge.returns import failures_to_return
from oandx.course.stepper.judge.rules import broken_rules
from oandx.course.stepper.judge.values import wrong_answers
from oandx.course.stepper.search_tree import SearchTree
from oandx.course.stepper.story import NEVER, Fault
from oandx.course.stepper.view import View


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
    if common or not all(said):
        return common
    assumed = []
    if agreed.view is None:
        assumed.append(f"the values are for {View(str(likeliest.view)).words}")
    if agreed.misere is None:
        assumed.append(f"a line {'loses' if likeliest.misere else 'wins'}")
    start = f"Suppose that {', and that '.join(assumed)}."
    return [replace(f, sentence=f"{start} {f.sentence}") for f in found[:1]]
