"""What is said under a stepper: why the run ends early, and what it leaves open."""

from dataclasses import replace

from oandx.course.runner.count_calls import advice_on_size
from oandx.course.stepper.infer import Inference, infer
from oandx.course.stepper.judge import agreed_faults
from oandx.course.stepper.listing import line_words, while_around
from oandx.course.stepper.recorder import DEEPEST
from oandx.course.stepper.search_tree import SearchTree
from oandx.course.stepper.sentences import error_words
from oandx.course.stepper.story import Fault
from oandx.course.stepper.view import JUST_MOVED
from oandx.course.words import count
from oandx.games.connect_four import ConnectFour
from oandx.games.noughts import OandX
from oandx.position import Position

_COMES_CLOSER = "Does every call come closer to a case that returns without calling?"


def notice(tree: SearchTree) -> str:
    trace = tree.trace
    stopped, busiest = trace.stopped, trace.busiest
    if trace.error:
        return f"These are the steps up to an error. {error_words(trace.error)}"
    if stopped == "endless":
        return f"Stopped with {DEEPEST} calls in progress. {_COMES_CLOSER}"
    if stopped == "depth":
        return f"Stopped with {DEEPEST} calls in progress, the most that can be shown."
    if not stopped:
        return ""
    # No call of a search runs many lines of its own, unless it is stuck in a loop.
    if busiest and busiest.lines_run >= min(300, len(tree.steps) / 2 + 20):
        code, ran = busiest.code, count(busiest.lines_run, "line")
        if loop := while_around(code, busiest.line):
            return (
                f"Stopped in a loop that seems to be endless: the while on "
                f"{line_words(code, loop)} was still going round after {ran}. Does "
                "anything in it make its test false? If it does end, raise the limit."
            )
        if stopped == "helper":
            return (
                f"Stopped unfinished: one call of {code.co_name} ran {ran}, with no "
                "step to show. If it does end, raise the limit."
            )
    if stopped == "clock":
        return "Stopped unfinished: it was waiting, or was busy inside a library."
    if stopped != "limit":
        return (
            "Stopped unfinished: its helpers, whose lines are not shown, did too much "
            "work. Raise the limit to let them go on."
        )
    words = f"Stopped unfinished after {count(len(tree.steps), 'step')}, at the limit."
    if not tree.root.children or not tree.players:
        return words
    advice = advice_on_size(tree.root.state, len(tree.nodes))
    depth = ", or lookahead with a depth" if tree.game else ""
    return f"{words}{advice} Try a later position{depth}."


def hint(inference: Inference, faults: list[Fault]) -> str:
    """The first thing that the run leaves open, and the argument that would say it."""
    tree, agreed = inference.tree, inference.agreed
    if not tree.players or not agreed.has_values and tree.root.choice is None:
        return ""
    if words := _about_rules(inference, faults):
        return words
    if agreed.view == JUST_MOVED.name != tree.told.view:
        return (
            "These values are for the player who has just moved. If they should be for "
            'the player to move, add view="mover".'
        )
    has_sides = agreed.below != "winner" and any(node.score for node in tree.nodes)
    if agreed.view is None and has_sides and len(tree.players) == 2:
        return (
            'This run does not show whose the values are. Say so with view="mover", '
            'view="{}" or view="{}".'.format(*tree.players)
        )
    answer = tree.root.opener.answer
    if agreed.returns is None and answer and type(answer.whole) is int:
        return (
            f"This run does not show what {answer.text} stands for. Say so with "
            'returns="move" or returns="value".'
        )
    return ""


def _about_rules(inference: Inference, faults: list[Fault]) -> str:
    tree, grid = inference.tree, inference.tree.root.grid
    if not grid or tree.line and inference.agreed.misere is False:
        return ""
    usual: dict[object, tuple[str, Position]] = {
        ((3, 3), False): ("noughts and crosses", OandX()),
        ((6, 7), True): ("Connect Four", ConnectFour()),
    }
    if (grid.shape, tree.falls) not in usual:
        return ""
    name, rules = usual[grid.shape, tree.falls]
    add = f"add rules={type(rules).__name__}()"
    told = infer(tree.trace, replace(tree.told, rules=rules))
    if not faults and agreed_faults(told.tree, told.agreed, told.candidates):
        return f"This run does not fit {name}. If it should, {add} to see where."
    if inference.agreed.misere or not any(node.outcome for node in told.tree.nodes):
        return ""
    return f"This run does not show that a line wins. If it is {name}, {add}."
