"""Entries name their linked channel, and old history becomes as private as new history is.

`bot.upgrades.format_5` says what changes. This reads one table at a time, a page at a time, and
rewrites only the rows that differ. It is one transaction.
"""

import json
import logging
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, MetaData, RowMapping, Table, func, select

from bot.table.text import searchable
from bot.upgrades import Json
from bot.upgrades.format_5 import TableUpgrade, upgraded_reversal

revision = "0006"
down_revision = "0005"

log = logging.getLogger("bot.migrations")

PAGE = 200
FOLLOWING_HOLDERS = {"boosts", "complication", "harm", "health", "track", "tracks"}


def upgrade() -> None:
    op.add_column("journal", Column("linked", BigInteger))
    # Release 1.0 kept a waiting import as its whole file. The GM asks for it again.
    op.execute("DELETE FROM proposals WHERE generation IS NULL AND archive IS NOT NULL")
    schema = MetaData()
    schema.reflect(op.get_bind())
    entries = op.get_bind().scalar(select(func.count()).select_from(schema.tables["journal"]))
    if entries:
        log.warning("Making sheets and linked channels private in %d entries.", entries)
    for table in _rows(schema.tables["tables"], "id"):
        _upgrade_table(schema, table)
    for proposal in _rows(schema.tables["proposals"], "table_id"):
        if proposal["archive"]:
            _upgrade_waiting_import(schema, proposal)


def _upgrade_table(schema: MetaData, table: RowMapping) -> None:
    links = _rows(schema.tables["links"], "channel_id", table_id=table["id"])
    generation = Generation(schema, table["id"], table["generation"])
    attendances = generation.upgrade(table["id"], [link["channel_id"] for link in links])
    if attendances:
        ledger = json.loads(table["ledger"]) | {"attendances": attendances}
        _update(schema.tables["tables"], {"id": table["id"]}, ledger=_dumped(ledger))


def _upgrade_waiting_import(schema: MetaData, proposal: RowMapping) -> None:
    generation = Generation(schema, proposal["table_id"], proposal["generation"])
    archive = json.loads(proposal["archive"]) | {"attendances": generation.upgrade(None, [])}
    key = {"table_id": proposal["table_id"]}
    _update(schema.tables["proposals"], key, archive=_dumped(archive))


class Generation:
    """The entries and trackers of one table, or of one import that waits."""

    def __init__(self, schema: MetaData, table_id: int, generation: int) -> None:
        self._journal = schema.tables["journal"]
        self._trackers = schema.tables["trackers"]
        self._key = {"table_id": table_id, "generation": generation}

    def upgrade(self, channel: int | None, linked: list[int]) -> Json:
        """Rewrite the rows, and return the attendances."""
        step = TableUpgrade(self._open("npc"), channel, linked)
        for row in _rows(self._journal, "revision", **self._key):
            step.survey(json.loads(row["entry"]))
        for row in _rows(self._journal, "revision", **self._key):
            self._upgrade_entry(step, row)
        scenes = {int(scene["scene"]) for scene in self._open("scene")}
        for row in _rows(self._trackers, "id", is_open=True, **self._key):
            self._upgrade_tracker(step, row, scenes)
        for row in _rows(self._trackers, "id", is_open=False, kind="secret-roll", **self._key):
            self._upgrade_tracker(step, row, scenes)
        return step.attendances()

    def _open(self, kind: str) -> Iterator[Json]:
        for row in _rows(self._trackers, "id", is_open=True, kind=kind, **self._key):
            yield json.loads(row["body"])

    def _upgrade_entry(self, step: TableUpgrade, row: RowMapping) -> None:
        columns: Json = {}
        old = json.loads(row["entry"])
        new = step.entry(old)
        if new != old:
            columns["entry"] = _dumped(new)
            columns["linked"] = int(new["linked"]) if "linked" in new else None
            columns["search_text"] = searchable("".join(line["text"] for line in new["lines"]))
        if "secret-roll" in row["changes"]:
            reversals = json.loads(row["changes"])
            upgraded = [upgraded_reversal(each) for each in reversals]
            if upgraded != reversals:
                columns["changes"] = _dumped(upgraded)
        if columns:
            _update(self._journal, self._key | {"revision": row["revision"]}, **columns)

    def _upgrade_tracker(self, step: TableUpgrade, row: RowMapping, scenes: set[int]) -> None:
        old = json.loads(row["body"])
        new = step.tracker(old)
        if scenes and row["kind"] in FOLLOWING_HOLDERS and old.get("holder"):
            last_entry = self._key | {"revision": old["revision"]}
            scene = op.get_bind().scalar(select(self._journal.c.scene).filter_by(**last_entry))
            if scene in scenes:
                new = new | {"changed_in": str(scene)}
        if new != old:
            _update(self._trackers, {"id": row["id"]}, body=_dumped(new))


def _rows(table: Table, key: str, **where: Any) -> Iterator[RowMapping]:
    """Yield the matching rows in the order of a column that is unique among them."""
    first = select(table).filter_by(**where).order_by(table.c[key]).limit(PAGE)
    query = first
    while True:
        rows = op.get_bind().execute(query).mappings().all()
        yield from rows
        if len(rows) < PAGE:
            return
        query = first.where(table.c[key] > rows[-1][key])


def _update(table: Table, key: Json, **columns: Any) -> None:
    op.get_bind().execute(table.update().filter_by(**key).values(**columns))


def _dumped(value: object) -> str:
    """Write JSON as the bot does, since the store finds members in it by their patterns."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
