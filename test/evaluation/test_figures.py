import json
import sys

import numpy as np
import pytest

from part_locator import Parts
from part_locator.datasets.yolo import Label
from part_locator.evaluation.figures import mean_average_precision, summarize
from part_locator.evaluation.matching import Truth
from part_locator.geometry import polygons
from part_locator.geometry.rectangle import measure

from processes import json_lines, only_error, run, run_cli
from scenes import SHARED, bar


def parts_of(*outlines):
    hulls, no = [polygons.convex_hull(each) for each in outlines], np.zeros(len(outlines), bool)
    boxes = np.array([polygons.bounds(hull) for hull in hulls]).reshape(-1, 4)
    scores = np.linspace(0.9, 0.6, len(hulls))
    return Parts(np.full(len(hulls), "rod"), scores, boxes, tuple(hulls), *measure(hulls, no), no, no)


LABELLED = [bar([100, 100 * row], 60, 20, 0) for row in (1, 2, 3, 4)]
TRUTH = Truth.of([Label(0, (each + 0.5) / 500, True) for each in LABELLED], ("rod",), 500, 500)


def test_no_results_score_nothing():
    assert summarize([parts_of()], [TRUTH], False)["f1"] == 0
    assert mean_average_precision([parts_of()], [TRUTH], False)["map50"] == 0


def test_figures_by_hand():
    """One exact, one turned too far to pick, one found twice over, and two missed."""
    parts = parts_of(LABELLED[0], bar([100, 200], 60, 20, 8), LABELLED[0])
    figures = summarize([parts], [TRUTH], False)
    expected = {"precision": 2 / 3, "recall": 2 / 4, "f1": 4 / 7, "pick_f1": 2 / 7, "axis_median_deg": 4}
    assert {name: figures[name] for name in expected} == pytest.approx(expected, abs=1e-3)
    assert mean_average_precision([parts], [TRUTH], False)["map50"] == pytest.approx(51 / 101)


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
