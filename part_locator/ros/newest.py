"""A mailbox between the thread that hears frames and the thread that works on them."""

import threading
from collections.abc import Iterator
from typing import Generic, TypeVar

Item = TypeVar("Item")


class Newest(Generic[Item]):
    """Holds one item. A new one replaces one that was not yet taken, which counts as dropped."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._held: list[Item] = []
        self._closed = False
        self.dropped = 0

    def put(self, item: Item) -> None:
        with self._changed:
            self.dropped += len(self._held)
            self._held = [item]
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()

    def __iter__(self) -> Iterator[Item]:
        """Wait for each next item, until closed."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._held or self._closed)
                if self._closed:
                    return
                item = self._held.pop()
            yield item
