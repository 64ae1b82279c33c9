"""Keep pinned boards up to date. A failed update never affects the move that caused it.

A board is a pinned message that lists what is in play, such as clocks.
A table has at most one board for each scene, and one for the rest of the table (scene None).
A `Pin` records where a board's message is. `request.home` is the channel id that finds the table.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache

from bot.cards.limits import fit_to_discord
from bot.features.board import cards
from bot.interactions import messages, resend
from bot.interactions.bot import Bot
from bot.interactions.delivery import CLOSED_THREAD_CODES
from bot.store.ledgers import leave_notice_for_gm, set_pin
from bot.store.request import Request
from bot.table.scenes import scene_of
from bot.table.seen import SHEET_RULES, Seen
from bot.table.state import MoveResult, Pin, State
from bot.table.table import Table
from bot.table.text import quote
from bot.table.tracker import Tracker
from bot.table.values import PLAYERS
from bot.table.view import View

log = logging.getLogger(__name__)

PINS_FULL = 30003
"""Discord's error code for a channel that can hold no more pins."""

# Discord blocks a host that is refused too often, so a board that keeps failing is paused.
MAX_REFUSALS = 3
PAUSE_SECONDS = 600

ALL_BOARDS = None
"""In place of a `Pin`: every pinned board of the table."""


class BoardKeeper:
    """Listens to each commit, and edits the pinned boards of the table that changed."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._stale_pins: dict[int, set[Pin | None]] = {}
        """The boards that need an edit, by table. A table is a key only while a task edits them."""
        self._refusals: TTLCache[int, int] = TTLCache(maxsize=10_000, ttl=PAUSE_SECONDS)
        """How many edits Discord has refused lately, by the id of the board's message."""

    def __call__(self, request: Request, result: MoveResult | None) -> None:
        """Queue an edit of each board that a commit has changed.

        `result` is None if something other than a move changed the table, as Forget me does.
        """
        if result is None:
            self._queue_edit(request, ALL_BOARDS)
            return
        # An edit answers no interaction. With the table's id as `home`, moves from all its linked
        # channels share one queue.
        background_request = replace(request, interaction=None, home=result.after.id)
        for pin in result.after.ledger.pins:
            # Discord marks a message as edited, so a needless edit would give a secret move away.
            if _has_board_changed(result, pin):
                self._queue_edit(background_request, pin)

    def _queue_edit(self, request: Request, pin: Pin | None) -> None:
        """Mark a board as stale, and start a task to edit the table's boards unless one runs."""
        if request.home not in self._stale_pins:
            self._stale_pins[request.home] = set()
            self._bot.spawn(self._edit_stale_boards(request))
        self._stale_pins[request.home].add(pin)

    async def _edit_stale_boards(self, request: Request) -> None:
        """Edit the table's stale boards, and go on until no more have become stale meanwhile."""
        try:
            while self._stale_pins[request.home]:
                stale_pins = self._stale_pins[request.home]
                self._stale_pins[request.home] = set()
                table = await self._bot.store.read_table(request)
                for pin in table.state.ledger.pins:
                    is_stale = pin in stale_pins or ALL_BOARDS in stale_pins
                    if is_stale and not self._is_paused(pin):
                        await self._edit_board(request, table, pin)
        except Exception as error:
            log.warning("The board of table %s waits for its next move: %s", request.home, error)
        finally:
            del self._stale_pins[request.home]

    def _is_paused(self, pin: Pin) -> bool:
        return self._refusals.get(pin.message, 0) >= MAX_REFUSALS

    async def _edit_board(self, request: Request, table: Table, pin: Pin) -> None:
        view = table.in_scene(pin.scene)
        has_scene_ended = pin.scene is not None and scene_of(view) is None
        if has_scene_ended:
            await remove_board(self._bot, request, pin)
            return

        content = await _board_content(self._bot, view)
        message = _message_of(self._bot, pin)
        send_edit = partial(message.edit, **messages.as_edit(content))
        try:
            await resend.with_retries(send_edit)
        except discord.HTTPException as error:
            is_refusal = isinstance(error, discord.Forbidden | discord.NotFound)
            if is_refusal and error.code not in CLOSED_THREAD_CODES:
                await self._handle_refusal(request, pin, error)
            else:  # A temporary fault, or an archived thread. Go on to the table's other boards.
                log.warning("A board of table %s waits for its next move: %s", request.home, error)
        else:
            self._refusals.pop(pin.message, None)

    async def _handle_refusal(
        self, request: Request, pin: Pin, error: discord.HTTPException
    ) -> None:
        """Forget a board that was deleted, or count a refused edit. Either way, tell a GM."""
        log.warning("Discord refused an edit to the board of table %s: %s", request.home, error)
        board = f"The board in <#{pin.channel}>"
        if isinstance(error, discord.NotFound):
            await _forget_pin(self._bot, request, pin)
            trouble = f"{board} was deleted. `/board pin:True` starts a new one."
        else:
            self._refusals[pin.message] = self._refusals.get(pin.message, 0) + 1
            trouble = (
                f"{board} missed an update: {_describe_error(error)}. It needs View Channel and "
                "Embed Links there, and catches up at a later move."
            )
        await leave_notice_for_gm(self._bot.store, request, trouble)


def _has_board_changed(result: MoveResult, pin: Pin) -> bool:
    """Whether the move changed what players read on this board."""
    if _has_changed_anything_in(result, pin.scene):
        rows_before = _rows_of_changed_trackers(result, result.before, pin.scene)
        rows_after = _rows_of_changed_trackers(result, result.after, pin.scene)
        if rows_before != rows_after:
            return True
    return _has_changed_who_reads_sheets(result)


def _has_changed_anything_in(result: MoveResult, scene: int | None) -> bool:
    for change in result.changes:
        if change.before and change.before.is_in(scene):
            return True
        if change.after and change.after.is_in(scene):
            return True
    return False


def _rows_of_changed_trackers(result: MoveResult, state: State, scene: int | None) -> list[str]:
    """Write the players' rows for what the move changed. `state` is from before or after it."""
    view_with_secrets = View(state.trackers, result.view.games, scene, state.ledger.attendances)
    view = Seen(view_with_secrets, PLAYERS)
    rows = []
    for change in result.changes:
        tracker = view.get(Tracker, change.id)
        if tracker is None:  # It does not exist in this state, or is hidden from the players.
            continue
        if not tracker.board_section:  # Trackers of its kind are never on a board.
            continue
        if not view.belongs_on_list(tracker):  # Such as the wounds of someone in another scene.
            continue
        if tracker.summary(view):
            rows.append(cards.board_row(tracker, view))
    return rows


def _has_changed_who_reads_sheets(result: MoveResult) -> bool:
    """Whether the house rule on reading others' sheets has changed, which can alter any row."""
    view_before = View(result.before.trackers)
    view_after = result.view
    return SHEET_RULES.at(view_before) != SHEET_RULES.at(view_after)


def _describe_error(error: discord.HTTPException) -> str:
    reason = error.text or str(error.status)
    return f"Discord says {quote(reason)}"


async def current_pin(bot: Bot, request: Request) -> Pin | None:
    """Return the pinned board of the request's own scene, if it has one."""
    table = await bot.store.read_table(request)
    return table.state.ledger.pin_of(table.scene)


async def post_board(bot: Bot, request: Request, *, may_pin: bool) -> str | None:
    """Start a board in the request's channel, in place of any that its scene had.

    Return why the new one is not pinned, or None if it is.
    """
    table = await bot.store.read_table(request)
    content = await _board_content(bot, table)
    message = await resend.post(bot, request.channel, content)

    pin = Pin(home=request.home, channel=request.channel, message=message.id, scene=table.scene)
    old_pin = await current_pin(bot, request)
    await set_pin(bot.store, request, pin.scene, pin, was=old_pin)
    if old_pin:
        await _delete_message(bot, old_pin)

    if not may_pin:
        return "I lack Pin Messages"
    try:
        await message.pin()
    except discord.HTTPException as error:
        if error.code == PINS_FULL:
            return "this channel's pins are full"
        return _describe_error(error)
    return None


async def remove_board(bot: Bot, request: Request, pin: Pin) -> None:
    """Stop keeping a board up to date, and delete its message."""
    await _forget_pin(bot, request, pin)
    await _delete_message(bot, pin)


async def _forget_pin(bot: Bot, request: Request, pin: Pin) -> None:
    """Drop the stored pin, unless a newer board has replaced it."""
    await set_pin(bot.store, request, pin.scene, pin=None, was=pin)


async def _delete_message(bot: Bot, pin: Pin) -> None:
    with suppress(discord.HTTPException):
        await _message_of(bot, pin).delete()


async def _board_content(bot: Bot, view: View) -> dict[str, Any]:
    """Return the keyword arguments that send as much of the players' board as fits one message."""
    card = cards.pinned_board(Seen(view, PLAYERS))
    card_per_message = fit_to_discord(card, bot.dice_emoji.by_face)
    return await messages.message(card_per_message[0])


def _message_of(bot: Bot, pin: Pin) -> discord.PartialMessage:
    channel = bot.get_partial_messageable(pin.channel)
    return channel.get_partial_message(pin.message)
