"""A simulated cell, and parts whose shapes are exact."""

import cv2
import numpy as np

from part_locator import Settings, Shot
from part_locator.cell.board import Board
from part_locator.cell.cell_file import Calibration, write_calibration
from part_locator.cell.picking import assess
from part_locator.cell.workspace import open_workspace
from part_locator.geometry import polygons
from part_locator.geometry.rectangle import measure
from part_locator.parts import Sightings
from part_locator.rendering.viewing import View

from scenes import PICTURES

VIEW = View((640, 480), 0.26, np.radians(20), 1)
PIXEL_M = 0.0003  # Of the picture that lies before it.
SCREW = np.array([[-50, -14], [-42, -14], [50, -7], [50, 7], [-42, 14], [-50, 14]])
NUT = polygons.as_pairs(20 * np.exp(1j * np.pi / 3 * np.arange(6)))


def photo(shift_m=0.0):
    return VIEW.photograph(cv2.imread(str(PICTURES[0])), PIXEL_M, (shift_m, 0))


def cluttered(view, board_at=None, gain=1.0):
    """A marked table, perhaps with the board on it."""
    table = cv2.resize(np.random.default_rng(1).integers(60, 220, (60, 90, 3), np.uint8), (2700, 1800), None, 0, 0, 0)
    if board_at:
        page = np.pad(Board().draw(110), 50, constant_values=255)
        table[board_at[1] : board_at[1] + 870, board_at[0] : board_at[0] + 1310] = page[..., None]
    return (view.photograph(cv2.GaussianBlur(table, (0, 0), 1.2), 0.0002) * gain).astype(np.uint8)


def touched(view=VIEW, half_m=(0.09, 0.06)):
    """Rows of u, v, x, y, z."""
    world = np.array([[x * half_m[0], y * half_m[1], 0] for x in (-1, 0.1, 1) for y in (-1, 0.2, 1)])
    return np.hstack([view.project(world), world])


def write_cell(path, classes="", view=VIEW, **changes):
    made = {"frame": "base", "is_robot_frame": True, "camera": view.camera, "points": touched(view).tolist()}
    write_calibration(Calibration(image_size=view.camera.image_size, max_error_mm=5, **made | changes), path)
    path.write_text(path.read_text().replace("\nclasses:", f"\nclasses: {classes}"))
    return path


def write_lens(path, camera=VIEW.camera):
    (width, height), (fx, fy, cx, cy) = camera.image_size, camera.pinhole
    matrices = f"camera_matrix: {[fx, 0, cx, 0, fy, cy, 0, 0, 1]}\ndistortion_coefficients: {list(camera.distortion)}"
    path.write_text(f"image_width: {width}\nimage_height: {height}\n{matrices}")
    return path


def sightings(outlines, names="screw", **changes):
    hulls = tuple(polygons.convex_hull(np.asarray(outline)) for outline in outlines)
    values = {"class_name": names, "score": 0.9, "edge_confirmed": True, "cut_by_border": False} | changes
    columns = {name: np.array(np.broadcast_to(value, len(hulls))) for name, value in values.items()}
    boxes = np.array([polygons.bounds(hull) for hull in hulls], float).reshape(-1, 4)
    return Sightings(hull=hulls, box=boxes, **columns, **measure(hulls, True)._asdict())


def judged(seen, cell=None, tracker=None, stamp=None, camera=None, size=(640, 480), **settings):
    """Without a cell, a pixel is a millimetre: fingers are 10 px wide and 5 px thick, with a margin of 1 px."""
    workspace = cell if hasattr(cell, "plane_for") else open_workspace(cell)
    chosen = Settings(view_width_m=max(size) / 1000, **settings)
    return assess(seen, size, Shot(stamp, camera=camera), chosen, workspace, tracker)[0]
