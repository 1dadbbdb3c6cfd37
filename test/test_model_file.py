import os

import pytest

from part_locator import Locator, PartLocatorError
from part_locator.model_file import EMBEDDED_MODEL, FORMAT_VERSION, read_model, write_model


def test_the_embedded_model_is_small_and_knows_six_classes():
    assert EMBEDDED_MODEL.stat().st_size <= 8_000_000
    assert read_model(EMBEDDED_MODEL).info.classes == ("screw", "nut", "washer", "gear", "gear_shaft", "bearing")


def test_a_model_comes_back_as_it_was_written(tmp_path):
    model = read_model(EMBEDDED_MODEL)
    write_model(model, tmp_path / "copy.model")
    assert read_model(tmp_path / "copy.model") == model


def test_a_failed_write_leaves_the_old_model(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "my.model"
    path.write_bytes(b"the old model")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(PartLocatorError, match="No space left"):
        write_model(read_model(EMBEDDED_MODEL), path)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"the old model"]


@pytest.mark.parametrize(
    "damage",
    [lambda whole: b"", lambda whole: whole[:-9000], lambda whole: whole[:90_000] + b"xxxx" + whole[90_004:]],
    ids=["empty", "truncated", "changed bytes"],
)
def test_a_damaged_model_is_refused(damage, tmp_path):
    (tmp_path / "bad.model").write_bytes(damage(EMBEDDED_MODEL.read_bytes()))
    with pytest.raises(PartLocatorError, match=r"bad\.model: truncated, damaged"):
        Locator(tmp_path / "bad.model")


def test_a_newer_model_asks_for_an_upgrade(tmp_path):
    model = read_model(EMBEDDED_MODEL)
    write_model(
        model._replace(info=model.info.model_copy(update={"format_version": FORMAT_VERSION + 1})), tmp_path / "m"
    )
    with pytest.raises(PartLocatorError, match=r"newer .* upgrade"):
        Locator(tmp_path / "m")
