"""The options as ROS parameters, each with its description and range."""

from typing import Any

from rcl_interfaces.msg import FloatingPointRange, IntegerRange, ParameterDescriptor
from rclpy.node import Node

from part_locator.errors import blaming
from part_locator.ros.options import Options

READ_ONLY = {"autostart"}


def validated(values: dict[str, Any]) -> Options:
    with blaming("bad parameter"):
        return Options(**values)


def declare_parameters(node: Node) -> Options:
    given = {name: parameter.value for name, parameter in node._parameter_overrides.items()}
    # A file's `/**` section may hold other nodes' parameters, so a name that we don't know is no error.
    for name in given.keys() - Options.model_fields.keys():
        if not node.has_parameter(name) and not name.startswith("qos_overrides."):
            known = ", ".join(Options.model_fields)
            node.get_logger().warning(f"ignoring unknown parameter {name!r}; the known ones are {known}")
    # ROS reads `classes: []` as no value at all.
    options = validated({name: given[name] for name in Options.model_fields if given.get(name) is not None})
    values = options.model_dump(mode="json") | {"classes": list(options.classes) or ""}
    for name, schema in Options.model_json_schema()["properties"].items():
        node.declare_parameter(name, values[name], _describe(name, schema), ignore_override=True)
    return options


def _describe(name: str, schema: dict[str, Any]) -> ParameterDescriptor:
    # With fixed types, ROS would refuse `canny_high: 90` for want of a decimal point.
    descriptor = ParameterDescriptor(
        description=schema["description"], read_only=name in READ_ONLY, dynamic_typing=True
    )
    if "enum" in schema:
        descriptor.additional_constraints = f"one of {', '.join(schema['enum'])}"
    if "maximum" in schema:
        low, high = schema["minimum" if "minimum" in schema else "exclusiveMinimum"], schema["maximum"]
        if schema["type"] == "integer":
            descriptor.integer_range = [IntegerRange(from_value=low, to_value=high)]
        else:
            descriptor.floating_point_range = [FloatingPointRange(from_value=float(low), to_value=float(high))]
    return descriptor
