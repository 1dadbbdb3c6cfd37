"""part-locator calibrate"""

from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Exit, Option

from part_locator.arrays import Array
from part_locator.cell import calibrating
from part_locator.cell.board import Board
from part_locator.cell.bump import measure_shift
from part_locator.cell.calibrating import DEFAULT_MAX_ERROR_MM, coverage, rms
from part_locator.cell.camera import Camera
from part_locator.cell.camera_file import read_camera
from part_locator.cell.cell_file import DEFAULT_FRAME, Calibration, read_cell, write_calibration
from part_locator.cell.plane import fit_plane
from part_locator.cell.points_file import read_points
from part_locator.cell.workspace import Workspace
from part_locator.cli import options
from part_locator.errors import PartLocatorError, blaming
from part_locator.sources.frame import Frame
from part_locator.sources.inputs import Inputs

_BOARD = Board()
MAX_SHIFT_MM = 0.5


def calibrate(
    image: Annotated[
        Path | None, Option(help="A picture from the camera, or a bag, whose first frame is taken")
    ] = None,
    out: Annotated[Path | None, Option(help="The cell file to write, or to bring up to date")] = None,
    points: Annotated[Path | None, Option(help="A CSV of u, v, x, y and perhaps z, in place of a board")] = None,
    camera: Annotated[Path | None, Option(help="The lens's calibration file, in place of a bag's camera_info")] = None,
    rectified: Annotated[bool, Option("--rectified", help="The images are rectified already")] = False,
    frame: Annotated[str, Option(help="The frame of the results; with --points, the robot's")] = DEFAULT_FRAME,
    max_error_mm: Annotated[
        float | None,
        Option(
            min=0.001, help=f"Refuse a worse fit  [default: {DEFAULT_MAX_ERROR_MM:g}; with --verify, {MAX_SHIFT_MM}]"
        ),
    ] = None,
    verify: Annotated[Path | None, Option(help="Tell whether the camera has moved since this cell file")] = None,
    write_board: Annotated[Path | None, Option(help="Write the board as a .pdf or .png to print")] = None,
    squares: Annotated[tuple[int, int], Option(help="The board's columns and rows")] = (_BOARD.columns, _BOARD.rows),
    square_mm: Annotated[float, Option(help="A square's side, as printed")] = _BOARD.square_mm,
    dictionary: Annotated[str, Option(help="The board's ArUco dictionary")] = _BOARD.dictionary,
    topic: options.Topic = None,
) -> None:
    """Find the work plane from a ChArUco board or from points that the robot touched, and write a cell file."""
    with blaming("bad board"):
        board = Board(columns=squares[0], rows=squares[1], square_mm=square_mm, dictionary=dictionary)
    if sum(map(bool, (out, verify, write_board))) != 1:
        raise PartLocatorError("give one of --out FILE, --verify FILE and --write-board FILE")
    if write_board:
        board.write_page(write_board)
        print(f"wrote {write_board}; print it at 100 %, and lay it flat on the work plane")
        return
    if not image:
        raise PartLocatorError("give --image FILE: a picture from the camera")
    picture = next(iter(Inputs([image], topic)))
    if isinstance(picture, PartLocatorError):
        raise picture
    lens = read_camera(camera) if camera else picture.shot.camera
    if verify:
        raise Exit(_verify(verify, picture, lens, points, max_error_mm))

    with blaming(points or image):
        rows, names = read_points(points) if points else _board_points(board, picture.image)
        calibration, errors = calibrating.calibrate(
            rows,
            picture.image,
            picture.shot._replace(camera=lens),
            frame,
            is_robot_frame=bool(points) and frame != DEFAULT_FRAME,
            rectified=rectified,
            max_error_mm=max_error_mm or DEFAULT_MAX_ERROR_MM,
            names=names,
        )
    write_calibration(calibration, out or Path())
    _report(calibration, errors, names)
    print(f"wrote {out}")


def _board_points(board: Board, image: Array) -> tuple[Array, list[str]]:
    rows = board.find(image)
    return rows, [f"the corner at pixel ({u:.0f}, {v:.0f})" for u, v in rows[:, :2]]


def _report(calibration: Calibration, errors_mm: Array, names: list[str]) -> None:
    pixels, plane = calibration.pixels, fit_plane(calibration.pixels, calibration.world_m, calibration.camera)
    print(f"{len(pixels)} points cover {coverage(pixels, calibration.image_size):.0%} of the picture")
    print(
        f"leave-one-out error: {rms(errors_mm):.2f} mm; worst {errors_mm.max():.2f} mm, at {names[errors_mm.argmax()]}"
    )
    print(f"one pixel is about {1000 * plane.unit_m:.3f} mm, in frame {calibration.frame}")
    if plane.camera:
        tilt = np.degrees(np.arccos(np.clip(plane.camera_axes[:, 2] @ plane.axes[2], -1, 1)))
        print(f"the camera is {-plane.viewpoint[2] * plane.unit_m:.3f} m above the plane, and tilted by {tilt:.1f}°")
    else:
        print("no lens is known: camera_info will be used where there is one, and otherwise no distortion is undone")
    if plane.axes[2, 2] > 0:
        print("this frame's z points away from the camera; if the robot's points up, x and y are swapped")


def _verify(path: Path, picture: Frame, lens: Camera | None, points: Path | None, limit_mm: float | None) -> int:
    workspace = Workspace(read_cell(path))
    if isinstance(plane := workspace.plane_for(picture.size, lens, picture.shot.frame_id), str):
        raise PartLocatorError(f"{picture.title}: {plane}")
    if points:
        with blaming(points):
            rows, _ = read_points(points)
            if not len(rows):
                raise PartLocatorError("has no points")
        shift, count = 1000 * rms(plane.errors_m(rows[:, :2], rows[:, 2:])), len(rows)
    else:
        shift, count = measure_shift(workspace.calibration, plane, picture.image)
    limit_mm = limit_mm or (workspace.calibration.max_error_mm if points else MAX_SHIFT_MM)
    verdict = "has not moved" if shift <= limit_mm else "has moved, so calibrate again"
    print(f"the camera {verdict}: {count} marks are {shift:.2f} mm off, where the limit is {limit_mm:g} mm")
    return int(not shift <= limit_mm)
