"""The frames of whatever a user names: pictures, video, bags, and folders of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from part_locator.errors import PartLocatorError
from part_locator.sources.frame import Frame, Stream
from part_locator.sources.pictures import PICTURE_SUFFIXES, list_files, read_picture
from part_locator.sources.video import VIDEO_SUFFIXES, open_video

BAG_SUFFIXES = {".bag", ".mcap", ".db3"}


class Inputs:
    """Iterates over frames. What cannot be read is an error in its place, and the rest still come."""

    def __init__(self, paths: Sequence[Path], topic: str | None = None, bit_depth: int = 0) -> None:
        self._topic, self._bit_depth = topic, bit_depth
        self._sources = [source for path in paths for source in _expand(path)]
        self.count = len(self._sources)  # Grows as videos and bags are opened.

    def __iter__(self) -> Iterator[Frame | PartLocatorError]:
        for source in self._sources:
            try:
                stream = self._open(source)
                self.count += stream.length - 1
                yield from stream.frames
            except PartLocatorError as error:
                yield error

    def _open(self, path: Path) -> Stream:
        if not path.exists():
            raise PartLocatorError(f"{path}: no such file or folder")
        if _is_bag_folder(path) or (path.is_file() and path.suffix.lower() in BAG_SUFFIXES):
            return self._open_bag(path)
        if path.is_dir():
            raise PartLocatorError(f"{path}: holds no pictures, video or bags")
        if path.suffix.lower() in VIDEO_SUFFIXES:
            return open_video(path)
        return Stream(1, iter([Frame(path, 0, read_picture(path, self._bit_depth))]))

    def _open_bag(self, path: Path) -> Stream:
        from part_locator.sources.bags import open_bag  # It is slow to import.

        return open_bag(path, self._topic, self._bit_depth)


class BagInput(Inputs):
    """One bag, even if it is a folder that a killed recorder left without its metadata."""

    def __init__(self, path: Path, topic: str | None, bit_depth: int) -> None:
        super().__init__([], topic, bit_depth)
        self._sources, self.count = [path], 1

    _open = Inputs._open_bag


def _is_bag_folder(path: Path) -> bool:
    return (path / "metadata.yaml").is_file() and any(any(path.glob(pattern)) for pattern in ("*.mcap*", "*.db3*"))


def _expand(path: Path) -> list[Path]:
    if not path.is_dir() or _is_bag_folder(path):
        return [path]
    files = list_files(path, PICTURE_SUFFIXES | VIDEO_SUFFIXES | BAG_SUFFIXES)
    sources = (file.parent if file.suffix in BAG_SUFFIXES and _is_bag_folder(file.parent) else file for file in files)
    return list(dict.fromkeys(sources)) or [path]
