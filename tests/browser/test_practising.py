"""Practice and predictions, on saved pages with no kernel."""

from lab import offline_page
from playwright.sync_api import expect

from oandx import OandX, Tree, alphabeta_minmax, negamax, practise, predict, watch
from oandx.course.drawing.scripted_html import save_page


def test_a_mistake_is_explained_and_counted_on_a_phone(browser, tmp_path, axe):
    practise(alphabeta_minmax, Tree.parse("[[3, 12], [2, 4]]")).save(
        tmp_path / "p.html"
    )
    page = offline_page(browser, width=390, height=700)
    page.goto((tmp_path / "p.html").as_uri())

    def answer(*labels):
        for label in labels:
            page.get_by_role("button", name=label, exact=True).click()

    answer("α = 3, β = ∞", "α = 3, β = ∞")
    expect(page.locator(".ox-remark")).to_contain_text("only β can change")
    assert not axe(page.locator(".ox-practice"))
    answer("α = −∞, β = 3", "Try the next move", "3", "α = 3, β = ∞")
    answer("Try the next move", "α = 3, β = 2", "Cut off")
    expect(page.locator("rect[stroke-dasharray] + text")).to_have_text("4")
    expect(page.locator(".ox-here")).to_be_in_viewport()
    expect(page.locator(".ox-sentence")).to_be_in_viewport()
    answer("2", "3")
    expect(page.locator(".ox-sentence")).to_have_text("Finished, with 1 mistake.")
    answer("Try another tree")
    expect(page.locator(".ox-counter")).to_contain_text("Tree 2 of 21, question 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.context.close()


def test_keys_alone_will_do(page, tmp_path):
    practise(negamax, Tree.parse("[5, 2]")).save(tmp_path / "p.html")
    page.goto((tmp_path / "p.html").as_uri())
    page.locator(".ox-practice").focus()
    for key in ["ArrowLeft", "ArrowLeft", "Enter"]:  # the last but one: −5 for min
        page.keyboard.press(key)
    expect(page.locator(".ox-remark")).to_have_text("✓ That call returned −5 for min.")
    for key in ["PageDown", "PageDown"]:
        page.keyboard.press(key)
    expect(page.locator(".ox-sentence")).to_contain_text(
        "no mistakes, and 2 answers shown"
    )


def test_a_prediction_reveals_nothing_until_it_has_an_answer(page, tmp_path):
    stepper = watch(negamax, OandX.parse("..X/XOO/.OX"))
    typed = predict("How many?", 18_297, then=["That is `few`.", stepper])
    chosen = predict("Who?", "O", choices={"X": "X is not to move.", "O": ""})
    save_page(tmp_path / "p.html", "Guess", typed._repr_html_() + chosen._repr_html_())
    page.goto((tmp_path / "p.html").as_uri())
    first, second = page.locator(".ox-predict").all()
    for text in ["", "lots", "1,5"]:
        first.get_by_role("textbox").fill(text)
        first.get_by_role("button", name="Answer").click()
        expect(first).to_contain_text("Type one number first")
        expect(first).not_to_contain_text("few")
    first.get_by_role("textbox").fill(" 18,297")
    page.keyboard.press("Enter")
    expect(first).to_contain_text("Right. It is 18,297.That is few.")
    expect(first.get_by_role("button", name="Next")).to_be_visible()
    second.get_by_role("button", name="X").click()
    expect(second).to_contain_text("X is not to move. The answer is O.")
