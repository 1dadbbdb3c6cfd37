import json
import sys
from pathlib import Path

import numpy as np
import pytest
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from part_locator.datasets.labels import Label, Photo
from part_locator.evaluation.figures import confusion, evaluate
from part_locator.evaluation.matching import Truth
from part_locator.evaluation.scoring import CURVE_THRESHOLD, Scored
from part_locator.evaluation.threshold import choose_threshold
from part_locator.geometry import polygons
from part_locator.geometry.rectangle import measure
from part_locator.parts import Sightings

from processes import json_lines, only_error, run, run_cli
from scenes import SHARED, bar


def parts_of(*outlines):
    hulls, no = [polygons.convex_hull(each) for each in outlines], np.zeros(len(outlines), bool)
    boxes = np.array([polygons.bounds(hull) for hull in hulls]).reshape(-1, 4)
    scores = np.linspace(0.9, 0.6, len(hulls))
    return Sightings(np.full(len(hulls), "rod"), scores, boxes, tuple(hulls), *measure(hulls, no), no, no)


LABELLED = [bar([100, 100 * row], 60, 20, 0) for row in (1, 2, 3, 4)]


def scored(parts, class_ids=(0, 0, 0, 0)):
    labels = [Label(class_id, (each + 0.5) / 500, True) for class_id, each in zip(class_ids, LABELLED, strict=True)]
    return [Scored(Photo(Path(), (500, 500), labels), Truth.of(labels, ("rod", "pin"), 500, 500), parts, parts)]


def test_no_results_score_nothing():
    figures = evaluate(scored(parts_of())).overall
    assert figures.f1 == figures.map50 == 0


def test_figures_by_hand():
    """One exact, one turned too far to pick, one found twice over, and two missed."""
    figures = evaluate(scored(parts_of(LABELLED[0], bar([100, 200], 60, 20, 8), LABELLED[0]))).overall._asdict()
    expected = {"precision": 2 / 3, "recall": 2 / 4, "f1": 4 / 7, "pick_f1": 2 / 7, "axis_median_deg": 4}
    expected |= {"count_accuracy": 3 / 4, "counted_closely": 0}
    assert {name: figures[name] for name in expected} == pytest.approx(expected, abs=1e-3)
    assert figures["map50"] == pytest.approx(51 / 101)


def test_classes_and_their_confusion_by_hand():
    photos = scored(parts_of(*LABELLED[:3], bar([400, 400], 60, 20, 0)), (0, 0, 1, 1))
    by_class = evaluate(photos).by_class
    assert (by_class["rod"].precision, by_class["rod"].recall, by_class["pin"].recall) == (0.5, 1, 0)
    assert confusion(photos) == {("rod", "rod"): 2, ("pin", "rod"): 1, ("pin", None): 1, (None, "rod"): 1}


def test_four_right_answers_vouch_for_little():
    assert "find 51 to 100 %" in evaluate(scored(parts_of(*LABELLED))).overall.trust()


@pytest.mark.parametrize(
    ("ghosts", "parts", "low", "high"),
    [([], [], 0.45, 0.45), ([0.55], [0.9], 0.4, 0.6), ([0.55] * 30, [0.9] * 30, 0.6, 0.8), ([], [0.35] * 30, 0.2, 0.3)],
)
def test_the_threshold_moves_as_far_as_the_evidence_goes(ghosts, parts, low, high):
    is_right = np.arange(len(ghosts + parts)) >= len(ghosts)
    assert low <= choose_threshold(np.array(ghosts + parts), is_right, np.arange(len(is_right)), is_right) <= high


def test_where_mistakes_are_alike_the_threshold_gives_true_counts():
    """Parts and ghosts score alike from 0.2 to 0.8, so the 100 labels are met at 0.35."""
    scores, is_right = np.repeat(np.linspace(0.2, 0.8, 67), 2), np.arange(134) % 2 == 0
    assert choose_threshold(scores, is_right, np.zeros(134, int), np.array([100])) == pytest.approx(0.35, abs=0.02)


def test_ap_is_what_pycocotools_makes_of_locates_output(data, tmp_path):
    """Against labels that it reads from a COCO file, with its own settings."""
    run_cli("convert", data / "mvtec_screws", "--out", tmp_path / "coco", "--format", "coco")
    truth = COCO(tmp_path / "coco/test/_annotations.coco.json")
    ids = {image["file_name"]: number for number, image in truth.imgs.items()}
    results = [
        {"image_id": ids[Path(frame["source"]).name], "category_id": 1, "score": part["score"], "bbox": bbox}
        for frame in json_lines(run_cli("locate", tmp_path / "coco/test", "--json", "--threshold", CURVE_THRESHOLD))
        for part in frame["parts"]
        for bbox in [[*np.add(part["box"][:2], 0.5), *np.subtract(part["box"][2:], part["box"][:2])]]
    ]
    theirs = COCOeval(truth, truth.loadRes(results), "bbox")
    theirs.params.useCats = 0
    for stage in (theirs.evaluate, theirs.accumulate, theirs.summarize):
        stage()
    [ours] = json_lines(run_cli("eval", data / "mvtec_screws", "--any-class", "--json"))
    assert [ours["map50_95"], ours["map50"]] == pytest.approx(theirs.stats[:2], abs=1e-3)


@pytest.mark.parametrize("name", ["metal_parts", "mvtec_screws"])
def test_eval_agrees_with_the_independent_scorer(name, data):
    located = run_cli("locate", data / name / "images/test", "--json").stdout
    theirs = json.loads(
        run(sys.executable, SHARED / "tools/score.py", data / name, "--any-class", input=located).stdout
    )
    [ours] = json_lines(run_cli("eval", data / name, "--any-class", "--json"))
    ours["mean_iou"] = ours.pop("rectangle_iou")
    for figure in ("labels", "precision", "recall", "f1", "pick_f1", "axis_median_deg", "mean_iou"):
        assert ours[figure] == pytest.approx(theirs[figure], abs=2e-3)


def test_eval_refuses_a_model_of_other_classes(drawn_set):
    assert "--any-class" in only_error(run_cli("eval", drawn_set))
