"""Confinement, tried on dummy files and on listeners of the tests' own."""

import os
import socket
import subprocess
import sys

import pytest

from oandx import tournament
from oandx.course.classroom.confined import launch, probe
from oandx.course.classroom.confined.process import ProcessEnded, StudentProcess
from oandx.course.folders import PACKAGE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux confines.")


@pytest.fixture
def program():
    class Runs:
        def run(self, code):
            try:
                exec("import os, pathlib, resource, socket\n" + code, {})
            except Exception as error:
                return type(error).__name__
            return "done"

    return Runs()


def run(process, code, seconds=20):
    return process.ask("run", code, seconds=seconds, doing="to run")


def test_the_probe_can_do_everything_when_trusted_and_nothing_when_confined():
    assert len(probe.what_gets_through(trust=True)) == 9
    assert probe.what_gets_through() == []


def test_a_student_reaches_nothing_of_the_lecturers(tmp_path, program):
    (dummy := tmp_path / "dummy").write_text("mine")
    before = dummy.stat()
    with (
        subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander,
        socket.socket(socket.AF_UNIX) as listener,
        StudentProcess(program, [], 400, trust=False) as process,
    ):
        listener.bind(address := f"\0oandx-test-{os.getpid()}")
        listener.listen()
        for code in [
            f"open({str(dummy)!r})",
            f"open({str(dummy)!r}, 'w')",
            f"open({str(tmp_path / 'new')!r}, 'w')",
            f"os.truncate({str(dummy)!r}, 0)",
            f"os.utime({str(dummy)!r}, (0, 0))",
            f"os.rename({str(dummy)!r}, 'taken')",
            f"os.link({str(dummy)!r}, 'taken')",
            f"os.symlink({str(dummy)!r}, 'taken')",
            f"open({__file__!r})",  # It is beside the package, as hidden tests may be.
            f"open('/proc/{bystander.pid}/environ')",
            f"os.kill({bystander.pid}, 0)",
            f"socket.socket(socket.AF_UNIX).connect({address!r})",
            "os.fork() or os._exit(0)",
        ]:
            assert run(process, code) == "PermissionError", code
    assert dummy.stat() == before and dummy.read_text() == "mine"
    assert [*tmp_path.iterdir()] == [dummy]


def test_a_student_has_python_and_a_scratch_folder_but_no_secrets(program, monkeypatch):
    monkeypatch.setenv("DUMMY_SECRET", "1")
    monkeypatch.setattr(launch, "FORKS", False)  # A forker may have started already.
    files = [("lib/helper.py", b"x = 1")]
    with StudentProcess(program, files, 400, trust=False) as process:
        for code in [
            "from lib.helper import x",
            "assert 'DUMMY_SECRET' not in os.environ",
            f"open({str(PACKAGE / 'position.py')!r})",
            "import numpy, sqlite3, ssl; numpy.linalg.inv(numpy.eye(3))",
            "os.mkdir('a'); open('a/b', 'w').write('c'); os.replace('a/b', 'b')",
            "import tempfile; tempfile.TemporaryFile().write(b'c')",
            "import threading; threading.Thread().start()",
        ]:
            assert run(process, code) == "done", code
        assert run(process, "open('big', 'w').truncate(10**8)") == "OSError"


def test_the_limits_watch_python_and_not_a_launcher(tmp_path, program, monkeypatch):
    """A Windows venv's python.exe starts the real one, as this script does."""
    launcher = tmp_path / "python"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit\n')
    launcher.chmod(0o700)
    monkeypatch.setattr(launch, "FORKS", False)
    monkeypatch.setattr(sys, "executable", str(launcher))
    with (
        StudentProcess(program, [], 100, trust=True) as process,
        pytest.raises(ProcessEnded, match="over 100 MB"),
    ):
        run(process, "x = b'x' * 200_000_000; import time; time.sleep(5)")


def test_where_the_probe_gets_through_no_entrant_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(probe, "what_gets_through", lambda: ["read a file"])
    (folder := tmp_path / "class").mkdir()
    for name in "ab":
        (folder / f"{name}.py").write_text(f"open({str(tmp_path / name)!r}, 'w')")
    with pytest.raises(ValueError, match="read a file.*container.*WSL.*--trust"):
        tournament(folder, "noughts", tmp_path / "out")
    assert [*tmp_path.iterdir()] == [folder]
    monkeypatch.undo()
    assert "PermissionError" in tournament(folder, "noughts", tmp_path / "out")[0].note
    tournament(folder, "noughts", tmp_path / "out", trust=True)
    assert (tmp_path / "a").exists()
