"""Do the work that an interaction asks for, and turn a committed move into its reply.

A move changes a table's trackers, such as its clocks, and leaves an entry in the history. A reply
is made of cards, which are messages. The pressed card is the one whose button was used.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from bot.interactions.bot import Bot
from bot.interactions.delivery import Reply
from bot.store.history import latest_closed
from bot.store.request import Request
from bot.table import first_gm
from bot.table.members import GmRequest
from bot.table.refusal import NeedsAgreement, Refusal, UnknownNames
from bot.table.state import MoveResult
from bot.table.table import Move
from bot.table.values import PLAYERS

Work = Callable[[Request], Awaitable[Reply]]


async def do_work(bot: Bot, work: Work, request: Request) -> Reply:
    """Do the work, and return its reply.

    If the work meets unknown names, look them up among the server's members and retry. If it would
    make the actor the first GM of a table where others have played, ask them to agree instead.
    """
    while True:
        try:
            return await work(request)
        except UnknownNames as unknown:
            # Names that match no member are in the result too, so the retry cannot loop on them.
            looked_up = await bot.directory.find(request.server, unknown.names)
            members_by_name = {**request.actor.members_by_name, **looked_up}
            actor = replace(request.actor, members_by_name=members_by_name)
            request = replace(request, actor=actor)
        except NeedsAgreement:
            return await _ask_to_be_gm(bot, request)


async def _ask_to_be_gm(bot: Bot, request: Request) -> Reply:
    """Post the actor's request to be the first GM. Refuse if their earlier one is still valid."""
    table = await bot.store.read_table(request)
    still_stands = partial(first_gm.is_standing_request, table)
    # A `GmRequest` is stored as a closed tracker, so it is not loaded with the table.
    standing = await latest_closed(bot.store, table.state, GmRequest, wanted=still_stands, most=1)
    if standing:
        raise Refusal(
            "That is for a GM, and you have asked to be one already. Another player can press "
            "**Agree** on your request, or a member with Manage Channels can use `/gm add`."
        )
    return await run_move(bot, request, first_gm.ask_to_be_gm)


def reply_to(bot: Bot, request: Request, result: MoveResult, *, in_place: bool = False) -> Reply:
    """Tell the listeners of a committed move, and return its reply.

    With `in_place`, the reply may replace the pressed card instead of being a new message.
    """
    bot.notify_of_commit(request, result)
    cards = bot.replies.to_move(result)
    # A record is a card with dice, a cost or a note. Players would miss it if it only replaced an
    # older message.
    has_public_record = any(card.is_record and not card.private for card in cards)
    is_new_message = result.is_new_message or has_public_record
    has_history_entry = bool(result.entry)
    return Reply(
        cards,
        in_place=in_place and not is_new_message,
        recorded=has_history_entry,
        supersedes=_outdates_pressed_card(request, result),  # That card then loses its buttons.
    )


def _outdates_pressed_card(request: Request, result: MoveResult) -> bool:
    """Whether the move has made the pressed card out of date, as far as its readers can see."""
    # A press asks to load the trackers that its button is about, whether they are open or closed.
    pressed_tracker_ids = request.closed_ids_to_load
    if request.from_private_card:
        if not pressed_tracker_ids:
            # A button that is about no tracker, such as Become GM, is used up once it has worked.
            return result.entry is not None
        readers = result.audience  # The actor alone.
    else:
        if result.entry is None or result.entry.is_secret:
            return False  # A public card that lost its buttons would give a secret move away.
        readers = PLAYERS

    for change in result.changes:
        if change.id not in pressed_tracker_ids:
            continue
        if change.before is None:  # The move made this tracker, so the card has no old copy of it.
            continue
        seen_before = change.before.seen_by(readers)  # A copy without what is secret from them.
        seen_after = None
        if change.after:
            seen_after = change.after.seen_by(readers)
        if seen_before != seen_after:
            return True
    return False


async def run_move(bot: Bot, request: Request, move: Move, *, in_place: bool = False) -> Reply:
    """Make and commit a move, and return its reply."""
    result = await bot.store.play(request, move)
    return reply_to(bot, request, result, in_place=in_place)
