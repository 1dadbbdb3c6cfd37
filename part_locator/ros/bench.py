"""A test bench: the node in a process of its own, with a camera and a subscriber in this one."""

import json
import secrets
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import IO, Any

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from part_locator_msgs.msg import PartArray
from rcl_interfaces.srv import SetParametersAtomically
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from rclpy.qos import QoSProfile
from rclpy.task import Future
from rclpy.time import Time
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from part_locator.errors import PartLocatorError
from part_locator.ros.loopback import stay_on_loopback
from part_locator.ros.transport import publish_by_shared_memory

NODE = (sys.executable, "-m", "part_locator.ros")
TIME_LIMIT_SECONDS = 60.0


class Bench:
    """On loopback, in a domain and a namespace of its own. Every wait has a time limit, and ends if the node dies."""

    def __init__(self, camera_qos: QoSProfile | int = 5, shared_memory: bool = False) -> None:
        stay_on_loopback()
        if shared_memory:
            publish_by_shared_memory()
        self._context = rclpy.Context()
        rclpy.init(args=[], context=self._context)
        self.namespace = f"/bench_{secrets.token_hex(4)}"
        self.node = rclpy.create_node("bench", namespace=self.namespace, context=self._context)
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self.process: subprocess.Popen[bytes] | None = None
        self._clients: dict[str, Any] = {}
        self.camera = self.node.create_publisher(Image, "image", camera_qos)
        self.parts = self.listen(PartArray, "parts")

    def __enter__(self) -> "Bench":
        return self

    def __exit__(self, *_: object) -> None:
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(TIME_LIMIT_SECONDS)
            finally:
                self.process.kill()
        self._executor.shutdown()
        self.node.destroy_node()
        self._context.try_shutdown()

    def start_node(self, command: Sequence[str] = NODE, log: IO[bytes] | None = None, **parameters: object) -> None:
        arguments = ["--ros-args", "-r", f"__ns:={self.namespace}"]
        for name, value in parameters.items():
            arguments += ["-p", f"{name}:={json.dumps(value, ensure_ascii=False)}"]
        self.process = subprocess.Popen([*command, *arguments], stdout=log, stderr=log)

    def call(self, service_type: Any, name: str, **request: Any) -> Any:
        return self.finish(self.begin(service_type, name, **request), name)

    def begin(self, service_type: Any, name: str, **request: Any) -> Future:
        if name not in self._clients:
            self._clients[name] = self.node.create_client(service_type, name)
        self.wait_until(self._clients[name].service_is_ready, f"the service {name}")
        return self._clients[name].call_async(service_type.Request(**request))

    def finish(self, answer: Future, what: str) -> Any:
        self.wait_until(answer.done, f"an answer from {what}")
        return answer.result()

    def set_parameters(self, **values: Any) -> str:
        """All or none. Returns the reason for a refusal."""
        parameters = [Parameter(name, value=value).to_parameter_msg() for name, value in values.items()]
        result = self.call(
            SetParametersAtomically, "part_locator/set_parameters_atomically", parameters=parameters
        ).result
        return "" if result.successful else result.reason

    def listen(self, message_type: Any, topic: str, qos: QoSProfile | int = 100) -> deque[Any]:
        """A queue that fills with the topic's messages during waits."""
        heard: deque[Any] = deque()
        self.node.create_subscription(message_type, topic, lambda message: heard.append(message), qos)
        return heard

    def listen_to_annotated(self) -> deque[Image]:
        return self.listen(Image, "image_annotated")

    def wait_for_node(self) -> None:
        """Until both sides have found each other. A report from the node shows that it has found this side."""
        reports = self.listen(DiagnosticArray, "/diagnostics")
        self.wait_until(
            lambda: (
                self.camera.get_subscription_count()
                and any(report.status[0].name.startswith(self.namespace) for report in reports)
            ),
            "the node to start",
        )

    def header(self, seconds: float | None = None) -> Header:
        stamp = self.node.get_clock().now() if seconds is None else Time(nanoseconds=round(1e9 * seconds))
        return Header(stamp=stamp.to_msg(), frame_id="camera")

    def ask(self, image: Image) -> PartArray:
        self.camera.publish(image)
        return self.take(self.parts, "the node's parts")

    def take(self, heard: deque[Any], what: str) -> Any:
        self.wait_until(lambda: heard, what)
        return heard.popleft()

    def listen_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.wait_until(lambda: time.monotonic() > end, f"{seconds} s")

    def wait_until(self, condition: Callable[[], object], what: str) -> None:
        deadline = time.monotonic() + TIME_LIMIT_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                raise PartLocatorError(f"waited {TIME_LIMIT_SECONDS:.0f} s for {what}")
            self.listen_once()

    def listen_once(self) -> None:
        if self.process and self.process.poll() is not None:
            raise PartLocatorError(f"the node exited with status {self.process.returncode}")
        self._executor.spin_once(0.02)
