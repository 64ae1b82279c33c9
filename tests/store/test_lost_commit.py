"""A commit whose answer never comes may have gone through. The member is told which."""

import asyncio
import sqlite3

import pytest
from sqlalchemy.dialects.sqlite.aiosqlite import dialect

from bot.features.clocks.moves import clock_ticks
from bot.features.clocks.trackers import Clock
from bot.store import postgres, writer
from bot.store.errors import Unavailable, Uncertain
from bot.store.urls import parse_url
from tests.support.game import open_game


class Link:
    """A relay on loopback, between the bot and PostgreSQL, that can break or fall silent."""

    def __init__(self, server):
        self.server, self.cut, self.stays_down, self.is_down = server, None, False, False
        self.open = set()
        self.silent = set()
        """Connections to the server on which nothing more arrives, not even their end."""
        self.silent_after = None
        """The text of a statement: the server hears it parsed, and then nothing."""
        self.closing = asyncio.Event()

    async def relay(self, from_bot, to_bot):
        if self.is_down:
            return to_bot.close()
        from_server, to_server = await asyncio.open_connection(self.server.host, self.server.port)
        self.open |= {to_bot, to_server}
        await asyncio.gather(
            self._upward(from_bot, to_server, to_bot),
            self._copy(from_server, to_bot),
            return_exceptions=True,
        )
        return None

    async def _upward(self, from_bot, to_server, to_bot):
        while data := await from_bot.read(65536):
            if to_server in self.silent:
                continue
            if self.silent_after and self.silent_after in data:
                self.silent_after = None
                self.silent.add(to_server)
            if self.cut and b"COMMIT;" in data:
                cut, self.cut, self.is_down = self.cut, None, self.stays_down
                if cut == "silently":  # Neither end hears that the link has gone.
                    await from_bot.read()
                    return
                for each in [*self.open - {to_server}] if self.is_down else [to_bot]:
                    each.close()
                if cut == "after":
                    await asyncio.sleep(0.2)  # so that the bot asks while it is still on its way
                    to_server.write(data)
                break
            to_server.write(data)
        if to_server in self.silent:
            await self.closing.wait()
        to_server.close()

    async def _copy(self, reader, writer):
        while data := await reader.read(65536):
            writer.write(data)
        writer.close()


@pytest.fixture
async def linked(postgres_url):
    link = Link(parse_url(postgres_url))
    async with await asyncio.start_server(link.relay, "127.0.0.1", 0) as relay:
        through = link.server.set(host="127.0.0.1", port=relay.sockets[0].getsockname()[1])
        async with open_game(through.render_as_string(hide_password=False)) as game:
            await game.gm("/clock new name:Alarm")
            game.expects_apology = True
            yield game, link
            link.closing.set()


async def test_a_commit_that_went_through_is_answered_as_done(linked):
    game, link = linked
    link.cut = "after"
    assert "0/4 → 1/4" in (await game.gm("/clock tick name:Alarm")).public
    assert link.cut is None and "1/4 → 2/4" in await game.gm("/clock tick name:Alarm")


async def test_one_that_never_arrived_is_answered_as_not_done(linked):
    game, link = linked
    link.cut = "before"
    assert (await game.gm("/clock tick name:Alarm")).refuses("nothing was rolled or changed")
    assert "0/4 → 1/4" in await game.gm("/clock tick name:Alarm")


async def test_a_link_that_falls_silent_at_commit_leaves_no_table_locked(linked, monkeypatch):
    game, link = linked
    monkeypatch.setattr(postgres, "SILENT_SECONDS", 1)
    monkeypatch.setattr(postgres, "WRITE_SECONDS", 2)
    await game.restart()
    link.cut = "silently"
    with pytest.raises(Unavailable) as error:
        await game.store.play(game.request(), lambda table: clock_ticks.tick(table, "Alarm", 1))
    assert not isinstance(error.value, Uncertain)
    assert "0/4 → 1/4" in await game.gm("/clock tick name:Alarm")


@pytest.mark.parametrize("restarts", [False, True])
async def test_nor_does_one_that_falls_silent_in_a_statement(linked, monkeypatch, restarts):
    game, link = linked
    monkeypatch.setattr(postgres, "SILENT_SECONDS", 1)
    monkeypatch.setattr(postgres, "WRITE_SECONDS", 0.5)
    await game.restart()
    link.silent_after = b"INSERT INTO journal"
    with pytest.raises(Unavailable):
        await game.store.play(game.request(), lambda table: clock_ticks.tick(table, "Alarm", 1))
    if restarts:
        await game.restart()
    await game.store.play(game.request(), lambda table: clock_ticks.tick(table, "Alarm", 1))
    assert "Alarm 1/4" in await game.gm("/board")


async def test_a_link_that_died_while_idle_costs_no_command(linked, monkeypatch):
    game, link = linked
    await game.gm("/board")
    monkeypatch.setattr(postgres, "PING_SECONDS", 0.5)
    link.silent |= link.open
    await game.store.play(game.request(), lambda table: clock_ticks.tick(table, "Alarm", 1))
    assert (await game.store.read_table(game.request())).find(Clock, "Alarm").filled == 1


async def test_if_it_cannot_be_found_out_the_member_is_told_so(linked, monkeypatch):
    game, link = linked
    monkeypatch.setattr(writer, "FINDING_OUT_SECONDS", 0.6)
    link.cut, link.stays_down = "after", True
    with pytest.raises(Uncertain) as error:  # Not as a command: simcord's clock would stand still.
        await game.store.play(game.request(), lambda table: clock_ticks.tick(table, "Alarm", 1))
    link.is_down = False
    assert "Alarm: 0/4 → 1/4" in await game.gm("/history")
    assert "1/4 → 2/4" in await game.gm("/clock tick name:Alarm")

    async def uncertain(*_):
        raise error.value

    monkeypatch.setattr(game.store, "play", uncertain)
    assert (await game.gm("/clock tick name:Alarm")).refuses("cannot tell whether it counted")


@pytest.mark.parametrize("lands", [True, False])
async def test_so_too_when_sqlite_reports_an_error(sqlite_url, monkeypatch, lands):
    def failing(self, connection):
        monkeypatch.undo()
        if lands:
            connection.commit()
        raise sqlite3.OperationalError("disk I/O error")

    async with open_game(sqlite_url) as game:
        await game.gm("/clock new name:Alarm")
        game.expects_apology = True
        monkeypatch.setattr(dialect, "do_commit", failing)
        assert (await game.gm("/clock tick name:Alarm")).refused != lands
        assert f"Alarm {int(lands)}/4" in await game.gm("/board")
