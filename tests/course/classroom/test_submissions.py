"""The reader of a class's files, on folders and on exports as each LMS names them."""

import io
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from oandx.course.classroom import unpack
from oandx.course.classroom.submissions import read_submissions


def zipped(files):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def as_zip(place, files):
    (place / "export.zip").write_bytes(zipped(files))
    return place / "export.zip"


def as_folder(place, files):
    for name, content in files.items():
        path = place / "class" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return place / "class"


def as_zipped_folder(place, files):
    return as_zip(place, {f"class/{name}": text for name, text in files.items()})


every_form = pytest.mark.parametrize("form", [as_zip, as_folder, as_zipped_folder])


def read(source):
    with read_submissions(source) as found:
        texts = {
            student: {file.name: file.path.read_text() for file in files}
            for student, files in found.files.items()
        }
    return texts, {k.removeprefix("class/"): why for k, why in found.unused.items()}


@every_form
def test_moodle(tmp_path, form):
    files = {
        "Zoë O'Neill_101_assignsubmission_file_/player.py": "a",
        "Zoë O'Neill_101_assignsubmission_file_/lib/helper.py": "b",
        "Zoë O'Neill_101_assignsubmission_onlinetext_/onlinetext.html": "c",
        "Li Wei_102_assignsubmission_file/my_1_234_player.PY.txt": "d",
        "Li Wei_103_assignsubmission_file_player.py": "e",
        "Participant_104_assignsubmission_file_/w.zip": zipped({"w/p.py": "f"}),
    }
    assert read(form(tmp_path, files)) == (
        {
            ("Zoë O'Neill", "101", "Moodle"): {
                "player.py": "a",
                "lib/helper.py": "b",
                "onlinetext.html": "c",
            },
            ("Li Wei", "102", "Moodle"): {"my_1_234_player.py": "d"},
            ("Li Wei", "103", "Moodle"): {"player.py": "e"},
            ("Participant", "104", "Moodle"): {"w/p.py": "f"},
        },
        {},
    )


@every_form
def test_canvas(tmp_path, form):
    files = {
        "liwei_12_999_player.py": "old",
        "liwei_LATE_12_1000_player-1.py": "new",
        "liwei_12_1001_helper-2.py": "b",
        "slate_13_456_week_1_234_x.py-1.txt": "c",
        "de_vries_14_457_all.zip": zipped({"p.py": "d", "__MACOSX/._p.py": ""}),
        "LATE_anon_a1B2c_458_p.ipynb": "e",
        "broken_15_459_all.zip": "no zip",
    }
    texts, unused = read(form(tmp_path, files))
    assert texts == {
        ("liwei", "12", "Canvas"): {"player.py": "new", "helper.py": "b"},
        ("slate", "13", "Canvas"): {"week_1_234_x.py": "c"},
        ("de_vries", "14", "Canvas"): {"p.py": "d"},
        ("", "anon_a1B2c", "Canvas"): {"p.ipynb": "e"},
        ("broken", "15", "Canvas"): {},
    }
    assert "player-1.py replaces it" in unused.pop("liwei_12_999_player.py")
    assert "cannot be opened" in unused.pop("broken_15_459_all.zip")
    assert list(unused) == ["de_vries_14_457_all.zip/__MACOSX"]


@every_form
def test_a_plain_folder_has_a_file_a_folder_or_a_zip_for_each_student(tmp_path, form):
    files = {"a.py": "1", "a.ipynb": "2", "b.c.py.txt": "3", "d/x.py": "4"}
    texts, _ = read(form(tmp_path, files | {"e.zip": zipped({"y.py": "5"})}))
    assert {student.name: files for student, files in texts.items()} == {
        "a.py": {"a.py": "1"},
        "a.ipynb": {"a.ipynb": "2"},
        "b.c": {"b.c.py": "3"},
        "d": {"x.py": "4"},
        "e": {"y.py": "5"},
    }


@every_form
def test_a_name_like_canvass_in_a_students_own_folder_stays_theirs(tmp_path, form):
    own = {"lab_1_2026_a.py": "1", "lab_2_2026_a.py": "2"}
    files = {f"{who}/{name}": text for who in "ab" for name, text in own.items()}
    assert read(form(tmp_path, files)) == ({("a", "", ""): own, ("b", "", ""): own}, {})


@every_form
def test_files_that_all_have_one_number_are_not_canvass(tmp_path, form):
    files = {"lab_1_2026_ada.py": "a", "lab_1_2026_bo.py": "b"}
    students = read(form(tmp_path, files))[0]
    assert list(students) == [("lab_1_2026_ada", "", ""), ("lab_1_2026_bo", "", "")]


@every_form
def test_canvass_exports_may_be_gathered_in_a_folder(tmp_path, form):
    files = {
        "first.zip": zipped({"al_1_100_p.py": "old", "bo_2_101_p.py": "b"}),
        "late/al_LATE_1_102_p.py": "new",
    }
    assert read(form(tmp_path, files))[0] == {
        ("al", "1", "Canvas"): {"p.py": "new"},
        ("bo", "2", "Canvas"): {"p.py": "b"},
    }


@pytest.mark.parametrize("name", ["../x.py", "/x.py", r"a\..\..\x.py", "C:/x.py"])
def test_a_zip_with_a_path_outside_itself_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match="outside itself"):
        read(as_zip(tmp_path, {"a.py": "", name: ""}))
    texts, unused = read(as_folder(tmp_path, {"a.py": "", "b.zip": zipped({name: ""})}))
    assert len(texts) == 1 and "outside itself" in unused["b.zip"]


def test_what_is_too_big_is_refused(tmp_path, monkeypatch):
    big = {"b.py": " " * (unpack.MOST_FOR_A_FILE + 1)}
    assert read(as_zip(tmp_path, big))[1] == {"b.py": "it is over the limit of 20 MB"}
    monkeypatch.setattr(unpack, "MOST_IN_ALL", 20 * unpack.MB)
    with pytest.raises(ValueError, match="more than the limit of 20 MB"):
        read(tmp_path / "export.zip")


def test_one_students_zips_share_one_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(unpack, "MOST_FOR_A_ZIP", unpack.MB)
    inner = zipped({"p.py": " " * 600_000})
    files = {"a.zip": zipped({"1.zip": inner, "2.zip": inner}), "b.zip": inner}
    texts, unused = read(as_zip(tmp_path, files))
    assert len(texts) == 2 and list(unused) == ["a.zip/2.zip"]


def test_a_students_link_is_not_followed(tmp_path):
    folder = as_folder(tmp_path, {"a/x.py": "1", "b/x.py": "2"})
    (folder / "a" / "y.py").symlink_to(folder / "b" / "x.py")
    assert read(folder)[1] == {"a/y.py": "it is a link"}


@pytest.mark.parametrize("seed", range(20))
def test_every_file_is_either_a_students_or_listed_as_unused(tmp_path, seed):
    rng = Random(seed)
    starts = ["", "a/", "Al B_1_assignsubmission_file_/", "al_1_100_", "al_1_101_"]
    ends = ["p.py", "p-1.py", "p.py.txt", "P.IPYNB", "notes.pdf", "bad.zip"]
    files = {rng.choice(starts) + rng.choice(ends): "x" for _ in range(12)}
    with read_submissions(rng.choice([as_zip, as_folder])(tmp_path, files)) as found:
        given = [file.origin for own in found.files.values() for file in own]
    assert sorted([*given, *found.unused]) == sorted(files)
