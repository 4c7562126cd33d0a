"""A student makes a file as lesson 1 says, checks it, and plays it."""

import re

from edited_solutions import TASKS
from playwright.sync_api import expect


def choose(page, *labels):
    page.locator(".lm-MenuBar").get_by_text(labels[0], exact=True).click()
    for label in labels[1:]:
        page.locator(".lm-Menu").get_by_text(re.compile(f"^{label}…?$")).last.click()


def test_a_file_made_from_the_menus_is_checked_and_played(lab):
    cells = [
        "from oandx import check\ncheck('noughts_game', 'noughts.py')",
        "%run noughts.py",
    ]
    notebook = lab.make(cells)
    page = notebook.page
    expect(notebook.run(0)).to_contain_text("there is no file")
    lesson = page.evaluate("jupyterapp.shell.currentWidget.id")

    choose(page, "File", "New", "Python File")
    page.locator(".jp-FileEditor .cm-content").click()
    choose(page, "File", "Rename Python File")
    page.locator(".jp-Dialog input").fill("noughts.py")
    page.keyboard.press("Enter")
    expect(page.locator(".lm-TabBar-tabLabel", has_text="noughts.py")).to_be_visible()
    page.locator(".jp-FileEditor .cm-content").click()
    page.keyboard.insert_text(TASKS["noughts_game"].solution_cell())
    with page.expect_response(
        lambda reply: reply.request.method == "PUT" and "noughts.py" in reply.url
    ):
        page.keyboard.press("Control+s")

    page.evaluate("id => jupyterapp.shell.activateById(id)", lesson)
    notebook.wait_until_idle()
    expect(notebook.run(0)).to_contain_text("passed")
    notebook.start(1)
    for cell in "013":
        box = page.locator(".jp-Stdin-input").last  # An answered one stays a moment.
        expect(box).to_have_value("")
        box.fill(cell)
        page.keyboard.press("Enter")
        expect(notebook.output(1)).to_contain_text(f"0 to 8:  {cell}")
    expect(notebook.output(1)).to_contain_text("Result: O")
