import sys

import pytest

from part_locator.ros.bench import Bench


@pytest.fixture
def bench():
    with Bench() as bench:
        yield bench


@pytest.fixture(scope="module")
def running():
    """One node with default parameters, for the tests that leave it as it was."""
    with Bench() as bench:
        bench.start_node([sys.executable, "-m", "part_locator.ros"], device="cpu")
        bench.wait_for_node()
        yield bench
