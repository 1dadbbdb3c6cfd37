"""The node's parameters: the library's settings, and a few of its own."""

from pydantic import Field
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from part_locator.errors import blaming
from part_locator.settings import Settings
from part_locator.sources.depth import BIT_DEPTH_HELP


class Parameters(Settings):
    model: str = Field("", description="A model file; empty for the embedded model")
    bit_depth: int = Field(0, ge=0, le=16, description=BIT_DEPTH_HELP)
    stale_after: float = Field(
        2.0, gt=0, description="Seconds without an image before /diagnostics calls the input stale"
    )


def declare_parameters(node: Node) -> Parameters:
    values = {}
    for name, field in Parameters.model_fields.items():
        # With fixed types, ROS would refuse `canny_high: 90` for want of a decimal point.
        descriptor = ParameterDescriptor(description=field.description, read_only=True, dynamic_typing=True)
        values[name] = node.declare_parameter(name, field.default, descriptor).value
    # A file's `/**` section may hold other nodes' parameters, so a name that we don't know is no error.
    for name in node._parameter_overrides:
        if not node.has_parameter(name) and not name.startswith("qos_overrides."):
            node.get_logger().warning(f"ignoring unknown parameter {name!r}; the known ones are {', '.join(values)}")
    with blaming("bad parameter"):
        return Parameters(**values)
