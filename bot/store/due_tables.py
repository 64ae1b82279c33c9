"""Find the tables at which something has fallen due, and make their timed moves.

A table is one channel's game, and its timers are kept in its ledger, which is stored as JSON. So
that SQL can search them, two times are copied to columns: `due_at` is when the first timer is due,
and `timed_at` is when the last one was set.

A request's `home` is the id of its channel's own table. A channel that is *linked* plays at another
channel's table instead.
"""

import logging
from dataclasses import replace

from sqlalchemy import or_, select, update

from bot.store.request import Request
from bot.store.schema import IS_IN_USE, links, tables
from bot.store.store import Store
from bot.table.state import TIMER_ACTOR, MoveResult
from bot.table.table import Move
from bot.table.timers import CLOCK_SLACK

log = logging.getLogger(__name__)


async def due_tables(store: Store, now: int, most: int, after: int = 0) -> list[Request]:
    """Return a request for each of up to `most` tables with something due.

    They are in the order of their ids, starting above `after`. An index finds them, so idle tables
    cost nothing. A table is skipped while it waits to be deleted (it is not `IS_IN_USE`), or while
    its channel is linked to another table.
    """
    has_due_timer = tables.c.due_at <= now
    # If the timers claim to have been set later than now, the computer's clock was wrong then,
    # and they must be set again.
    was_timed_by_wrong_clock = tables.c.timed_at > now + CLOCK_SLACK
    is_linked_elsewhere = select(links).where(links.c.channel_id == tables.c.id).exists()
    # Adding 0 keeps the query planner from walking every row in the order of the primary key.
    unindexed_id = tables.c.id + 0
    query = (
        select(tables.c.id, tables.c.server_id)
        .where(or_(has_due_timer, was_timed_by_wrong_clock), IS_IN_USE, ~is_linked_elsewhere)
        .where(unindexed_id > after)
        .order_by(unindexed_id)
        .limit(most)
    )
    async with store.connection() as connection:
        rows = await connection.execute(query)

    requests = []
    for table_id, server in rows:
        requests.append(
            Request(
                interaction=None, channel=table_id, home=table_id, server=server, actor=TIMER_ACTOR
            )
        )
    return requests


async def play_due(
    store: Store, table_request: Request, move: Move
) -> tuple[Request, MoveResult] | None:
    """Make the move in the channel of the table's earliest timer, if that is due.

    Return the request for that channel and the move's result, or None if no move was made.
    The table's lock lets only one process act.
    """
    table_id = table_request.home  # `due_tables` makes each request for the table's own channel.
    async with store.transaction_at(table_request) as transaction:
        timers = transaction.table(table_request).timers
        earliest = min(timers, key=lambda timer: timer.due, default=None)
        if earliest is None or earliest.due > timers.now:
            # Nothing is due after all. In `timers`, unlike in the ledger, any that a wrong clock
            # set are restarted. So saving them corrects `due_at` and `timed_at`.
            state = transaction.state(table_request)
            transaction.set_ledger(state, state.ledger.but(timers=tuple(timers)))
            return None

        place = earliest.place
        request = replace(table_request, channel=place.channel, home=place.home)
        # Loading the timer's channel too finds out at which table that channel plays now.
        await transaction.load([table_request, request])
        channel_still_plays_here = transaction.table_id(request) == table_id
        if not channel_still_plays_here:
            log.info("Table %s has lost the channel %s.", table_id, place.home)
            state = transaction.state(table_request)
            # That channel's timers will post in the table's own channel instead.
            ledger = state.ledger.without_channel(place.home, table_id=state.id)
            transaction.set_ledger(state, ledger)
            return None

        result = transaction.run(request, move)
        if not result.entry:
            # `run` saves only a move that made a journal entry, but the timers have changed anyway.
            transaction.set_ledger(result.before, result.after.ledger)
        return request, result


async def postpone(store: Store, table_id: int, until: int) -> None:
    """Retry a table whose move has failed only at `until`, so that it does not hold up the others.

    `timed_at` is cleared, since one that lies in the future would also make the table due.
    """
    async with store.transaction() as transaction:
        await transaction.connection.execute(
            update(tables).filter_by(id=table_id).values(due_at=until, timed_at=None)
        )
