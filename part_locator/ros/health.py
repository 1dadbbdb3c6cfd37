"""What /diagnostics reports."""

import statistics
import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus

from part_locator.ros.options import Options

SHARED_MEMORY_ADVICE = "give the camera's driver part_locator's shared_memory.xml"
_COUNTS = ("frames_received", "frames_processed", "frames_failed", "frames_lost")


@dataclass
class _Period:
    start: float = field(default_factory=time.monotonic)
    latencies: list[float] = field(default_factory=list)
    stamp_ages: list[float] = field(default_factory=list)
    has_zero_stamps: bool = False
    lost: int = 0
    error: str = ""


class Health:
    """Counts run from the start. Rate, latency, stamps and errors are those since the last report."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counts: Counter[str] = Counter(dict.fromkeys(_COUNTS, 0))
        self._period = _Period()
        self._last_arrival = time.monotonic()
        self.plane_problem = ""

    def restart_wait(self) -> None:
        self._last_arrival = time.monotonic()

    def receive(self, stamp: float, now: float) -> None:
        with self._lock:
            self._counts["frames_received"] += 1
            self._last_arrival = time.monotonic()
            if stamp:
                self._period.stamp_ages.append(now - stamp)
            self._period.has_zero_stamps |= not stamp

    def lose(self, count: int) -> None:
        with self._lock:
            self._counts["frames_lost"] += count
            self._period.lost += count

    def finish(self, arrival: float) -> None:
        with self._lock:
            self._counts["frames_processed"] += 1
            self._period.latencies.append(time.monotonic() - arrival)

    def fail(self, error: str) -> None:
        with self._lock:
            self._counts["frames_failed"] += 1
            self._period.error = error

    def report(self, topic: str, options: Options, why_silent: Callable[[], str]) -> tuple[bytes, str, dict[str, Any]]:
        """The level, the message and the values."""
        with self._lock:
            period, self._period = self._period, _Period()
            values: dict[str, Any] = dict(self._counts)
        silence = time.monotonic() - self._last_arrival
        values["rate_hz"] = round(len(period.latencies) / max(self._period.start - period.start, 1e-3), 1)
        values["seconds_since_image"] = round(silence, 1)
        if period.latencies:
            values["latency_median_ms"] = round(1000 * statistics.median(period.latencies), 1)
            values["latency_max_ms"] = round(1000 * max(period.latencies), 1)
        age = statistics.median(period.stamp_ages or [0])
        if period.stamp_ages:
            values["stamp_age_ms"] = round(1000 * age, 1)

        error, stale, warn = DiagnosticStatus.ERROR, DiagnosticStatus.STALE, DiagnosticStatus.WARN
        findings = [
            (period.error, error, period.error),
            (self.plane_problem, error, f"no metres: {self.plane_problem}"),
            (is_stale := silence > options.stale_after, stale, f"stale input: no image on {topic}"),
            (is_stale, stale, why_silent() if is_stale else ""),
            (not values["frames_received"] and not is_stale, warn, f"waiting for the first image on {topic}"),
            (period.lost, warn, f"frames are lost on the way from the camera: {SHARED_MEMORY_ADVICE}"),
            (period.has_zero_stamps, warn, "images have zero stamps, so there is no velocity and no locate service"),
            (
                abs(age) > options.max_clock_skew,
                warn,
                f"clock skew: stamps are {'behind' if age > 0 else 'ahead of'} the node's clock; see stamp_age_ms",
            ),
        ]
        found = [finding[1:] for finding in findings if finding[0]] or [(DiagnosticStatus.OK, "locating")]
        return found[0][0], "; ".join(text for _, text in found), values
