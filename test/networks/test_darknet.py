"""Darknet's files, against OpenCV 4's reader."""

import contextlib
import json
import re
import shutil
import sys

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from part_locator import Locator, PartLocatorError
from part_locator.detection.decode import FIRST_CLASS, OBJECTNESS, Coding, decode_boxes, sigmoid, slot_table
from part_locator.model_file import read_model
from part_locator.networks.darknet.cfg import read_cfg
from part_locator.networks.darknet.weights import load_weights
from part_locator.networks.description import load_description
from part_locator.networks.detector import Detector, wire
from part_locator.training.importing import import_darknet

from darknet_files import SMALL, write_weights
from processes import ROOT, run
from scenes import DRAWN_CLASSES


@pytest.fixture(scope="module")
def darknet(data):
    return data / "files/darknet"


@pytest.fixture(scope="module")
def opencv(tmp_path_factory):
    """Gives its rows: centre and size as shares of the input, objectness, and each class's score."""
    folder, check = tmp_path_factory.mktemp("opencv"), "import cv2; cv2.dnn.readNetFromDarknet"
    pythons = filter(shutil.which, (sys.executable, "/usr/bin/python3"))
    python = next((each for each in pythons if not run(each, "-c", check).returncode), None)
    if not python:
        pytest.skip("needs a Python with OpenCV 4")

    def rows(cfg, weights, image):
        np.save(folder / "in.npy", image)
        result = run(python, ROOT / "test/darknet_reference.py", cfg, weights, folder / "in.npy", folder / "out.npy")
        assert result.returncode == 0, result.stderr
        return np.load(folder / "out.npy")

    return rows


@pytest.fixture
def small(tmp_path):
    (cfg := tmp_path / "small.cfg").write_text(SMALL)
    (names := tmp_path / "small.names").write_text("a\nb c\nd\n")
    return cfg, write_weights(cfg, tmp_path / "small.weights"), names


def rows_as_opencv(detector, cfg, image):
    with torch.no_grad():
        outputs = detector.eval().features(torch.tensor(image[None]).float(), len(detector.layers))
    rows = []
    for output, head, stride in zip(
        [each for each in outputs if each.ndim == 3], cfg.heads, detector.strides, strict=True
    ):
        output = output[0].numpy().reshape(-1, cfg.description.anchors_per_head, output.shape[2])
        output = output[:, : len(head.anchors)].reshape(-1, output.shape[2])
        anchors = tuple(map(tuple, np.multiply(head.anchors, stride if cfg.counts_cells else 1)))
        slots = slot_table(*image.shape[:2], (stride,), (anchors,))
        center, size = decode_boxes(sigmoid(output[:, :4].astype(float)), slots, Coding(head.reach, True))
        logits, present = torch.tensor(output[:, FIRST_CLASS:]), sigmoid(output[:, [OBJECTNESS]])
        scores = present * (logits.softmax(1) if cfg.darknet.softmax else logits.sigmoid()).numpy()
        rows.append(np.hstack([(center + 0.5) / image.shape[1::-1], size / image.shape[1::-1], present, scores]))
    return np.concatenate(rows)


@pytest.mark.parametrize("name", ["yolo-fastest-1.1", "yolov2", "yolov3", "yolov4-tiny", "yolov4", "grey"])
def test_a_cfg_with_random_weights_matches_opencv_and_its_preset(name, darknet, opencv, tmp_path):
    text = SMALL.replace("channels=3", "channels=1") if name == "grey" else (darknet / f"{name}.cfg").read_text()
    text = re.sub(r"(?m)^height.*", "height=96", re.sub(r"(?m)^width.*", "width=128", text))
    # With no threshold, OpenCV leaves every score as it is.
    (path := tmp_path / "net.cfg").write_text(
        re.sub(r"(?m)^thresh.*", "", text).replace("\nclasses", "\nthresh=0\nclasses")
    )
    weights, cfg = write_weights(path, tmp_path / "net.weights"), read_cfg(path)
    load_weights(detector := Detector(cfg.description, cfg.heads[0].classes), cfg, weights)
    image = cv2.resize(cv2.imread(str(darknet / "dog.jpg")), (128, 96))
    expected = opencv(
        path, weights, cv2.cvtColor(image.astype(np.float32), cv2.COLOR_BGR2GRAY) if name == "grey" else image
    )
    weights.unlink()
    assert 0.01 < expected[:, 4].std() < 0.45  # The outputs neither vanish nor saturate.
    is_given = expected != 0  # In a [region], it zeroes the scores that it suppresses.
    assert is_given.mean() > 0.4
    np.testing.assert_allclose(rows_as_opencv(detector, cfg, image)[is_given], expected[is_given], atol=1e-3, rtol=0)

    if name.startswith("yolov"):
        # Layer for layer: in the cfg's order, the preset has the same tensors, and with them it computes the same.
        with torch.device("meta"):
            preset, imported = Detector(load_description(name), 80), Detector(cfg.description.for_any_size(), 80)
        for network in (preset, imported):
            network.load_state_dict(
                dict(zip(network.state_dict(), detector.state_dict().values(), strict=True)), assign=True
            )
        with torch.no_grad():
            torch.testing.assert_close(*(each.eval()(torch.tensor(image[None]).float()) for each in (preset, imported)))


def test_a_trained_pair_gives_opencvs_boxes_and_scores(darknet, opencv, command, tmp_path):
    files = darknet / "yolo-fastest-1.1.cfg", darknet / "yolo-fastest-1.1.weights"
    assert command("import-darknet", *files, "--names", darknet / "coco.names", "--out", tmp_path / "m")[0] == 0
    parts = json.loads(command("locate", darknet / "dog.jpg", "--model", tmp_path / "m", "--json")[1].splitlines()[0])[
        "parts"
    ]

    image = cv2.imread(str(darknet / "dog.jpg"))
    rows = opencv(*files, cv2.resize(image, (320, 320)))
    center, size = rows[:, :2] * image.shape[1::-1] - 0.5, rows[:, 2:4] * image.shape[1::-1]
    scores, class_ids = rows[:, 5:].max(1), rows[:, 5:].argmax(1)
    apart = np.hstack([center - size / 2 + 5000 * class_ids[:, None], size])
    kept = np.ravel(cv2.dnn.NMSBoxes(apart.tolist(), scores.tolist(), 0.25, 0.45))
    names = (darknet / "coco.names").read_text().splitlines()
    assert [part["class"] for part in parts] == [names[each] for each in class_ids[kept]]
    assert {"dog", "car"} <= {part["class"] for part in parts}
    np.testing.assert_allclose([part["score"] for part in parts], scores[kept], atol=1e-3)
    np.testing.assert_allclose(
        [part["box"] for part in parts], np.hstack([center - size / 2, center + size / 2])[kept], atol=0.1
    )


def test_an_imported_model_uses_edges_until_it_is_trained(small, drawn_set, command, tmp_path):
    assert command("import-darknet", *small[:2], "--names", small[2], "--out", tmp_path / "old")[0] == 0
    assert Locator(tmp_path / "old").settings.geometry == "edges"
    assert command("train", drawn_set, "--from", tmp_path / "old", "--steps", 2, "--out", tmp_path / "new")[0] == 0
    old, new = read_model(tmp_path / "old"), read_model(tmp_path / "new")
    assert (new.info.network, new.info.classes) == (old.info.network, DRAWN_CLASSES)
    assert Locator(new).settings.geometry == "guided"


def test_a_letterbox_keeps_a_frames_shape(small):
    plain = Locator(import_darknet(*small), threshold=0.01)
    small[0].write_text(SMALL.replace("[net]", "[net]\nletter_box=1"))
    image = np.full((64, 96, 3), 127, np.uint8)
    image[:, 16:80] = cv2.resize(np.random.default_rng(0).integers(0, 256, (6, 6, 3), np.uint8), (64, 64))
    whole, boxed = plain.sight(image)[0], Locator(import_darknet(*small), threshold=0.01).sight(image[:, 16:80])[0]
    inner = boxed.box[(boxed.box > 0).all(1) & (boxed.box < 63).all(1)] + [16, 0, 16, 0]
    assert (np.abs(inner[:, None] - whole.box).max(2).min(1) < 1e-3).mean() > 0.5


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[maxpool]\nsize=2\nstride=1", "[sam]\nfrom=-1", r"small\.cfg: \[sam\] on line 21: .* not supported"),
        ("swish", "selu", r"\[convolutional\] on line 15: activation = 'selu'"),
        ("swish", "swish\ndilation=2", "dilation=2 is not supported"),
        ("layers=1", "layers=7", r"\[route\] on line 33: there is no earlier layer 7"),
        ("layers=1", "layers=one", "layers=one is no number"),
        ("mask=0\n", "mask=0,1\n", r"\[yolo\] on line 39: .* filters=16"),
        ("width=96", "width=100", "multiples of 8"),
        ("[net]", "<html>", "line 1"),
        ("filters=16\nsize=3", "filters=24\nsize=3", r"small\.weights: has [\d,]+ bytes, and the cfg needs"),
    ],
)
def test_a_cfg_that_cannot_be_imported_is_refused_by_name(old, new, complaint, small):
    small[0].write_text(SMALL.replace(old, new))
    with pytest.raises(PartLocatorError, match=complaint):
        import_darknet(*small)


@pytest.mark.parametrize(
    ("index", "change", "complaint"),
    [
        (1, lambda whole: whole[:-4], r"small\.weights: .* cut short"),
        (1, lambda whole: whole + bytes(4), r"small\.weights: .* another network"),
        (1, lambda whole: b"", r"small\.weights: has 0 bytes"),
        (1, lambda whole: whole[:-4] + b"\xff" * 4, "not finite"),
        (2, lambda whole: b"a\nb", r"small\.names: has 2 names.* classes=3"),
        (2, lambda whole: b"a\nb\na", "'a' twice"),
    ],
)
def test_weights_and_names_that_do_not_fit_are_refused(index, change, complaint, small):
    small[index].write_bytes(change(small[index].read_bytes()))
    with pytest.raises(PartLocatorError, match=complaint):
        import_darknet(*small)


@settings(max_examples=150)
@given(st.integers(0, SMALL.count("\n") - 1), st.sampled_from(["", "0", "-1", "3", "1e9", "nan", "1,2", "x", None]))
def test_a_changed_line_gives_a_network_or_a_clear_error(tmp_path_factory, number, value):
    lines = SMALL.splitlines()
    lines[number] = "" if value is None else f"{lines[number].partition('=')[0]}={value}"
    (path := tmp_path_factory.getbasetemp() / "changed.cfg").write_text("\n".join(lines))
    with contextlib.suppress(PartLocatorError):
        cfg = read_cfg(path)
        assert sum(not output.channels for output in wire(cfg.description, 3)[1]) == len(cfg.heads)
