"""ros2 launch part_locator locator.launch.py image:=/camera/image_raw [model:=FILE]"""

from pathlib import Path

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

DEFAULT_PARAMETERS = Path(__file__).parents[1] / "config" / "locator.yaml"


def locator(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    # launch_ros would only warn of a missing file, and the node would run with the wrong model.
    if not Path(given["params_file"]).expanduser().is_file():
        raise FileNotFoundError(f"params_file {given['params_file']} does not exist")
    parameters = [Path(given["params_file"]).expanduser()]
    if given["model"]:
        parameters.append({"model": ParameterValue(given["model"], value_type=str)})
    return [
        Node(
            package="part_locator",
            executable="locator",
            namespace=given["namespace"] or None,
            parameters=parameters,
            remappings=[("image", given["image"])],
            output="screen",
        )
    ]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            DeclareLaunchArgument("image", default_value="image", description="The camera's image topic"),
            DeclareLaunchArgument("model", default_value="", description="A model file, in place of params_file's"),
            DeclareLaunchArgument("params_file", default_value=str(DEFAULT_PARAMETERS), description="Parameters"),
            DeclareLaunchArgument("namespace", default_value="", description="For the node and its topics"),
            OpaqueFunction(function=locator),
        ]
    )
