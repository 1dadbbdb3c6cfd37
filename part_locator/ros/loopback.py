"""Keep a simulated camera away from any real robot."""

import os
import secrets

# Linux's ephemeral ports leave domains 215 to 232 free too, and robots seldom use them.
_DOMAINS = range(215, 233)
_WAYS_OUT = (
    "ROS_STATIC_PEERS",
    "ROS_DISCOVERY_SERVER",
    "FASTRTPS_DEFAULT_PROFILES_FILE",
    "FASTDDS_DEFAULT_PROFILES_FILE",
    "CYCLONEDDS_URI",
)


def stay_on_this_machine() -> None:
    """For this process and its children. Call it before rclpy.init."""
    for name in _WAYS_OUT:
        os.environ.pop(name, None)
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
    if os.environ.get("ROS_DISTRO") == "humble":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"


def stay_on_loopback() -> None:
    """On this machine, and in a domain of their own."""
    stay_on_this_machine()
    os.environ["ROS_DOMAIN_ID"] = secrets.choice(
        [str(n) for n in _DOMAINS if str(n) != os.environ.get("ROS_DOMAIN_ID")]
    )
