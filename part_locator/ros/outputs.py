"""The node's result topics. Apart from `parts`, a message is built only while someone listens."""

from dataclasses import replace
from typing import Any

from part_locator_msgs.msg import Counts, PartArray
from rclpy.lifecycle import LifecycleNode
from rclpy.qos_overriding_options import QoSOverridingOptions
from sensor_msgs.msg import Image

from part_locator.arrays import Array
from part_locator.cell.cell_file import DEFAULT_FRAME
from part_locator.cell.workspace import Workspace
from part_locator.drawing import annotate
from part_locator.parts import Parts
from part_locator.results.messages import publishable, serialize, typestore
from part_locator.ros.camera import Arrival
from part_locator.ros.counting import Counting
from part_locator.ros.images import encode_image

QUEUE_DEPTH = 5


class Outputs:
    def __init__(self, node: LifecycleNode) -> None:
        def publisher(message_type: Any, topic: str, depth: int) -> Any:
            overriding = QoSOverridingOptions.with_default_policies()
            return node.create_lifecycle_publisher(message_type, topic, depth, qos_overriding_options=overriding)

        self._parts = publisher(PartArray, "parts", QUEUE_DEPTH)
        self._annotated = publisher(Image, "image_annotated", 1)
        self.counting = Counting(node, publisher(Counts, "counts", QUEUE_DEPTH))
        self._standard = None
        try:
            from part_locator.ros.standard import StandardOutputs

            self._standard = StandardOutputs(node, publisher)
        except ImportError as error:  # A base install of ROS lacks vision_msgs, and `parts` does not need it.
            node.get_logger().warning(f"no detections, markers or TF ({error}): run rosdep install")
        # Several cameras must not claim one frame.
        self._default_frame = f"{node.get_namespace()}/{DEFAULT_FRAME}".lstrip("/")
        typestore()  # Before the first frame has to wait for it.

    def publish_parts(self, parts: Parts, arrival: Arrival, image: Array) -> tuple[Parts, bytes]:
        """Returns what it published."""
        if parts.plane_frame_id == DEFAULT_FRAME:
            parts = replace(parts, plane_frame_id=self._default_frame)
        parts = publishable(parts)
        self._parts.publish(serialized := serialize(parts, arrival.message.header, (image.shape[1], image.shape[0])))
        return parts, serialized

    def publish_rest(self, parts: Parts, arrival: Arrival, image: Array, workspace: Workspace | None) -> None:
        header, shot = arrival.message.header, arrival.shot
        if self._standard:
            plane = workspace.plane_for(image.shape[1::-1], shot.camera, shot.frame_id) if workspace else ""
            is_robot_frame = bool(workspace and workspace.calibration.is_robot_frame)
            self._standard.publish(parts, header, None if isinstance(plane, str) else plane, is_robot_frame)
        if self._annotated.get_subscription_count():
            self._annotated.publish(encode_image(annotate(image, parts), header))
