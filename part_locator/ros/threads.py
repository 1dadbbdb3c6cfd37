"""Run the node's three threads until a signal comes, or one of them fails."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from rclpy.executors import SingleThreadedExecutor

from part_locator.ros.node import LocatorNode

SIGNAL_POLL_SECONDS = 0.1


class _Executor(SingleThreadedExecutor):
    """For the camera's callbacks, or for all the others. Humble's add_node cannot share a node between executors."""

    def __init__(self, node: LocatorNode, is_for_camera: bool) -> None:
        super().__init__()
        self._node, self._is_for_camera = node, is_for_camera

    def get_nodes(self) -> list[LocatorNode]:
        return [self._node]

    def can_execute(self, entity: Any) -> bool:
        return (entity.callback_group is self._node.camera.group) == self._is_for_camera and super().can_execute(entity)


def spin(node: LocatorNode, should_stop: Callable[[], object]) -> None:
    """Finishes the frame in hand, and raises whatever ended a thread early."""
    executor, listener, stopping = _Executor(node, False), _Executor(node, True), threading.Event()
    executor.add_node(node)

    def listen() -> None:
        while not stopping.is_set():
            listener.spin_once()

    with ThreadPoolExecutor(2, "part_locator") as pool:
        threads = [pool.submit(listen), pool.submit(node.camera.frames.serve)]
        try:
            while not should_stop() and not any(thread.done() for thread in threads):
                executor.spin_once(SIGNAL_POLL_SECONDS)
        finally:
            stopping.set()
            node.camera.frames.close()
    for thread in threads:
        thread.result()
