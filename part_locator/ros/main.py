"""The node's process."""

import signal
import sys

from part_locator.errors import PartLocatorError
from part_locator.heap import keep_large_blocks
from part_locator.ros.requirements import require_ros


def main() -> None:
    # rclpy's own handlers would destroy the context under a frame that is about to be published.
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    try:
        require_ros()
        keep_large_blocks()
        _spin_until(signals)
    except PartLocatorError as error:
        sys.exit(f"error: {error}")
    finally:
        # Under launch, Ctrl-C comes twice, and Python restores the default handlers while it exits.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)


def _spin_until(signals: list[int]) -> None:
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    from part_locator.ros.node import LocatorNode
    from part_locator.ros.threads import spin

    try:
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise PartLocatorError(f"ROS did not start: {error}") from error
    try:
        node = LocatorNode()
        spin(node, lambda: signals)
        node.destroy_node()
    finally:
        rclpy.shutdown()
