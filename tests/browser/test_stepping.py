"""The stepper and the flipbook, in a saved page and in JupyterLab."""

import pytest
from playwright.sync_api import expect

from oandx import OandX, Tree, alphabeta_minmax, lookahead, negamax, watch

BOARD = OandX.parse(".X./XO./OOX")
EXAM = Tree.parse(list(range(27, 0, -1)), branching=3)


def opened(page, tmp_path, stepper):
    stepper.save(path := tmp_path / "stepper.html")
    page.goto(path.as_uri())
    page.focus(".ox-frame")
    return page.get_by_role("status")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return int(page.get_attribute(".ox-frame", "data-step"))


def test_a_saved_page_steps_by_keys_and_mouse(page, tmp_path, axe):
    sentence = opened(page, tmp_path, watch(negamax, BOARD))
    second = press(page, "ArrowRight")
    expect(sentence).to_contain_text("X tries move 0")
    expect(page.locator(".ox-calls > div")).to_have_count(2)
    assert (
        press(page, "Space", "PageUp") == press(page, "PageDown", "ArrowLeft") == second
    )
    press(page, "s")
    expect(sentence).to_contain_text("returns +1 for O")
    expect(page.locator(".ox-code .ox-now")).to_contain_text("return best")
    assert press(page, "Home", "l", "ArrowRight") == 2
    page.get_by_role("slider").fill("3")
    expect(sentence).to_have_text("After line 3, outcome is now None.")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".ox-frame")).to_have_attribute("data-step", "5")
    press(page, "End")
    expect(sentence).to_contain_text("returns +1 for X")
    assert axe(page.locator("main")) == []
    assert page.errors == []


def test_hidden_values_stay_hidden_until_asked_for(page, tmp_path):
    sentence = opened(page, tmp_path, watch(negamax, BOARD, hide_values=True))
    for _ in range(28):
        press(page, "ArrowRight")
        assert "+1" not in page.inner_text(".ox-frame")
        assert "−1" not in page.inner_text(".ox-frame")
    press(page, "r")
    expect(sentence).to_contain_text("+1 for X")


def test_each_step_saves_as_a_picture(page, tmp_path):
    opened(page, tmp_path, watch(alphabeta_minmax, EXAM))
    press(page, *["ArrowRight"] * 6)
    for name, magic in {"SVG": b"<svg", "PNG": b"\x89PNG", "PDF": b"%PDF"}.items():
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        assert download.value.path().read_bytes().startswith(magic)


@pytest.mark.parametrize(
    "arguments",
    [
        (negamax, BOARD),
        (negamax, OandX.parse("XO./X../...")),
        (alphabeta_minmax, EXAM),
        (lookahead, OandX((4, 4, 4)), 1, OandX.line_dominance),
    ],
)
def test_full_screen_fits_a_projector_and_can_be_read(arguments, page, tmp_path):
    opened(page, tmp_path, watch(*arguments))
    press(page, "f")
    expect(page.locator(".ox-large")).to_be_visible()
    press(page, *["PageDown"] * 12)
    assert page.eval_on_selector(
        ".ox-frame", "f => [f.scrollWidth, f.scrollHeight]"
    ) == [1280, 720]
    sizes = page.eval_on_selector_all(
        ".ox-sentence, .ox-tree > svg > text[font-weight='700']:not([fill*=muted])",
        "all => all.map(text => parseFloat(getComputedStyle(text).fontSize))",
    )
    assert len(sizes) > 2
    assert min(sizes) >= 24


def test_a_lesson_shows_pictures_unrun_and_steps_once_run(lab, axe):
    notebook = lab.open("02_who_wins", dark=True)
    poster = notebook.output("watch(evaluate").locator("img")
    assert (
        poster.evaluate("image => image.decode().then(() => image.naturalWidth)") > 300
    )

    output = notebook.run_all().output("watch(evaluate")
    sources = [cell["source"] for cell in notebook.cells()]
    output.locator(".ox-sentence").click()
    for key in ["ArrowDown", "PageDown", "ArrowLeft", "l", "r", "r", "c", "c"]:
        notebook.page.keyboard.press(key)
    expect(output.get_by_role("status")).to_contain_text("X tries move 0")
    assert [cell["source"] for cell in notebook.cells()] == sources
    assert axe(output) == []

    pages = notebook.output("start = OandX.parse")
    pages.get_by_role("button", name="Next").click()
    expect(pages.get_by_role("status")).to_have_text("O must block the left column.")
    assert axe(pages) == []

    for cell in ["def evaluate", "watch(evaluate", "def best_result", "watch(evaluate"]:
        again = notebook.run(cell)
    expect(again.get_by_role("status")).to_contain_text("evaluate is asked")
    assert notebook.errors == []
