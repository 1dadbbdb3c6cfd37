"""What /diagnostics reports."""

import statistics
import threading
import time

from diagnostic_msgs.msg import DiagnosticStatus, KeyValue


class Health:
    """Counts run from the start. Rate, latency and errors are those since the last report."""

    def __init__(self, stale_after: float) -> None:
        self._stale_after = stale_after
        self._lock = threading.Lock()
        self._last_arrival = self._last_report = time.monotonic()
        self._received = self._processed = self._failed = 0
        self._latencies: list[float] = []
        self._error = ""

    def frame_arrived(self) -> float:
        self._received += 1
        self._last_arrival = time.monotonic()
        return self._last_arrival

    def frame_processed(self, arrival: float) -> None:
        with self._lock:
            self._processed += 1
            self._latencies.append(time.monotonic() - arrival)

    def frame_failed(self, error: str) -> None:
        with self._lock:
            self._failed += 1
            self._error = error

    def report(self, topic: str, dropped: int) -> DiagnosticStatus:
        now = time.monotonic()
        with self._lock:
            latencies, self._latencies = self._latencies, []
            error, self._error = self._error, ""
        period, self._last_report = now - self._last_report, now
        silence = now - self._last_arrival
        values = {
            "rate_hz": round(len(latencies) / max(period, 1e-3), 1),
            "frames_received": self._received,
            "frames_processed": self._processed,
            "frames_dropped": dropped,
            "frames_failed": self._failed,
            "seconds_since_image": round(silence, 1),
        }
        if latencies:
            values["latency_median_ms"] = round(1000 * statistics.median(latencies), 1)
            values["latency_max_ms"] = round(1000 * max(latencies), 1)

        if error:
            level, message = DiagnosticStatus.ERROR, error
        elif silence > self._stale_after:
            level, message = DiagnosticStatus.STALE, f"stale input: no image on {topic} for {silence:.0f} s"
        elif not self._received:
            level, message = DiagnosticStatus.WARN, f"waiting for the first image on {topic}"
        else:
            level, message = DiagnosticStatus.OK, "locating"
        pairs = [KeyValue(key=key, value=str(value)) for key, value in values.items()]
        return DiagnosticStatus(level=level, message=message, values=pairs)
