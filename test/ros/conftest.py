import pytest

from part_locator.ros.bench import Bench


@pytest.fixture
def bench():
    with Bench() as bench:
        yield bench


@pytest.fixture(scope="module")
def running():
    """One node for the tests that leave it as it was."""
    with Bench() as bench:
        bench.start_node(device="cpu", track=False)
        bench.wait_for_node()
        yield bench
