"""Whose the values are, and whether a line wins: the conventions that fit the run."""

from dataclasses import replace
from itertools import product

from oandx.course.stepper.convention import Convention
from oandx.course.stepper.convention_fit import ValueCheck
from oandx.course.stepper.search_tree import SearchNode, SearchTree
from oandx.course.stepper.whose_values import JUST_MOVED, MOVER


def told_view(tree: SearchTree) -> str | None:
    """The view that was told, with any player under the tree's own name for them."""
    view, root = tree.told.view, tree.root
    general = (MOVER.name, JUST_MOVED.name)
    if view is None or view in (*general, "max") and not tree.players:
        return None
    if view in general:
        return str(view)
    for player in tree.players:
        if player.lower() in (str(view).lower(), f"player {view}"):
            return player
    if tree.game and (called := tree.game.player_called(view)):
        return called
    if view == "max":
        return root.player or None
    names = "".join(f', "{player}"' for player in tree.players)
    advice = ' If the board holds numbers, add marks={"X": 1, "O": -1} or similar.'
    raise ValueError(
        f'view cannot be {view!r}. Use one of "mover", "max"{names}.'
        + ("" if tree.game else advice)
    )


def conventions_that_fit(tree: SearchTree, known: Convention) -> list[Convention]:
    """Those that explain it with the fewest kinds of mistake, the likeliest first."""
    if len(tree.players) != 2 or not all(n.player for n in tree.nodes if n.sight):
        return []
    if known.returns == "value" and known.view and not tree.recurses and tree.nodes[1:]:
        # It is told to give a value, but its helpers may take another view.
        theirs = conventions_that_fit(tree, replace(known, view=None, exact=None))
        return [each for each in theirs if each.view == known.view] or theirs
    views = [MOVER.name, *tree.players, JUST_MOVED.name]
    if known.below == "winner":  # Where a line may lose, it may name the loser.
        views = list(tree.players if known.misere is None else tree.players[:1])
    elif known.view is not None:
        views = [str(known.view)]
    ways = [False, True] if known.misere is None else [known.misere]
    checks = [
        ValueCheck(tree, replace(known, view=view, misere=misere))
        for misere, view in product(ways, views)
    ]
    if len(checks) == 1:
        return [checks[0].convention]
    slips = {check: _slips(check) for check in checks}
    if not checks[0].unchanged:  # Only the finished games can tell.
        signed = (c for c in checks if not c.has_own_scale and not slips[c][0])
        checks = [
            c for c in signed if not slips[c][1] or any(n.outcome for n in c.endings)
        ]
    fewest = min((sum(map(bool, slips[check])) for check in checks), default=2)
    if fewest == 2 and known.view is None:
        return []
    wrong = {
        check: slips[check][0] | slips[check][1]
        for check in checks
        if sum(map(bool, slips[check])) == fewest
    }
    best = [c for c in wrong if not any(other < wrong[c] for other in wrong.values())]
    rivals = [c for c in checks if not slips[c][0] and _is_common_slip(c, best)]
    return [
        check.convention
        for check in sorted(
            dict.fromkeys(best + rivals),
            key=lambda c: (_is_rare(c), not c.both_choose, *map(len, slips[c])),
        )
    ]


def _slips(check: ValueCheck) -> tuple[set[SearchNode], set[SearchNode]]:
    """The endings that are scored wrongly, and the choices that are made wrongly."""
    endings = (node for node in check.endings if not check.guesses_beside(node))
    return (
        set(filter(check.is_misscored, endings)),
        set(filter(check.is_miscombined, check.tree.nodes)),
    )


def _is_rare(check: ValueCheck) -> bool:
    return bool(check.convention.misere) or check.view == JUST_MOVED


def _is_common_slip(check: ValueCheck, best: list[ValueCheck]) -> bool:
    """Could it have been written for this convention, though another fits better?

    Without its minus sign, negamax can look right for one player. With both players
    taking the largest, min-max can look right for a game in which a line loses.
    """
    if _is_rare(check) or check.has_own_scale:
        return False
    if all(map(_is_rare, best)):
        return not any(each.both_choose for each in best)
    return check.view == MOVER and not any(
        score == min(node.below) < max(node.below)
        for node, score in check.tree.choosers
    )
