"""The node: images in, parts out."""

import logging
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rcl_interfaces.msg import SetParametersResult
from rclpy.clock import Clock, ClockType
from rclpy.lifecycle import LifecycleNode, LifecycleState, TransitionCallbackReturn
from rclpy.node import Node
from rclpy.parameter import Parameter

from part_locator.cell.tally import line_problem
from part_locator.cell.tracker import Tracker
from part_locator.errors import PartLocatorError
from part_locator.heap import TRIM_PERIOD_SECONDS, return_free_memory
from part_locator.ros.camera import ERROR_LOG_PERIOD_SECONDS, Arrival, CameraInput
from part_locator.ros.health import Health
from part_locator.ros.images import decode_image
from part_locator.ros.loaded import Loaded
from part_locator.ros.options import NODE_NAME, Options
from part_locator.ros.outputs import Outputs
from part_locator.ros.parameters import declare_parameters, validated
from part_locator.ros.service import LocateService


class LocatorNode(LifecycleNode):
    """One thread hears the camera, one takes over slow frames, and one does the rest, so that none holds up another."""

    def __init__(self) -> None:
        super().__init__(NODE_NAME)
        logging.getLogger("part_locator").addHandler(_WarningsToRos(self))
        self._options = declare_parameters(self)
        self._loaded: Loaded | None = None
        self._is_active = False
        self._image_size = (640, 480)
        self._tracker = Tracker()
        self._tracked_model: object = None
        self._health, self._last_message = Health(), ""
        # Simulated time stands still when a bag ends, and the input must still be reported stale.
        steady = Clock(clock_type=ClockType.STEADY_TIME)
        self.camera = CameraInput(
            self, steady, self._health, lambda: self._options if self._is_active else None, self._locate
        )
        self._outputs, self._service = Outputs(self), LocateService(self, steady)
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self.create_timer(1.0, self._publish_diagnostics, clock=steady)
        self.create_timer(TRIM_PERIOD_SECONDS, return_free_memory, clock=steady)
        self.add_on_set_parameters_callback(self._on_parameters)
        if self._options.autostart:
            self._loaded = Loaded.of(self._options)  # Here, so that a failure ends the process.
            self.trigger_configure()
            self.trigger_activate()
            self.camera.follow()

    def on_configure(self, state: LifecycleState) -> TransitionCallbackReturn:
        try:
            self._loaded = self._loaded or Loaded.of(self._options)
        except Exception as error:  # rclpy would swallow it.
            self.get_logger().error(f"cannot configure: {error}")
            return TransitionCallbackReturn.FAILURE
        self._announce(self._loaded)
        return super().on_configure(state)

    def on_activate(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._health.restart_wait()
        self._is_active = self._service.is_open = True
        return super().on_activate(state)

    def on_deactivate(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._is_active = self._service.is_open = False
        return super().on_deactivate(state)

    def on_cleanup(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._loaded = None
        return super().on_cleanup(state)

    def on_shutdown(self, state: LifecycleState) -> TransitionCallbackReturn:
        self._loaded = None
        return self.on_deactivate(state)

    def _locate(self, arrival: Arrival) -> None:
        """Any error but a bad frame is fatal."""
        if not (self._is_active and (loaded := self._loaded)):
            return
        if loaded.locator.model is not self._tracked_model or not loaded.options.track:
            self._tracker.reset()
        tracker, self._tracked_model = self._tracker if loaded.options.track else None, loaded.locator.model
        try:
            image = decode_image(arrival.message, loaded.options.bit_depth)
            parts = loaded.locator.locate(image, arrival.shot, tracker)
        except PartLocatorError as error:
            problem = f"skipped a frame on {self.camera.topic}: {error}"
            self._health.fail(problem)
            self._service.offer(arrival, problem)
            self.get_logger().error(problem, throttle_duration_sec=ERROR_LOG_PERIOD_SECONDS)
            return
        parts, serialized = self._outputs.publish_parts(parts, arrival, image)
        self._health.finish(arrival.steady_s)
        self._service.offer(arrival, serialized)
        self._outputs.publish_rest(parts, arrival, image, loaded.locator.workspace)
        self._outputs.counting.add(parts, arrival.message.header, loaded.locator.classes, loaded.options.count_line)
        self._image_size = image.shape[1], image.shape[0]
        self._health.plane_problem = parts.plane_problem
        if problem := line_problem(loaded.options.count_line, self._image_size):
            self.get_logger().warning(problem, throttle_duration_sec=ERROR_LOG_PERIOD_SECONDS)

    def _on_parameters(self, parameters: list[Parameter]) -> SetParametersResult:
        changes = {each.name: each.value for each in parameters if each.name in Options.model_fields}
        if not changes:
            return SetParametersResult(successful=True)
        try:
            options = validated(self._options.model_dump() | changes)
            loaded = self._loaded and self._loaded.changed(options, changes, self._image_size)
        except Exception as error:  # A damaged graph raises whatever its runtime does.
            self.get_logger().error(f"refused to change {', '.join(changes)}: {error}")
            return SetParametersResult(successful=False, reason=str(error))
        self._options, self._loaded = options, loaded
        if loaded and changes.keys() & {"model", "device"}:
            self._announce(loaded)
        return SetParametersResult(successful=True)

    def _announce(self, loaded: Loaded) -> None:
        classes = ", ".join(loaded.locator.classes)
        self.get_logger().info(f"running on {loaded.locator.device}; looking for {classes} on {self.camera.topic}")

    def _publish_diagnostics(self) -> None:
        level, message, counts = self._health.report(self.camera.topic, self._options, self.camera.why_silent)
        values: dict[str, Any] = counts | {"frames_dropped": self.camera.frames.dropped}
        if loaded := self._loaded:
            hashes = {"model_sha256": loaded.model_sha256, "cell_sha256": loaded.cell_sha256}
            values |= {"device": loaded.locator.device, **hashes}
        if not self._is_active:
            level, message = DiagnosticStatus.WARN, "inactive" if loaded else "not configured"
        elif (
            level != DiagnosticStatus.OK and message != self._last_message and not message.startswith(("skip", "wait"))
        ):
            self.get_logger().warning(message)  # A skipped frame is logged where it happens, and waiting is no news.
        self._last_message = message
        status = DiagnosticStatus(
            level=level,
            name=self.get_fully_qualified_name(),
            message=message,
            hardware_id=values.get("device", ""),
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        report = DiagnosticArray(status=[status])
        report.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(report)


class _WarningsToRos(logging.Handler):
    def __init__(self, node: Node) -> None:
        super().__init__(logging.WARNING)
        self._logger = node.get_logger()

    def emit(self, record: logging.LogRecord) -> None:
        self._logger.warning(record.getMessage())
