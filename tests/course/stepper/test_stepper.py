"""What the stepper records and says. tests/browser has it in a browser."""

import sys
from dataclasses import dataclass
from functools import cache, partial
from random import Random

import pytest
from programs import story_of

from oandx import (
    Chess,
    ConnectFour,
    Draughts,
    Go,
    OandX,
    TooBig,
    Tree,
    alphabeta,
    alphabeta_minmax,
    choose_move,
    count_calls,
    evaluate,
    expectiminimax,
    game_tree,
    lookahead,
    minmax,
    negamax,
    watch,
)
from oandx.search.transposition_table import table_negamax

BOARD = OandX.parse(".X./XO./OOX")
EXAM = Tree.parse("[[3, 12, 8], [2, 4, 6], [14, 5, 2]]")


def path_to(visit):
    return (*path_to(visit.parent), visit.move) if visit.parent else ()


def sentences(function, position, *args):
    return watch(function, position, *args).sentences


def by_generator(p):
    if p.outcome() is not None:
        return p.outcome()
    return max(-by_generator(p.play(m)) for m in p.moves())


def by_list(p):
    return max([-by_list(p.play(m)) for m in p.moves()]) if p.moves() else p.outcome()


def by_inner_helper(start):
    def search(p):
        def value_of(move):
            return -search(p.play(move))

        return max(map(value_of, p.moves()), default=p.outcome())

    return search(start)


def max_value(p):
    return max((min_value(p.play(m)) for m in p.moves()), default=p.outcome())


def min_value(p):
    if p.outcome() is not None:
        return -p.outcome()
    return min(max_value(p.play(m)) for m in p.moves())


@cache
def cached(p):
    return max((-cached(p.play(m)) for m in p.moves()), default=p.outcome())


def by_inner_cache(start):
    @cache
    def search(p):
        return max((-search(p.play(m)) for m in p.moves()), default=p.outcome())

    return search(start)


@pytest.mark.parametrize(
    ("function", "view"),
    [
        *((f, "mover") for f in (negamax, by_generator, by_list, by_inner_helper)),
        *((f, "mover") for f in (cached, by_inner_cache, lambda p: negamax(p))),
        *((f, "fixed") for f in (minmax, max_value, partial(minmax, maximising=True))),
    ],
)
@pytest.mark.parametrize("position", [BOARD, EXAM])
def test_any_style_of_recursion_gives_the_game_tree(function, view, position):
    story, tree = story_of(function, position), game_tree(position)
    assert sorted(map(path_to, story.nodes)) == sorted(tree)
    assert (story.view, story.faults) == (view, [])
    for node in story.nodes:
        path = path_to(node)
        sign = -1 if view == "fixed" and len(path) % 2 else 1
        assert node.value == sign * tree.nodes[path]["value"]


def test_on_random_trees_it_sees_every_call_and_marks_the_rest():
    rng = Random(0)
    for _ in range(12):
        tree = Tree.parse([rng.randint(-3, 3) for _ in range(27)], branching=3)
        for search in (alphabeta, alphabeta_minmax):
            nodes = story_of(search, tree).nodes
            assert len(nodes) == 1 + 3 + 9 + 27
            assert sum(node.visited for node in nodes) == count_calls(search, tree)


def test_a_warm_cache_shows_its_hits_and_is_left_as_it_was():
    board = OandX.parse("XO./.X./..O")
    cached(board)
    original, before = cached, cached.cache_info()
    visits = story_of(cached, board).nodes
    distinct = set(dict(game_tree(board).nodes(data="position")).values())
    assert sum(not visit.remembered for visit in visits) == len(distinct) < len(visits)
    assert globals()["cached"] is original
    assert cached.cache_info() == before


def test_a_list_board_that_is_marked_and_rubbed_out():
    def fill(board, player):
        for row in board:
            for n in range(3):
                if row[n] == ".":
                    row[n] = player
                    fill(board, "O" if player == "X" else "X")
                    row[n] = "."

    board = [list(".X."), list("XO."), list("OOX")]
    assert len(watch(fill, board, "X").tree) == 1 + 3 + 6 + 6
    assert "X tries move 5, and calls fill" in " ".join(sentences(fill, board, "X"))


def test_the_sentences_say_whose_view_a_value_is_from():
    assert "O has won: a terminal state. This call returns −1 for X." in sentences(
        negamax, BOARD
    )
    assert "X has won: a terminal state. This call returns −1 for O." in sentences(
        negamax, BOARD
    )
    assert "X has won: a terminal state. This call returns +1 for X." in sentences(
        minmax, BOARD
    )
    assert sentences(minmax, BOARD, False)[-1].endswith("−1 for O.")
    assert sentences(evaluate, BOARD)[-1].endswith("the other is never looked at.")
    assert sentences(choose_move, BOARD)[-1].endswith("returns move 2.")
    assert "The test on line 4 is false, so line 6 is next." in sentences(
        negamax, BOARD
    )


def test_a_value_says_whose_it_is_only_once_it_is_negated():
    words = sentences(expectiminimax, Tree.parse("[[4], 6]"))
    assert "After line 11, value is now 4." in words
    assert "After line 13, value is now −4 for min." in words


def test_cut_offs_guesses_and_tables_are_named():
    assert any("α is 3 and β is 2" in s for s in sentences(alphabeta_minmax, EXAM))
    assert any("a guess" in s for s in sentences(lookahead, BOARD, 1, lambda p: 0.5))
    board = OandX.parse("..X/X.O/OX.")
    assert any("met before" in s for s in sentences(table_negamax, board, {}))
    assert not any("met before" in s for s in sentences(negamax, board))


def test_a_return_after_a_loop_that_can_break_has_its_step():
    story = story_of(alphabeta, EXAM)
    *_, line, end = story.steps
    assert (line.kind, line.line) == ("line", end.line)
    assert end.call.code.lines[end.line].strip() == "return best"


def test_a_count_is_not_taken_for_a_value():
    def leaves(p):
        return sum(leaves(p.play(m)) for m in p.moves()) or 1

    assert sentences(leaves, BOARD)[-1].endswith("returns 6.")


def test_an_error_keeps_the_steps_before_it():
    def faulty(p):
        if p.winner() == "X":
            return 1 / 0
        return max((-faulty(p.play(m)) for m in p.moves()), default=0)

    story = story_of(faulty, BOARD)
    assert story.steps[-1].kind == "error"
    assert [path_to(v) for v in story.nodes if v.value_text] == [(0, 2)]
    assert "ZeroDivisionError" in repr(watch(faulty, BOARD))


def test_a_program_that_leaves_python_only_ends_its_run():
    def gives_up(n):
        return gives_up(n - 1) if n else sys.exit()

    assert watch(gives_up, 2).sentences[-1].endswith("raises SystemExit")


def test_endless_work_stops_and_says_so():
    def runaway(p):
        return runaway(p)

    def spin(p):
        while True: pass  # noqa: E701  # fmt: skip

    assert "150 calls deep" in repr(watch(runaway, BOARD))
    assert "Stopped" in repr(watch(spin, BOARD, limit=100))
    words = repr(watch(negamax, OandX((4, 4, 4)), limit=500))
    assert "after 500 steps" in words
    assert "depth" in words
    with pytest.raises(TooBig):
        watch(negamax, BOARD, limit=10**9)


def test_a_debugger_gets_its_tracer_back(debugger):
    watch(negamax, OandX(), limit=50)
    assert sys.gettrace() is debugger


@pytest.mark.parametrize("position", [Draughts(), Chess(), Go(3), ConnectFour()])
def test_it_works_on_every_game(position):
    heuristic = type(position).heuristic
    stepper = watch(lookahead, position, 1, heuristic)
    assert stepper.result == lookahead(position, 1, heuristic)
    assert f"{len(position.moves()) + 1} nodes" in repr(stepper)
    assert "<img" in stepper._repr_html_()


def test_hidden_values_are_not_in_the_saved_picture_or_text(tmp_path):
    tree = Tree.parse("[[777, 888], [555, 999]]")
    for hide, mentions in [(True, 1), (False, 3)]:
        watch(minmax, tree, hide_values=hide).save(tmp_path / "tree.svg")
        assert (tmp_path / "tree.svg").read_text("utf-8").count(">777<") == mentions


def test_a_students_text_stays_text():
    @dataclass(frozen=True)
    class Shouty:
        left: int
        note: str = "</script><b>"

        def moves(self):
            return ["<i>"] if self.left else []

        def play(self, move):
            return Shouty(self.left - 1)

        def outcome(self):
            return None if self.left else -1

    html = watch(negamax, Shouty(2))._repr_html_()
    assert html.count("</script>") == 1
    assert "<b><" not in html.split("start(document")[-1]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: watch(BOARD, negamax), "function comes first"),
        (lambda: watch(lookahead, BOARD), "depth"),
        (lambda: watch(negamax, BOARD).save("x.gif"), "must end in"),
        (lambda: watch(negamax, BOARD).save("x.svg", step=10**6), "no step"),
    ],
)
def test_slips_are_explained(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()
