"""From a trace to a story: read it, judge it, and put each step into words."""

from collections import defaultdict
from typing import Any

from oandx.course.stepper.call_tree import Call, Event, Routine, Trace
from oandx.course.stepper.convention import Convention
from oandx.course.stepper.footnotes import hint, notice
from oandx.course.stepper.gc_pause import collector_paused
from oandx.course.stepper.infer import infer
from oandx.course.stepper.judge import agreed_faults
from oandx.course.stepper.line_sentences import LineSentences
from oandx.course.stepper.listing import line_words, name_of
from oandx.course.stepper.node_values import settle
from oandx.course.stepper.search_tree import SearchTree, attempt
from oandx.course.stepper.sentences import Sentences, error_words, question
from oandx.course.stepper.story import Step, Story, StoryCall, StoryNode
from oandx.course.stepper.variable_text import show
from oandx.course.stepper.whose_values import JUST_MOVED, view_of
from oandx.course.words import capital, shorten
from oandx.support.game_info import GameInfo

_MOST_UNSEEN = 400


@collector_paused()
def narrate(trace: Trace, told: Convention) -> Story:
    tree, convention, candidates = infer(trace, told)
    root = tree.root
    settle(tree, convention)
    steps = _steps(tree, convention)
    faults = agreed_faults(tree, convention, candidates)
    for fault in faults:
        fault.node.fault = fault.node.fault or fault
        step = steps[fault.step]
        start = "" if step.kind == "return" and fault.kind != "undo" else step.sentence
        step.sentence = f"{start} {fault.sentence}".lstrip()
    name, drawn = name_of(root.opener), root.position is not None or root.grid
    story = Story(
        name,
        f"{name} on {shorten(root.text, 80)}" if drawn and tree.players else root.text,
        "numbers" if tree.numbers else "boards" if tree.has_board else "calls",
        root,
        steps,
        faults,
        notice=notice(tree),
        hint=hint(tree, convention),
        result=trace.result,
    )
    view = view_of(convention)
    if view and view != JUST_MOVED and convention.below != "winner":
        story.view = "fixed" if view.is_fixed else "mover"
    if tree.game and tree.numbers:
        _complete_tree(tree.game, root)
    return story


def _steps(tree: SearchTree, convention: Convention) -> list[Step]:
    calls_of: dict[Routine, list[Call]] = defaultdict(list)
    for call in tree.node_of:
        calls_of[call.routine].append(call)
    lines_of: dict[Call, LineSentences] = {}
    for calls in calls_of.values():
        lines_of |= dict.fromkeys(calls, LineSentences(tree, convention, calls))
    shown: dict[Call, StoryCall] = {}
    for call, node in tree.node_of.items():
        shown[call] = StoryCall(lines_of[call].listing, node)
        if caller := tree.trace.caller_of.get(call):
            shown[call].caller = shown[caller]
            scope = lines_of[caller].scope(caller, call.caller_variables)
            shown[call].caller_scope = scope

    sentences, steps = Sentences(tree, convention), list[Step]()
    latest: dict[Call, Event] = {}
    for n, (call, event) in enumerate(tree.steps):
        node, lines = tree.node_of[call], lines_of[call]
        scope = lines.scope(call, event.variables)
        line = event.line - call.code.co_firstlineno
        if event.kind == "line":
            words = lines.ran(call, latest[call], event, n), f"Line {line + 1} is next."
        elif event.kind == "call":
            words = sentences.call(call, scope.window)
        elif n == node.left:
            words = sentences.returned(node, scope.window), question(node)
        else:
            words = _other_words(call, event)
        latest[call] = event
        coarse = n in (node.entered, node.left) or event.kind == "error"
        steps.append(Step(event.kind, shown[call], line, scope, coarse, *words))
    return steps


def _other_words(call: Call, event: Event) -> tuple[str, str]:
    """For an error, or a helper's return."""
    if event.error is not None:
        line = capital(line_words(call.code, event.line))
        words = f"{line} raises {error_words(event.error)}"
        return words, words
    assert call.answer
    name = name_of(call)
    return f"{name} returns {call.answer.text}.", f"What does {name} return?"


def _complete_tree(game: GameInfo, root: StoryNode) -> None:
    """Add the nodes of a textbook tree that the search never reached."""
    room = _MOST_UNSEEN
    for node in root.walk():
        tree: Any = node.position
        if tree is None:
            continue
        moves = attempt(game.moves, tree)
        node.move_name = tree.name or ""
        node.leaf = "" if moves else "?" if game.is_unknown(tree) else show(tree.leaf)
        tried = [child.move for child in node.children]
        if None in tried:
            continue
        chances = attempt(game.chances, tree) or {}
        node.chance = bool(chances)
        for move in [move for move in moves or () if move not in tried][:room]:
            room -= 1
            after = tree.play(move)
            unseen = StoryNode(node, position=after, text=str(after), move=move)
            unseen.player, unseen.probability = game.mover(after), chances.get(move)
            unseen.passed_over = node.left if node.visited else node.passed_over
            node.children.append(unseen)
        node.children.sort(key=lambda child: child.move)
