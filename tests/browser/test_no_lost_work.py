"""Widgets leave the notebook its shortcuts, and say when Python cannot answer."""

import nbformat
import pytest
from lab import PANEL
from playwright.sync_api import expect

# Each widget, and a part of it to click on.
WIDGETS = {
    "play_against(OandX(), lambda board: board.moves()[0])": ".ox-sentence",
    "predict('How many?', 9)": "input",
    "predict('Who?', 'X', choices=['X', 'O'])": "button",
    "practise(negamax, tree)": ".ox-sentence",
    "flipbook([OandX(), OandX().play(4)])": ".ox-next",
    "watch(negamax, tree)": ".ox-tree",
    "explore(tree)": "textarea",
}
CELLS = [
    "from oandx import *\ntree = Tree.parse('[[3, 12], [2]]')",
    *WIDGETS,
    "import os, time\nwhile os.path.exists('busy'):\n    time.sleep(0.05)",
]


@pytest.fixture(scope="module")
def notebook(shared_lab):
    return shared_lab.make(CELLS).run_all()


def assert_saves_from_each_widget(notebook, shortcut):
    page = notebook.page
    for n, (cell, part) in enumerate(WIDGETS.items()):
        source = f"{CELLS[-1]}\n# Edit {n}"
        page.evaluate(
            f"s => {PANEL}.content.widgets.at(-1).model.sharedModel.setSource(s)",
            source,
        )
        notebook.output(cell).locator(part).first.click()
        page.keyboard.press(shortcut)
        page.wait_for_function(f"!{PANEL}.model.dirty")
        saved = nbformat.read(notebook.folder / "made.ipynb", 4)
        assert saved.cells[-1].source == source, cell


def test_ctrl_s_saves_after_a_click_in_any_widget(notebook):
    assert_saves_from_each_widget(notebook, "Control+s")


def test_cmd_s_saves_on_a_mac(lab):
    assert_saves_from_each_widget(lab.make(CELLS, mac=True).run_all(), "Meta+s")


def test_a_stray_letter_edits_no_cell_until_escape_gives_the_keys_back(notebook):
    def cells():
        return [(cell["cell_type"], cell["source"]) for cell in notebook.cells()]

    before, keys = cells(), notebook.page.keyboard
    for cell, part in list(WIDGETS.items())[:-1]:
        notebook.output(cell).locator(part).first.click()
        keys.type("xddmab")
    assert cells() == before
    keys.press("Escape")
    keys.press("k")
    notebook.wait_for_active_cell("flipbook(")


def test_a_board_queues_nothing_while_another_cell_runs(notebook):
    game = notebook.output("play_against")
    sentence = game.get_by_role("status")
    game.locator("[data-target='4']").click()
    expect(game).to_contain_text("Played: 4, 0")

    (notebook.folder / "busy").touch()
    notebook.start("while os")
    # The first click comes before the board knows, and the second after.
    notebook.output("play_against").locator("[data-target='8']").click()
    expect(sentence).to_contain_text("Python is busy")
    expect(game.get_by_role("button", name="Restart")).to_be_disabled()
    game.locator("[data-target='7']").click()
    notebook.page.keyboard.press("Home")
    (notebook.folder / "busy").unlink()

    expect(sentence).to_contain_text("Your move")
    game.locator("[data-target='5']").click()
    expect(game.locator(".ox-counter")).to_have_text("Played: 4, 0, 5, 1")


def test_a_shut_down_kernel_is_announced_without_a_touch(notebook):
    notebook.page.mouse.move(0, 0)
    notebook.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    for cell in ("play_against", "explore("):
        expect(notebook.output(cell)).to_contain_text("run the notebook again")
