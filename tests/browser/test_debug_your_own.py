"""Whole programs, pasted over the sample in the notebook that diagnoses them."""

from lab import PANEL
from playwright.sync_api import expect

# It asks for a name before it defines anything, and no error gets out of its loop.
PROGRAM = """
name = input("Your name? ")
from math import floor
EMPTY = " "

def computer(cells):
    return floor(cells.index(EMPTY))

while True:
    try:
        print(int(input("Your move? ")))
    except:
        print("Try again.")
"""


def paste(notebook, cell, text):
    notebook.page.evaluate(
        f"([n, text]) => {PANEL}.content.widgets[n].model.sharedModel.setSource(text)",
        [cell, text],
    )
    return notebook.run(cell)


def test_a_program_is_taken_whole_and_is_not_blamed_for_the_sample(lab):
    notebook = lab.open("debug_your_own").run_all()
    program, call = 3, 5
    sample_call = notebook.cells()[call]["source"]
    expect(notebook.output(program)).to_contain_text("stopped at its first input()")
    expect(notebook.output(call)).to_contain_text("best_move chooses a poor move")

    loop_only = PROGRAM.replace('name = input("Your name? ")', "")
    for text in (loop_only, PROGRAM):
        expect(paste(notebook, program, text)).to_contain_text("It defines computer.")
    expect(notebook.run(call)).to_contain_text("name 'best_move' is not defined")
    card = paste(notebook, call, sample_call.replace("best_move", "computer"))
    expect(card).to_contain_text("computer chooses a poor move")

    card = paste(notebook, program, "def computer(cells):\n    n = 4\n  return n")
    expect(card).to_contain_text("Line 3: unindent does not match")
    expect(notebook.run(call)).to_contain_text("name 'computer' is not defined")
