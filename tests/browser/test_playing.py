"""Games and controls, in JupyterLab."""

from playwright.sync_api import expect

SETUP = "from oandx import *\nfirst = lambda position: position.moves()[0]"


def click(output, *targets):
    for target in targets:
        output.locator(f"[data-target='{target}']").click()


def test_the_first_game_can_be_clicked_through_and_not_won(lab, axe):
    notebook = lab.open("00_start_here").run_all()
    output = notebook.output("play_against(OandX())")
    sentence = output.get_by_role("status")
    output.get_by_role("button", name="Show values").click()
    expect(output.locator(".ox-cell span")).to_have_text(["0"] * 9)
    assert axe(output) == []
    for moves_made in (2, 4, 6):
        output.locator(".ox-open").first.click()
        expect(output.locator(".ox-aside")).to_contain_text("Moves: ")
        notebook.page.wait_for_function(
            "([aside, n]) => aside.lastChild.textContent.split(',').length === n",
            arg=[output.locator(".ox-aside").element_handle(), moves_made],
        )
    expect(sentence).to_contain_text("O has won")
    output.get_by_role("button", name="Undo").click()
    expect(sentence).to_have_text("Your move, as X.")

    cube = notebook.output("(4, 4, 4)")
    cube.locator("[data-target='3']").focus()
    for key in ["ArrowRight", "ArrowDown", "Enter"]:
        notebook.page.keyboard.press(key)
    expect(cube.locator(".ox-aside")).to_contain_text("Moves: 20, ")
    assert notebook.errors == []


def test_jumps_promotion_passing_and_interrupts(lab, axe):
    notebook = lab.make(
        [
            SETUP,
            'play_against(Draughts.parse("B:W6,7,14,15,K32:BK2,K29"), first)',
            'play_against(Chess.parse("7k/P7/8/8/8/8/8/K7 w - - 0 1"), first)',
            'play_against(Go(3), lambda position: "pass")',
            "play_against(OandX((4, 4)), choose_move)",
            'explore(Tree.parse("[[1, 2], [3, 4]]"))',
        ],
        dark=True,
    ).run_all()

    draughts = notebook.output(1)
    click(draughts, 29)
    expect(draughts.get_by_role("status")).to_contain_text("You must capture")
    click(draughts, 2, 9, 18, 11, 2)
    expect(draughts).to_contain_text("Moves: 2x9x18x11x2")

    chess = notebook.output(2)
    click(chess, "a7", "a8")
    chess.get_by_role("button", name="rook").click()
    expect(chess).to_contain_text("Moves: a8=R+")

    go = notebook.output(3)
    go.get_by_label("Type a move").fill("b2")
    go.get_by_label("Type a move").press("Enter")
    expect(go).to_contain_text("Moves: B2, pass")
    go.get_by_role("button", name="pass").click()
    expect(go.get_by_role("status")).to_have_text("Black has won: two passes.")

    endless = notebook.output(4)
    click(endless, 0)
    expect(endless.get_by_role("status")).to_contain_text("thinking")
    notebook.command("notebook:interrupt-kernel")
    expect(endless.get_by_role("status")).to_contain_text("Interrupted")
    endless.get_by_role("button", name="Undo").click()
    expect(endless.get_by_role("status")).to_have_text("Your move, as X.")

    explorer = notebook.output(5)
    box = explorer.get_by_label("Position")
    box.fill("[[3, 12], [2, 4]")
    explorer.get_by_role("button", name="Show", exact=True).click()
    expect(explorer.get_by_role("alert")).to_contain_text("closed")
    expect(box).to_have_value("[[3, 12], [2, 4]")
    assert axe(explorer) == []
    box.fill("[[3, 12], [2, [4, 77]]]")
    box.press("Tab")
    expect(explorer.locator(".ox-tree")).to_contain_text("77")
    assert notebook.errors == []
