"""Say what is missing, where an import would only fail."""

import sys
from importlib import import_module

from part_locator.errors import PartLocatorError

_ADVICE = {
    "rclpy": "source a ROS 2 distribution, or run this through ./dev",
    "part_locator_msgs.msg": (
        "colcon does not look inside a package, so run `ln -s part_locator/part_locator_msgs src/` "
        "in the workspace, build again and source it"
    ),
    "openvino": (
        "install requirements/base.txt in a virtual environment, and build there with `python -m colcon build`: "
        "plain `colcon` ties the node to the system's Python"
    ),
}


def require_ros() -> None:
    for module, advice in _ADVICE.items():
        try:
            import_module(module)
        except ImportError as error:
            raise PartLocatorError(f"{sys.executable} cannot import {module} ({error}): {advice}") from error
