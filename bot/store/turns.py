"""One thing at a time for each member."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class Turns:
    """A lock lasts only while someone holds it or waits for it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    def of(self, member: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(member, asyncio.Lock())
