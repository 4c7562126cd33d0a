"""How the tests run, and how nbval compares saved outputs with fresh ones.

With no paths named, pytest uses every core and leaves out the tests marked slow.

Every output must match, but for what tests/nbval_sanitise.cfg blanks out. A cell whose
output depends on this computer's speed in some other way takes the tag
`nbval-ignore-output`: it must still run without an error.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from oandx.course.publish.refresh import copy_for_a_run

TESTS = Path(__file__).parent / "tests"
SANITISE = TESTS / "nbval_sanitise.cfg"


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    options = config.option
    if config.args_source != pytest.Config.ArgsSource.ARGS:
        options.markexpr = options.markexpr or "not slow"
        is_worker = hasattr(config, "workerinput")
        if options.numprocesses is None and not is_worker:
            options.numprocesses = "logical"
    return (yield)


def pytest_configure(config):
    # Set here, and not in pyproject.toml, so that pytest finds it from any folder.
    config.option.nbval_sanitize_with = str(SANITISE)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.path)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.path)


def fail_if_skipped(report, path):
    """CI installs every browser, so there a skipped browser test is a fault."""
    skipped = report.skipped and not hasattr(report, "wasxfail")
    if skipped and os.environ.get("CI") and path.is_relative_to(TESTS / "browser"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    """Start each notebook's kernel as `oandx refresh` does, in a copy of the course."""
    with pytest.MonkeyPatch.context() as patch:
        if item.path.suffix == ".ipynb" and item.parent.kernel is None:
            room = TemporaryDirectory(ignore_cleanup_errors=True)
            item.config.add_cleanup(room.cleanup)
            scratch = Path(room.name)
            copy_for_a_run(item.path.parent, scratch)
            patch.setattr(item.parent, "path", scratch / item.path.name)
            patch.setitem(os.environ, "TQDM_DISABLE", "1")
        return (yield)
