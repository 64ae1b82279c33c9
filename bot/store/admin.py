"""What is set about a table rather than on it: the GM role, links, the pinned board."""

from dataclasses import replace

from sqlalchemy import delete, select

from bot.play import gm
from bot.play.refusal import Refusal
from bot.play.state import Pin, Played
from bot.play.table import Table
from bot.store.schema import links, servers
from bot.store.store import Store
from bot.store.transaction import Request


async def set_gm_role(store: Store, request: Request, role: int | None) -> Played:
    async with store.transaction() as transaction:
        await transaction.load([request])
        played = transaction.run(request, lambda table: gm.set_role(table, role))
        await transaction.put(servers, [{"id": request.server, "gm_role": role}])
        return played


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
        here.require_gm("link this channel")
        if await transaction.connection.scalar(
            select(links).where(links.c.table_id == request.home)
        ):
            raise Refusal("Other channels play at this table. Use `/table unlink` in them first.")
        played = transaction.run(there, lambda table: _announce(table, request.home, linked=True))
        await transaction.put(links, [{"channel_id": request.home, "table_id": target}])
        return played


async def unlink(store: Store, request: Request) -> Played:
    async with store.transaction() as transaction:
        await transaction.load([request])
        if transaction.state(request).id == request.home:
            raise Refusal("This channel is not linked to another's table.")
        played = transaction.run(request, lambda t: _announce(t, request.home, linked=False))
        await transaction.connection.execute(
            delete(links).where(links.c.channel_id == request.home)
        )
        return played


def _announce(table: Table, channel: int, *, linked: bool) -> None:
    if not table.is_gm:  # Nobody takes a table's seat from another channel, unseen.
        raise Refusal(f"Only a GM of <#{table.state.id}> can link to it or unlink from it.")
    table.undoable_by = "nobody"
    if linked:
        table.say(f"{table.me} linked <#{channel}> to the table of <#{table.state.id}>.")
        table.say(
            f"That table's open clocks, actions and history will show in <#{channel}>. "
            "Whatever the channel kept itself waits for `/table unlink`."
        )
    else:
        table.say(f"{table.me} unlinked <#{channel}>, which is a table of its own again.")


async def set_pin(store: Store, request: Request, pin: Pin | None, *, was: Pin | None) -> None:
    """`was` keeps a failed edit of an old board from dropping a newer one."""
    async with store.transaction() as transaction:
        await transaction.load([request])
        state = transaction.state(request)
        if pin or state.ledger.pin == was:
            transaction.set_table(state.id, state.ledger.but(pin=pin), dict(state.trackers))
