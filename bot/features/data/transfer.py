"""Taking a table out of the store, and putting another in its place."""

import asyncio

from bot.features.data import archive
from bot.features.data.archive import Archive
from bot.features.data.moves import replace_table
from bot.features.secret_rolls.trackers import SecretRoll
from bot.store import replacing
from bot.store.entries import count_up_to, newest_first
from bot.store.store import Store
from bot.store.transaction import Request, members_in
from bot.table.kinds import Kinds
from bot.table.refusal import Refusal
from bot.table.state import Played

MAX_SECRET_ROLLS = 200
NOT_WAITING = "That was confirmed already or cancelled, or a newer request has taken its place."


async def export(store: Store, request: Request, limit: int) -> tuple[bytes, int]:
    """The file, and how many of the oldest entries had to be left out of it."""
    table = await store.look(request)
    table.require_gm("export the table")
    unrevealed = [roll for roll in await store.closed(table, SecretRoll) if roll.is_exported]
    unrevealed.sort(key=lambda roll: roll.revision)
    made_by = {roll.revision: roll.id for roll in unrevealed}
    async with store.reading(request) as (connection, table):
        held = [*table.trackers.values(), *unrevealed[-MAX_SECRET_ROLLS:]]
        room = min(limit, archive.MAX_BYTES) - len(archive.write(held, [], 10**9))
        entries: list[str] = []
        dropped = 0
        async for revision, entry in newest_first(connection, table, store.messages):
            brings_up = entry.brings_up or (made_by.get(revision) if entry.throws else None)
            body = entry.but(undo="nobody", brings_up=brings_up).to_json()
            if (room := room - len(body.encode()) - 2) < 0:
                dropped = await count_up_to(connection, table.state.id, revision)
                break
            entries.append(body)
        return archive.write(held, entries[::-1], dropped), dropped


async def propose(store: Store, request: Request, replacement: Archive | None) -> str:
    """An import, or with None an erase. Returns the token for Confirm."""
    body = await asyncio.to_thread(replacement.model_dump_json) if replacement else None
    return await replacing.propose(store, request, body)


async def cancel(store: Store, request: Request, token: str) -> None:
    async with store.transaction() as transaction:
        await transaction.load([request])
        if not await replacing.take(transaction, transaction.state(request).id, token):
            raise Refusal(NOT_WAITING)


async def confirm(store: Store, request: Request, token: str) -> Played:
    async with store.reading(request) as (connection, table):
        table.require_gm("erase or import a table")
        body = await replacing.proposed(connection, table.state.id, token)
    # A large file takes a while to parse, and no other table should wait for that.
    replacement, history = (
        await asyncio.to_thread(_prepare, body, store.kinds)
        if body
        else (None, replacing.History())
    )
    async with store.transaction() as transaction:
        await transaction.load([request])
        transaction.check_new(request)
        state = transaction.state(request)
        if state.id != table.state.id or not await replacing.take(transaction, state.id, token):
            raise Refusal(NOT_WAITING)
        await replacing.restart(transaction, state, history, members_in(body or ""))
        played = transaction.run(request, lambda table: replace_table(table, replacement))
    await store.shred()
    return played


def _prepare(body: str, kinds: Kinds) -> tuple[Archive, replacing.History]:
    replacement = Archive.model_validate_json(body, context=kinds).with_new_ids()
    return replacement.but(history=()), replacing.History.of(replacement.history)
