"""Take a crowded frame's parts in batches, which bounds the memory and the strips that OpenCV is given."""

from collections.abc import Iterator

PARTS_A_BATCH = 200


def batches_of(count: int, size: int = PARTS_A_BATCH) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, count, size))
