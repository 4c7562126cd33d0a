"""What `oandx lite` gives a student. Building it needs the lite extra and a network."""

import shutil
from importlib.util import find_spec
from io import BytesIO
from zipfile import ZipFile

import nbformat
import pytest
from lab import PANEL, ROOT
from lite_site import Host, LiteNotebook
from playwright.sync_api import expect

from oandx.cli import main

pytestmark = pytest.mark.slow

FIRST = "00_start_here.ipynb"
NAMES = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
CHART = "bar_chart({'oak': 12, 'ash': 34}, title='Trees', x='count')"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not (find_spec("jupyterlite_pyodide_kernel") and shutil.which("npm")):
        pytest.skip("this needs the lite extra, and npm")
    folder = tmp_path_factory.mktemp("lite")
    assert main(["lite", str(folder)]) == 0
    return folder


@pytest.fixture
def host(site):
    with Host(site) as serving:
        yield serving


def faults(page):
    """JupyterLite looks for files that need not exist, and the CDN is out of reach."""
    expected = ("status of 404", "error occurred while loading", "Failed to fetch")
    return [error for error in page.errors if not any(x in error for x in expected)]


def wheel_of(module, source=""):
    packed = BytesIO()
    with ZipFile(packed, "w") as wheel:
        wheel.writestr(f"{module}/__init__.py", source)
    return packed.getvalue()


def test_a_student_plays_steps_practises_and_is_checked(host, page):
    notebook = LiteNotebook.open(page, host)
    assert notebook.name == FIRST
    assert not page.evaluate(f"{PANEL}.model.dirty")
    notebook.play_first_move()

    notebook.add("from oandx import *")
    stepper = notebook.add("watch(negamax, OandX.parse('XOX/O../.X.'))")
    opening = stepper.locator(".ox-sentence").inner_text()
    stepper.locator(".ox-frame").press("ArrowRight")
    expect(stepper.locator(".ox-sentence")).not_to_have_text(opening)

    practice = notebook.add("practise(negamax, Tree.parse('[5, 2]'))")
    practice.get_by_role("button", name="−5 for min").click()
    expect(practice.locator(".ox-remark")).to_contain_text("✓")

    for body in ("while True: pass", "return endless(position)"):
        source = f"import functools\n@functools.cache\ndef endless(position):\n  {body}"
        verdict = notebook.add(f"{source}\nprint(check('negamax', endless).passed)")
        expect(verdict).to_contain_text("False")
    turn = "lambda cells: ''.join(cells[n] for n in [6, 3, 0, 7, 4, 1, 8, 5, 2])"
    right = notebook.add(f"print(check('quarter_turn', {turn}))")
    expect(right).to_contain_text("quarter_turn: passed")
    below = "(-mine(p.play(move)) for move in p.moves())"
    mine = f"def mine(p): return max({below}, default=p.outcome())"
    right = notebook.add(f"{mine}\nprint(check('negamax', mine))")
    expect(right).to_contain_text("negamax: passed")

    chooser = "lambda board: board.index(' ')"
    weak = notebook.add(f"print(diagnose({chooser}, [' '] * 9).position is not None)")
    expect(weak).to_contain_text("True")

    expect(notebook.add("Chess()").locator("img")).to_be_visible()
    nodes = notebook.add("len(game_tree(Tree.parse('[[1, 2], [3]]')))")
    expect(nodes).to_contain_text("6")
    assert host.asked_of_cdn == []


def test_matplotlib_is_fetched_for_a_chart_which_is_a_table_without_it(host, page):
    notebook = LiteNotebook.open(page, host)
    notebook.add("from oandx import bar_chart")
    assert host.asked_of_cdn == []
    chart = notebook.add(CHART)
    expect(chart.get_by_role("row", name="ash")).to_contain_text("34")
    expect(chart).to_contain_text("matplotlib could not be downloaded")
    notebook.add(CHART)
    assert len(host.asked_of_cdn) == 1
    said = notebook.add("import matplotlib.pyplot as plt\nimport networkx")
    expect(said).to_contain_text("matplotlib could not be downloaded")
    said = notebook.add("networkx.draw(networkx.path_graph(2))\nplt.show()\n6 * 7")
    expect(said).to_contain_text("42")
    assert faults(page) == []

    packages = host.lock_file()["packages"]
    host.stand_ins = {name: wheel_of(name) for name in packages}
    host.stand_ins["matplotlib"] = wheel_of("matplotlib", "import cycler\nWHO = 'us'")
    notebook.restart()
    # Pyodide does not see this import, as it does not see those inside oandx.
    expect(notebook.add("__import__('matplotlib').WHO")).to_contain_text("'us'")


def test_work_survives_a_reload_and_a_rebuilt_site(host, page, tmp_path):
    host.site = shutil.copytree(host.site, tmp_path / "site")
    (host.site / "CNAME").write_text("mine")
    notebook = LiteNotebook.open(page, host)
    notebook.add("my_answer = 42")
    page.wait_for_function(f"!{PANEL}.model.dirty")  # saved with no key pressed

    source = tmp_path / "mine"
    source.mkdir()
    (source / "helper.py").write_text("NUMBER = 6 * 7")
    cell = nbformat.v4.new_code_cell("import helper; helper.NUMBER")
    for name in (FIRST, "é new.ipynb"):
        nbformat.write(nbformat.v4.new_notebook(cells=[cell]), source / name)
    assert main(["lite", str(host.site), "--notebooks", str(source)]) == 0
    assert (host.site / "CNAME").read_text() == "mine"
    assert len(list((host.site / "files").iterdir())) == 3

    notebook = LiteNotebook.open(page, host)
    assert notebook.cells()[-1]["source"] == "my_answer = 42"

    # The site's newer lesson is put beside theirs, and only once.
    expect(page.get_by_text("There is a new version")).to_be_visible()
    page.get_by_role("button", name="Open it").click()
    page.wait_for_function(f"{PANEL}.context.path.includes('(new)')")
    notebook = LiteNotebook(page)
    assert notebook.name == "00_start_here (new).ipynb"
    expect(notebook.run(0)).to_contain_text("42")
    page.reload()
    LiteNotebook(page).wait_until_idle()
    listing = "jupyterapp.serviceManager.contents.get('', {content: true})"
    assert len(page.evaluate(listing)["content"]) == 4
    expect(page.get_by_text("There is a new version")).to_have_count(0)


def test_a_lesson_that_was_not_corrected_is_not_offered(host, page):
    LiteNotebook.open(page, host).add("my_answer = 42")
    page.wait_for_function(f"!{PANEL}.model.dirty")
    LiteNotebook.open(page, host)
    page.wait_for_function("Object.keys(localStorage).some(x => x.includes('offered'))")
    expect(page.get_by_text("There is a new version")).to_have_count(0)


def test_a_folder_with_another_site_in_it_is_left_alone(site, tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["lite", str(tmp_path)]) == 1
    assert "did not make it" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "name",
    [pytest.param(n, id=f"{'core' if n < '07' else 'further'}-{n}") for n in NAMES],
)
def test_every_cell_runs(host, page, name):
    LiteNotebook.open(page, host, name).run_all()
    assert faults(page) == []


def test_debug_your_own_stops_a_game_loop_and_widgets_leave_ctrl_s_alone(host, page):
    notebook = LiteNotebook.open(page, host, "debug_your_own.ipynb").run_all()
    expect(notebook.output("while ")).to_contain_text("stopped at its first input()")
    expect(notebook.output("example =")).to_contain_text("chooses a poor move")
    game = notebook.add("from oandx import *\nplay_against(OandX(), level='easy')")
    game.locator(".ox-open").first.click()
    expect(game.locator(".ox-open")).to_have_count(7)
    assert page.evaluate(f"{PANEL}.model.dirty")
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{PANEL}.model.dirty")
