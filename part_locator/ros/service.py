"""The `locate` service: pick, then look again."""

import threading
import time
from dataclasses import dataclass, field

from part_locator_msgs.msg import PartArray
from part_locator_msgs.srv import Locate
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock
from rclpy.node import Node
from rclpy.serialization import deserialize_message
from rclpy.task import Future

from part_locator.ros.camera import Arrival

DEFAULT_TIMEOUT_S, MAX_TIMEOUT_S = 2.0, 60.0
MAX_WAITING = 100
EXPIRY_PERIOD_S = 0.05


@dataclass(eq=False)
class _Request:
    clock_s: float
    timeout_s: float
    steady_s: float = field(default_factory=time.monotonic)
    answer: Future = field(default_factory=Future)
    obstacle: str = "no image came"


class LocateService:
    """A request waits as a coroutine, so it holds up no other callback."""

    def __init__(self, node: Node, steady: Clock) -> None:
        self._node, self._lock = node, threading.Lock()
        self._waiting: list[_Request] = []
        self.is_open = False
        node.create_service(Locate, "locate", self._serve, callback_group=ReentrantCallbackGroup())
        self._expiry = node.create_timer(EXPIRY_PERIOD_S, self._expire, clock=steady)
        self._expiry.cancel()

    def offer(self, arrival: Arrival, result: bytes | str) -> None:
        """A frame's serialized parts, or what went wrong with it."""
        stamp = arrival.shot.stamp
        for request in list(self._waiting):
            if arrival.steady_s < request.steady_s:
                continue
            if isinstance(result, str):
                request.obstacle = result
            elif not stamp:
                request.obstacle = "the images have zero stamps"
            elif stamp <= request.clock_s:
                request.obstacle = f"the newest image was stamped {request.clock_s - stamp:.3f} s before it"
            elif stamp > arrival.clock_s + self._max_lead:
                request.obstacle = f"the images are stamped {stamp - arrival.clock_s:.3f} s in the future"
            else:
                self._answer(request, Locate.Response(success=True, parts=deserialize_message(result, PartArray)))

    @property
    def _max_lead(self) -> float:
        """A camera whose clock runs ahead could pass off a frame from before the request."""
        return float(self._node.get_parameter("max_clock_skew").value)

    async def _serve(self, request: Locate.Request, _: Locate.Response) -> Locate.Response:
        if not self.is_open:
            return Locate.Response(message="the node is not active")
        if not 0 <= request.timeout <= MAX_TIMEOUT_S:
            return Locate.Response(message=f"timeout must be from 0 to {MAX_TIMEOUT_S:g} s, not {request.timeout}")
        if len(self._waiting) >= MAX_WAITING:
            return Locate.Response(message=f"{MAX_WAITING} requests are waiting already")
        waiting = _Request(self._node.get_clock().now().nanoseconds / 1e9, request.timeout or DEFAULT_TIMEOUT_S)
        self._waiting.append(waiting)
        if self._expiry.is_canceled():
            self._expiry.reset()
        return await waiting.answer

    def _expire(self) -> None:
        for request in list(self._waiting):
            if time.monotonic() > request.steady_s + request.timeout_s:
                waited = f"timed out after {request.timeout_s:g} s without a frame stamped after the request"
                self._answer(request, Locate.Response(message=f"{waited}: {request.obstacle}"))
        if not self._waiting:
            self._expiry.cancel()

    def _answer(self, request: _Request, response: Locate.Response) -> None:
        with self._lock:
            if request not in self._waiting:
                return
            self._waiting.remove(request)
        request.answer.set_result(response)
        self._node.executor.wake()
