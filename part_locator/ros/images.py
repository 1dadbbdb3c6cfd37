"""Images into and out of messages, through cv_bridge where the distribution has it."""

import array
from importlib.util import find_spec

from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from part_locator.arrays import Array
from part_locator.sources.ros_images import decode_message, unpack

# Releases of cv_bridge differ in the encodings that they know, and some ignore `step`. All of them know these.
_BRIDGE_ENCODINGS = {"bgr8", "rgb8", "bgra8", "rgba8", "mono8", "mono16", "8UC1", "8UC3", "16UC1"}
_BRIDGE_PREFIX = "bayer_"

bridge = None
if find_spec("cv_bridge"):
    from cv_bridge import CvBridge

    bridge = CvBridge()


def decode_image(message: Image | CompressedImage, bit_depth: int = 0) -> Array:
    return decode_message(message, bit_depth, _unpack)


def _unpack(message: Image) -> Array:
    pixels = unpack(message)  # A view, which costs nothing and checks the message.
    is_known = message.encoding in _BRIDGE_ENCODINGS or message.encoding.startswith(_BRIDGE_PREFIX)
    if bridge and is_known and not message.is_bigendian and len(message.data) == pixels.nbytes:
        # cv_bridge's own colour conversion crashes under numpy 2.
        pixels = bridge.imgmsg_to_cv2(message, "passthrough")
    return pixels


def encode_image(bgr_image: Array, header: Header) -> Image:
    if bridge:
        message = bridge.cv2_to_imgmsg(bgr_image, "passthrough")
    else:
        height, width = bgr_image.shape[:2]
        # rclpy checks bytes one by one, and takes an array whole.
        message = Image(height=height, width=width, step=3 * width, data=array.array("B", bgr_image.tobytes()))
    message.header, message.encoding = header, "bgr8"
    return message
