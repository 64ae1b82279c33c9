"""Reading the journal, and undoing an entry of it."""

import re
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play import undo as undoing
from bot.play.journal import Entry
from bot.play.refusal import Refusal
from bot.play.state import Played
from bot.play.table import Table
from bot.play.text import fold, plain, quote
from bot.play.values import untagged
from bot.store.schema import journal
from bot.store.store import Store
from bot.store.transaction import CHANGES, Request

FIRST_CHUNK, LARGEST_CHUNK = 16, 256


class Found(NamedTuple):
    revision: int
    entry: Entry


async def newest_first(
    connection: AsyncConnection,
    table: Table,
    messages: Mapping[int, int] | None = None,
    label: str | None = None,
) -> AsyncIterator[Found]:
    """The entries that the actor may see, as they may see them. Reads no more than is taken."""
    columns = journal.c.revision, journal.c.interaction_id, journal.c.message_id, journal.c.entry
    query = select(*columns).where(journal.c.table_id == table.state.id)
    if label:
        query = query.where(journal.c.label == label)
    query, audience = query.order_by(journal.c.revision.desc()), table.audience
    last, size = table.state.ledger.revision, FIRST_CHUNK
    while rows := (
        await connection.execute(query.where(journal.c.revision <= last).limit(size))
    ).all():
        for revision, interaction, message, body in rows:
            if entry := Entry.model_validate_json(body).seen_by(audience):
                # A link to an interaction's id opens the channel at that moment.
                message = message or (messages or {}).get(interaction) or interaction
                yield Found(revision, entry.but(message=message or entry.message))
        last, size = rows[-1].revision - 1, min(LARGEST_CHUNK, size * 2)


async def _labelled(
    connection: AsyncConnection, table: Table, typed: str, messages: Mapping[int, int] | None = None
) -> Found:
    label = plain(typed).upper().replace(" ", "").removeprefix("#")
    if re.fullmatch(r"S?[0-9]+", label):
        async for found in newest_first(connection, table, messages, label):
            return found
    raise Refusal(f"There is no entry {quote(typed)} here. `/history` shows the numbers.")


async def one(store: Store, request: Request, label: str) -> Entry:
    async with store.reading(request) as (connection, table):
        return (await _labelled(connection, table, label, store.messages)).entry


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


async def faces(store: Store, request: Request, member: int | None) -> dict[int, Counter[int]]:
    """By the number of sides: how often each face came up in the open."""
    seen: dict[int, Counter[int]] = {}
    async with store.reading(request) as (connection, table):
        async for _, entry in newest_first(connection, table):
            for throw in entry.throws:
                if throw.faces and not throw.secret and member in (None, throw.member):
                    seen.setdefault(throw.sides, Counter()).update(throw.faces)
    return seen


async def _last_standing(connection: AsyncConnection, table: Table) -> Found:
    async for found in newest_first(connection, table):
        if undoing.stands(found.entry):
            return found
    raise Refusal("There is nothing to undo here.")


async def undo(store: Store, request: Request, label: str | None) -> Played:
    # The search can be long, so it is done before taking the writer's turn.
    async with store.reading(request) as (connection, table):
        search = _labelled(connection, table, label) if label else _last_standing(connection, table)
        row = journal.c.table_id == table.state.id, journal.c.revision == (await search).revision
    async with store.transaction() as transaction:
        await transaction.load([request])  # for its locks
        stored = (await transaction.connection.execute(select(journal).where(*row))).one_or_none()
        changes = CHANGES.validate_json(stored.changes) if stored else []
        await transaction.load([replace(request, needs=tuple(change.id for change in changes))])
        if stored is None or transaction.state(request).id != table.state.id:
            raise Refusal("That entry is no longer at this table.")
        entry = Entry.model_validate_json(stored.entry)
        played = transaction.run(request, lambda table: undoing.undo(table, entry, changes))
        undone = entry.but(undone=True).to_json()
        await transaction.connection.execute(update(journal).where(*row).values(entry=undone))
        return played
