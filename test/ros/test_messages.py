import dataclasses

import numpy as np
import pytest
from part_locator_msgs.msg import Part, PartArray
from rclpy.serialization import deserialize_message
from std_msgs.msg import Header

from part_locator.geometry import rectangle
from part_locator.parts import Reason
from part_locator.results.messages import publishable, serialize
from part_locator.ros import images


def test_case_14_numpy_scalars_are_cast_and_nothing_non_finite_is_published(locator, picture):
    parts = locator.locate(picture)
    parts = dataclasses.replace(parts, score=parts.score.astype(np.float32))
    parts.corners[0, 2, 1], parts.angle[1], parts.hull[2][0, 0] = np.nan, np.inf, np.nan
    received = deserialize_message(serialize(publishable(parts), Header(), (640, 480)), PartArray)
    assert [part.length for part in received.parts] == parts.length[3:].tolist()
    assert sorted(received.pick_order) == [0, 1, 2, 3]
    assert [(len(part.velocity), len(part.corners_m), part.orientation.w) for part in received.parts] == [(0, 0, 0)] * 4


def test_the_messages_constants_are_the_librarys():
    assert (Part.HEAD_TO_TIP, Part.AXIS, Part.ROUND) == (rectangle.HEAD_TO_TIP, rectangle.AXIS, rectangle.ROUND)
    assert tuple(getattr(Part, name.upper()) for name in Reason.IN_ORDER) == Reason.IN_ORDER


@pytest.mark.skipif(images.bridge is None, reason="needs cv_bridge")
def test_cv_bridge_and_the_numpy_view_agree(picture, monkeypatch):
    bridged = images.encode_image(picture, Header())
    np.testing.assert_array_equal(images.decode_image(bridged), picture)
    monkeypatch.setattr(images, "bridge", None)
    assert images.encode_image(picture, Header()) == bridged
