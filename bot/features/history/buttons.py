"""Handle the history's page buttons, Undo and Redo."""

from dataclasses import replace

from bot.features.history import entry_search
from bot.features.history.cards import entries as cards
from bot.features.history.undo_redo import redo_entry, undo_entry
from bot.interactions.bot import Bot
from bot.interactions.delivery import Reply
from bot.interactions.presses import Handler, Press
from bot.interactions.work import reply_to
from bot.store.request import Request
from bot.table.rights import ANYONE
from bot.table.undo import Redoable


async def page_of_history(
    bot: Bot, request: Request, *, page: int, member: int | None, words: str
) -> Reply:
    """Reply with a page, counted from 0, of the entries about `member` that contain `words`."""
    start = page * cards.PER_PAGE
    stop = start + cards.PER_PAGE + 1  # One entry more shows whether there is a next page.
    matches = await entry_search.search(bot, request, member=member, words=words, most=stop)
    # The card needs this to link to each entry's reply, and to mark entries from other channels.
    here = cards.Here(request.server, request.channel)
    card = cards.history_card(matches[start:stop], here, page=page, member=member, words=words)
    return Reply([card], in_place=True)  # It replaces the page whose button was pressed.


async def _turn_page(request: Request, press: Press) -> Reply:
    page, member_id, words = press.args
    member = int(member_id) if member_id else None  # With none, everyone's entries are listed.
    return await page_of_history(press.bot, request, page=int(page), member=member, words=words)


async def _undo(request: Request, press: Press) -> Reply:
    revision = int(press.args[0])  # It identifies the entry to undo.
    result = await undo_entry(press.bot.store, request, revision=revision)
    return reply_to(press.bot, request, result)


async def _redo(request: Request, press: Press) -> Reply:
    # A label is the number on a card, such as 12 or S3. After an erase or an import, another entry
    # can have the same label, so the button also has the time at which its entry was made.
    entry_label, made_at_ms = press.args
    entry_to_redo = Redoable(entry_label, made_at=int(made_at_ms))
    result = await redo_entry(press.bot.store, request, entry_to_redo)
    reply = reply_to(press.bot, request, result)
    return replace(reply, supersedes=True)  # This takes the Redo button off the pressed card.


# Who may undo or redo depends on the entry, so the move checks that.
HANDLERS = [
    Handler(cards.PAGE, ANYONE, _turn_page),
    Handler(cards.UNDO, ANYONE, _undo),
    Handler(cards.REDO, ANYONE, _redo),
]
