"""The other browser tests rely on the harness noticing what goes wrong."""

import pytest
from playwright.sync_api import expect

BUTTON = """
import ipywidgets
button = ipywidgets.Button(description="Before")
button.on_click(lambda _: setattr(button, "description", "After"))
button
"""
NOISY = """
from IPython.display import HTML
HTML("<script>console.error('on purpose')</script>")
"""


def test_lab_runs_cells_and_notices_errors(lab):
    notebook = lab.make([BUTTON, *["print('filler\\n' * 9)"] * 20, "6 * 7"]).run_all()
    expect(notebook.output(-1)).to_contain_text("42")
    notebook.output("Button").get_by_role("button", name="Before").click()
    expect(notebook.output(0)).to_contain_text("After")
    notebook.set_theme(dark=True)
    assert notebook.errors == []

    broken = lab.make([NOISY, "1 / 0"])
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        broken.run_all()
    assert any("on purpose" in error for error in broken.errors)


def test_axe_looks_only_at_the_part_given(page, axe):
    page.set_content("<p id=good>Words</p><p id=bad><button></button></p>")
    assert axe(page.locator("#good")) == []
    assert axe(page.locator("#bad"))[0].startswith("button-name")
