"""The conventions of the searches that the lessons teach."""

from dataclasses import fields, replace
from math import inf
from types import CodeType

from oandx.course.stepper.call_tree import Call, Trace
from oandx.course.stepper.convention import UNTOLD, Convention
from oandx.course.stepper.search_tree import attempt, numbers_given
from oandx.search import (
    alphabeta,
    alphabeta_minmax,
    deepening,
    expectiminimax,
    lookahead,
    minmax,
    move_ordering,
    negamax,
    string_outcomes,
    transposition_table,
)
from oandx.support.game_info import GameInfo

_PLAIN = Convention(
    returns="value", below="value", view="mover", exact=True, window=False, depth=inf
)
_PRUNED = replace(_PLAIN, window=("alpha", "beta"))
_BY_NAME = Convention(returns="winner", below="winner", window=False, depth=inf)
_CONVENTIONS = {
    string_outcomes.evaluate: _BY_NAME,
    string_outcomes.do_ai_turn: replace(_BY_NAME, returns="board"),
    negamax.negamax: _PLAIN,
    negamax.choose_move: Convention(returns="move", below="value", view="mover"),
    minmax.minmax: _PLAIN,
    lookahead.lookahead: _PLAIN,
    alphabeta.alphabeta: _PRUNED,
    alphabeta_minmax.alphabeta_minmax: _PRUNED,
    move_ordering.ordered_alphabeta: _PRUNED,
    deepening.timed_alphabeta: _PRUNED,
    transposition_table.table_negamax: _PLAIN,
    transposition_table.table_alphabeta: _PRUNED,
    transposition_table.symmetric_alphabeta: _PRUNED,
    expectiminimax.expectiminimax: _PLAIN,
}


def _compiled(code: CodeType) -> object:
    """Equal for a search and for the copy of it in a lesson's cell."""
    return code.co_name, code.co_code, code.co_consts, code.co_names, code.co_varnames


def _convention_of(call: Call) -> Convention:
    compiled = _compiled(call.code)
    same = (c for f, c in _CONVENTIONS.items() if _compiled(f.__code__) == compiled)
    if (found := next(same, UNTOLD)) is UNTOLD:
        return found
    if "depth" in call.arguments:
        found = replace(found, depth=numbers_given(call).get("depth"))
    if flag := call.arguments.get("maximising"):
        found = replace(found, view=attempt(_maximiser, call, bool(flag.value)))
    return found


def _maximiser(call: Call, maximising: bool) -> str | None:
    game = GameInfo(call.before["position",].thing)
    return game.players[0 if maximising else 1]


def with_taught(trace: Trace, told: Convention) -> Convention:
    """What was told, and for the rest what is known of a taught search."""
    known = _convention_of(trace.root)
    searches = {
        call.code: call for call in trace.calls if call.routine in trace.recursive
    }
    if known is UNTOLD and len(searches) == 1:  # Someone else's function may use one.
        inner = _convention_of(*searches.values())
        if inner.view == "mover":
            known = Convention(below=inner.below, window=inner.window)
            known = known if told.view else replace(known, view="mover")
    said = {f.name: getattr(told, f.name) for f in fields(told)}
    return replace(
        known, **{n: value for n, value in said.items() if value is not None}
    )
