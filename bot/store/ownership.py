"""Owning the data: export, import, erase and Forget me."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Row, bindparam, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.play import archive
from bot.play.archive import Archive
from bot.play.forgetting import Forgetting
from bot.play.journal import Entry
from bot.play.refusal import Refusal
from bot.play.rewrite import people_in
from bot.play.state import Ledger, Played
from bot.play.values import new_id
from bot.store.history import newest_first
from bot.store.schema import journal, presence, proposals, tables, trackers
from bot.store.store import Store
from bot.store.transaction import CHANGES, TRACKER, Request, Transaction, tracker_row

CHUNK = 200


async def export(store: Store, request: Request, limit: int) -> tuple[bytes, int]:
    """The file, and how many of the oldest entries had to be left out of it."""
    async with store.reading(request) as (connection, table):
        table.require_gm("export the table", claim=False)
        held = list(table.trackers.values())
        room = min(limit, archive.MAX_BYTES) - len(archive.write(held, [], 10**9))
        entries: list[str] = []
        dropped = 0
        async for revision, entry in newest_first(connection, table, store.messages):
            body = entry.but(undo="nobody").to_json()
            if (room := room - len(body.encode()) - 2) < 0:
                older = journal.c.table_id == table.state.id, journal.c.revision <= revision
                dropped = await connection.scalar(select(func.count()).where(*older)) or 0
                break
            entries.append(body)
        return archive.write(held, entries[::-1], dropped), dropped


async def propose(store: Store, request: Request, replacement: Archive | None) -> str:
    """Keeps an import, or with None an erase, until Confirm brings back the token."""
    body = await asyncio.to_thread(replacement.model_dump_json) if replacement else None
    async with store.transaction() as transaction:
        await transaction.load([request])
        row = {"table_id": transaction.state(request).id, "token": new_id(), "archive": body}
        await transaction.put(proposals, [row])
        return str(row["token"])


async def confirm(store: Store, request: Request, token: str) -> Played:
    async with store.reading(request) as (connection, table):
        table.require_gm("erase or import a table", claim=False)
        proposed = proposals.c.table_id == table.state.id, proposals.c.token == token
        body = await connection.scalar(select(proposals.c.archive).where(*proposed))
    # A large file takes a while to parse, and no other table should wait for that.
    replacement, rows = await asyncio.to_thread(_prepare, body) if body else (None, [])
    async with store.transaction() as transaction:
        await transaction.load([request])
        transaction.check_new(request)
        state, execute = transaction.state(request), transaction.connection.execute
        taken = await execute(delete(proposals).where(*proposed))
        if state.id != table.state.id or not taken.rowcount:
            raise Refusal("That was confirmed already, or a newer request has taken its place.")
        lasting = {key: tracker for key, tracker in state.trackers.items() if tracker.lasting}
        await execute(delete(presence).where(presence.c.table_id == state.id))
        await execute(delete(journal).where(journal.c.table_id == state.id))
        await execute(
            delete(trackers).where(trackers.c.table_id == state.id, trackers.c.id.not_in(lasting))
        )
        ledger = await _write_history(transaction, state.id, state.ledger, rows)
        named = {person.member for person in people_in((replacement, *lasting.values()))} - {None}
        await transaction.put(presence, [{"member_id": m, "table_id": state.id} for m in named])
        transaction.set_table(state.id, ledger, dict(state.trackers))
        return transaction.run(request, lambda table: archive.replace_table(table, replacement))


def _prepare(body: str) -> tuple[Archive, list[dict[str, Any]]]:
    replacement = Archive.model_validate_json(body).with_new_ids()
    rows = [{"label": e.label, "entry": e.to_json(), "changes": "[]"} for e in replacement.history]
    # All that is still wanted of the history is whom it names.
    return replacement.but(
        history=tuple(e.but(lines=(), throws=()) for e in replacement.history)
    ), rows


async def _write_history(
    transaction: Transaction, table_id: int, ledger: Ledger, rows: list[dict[str, Any]]
) -> Ledger:
    """Revisions go on from where they were; the numbers that members see come from the file."""
    for revision, row in enumerate(rows, ledger.revision + 1):
        row.update(table_id=table_id, revision=revision)
    if rows:
        await transaction.connection.execute(journal.insert(), rows)
    labels = [row["label"] for row in rows]
    return Ledger(
        revision=ledger.revision + len(rows),
        public_entries=max((int(label) for label in labels if label[0] != "S"), default=0),
        secret_entries=max((int(label[1:]) for label in labels if label[0] == "S"), default=0),
        pin=ledger.pin,
    )


async def forget(store: Store, request: Request) -> list[Request]:
    """One transaction a table, so that others play on between. Returns a way to each table."""
    member = request.actor.person.member
    assert member
    async with store.reading(request) as (connection, _):
        found = await connection.scalars(
            select(presence.c.table_id).where(presence.c.member_id == member)
        )
    table_ids = found.all()
    for table_id in table_ids:
        async with store.transaction() as transaction:
            await _forget_at(transaction, table_id, member)
    return [replace(request, interaction=None, home=table_id) for table_id in table_ids]


async def _forget_at(transaction: Transaction, table_id: int, member: int) -> None:
    execute, forgetting = transaction.connection.execute, Forgetting(member)
    locked = select(tables.c.ledger).where(tables.c.id == table_id).with_for_update()
    ledger = Ledger.model_validate_json(await transaction.connection.scalar(locked) or "{}")
    bodies = await execute(select(trackers.c.body).where(trackers.c.table_id == table_id))
    held = [TRACKER.validate_json(body) for body in bodies.scalars()]
    forgetting.learn([ledger, *held])
    async for rows in _journal(transaction.connection, table_id):
        forgetting.learn(Entry.model_validate_json(r.entry) for r in rows if str(member) in r.entry)
    async for rows in _journal(transaction.connection, table_id):
        scrubbed = []
        for row in rows:
            if forgetting.concerns(row.entry + row.changes):
                entry, changes = forgetting.entry(
                    Entry.model_validate_json(row.entry), CHANGES.validate_json(row.changes)
                )
                dumped = CHANGES.dump_json(changes).decode()
                scrubbed.append({"at": row.revision, "entry": entry.to_json(), "changes": dumped})
        if scrubbed:
            at = journal.c.table_id == table_id, journal.c.revision == bindparam("at")
            await execute(update(journal).where(*at), scrubbed)
    await execute(delete(trackers).where(trackers.c.table_id == table_id))
    kept = filter(None, map(forgetting.tracker, held))
    await transaction.put(trackers, [tracker_row(table_id, tracker) for tracker in kept])
    transaction.set_table(table_id, forgetting.ledger(ledger), {})
    await execute(delete(proposals).where(proposals.c.table_id == table_id))
    await execute(
        delete(presence).where(presence.c.table_id == table_id, presence.c.member_id == member)
    )


async def _journal(connection: AsyncConnection, table_id: int) -> AsyncIterator[Sequence[Row[Any]]]:
    query = select(journal).where(journal.c.table_id == table_id).order_by(journal.c.revision)
    last = 0
    while rows := (
        await connection.execute(query.where(journal.c.revision > last).limit(CHUNK))
    ).all():
        yield rows
        last = rows[-1].revision
