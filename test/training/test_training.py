import re
import shutil
import signal
import socket
import subprocess
import sys
import time

import pytest
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from part_locator import Locator, PartLocatorError
from part_locator.model_file import read_model
from part_locator.training.checkpoint import Checkpoint, load_checkpoint
from part_locator.training.team import Team

from processes import COMMAND, json_lines, only_error, run, run_cli
from scenes import DRAWN_CLASSES, bar, each_has_its_own, paint, place, table

# A run that uses everything that draws random numbers or keeps state, with windows of five photos.
EVERYTHING = """
steps: 60
scenes_a_batch: 4
scene_size: 128
optimizer: adam-sgd
mosaic: 0.3
cutout: 0.3
multi_scale: 1.3
self_adversarial: 0.2
drop_block: 0.1
revisits: 1
max_offset: 0.25
"""
EAGER = """
from part_locator.training import detection, examples, run
run.CHECKPOINT_SECONDS, run.CHECKPOINT_SHARE = 0.1, 0.5
examples.WINDOW_BYTES, detection.SCENES_A_PHOTO = 1_000_000, 8
from part_locator.cli import main
main()
"""


def test_upright_boxes_teach_oriented_rectangles(trained_model, drawn_set):
    [figures] = json_lines(run_cli("eval", drawn_set, "--model", trained_model, "--json"))
    assert figures["split"] == "test"
    assert figures["pick_f1"] >= 0.95
    assert figures["rectangle_iou"] >= 0.9
    assert figures["map50"] >= 0.95


@pytest.mark.parametrize(
    ("turn", "across", "least"), [(90, 0, 6), (50, 0, 6), (0, 18, 2)], ids=["an X", "crossing", "side by side"]
)
def test_rods_that_cross_or_lie_side_by_side_are_told_apart(turn, across, least, trained_model):
    """A detector of 500 steps sees these as one, so this rests on the outline network. It does not get them all."""
    locator, told = Locator(trained_model, device="cpu"), 0
    for degrees in range(0, 180, 15):
        rods = bar([160, 100], 70, 14, degrees), bar(place([[4, across]], [160, 100], degrees), 70, 14, degrees + turn)
        image = paint(paint(table(320, 200, 200), rods[0], (40, 40, 40)), rods[1], (40, 40, 40))
        told += each_has_its_own(locator.locate(image), rods)
    assert told >= least


def test_case_9_a_models_own_names_come_out(trained_model, drawn_set):
    frames = json_lines(run_cli("locate", drawn_set / "images/test", "--model", trained_model, "--json"))
    assert {part["class"] for frame in frames for part in frame["parts"]} == set(DRAWN_CLASSES)
    assert "Würfel [b]" in run_cli("locate", drawn_set / "images/test", "--model", trained_model).stdout


def test_training_goes_on_from_a_model(trained_model, drawn_set, tmp_path):
    run_cli("train", drawn_set, "--from", trained_model, "--steps", 60, "--out", tmp_path / "m")
    assert read_model(tmp_path / "m").info.classes == DRAWN_CLASSES
    assert json_lines(run_cli("eval", drawn_set, "--model", tmp_path / "m", "--json"))[0]["f1"] >= 0.8


def test_training_does_not_overwrite_what_is_no_model(drawn_set):
    before = (drawn_set / "data.yaml").read_bytes()
    assert "left alone" in only_error(run_cli("train", drawn_set, "--out", drawn_set / "data.yaml"))
    assert (drawn_set / "data.yaml").read_bytes() == before


def test_a_run_leaves_a_report_and_logs_and_no_checkpoint(trained_model):
    page = trained_model.with_name("drawn.report.html").read_text()
    assert all(text in page for text in ("4 test photos", "Confusion matrix", "Loss of the detector", "Würfel [b]"))
    [logs] = trained_model.with_name("drawn.runs").iterdir()
    losses = [event.value for event in EventAccumulator(str(logs)).Reload().Scalars("detector/validation loss")]
    assert losses[-1] < losses[0]
    assert not (logs / "checkpoint.pt").exists()


def test_eval_says_when_the_model_has_seen_the_photos(trained_model, drawn_set):
    assert "trained on 12 of these" in run_cli("eval", drawn_set, "--model", trained_model, "--split", "train").stdout


def test_a_flat_folder_is_split_and_eval_finds_the_held_out_photos(drawn_set, tmp_path):
    run_cli("convert", drawn_set, "--format", "voc", "--out", tmp_path / "voc")
    flat = shutil.move(tmp_path / "voc/train", tmp_path / "flat")
    result = run_cli("train", flat, "--steps", 3, "--out", tmp_path / "m")
    assert "10 training photos, 60 parts, 3 classes; 2 more for validation" in result.stdout
    [figures] = json_lines(run_cli("eval", flat, "--model", tmp_path / "m", "--json"))
    assert (figures["split"], figures["photos"]) == ("unseen", 2)


def test_the_test_split_never_stands_in_for_training(folder):
    shutil.rmtree(folder / "images/train")
    shutil.rmtree(folder / "labels/train")
    assert "has no train split with labels, only test" in only_error(run_cli("train", folder, "--out", "m"))


def test_a_stopped_run_resumes_to_the_model_that_it_would_have_given(folder, tmp_path):
    (recipe := tmp_path / "recipe.yaml").write_text(EVERYTHING)
    command = [sys.executable, "-c", EAGER, "train", folder, "--recipe", recipe, "--out"]
    assert run(*command, tmp_path / "whole").returncode == 0
    # The test split has no say in the model.
    shutil.rmtree(folder / "images/test")
    shutil.rmtree(folder / "labels/test")

    for stop, stage, step in ((signal.SIGINT, "outlines", 20), (signal.SIGKILL, "detector", 38)):
        with subprocess.Popen([*command, tmp_path / "cut"], stderr=subprocess.PIPE, text=True) as process:
            state = Checkpoint()
            while process.poll() is None and not (state.stage == stage and state.step >= step):
                time.sleep(0.03)
                state = load_checkpoint(next(tmp_path.glob("cut.runs/*/checkpoint.pt"), None), Team(None))
            process.send_signal(stop)
            assert "Traceback" not in process.stderr.read()
        assert process.returncode in {130, -signal.SIGKILL}
        assert not (tmp_path / "cut").exists()
    assert "resuming at step" in run(*command, tmp_path / "cut").stderr
    assert (tmp_path / "cut").read_bytes() == (tmp_path / "whole").read_bytes()


def test_a_newer_or_damaged_checkpoint_is_refused(tmp_path):
    Checkpoint(format_version=99).save(path := tmp_path / "checkpoint.pt")
    with pytest.raises(PartLocatorError, match="99 is newer"):
        load_checkpoint(path, Team(None))
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(PartLocatorError, match="is damaged"):
        load_checkpoint(path, Team(None))


def test_two_processes_train_one_model(trained_model, drawn_set, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    torchrun = sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"
    arguments = "train", drawn_set, "--from", trained_model, "--minutes", 0.35, "--out", tmp_path / "m"
    result = run(*torchrun, f"--master-port={port}", "--no-python", COMMAND, *arguments)
    assert result.returncode == 0, result.stderr
    assert len(re.findall("training on cpu, 2 processes", result.stderr)) == result.stdout.count("wrote ") == 1
    assert json_lines(run_cli("eval", drawn_set, "--model", tmp_path / "m", "--json"))[0]["f1"] >= 0.8


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_a_gpu_gives_the_same_model_twice(drawn_set, tmp_path):
    for name in "ab":
        assert "training on cuda" in run_cli("train", drawn_set, "--steps", 60, "--out", tmp_path / name).stderr
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_compare_trains_with_each_optimizer(drawn_set, tmp_path):
    (recipe := tmp_path / "recipe.yaml").write_text("scene_size: 128\nscenes_a_batch: 4\nsteps: 8")
    [rows] = json_lines(run_cli("compare", drawn_set, "--recipe", recipe, "--json", "--out", tmp_path / "page.html"))
    assert list(rows) == ["adabelief", "sgd", "adam", "adam-sgd"]
    lines = re.findall(r'<polyline [^>]*points="([^"]+)"', (tmp_path / "page.html").read_text())
    assert len(set(lines)) == 2 * len(rows)
