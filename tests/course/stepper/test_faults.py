"""Faults are marked at the call that makes them, and nowhere else."""

import programs
import pytest
import student_games
from programs import story_of
from programs.learners import CALLS, boards, ours, turn, worth

from oandx import OandX, Tree, alphabeta_minmax, expectiminimax, minmax, negamax, watch
from oandx.search.transposition_table import symmetric_alphabeta, table_alphabeta

TAUGHT = programs.run(programs.source("taught"))
NO_MINUS = "-negamax(position.play", "negamax(position.play"


def run(name, edit, cells, **options):
    """Watch a program with that edit. A name with a dot is a function of `taught`."""
    cells = cells.replace("/", "")
    program, _, function = name.partition(".")
    variables = programs.run(programs.source(program, edit))
    if function:
        return story_of(variables[function], ours(cells), **options)
    return story_of(*CALLS[name](variables, cells), **options)


def line_at(story, fault):
    step = story.steps[fault.step]
    return step.call.code.lines[step.line].strip()


@pytest.mark.parametrize(
    ("name", "edit", "start", "kind", "at", "words"),
    [
        ("taught.negamax", NO_MINUS, "XX./X.O/OXO", "value", "XX./XOO/OXO", "negated"),
        (
            "taught.negamax",
            ("best = -inf", "best = 0"),
            "XXO/OXX/O..",
            "value",
            "XXO/OXX/O..",
            "is worth −1 for O",
        ),
        (
            "taught.negamax",
            ("    return best", "        return best"),
            "OXO/XOX/X..",
            "value",
            "OXO/XOX/X..",
            "never tried 8",
        ),
        (
            "taught.negamax",
            ("return position.out", "return -position.out"),
            ".X./XO./OOX",
            "value",
            "XXO/XO./OOX",
            "but O has won",
        ),
        (
            "taught.negamax",
            (
                "value = -negamax(position.play(move))",
                "value = -negamax(position := position.play(move))",
            ),
            "XXO/OOX/X..",
            "undo",
            "XXO/OOX/X..",
            "move 7 is still on",
        ),
        (
            "taught.alphabeta",
            ("-b, -a", "-a, -b"),
            "OXO/XOX/...",
            "value",
            None,
            "α above β",
        ),
        (
            "taught.pruned_move",
            ("worth > floor", "worth >= floor"),
            "OXO/XXO/...",
            "choice",
            "OXO/XXO/...",
            "is better for X",
        ),
        (
            "taught.who_wins",
            ("if position.player in results", "if False"),
            "OXO/XOX/X..",
            "value",
            "OXO/XOX/X..",
            "with optimal play O wins",
        ),
        (
            "space_grid_undo_depth",
            ('False)\n        board[r][c] = " "', "False)"),
            "XX./.O./OX.",
            "undo",
            "XX./.O./OX.",
            "line 5 of best_move",
        ),
        (
            "space_grid_undo_depth",
            ("depth + 1, False", "depth + 1, True"),
            "XO./X../OXO",
            "turn",
            None,
            "O moves twice",
        ),
        (
            "space_grid_undo_depth",
            ("best = min(best,", "best = max(best,"),
            "XXO/O.X/XO.",
            "value",
            "XXO/OOX/XO.",
            "returns 100",
        ),
        (
            "space_grid_undo_depth",
            (" or board[0][2] == board[2][0] == mark", ""),
            "XXO/XO./...",
            "ended",
            "XXO/XOO/OX.",
            "O has three in a row",
        ),
        (
            "none_grid_max_min",
            ("copy.deepcopy", "copy.copy"),
            "XOX/OX./..O",
            "undo",
            None,
            "not taken back",
        ),
        (
            "class_flat_list",
            ('{"square": square,', '{"square": self.free()[0],'),
            ".../OOX/OXX",
            "choice",
            None,
            "chooses move 0, but",
        ),
        (
            "row_column_score",
            ("== 0:\n                s", "!= side:\n                s"),
            "XOX/OX./..O",
            "move",
            None,
            "already taken",
        ),
    ],
)
def test_each_bug_is_marked_at_its_call(name, edit, start, kind, at, words):
    story = run(name, edit, start, limit=3000)
    fault = story.faults[0]
    assert (fault.kind, fault.node.fault) == (kind, fault)
    assert at in (None, fault.node.text.split(" (")[0])
    assert words in fault.sentence
    assert fault.sentence in story.steps[fault.step].sentence
    assert fault.sentence not in story.steps[fault.step].question


@pytest.mark.parametrize(
    ("name", "marks", "kind", "at"),
    [
        ("bug_root_calls_same_side", None, "value", "X../OOX/OXX"),
        ("bug_searches_for_wrong_player", {"X": 1, "O": 2}, "turn", "X.O/XOX/XOX"),
    ],
)
def test_programs_that_came_with_a_bug(name, marks, kind, at):
    fault = story_of(*programs.call(name), marks=marks).faults[0]
    assert (fault.kind, fault.node.text) == (kind, at)


@pytest.mark.parametrize(
    ("name", "edit", "start", "told", "at", "words"),
    [
        (
            "class_flat_list",
            ('max if mark == "X" else min', "max"),
            "XX./X.O/OXO",
            {"rules": OandX()},
            "XX./X.O/OXO",
            "best of O’s moves",
        ),
        (
            "bug_numpy_win_by_threshold",
            ("", ""),
            "..X/XOO/XOX",
            {"rules": OandX()},
            ".OX/XOO/XOX",
            "O has already won",
        ),
        (
            "taught.negamax",
            ("return position.out", "return -position.out"),
            "OOX/OOX/XX.",
            {"view": "mover"},
            "OOX/OOX/XXX",
            "but X has won",
        ),
    ],
)
def test_a_run_that_is_right_for_another_game_or_view_asks(
    name, edit, start, told, at, words
):
    marks = {"X": 1, "O": 2} if "numpy" in name else None
    unsure = run(name, edit, start, marks=marks)
    assert unsure.faults == []
    assert f"{next(iter(told))}=" in unsure.hint
    sure = run(name, edit, start, marks=marks, **told)
    assert sure.faults[0].node.text == at
    assert words in sure.faults[0].sentence


def test_a_missing_minus_sign_is_not_explained_away():
    guessed = run("taught.negamax", NO_MINUS, ".OO/OXX/OXX")
    assert guessed.steps[-1].sentence.endswith("returns −1.")
    stated = run("taught.negamax", NO_MINUS, ".OO/OXX/OXX", view="mover")
    (fault,) = stated.faults
    assert "returns −1 for X, but the best of X’s moves is worth +1" in fault.sentence
    assert not any(node.negated for node in stated.nodes)
    assert line_at(stated, fault) == "return best"


@pytest.mark.parametrize(
    "edit",
    [
        NO_MINUS,
        ("best = -inf", "best = 0"),
        ("max(best, value)", "value"),
        ("    return best", "        return best"),
    ],
)
def test_the_call_blamed_is_the_first_to_return_a_wrong_value(edit):
    blamed = 0
    for cells in boards(10, [2, 3, 4]):
        story = run("taught.negamax", edit, cells, view="mover")
        wrong = [
            node
            for node in sorted(story.nodes, key=lambda node: node.left)
            if node.value
            != worth(here := "".join(node.position.cells))
            * (1 if turn(here) == "X" else -1)
        ]
        assert [fault.node for fault in story.faults] == wrong[:1]
        blamed += len(story.faults)
    assert blamed


@pytest.mark.parametrize(
    "function",
    [
        *(f for f in TAUGHT.values() if hasattr(f, "__code__")),
        lambda p: table_alphabeta(p, {}),
        lambda p: symmetric_alphabeta(p, {}),
    ],
)
def test_other_scales_pruning_and_counts_are_no_fault(function):
    for cells in boards(6, [2, 3, 4], seed=3):
        assert story_of(function, ours(cells)).faults == []


def test_a_value_is_not_taken_for_a_move_nor_a_move_for_a_value():
    drawn = OandX.parse("..X/X.O/OX.")
    assert watch(TAUGHT["value_for_player"], drawn).sentences[-1].endswith("0 for O.")
    won = OandX.parse("X.O/OXX/O..")  # Move 1 wins, and a win is worth 1.
    unsure = story_of(TAUGHT["pruned_move"], won)
    assert unsure.steps[-1].sentence.endswith("returns 1.")
    assert (unsure.root.value, unsure.root.best) == (None, None)
    assert 'returns="move"' in unsure.hint
    chooser = watch(TAUGHT["pruned_move"], won, returns="move")
    assert chooser.sentences[-1].endswith("returns move 1.")
    assert chooser.tree.nodes[()]["value"] is None


@pytest.mark.parametrize("name", student_games.SOUND)
def test_other_peoples_games(name):
    game = student_games.SOUND[name]
    story = story_of(
        negamax if name in student_games.ALTERNATING else expectiminimax, game
    )
    assert len(story.nodes) == len(student_games.lines_of_play(game))
    assert (story.view, story.faults) == ("mover", [])
    assert story.root.value == student_games.true_value(game)
    assert all(node.move_name and node.whose for node in story.nodes[1:])


def test_negamax_is_blamed_where_a_player_goes_again():
    story = story_of(negamax, student_games.GoAgain(3))
    assert story.faults[0].node.position == student_games.GoAgain(3).play(1)
    assert any("Red has won" in step.sentence for step in story.steps)


def test_chance():
    story = story_of(
        expectiminimax, Tree.parse("[chance[0, 10], chance[0.9: 2, 0.1: 3]]")
    )
    assert [node.probability for node in story.nodes if node.leaf] == [
        0.5,
        0.5,
        0.9,
        0.1,
    ]
    assert [node.chance for node in story.root.children] == [True, True]
    assert (story.root.value, story.root.best.move, story.faults) == (5, 0, [])
    race = story_of(expectiminimax, student_games.Race(turns=2))
    assert (race.view, race.faults) == ("mover", [])
    assert race.root.value == student_games.true_value(student_games.Race(turns=2))


def test_chances_that_are_ignored_are_a_fault():
    def hopeful(p):
        if p.outcome() is not None:
            return p.outcome()
        after = map(p.play, p.moves())
        return max(hopeful(q) * (1 if q.player == p.player else -1) for q in after)

    (fault,) = story_of(hopeful, student_games.Race(1, 1, turns=1), view="mover").faults
    assert fault.node.chance
    assert "add up to +0.67 for hare" in fault.sentence


def test_min_at_the_root_and_leaves_that_are_never_read():
    last = watch(minmax, Tree.parse("min [[3, 12], [2, 4]]")).sentences[-1]
    assert (
        last
        == "Min takes the smallest of the 2 values, and the call returns 4 for max."
    )
    tree = Tree.parse("[[3, 12], [2, ?]]")
    story = story_of(alphabeta_minmax, tree)
    assert [(n.leaf, n.visited) for n in story.nodes[-2:]] == [
        ("2", True),
        ("?", False),
    ]
    assert 'written "?"' in story_of(minmax, tree).notice


def test_the_view_can_be_stated():
    board = OandX.parse(".X./XO./OOX")
    for view in ("max", "X", "x"):
        assert watch(minmax, board, view=view).faults == []
    assert watch(minmax, board, view="O").faults
    with pytest.raises(ValueError, match='"mover", "max", "X", "O"'):
        watch(minmax, board, view="red")
    assert watch(minmax, position=board).result == 1
