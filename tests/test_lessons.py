"""What holds for every lesson. tests/lessons has the claims of particular ones."""

import json
import re
from itertools import takewhile

import pytest
from saved_lessons import NAMES, ROOT, cells, code_cells, definitions, printed

from oandx import predict

LESSONS = [name for name in NAMES if name[0].isdigit()]
SEARCHES = definitions(
    *(path.read_text("utf-8") for path in (ROOT / "oandx" / "search").glob("*.py"))
)


def twins_in(name):
    tagged = (c for c in code_cells(name) if "twin" in c.metadata.get("tags", []))
    return definitions(*(cell.source for cell in tagged))


@pytest.mark.parametrize("name", NAMES)
def test_taught_functions_equal_their_twins(name):
    for function, trees in twins_in(name).items():
        assert trees == SEARCHES.get(function), function


def test_everything_in_the_search_folder_is_taught():
    taught = {function for name in NAMES for function in twins_in(name)}
    assert set(SEARCHES) - taught == set()


def numbers_in(text):
    text = re.sub(r"(?<=\d)_(?=\d)", "", text)
    pattern = r"(?:[\d.]+ × )?10[⁰¹²³⁴-⁹]+|(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?"
    return {number.replace(",", "") for number in re.findall(pattern, text)}


@pytest.mark.parametrize("name", NAMES)
def test_large_numbers_in_the_prose_are_computed_or_cited(name):
    texts = [cell.source for cell in cells(name) if cell.cell_type == "markdown"]
    prose = "\n".join(text for text in texts if not text.startswith("### Exercise"))
    prose = re.sub(r"\b(19|20)\d\d(–\d\d)?\b(?=[),.])|\]\(.*?\)", "", prose)
    claimed = {n for n in numbers_in(prose) if not n.isdecimal() or int(n) > 12}
    shown = numbers_in(" ".join(c.source + " " + printed(c) for c in code_cells(name)))
    # Numbers that no cell computes, each with where it is from.
    file = ROOT / "tests" / "lessons" / "cited" / f"{name}.json"
    cited = json.loads(file.read_text("utf-8")) if file.exists() else {}
    assert claimed - shown == numbers_in(" ".join(cited))


@pytest.mark.parametrize("name", LESSONS[1:])
def test_each_lesson_has_exercises_and_links_onwards(name):
    prose = [cell.source for cell in cells(name) if cell.cell_type == "markdown"]
    assert 3 <= sum(text.count("### Exercise") for text in prose) <= 9
    following = [*LESSONS, "revision"][LESSONS.index(name) + 1]
    assert f"({following}.ipynb)" in prose[-1]


@pytest.mark.parametrize("name", NAMES)
def test_lessons_use_no_private_path_since_students_keep_their_copies(name):
    code = "\n".join(cell.source for cell in code_cells(name))
    assert re.findall(r"(?:from|import) oandx\.(?!qubic )\S+", code) == []


def asked_in(some_cells):
    return re.findall(r'predict\("(\w+)"\)', " ".join(c.source for c in some_cells))


def main_path(name):
    return list(takewhile(lambda c: "## Going further" not in c.source, cells(name)))


def words_in(question):
    """What one student reads: the question, the longest remark, and what follows."""
    data = predict(question)._data
    remarks = [remark for *_, remark in data.get("choices", [])]
    then = re.sub(r"(?s)<div class=.oandx-live.*", "", data["then"])
    text = f"{predict(question)!r} {max(remarks, key=len, default='')} {then}"
    return len(re.sub(r"<(?!Prediction)[^>]*>", " ", text).split())


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_main_path_fits_in_an_hour(name):
    path = main_path(name)
    prose = " ".join(cell.source for cell in path if cell.cell_type == "markdown")
    words = len(re.findall(r"\S*\w\S*", prose)) + sum(map(words_in, asked_in(path)))
    exercises = prose.count("### Exercise")
    print(f"{name}: {len(path)} cells, {words} words, {exercises} exercises")
    assert len(path) <= 42 and words <= 1300 and exercises <= 4


def test_the_core_imports_few_of_our_names():
    code = "\n".join(cell.source for name in LESSONS[:7] for cell in code_cells(name))
    lines = re.findall(r"(?m)^from oandx import (.*)", code)
    assert len({name for line in lines for name in line.split(", ")}) <= 24


def test_every_question_is_asked_once_and_only_by_name():
    files = (ROOT / "notebooks" / "exercises").glob("*_questions.py")
    text = "\n".join(file.read_text("utf-8") for file in files)
    defined = re.findall(r"(?m)^def ask_(\w+)", text)
    asked = [question for name in NAMES for question in asked_in(code_cells(name))]
    assert sorted(asked) == sorted(set(defined)) == sorted(defined)
    code = " ".join(cell.source for name in LESSONS for cell in code_cells(name))
    assert code.count("predict(") == len(re.findall(r'predict\("\w+"\)', code))
