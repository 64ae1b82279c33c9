"""Read the journal back to the last wrap-up, as one of a member's long jobs."""

from bot.features.evenings.digest import (
    MOST_ENTRIES,
    Digest,
    Start,
    Stretch,
    is_newsworthy,
    news_of,
)
from bot.features.evenings.trackers import last_wrap_up
from bot.interactions.bot import Bot
from bot.store.history import RawEntry, closed_among, newest_first
from bot.store.request import Request
from bot.store.rows import parse_reversals
from bot.table.journal import Entry
from bot.table.table import Table
from bot.table.values import PLAYERS


async def read_digest(bot: Bot, request: Request, table: Table, *, is_recap: bool) -> Digest:
    """Digest this scene for its players, or for the actor. A recap stops at their own entry."""
    store, wrap_up = bot.store, last_wrap_up(table)
    gms = {table.me.member, *(gm.member for gm in table.gms.seats)}
    stretch = Stretch(table.audience if is_recap else PLAYERS, gms)

    def ends_at(revision: int, entry: Entry) -> Start | None:
        if is_recap and entry.actor.member == table.me.member:
            return "own entry"
        if revision <= 0:  # Imported entries do not say what they changed.
            return "import"
        if wrap_up and revision <= wrap_up.revision:
            return "wrap-up"
        return "limit" if stretch.entries == MOST_ENTRIES else None

    def take_all(page: list[RawEntry]) -> bool:
        for stored in page:
            if entry := stored.seen_by(stretch.audience):
                if start := ends_at(stored.revision, entry):
                    stretch.start = start
                    return False
                stretch.take(entry, parse_reversals(stored.changes, store.kinds))
        return True

    async with bot.shares.long_job(request):
        async for page in newest_first(store, table, public=not is_recap, with_changes=True):
            if not await bot.shares.compute(take_all, page):
                break
        kinds = [name for name, kind in store.kinds.items() if is_newsworthy(kind)]
        not_open = [key for key in stretch.earliest if key not in table.trackers]
        closed = await closed_among(store, not_open, kinds)
        news = await bot.shares.compute(news_of, stretch, table, closed)
    return Digest(stretch, news, table.state.ledger.revision, wrap_up)
