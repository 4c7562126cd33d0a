"""What lesson 3 says in words, against what its cells do."""

from saved_lessons import cells

from oandx import OandX, check, evaluate, negamax

LESSON = "03_negamax"


def test_the_worked_trace_has_the_values_that_its_captions_give():
    board = OandX.parse("..X/XOO/.OX")
    assert [negamax(board.play(move)) for move in board.moves()] == [1, 0, 1]
    assert [negamax(board.play(0).play(move)) for move in (1, 6)] == [-1, 1]


def test_one_move_saves_o_in_the_question_on_choosing():
    board = OandX.parse("X.X/.O./OX.")
    results = {move: evaluate(board.play(move)) for move in board.moves()}
    assert results == {1: "draw", 3: "X", 5: "X", 8: "X"}


def test_no_answer_stands_unfolded():
    shown = [c for c in cells(LESSON) if not c.metadata.get("jupyter")]
    for mend in ["-outcome", "-negamax(position.play", "-my_search("]:
        assert not any(mend in cell.source for cell in shown)


def test_an_impatient_search_that_calls_negamax_is_told_so():
    def once(position):
        values = [-negamax(position.play(move)) for move in position.moves()]
        return 0.9 * max(values) if values else position.outcome()

    assert "top level only" in str(check("impatient", once))
