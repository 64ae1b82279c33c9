"""Cutting a large job into commits so small that other tables play on between them."""

from collections.abc import Iterable, Iterator

from bot.store.statements import Row

ROWS_AT_ONCE, CHARACTERS_AT_ONCE = 500, 300_000


def for_small_commits(rows: Iterable[Row]) -> Iterator[list[Row]]:
    some: list[Row] = []
    size = 0
    for row in rows:
        some.append(row)
        size += sum(len(value) for value in row.values() if isinstance(value, str))
        if len(some) == ROWS_AT_ONCE or size > CHARACTERS_AT_ONCE:
            yield some
            some, size = [], 0
    if some:
        yield some
