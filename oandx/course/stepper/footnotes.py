"""What is said under a stepper: why the run ends early, and what it leaves open."""

from oandx.course.runner.count_calls import advice_on_size
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.listing import line_words, while_around
from oandx.course.stepper.recorder import DEEPEST
from oandx.course.stepper.search_tree import SearchTree
from oandx.course.stepper.sentences import error_words
from oandx.course.words import count

_USUAL_GAMES: dict[object, tuple[str, str]] = {  # By shape, and whether discs fall.
    ((3, 3), False): ("noughts and crosses", "rules=OandX()"),
    ((6, 7), True): ("Connect Four", "rules=ConnectFour()"),
}


def notice(tree: SearchTree) -> str:
    trace = tree.trace
    stopped, busiest = trace.stopped, trace.busiest
    if trace.error:
        return f"These are the steps up to an error. {error_words(trace.error)}"
    if stopped == "endless":
        return (
            f"Stopped: the call stack is {DEEPEST} calls deep. "
            "Does every call come closer to a base case?"
        )
    if stopped == "depth":
        return f"Stopped: the call stack is {DEEPEST} calls deep, which is the limit."
    if not stopped:
        return ""
    # No call of a search runs many lines of its own, unless it is stuck in a loop.
    if busiest and busiest.lines_run >= min(300, len(tree.steps) / 2 + 20):
        code, ran = busiest.code, count(busiest.lines_run, "line")
        if loop := while_around(code, busiest.line):
            return (
                f"Stopped in a loop that seems to be endless: the while on "
                f"{line_words(code, loop)} was still running after {ran}. Does "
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
            "work. Raise the limit to let them finish."
        )
    words = f"Stopped unfinished after {count(len(tree.steps), 'step')}, at the limit."
    if not tree.root.children or not tree.players:
        return words
    advice = advice_on_size(tree.root.state, len(tree.nodes))
    depth = ", or lookahead with a depth" if tree.game else ""
    return f"{words}{advice} Try a later position{depth}."


def hint(tree: SearchTree, agreed: Convention) -> str:
    """The first thing that the run leaves open, and the argument that would say it."""
    root, told = tree.root, tree.told
    if told.rules is not None and not tree.players and root.children:
        return "It found no grid to judge by those rules. Add board= or marks=."
    if len(tree.players) != 2 or not agreed.has_values or told.right:
        return ""
    game = _USUAL_GAMES.get((root.grid and root.grid.shape, tree.falls))
    if game and not (tree.line and agreed.misere is False):
        return "This run does not show that a line wins. If it is {}, add {}.".format(
            *game
        )
    if agreed.view == "just moved" != told.view:
        return (
            "These values are for the player who has just moved. If they should be for "
            'the player to move, add view="mover".'
        )
    if agreed.view is None and any(node.value for node in tree.nodes):
        return (
            'This run does not show whose the values are. Say so with view="mover", '
            'view="{}" or view="{}".'.format(*tree.players)
        )
    answer = root.opener.answer
    if agreed.returns is None and answer and type(answer.whole) is int:
        return (
            f"This run does not show what {answer.text} stands for. Say so with "
            'returns="move" or returns="value".'
        )
    return ""
