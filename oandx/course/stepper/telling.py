"""From a trace, once it has been read, to a story."""

from typing import Any

from oandx.course.runner.calls import advice_on_size
from oandx.course.stepper import events, narration
from oandx.course.stepper.faults import find_faults
from oandx.course.stepper.games import attempt
from oandx.course.stepper.lines import Lines
from oandx.course.stepper.listing import line_number, show
from oandx.course.stepper.reading import Reading
from oandx.course.stepper.recorder import DEEPEST
from oandx.course.stepper.settling import settle
from oandx.course.stepper.story import Scope, Step, Story, StoryCall, StoryNode
from oandx.course.words import count, shorten
from oandx.support.game_info import GameInfo

MOST_UNSEEN = 400


def tell_story(reading: Reading) -> Story:
    root, setting = reading.root, reading.setting
    for visit in reversed(reading.visits):
        settle(reading, visit)
    steps = _steps(reading)
    faults = find_faults(reading)
    for fault in faults:
        fault.node.fault = fault.node.fault or fault
        step = steps[fault.step]
        says_all = fault.kind in ("value", "choice")
        step.sentence = (
            fault.sentence if says_all else f"{step.sentence} {fault.sentence}"
        )
    if setting.rules and setting.numbers:
        _complete_tree(setting.rules, root)
    name = narration.name_of(root.opener)
    drawn = root.position is not None or root.grid is not None
    story = Story(
        name,
        f"{name} on {shorten(root.text, 80)}"
        if drawn and setting.players
        else root.text,
        "numbers" if setting.numbers else "boards" if setting.has_board else "calls",
        root,
        steps,
        faults,
        notice=_notice(reading, len(steps)),
        result=reading.trace.result,
    )
    if reading.view and not reading.by_name:
        story.view = "fixed" if reading.view.player else "mover"
    return story


def _steps(reading: Reading) -> list[Step]:
    listings: dict[events.Routine, Lines] = {}
    lines_of: dict[events.Call, Lines] = {}
    calls: dict[events.Call, StoryCall] = {}
    latest: dict[events.Call, events.Event] = {}
    steps: list[Step] = []
    for event in reading.trace.steps:
        call = event.call
        if not (visit := reading.visit_of.get(call)):
            continue
        if call not in calls:
            if call.routine not in listings:
                listings[call.routine] = Lines(reading, call)
            lines_of[call] = listings[call.routine]
            calls[call] = StoryCall(lines_of[call].code, visit)
            if call.caller:
                calls[call].caller = calls[call.caller]
                calls[call].caller_scope = lines_of[call.caller].scope(
                    call.caller, call.caller_variables
                )
        lines = lines_of[call]
        scope = lines.scope(call, event.variables)
        settles = event.kind == "return" and call is (
            visit.call if visit.parent else visit.opener
        )
        opens = event.kind == "call" and call is visit.opener
        if opens:
            visit.entered = len(steps)
        if settles:
            visit.left = len(steps)
            words = (
                narration.returned(reading, visit, scope.window),
                narration.question(visit),
            )
        else:
            words = _words(reading, lines, event, latest.get(call), scope)
        latest[call] = event
        line = event.line - call.code.co_firstlineno
        coarse = opens or settles or event.kind == "error"
        steps.append(Step(event.kind, calls[call], line, scope, coarse, *words))
    return steps


def _words(
    reading: Reading,
    lines: Lines,
    event: events.Event,
    previous: events.Event | None,
    scope: Scope,
) -> tuple[str, str]:
    call = event.call
    line = line_number(call.code, event.line)
    if event.kind == "call":
        return narration.called(reading, call, scope.window)
    if event.error is not None:
        error = narration.error_words(event.error)
        words = f"Line {line} of {call.code.co_name} raises {error}"
        return words, words
    if event.kind == "return" and call.answer:
        name = narration.name_of(call)
        return f"{name} returns {call.answer.text}.", f"What does {name} return?"
    return lines.ran(event, previous), f"Line {line} is next."


def _complete_tree(rules: GameInfo, root: StoryNode) -> None:
    """Add the nodes of a textbook tree that the search never reached."""
    room = MOST_UNSEEN
    for node in root.walk():
        tree: Any = node.position
        if tree is None:
            continue
        moves = attempt(rules.moves, tree)
        node.move_name = tree.name or ""
        node.leaf = "" if moves else "?" if rules.is_unknown(tree) else show(tree.leaf)
        tried = [child.move for child in node.children]
        if None in tried:
            continue
        chances = attempt(rules.chances, tree) or {}
        node.chance = bool(chances)
        for move in [move for move in moves or () if move not in tried][:room]:
            room -= 1
            after = tree.play(move)
            unseen = StoryNode(node, position=after, text=str(after), move=move)
            unseen.player, unseen.probability = rules.mover(after), chances.get(move)
            unseen.passed_over = node.left if node.visited else node.passed_over
            node.children.append(unseen)
        node.children.sort(key=lambda child: child.move)


def _notice(reading: Reading, steps: int) -> str:
    """Why the run ends early, if it does."""
    trace, root = reading.trace, reading.root
    if trace.stopped == "depth":
        return (
            f"Stopped with {DEEPEST} calls in progress. "
            "Does every call come closer to a case that returns without calling?"
        )
    if trace.stopped == "work":
        return (
            "Stopped unfinished: too many lines ran between the steps shown. "
            "Is there a loop that never ends? If not, raise the limit."
        )
    if trace.stopped:
        notice = f"Stopped unfinished after {count(steps, 'step')}, at the limit."
        if not root.children or not reading.setting.players:
            return notice
        advice = advice_on_size(root.state, len(reading.visits))
        depth = ", or lookahead with a depth" if reading.setting.rules else ""
        return f"{notice}{advice} Try a later position{depth}."
    if trace.error:
        return (
            f"These are the steps up to an error. {narration.error_words(trace.error)}"
        )
    return ""
