"""Still drawings of trees, folded where they will not fit."""

from functools import cache
from textwrap import wrap
from typing import NamedTuple

from oandx.course.drawing.layout import tidy
from oandx.course.drawing.picture import Picture
from oandx.course.drawing.scene import MUTED, RED, Placed, Scene, Text, text_width
from oandx.course.drawing.tree_parts import Twig as Twig
from oandx.course.drawing.tree_parts import arrival_tag, edge_shape, move_tag, ring
from oandx.course.drawing.tree_plan import (
    Spot,
    folded_note,
    heading,
    heading_corner,
    heading_scene,
    label_block,
    measure,
    plan,
)

WIDEST = 1250  # Any wider, and a notebook would shrink the boards past reading.
WIDEST_NUMBERS = 1500
MOST_LEVELS = 10


class Drawing(NamedTuple):
    scene: Scene
    spots: dict[Twig, Spot]


def folded(root: Twig, width: float = 0) -> dict[Twig, list[Twig]]:
    """The children to show: whole levels while they fit, then the lines that matter."""
    shown: dict[Twig, list[Twig]] = {}
    width = width or (WIDEST_NUMBERS if root.symbolic else WIDEST)

    @cache
    def room(twig: Twig, whole: bool) -> tuple[float, float]:
        return measure(twig, False, [] if whole else folded_note(twig, [])).reach

    def unfold(families: dict[Twig, list[Twig]]) -> bool:
        if max(map(len, families.values()), default=0) > width / 30:
            return False
        trial = shown | families

        def reach(twig: Twig) -> tuple[float, float]:
            return room(twig, len(trial.get(twig, [])) == len(twig.children))

        across = tidy(root, lambda twig: trial.get(twig, []), reach, 6)
        if max(x + reach(twig)[1] for twig, x in across.items()) > width - 70:
            return False
        shown.update(families)
        return True

    levels = [[root]]
    while len(levels) < MOST_LEVELS:
        below = [child for twig in levels[-1] for child in twig.children]
        if not 0 < len(below) <= width / 30:
            break
        levels.append(below)
    # Deepest first, since a level of folded nodes can be wider than what it hides.
    for depth in range(len(levels) - 1, 0, -1):
        if unfold({twig: twig.children for level in levels[:depth] for twig in level}):
            break
    if root not in shown:
        ranked = sorted(root.children, key=lambda t: (not t.best, -t.weight))
        for n in range(min(len(ranked), int(width / 30)), 0, -1):
            shown[root] = [twig for twig in root.children if twig in ranked[:n]]
            if unfold({}):
                break

    everyone = root.descendants()
    parents = {child: twig for twig in (root, *everyone) for child in twig.children}
    kept = [twig for twig in everyone if twig.keep][:3]
    for end in [*kept, *[twig for twig in everyone if twig.best][-1:]]:
        path = [end]
        while path[0] is not root:
            path.insert(0, parents[path[0]])
        for twig, child in zip(path[: MOST_LEVELS - 1], path[1:], strict=False):
            known = shown.get(twig, [])
            if child in known or unfold({twig: twig.children}):
                continue
            some = {twig: [c for c in twig.children if c is child or c in known]}
            if end in kept[:1]:
                shown.update(some)
            elif not unfold(some):
                break
    return shown


def legend(twigs: list[Twig], view: str, thick: str, folds: bool) -> list[str]:
    """A sentence for each convention that these nodes use."""
    dice = any(twig.chance and twig.symbolic for twig in twigs)
    needed = {
        view: bool(view),
        f"The thick line {thick}.": any(twig.best for twig in twigs),
        "↑\xa0shows a value on its way up, negated.": any(
            twig.arrives for twig in twigs
        ),
        "≈\xa0marks a guess.": any(twig.guess and twig.labels for twig in twigs),
        "Under a circle, chance picks a branch with the probability shown.": dice,
        "A circle’s value is for whoever moves next.": dice and "move there" in view,
        "Dashed branches are never looked at.": any(twig.unseen for twig in twigs),
        "“Below” counts nodes folded away.": folds,
    }
    return [sentence for sentence, used in needed.items() if used]


def add_legend(scene: Scene, sentences: list[str]) -> None:
    for row in wrap(" ".join(sentences), max(50, int(scene.width / 7.6))):
        scene.add(Text(8, scene.height + 8, row, 13, MUTED, "start"))
        scene.height += 19
        scene.width = max(scene.width, text_width(row, 13) + 16)


def tree_drawing(
    root: Twig, *, view: str = "", thick: str = "is best play", fold: bool = True
) -> Drawing:
    """Draw the tree. `view` says whose the values are."""
    shown = (
        folded(root) if fold else {t: t.children for t in (root, *root.descendants())}
    )
    # Where there is room, values go beside the boards, which leaves the tree less tall.
    made = plan(root, shown, True, least_width=700)
    if made.width > 960:
        made = plan(root, shown, False, least_width=700)
    scene = Scene(made.width, made.height)
    for level in made.levels:
        words = heading_scene(heading(level))
        scene.add(Placed(words, *heading_corner(made.spots[level[0]], words)))
    for twig, spot in sorted(made.spots.items(), key=lambda item: item[0].best):
        if spot.edge:
            scene.add(
                edge_shape(
                    spot.edge, best=twig.best, unseen=twig.unseen, weight=twig.weight
                )
            )
    for twig, spot in made.spots.items():
        label = label_block(twig, spot.beside, folded_note(twig, shown.get(twig, [])))
        scene.add(
            Placed(twig.body, *spot.node[:2]),
            Placed(move_tag(twig), *spot.move[:2]),
            Placed(arrival_tag(twig), *spot.arrival[:2]),
            Placed(label, *spot.corner_for(label)),
        )
    faulty = [(twig, spot) for twig, spot in made.spots.items() if twig.fault]
    scene.add(*(Placed(ring(twig, RED), *spot.node[:2]) for twig, spot in faulty))
    folds = len(made.spots) <= len(root.descendants())
    add_legend(scene, legend(list(made.spots), view, thick, folds))
    return Drawing(scene, made.spots)


def tree_scene(root: Twig, *, view: str = "", thick: str = "is best play") -> Scene:
    return tree_drawing(root, view=view, thick=thick).scene


class TreePicture(Picture):
    def __init__(self, root: Twig, alt: str, view: str, thick: str) -> None:
        super().__init__(tree_scene(root, view=view, thick=thick), alt, detailed=True)
        self._twigs = [root, *root.descendants()]
        self._words = alt, view, thick


def steadied(pages: list[TreePicture]) -> list[TreePicture]:
    """Pages that label one tree in different ways, redrawn so that nothing moves."""
    for alike in zip(*(page._twigs for page in pages), strict=True):
        for twig in alike:
            twig.alike = list(alike)
    pages = [TreePicture(page._twigs[0], *page._words) for page in pages]
    scenes = [page._scene for page in pages]
    size = max(s.width for s in scenes), max(s.height for s in scenes)
    for scene in scenes:
        scene.width, scene.height = size
    return pages
