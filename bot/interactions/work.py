"""Do the work that an interaction asks for, and turn a committed move into its reply."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.interactions.bot import Bot
from bot.interactions.delivery import Reply
from bot.store.request import Request
from bot.table import rights
from bot.table.refusal import NeedsAgreement, UnknownNames
from bot.table.state import Played
from bot.table.table import Move
from bot.table.values import PLAYERS

Work = Callable[[Request], Awaitable[Reply]]


async def do_work(bot: Bot, work: Work, request: Request) -> Reply:
    """Do the work, again if it needs names from Discord. If it needs a first GM, ask the table."""
    while True:
        try:
            return await work(request)
        except UnknownNames as unknown:
            looked_up = await bot.directory.find(request.server, unknown.names)
            actor = replace(request.actor, found={**request.actor.found, **looked_up})
            request = replace(request, actor=actor)
        except NeedsAgreement:
            return await run_move(bot, request, rights.ask_to_be_gm)


def reply_to(bot: Bot, request: Request, played: Played, *, in_place: bool = False) -> Reply:
    """Tell the listeners of a committed move, and return its reply."""
    bot.committed(request, played)
    cards = bot.replies.to_move(played)
    is_new_message = played.is_new_message or any(
        card.is_record and not card.private for card in cards
    )
    return Reply(
        cards,
        in_place=in_place and not is_new_message,
        recorded=bool(played.entry),
        supersedes=_supersedes(request, played),
    )


def _supersedes(request: Request, played: Played) -> bool:
    """Tell whether the pressed card's tracker has changed, as far as its readers can see."""
    if not request.from_private_card and (played.entry is None or played.entry.is_secret):
        return False
    readers = played.audience if request.from_private_card else PLAYERS
    if request.from_private_card and not request.needs:
        return bool(played.entry)  # An offer such as Become GM is used up.
    return any(
        change.before
        and change.before.seen_by(readers) != (change.after and change.after.seen_by(readers))
        for change in played.changes
        if change.id in request.needs
    )


async def run_move(bot: Bot, request: Request, move: Move, *, in_place: bool = False) -> Reply:
    """Make and commit a move, and return its reply."""
    return reply_to(bot, request, await bot.store.play(request, move), in_place=in_place)
