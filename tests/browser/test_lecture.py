"""The lecture, given by keys alone on a 1280x720 projector.

Set OANDX_SCREENSHOTS to a folder to keep a picture of every step.
"""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

OVERFLOWING = """screen => [...screen.querySelectorAll(
    '.ox-question, .ox-sentence, .ox-stage, .ox-bar, .ox-inputs, .ox-sheet > *'
)].filter(part => {
    const box = part.getBoundingClientRect();
    return box.bottom > 720.5 || box.right > 1280.5 || box.top < 0;
}).map(part => part.className)"""


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_a_clicker_goes_through_every_screen(dark, lab, axe):
    notebook = lab.open("lecture", dark=dark, width=1280, height=720).run_all()
    page, keys = notebook.page, notebook.page.keyboard
    sources = [cell["source"] for cell in notebook.cells()]
    deck, screen = page.locator(".ox-talk"), page.locator(".ox-current")
    frame = screen.locator(".ox-frame")

    def look(name):
        expect(screen.locator(".ox-large")).to_be_visible()
        assert screen.evaluate(OVERFLOWING) == []
        if folder := os.environ.get("OANDX_SCREENSHOTS"):
            page.wait_for_timeout(150)
            page.screenshot(
                path=Path(folder, f"{'dark' if dark else 'light'}-{name}.png")
            )

    expect(page.get_by_role("button", name="Present")).to_be_focused()
    keys.press("Enter")
    expect(screen).to_contain_text("Can you beat the machine?")
    keys.press("0")
    expect(screen).to_contain_text("The machine played 4")
    keys.press("r")
    expect(screen.locator(".ox-cell span")).to_have_count(7)
    look("01")
    keys.press("PageDown")

    screens = sum("talk.add(" in source for source in sources)
    for number in range(2, screens + 1):
        expect(deck).to_have_attribute("data-screen", str(number))
        expect(frame).to_be_focused()
        assert axe(screen) == []
        for click in range(60):
            if dark and click == 2:  # The light run has been through every step.
                keys.press("End")
            step = frame.get_attribute("data-step")
            look(f"{number:02}-{click:02}")
            keys.press("PageDown")
            if deck.get_attribute("data-screen") != str(number):
                break
            if number == screens and frame.get_attribute("data-step") == step:
                break
    expect(screen.get_by_role("status")).to_contain_text("returns 9 for max")
    look("last")

    for key in ["Home", "PageUp", "b"]:
        keys.press(key)
    expect(deck).to_have_attribute("data-screen", str(screens - 2))
    assert [cell["source"] for cell in notebook.cells()] == sources
    assert notebook.errors == []
