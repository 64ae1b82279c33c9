"""The tables that some requests are about, as the database has them at one moment."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import statements
from bot.store.parsing import SLOW_TO_PARSE, Parsed, Parser
from bot.store.request import Request
from bot.table.games import Games
from bot.table.state import State
from bot.table.table import Table
from bot.table.timers import Place
from rules import Dice


@dataclass
class _Stored:
    exists: bool = False
    stamp: int | None = None
    server: int | None = None
    is_leaving: bool = False
    is_too_large: bool = False
    parsed: Parsed | None = None
    ledger: str = "{}"
    open: list[str] = field(default_factory=list)
    needed: list[str] = field(default_factory=list)


class Snapshot:
    def __init__(
        self,
        connection: AsyncConnection,
        parser: Parser,
        *,
        any_size: bool,
        at_hand: Mapping[int, Parsed] = {},
    ) -> None:
        """Without `any_size`, a table that would be slow to parse is left unparsed."""
        self.connection, self.parser, self._at_hand = connection, parser, at_hand
        self._largest = 2**31 - 1 if any_size else SLOW_TO_PARSE
        self._stored: dict[int, _Stored] = {}
        self._links: dict[int, int] = {}
        self._roles: dict[int | None, int | None] = {}
        self.seen: set[int | None] = set()
        """The interactions that the journal has."""

    async def read(self, requests: Sequence[Request], *, lock: bool) -> None:
        homes = {request.home for request in requests}
        while homes:
            # SQLite's BEGIN IMMEDIATE has locked the whole file already.
            if lock and self.connection.dialect.name != "sqlite":
                await self.connection.execute(statements.LOCK, {"homes": list(homes)})
            changed = await self._read(homes, requests)
            homes = changed | (set(self._links.values()) - self._stored.keys())

    async def _read(self, homes: set[int], requests: Sequence[Request]) -> set[int]:
        """Returns those that must be read again, as another process has written to them."""
        kept = {
            home: self.parser.kept.get(home) or self._at_hand.get(home)
            for home in homes - self._stored.keys()
        }
        wanted: dict[str, list[Any]] = {
            "homes": list(homes),
            "unparsed": [home for home in homes if not kept.get(home)],
            "needs": [need for request in requests for need in request.needs],
            "servers": list({request.server for request in requests} - {None}),
            "interactions": [request.interaction for request in requests if request.interaction],
        }
        wanted = {name: ids for name, ids in wanted.items() if ids}
        stored = {home: _Stored(parsed=kept.get(home)) for home in homes}
        for what, key, text, number, server, left_at in await statements.load(
            self.connection, wanted, self._largest
        ):
            match what:
                case "table":
                    table = stored[key]
                    table.exists, table.stamp = True, number
                    table.server, table.is_leaving = server, left_at is not None
                case "ledger":
                    stored[key].ledger = text
                case "large":
                    stored[key].is_too_large = True
                case "open":
                    stored[key].open.append(text)
                case "needed" if key in homes:  # A button never reaches another table.
                    stored[key].needed.append(text)
                case "role":
                    self._roles[key] = number
                case "link":
                    self._links[key] = number
                case "seen":
                    self.seen.add(key)
        self._stored |= stored
        return {
            home
            for home, x in stored.items()
            if x.parsed and (x.parsed.stamp != x.stamp or not x.exists)
        }

    def table_id(self, request: Request) -> int:
        return self._links.get(request.home, request.home)

    def parsed(self, table_id: int) -> Parsed:
        """Only now, so that one damaged table cannot fail the others in its batch."""
        stored = self._stored[table_id]
        assert not stored.is_too_large
        if stored.parsed is None:
            stored.parsed = self.parser.table(stored.stamp, stored.ledger, stored.open)
            if stored.exists:
                self.parser.kept[table_id] = stored.parsed
        return stored.parsed

    def is_unparsed(self, request: Request) -> bool:
        return self._stored[self.table_id(request)].is_too_large

    async def parse_in_thread(self, request: Request) -> dict[int, Parsed]:
        """Returns the request's table by its id."""
        stored = self._stored[table_id := self.table_id(request)]
        if stored.parsed is None and stored.exists:
            parse = partial(self.parser.table, stored.stamp, stored.ledger, stored.open)
            stored.parsed = self.parser.kept[table_id] = await asyncio.to_thread(parse)
        return {table_id: self.parsed(table_id)}

    def state(self, request: Request) -> State:
        table_id = self.table_id(request)
        _, ledger, trackers, _, _ = self.parsed(table_id)
        if needed := self._stored[table_id].needed:
            closed = map(self.parser.tracker, needed)
            trackers = trackers.changed(
                each for each in closed if ledger.has(each.revision) and each.id not in trackers
            )
        role, place = self._roles.get(request.server), Place(request.channel, request.home)
        return State(table_id, request.server, role, ledger, trackers, place)

    def must_hear_of_use(self, request: Request) -> bool:
        """A table learns its server by being used, and is then no longer waiting to be purged."""
        stored = self._stored[self.table_id(request)]
        is_news = stored.is_leaving or stored.server != request.server
        return stored.exists and is_news and request.interaction is not None


@dataclass
class Given:
    """What every move gets beside its table."""

    dice: Dice
    games: Games
    now: Callable[[], datetime] = lambda: datetime.now(UTC)

    def table(self, state: State, request: Request) -> Table:
        actor = request.actor
        if state.id != request.home:  # Managing a linked channel is no licence over this table.
            actor = replace(actor, manages_channel=False)
        return Table(state, actor, self.dice, self.now(), self.games)
