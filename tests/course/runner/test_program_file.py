import pytest

from oandx.course.runner.program_file import load_program

LOOP = """
def double(n):
    return 2 * n

while True:
    try:
        print(double(int(input())))
    except:
        print("Again")
"""


def test_a_program_is_run_quietly_as_far_as_its_first_question(capsys):
    program = load_program(LOOP, "loop.py")
    assert program.names["double"](4) == 8
    assert program.run.stopped == "input" and not program.failed
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("ending", "failed"), [("exit()", False), ("1 / 0", True)])
def test_only_an_error_is_a_failure(ending, failed):
    assert load_program(f"x = 1\n{ending}", "ends.py").failed == failed


def test_a_guarded_game_starts_only_as_the_main_program():
    text = 'if __name__ == "__main__":\n    input()'
    assert load_program(text, "guarded.py").run.finished
    assert load_program(text, "guarded.py", as_main=True).run.stopped == "input"
