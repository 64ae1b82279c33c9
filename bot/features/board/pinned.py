"""Boards that keep themselves up to date. Their troubles never reach the move behind them."""

import logging
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.features.board import cards
from bot.interactions import messages
from bot.interactions.bot import Bot
from bot.store.pins import set_pin
from bot.store.transaction import Request
from bot.table.state import Pin, Played
from bot.table.table import Table
from bot.table.values import PLAYERS

log = logging.getLogger(__name__)

ARCHIVED_THREAD = 50083


class BoardKeeper:
    """Listens for commits, and edits the pinned board of each table that changed."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._stale: dict[int, bool] = {}
        """By table being updated: whether it has changed again since."""

    def __call__(self, request: Request, played: Played | None) -> None:
        if played is None:
            self._refresh(request)
        elif played.after.ledger.pin and played.changes:
            # Even an edit that changed no word would show players that a secret move was made.
            before, after = (cards.pinned(s.view(PLAYERS)) for s in (played.before, played.after))
            if before != after:
                self._refresh(replace(request, interaction=None, home=played.after.id))

    def _refresh(self, request: Request) -> None:
        """Moves that arrive during an edit share the next one."""
        if request.home not in self._stale:
            self._bot.spawn(self._catch_up(request))
        self._stale[request.home] = True

    async def _catch_up(self, request: Request) -> None:
        try:
            while self._stale[request.home]:
                self._stale[request.home] = False
                await _edit(self._bot, request)
        except Exception as error:
            log.warning("The board of table %s waits for its next move: %s", request.home, error)
        finally:
            del self._stale[request.home]


async def _edit(bot: Bot, request: Request) -> None:
    table = await bot.store.look(request)
    if not (pin := table.state.ledger.pin):
        return
    try:
        await _message(bot, pin).edit(**messages.as_edit(await _parts(table)))
    except (discord.Forbidden, discord.NotFound) as error:
        if error.code == ARCHIVED_THREAD:
            raise
        await set_pin(bot.store, request, None, was=pin)


async def post(bot: Bot, request: Request, *, may_pin: bool) -> bool:
    """Starts a board in the request's channel. Returns whether Discord pinned it."""
    parts = await _parts(await bot.store.look(request))
    posted = await bot.get_partial_messageable(request.channel).send(**parts)
    await retire(bot, request, Pin(home=request.home, channel=request.channel, message=posted.id))
    with suppress(discord.HTTPException):
        if may_pin:
            await posted.pin()
            return True
    return False


async def retire(bot: Bot, request: Request, successor: Pin | None = None) -> None:
    old = (await bot.store.look(request)).state.ledger.pin
    await set_pin(bot.store, request, successor, was=old)
    if old:
        with suppress(discord.HTTPException):
            await _message(bot, old).delete()


async def _parts(table: Table) -> dict[str, Any]:
    return await messages.message(cards.pinned(table.seen_by(PLAYERS)), pictures=False)


def _message(bot: Bot, pin: Pin) -> discord.PartialMessage:
    return bot.get_partial_messageable(pin.channel).get_partial_message(pin.message)
