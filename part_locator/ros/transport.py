"""What lets large images pass quickly between processes."""

import os
from pathlib import Path

from part_locator.heap import keep_large_blocks

SHARED_MEMORY_PROFILE = Path(__file__).parents[1] / "assets" / "shared_memory.xml"


def publish_by_shared_memory() -> None:
    """For a process that stands for a camera. Call it before the process's first rclpy.init."""
    product = "FASTRTPS" if os.environ.get("ROS_DISTRO") in {"humble", "iron", "jazzy"} else "FASTDDS"
    os.environ[f"{product}_DEFAULT_PROFILES_FILE"] = str(SHARED_MEMORY_PROFILE)
    keep_large_blocks()
