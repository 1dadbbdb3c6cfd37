"""The node: images in, parts out."""

import logging
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from diagnostic_msgs.msg import DiagnosticArray
from part_locator_msgs.msg import PartArray
from rclpy.clock import Clock, ClockType
from rclpy.node import Node
from sensor_msgs.msg import Image

from part_locator.drawing import annotate
from part_locator.errors import PartLocatorError
from part_locator.locator import Locator
from part_locator.ros.camera import CameraSubscription
from part_locator.ros.health import Health
from part_locator.ros.images import decode_image, encode_image
from part_locator.ros.messages import to_message
from part_locator.ros.newest import Newest
from part_locator.ros.parameters import declare_parameters
from part_locator.settings import Settings

PARTS_QUEUE_DEPTH = 5
ERROR_LOG_PERIOD_SECONDS = 5.0


class LocatorNode(Node):
    """The executor only receives. Another thread locates, so a slow frame holds up no newer one, nor /diagnostics."""

    def __init__(self) -> None:
        super().__init__("part_locator")
        logging.getLogger("part_locator").addHandler(_WarningsToRos(self))
        self._options = declare_parameters(self)
        self._locator = Locator(self._options.model, **self._options.model_dump(include=set(Settings.model_fields)))
        self._frames: Newest[tuple[Image, float]] = Newest()
        self._health = Health(self._options.stale_after)

        self._parts = self.create_publisher(PartArray, "parts", PARTS_QUEUE_DEPTH)
        self._annotated = self.create_publisher(Image, "image_annotated", 1)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        # Simulated time stands still when a bag ends, and the input must still be reported stale.
        steady = Clock(clock_type=ClockType.STEADY_TIME)
        self._camera = CameraSubscription(self, "image", self._on_image, steady)
        self.create_timer(1.0, self._publish_diagnostics, clock=steady)
        classes = ", ".join(self._locator.model.classes)
        self.get_logger().info(f"running on {self._locator.device}; looking for {classes} on {self._camera.topic}")

    @contextmanager
    def working(self) -> Iterator[Future[None]]:
        """Locate in the background. On leaving, finish the frame in hand, and raise whatever ended the work early."""
        with ThreadPoolExecutor(1, "locator") as pool:
            work = pool.submit(self._work)
            try:
                yield work
            finally:
                self._frames.close()
        work.result()

    def _on_image(self, message: Image) -> None:
        self._frames.put((message, self._health.frame_arrived()))

    def _work(self) -> None:
        for message, arrival in self._frames:
            try:
                image = decode_image(message, self._options.bit_depth)
                parts = self._locator.locate(image)
            except PartLocatorError as error:
                problem = f"skipped a frame on {self._camera.topic}: {error}"
                self._health.frame_failed(problem)
                self.get_logger().error(problem, throttle_duration_sec=ERROR_LOG_PERIOD_SECONDS)
                continue
            self._parts.publish(to_message(parts, message))
            self._health.frame_processed(arrival)
            if self._annotated.get_subscription_count():
                self._annotated.publish(encode_image(annotate(image, parts), message.header))

    def _publish_diagnostics(self) -> None:
        status = self._health.report(self._camera.topic, self._frames.dropped)
        status.name, status.hardware_id = self.get_fully_qualified_name(), self._locator.device
        report = DiagnosticArray(status=[status])
        report.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(report)


class _WarningsToRos(logging.Handler):
    def __init__(self, node: Node) -> None:
        super().__init__(logging.WARNING)
        self._logger = node.get_logger()

    def emit(self, record: logging.LogRecord) -> None:
        self._logger.warning(record.getMessage())
