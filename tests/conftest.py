import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def outside_data():
    """The folder of other people's test data, which the project does not carry."""
    folder = os.environ.get("OANDX_TEST_DATA")
    if not folder:
        pytest.skip("OANDX_TEST_DATA does not name a folder of outside test data")
    return Path(folder)
