"""A grid is judged by rules that were told or that its run bears out, and no others."""

from random import Random

import programs
import pytest
from programs import story_of
from programs.learners import CALLS, after, boards, ours, rows, turn, winner, written

from oandx import ConnectFour, OandX, Tree, watch


def waiting(cells):
    return "XO"[turn(cells) == "X"]


# Each takes the program's variables and a board, and gives the function and arguments.
RIGHT = {
    "misere": lambda v, c: (v["minimax"], rows(c), turn(c) == "X"),
    "misere_negamax": lambda v, c: (v["value"], c, turn(c), waiting(c)),
    "notakto": lambda v, c: (v["solve"], written(c, "X", "X" if c[0] == "." else " ")),
    "wild": lambda v, c: (v["solve"], c),
    "most_lines": lambda v, c: (v["score"], c, turn(c)),
    "can_force_a_win": lambda v, c: (v["forces"], c, turn(c)),
    "random_opponent": lambda v, c: (v["expect"], c, turn(c)),
    "table_before_call": lambda v, c: (
        v["Player"]().points,
        c.replace(".", "_"),
        turn(c) == "O",
    ),
    "plays_in_place": lambda v, c: (
        v["take_turn"],
        rows(c, 1, -1, 0),
        1 if turn(c) == "X" else -1,
    ),
}


def said(story):
    return " ".join(step.sentence for step in story.steps)


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_for_any_rules_is_not_blamed(name):
    for cells in boards(12, [1, 2, 2, 3], seed=7):
        story = story_of(*RIGHT[name](programs.run(programs.source(name)), cells))
        assert story.faults == [], cells
        if name in ("misere", "misere_negamax", "notakto", "wild"):
            assert "has won" not in said(story), cells
            assert not any(n.position and n.position.outcome() for n in story.nodes)
        assert "guesses" not in said(story), cells


def test_values_in_misere_are_for_the_player_who_takes_the_largest():
    assert (
        "O has three in a row: a terminal state. This call returns +1 for X."
        in said(story_of(*programs.call("misere")))
    )


def test_a_mistake_in_misere_is_found_by_its_own_rules():
    edit = "max(scores) if x_turn else min(scores)", "max(scores) if x_turn else 0"
    story = story_of(*programs.call("misere", edit), view="X")
    assert "returns 0" in story.faults[0].sentence
    assert story.faults[0].node.player == "O"


def test_rules_that_are_told_are_never_doubted():
    assert watch(*programs.call("misere"), rules=OandX()).faults
    assert watch(*programs.call("notakto"), rules=OandX()).faults
    assert "three in a row" not in said(story_of(*programs.call("wild")))


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (ConnectFour(), "6 by 7, but this is 3 by 3"),
        (OandX((4, 4)), "4 by 4, but this is 3 by 3"),
        (OandX, "such as OandX()"),
        (Tree.parse("[1, 2]"), "such as OandX()"),
    ],
)
def test_rules_that_do_not_fit_are_refused(rules, words):
    with pytest.raises((TypeError, ValueError), match=words):
        watch(*programs.call("misere"), rules=rules)


@pytest.mark.parametrize("floor", [0, -1])
def test_discs_fall_on_a_grid_of_any_size(floor):
    def look(grid, disc, plies):
        if plies == 0:
            return sum(c * (row[c] == "X") for row in grid for c in range(5))
        found = []
        for c in range(5):
            r = [r for r in range(4) if grid[r][c] == "."][floor]
            grid[r][c] = disc
            found.append(look(grid, "XO"[disc == "X"], plies - 1))
            grid[r][c] = "."
        return max(found) if disc == "X" else min(found)

    grid = [list(".....") for _ in range(4)]
    grid[floor] = list(".XO..")
    story = story_of(look, grid, "X", 2)
    assert story.root.text == "...../...../...../.XO.."
    assert "X tries column 5" in said(story)
    assert (story.faults, [n.skipped for n in story.nodes if n.skipped]) == ([], [])


def test_discs_may_fall_along_the_lists():
    story = story_of(*programs.call("falling_columns"))
    assert story.root.text == "..../.Y../RR.Y"
    assert "R has won: a terminal state. This call returns −100 for Y." in said(story)


@pytest.mark.parametrize(
    "name",
    [
        "wins_for_x",
        "winning_moves",
        "shortest_game",
        "longest_game",
        "best_line",
        "value_for_x",
        "with_count",
        "lead_for_x",
    ],
)
def test_an_answer_to_another_question_is_no_move_and_no_fault(name):
    function = programs.run(programs.source("other_questions"))[name]
    for cells in boards(25, [1, 2, 3], seed=7):
        story = story_of(function, ours(cells))
        assert story.faults == [], cells
        assert not story.root.value_text.startswith("move"), cells
        if name in ("winning_moves", "shortest_game", "longest_game"):
            assert not story.root.whose, cells


def test_a_sum_that_happens_to_be_the_largest_is_no_wrong_choice():
    function = programs.run(programs.source("other_questions"))["lead_for_x"]
    assert story_of(function, ours("XOXOOX...")).faults == []


def test_a_count_that_finds_nothing_is_no_wrong_value():
    def draws(position):
        if position.outcome() is not None:
            return int(position.outcome() == 0)
        return sum(draws(position.play(move)) for move in position.moves())

    steppers = [watch(draws, ours(cells)) for cells in boards(15, [2, 3], seed=7)]
    assert any(stepper.result == 0 for stepper in steppers)
    assert not any(stepper.faults for stepper in steppers)


def test_one_move_does_not_show_whose_mark_is_whose():
    def wins(cells):
        free = [n for n in range(9) if cells[n] == "." and not winner(cells)]
        later = (cells[:n] + mark + cells[n + 1 :] for n in free for mark in "XO")
        return 1 if any(wins(board) < 0 for board in later) else -1

    assert story_of(wins, "XX...O.XO").faults == []


def test_a_move_that_is_valued_without_a_call_is_not_said_to_be_ignored():
    function, *args = RIGHT["table_before_call"](
        programs.run(programs.source("table_before_call")), "XX..O.OX."
    )
    words = said(story_of(function, *args))
    assert "makes no call for" in words
    assert "never looked at" not in words


def test_a_move_that_is_tested_for_a_win_is_not_called_a_guess():
    variables = programs.run(programs.source("win_test_in_loop"))
    for cells in ["XXO.O..XO", *boards(20, [2, 3])]:
        assert "guess" not in said(
            story_of(*CALLS["win_test_in_loop"](variables, cells))
        )


def test_a_depth_that_counts_up_leads_to_guesses():
    def look(position, level):
        if level == 2:
            return position.heuristic()
        return max(-look(position.play(m), level + 1) for m in position.moves())

    story = story_of(look, ours("X...O...."), 0)
    assert [node.guess for node in story.nodes] == [not n.children for n in story.nodes]


def test_a_missing_line_is_reported_as_what_the_run_shows():
    edit = " or board[0][2] == board[2][0] == mark", ""
    variables = programs.run(programs.source("space_grid_undo_depth", edit))
    call = CALLS["space_grid_undo_depth"](variables, "XXOXO....")
    assert watch(*call).faults[0].endswith("At other lines, the search stops.")
    assert "O has already won" in watch(*call, rules=OandX()).faults[0]


def test_a_random_game_is_not_blamed_for_being_played_badly():
    def playout(position, rng):
        if position.outcome() is not None:
            return position.outcome()
        return -playout(position.play(rng.choice(position.moves())), rng)

    for seed in range(12):
        assert watch(playout, ours("XO..X...O"), Random(seed)).faults == []


def test_a_puzzle_is_no_game():
    def explore(grid, r, c):
        grid[r][c] = "O"
        for row, column in (r + 1, c), (r, c + 1):
            if row < 3 and column < 3 and grid[row][column] == ".":
                explore(grid, row, column)

    def solve(grid):
        for row in grid:
            for c in (c for c in range(4) if not row[c]):
                row[c] = min({1, 2, 3, 4} - {*row} - {each[c] for each in grid})
                return solve(grid)
        return True

    assert watch(explore, rows("..X.X....", "X", "O", "."), 0, 0).faults == []
    sudoku = story_of(solve, [[1, 2, 3, 4], [3, 4, 0, 0], [2, 1, 4, 3], [4, 3, 0, 0]])
    assert (sudoku.faults, sudoku.root.player) == ([], "")


def options(search, cells):
    return [search(after(cells, n)) for n in range(9) if cells[n] == "."]


def draws_lose(cells):
    if winner(cells) or "." not in cells:
        return 1 if winner(cells) == "X" else -1
    return (max if turn(cells) == "X" else min)(options(draws_lose, cells))


def only_x_can_win(cells):
    if winner(cells.replace("O", ".")) or "." not in cells:
        return 1 if winner(cells.replace("O", ".")) else -1
    return (max if turn(cells) == "X" else min)(options(only_x_can_win, cells))


def loser_at_misere(cells):
    if winner(cells) or "." not in cells:
        return winner(cells) or "nobody"
    liked = [waiting(cells), "nobody", turn(cells)]
    return min(options(loser_at_misere, cells), key=liked.index)


@pytest.mark.parametrize("search", [draws_lose, only_x_can_win, loser_at_misere])
def test_other_ways_to_win_are_no_fault(search):
    for cells in boards(20, [1, 2, 3, 4]):
        assert watch(search, cells).faults == [], cells
