"""Drawn trees, still and at each step: nothing covered, and nothing misleading."""

from fractions import Fraction
from functools import reduce
from itertools import combinations
from random import Random

import networkx as nx
import pytest
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextToPath
from test_own_games import TakeAway, source, words

from oandx import (
    Chess,
    Draughts,
    Go,
    OandX,
    Tree,
    alphabeta,
    alphabeta_minmax,
    draw,
    evaluate,
    expectiminimax,
    flipbook,
    game_tree,
    lookahead,
    minmax,
    negamax,
    watch,
)
from oandx.course.drawing.boards import board_scene
from oandx.course.drawing.boards.go import territory
from oandx.course.drawing.scene import (
    BLUE,
    GREEN,
    INK,
    Lines,
    Placed,
    Text,
    text_width,
)
from oandx.course.stepper.step_data import Frames
from oandx.course.words import likelihood
from oandx.search.transposition_table import table_negamax

RAGGED = "[[[[3,-5],[7,-12,4]],[[-2,9],6]],[[[-8,-1],[2,0]],[5,[11,-4]]],-10]"
SMALL = OandX.parse("..X/XOO/.OX")


def played(position, *moves):
    return reduce(lambda now, move: now.play(move), moves, position)


def shapes(scene, x=0, y=0):
    """Every shape with its offset, and each shrunken board as one shape."""
    for shape in scene.shapes:
        if isinstance(shape, Placed) and shape.scale == 1:
            yield from shapes(shape.scene, x + shape.x, y + shape.y)
        else:
            yield shape, x, y


def boxes(scene):
    """The ink of every label, board and triangle."""
    for shape, x, y in shapes(scene):
        if isinstance(shape, Text):
            width = text_width(shape.text, shape.size, shape.bold)
            left = x + shape.x - width / 2 * (shape.anchor == "middle")
            yield left, y + shape.y - shape.size / 2, width, shape.size, shape.text
        elif isinstance(shape, Placed):
            board = shape.scene
            yield x, y, board.width * shape.scale, board.height * shape.scale, "a board"
        elif isinstance(shape, Lines) and shape.fill != "none" and shape.stroke != BLUE:
            yield x, y, 36, 32, "a triangle"


def assert_nothing_is_covered(scene):
    found = set(boxes(scene))  # The current leaf is drawn again, lit.
    for x, y, w, h, name in found:
        assert 0 <= x <= scene.width - w and 0 <= y <= scene.height - h, name
    for (x, y, w, h, one), (a, b, c, d, other) in combinations(found, 2):
        apart = x + w <= a or a + c <= x or y + h <= b or b + d <= y
        assert apart, (one, other)


def random_tree(rng, depth):
    if not depth or rng.random() < 0.15:
        return rng.choice([rng.randint(-20, 20), rng.randint(-9999, 9999), -0.125])
    return [random_tree(rng, depth - 1) for _ in range(rng.choice([1, 2, 2, 3, 5]))]


def random_searches():
    rng = Random(1)
    yield alphabeta_minmax, Tree.parse(RAGGED)
    for _ in range(14):
        tree = [random_tree(rng, rng.randint(0, 3)) for _ in range(rng.randint(2, 4))]
        yield rng.choice([alphabeta, alphabeta_minmax]), Tree.parse(tree)
    for empty in (3, 4, 4, 5):
        board = OandX()
        while len(board.moves()) != empty:
            board = board.play(rng.choice(board.moves())) if board.moves() else OandX()
        yield alphabeta, board
    yield lookahead, Draughts(), 2, Draughts.piece_count


def test_no_label_covers_another_at_any_step_or_in_any_arrangement():
    rng = Random(2)
    for search, position, *more in random_searches():
        story = watch(search, position, *more)._story
        for timed in Frames(story).scenes:
            steps = range(timed.span[0], min(timed.span[1], len(story.steps)))
            for step in [steps[-1], *rng.choices(steps, k=5)]:
                for answered in (0, step, step + 1):
                    assert_nothing_is_covered(timed.at(step, answered))
        tree = game_tree(position, *more[:1], heuristic=more[1] if more else None)
        for view in ("mover", "max"):
            assert_nothing_is_covered(draw(tree, values=view)._scene)


@pytest.mark.parametrize("bold", [False, True])
def test_the_guess_at_a_labels_width_covers_a_real_wide_font(bold):
    font = FontProperties(
        family="DejaVu Sans", size=100, weight="bold" if bold else "normal"
    )
    for text in ["−12", "α = −∞", "move 17", "≈ +0.25", "↑≥−1", "for white", '"draw"']:
        real, _, _ = TextToPath().get_text_width_height_descent(text, font, False)
        assert real <= text_width(text, 100, bold) * 1.02, text


def test_every_saved_step_shows_the_current_node_and_its_window():
    story = watch(alphabeta, OandX.parse("XO./.X./O.."))._story
    timed, *_ = Frames(story).scenes
    for n, step in list(enumerate(story.steps[:-1]))[::7]:
        drawn = [shape for shape, _, _ in shapes(timed.at(n))]
        rings = [s for s in drawn if getattr(s, "radius", 0) and s.stroke == BLUE]
        assert len(rings) == 1
        if step.scope.window and n < step.node.left:
            alpha = f"{step.scope.window[0]}".replace("inf", "∞").replace("-", "−")
            assert f"α={alpha}" in [getattr(s, "text", "") for s in drawn]


def test_moves_are_called_moves_and_negamax_changes_each_sign():
    top = words(draw(game_tree(SMALL).subgraph([(), (0,), (1,), (6,)])))
    first = top.index("move 0")
    assert top[first : first + 4] == ["move 0", "↑−1", "+1", "for O"]
    assert not any("↑" in word for word in words(draw(game_tree(SMALL), values="max")))


def test_an_extra_turn_keeps_its_sign_and_can_be_best():
    picture = draw(game_tree(TakeAway(4)).subgraph([(), (1,), (2,)]))
    assert {"black or", "red"} < set(words(picture))
    assert sum(word.startswith("↑") for word in words(picture)[:-2]) == 1
    drawn = (shape for shape, _, _ in shapes(picture._scene))
    (best,) = (shape for shape in drawn if getattr(shape, "stroke", "") == GREEN)
    assert best.runs[0][-1][0] > best.runs[0][0][0]  # Taking two is on the right.


def test_a_guess_is_never_called_best_play_or_a_win():
    tree = game_tree(OandX.parse("X../.O./..."), 1, heuristic=OandX.line_dominance)
    for view in ("mover", "winner"):
        text = " ".join(words(draw(tree, values=view)))
        assert "≈" in text
        assert "optimal play" not in text
        assert '"' not in text


def test_chance_and_unread_leaves_are_drawn():
    dice = Tree.parse("[chance[0.9: 2, 0.1: 3], chance[1, 4, 7]]")
    for picture in draw(dice), watch(expectiminimax, dice)._frames.still(0, False):
        assert {"chance", "0.9", "0.1", "1/3"} < set(words(picture))
    assert "?" in words(draw(Tree.parse("[[3, 5], [2, ?]]")))
    assert [likelihood(p) for p in (Fraction(5, 36), 0.25, 1)] == ["5/36", "0.25", "1"]


def test_a_folded_tree_still_shows_a_position_met_before():
    stepper = watch(table_negamax, OandX.parse("..X/..O/OX."), {})
    last = stepper._frames.still(len(stepper.sentences) - 1, False)
    assert "met before" in words(last)
    assert any(word.endswith(" below") for word in words(last))


def test_a_returned_call_shows_the_child_that_it_chose():
    story = watch(negamax, Tree.parse([[[9, *range(30)]] * 2] * 3))._story
    node = story.root.children[0].children[0]
    texts = words(Frames(story).still(node.left, False))
    assert node.best.leaf == "29" in texts


def test_the_cubes_winning_line_is_straight():
    won = board_scene(played(OandX((4, 4, 4)), 3, 5, 22, 18, 41, 61, 60))
    (cube,) = (shape.scene for shape in won.shapes if isinstance(shape, Placed))
    (stroke,) = (s for s in cube.shapes if getattr(s, "stroke", "") == INK)
    (x, y), *middle, (a, b) = stroke.runs[0]
    assert len(middle) == 2
    for p, q in middle:
        assert (p - x) / (a - x) == pytest.approx((q - y) / (b - y))


@pytest.mark.parametrize(("start", "corner"), [(Chess(), "a1"), (Draughts(), "29")])
def test_a_board_turns_round_and_a_thumbnail_points_along_the_move(start, corner):
    upright, turned = (board_scene(start, bottom=s).targets for s in ("white", "black"))
    assert upright[corner][1] == max(box[1] for box in upright.values())
    assert turned[corner][:2] == (max(box[0] for box in turned.values()), 1)
    small = board_scene(start.play(start.moves()[0]), compact=True)
    assert any(getattr(shape, "fill", "") == BLUE for shape in small.shapes)


def test_the_territory_drawn_adds_up_to_the_score():
    rng = Random(3)
    for _ in range(30):
        position = Go(5, 0.5)
        for _ in range(rng.randrange(22)):
            position = position.play(rng.choice(position.moves()[:-1]))
        owned = [*position.cells, *territory(position.cells, 5).values()]
        assert (owned.count("b"), owned.count("w") + 0.5) == position.score()
    over = played(Go(3, 0.5), 4, "pass", "pass")
    assert "Black: 1 stone + 8 territory = 9" in words(draw(over))


def test_a_tree_keeps_still_while_a_flipbook_fills_in_its_values():
    tree = game_tree(SMALL)
    book = flipbook([draw(tree, values=view) for view in (None, "winner", "mover")])
    places = [
        sorted(box for box in boxes(page._scene) if box[-1] == "a board")
        for page in book._pages
    ]
    assert len(places[0]) == len(tree)
    assert places[0] == places[1] == places[2]


def test_a_textbook_tree_is_whole_at_32_leaves_and_folded_to_fit_beyond():
    leaves = [n - 9 for n in range(32)]
    shown = words(draw(game_tree(Tree.parse(leaves, branching=2))))
    assert {str(leaf).replace("-", "−") for leaf in leaves} < set(shown)
    assert draw(Tree.parse(leaves * 8, branching=2))._scene.width < 1600


@pytest.mark.parametrize(("how_many", "branching"), [(27, 3), (36, 6), (32, 2)])
def test_an_exam_tree_shows_every_leaf_however_wide_its_numbers(how_many, branching):
    leaves = Random(how_many).sample(range(-999, -9), how_many)
    tree = Tree.parse(leaves, branching=branching)
    steppers = [watch(search, tree) for search in (negamax, alphabeta_minmax)]
    ends = [s._frames.still(len(s.sentences) - 1, False) for s in steppers]
    for picture in (draw(tree), draw(game_tree(tree)), *ends):
        assert {f"−{-leaf}" for leaf in leaves} < set(words(picture))
        assert_nothing_is_covered(picture._scene)


def test_a_stills_legend_explains_only_what_is_drawn_at_that_step():
    stepper = watch(negamax, SMALL)
    first, last = (
        " ".join(words(stepper._frames.still(step, False)))
        for step in (1, len(stepper.sentences) - 1)
    )
    for convention in ("thick line", "on its way up"):
        assert convention in last and convention not in first


def test_a_win_in_sight_is_no_guess():
    board = OandX.parse("XX./OO./...")
    still = draw(game_tree(board, 1, heuristic=OandX.line_dominance))
    stepper = watch(lookahead, board, 1, OandX.line_dominance)
    assert "root is labelled +1 for X" in still.alt
    assert "It returns +1 for X" in stepper._repr_html_()
    assert "≈" in "".join(words(still))


@pytest.mark.parametrize("search", [minmax, negamax])
@pytest.mark.parametrize("view", ["auto", "max", "mover", "winner", None])
@pytest.mark.parametrize("position", [Tree.parse("[[3,12],[2,4]]"), SMALL])
def test_a_steppers_tree_has_the_values_of_the_game_tree(search, view, position):
    def figures(graph):
        return [word for word in words(draw(graph, values=view)) if len(word) < 10]

    assert figures(watch(search, position).tree) == figures(game_tree(position))


def test_min_nodes_keep_their_values_and_a_bound_turns_with_its_view():
    tree = Tree.parse("[[3,12],[2,4]]")
    assert "its children 3, 2." in draw(watch(minmax, tree).tree).alt
    pruned = watch(alphabeta, tree).tree
    assert "its children 3, ≤2." in draw(pruned).alt
    assert "its children −3, ≥−2." in draw(pruned, values="mover").alt


def test_a_value_that_is_no_ones_is_drawn_as_it_was_returned():
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    assert "fib(4). The root is labelled 3, and its children 2, 1." in (
        draw(watch(fib, 4).tree).alt
    )
    assert 'root is labelled "draw"' in draw(watch(evaluate, SMALL).tree).alt


def test_a_board_is_not_shared_between_positions_that_only_compare_equal():
    routes = [played(OandX(), *moves) for moves in ([0, 4, 8], [8, 4, 0])]
    first, second = (source(draw(game_tree(board, 0))) for board in routes)
    assert routes[0] == routes[1] and first != second


def test_a_graph_in_which_routes_meet_is_drawn_in_layers():
    graph = nx.DiGraph()
    for first, second in (0, 1), (1, 0):
        line = [OandX().play(first), OandX().play(first).play(4)]
        nx.add_path(graph, [OandX(), *line, line[-1].play(second)])
    nx.set_node_attributes(graph, {node: node for node in graph}, "position")
    assert "in levels of 1, 2, 2, 1" in draw(graph).alt
    assert words(draw(graph))[::2] == ["X", "O", "X", "O"]


def test_a_tall_still_keeps_its_root_and_a_runaway_its_latest_calls():
    def down(n):
        return down(n + 1)

    chain = nx.path_graph(8, nx.DiGraph)
    for n, facts in chain.nodes.items():
        facts |= {"text": f"node{n}", "label": "row\n" * 25}
    assert {"node0", "node7"} < set(words(draw(chain)))
    stepper = watch(down, 0)
    shown = words(stepper)
    assert "down(0)" not in shown and f"down({len(stepper.tree) - 1})" in shown


def test_a_graph_of_text_and_boards_is_drawn_whatever_its_values():
    graph = nx.DiGraph()
    graph.add_node(0, text="<start>", value="none")
    graph.add_node(1, position=OandX(), value=1, whose="O")
    graph.add_edge(0, 1, move=(1, 2))
    assert words(draw(graph)) == [
        *["<start>", "none"],
        *["X", "to move", "(1, 2)", "−1", "for X"],
    ]
