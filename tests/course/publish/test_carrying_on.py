"""A lesson goes on in the browser when matplotlib cannot be downloaded."""

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from oandx.course.publish.refresh import run_notebook

BLOCKED = """
import sys
from oandx.course.publish.lite import on_demand

def refuse(name):
    raise ConnectionError("the.cdn")

on_demand._fetch = refuse
on_demand.install()
sys.meta_path.insert(0, sys.meta_path.pop())
on_demand.LIBRARIES[:] = ["matplotlib", "numpy"]
"""
LESSON = [
    "import matplotlib.pyplot as plt\nimport networkx as nx\nprint('went on')",
    "figure, (left, right) = plt.subplots(1, 2)\nleft.plot([1])\nplt.show()",
    "graph = nx.path_graph(3)\nplaces = nx.bfs_layout(graph, 0)",
    "nx.draw(graph, places)\nprint(len(graph))",
    "1 / 0",
]


def test_only_the_lines_that_need_it_are_skipped(tmp_path):
    cells = [new_code_cell(source) for source in [BLOCKED, *LESSON]]
    cells[-1].metadata.tags = ["raises-exception"]
    nbformat.write(new_notebook(cells=cells), tmp_path / "a.ipynb")
    _, *plots, mistake = run_notebook(tmp_path / "a.ipynb").cells
    said = [output.text for cell in plots for output in cell.outputs]
    assert [text.count("could not be downloaded") for text in said] == [1, 1, 1, 1]
    assert said[0].endswith("went on\n") and said[3].endswith("\n3\n")
    assert mistake.outputs[0].ename == "ZeroDivisionError"
