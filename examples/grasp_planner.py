"""The smallest grasp planner: it hears `parts`, and prints what it would pick.

./dev python examples/grasp_planner.py
"""

import contextlib
import math

import rclpy
from part_locator_msgs.msg import PartArray
from rclpy.executors import ExternalShutdownException

TRAVEL_SECONDS = 0.5  # From the image's stamp until the gripper is down.


def plan(message: PartArray) -> str:
    if not message.pick_order:
        return f"nothing to pick among {len(message.parts)} parts"
    part = message.parts[message.pick_order[0]]
    if not message.plane_frame_id:  # There is no calibration, so only the pixels mean anything.
        where, angle = f"pixel ({part.grasp_center.x:.0f}, {part.grasp_center.y:.0f})", math.degrees(part.grasp_angle)
        return f"pick the {part.class_name} at {where}: open to {part.opening:.0f} px, across {angle:.0f} degrees"
    if not part.velocity_mps:
        return f"wait until it is known whether the {part.class_name} moves"
    now = part.grasp_position_m.x, part.grasp_position_m.y, part.grasp_position_m.z
    then = ", ".join(f"{at + speed * TRAVEL_SECONDS:.4f}" for at, speed in zip(now, part.velocity_mps, strict=True))
    return (
        f"pick the {part.class_name} at ({then}) in {message.plane_frame_id}: "
        f"open to {1000 * part.opening_m:.1f} mm, across a yaw of {math.degrees(part.grasp_yaw):.0f} degrees"
    )


def main() -> None:
    rclpy.init()
    node = rclpy.create_node("grasp_planner")
    node.create_subscription(PartArray, "parts", lambda message: print(plan(message), flush=True), 1)
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)


if __name__ == "__main__":
    main()
