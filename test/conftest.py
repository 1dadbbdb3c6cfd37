import os
import shutil

import cv2
import pytest
from hypothesis import HealthCheck, settings

from part_locator import Locator, PartLocatorError
from part_locator.cli import app
from part_locator.ros.loopback import stay_on_loopback

from cells import write_cell
from processes import run_cli
from scenes import PICTURES, SHARED, write_drawn_set

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
stay_on_loopback()
# Each worker has a core. Torch's threads spin while they wait, so more would slow both.
os.environ["OMP_NUM_THREADS"] = "1"


@pytest.fixture(autouse=True)
def _own_working_folder(tmp_path_factory, monkeypatch):
    """Commands write their pages there."""
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))


@pytest.fixture(scope="session")
def data():
    if not (SHARED / "data").is_dir():
        pytest.skip("needs ../shared/data")
    return SHARED / "data"


@pytest.fixture(scope="session")
def locator():
    return Locator(device="cpu")


@pytest.fixture
def picture():
    return cv2.imread(str(PICTURES[0]))


@pytest.fixture
def cell(tmp_path):
    """For `cells.VIEW`, with its lens, in the robot's frame."""
    return write_cell(tmp_path / "cell.yaml")


@pytest.fixture
def command(capsys):
    """Runs the command in this process, which saves a second. Returns its exit status and all that it printed."""

    def call(*arguments):
        try:
            status = app(list(map(str, arguments)), standalone_mode=False) or 0
        except PartLocatorError as error:
            status = 1
            print(f"error: {error}")
        return status, "".join(capsys.readouterr())

    return call


@pytest.fixture(scope="session")
def drawn_set(tmp_path_factory):
    return write_drawn_set(tmp_path_factory.mktemp("drawn_set"))


@pytest.fixture
def folder(drawn_set, tmp_path):
    """A copy to change."""
    return shutil.copytree(drawn_set, tmp_path / "set")


@pytest.fixture(scope="session")
def trained_model(drawn_set, tmp_path_factory):
    """Trained from random weights by the command, on upright boxes of three drawn classes."""
    path = tmp_path_factory.mktemp("trained") / "drawn.model"
    result = run_cli("train", drawn_set, "--out", path, "--from", "scratch", "--steps", 500)
    assert result.returncode == 0, result.stderr
    return path


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one worker."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("trained" if "trained_model" in item.fixturenames else item.path.stem))
