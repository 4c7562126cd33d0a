"""Files are written whole or not at all."""

import os
from pathlib import Path

import pytest

from oandx.support.files import write_file, write_files


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_text_is_utf8_and_nothing_else_is_left(tmp_path):
    write_files({tmp_path / "a": "α\n", tmp_path / "b": b"\0"})
    write_file(str(tmp_path / "b"), "new")
    assert contents(tmp_path) == {"a": b"\xce\xb1\n", "b": b"new"}


@pytest.mark.parametrize("bad", ["missing/key", "."])
def test_one_bad_path_changes_nothing_and_is_named(tmp_path, bad):
    (tmp_path / "sheet").write_text("old")
    with pytest.raises(OSError) as caught:
        write_files({tmp_path / "sheet": "new", tmp_path / bad: "new"})
    assert caught.value.filename == str(tmp_path / bad)
    assert contents(tmp_path) == {"sheet": b"old"}


@pytest.mark.parametrize("stop_at", "abc")
def test_an_interrupt_between_files_puts_the_old_ones_back(
    tmp_path, monkeypatch, stop_at
):
    (tmp_path / "a").write_text("old a")
    (tmp_path / "c").write_text("old c")
    replace = Path.replace

    def interrupted(draft, target):
        if target.name == stop_at:
            raise KeyboardInterrupt
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_files({tmp_path / name: "new" for name in "abc"})
    assert contents(tmp_path) == {"a": b"old a", "c": b"old c"}


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_link_and_a_mode_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_file(link, "new")
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)
