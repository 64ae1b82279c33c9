"""Split a large job into small commits, so that other writes need not wait for all of it."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

ROWS_AT_ONCE = 200
TEXT_LENGTH_AT_ONCE = 200_000


def in_chunks(rows: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Yield the rows in lists. A list ends once it has enough rows, or enough text.

    `size_of` returns the length of a row's text.
    """
    chunk: list[T] = []
    chunk_size = 0
    for row in rows:
        chunk.append(row)
        chunk_size += size_of(row)
        if len(chunk) == ROWS_AT_ONCE or chunk_size > TEXT_LENGTH_AT_ONCE:
            yield chunk
            chunk = []
            chunk_size = 0
    if chunk:
        yield chunk
