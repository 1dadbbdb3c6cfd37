"""One side of a race, in a process and an environment of its own: contestant.py MODEL OPTIONS PHOTO...

For each line of options on standard input it times one pass over the photos, and answers with one line of JSON.
"""

import contextlib
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
from peer import corners_of, open_peer

# The first takes a BGR image as far as the corners, and is timed. The second puts what it gave as JSON's values.
Steps = tuple[Callable[..., Any], Callable[[Any], dict[str, Any]]]


def ours(model: Path, **options: Any) -> Steps:
    from part_locator import Locator

    locator = Locator(model, **options)

    def describe(parts: Any) -> dict[str, Any]:
        class_id = [locator.model.classes.index(name) for name in parts.class_name]
        return {"class_id": class_id} | {
            key: getattr(parts, key).tolist() for key in ("score", "corners", "box", "angle")
        }

    return locator.locate, describe


def theirs(model: Path, **options: Any) -> Steps:
    predict = open_peer(model, **options)

    def locate(image: Any, **more: Any) -> tuple[Any, Any]:
        [found] = predict(image, **more)
        return found, corners_of(found)

    def describe(result: tuple[Any, Any]) -> dict[str, Any]:
        found, corners = result
        columns = {"class_id": found.cls.int(), "score": found.conf, "corners": corners, "box": found.xyxy - 0.5}
        return {key: column.tolist() for key, column in columns.items()}

    return locate, describe


def main() -> None:
    model, options, *photos = sys.argv[1:]
    answers = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        locate, describe = (ours if model.endswith(".model") else theirs)(Path(model), **json.loads(options))
        images = list(map(cv2.imread, photos))
        for more in map(json.loads, sys.stdin):
            milliseconds, results = [], []
            for image in images:
                start = time.perf_counter()
                results.append(locate(image, **more))
                milliseconds.append(1000 * (time.perf_counter() - start))
            answer = {"milliseconds": milliseconds, "results": list(map(describe, results))}
            print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
