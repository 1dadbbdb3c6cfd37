"""ros2 launch part_locator locator.launch.py image:=/camera/image_raw [model:=FILE] [cell:=FILE]"""

import os
from pathlib import Path

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

CONFIG = Path(__file__).parents[1] / "config"
PROFILE_VARIABLES = ("FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE")  # Until Jazzy, and since.


def locator(context: LaunchContext) -> list[Node]:
    given = context.launch_configurations
    # launch_ros would only warn of a missing file, and the node would run with the wrong model.
    if not Path(given["params_file"]).expanduser().is_file():
        raise FileNotFoundError(f"params_file {given['params_file']} does not exist")
    parameters = [Path(given["params_file"]).expanduser()]
    parameters += [{name: ParameterValue(given[name], value_type=str)} for name in ("model", "cell") if given[name]]
    # A cell's own profile may hold its discovery settings, so it stays.
    has_profile = any(map(os.environ.get, PROFILE_VARIABLES)) or any(Path().glob("DEFAULT_FAST*_PROFILES.xml"))
    variable = PROFILE_VARIABLES[os.environ.get("ROS_DISTRO") not in {"humble", "iron", "jazzy"}]
    return [
        Node(
            package="part_locator",
            executable="locator",
            namespace=given["namespace"] or None,
            parameters=parameters,
            remappings=[(name, given[name]) for name in ("image", "camera_info") if given[name]],
            additional_env={} if has_profile else {variable: str(CONFIG / "shared_memory.xml")},
            respawn=True,
            respawn_delay=2.0,
            output="screen",
        )
    ]


def generate_launch_description() -> LaunchDescription:
    return LaunchDescription(
        [
            DeclareLaunchArgument("image", default_value="image", description="The camera's image topic"),
            DeclareLaunchArgument("camera_info", default_value="", description="Its topic, if not beside the image's"),
            DeclareLaunchArgument("cell", default_value="", description="A cell file, in place of params_file's"),
            DeclareLaunchArgument("model", default_value="", description="A model file, in place of params_file's"),
            DeclareLaunchArgument("params_file", default_value=str(CONFIG / "locator.yaml"), description="Parameters"),
            DeclareLaunchArgument("namespace", default_value="", description="For the node and its topics"),
            OpaqueFunction(function=locator),
        ]
    )
