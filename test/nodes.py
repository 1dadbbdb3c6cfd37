"""Messages for the real node, and ways to read its answers."""

import array
import contextlib

import numpy as np
import pytest
from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticArray
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from part_locator.results.messages import part_to_dict


def numbered(seconds, frame_id=""):
    return Header(stamp=Time(sec=int(seconds), nanosec=round(seconds % 1 * 1e9)), frame_id=frame_id)


def message(fields):
    return Image(**fields | {"data": array.array("B", fields["data"].tobytes())})


def next_status(bench, wanted):
    """The node's next report that `wanted` accepts, as a dictionary."""
    reports, values = bench.listen(DiagnosticArray, "/diagnostics"), {}
    for _ in range(30):
        [status] = bench.take(reports, "diagnostics").status
        values = {pair.key: pair.value for pair in status.values} | {"level": status.level, "text": status.message}
        for pair in status.values:
            with contextlib.suppress(ValueError):
                values[pair.key] = float(pair.value)
        if status.name.startswith(bench.namespace) and wanted(values):
            return values
    pytest.fail(f"no such report; the last was {values}")


def assert_same_parts(received, parts):
    assert (received.plane_frame_id, list(received.pick_order)) == (parts.plane_frame_id, parts.pick_order.tolist())
    assert len(received.parts) == len(parts)
    for part, expected in zip(received.parts, parts.to_dicts(), strict=True):
        heard = part_to_dict(part, bool(received.plane_frame_id))
        assert heard.keys() == expected.keys()
        for key, value in expected.items():
            tolerance = 2e-6 if key.endswith(("_m", "_mps")) else 2e-3
            is_exact = value is None or isinstance(value, str | bool)
            assert heard[key] == (value if is_exact else pytest.approx(np.array(value), abs=tolerance)), key
