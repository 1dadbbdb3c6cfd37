import base64
import contextlib
import json
import shutil

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pycocotools import mask as masks

from part_locator import PartLocatorError
from part_locator.datasets.formats.documents import read_json
from part_locator.datasets.formats.yolo import parse_line
from part_locator.datasets.reading import read_set, read_sound_set
from part_locator.geometry import polygons

from scenes import DRAWN_CLASSES, table

PNG = cv2.imencode(".png", table(200, 100))[1].tobytes()
BOX = "0 .25 .4 .3 .4"  # From (20, 20) to (80, 60).
MASK = np.pad(np.ones((40, 60), np.uint8), ((20, 40), (20, 120)))


def files(root, contents):
    for name, content in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def voc(size=(200, 100), shape="<bndbox><xmin>20</xmin><ymin>20</ymin><xmax>80</xmax><ymax>60</ymax></bndbox>"):
    size = "<size><width>{}</width><height>{}</height></size>".format(*size)
    return f"<annotation><filename>old</filename>{size}\n<object><name>nut</name>{shape}</object></annotation>"


def cvat(shape):
    return f'<annotations><image name="a.png" width="200" height="100">\n{shape}</image></annotations>'


def coco(**annotation):
    annotation = json.dumps({"image_id": 7, "category_id": 1} | annotation)
    start = '{"images": [{"id": 7, "file_name": "a.png"}], "categories": [{"id": 1, "name": "nut"}], "annotations": ['
    return f"{start}\n{annotation}]}}"


def labelme(*shapes, **more):
    return json.dumps({"shapes": [{"label": "nut"} | shape for shape in shapes]} | more)


def bounds(photo):
    return np.array([polygons.bounds(label.points * photo.size_wh) for label in photo.labels])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", BOX),
        ("a.txt", "0 .1 .2 .4 .2 .25 .6"),
        ("a.txt", "imagesource:GoogleEarth\ngsd:0.1\n20 20 80 20 80 60 20 60 nut 0"),
        ("a.xml", voc()),
        ("a.xml", voc((0, 0))),
        ("a.xml", voc(shape="<robndbox><cx>50</cx><cy>40</cy><w>40</w><h>60</h><angle>1.5708</angle></robndbox>")),
        ("all.xml", cvat('<box label="nut" xtl="30" ytl="10" xbr="70" ybr="70" rotation="90"/>')),
        ("all.xml", cvat('<ellipse label="nut" cx="50" cy="40" rx="30" ry="20"/>')),
        ("all.xml", cvat('<polygon label="nut" points="20,20;80,20;50,60"/>')),
        ("all.xml", cvat('<mask label="nut" rle="1, 2399" left="20" top="20" width="60" height="40"/>')),
        ("all.json", coco(bbox=[20, 20, 60, 40], segmentation=[])),
        ("all.json", coco(segmentation=[[20, 20, 30, 20, 30, 30], [70, 60, 80, 60, 80, 50]])),
        (
            "all.json",
            coco(segmentation={"size": [100, 200], "counts": masks.encode(np.asfortranarray(MASK))["counts"].decode()}),
        ),
        ("a.json", labelme({"shape_type": "rectangle", "points": [[80, 60], [20, 20]]})),
        ("a.json", labelme(*({"points": [[x, 20], [x + 9, 20], [x, 60]], "group_id": 0} for x in (20, 71)))),
    ],
)
def test_one_part_reads_alike_in_every_form(name, content, tmp_path):
    labelled = read_set(files(tmp_path, {"a.png": PNG, "classes.txt": "nut\n", name: content}))
    assert (labelled.problems, labelled.classes) == ([], ("nut",))
    np.testing.assert_allclose(bounds(labelled.photos[0]), [[20, 20, 80, 60]], atol=0.01)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.xml", voc(shape="<robndbox><cx>50</cx><cy>50</cy><w>60</w><h>2</h><angle>0.5236</angle></robndbox>")),
        ("all.xml", cvat('<box label="nut" xtl="20" ytl="49" xbr="80" ybr="51" rotation="30"/>')),
        ("all.json", coco(bbox=[20, 49, 60, 2], attributes={"rotation": 30})),
    ],
)
def test_tools_turn_boxes_clockwise(name, content, tmp_path):
    points = read_set(files(tmp_path, {"a.png": PNG, name: content})).photos[0].labels[0].points * [200, 100]
    np.testing.assert_allclose(points[points[:, 0].argmax()], [76, 65], atol=1)


@pytest.mark.parametrize(
    ("name", "content", "severity", "cause"),
    [
        ("a.txt", f"{BOX}\n2 .5 .5 .1 .1", "error", "class 2 is not among the 1"),
        ("a.txt", "\n0 .5 .5 .1", "error", "got 3 numbers"),
        ("a.txt", "\n0 120 80 30 30", "error", "from 0 to 1"),
        ("a.txt", "\n0 0,5 0,5 0,1 0,1", "error", "'0,5', which is not a number"),
        ("a.txt", "\n0 .5 .5 0 .1", "warning", "no area"),
        ("a.txt", f"{BOX}\n{BOX}", "warning", "repeats"),
        ("a.xml", voc(shape="<bndbox><xmin>1</xmin></bndbox>"), "error", "ymin is missing"),
        ("a.xml", voc()[:-9], "error", "malformed"),
        ("all.xml", cvat('<points label="nut" points="1,2"/>'), "warning", "encloses no area"),
        ("all.json", coco(bbox=[1, 2, 3, 4], category_id=5), "error", "unknown category_id 5"),
        ("all.json", coco(bbox=[1, 2, 3]), "error", "bbox"),
        ("all.json", coco(bbox=[1, 2, 3, 4], iscrowd=1), "warning", "crowd"),
        ("all.json", coco()[:-3], "error", "malformed"),
        ("a.json", labelme({"shape_type": "blob", "points": [[1, 2]]}).replace("[{", "[\n{"), "error", "is unknown"),
        ("a.txt", "\n20 20 80 20 80 60 20 60 nut\0 0", "error", "control character"),
    ],
)
def test_a_bad_label_is_named_by_file_and_line(name, content, severity, cause, tmp_path):
    problems = read_set(files(tmp_path, {"a.png": PNG, "classes.txt": "nut", name: content})).problems
    [problem] = [each for each in problems if each.file.name == name]
    assert (problem.line, problem.severity) == (2, severity)
    assert cause in problem.message


def test_an_error_stops_the_work_and_names_its_place(folder):
    (folder / "labels/train/3.txt").write_text("3 .5 .5 .1 .1\n4 .5 .5 .1 .1")
    with pytest.raises(PartLocatorError, match=r"3\.txt, line 1: class 3.*all 2 errors"):
        read_sound_set(folder)


def test_case_22_labels_follow_exif_and_a_transposed_size_is_reported(tmp_path):
    (exif := Image.Exif())[0x112] = 6
    Image.fromarray(np.rot90(255 * MASK)).save(tmp_path / "a.jpg", exif=exif)
    [photo] = read_set(files(tmp_path, {"a.xml": voc()})).photos
    x0, y0, x1, y1 = np.rint(bounds(photo)[0]).astype(int)
    assert photo.read()[y0:y1, x0:x1].min() > 200
    [problem, *_] = read_set(files(tmp_path, {"a.xml": voc((100, 200))})).problems
    assert (problem.file.name, problem.severity) == ("a.xml", "error")
    assert "transpose" in problem.message


def test_case_23_an_empty_file_is_background_and_classes_txt_holds_the_names(tmp_path):
    contents = {"images/a.png": PNG, "images/b.png": PNG, "labels/a.txt": BOX, "labels/b.txt": ""}
    labelled = read_set(files(tmp_path, contents | {"labels/classes.txt": "hex nut\n"}))
    assert (labelled.problems, labelled.classes) == ([], ("hex nut",))
    assert [len(photo.labels) for photo in labelled.photos] == [1, 0]


def test_labels_drawn_on_a_larger_copy_are_scaled(tmp_path):
    labelled = read_set(files(tmp_path, {"a.png": PNG, "a.xml": voc((400, 200))}))
    np.testing.assert_allclose(bounds(labelled.photos[0]), [[10, 10, 40, 30]])
    assert "scaled" in labelled.problems[0].message


def test_a_labelme_file_may_hold_its_own_picture(tmp_path):
    content = labelme(
        {"shape_type": "circle", "points": [[50, 40], [50, 60]]}, imageData=base64.b64encode(PNG).decode()
    )
    [photo] = read_set(files(tmp_path, {"a.json": content})).photos
    assert photo.read().shape == (100, 200, 3)
    np.testing.assert_allclose(bounds(photo), [[30, 20, 70, 60]])


@pytest.mark.parametrize(
    "contents",
    [
        {"train/images/a.png": PNG, "train/labels/a.txt": BOX, "valid/images/a.png": PNG, "valid/labels/a.txt": ""},
        {
            "JPEGImages/a.png": PNG,
            "JPEGImages/b.png": PNG,
            "Annotations/a.xml": voc(),
            "Annotations/b.xml": "<annotation/>",
        }
        | {"ImageSets/Main/train.txt": "a", "ImageSets/Main/val.txt": "b", "ImageSets/Main/nut_val.txt": "b -1"},
        {"obj/a.png": PNG, "obj/a.txt": BOX, "obj/b.png": PNG, "obj/b.txt": "", "train.txt": "data/obj/a.png"}
        | {"valid.txt": "C:\\data\\obj\\b.png"},
        {"images/mon/a.png": PNG, "labels/mon/a.txt": BOX, "images/tue/a.png": PNG, "labels/tue/a.txt": ""}
        | {"data.yaml": "train: /home/x/images/mon\nval: images/tue\nnames: [nut]"},
        {"train2017/a.png": PNG, "annotations/instances_train2017.json": coco(bbox=[20, 20, 60, 40])}
        | {"val2017/a.png": PNG, "annotations/instances_val2017.json": coco()[: coco().index("\n")] + "]}"},
        {"images/Train/a.png": PNG, "images/Validation/a.png": PNG}
        | {
            "annotations.xml": cvat(
                '<polygon label="nut" points="1,1;9,1;1,9"/></image><image name="a.png" subset="Validation">'
            ).replace("width=", 'subset="Train" width=')
        },
    ],
    ids=["roboflow", "voc", "darknet", "ultralytics", "coco", "cvat"],
)
def test_splits_are_found_in_each_tools_layout(contents, tmp_path):
    labelled = read_set(files(tmp_path, contents | {"obj.names": "nut", "README.txt": "2024 batch, left bin"}))
    assert labelled.problems == []
    assert {photo.split: len(photo.labels) for photo in labelled.photos} == {"train": 1, "val": 0}


def test_each_folder_keeps_its_own_class_numbers(tmp_path):
    contents = {
        f"{day}/{name}": content for day in ("mon", "tue") for name, content in (("a.png", PNG), ("a.txt", BOX))
    }
    labelled = read_set(files(tmp_path, contents | {"mon/classes.txt": "nut\npin", "tue/classes.txt": "pin\nnut"}))
    assert labelled.class_counts() == {"nut": 1, "pin": 1}


def test_a_photo_with_two_label_files_is_an_error_unless_they_agree(tmp_path):
    contents = {"a.png": PNG, "classes.txt": "nut", "a.xml": voc(), "a.txt": BOX}
    assert read_set(files(tmp_path, contents)).class_counts() == {"nut": 1}
    assert "other labels" in read_set(files(tmp_path, {"a.txt": "0 .5 .5 .1 .1"})).problems[0].message


def test_photos_and_labels_without_a_partner_are_reported_and_left_out(folder):
    (folder / "labels/train/3.txt").rename(folder / "labels/train/other.txt")
    labelled = read_set(folder)
    assert [problem.file.name for problem in labelled.problems] == ["3.png", "other.txt"]
    assert (len(labelled.photos), labelled.labels_without_photo) == (15, 6)


def test_class_names_stay_as_they_were_typed(drawn_set):
    assert read_set(drawn_set / "data.yaml").classes == DRAWN_CLASSES


def test_an_upright_rectangle_in_an_outline_file_shows_no_shape(tmp_path):
    content = "0 .1 .1 .5 .1 .5 .5 .1 .5\n0 .3 .1 .5 .3 .3 .5 .1 .3"
    [photo] = read_set(files(tmp_path, {"a.png": PNG, "a.txt": content})).photos
    assert [label.shows_shape for label in photo.labels] == [False, True]


@pytest.mark.parametrize(
    ("name", "photos", "labels", "without_photo"),
    [
        ("cvat/export_project", 0, 0, 6),
        ("cvat/export_task", 0, 0, 2),
        ("labelimg", 4, 4, 0),
        ("labelme", 2, 9, 0),
        ("roboflow_coco", 1, 1, 375),
        ("roboflow_dota", 3, 4, 0),
        ("roboflow_yolo_obb", 0, 0, 12),
        ("rolabelimg", 1, 4, 7),
    ],
)
@pytest.mark.parametrize("resaved", [False, True], ids=["as written", "on Windows, in Chinese"])
def test_users_files_read(name, photos, labels, without_photo, resaved, data, tmp_path):
    root = shutil.copytree(data / "files/labels" / name, tmp_path / "set", copy_function=shutil.copyfile)
    for path in [path for path in root.rglob("*.*") if resaved]:
        if path.suffix != ".jpg":
            text = path.read_text().replace("label_", "螺母").replace(">nut<", ">螺母<").replace("white-", "白")
            path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
        path.rename(path.with_suffix(path.suffix.upper()))
    labelled = read_set(root)
    assert not [problem for problem in labelled.problems if problem.severity == "error"]
    counts = len(labelled.photos), sum(labelled.class_counts().values()), labelled.labels_without_photo
    assert counts == (photos, labels, without_photo)


@given(st.lists(st.floats().map(str) | st.floats(0, 1).map(str) | st.text(max_size=3), max_size=9))
def test_any_yolo_line_is_a_shape_or_a_clear_error(words):
    with contextlib.suppress(PartLocatorError):
        assert not np.isnan(parse_line(" ".join(["0", *words]), ("nut",)).points).any()


JSON = st.recursive(
    st.none() | st.integers(-5, 300) | st.floats() | st.text('{}"\\a\n', max_size=4),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.sampled_from(["size", "counts", "}"]), inner),
)


@given(st.lists(st.dictionaries(st.just("key"), JSON)))
def test_json_objects_know_their_lines(tmp_path, objects):
    (path := tmp_path / "a.json").write_text("[" + ",\n".join(map(json.dumps, objects)) + "]")
    assert [each["line"] for each in read_json(path)] == list(range(1, len(objects) + 1))


@given(JSON, JSON, st.sampled_from(["polygon", "rectangle", "circle", "mask"]))
def test_any_json_shape_is_a_label_or_a_problem(tmp_path, first, second, kind):
    contents = {"a.png": PNG, "b.png": PNG, "all.json": coco(bbox=first, segmentation=second)}
    labelled = read_set(files(tmp_path, contents | {"b.json": labelme({"points": first, "shape_type": kind})}))
    assert sum(labelled.class_counts().values()) + sum(problem.file != tmp_path for problem in labelled.problems) == 2
