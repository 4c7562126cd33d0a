"""The lecture, given twice by keys alone, on two sizes of projector.

Set OANDX_SCREENSHOTS to a folder to keep a picture of every step.
"""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from saved_lessons import output_of

OVERFLOWING = """screen => [...screen.querySelectorAll(
    '.ox-question, .ox-sentence, .ox-stage, .ox-bar, .ox-inputs,' +
    '.ox-tree, .ox-sheet > *'
)].filter(part => {
    const box = part.getBoundingClientRect();
    return box.bottom > innerHeight + 1 || box.right > innerWidth + 1 || box.top < 0;
}).map(part => part.className)"""
# What the hall sees, without the drawing, whose layout depends on the projector.
STATE = """screen => [
    screen.closest('.ox-talk').dataset.screen,
    screen.querySelector('.ox-frame').dataset.step,
    screen.querySelector('.ox-sentence').textContent,
    ...[...screen.querySelectorAll('[aria-pressed]')]
        .filter(toggle => toggle.textContent === 'Show values')
        .map(toggle => toggle.getAttribute('aria-pressed')),
]"""


@pytest.fixture(scope="module")
def notebook(shared_lab):
    return shared_lab.open("lecture").run_all()


def give_talk(notebook, inspect):
    """Click from Present to the end, and give what each click showed."""
    page, keys = notebook.page, notebook.page.keyboard
    screen = page.locator(".ox-current")
    shown = []

    def look():
        shown.append(screen.evaluate(STATE))
        assert screen.evaluate(OVERFLOWING) == [], shown[-1]
        if folder := os.environ.get("OANDX_SCREENSHOTS"):
            name = f"{page.viewport_size['width']}-{shown[-1][0]:0>2}-{len(shown):03}"
            page.wait_for_timeout(100)
            page.screenshot(path=Path(folder, f"{name}.png"))

    expect(page.get_by_role("button", name="Present")).to_be_focused()
    keys.press("Enter")
    expect(screen.get_by_role("status")).to_have_text("Your move, as X.")
    expect(screen.locator(".ox-large")).to_be_focused()
    expect(screen.locator(".ox-cell span")).to_have_count(0)
    expect(page.locator(".ox-talk textarea")).not_to_have_value(re.compile("77"))
    keys.press("0")
    expect(screen).to_contain_text("The machine played 4")
    keys.press("R")
    expect(screen.locator(".ox-cell span")).to_have_count(7)
    look()
    while len(shown) < 400:
        keys.press("PageDown")
        state = screen.evaluate(STATE)
        if state == shown[-1]:
            break
        if state[0] != shown[-1][0]:
            expect(screen.locator(".ox-large")).to_be_focused()
            inspect(screen)
        look()
    return shown


def test_the_talk_is_the_same_after_a_rehearsal(notebook, axe):
    page, keys = notebook.page, notebook.page.keyboard
    sources = [cell["source"] for cell in notebook.cells()]
    screens = sum("talk.add(" in source for source in sources)
    screen = page.locator(".ox-current")

    def accessible(screen):
        assert axe(screen) == []

    rehearsal = give_talk(notebook, accessible)
    assert {int(state[0]) for state in rehearsal} == set(range(1, screens + 1))
    exam = next(int(state[0]) for state in rehearsal if "returns 9 for max" in state[2])

    sizes = page.locator(".ox-talk table", has_text="years to search").locator("tr")
    rows = [
        " | ".join(row.locator("th, td").all_text_contents()) for row in sizes.all()
    ]
    assert rows == output_of("04_how_big", "years to search").splitlines()

    # Going back finds each screen as it was left.
    last_seen = {state[0]: state for state in rehearsal}
    keys.press("Home")
    keys.press("PageUp")
    for number in range(screens - 1, 0, -1):
        assert screen.evaluate(STATE) == last_seen[str(number)]
        keys.press("f")
        keys.press("B")
    expect(screen).to_contain_text("Played: 0, 4")
    assert page.evaluate("document.fullscreenElement.matches('.ox-talk')")

    keys.type("n" * (exam - 1))
    screen.get_by_label("Position").fill("[[3, 77],\n [2, 4]]")
    for key in ["PageDown", "PageDown"]:
        keys.press(key)
    expect(screen.locator(".ox-tree")).to_contain_text("77")
    expect(screen.locator(".ox-frame")).not_to_have_attribute("data-step", "1")
    expect(screen.locator(".ox-large")).to_be_focused()
    screen.get_by_label("Search", exact=True).select_option("negamax")
    expect(screen.get_by_role("status")).to_contain_text("negamax")

    keys.press("Escape")
    page.wait_for_function("!document.fullscreenElement")
    notebook.set_theme(dark=True)
    page.set_viewport_size({"width": 1024, "height": 768})
    deck = notebook.output(-1)
    deck.locator(".ox-remote select").select_option(index=0)
    deck.get_by_role("button", name="Present").focus()
    assert give_talk(notebook, lambda _: None) == rehearsal
    accessible(screen)
    assert [cell["source"] for cell in notebook.cells()] == sources
    assert notebook.errors == []
