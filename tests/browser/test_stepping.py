"""The stepper and the flipbook, in a saved page and in JupyterLab."""

import re
from itertools import combinations
from xml.etree import ElementTree

import nbformat
import pytest
from playwright.sync_api import expect

from oandx import (
    OandX,
    Tree,
    alphabeta,
    alphabeta_minmax,
    check,
    choose_move,
    flipbook,
    lookahead,
    match,
    minmax,
    negamax,
    watch,
)

BOARD = OandX.parse(".X./XO./OOX")
RAGGED = Tree.parse(
    "[[[[3,-5],[7,-12,4]],[[-2,9],6]],[[[-8,-1],[2,0]],[5,[11,-4]]],-10]"
)
EXAM = Tree.parse(list(range(27, 0, -1)), branching=3)
# Each label's size on the screen, and the box of its ink.
LABELS = """[...document.querySelectorAll(".ox-tree svg > g > text")].map((text) => {
  const size = text.getAttribute("font-size") * text.getScreenCTM().a;
  const { left, right, top, bottom } = text.getBoundingClientRect();
  const middle = (top + bottom) / 2;
  return { size, box: [left, middle - 0.45 * size, right, middle + 0.45 * size] };
})"""


def opened(page, tmp_path, stepper, **options):
    stepper.save(path := tmp_path / "stepper.html", **options)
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
        (negamax, OandX.parse("XO./X../O..")),
        (alphabeta_minmax, Tree.parse(list(range(81, 0, -1)), branching=3)),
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
    labels = page.evaluate(LABELS)
    assert min(label["size"] for label in labels) >= 18.9
    assert max(label["size"] for label in labels) >= 24
    code = page.locator(".ox-code")
    assert code.evaluate("pane => parseFloat(getComputedStyle(pane).fontSize)") >= 20


@pytest.mark.parametrize("size", [(1024, 768), (390, 844), (1280, 650)])
def test_in_any_window_labels_are_apart_and_next_is_by_the_sentence(
    size, page, tmp_path
):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    for arguments in (alphabeta_minmax, RAGGED), (alphabeta, EXAM), (alphabeta, BOARD):
        sentence = opened(
            page, tmp_path, watch(*arguments), step=150 - 90 * (BOARD in arguments)
        )
        labels = page.evaluate(LABELS)
        assert min(label["size"] for label in labels) >= 9
        for one, other in combinations({tuple(x["box"]) for x in labels}, 2):
            assert any(one[n + 2] <= other[n] or other[n + 2] <= one[n] for n in (0, 1))
        button = page.get_by_role("button", name="Next").bounding_box()
        assert button["y"] - sentence.bounding_box()["y"] < 130
        assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_a_saved_step_is_what_the_screen_shows(page, tmp_path):
    stepper = watch(alphabeta, OandX.parse("XO./.X./O.."))
    last = len(stepper.sentences)
    sentence = opened(page, tmp_path, stepper, step=300)
    expect(sentence).to_have_text(stepper.sentences[299])
    for step in [*range(1, last, 173), last]:
        page.get_by_role("slider").fill(str(step))
        shown = page.locator(".ox-tree text").all_text_contents()
        stepper.save(path := tmp_path / "step.svg", step=step)
        saved = [
            text.text for text in ElementTree.parse(path).findall(".//{*}g/{*}text")
        ]
        assert " ".join(shown) == " ".join(saved)


def test_a_clicker_answers_each_question_and_can_take_it_back(page, tmp_path):
    def values():
        texts = page.locator(".ox-tree text").all_text_contents()
        return sum(bool(re.match("[+−]1|0", text)) for text in texts)

    page.set_viewport_size({"width": 1024, "height": 768})
    stepper = watch(negamax, OandX.parse("..X/X.O/OXO"), hide_values=True)
    sentence = opened(page, tmp_path, stepper)
    press(page, "f")
    expect(page.locator(".ox-large")).to_be_visible()
    for _ in range(2 * len(stepper.tree)):
        asked, before = "?" in page.locator(".ox-tree").text_content(), values()
        press(page, "PageDown")
        assert values() == before + asked
    assert values() == len(stepper.tree) == 16
    assert page.locator(".ox-tree").evaluate(
        "p => p.scrollWidth <= p.clientWidth && p.scrollHeight <= p.clientHeight"
    )
    press(page, "PageUp")
    assert values() == 15
    press(page, "PageUp")
    assert values() == 14
    press(page, "r", "Home", "End")
    assert values() == 0
    press(page, "r", "Home")
    expect(sentence).to_have_text(stepper._story.steps[0].question)


def test_a_clicker_answers_the_question_at_a_leaf(page, tmp_path):
    stepper = watch(minmax, Tree.parse("[[8, 2], [9]]"), hide_values=True)
    sentence = opened(page, tmp_path, stepper)
    press(page, *["PageDown"] * 3)
    expect(sentence).to_contain_text("This is a leaf")
    press(page, "PageDown")
    expect(sentence).to_contain_text("That was 8 for max.")


@pytest.mark.parametrize("search", [negamax, alphabeta_minmax])
def test_a_projector_shows_every_leaf_of_an_exam_tree(search, page, tmp_path):
    leaves = [-n for n in range(11, 38)]
    opened(page, tmp_path, watch(search, Tree.parse(leaves, branching=3)))
    press(page, "f")
    expect(page.locator(".ox-large")).to_be_visible()
    for key in ["PageDown", "End"]:
        press(page, key)
        shown = page.locator(".ox-tree rect + text").all_text_contents()
        assert {f"−{-leaf}" for leaf in leaves} <= set(shown)
        assert page.locator(".ox-tree").evaluate(
            "p => p.scrollWidth <= p.clientWidth && p.scrollHeight <= p.clientHeight"
        )
        assert min(label["size"] for label in page.evaluate(LABELS)) >= 16


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (360, 640), (640, 360)])
def test_in_full_screen_no_text_covers_text_and_a_minus_stays_with_its_call(
    size, page, tmp_path
):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    opened(page, tmp_path, watch(negamax, BOARD))
    press(page, "f", *["PageDown"] * 7)
    expect(page.locator(".ox-large")).to_be_visible()
    panes = page.locator(".ox-frame > :not(.ox-stage), .ox-stage > :visible").all()
    boxes = [pane.evaluate("p => p.getBoundingClientRect().toJSON()") for pane in panes]
    for one, other in combinations(boxes, 2):
        assert any(
            one[end] <= other[start] + 1 or other[end] <= one[start] + 1
            for start, end in [("left", "right"), ("top", "bottom")]
        )
    call = page.locator(".ox-code").get_by_text("-negamax(")
    assert call.evaluate("call => call.getClientRects().length") == 1


def test_a_replay_has_a_menu_of_its_games(page, tmp_path, axe):
    def last(board):
        return board.moves()[-1]

    results = match(OandX().play(8).play(4), last, choose_move, games=2, opening=0)
    sentence = opened(page, tmp_path, flipbook(results))
    page.get_by_label("Game").select_option(index=1)
    expect(sentence).to_have_text("choose_move plays as X, and last plays as O.")
    press(page, "PageUp")
    expect(sentence).to_contain_text("Result: choose_move won")
    expect(page.get_by_label("Game")).to_have_value("0")
    assert axe(page.locator("main")) == []


def test_a_button_jumps_to_the_first_fault(page, tmp_path):
    def forgetful(position):
        if position.outcome() is not None:
            return position.outcome()
        return max(forgetful(position.play(move)) for move in position.moves())

    stepper = watch(forgetful, BOARD, view="mover")
    sentence = opened(page, tmp_path, stepper)
    expect(page.locator(".ox-tree")).not_to_contain_text("wrong")
    page.get_by_role("button", name="First fault").click()
    expect(sentence).to_contain_text(stepper.faults[0])
    expect(page.locator(".ox-tree")).to_contain_text("wrong")


def test_scripts_run_as_vs_code_runs_them_with_no_full_screen(page):
    things = watch(negamax, BOARD), flipbook([BOARD]), check("negamax", lambda p: 0)
    outputs = "".join(thing._repr_html_() for thing in things)
    page.set_content('<div id="output"></div>')
    # It adds a copy of each script to the outer container, and then takes it out again.
    page.evaluate(
        """html => {
          Element.prototype.requestFullscreen = () => Promise.reject(new TypeError());
          output.innerHTML = html;
          for (const script of [...output.getElementsByTagName("script")]) {
            const text = script.innerText;
            const copy = Object.assign(document.createElement("script"), { text });
            output.appendChild(copy).parentNode.removeChild(copy);
          }
        }""",
        outputs,
    )
    expect(page.locator(".oandx-live > .ox-frame")).to_have_count(3)
    expect(page.locator("#output")).not_to_contain_text("To see every step")
    page.get_by_role("button", name="Full screen").first.click()
    assert page.locator(".ox-large").bounding_box()["height"] == 720
    assert press(page, "ArrowRight", "Escape") > 1
    expect(page.locator(".ox-large")).to_have_count(0)
    expect(page.locator(".ox-stepper").first).to_be_visible()
    assert page.errors == []


def test_a_notebook_shows_pictures_unrun_and_steps_once_run(lab, axe, tmp_path):
    sources = [
        f"from oandx import OandX, flipbook, negamax, watch\nboard = {BOARD!r}",
        "watch(negamax, board)",
        "flipbook([board, board.play(0)])",
    ]
    kernel = {"name": "python3", "display_name": "Python 3"}
    saved = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
    saved.cells = [nbformat.v4.new_code_cell(source) for source in sources]
    html = {"text/html": watch(negamax, BOARD)._repr_html_()}
    saved.cells[1].outputs = [nbformat.v4.new_output("display_data", html)]
    nbformat.write(saved, path := tmp_path / "saved.ipynb")
    notebook = lab.open(path, dark=True, height=650)
    poster = notebook.output(1).locator("img")
    assert poster.evaluate("image => image.decode().then(() => image.width)") > 300
    expect(poster.locator("../..")).to_have_css("overflow-x", "auto")
    expect(poster.locator("..")).not_to_have_css("min-width", "0px")

    output = notebook.run_all().output(1)
    output.locator(".ox-sentence").click()
    for key in ["ArrowDown", "PageDown", "ArrowLeft", "l", "r", "r", "c", "c"]:
        notebook.page.keyboard.press(key)
    expect(output.get_by_role("status")).to_contain_text("X tries move 0")
    assert [cell["source"] for cell in notebook.cells()][:3] == sources
    assert axe(output) == []
    notebook.page.keyboard.press("Shift+Enter")
    notebook.wait_for_active_cell(2)

    pages = notebook.output(2)
    pages.get_by_role("button", name="Next").click()
    expect(pages.get_by_role("status")).to_have_text("X plays 0.")
    assert axe(pages) == []
    expect(notebook.run(1).get_by_role("status")).to_contain_text("negamax is asked")
    assert notebook.errors == []
