"""The Python side of the widgets that need a kernel."""

import re

import pytest
import student_games

from oandx import (
    Chess,
    ConnectFour,
    Draughts,
    Go,
    OandX,
    Talk,
    Tree,
    choose_move,
    controls,
    draw,
    explore,
    flipbook,
    game_tree,
    match,
    negamax,
    play_against,
    qubic,
    watch,
)
from oandx.course.widgets import static_fallback


def send(game, command, detail=None, serial=None):
    serial = serial or game._screen["serial"]
    game._receive(game, {"do": command, "with": detail, "serial": serial}, [])
    return game._screen["sentence"]


def first_move(position):
    return position.moves()[0]


def test_a_game_can_be_played_undone_and_restarted():
    game = play_against(OandX(), first_move)
    assert send(game, "try", ["4"]) == "The machine played 0. Your move, as X."
    send(game, "try", ["2"])
    assert send(game, "try", ["6"]) == "X has won."
    send(game, "undo")
    assert game.position == OandX.parse("OOX/.X./...")
    send(game, "restart")
    send(game, "side", "O")
    assert game.position == OandX().play(0)
    send(game, "undo")
    assert game.position == OandX().play(0)


def test_values_are_for_the_player_who_chooses():
    board = OandX.parse("X../.O./..X")
    game = play_against(board)
    send(game, "values")
    shown = {int(move["name"]): move["value"] for move in game._screen["moves"]}
    assert shown == {
        m: {0: "0", 1: "−1"}[negamax(board.play(m))] for m in board.moves()
    }


def test_a_click_aimed_at_an_older_board_is_dropped():
    game = play_against(OandX(), first_move)
    stale = game._screen["serial"]
    send(game, "move", 4)
    send(game, "move", 4, stale)
    assert game.position == OandX().play(4).play(0)


@pytest.mark.parametrize(
    ("start", "clicks", "words"),
    [
        (OandX().play(4), ["4"], "already holds"),
        (Draughts().play("11-15").play("22-18"), ["9", "13"], "(?i)captur"),
        (Chess(), ["e2", "e5"], "(?i)pawn"),
        (Chess(), ["e7"], "is black"),
        (Chess(), ["e4"], "no piece"),
        (Chess(), ["a1"], "blocked"),
        (Chess.parse("k3r3/8/8/8/8/8/4N3/4K3 w - - 0 1"), ["e2"], "pinned"),
        (Chess.parse("k3r3/8/8/8/8/8/P7/4K3 w - - 0 1"), ["a2"], "cannot save"),
        (Chess.parse("k5r1/8/8/8/8/8/P6P/7K w - - 0 1"), ["h1"], "every square"),
        (Draughts(), ["1"], "blocked. You can move from 9, 10, 11, 12"),
        (Draughts(), ["22"], "is white"),
        (Draughts().play("11-15").play("22-18"), ["9"], "must capture"),
        (Go(3).play(4), ["4"], "B2"),
        (ConnectFour.parse("444444"), ["4"], "full"),
    ],
)
def test_an_illegal_move_is_refused_with_the_rule(start, clicks, words):
    game = play_against(start)
    assert re.search(words, send(game, "try", clicks))
    assert game.position == start


@pytest.mark.parametrize("start", [OandX((4, 4, 4)), Draughts(), Chess(), Go(19)])
def test_the_default_opponent_answers_in_any_game(start):
    game = play_against(start, level="easy")
    assert send(game, "move", 0).startswith("The machine played")
    assert game.position.player == start.player


@pytest.mark.parametrize(
    ("trouble", "words"), [(KeyboardInterrupt, "Interrupted"), (KeyError, "KeyError")]
)
def test_the_game_survives_an_opponent_that_fails(trouble, words):
    troubles = [trouble]

    def opponent(board):
        if troubles:
            raise troubles.pop()
        return choose_move(board)

    game = play_against(OandX.parse("X../.O./..."), opponent)
    assert words in send(game, "try", ["1"])
    assert game._screen["stalled"]
    assert send(game, "resume").startswith("The machine played 2")


def test_an_opponent_can_keep_to_one_side():
    game = play_against(OandX((4, 4, 4)), qubic.FirstPlayer())
    assert game._screen["sides"] == ["O", "both"]
    assert "From the dictionary. Your move, as O." in game._screen["sentence"]


def test_an_opponent_that_returns_no_move_is_named():
    assert "returned None" in send(play_against(OandX(), lambda _: None), "move", 0)


def test_an_opponent_cannot_play_an_illegal_string():
    game = play_against(student_games.Geography(), lambda _: "zz")
    assert "The opponent gave no legal move" in send(game, "try", "ab")
    assert game.position.at == "b"


@pytest.mark.parametrize("name", student_games.SOUND)
def test_perfect_play_in_anyones_game_ends_with_its_true_result(name):
    start = student_games.SOUND[name]
    game = play_against(start, student_games.perfect)
    while game.position.outcome() is None:
        send(game, "try", str(student_games.perfect(game.position)))
        assert not game._screen["stalled"]
    you, machine, _ = game._screen["sides"]
    result = {1: f"{you} has won", -1: f"{machine} has won", 0: "a draw"}
    assert (
        result[student_games.true_value(start)].lower()
        in game._screen["sentence"].lower()
    )


@pytest.mark.parametrize("name", ["list moves", "array moves", "kalah"])
def test_values_are_shown_in_anyones_game(name):
    start = student_games.SOUND[name]
    game = play_against(start)
    send(game, "values")
    shown = [int(m["value"].replace("−", "-")) for m in game._screen["moves"]]
    assert shown == [student_games.value_of_move(start, move) for move in start.moves()]


@pytest.mark.parametrize("tool", [play_against, explore])
def test_a_play_that_changes_its_position_is_refused(tool):
    start = student_games.ChangesItself()
    with pytest.raises(ValueError, match="changed the position"):
        tool(start)
    assert start == student_games.ChangesItself()


def test_a_third_player_is_refused():
    assert "two players" in send(play_against(student_games.ThreePlayers()), "move", 0)


def test_extra_turns_belong_to_whoever_earned_them():
    game = play_against(
        student_games.GoAgain(8), lambda p: 2 if p.stones > 3 else 1, side="Red"
    )
    assert send(game, "try", "2") == "Your move again, as red."
    assert send(game, "try", "1") == "The machine played 2, then 1. Your move, as red."
    send(game, "undo")
    assert game.position.stones == 6
    assert (
        play_against(student_games.Strip(), first_move, side="red").position.player
        == "red"
    )


@pytest.mark.parametrize("text", ["1,0", "1 0", "(1, 0)", " [1,0] "])
def test_a_pair_can_be_typed_without_its_brackets(text):
    game = play_against(student_games.Strip(), side="both")
    send(game, "try", text)
    assert game.position == student_games.Strip().play((1, 0))


def test_dice_are_seeded_weighted_and_not_rolled_again_by_undo():
    def tosses(game, how_many):
        for _ in range(how_many):
            sentence = send(game, "try", "toss")
            send(game, "undo")
            assert send(game, "try", "toss") == sentence
            yield sentence.startswith("Chance gave 2.")
            send(game, "restart")

    twos = list(tosses(play_against(student_games.Race(), side="both"), 150))
    assert 85 < sum(twos) < 115  # Two in three, where a fair coin would give 75.
    assert (
        list(tosses(play_against(student_games.Race(), side="both"), 20)) == twos[:20]
    )


def test_an_exact_average_over_the_dice_is_not_called_a_guess():
    start = student_games.Race(turns=2)
    game = play_against(start)
    send(game, "values")
    moves = game._screen["moves"]
    assert any("." in move["value"] for move in moves)
    assert not any(move["isGuess"] for move in moves)
    assert "guess" not in game._screen["legend"]


def test_undo_is_offered_only_after_a_move_of_your_own():
    game = play_against(OandX(), first_move, side="O")
    assert game._screen["played"] and not game._screen["canUndo"]
    send(game, "move", 0)
    assert game._screen["canUndo"]


def test_only_asking_again_restarts_an_interrupted_search():
    searches = []

    def endless(board):
        searches.append(board)
        raise KeyboardInterrupt

    game = play_against(OandX(), endless, side="O")
    for command, detail in [("try", ["4"]), ("values", None), ("restart", None)]:
        send(game, command, detail)
    assert len(searches) == 1
    send(game, "resume")
    assert len(searches) == 2


def test_an_illegal_click_keeps_the_values():
    game = play_against(OandX.parse("X../.O./..X"))
    send(game, "values")
    moves = game._screen["moves"]
    assert "already holds" in send(game, "try", ["4"])
    assert game._screen["moves"] == moves


def test_changing_sides_after_the_end_starts_a_new_game():
    start = OandX.parse("XX./OO./...")
    game = play_against(start, lambda board: board.moves()[-1])
    assert send(game, "try", ["2"]) == "X has won."
    send(game, "side", "O")
    assert game.position == start.play(8)


@pytest.mark.parametrize(
    ("start", "near", "far"), [(Chess(), "a1", "a8"), (Draughts(), "1", "32")]
)
def test_your_side_is_at_the_bottom(start, near, far):
    game = play_against(start, first_move)
    assert game._screen["targets"][near][1] > game._screen["targets"][far][1]
    send(game, "side", game._screen["sides"][1])
    assert game._screen["targets"][near][1] < game._screen["targets"][far][1]


def test_go_ends_with_the_points_and_the_komi():
    game = play_against(Go(3, komi=2.5).play(4), first_move, side="both")
    send(game, "try", "pass")
    assert "Black 9, White 2.5, with 2.5 komi" in send(game, "try", "pass")


@pytest.mark.parametrize(
    "text",
    [
        "[[3, 12], [2]]",
        "min A[X[1, 2], O[3, 4]]",
        "1 2 3 4 branching=2",
        "((1, 2), (3, 4))",
    ],
)
def test_a_tree_can_be_pasted_in_place_of_a_board(text):
    panel = explore(OandX.parse("..X/XOO/.OX"), [negamax])
    panel._inputs[0].value = text
    assert panel._result.message == ""
    assert f"negamax on {Tree.parse(text)}" in panel._result.html


@pytest.mark.parametrize(
    "text", ["xo./xo./..x", "[['X','O',''],['X','O',''],['','','X']]"]
)
def test_a_board_can_be_pasted_in_place_of_a_tree(text):
    panel = explore(Tree.parse("[[1, 2]]"))
    panel._inputs[0].value = text
    assert "negamax on XO./XO./..X" in panel._result.html


def test_a_pasted_chance_tree_is_sent_only_to_a_search_that_is_there():
    for menu, advice in [(None, "from the menu"), ([negamax], "in a new cell")]:
        panel = explore(Tree.parse("[[1, 2]]"), menu)
        panel._inputs[0].value = "[chance[1, 2], 3]"
        assert advice in panel._result.message


def test_a_typing_error_keeps_the_text_and_the_last_result():
    panel = explore(Tree.parse("[[1, 2]]"))
    before = panel._result.html
    panel._inputs[0].value = "[[3, <two>]]"
    assert "<" in panel._result.message
    assert (panel._inputs[0].value, panel._result.html) == ("[[3, <two>]]", before)


def test_controls_call_the_function_again_and_survive_an_interrupt():
    def times(a, b):
        if a == 0:
            raise KeyboardInterrupt
        return a * b

    panel = controls(times, a=(0, 2, 9), b={"ten": 10, "one": 1})
    assert ">20<" in panel._result.html
    panel._inputs[0].value = 0
    assert "Interrupted" in panel._result.message
    panel._inputs[0].value = 7
    assert ">70<" in panel._result.html
    assert panel._result.message == ""


def test_explore_saves_the_stepper_that_is_showing(tmp_path):
    panel = explore(Tree.parse("[[1, 2]]"), [negamax])
    panel._inputs[0].value = "[[3, 77], [4]]"
    panel.save(tmp_path / "shown.svg", step=9)
    watch(negamax, Tree.parse("[[3, 77], [4]]")).save(tmp_path / "same.svg", step=9)
    assert (tmp_path / "shown.svg").read_text("utf-8") == (
        tmp_path / "same.svg"
    ).read_text("utf-8")


@pytest.mark.parametrize(
    "start",
    [student_games.GoAgain(), student_games.Race(turns=2), student_games.Nim(4)],
)
def test_explore_opens_with_a_search_that_suits_the_game(start):
    assert explore(start)._computed.result == pytest.approx(
        student_games.true_value(start)
    )


def test_explore_keeps_a_functions_own_defaults_and_asks_for_what_it_lacks():
    def guess(board, heuristic=lambda _: 0.25, depth=0):
        return depth + heuristic(board)

    assert explore(OandX(), guess, depth=3)._computed.result == 3.25
    with pytest.raises(ValueError, match="what to pass as colour"):
        explore(OandX(), lambda board, colour: 0)


def test_a_widget_and_its_poster_are_separate_outputs(monkeypatch):
    shown = []
    monkeypatch.setattr(
        static_fallback, "publish_display_data", lambda *out: shown.append(out)
    )
    # This is what anywidget asks for in Colab.
    colab = {
        static_fallback.WIDGET_VIEW: {"colab": {"custom_widget_manager": {"url": "u"}}}
    }
    monkeypatch.setattr("anywidget._util.get_repr_metadata", lambda: colab)
    lecture = Talk()
    screen = lecture.add("Who <wins>?", play_against(OandX()))
    for thing in (play_against(OandX()), explore(Tree.parse("[1]")), screen, lecture):
        thing._ipython_display_()
        (widget, metadata), (poster, _) = shown[-2:]
        assert (list(widget), metadata) == ([static_fallback.WIDGET_VIEW], colab)
        assert poster["text/plain"] == repr(thing)
        assert "run the notebook as far as this cell" in poster["text/html"]
        assert ("Trust Notebook" in poster["text/html"]) == (thing is lecture)
    shown.clear()
    lecture.add("Who <wins>?", OandX())._ipython_display_()
    ((plain, _),) = shown
    assert "Who &lt;wins&gt;?" in plain["text/html"]
    assert static_fallback.WIDGET_VIEW not in plain


def test_a_bare_tree_is_not_padded_to_a_tree_of_boards_of_its_shape():
    boards = draw(game_tree(OandX.parse("XOX/OOX/.X."), 1))
    bare = draw(game_tree(Tree.parse("[1, 2]")))
    assert flipbook([boards, bare])._pages[1]._repr_html_() == bare._repr_html_()


@pytest.mark.parametrize("start", [OandX(), student_games.GoAgain(8)])
def test_a_replay_names_the_player_who_really_made_each_move(start):
    asked = []

    def player(name):
        return lambda position: asked.append(name) or position.moves()[-1]

    results = match(start, player("ann"), player("bo"), names=["ann", "bo"], games=4)
    book = flipbook(results)
    assert len(book._pages) == sum(len(game.positions) for game in results.games)
    said = " ".join(book._captions)
    assert re.findall(r"(\w+) \(\w+\) plays", said) == asked
    assert said.count("The opening is random") == 2 * 4
    assert re.findall(r"(\w+) plays as \w+, and", said) == ["ann", "bo"] * 2
    assert book._chapters[len(results.games[0].positions)].startswith("1. bo v ann")


def test_a_replay_ends_with_the_reason_for_a_forfeit():
    results = match(OandX(), first_move, lambda _: 1 / 0, games=2, opening=0)
    assert flipbook(results.games[1])._captions == [
        "second plays as X, and first_move plays as O. Result: first_move won "
        "(second raised ZeroDivisionError: division by zero)."
    ]


def test_a_long_match_replays_the_games_that_fit_and_says_so(monkeypatch):
    monkeypatch.setattr("oandx.course.widgets.flipbook.MOST_PAGES", 20)
    # The first free cell each time gives X the diagonal 2, 4, 6: eight positions.
    book = flipbook(match(OandX(), first_move, first_move, games=4, opening=0))
    assert len(book._pages) == 16
    assert "first 2 of these 4 games" in book._notice
