"""The smallest grasp planner: it hears `parts`, and prints what it would pick.

./dev python examples/grasp_planner.py
"""

import contextlib
import math

import rclpy
from part_locator_msgs.msg import PartArray
from rclpy.executors import ExternalShutdownException

CLEARANCE_PX = 6  # On each side, between a finger and the part.


def plan(message: PartArray) -> str:
    # Never grasp by a rectangle that the border cut short, or that no edge confirms.
    safe = [part for part in message.parts if part.edge_confirmed and not part.cut_by_border]
    if not safe:
        return f"nothing to pick among {len(message.parts)} parts"
    part = max(safe, key=lambda part: part.score)
    corners = " ".join(f"({corner.x:.0f}, {corner.y:.0f})" for corner in part.corners)
    return (
        f"pick the {part.class_name} at ({part.center.x:.0f}, {part.center.y:.0f}): "
        f"open to {part.width + 2 * CLEARANCE_PX:.0f} px and close across {math.degrees(part.angle):.0f} degrees; "
        f"corners {corners}"
    )


def main() -> None:
    rclpy.init()
    node = rclpy.create_node("grasp_planner")
    node.create_subscription(PartArray, "parts", lambda message: print(plan(message), flush=True), 1)
    with contextlib.suppress(KeyboardInterrupt, ExternalShutdownException):
        rclpy.spin(node)


if __name__ == "__main__":
    main()
