"""Keeping the process's memory level, without pauses that players would feel."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import Callable

TIDY_SECONDS = 5
YOUNG_OBJECTS = 30_000
# A full collection goes through every parsed table. After so many lesser ones it waits for a
# moment when nobody would feel it, and only after many more goes ahead without.
FULL_IF_UNFELT, FULL_ANYWAY = 3, 20
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD = -1, -3  # from malloc.h


def keep_level(would_hold_up: Callable[[], bool]) -> None:
    """Call it once the bot has started. `would_hold_up` is asked of a full collection."""
    gc.freeze()  # What start-up made lives for good, and need not be gone through.
    gc.set_threshold(YOUNG_OBJECTS, 1, FULL_ANYWAY)
    libc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if libc:  # Left to itself it raises these limits, and each thread keeps its pictures' memory.
        libc.mallopt(M_MMAP_THRESHOLD, 512 * 1024)
        libc.mallopt(M_TRIM_THRESHOLD, 4 * 1024 * 1024)

    def tidy() -> None:
        if gc.get_count()[2] >= FULL_IF_UNFELT and not would_hold_up():
            gc.collect()
        if libc:  # Free pages in the middle of the heap are given back only when asked for.
            libc.malloc_trim(0)
        asyncio.get_running_loop().call_later(TIDY_SECONDS, tidy)

    tidy()
