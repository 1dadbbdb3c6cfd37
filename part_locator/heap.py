"""How glibc's allocator should treat frames. These change the whole process, so the library never calls them."""

import ctypes
import sys

TRIM_PERIOD_SECONDS = 20.0
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def keep_large_blocks() -> None:
    """By default glibc hands each frame's memory back to the kernel, and pays for it again page by page."""
    libc = ctypes.CDLL(None)
    libc.mallopt(_M_MMAP_THRESHOLD, 32 << 20)
    libc.mallopt(_M_TRIM_THRESHOLD, 256 << 20)


def return_free_memory() -> None:
    """Now and then, or what `keep_large_blocks` keeps would only ever grow, with each burst and each new model."""
    ctypes.CDLL(None).malloc_trim(0)


def share_one_heap() -> None:
    """Call it before threads start. Otherwise each keeps what it has freed, such as all that compiling took."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
