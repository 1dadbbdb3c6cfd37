import json
import shutil

import cv2
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from part_locator import Locator, PartLocatorError
from part_locator.class_tree import ClassTree
from part_locator.datasets.kinds import read_tree
from part_locator.datasets.reading import read_sound_set
from part_locator.geometry import polygons
from part_locator.model_file import read_model, write_model
from part_locator.networks.description import load_description
from part_locator.networks.detector import Detector
from part_locator.training.class_loss import ClassLoss
from part_locator.training.named import NamedPhotos
from part_locator.training.pretraining import pretrain
from part_locator.training.recipe import Recipe
from part_locator.training.run import Budget, Run
from part_locator.training.sizes import Sizes
from part_locator.training.teaching import plan_for
from part_locator.training.team import Team

from scenes import DRAWN_CLASSES

TREE = ClassTree(
    ["fastener", "screw", "nut", "m4", "m5", "gear"],
    {"screw": "fastener", "nut": "fastener", "m4": "screw", "m5": "screw"},
)


@st.composite
def trees_and_logits(draw):
    count = draw(st.integers(1, 9))
    parents = {str(kind): str(parent) for kind in range(count) if (parent := draw(st.integers(-1, kind - 1))) >= 0}
    logits = draw(st.lists(st.floats(-20, 20), min_size=count, max_size=count))
    return ClassTree([*map(str, range(count))], parents), np.array([logits])


@given(trees_and_logits())
def test_kinds_share_out_their_parents_chance_and_the_loss_is_its_log(drawn):
    tree, logits = drawn
    chances = dict(zip(tree.classes, tree.chances(logits)[0], strict=True))
    for parent in {None, *tree.parents.values()}:
        kinds = [chance for name, chance in chances.items() if tree.parents.get(name) == parent]
        assert sum(kinds) == pytest.approx(chances.get(parent, 1))
    losses = ClassLoss(tree, 0)(torch.tensor(logits).float(), torch.arange(len(chances)))
    assert losses.tolist() == pytest.approx(-np.log([*chances.values()]), abs=1e-3)


def test_plain_classes_get_the_usual_cross_entropy():
    logits, labels = torch.randn(5, 3), torch.tensor([0, 1, 2, 2, 0])
    expected = torch.nn.functional.cross_entropy(logits, labels, reduction="none", label_smoothing=0.1)
    torch.testing.assert_close(ClassLoss(ClassTree("abc", {}), 0.1)(logits, labels), expected)


@pytest.mark.parametrize(
    ("logits", "name"),
    [
        ([9, 9, 0, 9, 0, 0], "m4"),
        ([9, 9, 0, 1, 0, 0], "screw"),
        ([9, 1, 0, 9, 0, 0], "fastener"),
        ([0, 9, 0, 9, 0, 0.1], "gear"),
    ],
)
def test_the_deepest_sure_class_is_reported(logits, name):
    assert TREE.classes[TREE.deepest_sure(TREE.chances(np.array([logits], float)))[0]] == name


def test_what_is_said_of_a_class_holds_for_its_kinds():
    assert TREE.kinds_of("screw") == ["screw", "m4", "m5"]
    assert TREE.handed_down({"m5": 2, "fastener": 1}) == {"fastener": 1, "screw": 1, "nut": 1, "m4": 1, "m5": 2}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "names none of the labels' classes"),
        ("rod >", "line 1 must have two or more names"),
        ("# kinds\n\npart:\n  - rod", "line 3 must have"),
        ("a > rod\nb > rod", "line 2: 'rod' is a kind of 'a' already"),
        ("rod > a > rod", "a kind of itself"),
        ("rod > long\nrod > short", "'long', but no training label or named photo"),
        ("rod > 010", "only kind of 'rod'"),
    ],
)
def test_a_tree_that_cannot_be_learned_is_refused(text, complaint, drawn_set, tmp_path):
    (path := tmp_path / "tree.txt").write_text(text)
    with pytest.raises(PartLocatorError, match=complaint):
        plan_for(read_sound_set(drawn_set), Recipe(), path)


def test_a_tree_reads_as_people_type_it(tmp_path):
    (path := tmp_path / "tree.txt").write_bytes(b"\xef\xbb\xbffastener>wood screw >\tm4 \r\n\r\nfastener > nut")
    tree = read_tree(path, ("nut", "gear"))
    assert tree.classes[:2] == ("nut", "gear")
    assert tree.path_to("m4") == ["fastener", "wood screw", "m4"]


def test_two_kinds_boxed_alike_are_told_apart_by_named_photos(trained_model, folder, command, tmp_path):
    kinds, labelled = DRAWN_CLASSES[:2], read_sound_set(folder)
    for photo in labelled.of_split("train"):
        for number, label in enumerate(each for each in photo.labels if each.class_id < 2):
            left, top, right, bottom = polygons.bounds(label.hull(*photo.size_wh)).astype(int)
            (path := tmp_path / "named" / kinds[label.class_id] / f"{number}-{photo.path.name}").parent.mkdir(
                parents=True, exist_ok=True
            )
            cv2.imwrite(str(path), photo.read()[max(top - 4, 0) : bottom + 4, max(left - 4, 0) : right + 4])
    merged = shutil.copytree(folder, tmp_path / "merged")
    (merged / "data.yaml").write_text("names: [bar, block]")
    for path in merged.glob("labels/*/*.txt"):
        path.write_text("\n".join(f"{int(line[0] == '2')}{line[1:]}" for line in path.read_text().splitlines()))
    (tmp_path / "tree.txt").write_text("part > bar > rod\npart > bar > 010\npart > block")
    (tmp_path / "recipe.yaml").write_text("scene_size: 128")
    # The starting model must not know the kinds by their names.
    start = read_model(trained_model)
    write_model(start._replace(info=start.info.model_copy(update={"classes": ("x", "y", "z")})), tmp_path / "start")
    options = "--tree", tmp_path / "tree.txt", "--named", tmp_path / "named", "--recipe", tmp_path / "recipe.yaml"
    assert (
        command("train", merged, *options, "--from", tmp_path / "start", "--steps", 150, "--out", tmp_path / "m")[0]
        == 0
    )

    def figures(data):
        return json.JSONDecoder().raw_decode(command("eval", data, "--model", tmp_path / "m", "--json")[1])[0]

    assert min(figures(folder)["classes"][kind]["f1"] for kind in kinds) >= 0.85
    assert figures(merged)["f1"] >= 0.85
    bars = Locator(tmp_path / "m", classes="bar").locate(labelled.of_split("test")[0].read())
    assert set() < set(bars.class_name) <= {"bar", *kinds}


def test_named_photos_pretrain_the_backbone(drawn_set, tmp_path):
    for name, colour in zip(DRAWN_CLASSES, np.eye(3) * 200, strict=True):
        (tmp_path / "named" / name).mkdir(parents=True)
        cv2.imwrite(str(tmp_path / "named" / name / "one.png"), np.full((40, 60, 3), colour, np.uint8))
    recipe, labelled = Recipe(pretrain_share=0.5, scenes_a_batch=6, precision="float32"), read_sound_set(drawn_set)
    with pytest.raises(PartLocatorError, match="needs --named"):
        plan_for(labelled, recipe)
    with pytest.raises(PartLocatorError, match="named for no class"):
        plan_for(labelled, recipe, None, drawn_set)
    material = plan_for(labelled, recipe, None, tmp_path / "named").material()
    torch.manual_seed(0)
    detector, sides = Detector(load_description("yolov4-cpu"), 3), []
    before = [each.clone() for each in detector.parameters()]
    detector.layers[0].register_forward_pre_hook(lambda _, inputs: sides.append(inputs[0].shape[-1]))
    run = Run(recipe, Budget(50, 0, 0), Team(torch.device("cpu")))
    pretrain(
        detector, NamedPhotos(material.named, 1, 128, recipe), material.tree, Sizes(320, 128, detector.strides, 0), run
    )
    assert np.mean([loss for _, _, loss, _ in run.state.losses[-8:]]) < np.log(3) / 2
    assert (sides[0], sides[-1]) == (64, 128)
    changed = [not torch.equal(*pair) for pair in zip(before, detector.parameters(), strict=True)]
    assert (changed[0], changed[-1]) == (True, False)
