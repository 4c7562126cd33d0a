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
# Each of these is run to its end by a test of its own.
TESTED = [FIRST, "01_game_trees.ipynb", "05_heuristics.ipynb", "debug_your_own.ipynb"]
NAMES = sorted({path.name for path in ROOT.glob("notebooks/*.ipynb")} - set(TESTED))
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
    notebook.run_all()
    assert faults(page) == []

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
    notebook.bar.get_by_role("button").click(trial=True)  # The news does not cover it.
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


def test_only_a_save_from_elsewhere_is_a_conflict(host, page):
    LiteNotebook.open(page, host)
    page.evaluate(f"""() => {{
        window.context = {PANEL}.context;
        window.files = jupyterapp.serviceManager.contents;
    }}""")
    # The second save begins when the first has written, and has not yet noted that.
    page.evaluate("""() => void files.fileChanged.connect(function again() {
        files.fileChanged.disconnect(again);
        context.save().then(() => (window.savedTwice = true));
    })""")
    page.evaluate("void context.save()")
    page.wait_for_function("window.savedTwice")
    expect(page.get_by_text("has changed on disk")).to_have_count(0)

    page.wait_for_timeout(1000)  # JupyterLab overlooks a gap of half a second.
    page.evaluate("files.get(context.path).then(it => files.save(it.path, it))")
    page.evaluate("void context.save()")
    expect(page.get_by_text("has changed on disk")).to_be_visible()


def test_a_beginners_first_mistakes_do_no_harm(host, page):
    page.goto(host.url)
    expect(page.get_by_text("Python is loading")).to_be_visible()
    notebook = LiteNotebook(page)
    expect(notebook.bar).to_have_count(0)
    assert not any(cell.get("execution_count") for cell in notebook.cells())
    notebook.add("kept = 42")

    for loop in ("print('hello')", "display(1)", "print('x' * 10**6, end='')"):
        output = notebook.begin(f"while True: {loop}")
        notebook._wait(f"JSON.stringify({PANEL}.model.toJSON()).includes('too much')")
        notebook.stop()
        notebook.wait_until_idle()
        *shown, error = notebook.cells()[-1]["outputs"]
        assert "KeyboardInterrupt" in error["ename"]
        assert len(str(shown)) < 120_000
        notebook.command("notebook:delete-cell")

    # A game shows its board again after each move, however much it has shown.
    output = notebook.begin("print('x' * 10**6)\nwhile True: print(input().upper())")
    notebook.reply("moved")
    expect(output).to_contain_text("MOVED")
    expect(output.locator("input")).to_be_visible()
    notebook.stop()
    expect(output).to_contain_text("KeyboardInterrupt")

    spin = "def spin(_):\n  try:\n    while True: b.description = 'Busy'\n"
    spin += "  finally: b.description = 'Stopped'\n"
    make = "from ipywidgets import Button\nb = Button()\nb.on_click(spin)\nb"
    button = notebook.add(spin + make).locator("button")
    button.click()
    expect(button).to_have_text("Busy")
    notebook.stop()
    expect(button).to_have_text("Stopped")

    notebook.add("%%writefile leave.py\nprint('Bye')\nexit()")
    expect(notebook.add("%run leave.py")).to_have_text("Bye")
    for leave in ("exit()", "quit(1)"):
        expect(notebook.begin(leave)).to_contain_text("SystemExit")
    expect(notebook.add("print(kept)")).to_have_text("42")

    # Python cannot be stopped inside one of its own functions.
    output = notebook.begin("print('Begun'); sum(iter(int, 1))")
    expect(output).to_contain_text("Begun")
    notebook.stop()
    notebook.bar.get_by_role("button", name="Restart Python").click()
    notebook.bar.get_by_role("button", name="Run them and continue").click()
    expect(notebook.bar).to_contain_text("This skipped")
    expect(notebook.add("print(kept)")).to_have_text("42")


def test_a_student_continues_after_a_reload_with_one_click(host, page):
    page.goto(f"{host.url}lab/index.html?path=glossary.ipynb")
    page.get_by_text("Python is loading").wait_for()
    page.locator("#jp-main-dock-panel .lm-TabBar-tabCloseIcon").click()
    page.locator(".jp-Launcher").wait_for()
    page.wait_for_timeout(3000)  # JupyterLab waits before it saves its layout.
    notebook = LiteNotebook.open(page, host)
    assert notebook.name == FIRST

    expect(notebook.run('hint("lines_of_three")')).to_contain_text("NameError")
    notebook.bar.get_by_role("button", name="Run them and continue").click()
    notebook._wait("!document.querySelector('.oandx-bar').textContent")
    expect(notebook.output('hint("lines_of_three")')).to_contain_text("hint 1 of")

    notebook.append("print('Begun')\nwhile True: pass")
    notebook.add("answer = 8")
    notebook.start("Begun")
    expect(notebook.output("Begun")).to_contain_text("Begun")
    notebook.wait_until_saved()
    page.reload()
    notebook = LiteNotebook(page)
    notebook.bar.get_by_role("button", name="Run them and continue").click()
    expect(notebook.bar).to_contain_text("This skipped")
    expect(notebook.add("check('lines_of_three', answer)")).to_contain_text("passed")

    # The lesson has not been corrected, so no new version is offered.
    page.wait_for_function("Object.keys(localStorage).some(x => x.includes('offered'))")
    expect(page.get_by_text("There is a new version")).to_have_count(0)


@pytest.mark.parametrize("file", ["pyodide.mjs", "/ipywidgets-"])
def test_a_failed_download_is_reported(host, page, file):
    host.missing = file
    page.goto(host.url)
    bar = page.locator(".oandx-bar")
    expect(bar).to_contain_text("could not be downloaded")
    expect(bar.get_by_role("button", name="Reload")).to_be_visible()


def test_a_download_that_fails_silently_is_reported_after_a_minute(host, page):
    host.missing = "pyodide.asm.wasm"
    page.clock.install()
    page.goto(host.url)
    expect(page.get_by_text("Python (Pyodide) |")).to_be_visible()
    page.clock.fast_forward("01:00")
    expect(page.locator(".oandx-bar")).to_contain_text("may have failed")


def test_a_page_where_python_cannot_reach_the_files_says_so(host, page):
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # as over http
    page.goto(host.url)
    expect(page.get_by_text("Use an https address")).to_be_visible()


def test_a_student_makes_checks_and_plays_a_file_of_their_own(host, page):
    notebook = LiteNotebook.open(page, host, "01_game_trees.ipynb").run_all()
    assert faults(page) == []
    notebook.choose("File", "New", "Python File")
    expect(page.locator(".jp-FileEditor")).to_be_visible()
    notebook.choose("File", "Rename Python File…")
    page.locator(".jp-Dialog input").fill("noughts.py")
    page.keyboard.press("Enter")
    page.wait_for_function(f"{PANEL}.context.path === 'noughts.py'")

    def check_after_typing(text):
        notebook.command("docmanager:open", path="noughts.py")
        page.locator(".jp-FileEditor .cm-content").fill(text)
        page.keyboard.press("Control+s")
        notebook.wait_until_saved()
        notebook.command("docmanager:open", path="01_game_trees.ipynb")
        return notebook.run('check("noughts_rules"')

    start = "# 3 × 3\ndef new_board(): return [['.'] * 3 for _ in range(%d)]"
    expect(check_after_typing(start % 2)).to_contain_text("0 of 4 parts")
    expect(check_after_typing(start % 3)).to_contain_text("1 of 4 parts")

    save = "solution('noughts_game', save_as='noughts.py')"
    expect(notebook.add(save)).to_contain_text("has not been changed")
    page.evaluate("jupyterapp.serviceManager.contents.rename('noughts.py', 'old.py')")
    expect(notebook.add(save)).to_contain_text("is now in")

    notebook.wait_until_saved()
    page.reload()
    notebook = LiteNotebook(page)
    game = notebook.begin("%run noughts.py")
    # O must take the centre, block at 2, and then win at 6.
    for cell in "013":
        notebook.reply(cell)
    expect(game).to_contain_text("Result: O")
    assert_that_ours_passes(notebook, "noughts_program")


def assert_that_ours_passes(notebook, name):
    notebook.add(f"from oandx import *\nsolution('{name}', save_as='{name}.py')")
    verdict = notebook.begin(f"check('{name}', '{name}.py')")
    expect(verdict).to_contain_text("Checking")
    notebook.wait_until_idle()
    expect(verdict).to_contain_text(f"{name}: passed")


def test_lesson_5_has_a_slider_that_works_and_connect_four_is_checked(host, page):
    notebook = LiteNotebook.open(page, host, "05_heuristics.ipynb").run_all()
    assert faults(page) == []
    example = notebook.output("example = interact(")
    expect(example).to_contain_text(str(54**3))
    example.get_by_role("slider").press("ArrowRight")
    expect(example).to_contain_text(str(54**4))
    assert_that_ours_passes(notebook, "connect_four_program")


def test_a_folder_with_another_site_in_it_is_left_alone(site, tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["lite", str(tmp_path)]) == 1
    assert "index.html is there already" in capsys.readouterr().err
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
    # This edition also saves by itself, so a saved notebook would prove nothing.
    page.evaluate("""() => void jupyterapp.commands.commandExecuted.connect(
        (_, {id}) => { window.askedToSave ||= id === "docmanager:save"; })""")
    page.keyboard.press("Control+s")
    page.wait_for_function("window.askedToSave")
