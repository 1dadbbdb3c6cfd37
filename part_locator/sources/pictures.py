"""Picture files and encoded pictures."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np
from PIL import ExifTags, Image

from part_locator.arrays import MAX_PIXELS, Array, check_frame_size
from part_locator.errors import PartLocatorError, blaming
from part_locator.sources.depth import to_8_bits

PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp", ".pgm", ".ppm"}
_JPEG_END = b"\xff\xd9"


def list_files(folder: Path, suffixes: set[str]) -> list[Path]:
    """Files at any depth, in order, through linked folders, leaving out hidden ones such as macOS's `._photo.jpg`."""
    found, visited = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        is_new = (real := os.path.realpath(parent)) not in visited
        visited.add(real)
        folders[:] = sorted(name for name in folders if is_new and not name.startswith("."))
        found += [Path(parent, name) for name in names if is_new and not name.startswith(".")]
    return sorted(path for path in found if path.suffix.lower() in suffixes)


def picture_size(source: Path | bytes) -> tuple[int, int]:
    """Width and height from the header, turned as its EXIF orientation says."""
    with _opened(source) as picture:
        is_turned = "exif" in picture.info and picture.getexif().get(ExifTags.Base.Orientation) in {5, 6, 7, 8}
        return picture.size[::-1] if is_turned else picture.size


def read_picture(path: Path, bit_depth: int = 0) -> Array:
    with blaming(path):
        return decode_picture(path.read_bytes(), bit_depth)


def decode_picture(encoded: bytes, bit_depth: int = 0) -> Array:
    """8-bit BGR, turned as its EXIF orientation says."""
    with _opened(encoded) as picture:
        # OpenCV prints its own complaints of a cut PNG or BMP, and before 5 it pads a cut JPEG in silence.
        is_suspect = picture.format in {"BMP", "JPEG", "MPO"} and not encoded.endswith(_JPEG_END)
        (picture.load if is_suspect else picture.verify)()
    image = cv2.imdecode(np.frombuffer(encoded, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)
    if image is None:
        raise PartLocatorError("the picture is truncated or damaged")
    return to_8_bits(image, bit_depth)


def write_picture(path: Path, image: Array) -> None:
    with blaming(path):
        if not cv2.haveImageWriter(path.suffix):
            raise PartLocatorError("name it .jpg or .png")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cv2.imencode(path.suffix, image)[1].tobytes())


@contextmanager
def _opened(source: Path | bytes) -> Iterator[Image.Image]:
    """Pillow reads only the header, so that a huge picture is refused before it takes any memory."""
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            picture = Image.open(stream)
            check_frame_size(*picture.size)
            yield picture
        except Image.DecompressionBombError as error:
            raise PartLocatorError(f"the frame is over the limit of {MAX_PIXELS // 10**6} megapixels") from error
        except (OSError, SyntaxError, ValueError) as error:
            raise PartLocatorError("not a picture, or a damaged one") from error
