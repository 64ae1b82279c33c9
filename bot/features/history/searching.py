"""Finding entries of the history, among those that the actor may see."""

import re
from collections import Counter
from collections.abc import Mapping

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.entries import Found, newest_first
from bot.store.store import Store
from bot.store.transaction import Request
from bot.table.journal import DieKind, Entry
from bot.table.refusal import Refusal
from bot.table.table import Table
from bot.table.text import fold, plain, quote
from bot.table.values import untagged


async def labelled(
    connection: AsyncConnection, table: Table, typed: str, messages: Mapping[int, int] | None = None
) -> Found:
    label = plain(typed).upper().replace(" ", "").removeprefix("#")
    if re.fullmatch(r"S?[0-9]+", label):
        async for found in newest_first(connection, table, messages, label):
            return found
    raise Refusal(f"There is no entry {quote(typed)} here. `/history` shows the numbers.")


async def one(store: Store, request: Request, label: str) -> Entry:
    async with store.reading(request) as (connection, table):
        return (await labelled(connection, table, label, store.messages)).entry


def searchable(text: str) -> str:
    """Without case, spacing or Markdown, and without the colon that parts a button's id."""
    return re.sub(r"[\\*:]", "", fold(untagged(text)))


async def search(
    store: Store, request: Request, member: int | None, words: str, wanted: slice
) -> list[Entry]:
    """Matches only the lines that the actor may read, so a search cannot probe a secret."""
    matches = []
    async with store.reading(request) as (connection, table):
        async for _, entry in newest_first(connection, table, store.messages):
            if member and not entry.concerns(member):
                continue
            if not words or any(words in searchable(line.text) for line in entry.lines):
                matches.append(entry)
                if len(matches) == wanted.stop:
                    break
    return matches[wanted]


async def since_acting(store: Store, request: Request, most: int) -> tuple[Table, list[Entry]]:
    missed: list[Entry] = []
    async with store.reading(request) as (connection, table):
        async for _, entry in newest_first(connection, table, store.messages):
            if entry.actor.member == table.me.member or len(missed) == most:
                break
            missed.append(entry)
    return table, missed


async def faces(store: Store, request: Request, member: int | None) -> dict[DieKind, Counter[int]]:
    """By kind of die: how often each face came up in the open."""
    seen: dict[DieKind, Counter[int]] = {}
    async with store.reading(request) as (connection, table):
        async for _, entry in newest_first(connection, table):
            for throw in entry.throws:
                if throw.faces and not throw.secret and member in (None, throw.member):
                    seen.setdefault(DieKind(throw.sides, throw.fudge), Counter()).update(
                        throw.faces
                    )
    return seen
