"""An image subscription whose reliability follows the publisher's."""

from collections.abc import Callable

from rclpy.clock import Clock
from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import Image

MATCH_PERIOD_SECONDS = 0.25
QUEUE_DEPTH = 5  # Frames leave it at once. It is there so that the frames of a burst are counted.


class CameraSubscription:
    """Reliable, because best effort loses most large frames; but a best-effort camera can be heard no other way."""

    def __init__(self, node: Node, topic: str, on_image: Callable[[Image], None], clock: Clock) -> None:
        self._node, self._name, self._on_image = node, topic, on_image
        self._subscribe(ReliabilityPolicy.RELIABLE)
        self.topic: str = self._subscription.topic_name
        node.create_timer(MATCH_PERIOD_SECONDS, self._match_publishers, clock=clock)

    def _subscribe(self, reliability: ReliabilityPolicy) -> None:
        self._reliability = reliability
        qos = QoSProfile(depth=QUEUE_DEPTH, reliability=reliability)
        self._subscription = self._node.create_subscription(Image, self._name, self._on_image, qos)

    def _match_publishers(self) -> None:
        offered = {info.qos_profile.reliability for info in self._node.get_publishers_info_by_topic(self.topic)}
        wanted = (
            ReliabilityPolicy.BEST_EFFORT if ReliabilityPolicy.BEST_EFFORT in offered else ReliabilityPolicy.RELIABLE
        )
        if offered and wanted != self._reliability:
            self._node.destroy_subscription(self._subscription)
            self._subscribe(wanted)
            self._node.get_logger().info(f"listening to {self.topic} with {wanted.name} QoS, as its publisher offers")
