"""Boards that keep themselves up to date. Their troubles never reach the move behind them."""

import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.cards import board
from bot.play.state import Pin, Played
from bot.play.values import PLAYERS
from bot.store import admin
from bot.store.store import Store
from bot.store.transaction import Request
from bot.wire import messages

log = logging.getLogger(__name__)

ARCHIVED_THREAD = 50083


class PinnedBoards:
    def __init__(
        self,
        client: discord.Client,
        store: Store,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._client, self._store, self._spawn = client, store, spawn
        self._stale: dict[int, bool] = {}
        """By table being updated: whether it has changed again since."""

    def notice(self, request: Request, played: Played) -> None:
        # Even an edit that changed no word would show players that a secret move was made.
        if played.after.ledger.pin and played.changes:
            before, after = (board.pinned(s.view(PLAYERS)) for s in (played.before, played.after))
            if before != after:
                self.refresh(replace(request, interaction=None, home=played.after.id))

    def refresh(self, request: Request) -> None:
        """Moves that arrive during an edit share the next one."""
        if request.home not in self._stale:
            self._spawn(self._catch_up(request))
        self._stale[request.home] = True

    async def _catch_up(self, request: Request) -> None:
        try:
            while self._stale[request.home]:
                self._stale[request.home] = False
                await self._edit(request)
        except Exception as error:
            log.warning("The board of table %s waits for its next move: %s", request.home, error)
        finally:
            del self._stale[request.home]

    async def _edit(self, request: Request) -> None:
        table = await self._store.look(request)
        if not (pin := table.state.ledger.pin):
            return
        parts = await messages.message(board.pinned(table.seen_by(PLAYERS)), pictures=False)
        try:
            await self._message(pin).edit(**messages.as_edit(parts))
        except (discord.Forbidden, discord.NotFound) as error:
            if error.code == ARCHIVED_THREAD:
                raise
            await admin.set_pin(self._store, request, None, was=pin)

    async def post(self, request: Request, *, may_pin: bool) -> bool:
        """Starts a board in the request's channel. Returns whether Discord pinned it."""
        table = await self._store.look(request)
        parts = await messages.message(board.pinned(table.seen_by(PLAYERS)), pictures=False)
        posted = await self._client.get_partial_messageable(request.channel).send(**parts)
        await self.retire(
            request, Pin(home=request.home, channel=request.channel, message=posted.id)
        )
        with suppress(discord.HTTPException):
            if may_pin:
                await posted.pin()
                return True
        return False

    async def retire(self, request: Request, successor: Pin | None = None) -> None:
        old = (await self._store.look(request)).state.ledger.pin
        await admin.set_pin(self._store, request, successor, was=old)
        if old:
            with suppress(discord.HTTPException):
                await self._message(old).delete()

    def _message(self, pin: Pin) -> discord.PartialMessage:
        return self._client.get_partial_messageable(pin.channel).get_partial_message(pin.message)
