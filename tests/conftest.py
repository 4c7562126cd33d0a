import os
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def outside_data():
    """The folder of other people's test data, which the project does not carry."""
    folder = os.environ.get("OANDX_TEST_DATA")
    if not folder:
        pytest.skip("OANDX_TEST_DATA does not name a folder of outside test data")
    return Path(folder)


@pytest.fixture
def debugger():
    """A tracer that is in place throughout the test, as a debugger's would be."""

    def tracer(*_):
        return None

    before = sys.gettrace()
    sys.settrace(tracer)
    yield tracer
    sys.settrace(before)
