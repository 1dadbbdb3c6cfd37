"""check, label and convert, and the pages."""

import re
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from part_locator.datasets.reading import read_set
from part_locator.datasets.writing import FORMATS
from part_locator.geometry import polygons

from processes import json_lines, only_error, run_cli
from scenes import DRAWN_CLASSES, PICTURES


def snapshot(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def painted_iou(photo):
    """For each label, its overlap with the drawn part that it fits best."""
    contours = cv2.findContours((photo.read().min(2) < 100).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[
        0
    ]
    for label in photo.labels:
        hulls = [polygons.convex_hull(contour) for contour in contours]
        hulls = hulls if label.is_outline else [polygons.box_polygon(polygons.bounds(hull)) for hull in hulls]
        yield max(polygons.iou(label.hull(*photo.size_wh), hull) for hull in hulls)


def test_check_counts_and_changes_nothing(drawn_set):
    before = snapshot(drawn_set)
    [result] = json_lines(run_cli("check", drawn_set, "--json"))
    assert (result["images"], result["labels"], result["problems"]) == (16, 96, [])
    assert tuple(result["classes"]) == DRAWN_CLASSES
    assert Path("part-locator-check.html").read_text().count("<polygon") == 96
    assert snapshot(drawn_set) == before


def test_check_lists_every_problem(folder):
    (folder / "labels/train/3.txt").write_text("7 .5 .5 .1 .1\n0 .5\n")
    (folder / "images/train/4.png").write_bytes((folder / "images/train/4.png").read_bytes()[:300])
    result = run_cli("check", folder)
    assert result.returncode == 1
    assert re.findall(r"error: .*/(.*?): ", result.stdout) == ["3.txt, line 1", "3.txt, line 2", "4.png"]


@pytest.mark.parametrize("command", [["check", "--sheet"], ["eval", "--any-class", "--feature-maps", "--report"]])
def test_a_page_is_self_contained_keeps_names_as_text_and_replaces_only_its_like(command, folder):
    (folder / "data.yaml").write_text("names: ['<script>alert(1)</script>', '螺母', '\"$x$']", encoding="utf-8")
    for _ in range(2):
        assert run_cli(*command, "page.html", folder).returncode == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    assert set(re.findall(r'(?:href|src)="(\w+):', page)) == {"data"}
    assert "left alone" in only_error(run_cli(*command, folder / "data.yaml", folder))


@pytest.mark.parametrize("format_name", FORMATS)
def test_a_converted_set_reads_back_the_same(format_name, drawn_set, tmp_path):
    assert run_cli("convert", drawn_set, "--format", format_name, "--out", tmp_path / "new").returncode == 0
    before, after = read_set(drawn_set), read_set(tmp_path / "new")
    assert (after.problems, after.classes) == ([], before.classes)
    for old, new in zip(before.photos, after.photos, strict=True):
        assert (new.split, new.encoded()) == (old.split, old.encoded())
        for first, second in zip(old.labels, new.labels, strict=True):
            assert (first.class_id, first.shows_shape) == (second.class_id, second.shows_shape)
            assert polygons.iou(first.hull(*old.size_wh), second.hull(*new.size_wh)) > 0.9


def test_augmented_copies_keep_their_labels_and_stay_out_of_the_test_split(folder, tmp_path):
    for kind, suffix in (("images", "png"), ("labels", "txt")):  # A training photo with outlines turns by any angle.
        shutil.copy(folder / f"{kind}/test/0.{suffix}", folder / f"{kind}/train/0.{suffix}")
    (tmp_path / "r.yaml").write_text("brightness: 0.05\ncontrast: 0.05\nsaturation: 0.05")
    run_cli("convert", folder, "--format", "yolo", "--augment", 3, "--recipe", tmp_path / "r.yaml", "--out", "new")
    new = read_set(Path("new"))
    assert (len(new.of_split("train")), len(new.of_split("test"))) == (48, 4)
    assert min(iou for photo in new.photos for iou in painted_iou(photo)) > 0.75


def test_upright_boxes_become_oriented_ones(drawn_set):
    run_cli("convert", drawn_set, "--format", "yolo-obb", "--oriented", "--steps", 150, "--out", "new")
    ious = [iou for photo in read_set(Path("new")).of_split("train") for iou in painted_iou(photo)]
    assert len(ious) == 72
    assert np.mean(ious) > 0.8


def test_convert_writes_only_to_a_new_folder_outside_the_set(folder, tmp_path):
    before = snapshot(tmp_path)
    assert "is not empty" in only_error(run_cli("convert", folder, "--format", "voc", "--out", tmp_path))
    assert "within the set" in only_error(run_cli("convert", folder, "--format", "voc", "--out", folder / "voc"))
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("format_name", ["voc", "yolo-obb", "labelme"])
def test_label_writes_what_locate_finds_and_overwrites_nothing(format_name, locator, tmp_path):
    for path in PICTURES:
        shutil.copy(path, tmp_path)
    (mine := tmp_path / f"{PICTURES[0].stem}.xml").write_text("<annotation/>")
    assert "for 2 photos; 1 photos already" in run_cli("label", tmp_path, "--format", format_name).stdout
    assert mine.read_text() == "<annotation/>"

    labelled = read_set(tmp_path)
    for photo in labelled.photos[1:]:
        parts = locator.locate(photo.read())
        assert [labelled.classes[label.class_id] for label in photo.labels] == list(parts.class_name)
        expected = map(polygons.box_polygon, parts.box) if format_name == "voc" else parts.corners
        for label, shape in zip(photo.labels, expected, strict=True):
            assert polygons.iou(label.hull(*photo.size_wh), shape) > 0.9
    before = snapshot(tmp_path)
    assert "for 0 photos" in run_cli("label", tmp_path, "--format", "voc").stdout
    assert snapshot(tmp_path) == before


def test_label_follows_a_sets_own_class_numbers(locator, picture, tmp_path):
    (tmp_path / "images").mkdir()
    shutil.copy(PICTURES[0], tmp_path / "images")
    (tmp_path / "data.yaml").write_text("names: [washer, gear]")
    assert "nut, screw; give" in only_error(run_cli("label", tmp_path / "images", "--format", "yolo-obb"))
    (tmp_path / "data.yaml").write_text("names: [washer, gear, nut, screw]")
    run_cli("label", tmp_path / "images", "--format", "yolo-obb", "--classes", "screw,nut,washer")
    labelled = read_set(tmp_path)
    assert len(list(tmp_path.glob("labels/*.txt"))) == 1
    assert [labelled.classes[each.class_id] for each in labelled.photos[0].labels] == list(
        locator.locate(picture).class_name
    )
