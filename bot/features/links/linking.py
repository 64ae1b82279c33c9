"""Making a channel play at another's table, and at its own again."""

import time
from dataclasses import replace

from bot.store import linked
from bot.store.departures import count_if_deserted
from bot.store.request import Request
from bot.store.store import Store
from bot.table.refusal import Refusal
from bot.table.state import Played
from bot.table.table import Table


async def link(store: Store, request: Request, other: int) -> Played:
    """Joins the request's channel to the table of `other`, and records it there."""
    there = replace(request, home=other)
    async with store.transaction() as transaction:
        await transaction.load([request, there])
        here, target = transaction.table(request), transaction.state(there).id
        if here.state.id == target:
            raise Refusal("These two already play at one table.")
        if here.state.id != request.home:
            raise Refusal(f"This channel plays at <#{here.state.id}>. Use `/table unlink` first.")
        here.act_as_gm("link this channel")
        if await linked.has_guests(transaction, request.home):
            raise Refusal("Other channels play at this table. Use `/table unlink` in them first.")
        played = transaction.run(there, lambda table: _announce(table, request.home, joins=True))
        await linked.add(transaction, request.home, target)
        return played


async def unlink(store: Store, request: Request) -> Played:
    async with store.transaction() as transaction:
        await transaction.load([request])
        if transaction.state(request).id == request.home:
            raise Refusal("This channel is not linked to another's table.")
        played = transaction.run(request, lambda t: _announce(t, request.home, joins=False))
        await linked.remove(transaction, request.home)
    async with store.transaction() as transaction:  # Apart, since the move itself is a use.
        await count_if_deserted(transaction, [played.after.id], int(time.time()))
    return played


def _announce(table: Table, channel: int, *, joins: bool) -> None:
    if not table.is_gm:  # Nobody takes a table's seat from another channel, unseen.
        raise Refusal(f"Only a GM of <#{table.state.id}> can link to it or unlink from it.")
    table.undoable_by = "nobody"
    if joins:
        table.say(f"{table.me} linked <#{channel}> to the table of <#{table.state.id}>.")
        table.say(
            f"That table's open clocks, actions and history will show in <#{channel}>. "
            "Whatever the channel kept itself waits for `/table unlink`."
        )
    else:
        table.say(f"{table.me} unlinked <#{channel}>, which is a table of its own again.")
