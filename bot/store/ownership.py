"""Owning the data: export, import and erase."""

import asyncio
from typing import Any

from sqlalchemy import delete, func, select

from bot.play import archive
from bot.play.archive import Archive
from bot.play.refusal import Refusal
from bot.play.state import Ledger, Played
from bot.play.values import new_id
from bot.store.history import newest_first
from bot.store.schema import journal, presence, proposals, trackers
from bot.store.store import Store
from bot.store.transaction import Request, Transaction, members_in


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
        transaction.note_presence(transaction.state(request).id, members_in(body or ""))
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
        kept = (tracker.model_dump_json() for tracker in lasting.values())
        transaction.note_presence(state.id, members_in(body or "", *kept))
        transaction.set_table(state.id, ledger, dict(state.trackers))
        played = transaction.run(request, lambda table: archive.replace_table(table, replacement))
    await store.shred()
    return played


def _prepare(body: str) -> tuple[Archive, list[dict[str, Any]]]:
    replacement = Archive.model_validate_json(body).with_new_ids()
    rows = [{"label": e.label, "entry": e.to_json(), "changes": "[]"} for e in replacement.history]
    return replacement.but(history=()), rows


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
