import dataclasses

import numpy as np
import pytest
from part_locator_msgs.msg import Part, PartArray
from rclpy.serialization import deserialize_message, serialize_message
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from part_locator.geometry import rectangle
from part_locator.ros import images
from part_locator.ros.messages import to_message


def test_case_14_numpy_scalars_are_cast_and_nothing_non_finite_is_published(locator, picture):
    parts = locator.locate(picture)
    parts = dataclasses.replace(parts, score=parts.score.astype(np.float32))
    parts.corners[0, 2, 1], parts.angle[1], parts.hull[2][0, 0] = np.nan, np.inf, np.nan
    received = deserialize_message(serialize_message(to_message(parts, Image())), PartArray)
    assert [part.length for part in received.parts] == parts.length[3:].tolist()


def test_the_messages_constants_are_the_librarys():
    assert (Part.HEAD_TO_TIP, Part.AXIS, Part.ROUND) == (rectangle.HEAD_TO_TIP, rectangle.AXIS, rectangle.ROUND)


@pytest.mark.skipif(images.bridge is None, reason="needs cv_bridge")
def test_cv_bridge_and_the_numpy_view_agree(picture, monkeypatch):
    bridged = images.encode_image(picture, Header())
    np.testing.assert_array_equal(images.decode_image(bridged), picture)
    monkeypatch.setattr(images, "bridge", None)
    assert images.encode_image(picture, Header()) == bridged
