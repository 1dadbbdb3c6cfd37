"""The plainest command and node that a user would write around the peer: peer_doors.py MODEL OPTIONS LIBRARIES JOB...

JOB is a folder, a video or a bag; or else ROS's arguments. LIBRARIES is the folder that has rosbags and rclpy.
"""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from peer import corners_of, open_peer


def pixels(message: Any) -> Any:
    return np.frombuffer(message.data, np.uint8).reshape(message.height, message.width, 3)


def rows(found: Any) -> Iterator[tuple[int, float, list[list[float]]]]:
    return zip(found.cls.int().tolist(), found.conf.tolist(), corners_of(found).tolist(), strict=True)


def in_bag(predict: Callable[..., Iterator[Any]], path: Path) -> Iterator[Any]:
    from rosbags.highlevel import AnyReader

    with AnyReader([path]) as bag:
        for connection, _, serialized in bag.messages():
            yield from predict(pixels(bag.deserialize(serialized, connection.msgtype)))


def run_node(predict: Callable[..., Iterator[Any]]) -> None:
    import rclpy
    from geometry_msgs.msg import Point32
    from part_locator_msgs.msg import Part, PartArray
    from rclpy.executors import ExternalShutdownException
    from sensor_msgs.msg import Image

    def on_image(image: Any) -> None:
        [found] = predict(pixels(image))
        parts = [
            Part(class_name=str(class_id), score=score, corners=[Point32(x=x, y=y) for x, y in corners])
            for class_id, score, corners in rows(found)
        ]
        publisher.publish(PartArray(header=image.header, parts=parts))

    rclpy.init()
    node = rclpy.create_node("peer")
    publisher = node.create_publisher(PartArray, "parts", 5)
    node.create_subscription(Image, "image", on_image, 5)
    with contextlib.suppress(ExternalShutdownException):
        rclpy.spin(node)


def main() -> None:
    model, options, libraries, job = sys.argv[1:5]
    answers = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        predict = open_peer(Path(model), **json.loads(options))
        sys.path.append(libraries)
        if job == "--ros-args":
            run_node(predict)
            return
        for found in in_bag(predict, Path(job)) if Path(job, "metadata.yaml").exists() else predict(job):
            print(json.dumps(list(rows(found))), file=answers, flush=True)


if __name__ == "__main__":
    main()
