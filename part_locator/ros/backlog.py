"""Which frames are worked on, and by which thread."""

import threading
import time
from collections import deque
from collections.abc import Callable
from statistics import fmean
from typing import Generic, TypeVar

Item = TypeVar("Item")

MAX_AGE_S = 1.0
MAX_ITEMS = 64
MAX_BYTES = 256 << 20
HEADROOM = 0.9  # Work that takes more of the time between frames than this cannot catch up.
AT_ONCE_SHARE, AT_ONCE_S = 0.75, 0.03  # Work that takes less than both is done by the thread that heard the frame.


class Backlog(Generic[Item]):
    """Work that is usually faster than the camera is done on every item, and catches up after a hitch.

    Slower work is done only on the newest, and the others count as dropped. One item is worked on at a time, in order.
    """

    def __init__(self, work: Callable[[Item], None]) -> None:
        self._work, self._changed = work, threading.Condition()
        self._held: deque[tuple[Item, float, int]] = deque()
        self._gaps: deque[float] = deque(maxlen=30)
        self._work_times: deque[float] = deque(maxlen=5)
        self._last_arrival = time.monotonic()
        self._closed = self._is_idle = False
        self.dropped = 0

    def put(self, item: Item, size: int) -> None:
        now = time.monotonic()
        with self._changed:
            self._gaps.append(min(now - self._last_arrival, MAX_AGE_S))
            self._last_arrival = now
            if self._held or not self._is_idle or not self._is_quick():
                self._held.append((item, now, size))
                while len(self._held) > MAX_ITEMS or sum(each[2] for each in self._held) - size > MAX_BYTES:
                    self._drop_oldest()
                self._changed.notify()
                return
        self._do(item)  # Waking the other thread would cost half a millisecond.

    def serve(self) -> None:
        """Work on what `put` leaves, until closed."""
        while True:
            with self._changed:
                self._is_idle = True
                self._changed.wait_for(lambda: self._held or self._closed)
                self._is_idle = False
                if self._closed:
                    return
                while len(self._held) > 1 and (self._is_slow() or time.monotonic() - self._held[0][1] > MAX_AGE_S):
                    self._drop_oldest()
                item = self._held.popleft()[0]
            self._do(item)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def _do(self, item: Item) -> None:
        start = time.monotonic()
        self._work(item)
        self._work_times.append(time.monotonic() - start)

    def _is_quick(self) -> bool:
        return max(self._work_times, default=AT_ONCE_S) < min(AT_ONCE_S, AT_ONCE_SHARE * fmean(self._gaps))

    def _is_slow(self) -> bool:
        """By the second quickest of the last few frames, since a hitch slows only one or two."""
        return len(self._work_times) > 2 and sorted(self._work_times)[1] > HEADROOM * fmean(self._gaps)

    def _drop_oldest(self) -> None:
        self._held.popleft()
        self.dropped += 1
