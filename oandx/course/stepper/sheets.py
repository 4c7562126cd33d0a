"""A story's tree, painted as marks on sheets."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from oandx.course.drawing import tree_parts as parts
from oandx.course.drawing.layout import tidy
from oandx.course.drawing.scene import (
    BLUE,
    GREEN,
    MUTED,
    RED,
    Circle,
    Lines,
    Scene,
    Text,
    line,
    text_width,
)
from oandx.course.drawing.tree_plan import (
    RESERVED_SIZE,
    Plan,
    Spot,
    folded_note,
    heading,
    heading_corner,
    heading_scene,
)
from oandx.course.stepper.marks import (
    ALWAYS,
    CURRENT,
    EDGE,
    FAULT,
    LIT_EDGE,
    NODE,
    WORDS,
    Mark,
    Sheet,
    Span,
)
from oandx.course.stepper.story import NEVER, Story, StoryNode
from oandx.course.stepper.twigs import finished_twigs
from oandx.course.words import number


def _edge(layer: int, shape: Lines, span: Span, secret: int = 0) -> Mark:
    """Measured from its own start, an edge is often the same picture as another."""
    (x, y), *_ = run = shape.runs[0]
    points = ((a - x, b - y) for a, b in run)
    moved = line(*points, stroke=shape.stroke, width=shape.width, dashed=shape.dashed)
    return Mark(layer, Scene(0, 0, [moved]), (x, y), span, secret)


class Painter:
    """Makes the sheets of one story."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.twigs = finished_twigs(story)
        self._current: dict[StoryNode, list[Span]] = defaultdict(list)
        self._windows: dict[StoryNode, dict[int, list[str]]] = defaultdict(dict)
        last = len(story.steps) - (story.root.left != NEVER)
        for node, run in groupby(range(last), lambda n: story.steps[n].node):
            steps = list(run)
            self._current[node].append((steps[0], steps[-1] + 1))
        equals = " = " if len(self.twigs) < 30 else "="
        latest: dict[StoryNode, tuple[float, float]] = {}
        for n, step in enumerate(story.steps):
            node, window = step.node, step.scope.window
            if (
                window
                and not node.leaf
                and n < node.left
                and latest.get(node) != window
            ):
                latest[node] = window
                ends = (number(end, signed=False) for end in window)
                rows = [
                    name + equals + end for name, end in zip("αβ", ends, strict=True)
                ]
                self._windows[node][n] = rows
                twig = self.twigs[node]
                pairs = zip(rows, twig.reserve or rows, strict=True)
                twig.reserve = [
                    max(pair, key=lambda row: text_width(row, 1)) for pair in pairs
                ]

    def whole(self, made: Plan, span: Span = ALWAYS) -> Sheet:
        """Every node of the plan, each appearing when the search reaches it."""
        sheet = self._blank(made, span)
        nodes = {twig: node for node, twig in self.twigs.items()}
        for level in made.levels:
            first = min(self._appears(nodes[twig]) for twig in level)
            sheet.add(
                self._heading(heading(level), made.spots[level[0]]), [(first, NEVER)]
            )
        for twig, spot in made.spots.items():
            fold = folded_note(twig, [c for c in twig.children if c in made.spots])
            for mark in self._marks(nodes[twig], spot, fold, 0):
                sheet.add(mark, [span])
        return sheet

    def following(self, made: Plan, per_row: int, span: Span) -> Sheet:
        """Only the calls in progress and their children, `per_row` at a time."""
        sheet = self._blank(made, span)
        root = self.story.root
        rows: list[tuple[list[StoryNode], list[Span], list[str]]] = [
            ([root], [span], [])
        ]
        for parent in self.twigs:
            family = parent.children
            pages = [family[n : n + per_row] for n in range(0, len(family), per_row)]
            turns = [min(node.entered for node in page) for page in pages[1:]]
            turns = [min(turn, parent.left) for turn in [parent.entered, *turns, NEVER]]
            # When a call returns, the child that gave its value matters most.
            reached = [node for node in family if node.visited]
            final = parent.best or (reached or family or [parent])[-1]
            for n, (page, shown) in enumerate(
                zip(pages, pairwise(turns), strict=False)
            ):
                spans = [shown] + [(parent.left, parent.left + 1)] * (final in page)
                spans = [(start, min(end, span[1])) for start, end in spans]
                rows.append((page, spans, [f"{n * per_row} earlier"] * bool(n)))
        for page, spans, earlier in rows:
            twigs = [self.twigs[node] for node in page]
            words = self._heading(heading(twigs) + earlier, made.spots[twigs[0]])
            sheet.add(
                words._replace(span=(min(map(self._appears, page)), NEVER)), spans
            )
            for node, twig in zip(page, twigs, strict=True):
                fold = folded_note(twig, [])
                for mark in self._marks(node, made.spots[twig], fold, node.left + 1):
                    sheet.add(mark, spans)
        return sheet

    def dots(self) -> Sheet:
        """The shape of a tree that is too big to label."""
        across = tidy(self.story.root, lambda node: node.children)
        depth = {self.story.root: 0}
        for node in across:
            depth |= dict.fromkeys(node.children, depth[node] + 1)
        sheet = Sheet(720, 480, 360, parts.VALUE_SIZE)
        wide, deep = max(across.values()) + 0.5, max(1, *depth.values())
        at = {
            n: (10 + 700 * x / wide, 12 + 456 * depth[n] / deep)
            for n, x in across.items()
        }
        dot = Scene(0, 0, [Circle(0, 0, 6, fill=BLUE)])
        for node, point in at.items():
            if node.parent:
                edge = line(at[node.parent], point, stroke=MUTED, width=0.7)
                sheet.add(_edge(EDGE, edge, (node.entered, NEVER)), [ALWAYS])
            sheet.add(Mark(CURRENT, dot, point, ALWAYS), self._current[node])
        return sheet

    def _blank(self, made: Plan, span: Span) -> Sheet:
        spot = made.spots[made.levels[0][0]]
        x, _, width, _ = spot.node
        return Sheet(
            made.width, made.height, x + width / 2, parts.value_size(spot.beside), span
        )

    def _appears(self, node: StoryNode) -> int:
        """A textbook tree is there from the start, and any other grows."""
        return 0 if self.story.kind == "numbers" else node.entered

    def _heading(self, rows: list[str], spot: Spot) -> Mark:
        words = heading_scene(rows)
        return Mark(WORDS, words, heading_corner(spot, words), ALWAYS)

    def _marks(
        self, node: StoryNode, spot: Spot, fold: list[str], folds_at: int
    ) -> Iterator[Mark]:
        twig, corner, appears = self.twigs[node], spot.node[:2], self._appears(node)
        seen, unseen = (appears, node.passed_over), (node.passed_over, NEVER)
        returned = (node.left, NEVER)
        if parent := node.parent:
            yield _edge(EDGE, parts.edge_shape(spot.edge), seen)
            yield _edge(EDGE, parts.edge_shape(spot.edge, unseen=True), unseen)
            lit = line(*spot.edge, stroke=BLUE, width=3)
            yield _edge(LIT_EDGE, lit, (node.entered, node.left + 1))
            if parent.best is node:
                end = self.story.root.left if twig.best else NEVER
                for width, start in (2.5, parent.left), (5, end):
                    best = line(*spot.edge, stroke=GREEN, width=width)
                    yield _edge(LIT_EDGE, best, (start, NEVER), start + 1)
        faulted = node.fault.step if node.fault else NEVER
        if twig.symbolic:
            yield Mark(NODE, parts.symbol(twig, unseen=False), corner, seen)
            yield Mark(NODE, twig.body, corner, unseen)
            current = parts.symbol(twig, current=True)
        else:
            yield Mark(NODE, twig.body, corner, seen)
            current = parts.ring(twig, BLUE)
        for span in self._current[node]:
            yield Mark(CURRENT, current, corner, span)
        yield Mark(FAULT, parts.ring(twig, RED), corner, (faulted, NEVER))
        yield Mark(WORDS, parts.move_tag(twig), spot.move[:2], (appears, NEVER))
        yield Mark(
            WORDS, parts.arrival_tag(twig), spot.arrival[:2], returned, node.left + 1
        )

        yield from self._labels(node, spot, fold, folds_at)

    def _labels(
        self, node: StoryNode, spot: Spot, fold: list[str], folds_at: int
    ) -> Iterator[Mark]:
        """What is written by the node: its window, and in the end its value."""
        twig, appears = self.twigs[node], self._appears(node)
        faulted = node.fault.step if node.fault else NEVER
        windows = self._windows[node]
        changes = {appears, node.left, faulted, NEVER, *windows}
        if fold:
            changes.add(min(NEVER, max(appears, folds_at)))
        for start, end in pairwise(sorted(changes)):
            notes = fold * (start >= folds_at)
            if start >= node.left:
                secret = node.left + 1
                told = parts.value_rows(twig, twig.labels, spot.beside)
                asked = [
                    Text(0, 0, "?", parts.value_size(spot.beside), bold=True)
                ] * bool(told)
                notes = twig.notes + notes
            else:
                secret = max((n for n in windows if n <= start), default=0)
                rows = windows.get(secret, [])
                told = [Text(0, 0, r, RESERVED_SIZE, BLUE, bold=True) for r in rows]
                asked = []
            rest = parts.small_rows(notes) + parts.fault_rows(twig) * (start >= faulted)
            for texts, key in [(told, secret), (asked, -secret)][: 1 + bool(secret)]:
                block = parts.words_block(texts + rest, not spot.beside)
                yield Mark(WORDS, block, spot.corner_for(block), (start, end), key)
