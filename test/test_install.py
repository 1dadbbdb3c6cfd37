"""Install outside the checkout. Dependencies come from this environment, so nothing is downloaded."""

import os
import shutil
import sys

import pytest

from processes import ROOT, json_lines, run
from scenes import PICTURES


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files that git would commit."""
    folder = tmp_path_factory.mktemp("clone")
    listed = run("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    if listed.returncode:
        pytest.skip("needs a git checkout")
    for name in filter(lambda name: (ROOT / name).exists(), listed.stdout.splitlines()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    for arguments in (["init"], ["add", "."], ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test"]):
        assert run("git", *arguments, cwd=folder).returncode == 0
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_locates(source, clone, tmp_path):
    target = f"git+file://{clone}"
    if source == "wheel":
        built = run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, clone, cwd=tmp_path)
        assert built.returncode == 0, built.stderr
        [target] = tmp_path.glob("*.whl")
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--prefix", tmp_path]
    installed = run(sys.executable, "-m", "pip", "install", *options, target)
    assert installed.returncode == 0, installed.stderr

    [site] = tmp_path.glob("lib/*/site-packages")
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": f"{site}:{os.environ.get('PYTHONPATH', '')}"}}
    assert run(sys.executable, "-c", "import part_locator; print(part_locator.__file__)", **outside).stdout.startswith(
        str(site)
    )
    assert json_lines(run(tmp_path / "bin/part-locator", "locate", PICTURES[0], "--json", **outside))[0]["parts"]
    node = run(tmp_path / "lib/part_locator/locator", "--ros-args", "-p", "blur_size:=2", **outside)
    assert "must be odd" in node.stderr
    assert (tmp_path / "share/part_locator/launch/locator.launch.py").is_file()
