"""Tell from what stays in view whether the camera has moved since it was calibrated."""

import base64
import contextlib

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.cell_file import Calibration
from part_locator.cell.plane import Plane
from part_locator.errors import PartLocatorError

VIEW_WIDTH = 640
STILL_PX = 0.3
MIN_MARKS = 15
# The least width of the marks' hull, over the view's short side. A turn leaves a band still, and one part is smaller.
MIN_STILL_SPREAD, MIN_SPREAD = 0.5, 0.15
MIN_LIKENESS = 0.8
MIN_MARK_CONTRAST = 2.0  # In grey levels. Below it lies a bare table's noise.
_WINDOW = (21, 21)


def store_view(bgr_image: Array) -> str:
    return base64.b64encode(
        cv2.imencode(".jpg", _shrink(bgr_image), [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
    ).decode()


def measure_shift(calibration: Calibration, plane: Plane, bgr_image: Array) -> tuple[float, int]:
    """How far the view has moved on the plane, in millimetres, and the number of marks that show it."""
    before, after = None, _shrink(bgr_image)
    with contextlib.suppress(ValueError, cv2.error):
        before = cv2.imdecode(np.frombuffer(base64.b64decode(calibration.view), np.uint8), cv2.IMREAD_GRAYSCALE)
    if before is None or before.shape != after.shape:
        raise PartLocatorError("the cell file's view is missing or damaged; give --points, or calibrate again")
    # Parts, a belt and the board may all have moved. If anything all over the view has not, nor has the camera.
    # Otherwise the search widens, since a coarse one is misled by whatever has changed.
    for levels, spread in ((0, MIN_STILL_SPREAD), (2, MIN_SPREAD), (4, MIN_SPREAD)):
        then, now = _follow_marks(before, after, levels)
        kept = _move_as_one(then, now) if levels else np.linalg.norm(now - then, axis=1) < STILL_PX
        if kept.sum() >= MIN_MARKS and min(cv2.minAreaRect(then[kept])[1]) >= spread * min(before.shape):
            zoom = np.array(calibration.image_size) / before.shape[::-1]
            first, second = (plane.to_flat((marks[kept] + 0.5) * zoom - 0.5) for marks in (then, now))
            shift = np.nanquantile(np.linalg.norm(second - first, axis=1), 0.9)
            return 1000 * plane.unit_m * float(shift), int(kept.sum())
    raise PartLocatorError(
        "cannot tell whether the camera has moved: too little of the view is as it was. The table is bare or covered, "
        "or the camera has moved far. Put the board back where it lay, give --points, or calibrate again"
    )


def _shrink(bgr_image: Array) -> Array:
    scale = min(1, VIEW_WIDTH / max(bgr_image.shape))
    size = [max(1, round(side * scale)) for side in bgr_image.shape[1::-1]]
    return cv2.resize(cv2.cvtColor(bgr_image, cv2.COLOR_BGR2GRAY), size, interpolation=cv2.INTER_AREA)


def _move_as_one(then: Array, now: Array) -> Array:
    agree = cv2.findHomography(then, now, cv2.RANSAC, 1.0)[1] if len(then) >= MIN_MARKS else None
    return np.zeros(len(then), bool) if agree is None else agree.ravel() > 0


def _follow_marks(before: Array, after: Array, levels: int) -> tuple[Array, Array]:
    """Corners in the first picture, and where the second shows the same thing."""
    marks = cv2.goodFeaturesToTrack(before, 0, 0.002, 12)  # All of them, or the board would take every place.
    if marks is None:
        return np.zeros((0, 2)), np.zeros((0, 2))
    follow = cv2.calcOpticalFlowPyrLK
    moved = follow(_even_out(before), _even_out(after), marks, marks.copy(), winSize=_WINDOW, maxLevel=levels)[0]
    pairs = []
    for then, now in zip(marks[:, 0].tolist(), moved[:, 0].tolist(), strict=True):
        if 0 <= now[0] < after.shape[1] and 0 <= now[1] < after.shape[0]:
            first, second = cv2.getRectSubPix(before, _WINDOW, then), cv2.getRectSubPix(after, _WINDOW, now)
            likeness = cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED).item()
            if first.std() >= MIN_MARK_CONTRAST and likeness >= MIN_LIKENESS:
                pairs.append([then, now])
    both = np.array(pairs, np.float32).reshape(-1, 2, 2)
    return both[:, 0], both[:, 1]


def _even_out(grey: Array) -> Array:
    """Relative to the brightness nearby, so that a change of light moves no mark."""
    relative = (grey + 8.0) / cv2.GaussianBlur(grey + 8.0, (0, 0), 25)
    return np.clip(100 * relative, 0, 255).astype(np.uint8)
