"""Publish a bag's camera to a live node on this machine."""

import time
from collections.abc import Iterator
from contextlib import closing

import rclpy
from rclpy.duration import Duration
from rclpy.exceptions import InvalidTopicNameException
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from part_locator.errors import PartLocatorError
from part_locator.ros.loopback import stay_on_this_machine
from part_locator.ros.transport import publish_by_shared_memory
from part_locator.sources.bag_file import Bag, reading
from part_locator.sources.bags import camera_topics
from part_locator.sources.ros_images import COMPRESSED, info_topic_of

DISCOVERY_S = 1.5  # Long enough to find a live camera, and for the node to find this one.
LISTENER_LIMIT_S = 10.0
QUEUE_DEPTH = 30


def play(bag: Bag, topic: str | None, to: str | None, rate: float) -> Iterator[str]:
    """At the recorded pace times `rate`, with the recorded stamps. Yields the topic once for each image."""
    recorded = camera_topics(bag, topic)
    stay_on_this_machine()
    publish_by_shared_memory()
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    node = rclpy.create_node("part_locator_replay")
    try:
        image_type = CompressedImage if bag.counts[recorded[0], COMPRESSED] else Image
        images = node.create_publisher(image_type, to or recorded[0], QUEUE_DEPTH)
        publishers = {recorded[0]: images}
        for info in recorded[1:]:
            publishers[info] = node.create_publisher(CameraInfo, info_topic_of(images.topic_name), QUEUE_DEPTH)
        start = time.monotonic()
        while not images.get_subscription_count():
            if time.monotonic() > start + LISTENER_LIMIT_S:
                raise PartLocatorError(
                    f"nothing on this machine listens to {images.topic_name}; name the topic with --to"
                )
            time.sleep(0.05)
        time.sleep(DISCOVERY_S)
        if node.count_publishers(images.topic_name) > 1:
            raise PartLocatorError(
                f"a live camera publishes on {images.topic_name}; stop it, or name another with --to"
            )

        first_ns, start = None, time.monotonic()
        with closing(bag):
            for record in bag.records(recorded):
                first_ns = record.logged_ns if first_ns is None else first_ns
                time.sleep(max(0, start + (record.logged_ns - first_ns) / 1e9 / rate - time.monotonic()))
                with reading(bag.path):
                    publishers[record.topic].publish(bag.as_ros2(record))
                if record.topic == recorded[0]:
                    yield images.topic_name
    except InvalidTopicNameException as error:
        raise PartLocatorError(str(error)) from error
    finally:
        for publisher in node.publishers:
            publisher.wait_for_all_acked(Duration(seconds=2))
        node.destroy_node()
        rclpy.shutdown()
