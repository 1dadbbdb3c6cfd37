"""What lets large images pass quickly between processes."""

import ctypes
import os
from pathlib import Path

SHARED_MEMORY_PROFILE = Path(__file__).parents[1] / "assets" / "shared_memory.xml"
TRIM_PERIOD_SECONDS = 20.0
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def keep_large_blocks() -> None:
    """By default glibc hands each frame's memory back to the kernel, and pays for it again page by page."""
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
    libc.mallopt(_M_TRIM_THRESHOLD, 256 << 20)


def return_free_memory() -> None:
    """Now and then, or what `keep_large_blocks` keeps would only ever grow, with each burst and each new model."""
    ctypes.CDLL(None).malloc_trim(0)


def publish_by_shared_memory() -> None:
    """For a process that stands for a camera. Call it before the process's first rclpy.init."""
    product = "FASTRTPS" if os.environ.get("ROS_DISTRO") in {"humble", "iron", "jazzy"} else "FASTDDS"
    os.environ[f"{product}_DEFAULT_PROFILES_FILE"] = str(SHARED_MEMORY_PROFILE)
    keep_large_blocks()
