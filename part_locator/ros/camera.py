"""The camera's topics."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple

from rclpy.callback_groups import MutuallyExclusiveCallbackGroup
from rclpy.clock import Clock
from rclpy.node import Node
from sensor_msgs.msg import CameraInfo, CompressedImage, Image

from part_locator.cell.camera import Camera, Shot
from part_locator.errors import PartLocatorError
from part_locator.ros.backlog import Backlog
from part_locator.ros.health import SHARED_MEMORY_ADVICE, Health
from part_locator.ros.options import Options
from part_locator.ros.subscription import Following
from part_locator.sources.ros_images import CAMERA_INFO, COMPRESSED, IMAGE_TYPES, RAW, info_topic_of, shot_of

FOLLOW_PERIOD_SECONDS = 0.25
ERROR_LOG_PERIOD_SECONDS = 5.0


class Arrival(NamedTuple):
    message: Any
    shot: Shot
    steady_s: float
    clock_s: float  # On the node's clock, which may be simulated.


class CameraInput:
    """Its callbacks are in `group`, for an executor of their own. It listens while `options` gives any."""

    def __init__(
        self,
        node: Node,
        steady: Clock,
        health: Health,
        options: Callable[[], Options | None],
        on_frame: Callable[[Arrival], None],
    ) -> None:
        self._node, self._health, self._options = node, health, options
        self.group = MutuallyExclusiveCallbackGroup()
        self.frames = Backlog(on_frame)
        self._camera: Camera | None = None

        image, info = node.resolve_topic_name("image"), node.resolve_topic_name("camera_info")
        types = {RAW: Image, COMPRESSED: CompressedImage}
        types = dict(reversed(types.items())) if image.endswith("/compressed") else types
        self._images = Following(node, self.group, [image, f"{image}/compressed"], types, self._on_image, health.lose)
        is_remapped = info != node.resolve_topic_name("camera_info", only_expand=True)
        infos = [info] if is_remapped else [info_topic_of(image), info]
        self._infos = Following(node, self.group, infos, {CAMERA_INFO: CameraInfo}, self._on_info)
        node.create_timer(FOLLOW_PERIOD_SECONDS, self.follow, self.group, steady)

    @property
    def topic(self) -> str:
        return self._images.topic

    def follow(self) -> None:
        options = self._options()
        if options:
            self._images.follow(options.reliability)
        else:
            self._images.stop()
        if options and options.cell:
            self._infos.follow()
        else:
            self._infos.stop()
            self._camera = None

    def why_silent(self) -> str:
        if self._images.has_publisher:
            return f"it has a publisher; if that is sending, check `reliability`, and {SHARED_MEMORY_ADVICE}"
        topics = [
            name
            for name, types in self._node.get_topic_names_and_types()
            if set(types) & set(IMAGE_TYPES) and self._node.count_publishers(name) and "image_annotated" not in name
        ]
        return f"nothing publishes there; the image topics are: {', '.join(topics) or 'none'}"

    def _on_image(self, message: Any) -> None:
        now = self._node.get_clock().now().nanoseconds / 1e9
        arrival = Arrival(message, shot_of(message.header, self._camera), time.monotonic(), now)
        self._health.receive(arrival.shot.stamp or 0.0, now)
        self.frames.put(arrival, len(message.data))

    def _on_info(self, message: CameraInfo) -> None:
        try:
            self._camera = Camera.from_info(message)
        except PartLocatorError as error:
            self._camera = None
            self._node.get_logger().warning(
                f"ignoring the lens: {error}", throttle_duration_sec=ERROR_LOG_PERIOD_SECONDS
            )
