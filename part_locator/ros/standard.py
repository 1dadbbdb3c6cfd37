"""Parts as ROS's standard messages: vision_msgs, markers and TF."""

from collections.abc import Callable
from typing import Any

import numpy as np
from geometry_msgs.msg import Point, Pose, Quaternion, Transform, TransformStamped, Vector3
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from std_msgs.msg import ColorRGBA, Header
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection2D, Detection2DArray, ObjectHypothesis, ObjectHypothesisWithPose
from visualization_msgs.msg import Marker, MarkerArray

from part_locator.arrays import Array
from part_locator.cell.plane import Plane
from part_locator.cell.poses import camera_pose, grasp_jaws, poses_in_camera, world_in_camera
from part_locator.geometry.rectangle import side_angles
from part_locator.parts import Parts

MARKER_LIFETIME_S = 2
LINE_M, TEXT_M = 0.0005, 0.006
_PICKABLE, _NOT_PICKABLE = ColorRGBA(r=0.2, g=0.9, b=0.2, a=1.0), ColorRGBA(r=1.0, g=0.3, b=0.2, a=1.0)
_SIDES = [0, 1, 1, 2, 2, 3, 3, 0]


class StandardOutputs:
    def __init__(self, node: Node, publisher: Callable[[Any, str, int], Any]) -> None:
        self._detections, self._markers = (
            publisher(Detection2DArray, "detections", 5),
            publisher(MarkerArray, "markers", 1),
        )
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        self._tf = node.create_publisher(TFMessage, "/tf_static", latched)
        self._in_tf: Plane | None = None

    def publish(self, parts: Parts, header: Header, plane: Plane | None, is_robot_frame: bool) -> None:
        if plane and plane.camera and header.frame_id and plane is not self._in_tf:
            self._tf.publish(to_transform(plane, header, parts.plane_frame_id, is_robot_frame))
            self._in_tf = plane
        if self._detections.get_subscription_count():
            # vision_msgs cannot say that a part was not seen.
            self._detections.publish(to_detections(parts[~parts.predicted], header, plane))
        if self._markers.get_subscription_count():
            self._markers.publish(to_markers(parts, header, plane))


def to_detections(parts: Parts, header: Header, plane: Plane | None) -> Detection2DArray:
    """Poses are in the header's frame, the camera's. Where its pose is not known they are all zero, w included."""
    poses = poses_in_camera(plane, parts) if plane and plane.camera else np.zeros((len(parts), 7))
    boxes = np.column_stack([parts.center, side_angles(parts.corners), parts.length, parts.width])
    detections = []
    for name, score, track, box, pose in zip(
        *(column.tolist() for column in (parts.class_name, parts.score, parts.track_id, boxes, poses)), strict=True
    ):
        result = ObjectHypothesisWithPose(hypothesis=ObjectHypothesis(class_id=name, score=score))
        result.pose.pose = Pose(position=_point(pose[:3]), orientation=_quaternion(pose[3:]))
        detection = Detection2D(header=header, results=[result], id=str(track or ""))
        bbox, center = detection.bbox, detection.bbox.center
        center.position.x, center.position.y, center.theta, bbox.size_x, bbox.size_y = box
        detections.append(detection)
    return Detection2DArray(header=header, detections=detections)


def to_markers(parts: Parts, image_header: Header, plane: Plane | None) -> MarkerArray:
    """Rectangles, the open jaws of the pickable parts, and names. Without a calibration it only clears the old ones."""
    markers = [Marker(header=image_header, action=Marker.DELETEALL)]
    if plane is None or parts.corners_m is None:
        return MarkerArray(markers=markers)
    markers[0].header = header = Header(stamp=image_header.stamp, frame_id=parts.plane_frame_id)

    def add(namespace: str, kind: int, colour: ColorRGBA, scale: Vector3) -> Marker:
        marker = Marker(header=header, ns=namespace, id=len(markers), type=kind, color=colour, scale=scale)
        marker.lifetime.sec = MARKER_LIFETIME_S
        markers.append(marker)
        return marker

    sides = parts.corners_m[:, _SIDES]
    for namespace, ends, colour in (
        ("pickable", sides[parts.pickable], _PICKABLE),
        ("not pickable", sides[~parts.pickable], _NOT_PICKABLE),
        ("grasps", grasp_jaws(plane, parts)[parts.pickable], ColorRGBA(r=0.3, g=0.6, b=1.0, a=1.0)),
    ):
        if len(ends):
            points = [_point(each) for each in ends.reshape(-1, 3).tolist()]
            add(namespace, Marker.LINE_LIST, colour, Vector3(x=LINE_M)).points = points
    places = parts.corners_m.mean(1) - 2 * TEXT_M * plane.axes[2]
    for name, reason, place in zip(parts.class_name.tolist(), parts.reason.tolist(), places.tolist(), strict=True):
        label = add("names", Marker.TEXT_VIEW_FACING, _NOT_PICKABLE if reason else _PICKABLE, Vector3(z=TEXT_M))
        label.text, label.pose.position = f"{name}\n{reason}".strip(), _point(place)
    return MarkerArray(markers=markers)


def to_transform(plane: Plane, image_header: Header, frame: str, is_robot_frame: bool) -> TFMessage:
    """Always to a new leaf: a robot's frame and the camera's may each have a parent already, and can have only one."""
    camera = image_header.frame_id.lstrip("/")
    parent, child = (frame, f"{camera}_calibrated") if is_robot_frame else (camera, frame)
    x, y, z, *turn = (camera_pose(plane) if is_robot_frame else world_in_camera(plane)).tolist()
    transform = Transform(translation=Vector3(x=x, y=y, z=z), rotation=_quaternion(turn))
    header = Header(stamp=image_header.stamp, frame_id=parent)
    return TFMessage(transforms=[TransformStamped(header=header, child_frame_id=child, transform=transform)])


def _point(xyz: Array | list[float]) -> Point:
    return Point(x=xyz[0], y=xyz[1], z=xyz[2])


def _quaternion(xyzw: list[float]) -> Quaternion:
    return Quaternion(x=xyzw[0], y=xyzw[1], z=xyzw[2], w=xyzw[3])
