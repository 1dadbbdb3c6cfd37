"""The `counts` topic and the `reset_counts` service."""

import json
import threading
from collections.abc import Sequence
from typing import Any

from part_locator_msgs.msg import Counts
from rclpy.node import Node
from std_srvs.srv import Trigger

from part_locator.cell.tally import Line, Tally, count_classes
from part_locator.parts import Parts


class Counting:
    """The totals grow whether or not anyone listens."""

    def __init__(self, node: Node, publisher: Any) -> None:
        self._publisher, self._tally, self._lock = publisher, Tally(), threading.Lock()
        node.create_service(Trigger, "reset_counts", self._reset)

    def add(self, parts: Parts, header: Any, classes: Sequence[str], line: Line) -> None:
        with self._lock:
            self._tally.line = line
            self._tally.add(parts)
            if self._publisher.get_subscription_count():
                totals, in_view = self._tally.totals, count_classes(parts)
                names = list(dict.fromkeys([*classes, *+totals]))  # What an earlier model counted is not lost.
                columns = {"in_view": [in_view[name] for name in names], "totals": [totals[name] for name in names]}
                self._publisher.publish(Counts(header=header, class_names=names, **columns))

    def _reset(self, _: Trigger.Request, __: Trigger.Response) -> Trigger.Response:
        """The answer holds the totals that it cleared, so that no part falls between reading and resetting."""
        with self._lock:
            cleared = json.dumps(+self._tally.totals, ensure_ascii=False)
            self._tally.reset()
        return Trigger.Response(success=True, message=cleared)
