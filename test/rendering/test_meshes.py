"""Users' mesh files, `render`, and `train` on meshes."""

import struct

import cv2
import numpy as np
import pytest
import trimesh

from part_locator import PartLocatorError
from part_locator.datasets.reading import read_set
from part_locator.model_file import read_model
from part_locator.rendering import mesh_files
from part_locator.rendering.finding import holds_meshes
from part_locator.rendering.mesh_files import read_parts
from part_locator.rendering.orders import place_order

BRICK = trimesh.creation.box((40, 20, 10))
SMALL = ("--width", 160, "--height", 128)


@pytest.fixture
def meshes(tmp_path):
    (folder := tmp_path / "cad").mkdir()
    BRICK.export(folder / "brick.STL", "stl")
    trimesh.creation.annulus(5, 12, 4).export(folder / "Würfel ring.ply")
    return folder


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.stl", BRICK.export(file_type="stl")),
        ("a.stl", b"solid" + BRICK.export(file_type="stl")[5:]),  # Binary, with the header that SolidWorks writes.
        ("a.stl", BRICK.export(file_type="stl_ascii").replace("\n", "\r\n").encode()),
        ("a.obj", "# Größe\nmtllib gone.mtl\n".encode("cp1252") + BRICK.export(file_type="obj").encode()),
        ("a.obj", BRICK.export(file_type="obj", header=None).encode("utf-8-sig")),
        ("a.ply", BRICK.export(file_type="ply", encoding="ascii")),
        ("a.ply", BRICK.copy().apply_translation([9000, 0, -500]).export(file_type="ply")),
    ],
    ids=range(7),
)
def test_each_form_of_a_file_gives_the_same_solid(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    corners = read_parts([tmp_path]).solids["a"].corners
    np.testing.assert_allclose(np.abs(corners), [[20, 10, 5]] * 8, atol=1e-3)


@pytest.mark.parametrize("unit", [1e-6, 1e4])
def test_a_fine_mesh_in_any_unit_is_thinned_and_keeps_its_shape(unit, tmp_path):
    trimesh.creation.icosphere(5, unit).export(tmp_path / "ball.stl")
    ball = read_parts([tmp_path / "ball.stl"]).solids["ball"]
    assert len(ball.surfaces[0].faces) <= mesh_files.DRAWN_TRIANGLES
    np.testing.assert_allclose(np.linalg.norm(ball.corners, axis=1), unit, rtol=0.003)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.stl", b"", "is empty"),
        ("a.stl", b"solid a\nendsolid a\n", "no triangles"),
        ("a.stl", BRICK.export(file_type="stl")[:-70], "cut short|damaged"),
        ("a.stl", bytes(80) + struct.pack("<I", 4_000_000_000), "cut short|damaged"),
        ("a.ply", b"<html>Not found</html>", "no PLY file"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n", "point cloud"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "damaged"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "is flat"),
        ("a.obj", b"v 0 0 nan\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "finite"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\n", "surface is missing"),
        ("a.step", b"ISO-10303-21;", "export it as STL"),
        ("brick.obj", BRICK.export(file_type="obj").encode(), "both be the class"),
        ("a.stl", BRICK.copy().apply_scale(0.001).export(file_type="stl"), "one unit"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_mesh_is_named_with_its_fault(name, content, cause, meshes):
    (meshes / name).write_bytes(content)
    with pytest.raises(PartLocatorError, match=f"{name}.*({cause})"):
        read_parts([meshes])


def test_a_huge_mesh_is_refused(meshes, monkeypatch):
    with (meshes / "a.stl").open("wb") as file:
        file.truncate(mesh_files.MAX_BYTES + 1)
    with pytest.raises(PartLocatorError, match="limit of 100 MB"):
        read_parts([meshes / "a.stl"])
    monkeypatch.setattr(mesh_files, "MAX_TRIANGLES", 11)
    with pytest.raises(PartLocatorError, match="limit of 11 triangles"):
        read_parts([meshes / "brick.STL"])


def test_meshes_are_told_from_a_labelled_set(meshes, folder):
    for name in ("README.txt", "table.jpg", "m.runs/renders/0.jpg", "m.runs/renders/0.txt"):
        (meshes / name).parent.mkdir(parents=True, exist_ok=True)
        (meshes / name).touch()
    BRICK.export(folder / "rod.stl")
    assert holds_meshes(meshes)
    assert not holds_meshes(folder)


def test_render_writes_a_sound_set_that_its_seed_decides(command, meshes, tmp_path):
    assert command("render", meshes, "--out", tmp_path / "set", "--scenes", 10, "--seed", 4, *SMALL)[0] == 0
    labelled = read_set(tmp_path / "set")
    assert (labelled.classes, list(labelled.problems)) == (("Würfel ring", "brick"), [])
    assert (len(labelled.of_split("train")), len(labelled.of_split("val"))) == (9, 1)
    assert all(label.is_outline for photo in labelled.photos for label in photo.labels)
    same, other = (place_order([meshes], seed, (160, 128), None, None) for seed in (4, 5))
    for photo in labelled.photos[1::4]:
        assert same.scene(int(photo.path.stem))[1] == photo.encoded() != other.scene(int(photo.path.stem))[1]
    assert "is not empty" in command("render", meshes, "--out", tmp_path / "set")[1]


def test_a_users_table_and_scale_are_kept(meshes, tmp_path):
    cv2.imwrite(str(tmp_path / "table.png"), np.full((90, 200, 3), (30, 140, 30), np.uint8))
    order = place_order([meshes / "brick.STL"], 0, (256, 192), 256, tmp_path)
    photos, pictures = zip(*map(order.scene, range(6)), strict=True)
    lengths = [max(cv2.minAreaRect(label.hull(256, 192))[1]) for photo in photos for label in photo.labels]
    assert np.median(lengths) == pytest.approx(40, rel=0.1)
    for encoded in pictures:
        blue, green, red = np.median(cv2.imdecode(np.frombuffer(encoded, np.uint8), 1), (0, 1))
        assert green > 2 * max(blue, red)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--view-width", 0.4), "in the meshes' unit"),
        (("--view-width", 0), "above 0"),
        (("--backgrounds", "."), "no pictures"),
    ],
)
def test_render_refuses_bad_options_before_it_writes(options, cause, command, meshes, tmp_path):
    status, output = command("render", meshes, "--out", tmp_path / "set", *options)
    assert (status, cause in output, (tmp_path / "set").exists()) == (1, True, False)


def test_train_takes_a_folder_of_meshes(command, meshes):
    status, output = command("train", meshes, "--out", meshes / "cad.model", "--steps", 2)
    assert (status, "They are renders" in output) == (0, True)
    assert read_model(meshes / "cad.model").info.classes == ("Würfel ring", "brick")
