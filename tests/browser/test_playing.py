"""Games and controls, in one notebook in JupyterLab. The last test ends its kernel."""

import pytest
from playwright.sync_api import expect

CELLS = [
    "from oandx import Chess, ConnectFour, Draughts, Go, OandX, Talk, Tree\n"
    "from oandx import choose_move, controls, explore, flipbook, play_against\n"
    "first = lambda position: position.moves()[0]",
    "play_against(OandX())",
    "play_against(OandX((4, 4, 4)), first)",
    'play_against(Draughts.parse("B:W6,7,14,15,K32:BK2,K29"), first)',
    'play_against(Chess.parse("7k/P7/8/8/8/8/8/K7 w - - 0 1"), first)',
    'play_against(Go(3, komi=0.5), lambda position: "pass")',
    "play_against(OandX((4, 4)), choose_move)",
    "play_against(ConnectFour(), first)",
    "class Strip:\n"
    "    shape = (2, 2)\n"
    "    def __init__(self, cells='....'): self.cells = list(cells)\n"
    "    def moves(self): return [4 - n for n in range(4) if self.cells[n] == '.']\n"
    "    def outcome(self): return None if '.' in self.cells else 0\n"
    "    def play(self, move):\n"
    "        return Strip(self.cells[:4 - move] + ['X'] + self.cells[5 - move:])\n"
    "play_against(Strip(), first)",
    'explore(Tree.parse("[[1, 2], [3, 4]]"))',
    "controls(lambda n: f'{n} squared is {n * n}', n=(0, 3, 9))",
    'talk = Talk()\ntalk.add("Who wins?", flipbook([OandX(), OandX().play(4)]))',
    'talk.add("Your turn?", play_against(Tree.parse("[[1, 2], [3]]")))',
    "talk",
    "from oandx.support.progress_bar import progress\n"
    "with progress('Counting', 2, 'sheep', 0) as bar:\n    bar.update()",
]


@pytest.fixture(scope="module")
def notebook(shared_lab):
    return shared_lab.make(CELLS, dark=True).run_all()


def click(output, *targets):
    for target in targets:
        output.locator(f"[data-target='{target}']").click()


def test_the_first_game_can_be_clicked_through_and_not_won(notebook, axe):
    output = notebook.output("play_against(OandX())")
    sentence = output.get_by_role("status")
    output.get_by_role("button", name="Show values").click()
    expect(output.locator(".ox-cell span")).to_have_text(["0"] * 9)
    expect(output.locator(".ox-poster")).to_have_count(0)
    assert axe(output) == []
    for free in (7, 5):
        output.locator(".ox-open").first.click()
        expect(output.locator(".ox-cell span")).to_have_count(free)
    click(output, 0)
    expect(sentence).to_contain_text("already holds")
    expect(output.locator(".ox-cell span")).to_have_count(5)
    output.locator(".ox-open").first.click()
    expect(sentence).to_contain_text("O has won")
    output.get_by_role("button", name="Undo").click()
    expect(sentence).to_have_text("Your move, as X.")


def test_arrow_keys_cross_the_layers_of_the_cube(notebook):
    cube = notebook.output("(4, 4, 4)")
    cube.locator("[data-target='3']").focus()
    for key in ["ArrowRight", "ArrowDown", "Enter"]:
        notebook.page.keyboard.press(key)
    expect(cube.locator(".ox-aside")).to_contain_text("Played: 20, ")


def test_every_click_on_a_board_gets_an_answer(notebook):
    cube = notebook.output("(4, 4, 4)")
    cube.locator("[data-echo='63']").click()
    expect(cube.locator(".ox-aside")).to_contain_text(", 63, ")

    draughts = notebook.output("(Draughts")
    expect(draughts.get_by_role("button", name="Undo")).to_be_disabled()
    draughts.locator(".ox-table").click(position={"x": 15, "y": 15})
    expect(draughts.get_by_role("status")).to_contain_text("only the dark squares")

    own = notebook.output("class Strip")
    expect(own.locator(".ox-cell")).to_have_text(["4", "3", "2", "1"])
    click(own, "cell 3")
    expect(own).to_contain_text("Played: 1, 4")
    click(own, "cell 3")
    expect(own.get_by_role("status")).to_contain_text("The moves are 3, 2.")
    notebook.page.keyboard.press("2")
    expect(own).to_contain_text("Played: 1, 4, 2, 3")


def test_jumps_promotion_and_passing(notebook):
    draughts = notebook.output("(Draughts")
    click(draughts, 29)
    expect(draughts.get_by_role("status")).to_contain_text("You must capture")
    click(draughts, 2, 9, 18, 11, 2)
    expect(draughts).to_contain_text("Played: 2x9x18x11x2")

    chess = notebook.output("(Chess")
    click(chess, "h8")
    expect(chess.get_by_role("status")).to_contain_text("The king on h8 is black")
    click(chess, "a7", "a8", "c3")
    expect(chess.get_by_role("status")).to_contain_text("Choose queen, rook")
    chess.get_by_role("button", name="rook").click()
    expect(chess).to_contain_text("Played: a8=R+")
    chess.get_by_label("You play").select_option("black")
    expect(chess.get_by_role("status")).to_contain_text("as black")
    a1, a8 = (chess.locator(f"[data-target={s}]").bounding_box() for s in ("a1", "a8"))
    assert a1["y"] < a8["y"]

    go = notebook.output("Go(3")
    go.get_by_label("Type a move").fill("b2")
    go.get_by_label("Type a move").press("Enter")
    expect(go).to_contain_text("Played: B2, pass")
    go.get_by_role("button", name="pass").click()
    expect(go.get_by_role("status")).to_contain_text("Black 9, White 0.5")


def test_an_interrupted_search_waits_to_be_asked_again(notebook):
    endless = notebook.output("choose_move)")
    sentence = endless.get_by_role("status")
    click(endless, 0)
    expect(sentence).to_contain_text("thinking")
    notebook.command("notebook:interrupt-kernel")
    expect(sentence).to_contain_text("Interrupted")
    click(endless, 1)
    expect(sentence).to_contain_text("It is the machine's turn")
    endless.get_by_role("button", name="Undo").click()
    expect(sentence).to_have_text("Your move, as X.")


def test_shift_enter_moves_on_and_keeps_the_game(notebook):
    game = notebook.output("(ConnectFour")
    click(game, 4)
    expect(game.get_by_role("status")).to_contain_text("The machine played")
    notebook.page.keyboard.press("Shift+Enter")
    notebook.wait_for_active_cell("class Strip")
    click(notebook.output("(ConnectFour"), 5)
    expect(game).to_contain_text("Played: 4, 1, 5, 1")


def test_a_typed_tree_is_shown_and_keeps_the_clicker(notebook, axe):
    explorer, keys = notebook.output("explore("), notebook.page.keyboard
    box, frame = explorer.get_by_label("Position"), explorer.locator(".ox-frame")
    box.fill("[[3, 12], [2, 4]")
    explorer.get_by_role("button", name="Show", exact=True).click()
    expect(explorer.get_by_role("alert")).to_contain_text("closed")
    expect(box).to_have_value("[[3, 12], [2, 4]")
    assert axe(explorer) == []

    box.fill("[\n[3, 12],\n[2, [4, 77]]\n]")
    assert box.evaluate("box => box.scrollHeight <= box.clientHeight + 1")
    keys.press("Enter")
    expect(explorer.locator(".ox-tree")).to_contain_text("77")
    expect(frame).to_be_focused()

    box.fill("[[3, 88], [2]]")
    explorer.get_by_role("button", name="Show", exact=True).click()
    keys.press("PageDown")
    expect(explorer.locator(".ox-tree")).to_contain_text("88")
    expect(frame).not_to_have_attribute("data-step", "1")


def test_a_talk_fills_the_window_if_full_screen_is_refused(notebook):
    page, deck = notebook.page, notebook.output(-2).locator(".ox-talk")
    deck.evaluate("deck => { deck.requestFullscreen = () => Promise.reject(); }")
    deck.get_by_role("button", name="Present").click()
    expect(deck.locator(".ox-current .ox-large")).to_be_focused()
    assert deck.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.evaluate("document.activeElement.blur()")
    for key in ["f", "PageDown", "f", "PageDown"]:
        page.keyboard.press(key)
    expect(deck.locator(".ox-current")).to_contain_text("Your turn?")
    page.keyboard.press("Escape")
    expect(deck.get_by_role("button", name="Present")).to_be_focused()


def test_outside_jupyterlab_a_poster_gives_way_to_its_own_widget(notebook, page):
    posters = [
        cell["outputs"][1]["data"]["text/html"] for cell in notebook.cells()[1:3]
    ]
    widget = notebook.output(1).locator(".ox-live").get_attribute("class")
    page.set_content(f'<div class="{widget}"></div>{"".join(posters)}')
    expect(page.locator(".ox-poster").first).to_be_hidden()
    expect(page.locator(".ox-poster").last).to_be_visible()


def test_after_a_restart_and_a_reopening_each_widget_says_what_to_do(
    notebook, shared_lab
):
    assert notebook.output("progress").inner_text().strip() == ""
    assert notebook.errors == []
    notebook.restart()
    for cell in ("(ConnectFour", "explore(", "controls("):
        expect(notebook.output(cell)).to_contain_text("run the notebook again")

    again = shared_lab.reopen(notebook)
    # JupyterLab takes two seconds to give up on a widget.
    again.output("(ConnectFour")
    if not any("model not found" in error for error in again.errors):
        again.page.wait_for_event("console", lambda said: "not found" in said.text)
    for cell in ("(ConnectFour", "explore(", "controls(", "Your turn?", -2):
        expect(again.output(cell).get_by_text("run the notebook")).to_be_visible()
    expect(again.output("(ConnectFour").locator("img")).to_be_visible()
    expect(again.output("Who wins?").get_by_role("button", name="Next")).to_be_visible()
    expect(again.output("explore(")).not_to_contain_text("To see every step")
    expect(again.page.get_by_text("model not found")).to_have_count(0)
    assert again.output("progress").inner_text().strip() == ""
