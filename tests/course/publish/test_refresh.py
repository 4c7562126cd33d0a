"""What `oandx refresh` saves."""

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from oandx.cli import main

QUESTION = """from oandx import OandX, play_against, predict
predict("How many?", 987 * 65, about=OandX(), then="because" + " I say")"""
PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"


def save(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return str(path)


def test_it_saves_stills_and_no_answer_and_the_same_each_time(tmp_path):
    kept = {"alt": "A rising line", "slideshow": {"slide_type": "slide"}}
    path = tmp_path / "a.ipynb"
    save(
        path,
        new_markdown_cell("# Title"),
        new_code_cell(QUESTION),
        new_code_cell("play_against(OandX())"),
        new_code_cell(PLOT, metadata=kept | {"scrolled": True}),
        new_code_cell("import ipywidgets\nipywidgets.interact(lambda x: x, x=1);"),
        new_code_cell(" "),
    )
    assert main(["refresh", str(path)]) == 0
    text = path.read_text(encoding="utf-8")
    for gone in ("<script", "widget-view", "64155", "64,155", "because I say"):
        assert gone not in text
    _, question, game, plot, slider = nbformat.read(path, 4).cells
    for cell in question, game:
        assert "<img" in cell.outputs[0].data["text/html"]
    assert "image/png" in plot.outputs[0].data
    assert plot.metadata == kept
    assert "run this cell" in slider.outputs[0].data["text/plain"]
    assert main(["refresh", str(tmp_path)]) == 0
    assert path.read_text(encoding="utf-8") == text


def test_nothing_is_sent_to_a_cell_that_is_running(tmp_path):
    slider = "import ipywidgets\nshow = ipywidgets.interact(lambda x: x, x=1)"
    received = "len(show.widget.out.outputs)"
    path = save(tmp_path / "a.ipynb", new_code_cell(slider), new_code_cell(received))
    assert main(["refresh", path]) == 0
    assert nbformat.read(path, 4).cells[1].outputs[0].data["text/plain"] == "0"


def test_a_students_program_is_neither_read_nor_written(tmp_path):
    (tmp_path / "noughts.py").write_text("mine")
    (tmp_path / "data.txt").write_text("")
    source = "import os\nprint(os.listdir())\nopen('noughts.py', 'w').close()"
    path = save(tmp_path / "a.ipynb", new_code_cell(source))
    assert main(["refresh", path]) == 0
    seen = nbformat.read(path, 4).cells[0].outputs[0].text
    assert "data.txt" in seen and "noughts.py" not in seen
    assert (tmp_path / "noughts.py").read_text() == "mine"


def test_a_lecturers_own_progress_is_not_saved(tmp_path):
    passed = new_output("stream", text="negamax: passed.")
    save(tmp_path / "b.ipynb", new_code_cell("", outputs=[passed]))
    path = save(tmp_path / "a.ipynb", new_code_cell("import oandx\noandx.progress()"))
    assert main(["refresh", path]) == 0
    assert "No exercise tried" in str(nbformat.read(path, 4).cells[0].outputs)


def test_a_notebook_that_fails_is_unchanged_and_stops_no_other(tmp_path, capsys):
    save(tmp_path / "a.ipynb", new_code_cell("1 / 0"))
    good = save(tmp_path / "b.ipynb", new_code_cell("6 * 7"))
    before = (tmp_path / "a.ipynb").read_bytes()
    assert main(["refresh", str(tmp_path / "missing.ipynb"), str(tmp_path)]) == 1
    said = capsys.readouterr().err
    assert "ZeroDivisionError" in said and "unchanged: missing.ipynb, a.ipynb" in said
    assert (tmp_path / "a.ipynb").read_bytes() == before
    assert nbformat.read(good, 4).cells[0].outputs[0].data["text/plain"] == "42"
