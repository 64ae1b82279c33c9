"""Replacing all that a table holds: first proposed, then carried out."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.schema import journal, presence, proposals, trackers
from bot.store.store import Store
from bot.store.transaction import Request, Transaction, members_in
from bot.table.journal import Entry
from bot.table.state import ROSTER, Ledger, State
from bot.table.values import Person, new_id


async def propose(store: Store, request: Request, body: str | None) -> str:
    """Keeps an import, or with None an erase, until the token that it returns comes back."""
    async with store.transaction() as transaction:
        await transaction.load([request])
        table_id, token = transaction.state(request).id, new_id()
        await transaction.put(proposals, [{"table_id": table_id, "token": token, "archive": body}])
        transaction.note_presence(table_id, members_in(body or ""))
        return token


async def proposed(connection: AsyncConnection, table_id: int, token: str) -> str | None:
    found = select(proposals.c.archive).filter_by(table_id=table_id, token=token)
    body: str | None = await connection.scalar(found)
    return body


async def take(transaction: Transaction, table_id: int, token: str) -> bool:
    """Whether the proposal was still there."""
    taking = delete(proposals).filter_by(table_id=table_id, token=token)
    return bool((await transaction.connection.execute(taking)).rowcount)


class History(NamedTuple):
    rows: Sequence[dict[str, Any]] = ()
    roster: tuple[Person, ...] = ()

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> Self:
        rows = [{"label": each.label, "entry": each.to_json(), "changes": "[]"} for each in entries]
        actors = {each.actor.key: each.actor for each in entries if each.actor.member}
        return cls(rows, tuple(actors.values())[-ROSTER:])


async def restart(
    transaction: Transaction, state: State, history: History, named: set[int]
) -> None:
    """Leaves the lasting trackers and this history, for the move that brings in the rest."""
    execute = transaction.connection.execute
    lasting = {key: tracker for key, tracker in state.trackers.items() if tracker.lasting}
    await execute(delete(presence).filter_by(table_id=state.id))
    await execute(delete(journal).filter_by(table_id=state.id))
    await execute(
        delete(trackers).filter_by(table_id=state.id).where(trackers.c.id.not_in(lasting))
    )
    ledger = await _write_history(transaction, state.id, state.ledger, history.rows)
    ledger = ledger.but(roster=history.roster)
    kept = (tracker.model_dump_json() for tracker in lasting.values())
    transaction.note_presence(state.id, named | members_in(*kept))
    transaction.set_table(state.id, ledger, dict(state.trackers))


async def _write_history(
    transaction: Transaction, table_id: int, ledger: Ledger, rows: Sequence[dict[str, Any]]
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
